"""The title: the largest type at the top of the first page."""

import re
from collections.abc import Container, Sequence

from catalog.pdf.header.abstract import HEADING
from catalog.pdf.header.authors import find_authors, is_affiliation
from catalog.pdf.header.marks import SYMBOLS, without_marks
from catalog.pdf.lines import Line, in_ordinary_case, line_of, paragraph

_BANNER = re.compile(
    r"arXiv:|proceedings of|published (?:as|in)|under review|contents lists|journal homepage|https?:|www\."
    r"|(?:(?:original|research|review|regular|technical) )*(?:article|paper|report|research|preprint)$|open access$"
    r"|sciencedirect$|(?:ieee|acm) transactions|journal of ",
    re.IGNORECASE,
)
_LETTERS = re.compile(r"[^\W\d_]{2}")
_MOST_LINES = 6
_LONGEST = 400


def title_lines(lines: Sequence[Line], height: float) -> list[Line]:
    end = min((line.baseline for line in lines if HEADING.match(line.text)), default=0.6 * height)
    top = sorted((line for line in lines if line.baseline < end and _LETTERS.search(line.text)), key=_place)
    # Elsevier prints the journal's name larger than the title, above its address.
    start = max((line.baseline for line in top if line.text.lower().startswith("journal homepage")), default=0)
    top = [line for line in top if line.baseline > start and not _BANNER.match(line.text)]
    if not top:
        return []
    size = max(line.capital_size for line in top)
    first = next(at for at, line in enumerate(top) if line.capital_size > 0.96 * size)
    title, below = [top[first]], top[first + 1 :]
    while below and len(title) < _MOST_LINES and _goes_on(title, below[0], size):
        title.append(below.pop(0))
    if len(below) > 1 and _is_subtitle(title[-1], below[0], below[1]):
        title.append(below[0])
    return title


def title_text(lines: Sequence[Line], known: Container[str]) -> str:
    size = max((line.capital_size for line in lines), default=0)
    texts: list[str] = []
    for line in lines:
        if line.capital_size > 0.96 * size or line.text.isupper():
            line = line_of(in_ordinary_case(line.words, size), line.page)
        elif texts and texts[-1][-1:].isalnum() and line.text[0].isalnum():
            texts[-1] += ":"  # before a subtitle
        texts.append(without_marks(line, is_last=line.baseline >= lines[-1].baseline - 1))
    title = paragraph(texts, known)[:_LONGEST]
    return title if re.search(r"\b[A-Z][*∗]$", title) else title.rstrip(f"{SYMBOLS} ")


def _place(line: Line) -> tuple[int, float]:
    return round(line.baseline / 2), line.left


def _goes_on(title: list[Line], line: Line, size: float) -> bool:
    above = title[-1]
    if line.baseline - above.baseline > 2.1 * size:
        return False
    if line.capital_size > 0.96 * size:
        is_apart = line.baseline - above.baseline > 1.5 * size or line.is_bold != above.is_bold
        return not (is_apart and len(find_authors([line])) > (size > 13))
    has_small_capitals = title[0].text.isupper() and title[0].size < 0.9 * size
    return has_small_capitals and line.text.isupper() and abs(line.size - title[0].size) < 0.1


def _is_subtitle(title: Line, line: Line, below: Line) -> bool:
    is_between = below.capital_size * 1.05 < line.size or (line.is_bold and title.text.endswith(":"))
    is_names = is_affiliation(line.text) or find_authors([line]) or any(map(line.is_raised, line.words))
    is_text = len(line.words) > 2 and not is_names and not line.text.lower().startswith("anonym")
    return is_between and is_text and line.is_next_after(title, 1.9) and bool(find_authors([below]))
