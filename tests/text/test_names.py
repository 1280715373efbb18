import pytest

from catalog.text import identifiers, names
from catalog.text.sentences import sentence_spans


@pytest.mark.parametrize(
    ("link", "found"),
    [
        ("https://arxiv.org/pdf/2403.99901v3.pdf", [("arxiv", "2403.99901")]),
        ("https://openreview.net/forum?noteId=zzzzzz&id=AbC123xyz0", [("openreview", "AbC123xyz0")]),
        ("http://dx.doi.org/10.1234/ABC%2Fd", [("doi", "10.1234/abc/d")]),
        ("https://doi.org/10.48550/arXiv.2403.99901", [("doi", "10.48550/arxiv.2403.99901"), ("arxiv", "2403.99901")]),
        ("https://aclanthology.org/2020.acl-main.999.pdf", [("acl", "2020.acl-main.999")]),
        ("https://lab.example/arxiv.org/abs/2403.99901", []),
    ],
)
def test_identifiers_in_links(link, found):
    assert identifiers.in_link(link) == found


def test_spellings_of_one_name_share_a_key_and_other_names_do_not():
    assert len({names.slug_key(name) for name in ("AlpacaEval 2.0", "alpaca-eval 2.0", "alpacaeval-2-0")}) == 1
    assert len({names.slug_key(name) for name in ("C", "C++", "C#")}) == 3


def test_a_fingerprint_ignores_layout_and_needs_thirty_words():
    text = " ".join(f"word{n}" for n in range(30))
    assert names.fingerprint(text) == names.fingerprint(text.upper().replace(" ", ",\n")) != ""
    assert names.fingerprint("Abstract unavailable") == ""


def test_sentences():
    sentences = [
        "Some models (e.g. GPT-4) gain 2.1 points vs. SPIN.",
        "mR9 does not.",
        "Why?",
        "We ask, as Quill et al. did.",
    ]
    text = " ".join(sentences)
    assert [text[start:end] for start, end in sentence_spans(text)] == sentences
