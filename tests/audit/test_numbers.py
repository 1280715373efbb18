import pytest

from catalog.extraction.tables.numbers import CellNumber
from catalog.models import Paper, TableResult
from catalog.queries.audit.numbers import check_numbers
from catalog.queries.audit.table_numbers import read_numbers
from catalog.queries.review.table_regions import Region
from catalog.services.history import Changes
from catalog.services.tables.correcting import correct_number
from catalog.services.taxonomy.vocabulary import current_vocabulary
from tests.boards import add_paper, add_table, line
from tests.manuscript.projects import read
from tests.papers import import_records

pytestmark = [pytest.mark.django_db, pytest.mark.any_database]


def audit(source, *rows, header="EM & F1", caption="Results on the SQuAD test set.", text="", itself=()):
    lines = [f"Model & {header}", *rows, "Tern (ours)" + " & 50.5" * (header.count("&") + 1)]
    body = " \\\\\n".join(lines)
    table = rf"\begin{{table}}\caption{{{caption}}}\begin{{tabular}}{{lcc}}{body}\end{{tabular}}\end{{table}}"
    manuscript = read(f"{text}\n\n{table}")
    cited = {at: source for at, key in enumerate(manuscript.keys) if key == "moss"}
    return check_numbers(manuscript, cited, read_numbers(manuscript, current_vocabulary()), itself)


def kinds(*arguments, **options):
    return " ".join(finding.kind for finding in audit(*arguments, **options))


def test_credited_numbers_are_compared_with_the_cited_papers_tables():
    source = add_paper("Deep Moss Layers", 2016, on="SQuAD")
    rows = line("FernNet", "61.2", "70.9"), line("MossNet", "71.34", "80.6", own=True)
    table = add_table(source, *rows, on="SQuAD", status="confirmed")
    moss = r"MossNet \cite{moss}"

    same, other = audit(source, f"{moss} & 71.3 & 86.0")
    assert (same.kind, same.key, same.is_checked) == ("agrees", "moss", True)
    assert (other.kind, other.value, other.catalog_value) == ("differs", 86.0, 80.6)
    assert other.url == table.results.get(written="80.6").get_absolute_url()
    assert kinds(source, f"{moss} & 0.713 & 0.806") == "agrees agrees"
    assert kinds(source, f"{moss} & 78.1", header="F1") == "differs"
    assert kinds(source, f"{moss} & 80.6 & 71.3") == "differs differs"  # the wrong columns
    assert kinds(source, f"{moss} & 61.2 & 70.9") == "differs differs"  # the wrong row

    assert kinds(source, "MossNet & 71.3 & 80.9", text=r"We compare with MossNet~\cite{moss}.") == "agrees differs"
    taken = r"Results on the SQuAD test set. Baselines are taken from \cite{moss}."
    assert kinds(source, "FernNet & 61.2 & 79.0", caption=taken) == "agrees differs"
    assert kinds(source, "FernNet & 61.2 & 79.0") == ""

    assert kinds(source, f"{moss} & 68.8 & 77.9") == "unchecked unchecked"
    assert kinds(source, f"{moss} & 80.1", header="F1", caption="Results on the SQuAD dev set.") == "unchecked"
    assert kinds(source, f"{moss} & 80.6", header="BLEU", caption="Results on WMT14.") == "unchecked"
    assert kinds(source, r"MossNet (ensemble) \cite{moss} & 82.6", header="F1") == "unchecked"
    [rerun] = audit(source, rf"{moss}$^\dagger$ & 80.1", header="F1", caption=r"SQuAD test. $\dagger$: our re-run.")
    assert "ran this system themselves" in rerun.reason
    [absent] = audit(source, r"PineNet \cite{pine} & 80.6", header="F1")
    assert (absent.key, absent.reason) == ("pine", "the cited paper is not in the catalog")
    assert kinds(source, f"{moss} & 80.6", header="F1", itself=[source]) == "unchecked"

    TableResult.objects.filter(written="80.6").update(is_rejected=True)
    assert kinds(source, f"{moss} & 80.6", header="F1") == "unchecked"


def test_an_abstract_is_a_source_and_an_error_rate_is_an_accuracy():
    abstract = "We propose MossNet, a small network. MossNet reaches an accuracy of 94.3% on CIFAR-10."
    import_records({"title": "Deep Moss Layers", "abstract": abstract})
    source = Paper.objects.get()

    def finding(written, header):
        return audit(source, rf"MossNet \cite{{moss}} & {written}", header=header, caption="Results on CIFAR-10.")[0]

    assert finding("5.7", "Error").kind == "agrees"
    changed = finding("93.4", "Accuracy")
    assert (changed.kind, changed.catalog_place, changed.is_checked) == ("differs", "abstract", False)


