"""Footnote marks, and the superscripts that are none."""

import re

from msgspec.structs import replace

from catalog.pdf.lines import Line
from catalog.pdf.pages import Word
from catalog.pdf.spelling import spaced

SYMBOLS = "*∗⋆★☆†‡§¶‖♠♣♡♥♢♦◇⋄✉✝"
_SUPERSCRIPTS = str.maketrans("0123456789−-+", "⁰¹²³⁴⁵⁶⁷⁸⁹⁻⁻⁺")
_BEFORE_MARK = re.compile(r"(?:[a-z]{3}|[.,;:?!”/])$")


def without_marks(line: Line, is_last: bool = False) -> str:
    """The line's text. A raised number after a symbol or a short name is a power, unless it ends the whole text."""
    kept: list[Word] = []
    for word in line.words:
        if line.is_raised(word):
            before = kept[-1].text if kept else ""
            is_number = word.text.replace(",", "").isdecimal()
            is_at_end = is_last and word is line.words[-1]
            is_mark = is_number and (is_at_end or not word.is_joined or _BEFORE_MARK.search(before[-3:]))
            if is_mark or (not word.text.strip(f"{SYMBOLS}?,") and len(before) != 1):  # A* is a name
                continue
            if word.text.lstrip("−-+").isdecimal() or word.text == "−":
                word = replace(word, text=word.text.translate(_SUPERSCRIPTS))
        kept.append(word)
    return spaced(kept)
