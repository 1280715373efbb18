import pytest

from catalog.text.system_names import NameKind, system_name
from catalog.text.table_settings import table_setting


def test_spellings_of_one_system():
    singles = ["Heron (Reed et al.)", "HERON [12]†", "Heron (ours)", "Our Heron", "Heron (single model)", "Ours"]
    singles += [
        "Heron (Reed and Quill, 2017a)",
        "Heron, single",
        "Full model",
        "Ours (Heron)",
        "Heron Reed et al. (2017)",
    ]
    assert {system_name(each, "Heron")[1:] for each in singles} == {("heron", NameKind.NAME, False)}
    ensembles = ["Heron (ensemble)", "Heron Ensemble", "Ours, ensemble", "Heron + ensemble"]
    assert {system_name(each, "Heron")[1:] for each in ensembles} == {("heron", NameKind.NAME, True)}
    others = ["Heron+", "Heron + Teal", "Heron (large)", "Ours w/o gate", "Heron w/o ensemble"]
    assert len({system_name(each, "Heron").key for each in ["Heron", *others]}) == 6


@pytest.mark.parametrize(
    ("kind", "names"),
    [
        (NameKind.PLACEHOLDER, ["Ours", "Baseline", "Full model", "+ dropout", "w/o gate", "Previous best", ""]),
        (NameKind.ARCHITECTURE, ["LSTM", "300D Bi-LSTM encoders", "Logistic Regression", "Our CNN"]),
        (NameKind.CITATION, ["Reed et al. (2017)", "(Reed et al., 2017)", "Reed and Quill (2016)", "Reed (2014)"]),
        (NameKind.NAME, ["Heron-LSTM", "Human", "Reed et al. (2017) large"]),
    ],
)
def test_how_telling_a_name_is(kind, names):
    assert {name: system_name(name).kind for name in names} == dict.fromkeys(names, kind)


def test_the_split_is_told_from_the_rest_of_a_setting():
    cases = {
        ("F1", "Validation set, five-shot"): ("F1", ("dev", ("5-shot",), False)),
        ("Test accuracy", "ensemble"): ("accuracy", ("test", (), True)),
        ("F1", "v1.1, dev, single"): ("F1", ("v1.1, dev", (), False)),
        ("BLEU", "English-to-German"): ("BLEU", ("en→de", (), False)),
        ("BLEU", "EN-DE, test-time search"): ("BLEU", ("en→de", ("test-time search",), False)),
        ("AP", "test-dev, joint training"): ("AP", ("test-dev", ("joint training",), False)),
    }
    assert {case: (metric, setting[:3]) for case in cases for metric, setting in [table_setting(*case)]} == cases
