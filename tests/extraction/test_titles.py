import pytest

from catalog.extraction.findings import Findings, FoundMethod
from catalog.extraction.titles import provisional_title

BACKGROUND = "Candles have lit homes for centuries."


@pytest.mark.parametrize(
    ("sentence", "title"),
    [
        ("We propose Wick, a novel method that trims flames, which saves wax.", "Wick: a method that trims flames"),
        ("We build an optimizer for wax, called Wick.", "Wick: an optimizer for wax"),
        ("We study how drafts bend a flame.", "How drafts bend a flame"),
        ("We show that tall candles burn faster; short ones drip.", "Tall candles burn faster"),
        ("We examine this question using a model of melting wax.", "A model of melting wax"),
    ],
)
def test_a_title_says_what_the_paper_does(sentence, title):
    text = f"{BACKGROUND} {sentence}"
    at = text.find("Wick")
    methods = (FoundMethod("Wick", ((at, at + 4),), 1.0),) if at > 0 else ()
    assert provisional_title(text, Findings(methods=methods)) == title


def test_the_opening_background_is_never_the_title():
    assert (
        provisional_title(f"{BACKGROUND} Soot turns out to matter most.", Findings()) == "Soot turns out to matter most"
    )