def test_a_corrected_cell_is_the_source_and_is_checked():
    source = add_paper("Deep Moss Layers", 2016, on="SQuAD")
    table = add_table(source, line("MossNet", "71.3", "30.6", own=True), on="SQuAD")
    cell = table.results.get(written="30.6")
    region = Region(range(cell.row, cell.row + 1), range(cell.column, cell.column + 1))
    correct_number(Changes("Corrected"), table, region, CellNumber(80.6, "80.6"))

    assert kinds(source, r"MossNet \cite{moss} & 71.3 & 80.6") == "agrees agrees"
    _, misread = audit(source, r"MossNet \cite{moss} & 71.3 & 30.6")
    assert (misread.kind, misread.catalog_value, misread.is_checked) == ("differs", 80.6, True)


def test_a_leaderboard_is_a_source():
    rows = [{"model_name": "MossNet", "paper_title": "Deep Moss Layers", "metrics": {"EM": "71.342", "F1": "80.6"}}]
    import_records({"task": "Reading", "datasets": [{"dataset": "SQuAD", "sota": {"rows": rows}}]}, extract=False)
    same, other = audit(Paper.objects.get(), r"MossNet \cite{moss} & 71.3 & 79.9")
    assert (same.kind, other.kind, other.catalog_place) == ("agrees", "differs", "Papers with Code: Reading")


def test_authors_name_systems_and_measures_in_their_own_way():
    source = add_paper("Deep Moss Layers", 2016, on="CoNLL-2012")
    rows = line("FernNet", "61.2", cites="On Ferns"), line("Our model", "75.8", own=True)
    add_table(source, *rows, metrics=["F1"], condition="test, MUC", on="CoNLL-2012")
    for label in (r"moss-coref \cite{moss}", r"\citet{moss}", r"\cite{moss}"):
        found = [
            kinds(source, f"{label} & {each}", header="MUC", caption="Coreference on OntoNotes.")
            for each in ("75.8", "74.9")
        ]
        assert found == ["agrees", "differs"], label


def test_ap_is_map():
    import_records({"title": "Deep Moss Layers", "abstract": "We propose MossNet. MossNet achieves 52.1 mAP on COCO."})
    assert kinds(Paper.objects.get(), r"MossNet \cite{moss} & 51.0", header="AP", caption="On COCO.") == "differs"


def test_a_column_is_found_by_an_abbreviation_or_by_another_baseline():
    source = add_paper("Deep Moss Layers", 2016, on="CBT")
    for part, fern, moss in (("Named entity", "61.25", "71.3"), ("Common noun", "58.75", "70.2")):
        rows = line("FernNet", fern, cites="On Ferns"), line("MossNet", moss, own=True)
        add_table(source, *rows, metrics=["accuracy"], condition=f"test, {part}", on="CBT")
    row = r"MossNet \cite{moss} & 70.8"

    [short] = audit(source, row, header="CBT-NE", caption="Test accuracy.")
    assert (short.kind, short.catalog_value) == ("differs", 71.3)
    assert kinds(source, row, header="Gutters", caption="Test accuracy.") == "unchecked"
    taken = r"Test accuracy. Baselines are taken from \cite{moss}."
    _, pinned = audit(source, "FernNet & 58.75", row, header="Gutters", caption=taken)
    assert (pinned.kind, pinned.catalog_value) == ("differs", 70.2)


def test_a_number_of_another_split_or_variant_than_the_rest_of_its_row_does_not_agree():
    source = add_paper("Deep Moss Layers", 2016, on="SQuAD")
    add_table(source, line("MossNet", "72.4", "81.9", own=True), condition="dev", on="SQuAD")
    rows = line("MossNet-A", "71.3", "80.6", own=True), line("MossNet-B", "70.1", "79.5", own=True)
    add_table(source, *rows, on="SQuAD")

    _, of_dev = audit(source, r"\citet{moss} & 71.3 & 81.9", caption="Results on SQuAD.")
    assert (of_dev.kind, of_dev.catalog_value) == ("differs", 80.6)
    assert kinds(source, r"\citet{moss} & 72.4 & 81.9", caption="Results on SQuAD.") == "agrees agrees"
    assert kinds(source, r"\citet{moss} & 71.3 & 79.5") == "unchecked unchecked"
    [nearest] = audit(source, r"MossNet-A \cite{moss} (our re-run) & 80.1", header="F1")
    assert (nearest.kind, nearest.catalog_value) == ("unchecked", 80.6)
