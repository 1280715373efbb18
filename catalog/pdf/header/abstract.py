"""The abstract: from its heading to the next, without the footnotes and figures that come between."""

import re
from collections.abc import Container, Iterator, Sequence
from itertools import islice

from catalog.pdf.header.marks import without_marks
from catalog.pdf.lines import CAPTION, Line, lines_of, paragraph
from catalog.pdf.pages import Page

_HEADING = re.compile(
    r"(?i:a r t i c l e i n f o |article info )?(?:A ?(?i:b ?s ?t ?r ?a ?c ?t)|a b s t r a c t|Summary|SUMMARY)"
    r"(?: ?[.:—–]+ ?| ?-+ ?(?![a-z])|\d?$| (?=[A-Z]))"
)
_INTRODUCTION = re.compile(r"(?:[1I]\.? ?)?(?:Introduction|INTRODUCTION)\b(?! [a-z])")
_NEXT_PART = re.compile(
    r"(?:Key ?words?|KEY ?WORDS?|Key Words|Index Terms|INDEX TERMS|CCS Concepts|CCS CONCEPTS|ACM Reference"
    r"|Categories and Subject|General Terms|Additional Key|JEL |PACS|MSC|Mathematics Subject|Contents$|©|c ?© ?\d)"
)
_SECTION = re.compile(r"[1I]\.? [A-Z]")
_SENTENCE_END = re.compile(r"[.?!][)”’\"]?[\d ,∗*†]{0,4}$|https?:\S+$")
_FEWEST_WORDS = 30  # of an abstract without a heading
_LARGEST_TEXT = 12.5  # points
_MOST_LINES = 90


def is_abstract_heading(line: Line) -> bool:
    """Alone, or run in with the text. A title or a sentence may begin with the same word."""
    if not (found := _HEADING.match(line.text)) or found.end() == len(line.text):
        return bool(found)
    first, last = line.words[0], line.words[-1]
    stands_out = (first.is_bold, first.is_italic, first.size) != (last.is_bold, last.is_italic, last.size)
    return line.size < _LARGEST_TEXT and (stands_out or not found[0].rstrip()[-1].isalpha())


def abstract_start(lines: Sequence[Line], title_end: float) -> int | None:
    """The place of its heading, or else of the first paragraph before the introduction."""
    below = [(at, line) for at, line in enumerate(lines) if line.baseline > title_end]
    if (heading := next((at for at, line in below if is_abstract_heading(line)), None)) is not None:
        return heading
    for at, line in below:
        if _INTRODUCTION.match(line.text):
            break
        three = lines[at : at + 3]
        if len(three) == 3 and all(map(_is_prose, three[:2])) and three[1].is_next_after(line, 2.2):
            return at
    return None


def abstract_lines(lines: Sequence[Line], start: int | None, pages: Sequence[Page]) -> list[Line]:
    if start is None:  # the first page may be a cover
        lines, pages = (lines_of(pages[1]) if len(pages) > 1 and "abstract" in pages[1].text.lower() else []), pages[1:]
        if (start := next((at for at, line in enumerate(lines) if is_abstract_heading(line)), None)) is None:
            return []
    heading = _HEADING.match(lines[start].text) if is_abstract_heading(lines[start]) else None
    if heading and heading.end() == len(lines[start].text):
        first = _first_below(lines, lines[start])
        if first is None:
            return []
        start = first
    found = _paragraphs(lines[start], _lines_from(lines, start + 1, pages))
    return found if heading or sum(len(line.words) for line in found) >= _FEWEST_WORDS else []


def abstract_text(lines: Sequence[Line], known: Container[str]) -> str:
    text = paragraph((without_marks(line, is_last=line is lines[-1]) for line in lines), known)
    heading = _HEADING.match(text) if lines and is_abstract_heading(lines[0]) else None
    return text[heading.end() :] if heading else text


def _ends_sentence(line: Line) -> bool:
    return bool(_SENTENCE_END.search(line.text[-200:]))


def _is_prose(line: Line) -> bool:
    words = line.text.split()
    return len(words) > 5 and sum(word.isalpha() and word.islower() for word in words) > 0.5 * len(words)


def _first_below(lines: Sequence[Line], heading: Line) -> int | None:
    below = [
        (line.baseline, at)
        for at, line in enumerate(lines)
        if line.baseline > heading.baseline and line.left < heading.right and line.right > heading.words[-1].left
    ]
    return min(below)[1] if below else None


def _lines_from(lines: Sequence[Line], start: int, pages: Sequence[Page]) -> Iterator[Line]:
    yield from lines[start:]
    for page in pages[1:2]:
        yield from lines_of(page)


def _paragraphs(first: Line, following: Iterator[Line]) -> list[Line]:
    found, width = [first], first.right - first.left
    aside: Line | None = None  # the last line of a caption
    for line in islice(following, 3000):
        last = found[-1]
        is_alike = abs(line.size - last.size) < 0.06 * last.size
        is_next = line.is_next_after(last, 2.4 if len(found) == 1 else 1.25 * _spacing(found))
        if _ends_it(line, last, is_next) or len(found) >= _MOST_LINES:
            break
        if CAPTION.match(line.text) or (aside and line.is_next_after(aside)):
            aside = line
        elif is_next and (is_alike or not _ends_sentence(last) or line.text.startswith("http")):
            found.append(line)
            width = max(width, line.right - line.left)
        elif is_alike and _goes_on_after_gap(line, last, width):
            found.append(line)
        elif line.is_next_after(last, 5) and _is_prose(line) and line.size > 0.94 * last.size:
            break
    return found


def _spacing(found: list[Line]) -> float:
    return max((found[1].baseline - found[0].baseline) / found[1].size, 1.2)


def _ends_it(line: Line, last: Line, is_next: bool) -> bool:
    if _NEXT_PART.match(line.text) or _INTRODUCTION.match(line.text):
        return not is_next or line.is_bold or _ends_sentence(last) or ":" in line.text[:20]
    stands_out = (line.is_bold and not last.is_bold) or line.capital_size > 1.1 * last.size
    is_heading = _SECTION.match(line.text) or (line.is_next_after(last, 5) and len(line.words) < 8)
    return stands_out and not is_next and bool(is_heading)


def _goes_on_after_gap(line: Line, last: Line, width: float) -> bool:
    """As a further paragraph, or in mid-sentence below a figure, in the next column or on the next page."""
    own_width = line.right - line.left
    if _ends_sentence(last):
        return line.is_next_after(last, 2.0) and own_width < 1.04 * width
    if line.text[0].islower() and (len(line.words) > 2 or line.text.endswith(".")):
        return True
    return abs(own_width - width) < 0.04 * width + line.size and _is_prose(line)
