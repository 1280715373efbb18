"""The lines of the bibliography, without the running heads, footnotes, tables and figures among them."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import pairwise

from catalog.pdf.lines import CAPTION, Line, lines_of
from catalog.pdf.pages import BROKEN, Page
from catalog.pdf.references.authors import are_names

YEAR = re.compile(r"(?<![\d.:/–-])(?:1[89]|20)\d\d[a-z]?(?![\w–-]|\.\d)")
_NAMES = (
    r"R ?(?i:eferences?(?: and notes| cited| list)?)|B ?(?i:ibliography|ibliographical references)"
    r"|(?i:literature cited|works cited|cited literature|literatur(?:verzeichnis)?|références|referencias)"
)
_HEADING = re.compile(rf"(?:[\dIVX]{{1,4}}\.? ?)?(?:{_NAMES}):?")
_HEADING_IN_TEXT = re.compile(rf"(?:^|[\n\x02])[\dIVX. ]{{0,9}}(?:{_NAMES})[:\d ]{{0,6}}(?:[\r\n]|$)")
_DATED_ENTRY = re.compile(
    r"\n\[\d+\] [A-Z]|\n\d+\. [A-Z][\w-]*[.,]|\.\s{1,2}\(?(?:19|20)\d\d[a-z]?\)?\.\s|, (?:19|20)\d\d[a-z]?\.\r?\n"
)
_LATER_PART = re.compile(
    r"(?:[A-Z\d]{1,2}\.? )?(?:append|supplement|acknowledg|(?:neurips |paper )*checklist|author contrib|biograph)",
    re.IGNORECASE,
)
_NUMBERED_HEADING = re.compile(r"(?:[A-H]|[A-HS]?\.?\d{1,2})(?:\.\d{1,2})?[.:]? [A-Z\d]\S* ?")
_DECIMAL = re.compile(r"\d{1,3}(?:\.\d+)?%?")
_FEWEST_YEARS = 3  # on a page of references
_MOST_PAGES = 60


def candidate_sections(pages: Sequence[Page]) -> Iterator[list[Line]]:
    """What follows each heading that may be the bibliography's, and then what looks like one without a heading."""
    margins = Counter(text for page in pages for text in _first_and_last(page))
    for at, page in enumerate(pages):
        if _HEADING_IN_TEXT.search(page.text):
            lines = lines_of(page)
            for start, line in enumerate(lines):
                if _HEADING.fullmatch(line.text) and _may_head_entries(lines, start):
                    yield _section(lines[start + 1 :], pages[at:], margins)
    for at, page in enumerate(pages):
        if len(_DATED_ENTRY.findall(page.text)) >= _FEWEST_YEARS:
            lines = lines_of(page)
            if (first := _first_entry(lines)) is not None:
                yield _section(lines[first:], pages[at:], margins)


def _may_head_entries(lines: list[Line], at: int) -> bool:
    """A table's header or a figure's label may have the same word."""
    following = lines[at + 1 : at + 60]
    return len(following) < 4 or any(YEAR.search(line.text) for line in following)


def _first_entry(lines: list[Line]) -> int | None:
    for at, line in enumerate(lines):
        text = " ".join(each.text for each in lines[at : at + 3])
        follows_gap = not at or not line.is_next_after(lines[at - 1], 1.4)
        if follows_gap and not line.is_bold and YEAR.search(text):
            names = re.split(r"(?<=\w\w)\. |\.? \(?\d|\.: ", text)[0]
            if re.match(r"(?:\[1\]|1\.) [A-Z]", text) or (" " in names and len(names) < len(text) and are_names(names)):
                return at
    return None


def _section(first: list[Line], pages: Sequence[Page], margins: Counter[str]) -> list[Line]:
    found: list[Line] = []
    size, pages_without = 0.0, 0
    for at, page in enumerate(pages[:_MOST_PAGES]):
        lines = [line for line in (lines_of(page) if at else first) if not _is_in_margin(line, page, margins)]
        if not lines:
            continue
        size = size or _size_of_entries(lines, pages[at + 1 : at + 2])
        with_above = enumerate(zip(lines, [None, *lines], strict=False))
        end = next((place for place, (line, above) in with_above if _is_later_heading(line, above, size)), None)
        own = list(_without_floats(lines[:end], size))
        is_rest_of_entry = len(own) < 5 and found and not found[-1].text.endswith(".")
        if not at or is_rest_of_entry or any(YEAR.search(line.text) for line in own):
            found += own
        else:  # it may be a page of figures
            pages_without += 1
        if end is not None or pages_without > 2:
            break
    return found


def _size_of_entries(lines: list[Line], next_pages: Sequence[Page]) -> float:
    """A footnote or a table may come between the heading and the first entry."""
    dated = [line for line in lines if YEAR.search(line.text)]
    if not dated:
        dated = [line for page in next_pages for line in lines_of(page) if YEAR.search(line.text)]
    return Counter(line.size for line in dated[:5] or lines).most_common(1)[0][0]


def _first_and_last(page: Page) -> set[str]:
    lines = page.text[:400].splitlines()[:2] + page.text[-400:].splitlines()[-3:]
    return set(map(_letters, lines))


def _letters(text: str) -> str:
    return "".join(filter(str.isalpha, text))


def _is_in_margin(line: Line, page: Page, margins: Counter[str]) -> bool:
    """A line that other pages begin or end with too."""
    is_outside = not 0.085 * page.height < line.baseline < 0.92 * page.height
    is_near_edge = not 0.14 * page.height < line.baseline < 0.86 * page.height
    return is_near_edge and margins[_letters(line.text)] > (1 if is_outside else 2) and len(_letters(line.text)) > 4


def _is_later_heading(line: Line, above: Line | None, size: float) -> bool:
    if line.size < 0.78 * size or (above and line.is_next_after(above, 1.35)):
        return False
    stands_out = line.is_bold or line.capital_size > 1.08 * size
    if line.capital_size < 0.97 * size or not (stands_out or line.text.isupper()) or _is_row(line):
        return False
    is_title = line.is_bold and line.size > 1.35 * size and len(line.words) > 3  # as a supplement repeats it
    return bool(_LATER_PART.match(line.text) or is_title or (stands_out and _NUMBERED_HEADING.match(line.text)))


def _is_row(line: Line) -> bool:
    """A justified line may have wide spaces too, but then all of them are."""
    gaps = [after.left - word.right for word, after in pairwise(line.words) if not after.is_joined]
    if sum(gap > 1.5 * line.size for gap in gaps) < 2:
        return False
    return min(gaps) < 0.4 * line.size or sum(bool(_DECIMAL.fullmatch(word.text)) for word in line.words) > 1


def _without_floats(lines: list[Line], size: float) -> Iterator[Line]:
    caption: Line | None = None
    above: Line | None = None
    for line in lines:
        is_next = above is not None and line.is_next_after(above, 1.4)
        if (CAPTION.match(line.text) and not is_next) or (caption and line.is_next_after(caption, 1.4)):
            caption = line
        elif line.text.isdecimal() and not (
            is_next and above and above.text[-1] in f"./{BROKEN}" and "/" in above.text
        ):
            continue  # a page's number, unless it ends a link
        elif abs(line.size - size) < (0.2 if is_next else 0.04) * size and (is_next or not _is_row(line)):
            above = line
            yield line
