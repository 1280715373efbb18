import pytest

from catalog.pdf.header import find_header
from catalog.pdf.layout import Header
from tests.pdf.typeset import block, typeset

TITLE = block("<b>Herons Wait</b>", 200, 90, 16)
NAMES = block("<b>Ada Quill and Bo Reed</b>", 200, 125, 12)
ABSTRACT = block("<b>Abstract</b>\nWe find that herons wait.", y=250)


def test_two_columns_with_marks_a_figure_and_a_footnote():
    page = [
        block("<b>Heron: Reading with Patient</b>\n<b>Attention</b><sup>*</sup>", 180, 80, 15),
        block("<b>Ada Quill</b><sup>1,2</sup> <b>Bo C. Reed</b><sup>2†</sup>, <b>Cy van der Fen</b>", 170, 130, 12),
        block("<sup>1</sup>Marsh Works <sup>2</sup>Fen University\n{ada,bo}@example.org", 170, 146, 12),
        block("<b>Abstract</b>", 140, 640, 12),
        block("Readers often hurry past the an-\nswer.<sup>1</sup> Our self-", 90, 660),
        block("taught R<sup>2</sup> reader waits and", 90, 684),
        block("<sup>1</sup>So we are told by those who watch them.", 72, 720, 8),
        block("Figure 1: A heron that waits in the marsh\nfor a fish to come by on its own.", 320, 300),
        block("finds more of them.", 330, 350),
        block("<b>1 Introduction</b>", 320, 380, 12),
        block("Much has been written about the marsh.", 320, 400),
        block("Proceedings of the 55th Annual Meeting of the Association for Computational Linguistics, pages 1–9\n"
              "Ely, July 30, 2017", 100, 760, 8),
    ]  # fmt: skip
    assert find_header(typeset(page, stamp="arXiv:1702.99901v3 [cs.CL] 5 Feb 2017")) == Header(
        title="Heron: Reading with Patient Attention",
        authors=("Ada Quill", "Bo C. Reed", "Cy van der Fen"),
        abstract="Readers often hurry past the answer. Our self-taught R² reader waits and finds more of them.",
        arxiv="1702.99901",
        arxiv_version=3,
        venue="ACL",
        year=2017,
    )


def test_small_capitals_a_grid_of_names_and_an_abstract_that_goes_on_overleaf():
    first = [
        block("Published as a conference paper at ICLR 2017", y=40),
        block("W<small>AITING FOR</small> BERT\n<small>IN THE MARSH</small>", y=90, size=17),
        block("Ada Quill\nFen University\nCold Harbour", y=150),
        block("Bo Reed\nMarsh Works\nbo@example.org", 300, 150),
        block("A<small>BSTRACT</small>", 250, 660, 12),
        block("We find that herons wait for much longer than", 200, 690),
    ]
    second = [block("egrets do.", 200, 80), block("Keywords: herons", 200, 100)]
    assert find_header(typeset(first, second)) == Header(
        title="Waiting for BERT in the marsh",
        authors=("Ada Quill", "Bo Reed"),
        abstract="We find that herons wait for much longer than egrets do.",
        venue="ICLR",
        year=2017,
    )


def test_a_journal_s_banner_a_subtitle_and_a_heading_that_is_run_in():
    page = [
        block("Wetland Computing", 200, 50, 18),
        block("journal homepage: example.org", 200, 70, 8),
        block("Abstract Reasoning in Herons", y=110, size=16),
        block("Notes from a cold marsh", y=130, size=13),
        block("Ada Quill, <i>Senior Member, IEEE</i>, and Bo Reed", y=160, size=11),
        block("<b>Abstract</b>—We find that herons wait.\n<b>Index Terms</b>—herons", y=200, size=9),
    ]
    assert find_header(typeset(page)) == Header(
        "Abstract Reasoning in Herons: Notes from a cold marsh", ("Ada Quill", "Bo Reed"), "We find that herons wait."
    )


def test_an_abstract_without_a_heading_is_the_paragraph_before_the_introduction():
    lines = ["We watched the herons of one marsh for a year and a day."] * 4
    introduction = block("<b>1 Introduction</b>\n" + "\n".join(lines), y=300)
    assert find_header(typeset([TITLE, NAMES, block("\n".join(lines), y=200), introduction])).abstract == " ".join(
        lines
    )
    assert find_header(typeset([TITLE, NAMES, introduction])).abstract == ""
    assert find_header(typeset([])) == Header()


@pytest.mark.parametrize(
    ("notice", "expected"),
    [
        ("© 2019 ACM.\nhttps://doi.org/10.1145/999.888", {"doi": "10.1145/999.888"}),
        ("Digital Object Identifier 10.1109/FEN.2020.1", {"doi": "10.1109/fen.2020.1"}),
        ("© 2019 ACM.\nhttps://doi.org/10.1145/nnnnnnn.nnnnnnn", {}),
        ("DOI: 10.5281/zenodo.999", {}),
        ("An earlier version appeared as\ndoi:10.1234/fen.1", {}),
        ("<sup>1</sup>https://doi.org/10.1234/fen.1", {}),
        ("<sup>1</sup>Bo Reed, Deep reeds, Fens 3 (2019),\ndoi:10.1234/fen.1", {}),
        ("DOI: 10.1234/fen.1\n\nDOI: 10.1234/fen.2", {}),
        ("See arXiv:1702.99901v3 [cs.CL] 5 Feb 2017", {}),
        ("Under review as a conference paper at ICLR 2020", {}),
        ("A part of this appeared in Proceedings of ACL, 2019.", {}),
        ("Proceedings of Machine Learning Research 260:1–9, 2024", {"venue": "PMLR 260", "year": 2024}),
        (
            "31st Conference on Neural Information Processing Systems (NIPS 2017), Ely.",
            {"venue": "NeurIPS", "year": 2017},
        ),
        (
            "Proceedings of the Marsh Workshop, pages 1–9, 2018",
            {"venue": "Proceedings of the Marsh Workshop", "year": 2018},
        ),
    ],
)
def test_only_the_paper_s_own_identifiers_and_venue_count(notice, expected):
    header = find_header(typeset([TITLE, NAMES, ABSTRACT, block(notice, y=690, size=8)]))
    assert header == Header("Herons Wait", ("Ada Quill", "Bo Reed"), "We find that herons wait.", **expected)


def test_an_old_stamp():
    header = find_header(typeset([TITLE], stamp="arXiv:hep-th/9901999v2 4 Jan 1999"))
    assert (header.arxiv, header.arxiv_version) == ("hep-th/9901999", 2)
