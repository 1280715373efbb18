"""The title: the largest type at the top of the first page."""

import re
from collections.abc import Container, Sequence

from catalog.pdf.header.abstract import is_abstract_heading
from catalog.pdf.header.authors import find_authors
from catalog.pdf.header.marks import SYMBOLS, without_marks
from catalog.pdf.lines import Line, in_ordinary_case, line_of, paragraph

_BANNER = re.compile(
    r"arXiv:|proceedings of|published (?:as|in)|under review|contents lists|journal homepage|https?:|www\."
    r"|(?:(?:original|research|review|regular|technical) )*(?:article|paper|report|research|preprint)$|open access$"
    r"|sciencedirect$|(?:ieee|acm) transactions|journal of ",
    re.IGNORECASE,
)
_LETTERS = re.compile(r"[^\W\d_]{2}")
_LARGEST_NAMES = 13  # points
_MOST_LINES = 6
_LONGEST = 400


def title_lines(lines: Sequence[Line], height: float, common: Container[str]) -> list[Line]:
    end = min((line.baseline for line in lines if is_abstract_heading(line)), default=0.6 * height)
    top = sorted((line for line in lines if line.baseline < end and _LETTERS.search(line.text)), key=_place)
    # Elsevier prints the journal's name larger than the title, above its address.
    start = max((line.baseline for line in top if line.text.lower().startswith("journal homepage")), default=0)
    top = [line for line in top if line.baseline > start and not _BANNER.match(line.text)]
    if not top:
        return []
    size = max(line.capital_size for line in top)
    first = next(at for at, line in enumerate(top) if line.capital_size > 0.96 * size)
    title, below = [top[first]], top[first + 1 :]
    while below and len(title) < _MOST_LINES and _goes_on(title, below[0], size, common):
        title.append(below.pop(0))
    if len(below) > 1 and _is_subtitle(title[-1], below[0], below[1], common):
        title.append(below[0])
    return title


def title_text(lines: Sequence[Line], known: Container[str]) -> str:
    size = max((line.capital_size for line in lines), default=0)
    texts: list[str] = []
    for line in lines:
        if line.capital_size > 0.96 * min(size, lines[0].size) or line.text.isupper():
            line = line_of(in_ordinary_case(line.words, size), line.page)
        elif texts and texts[-1][-1:].isalnum() and line.text[0].isalnum():
            texts[-1] += ":"  # before a subtitle
        texts.append(without_marks(line, is_last=line.baseline >= lines[-1].baseline - 1))
    title = paragraph(texts, known)[:_LONGEST]
    return title if re.search(r"\b[A-Z][*∗]$", title) else title.rstrip(f"{SYMBOLS} ")


def _place(line: Line) -> tuple[int, float]:
    return round(line.baseline / 2), line.left


def _goes_on(title: list[Line], line: Line, size: float, common: Container[str]) -> bool:
    above, first = title[-1], title[0]
    distance = line.baseline - above.baseline
    if distance > 2.1 * size:
        return False
    is_alike = abs(line.size - first.size) < 0.1 and line.text.isupper() == first.text.isupper()
    if line.capital_size < 0.96 * size and not is_alike:
        return False
    is_apart = distance > 1.5 * size or line.is_bold != above.is_bold
    return not is_apart or len(find_authors([line], common)) <= (1 if size > _LARGEST_NAMES else 0)


def _is_subtitle(title: Line, line: Line, below: Line, common: Container[str]) -> bool:
    if not line.is_next_after(title, 1.9) or len(line.words) < 3 or any(map(line.is_raised, line.words)):
        return False
    is_announced = title.text.endswith(":")
    stands_out = line.size > 1.05 * below.capital_size or (line.is_bold and not below.is_bold)
    is_text = not line.text.lower().startswith("anonym") and not find_authors([line], common)
    return is_text and (is_announced or stands_out) and bool(find_authors([below], common))
