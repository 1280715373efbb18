from types import SimpleNamespace

import pytest

from catalog.pdf.hyphens import vocabulary
from catalog.pdf.pages import Word
from catalog.pdf.running_text import running_text
from catalog.pdf.spelling import joined, mended
from tests.pdf.typeset import block, typeset


def test_paragraphs_are_joined_and_headings_captions_and_rows_stand_alone():
    text = """2.1 Results on the Marsh
We watched the herons for a year, and compare their pa-
tience with that of the egrets, whose scores are given in
Table 2. The end-to-
end reader waits longest of all those that we have tried.
Table 2: Patience of the birds.
Heron 76.4 84.6
Egret 71.2 80.1
No bird was disturbed while we were making these obser-
7"""
    assert running_text(typeset([block(text)])[0]).split("\n") == [
        "2.1 Results on the Marsh",
        "We watched the herons for a year, and compare their patience with that of the egrets, whose scores are given "
        "in Table 2. The end-to-end reader waits longest of all those that we have tried.",
        "Table 2: Patience of the birds.",
        "Heron 76.4 84.6",
        "Egret 71.2 80.1",
        "No bird was disturbed while we were making these obser-",
        "7",
    ]


def test_line_numbers_and_stray_accents_are_left_out():
    numbered = "\r\n".join(f"{number:03} the herons wait" for number in range(40))
    assert running_text(SimpleNamespace(text=numbered)) == " ".join(["the herons wait"] * 40)
    stray = "Muller and Sj ¨ ogren saw the her- ¨\r\nons of the mar\x02shes."
    assert running_text(SimpleNamespace(text=stray)) == "Muller and Sjogren saw the herons of the marshes."


@pytest.mark.parametrize(
    ("drawn", "expected"),
    [
        ("eﬃcient ﬁshing", "efficient fishing"),
        ("e\x1ecient \x1bshing a\x1cer the \x1fow p\x0cs", "efficient fishing after the flow ps"),
        ("Fran¸cois Franc¸ois M¨uller Garc´ıa Li`ege `a quote'", "François François Müller García Liège `a quote'"),
        ("a\0b \ud800\ufffe\x07\r\nc", "ab \nc"),
        ("wa\x02ter rule\x02based Jean\x02Luc top\x025 WAIT\x02ING", "water rule-based Jean-Luc top-5 WAITING"),
        ("reed\x02bed Marsh\x02Net word\x02and line", "reed-bed MarshNet word- and line"),
    ],
)
def test_mending(drawn, expected):
    assert mended(drawn, vocabulary("A reed-bed for MarshNet.")) == expected


def test_an_accent_that_comes_late_finds_its_letter():
    def word(text, left, right, is_joined=False):
        return Word(text, left, 92, right, 102, 100, 10, False, False, is_joined, 0)

    words = [word("Du", 0, 12), word("sek", 12, 25, True), word("M", 28, 37), word("ˇ", 12, 16), word("uller", 37, 55)]
    assert joined([*words, word("¨", 38, 41)]) == "Dušek Müller"
