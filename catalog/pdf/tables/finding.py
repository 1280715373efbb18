"""Gives each caption its table."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from msgspec.structs import replace

from catalog.pdf.layout import Box, Table
from catalog.pdf.pages import Page, Rule
from catalog.pdf.tables.captions import Caption, find_captions, may_have_caption, without_label
from catalog.pdf.tables.cell_text import caption_text
from catalog.pdf.tables.grid import Grid
from catalog.pdf.tables.parts import read_parts
from catalog.pdf.tables.phrases import join_words
from catalog.pdf.tables.regions import Region, find_regions
from catalog.pdf.tables.rules import Rules
from catalog.pdf.tables.turning import turned, turned_word

_MOST_CAPTIONS = 24  # of a page. More make a list of tables
_MOST_WORDS = 8000  # of a table


@dataclass(eq=False)
class _Candidate:
    page: int
    angle: int
    caption: Caption
    rules: Rules
    regions: list[Region]  # the best first, once it is chosen


def find_tables(pages: Sequence[Page]) -> list[Table]:
    """Every table that has a numbered caption, in the order of the pages."""
    by_page = [list(_candidates(page)) for page in pages if may_have_caption(page.text)]
    sides = Counter(one.regions[0].is_below for page in by_page for one in page if len(one.regions) == 1)
    for candidates in by_page:
        _choose_regions(candidates, (sides[True] - sides[False]) / (sides.total() + 1))
    candidates = [one for page in by_page for one in page]
    certain = {one.caption.number for one in candidates if one.caption.is_certain and one.regions}
    found = {one.caption.number for one in candidates if one.regions}
    return [
        _table(one)
        for one in candidates
        if (one.caption.is_certain and (one.regions or one.caption.number not in found))
        or (one.regions and one.regions[0].score > (4.5 if one.caption.number in certain else 1.5))
    ]


def _candidates(page: Page) -> Iterator[_Candidate]:
    for angle in sorted({word.angle for word in page.words if word.text[0] == "T"} & {0, 90, 270}):
        words = [turned_word(word, angle) for word in page.words] if angle else page.words
        phrases = join_words(words, 0.9)
        rules = Rules.joined([Rule(*turned(rule, angle)) for rule in page.rules] if angle else page.rules)
        captions = find_captions(phrases, rules)
        for caption in captions if len(captions) <= _MOST_CAPTIONS else ():
            if caption.is_table:
                yield _Candidate(page.number, angle, caption, rules, find_regions(caption, captions, phrases, rules))


def _choose_regions(candidates: list[_Candidate], habit: float) -> None:
    """A table between two captions goes to the one that has no other. `habit` is 1 if the paper's are all below."""

    def worth(region: Region) -> float:
        return region.score + (habit if region.is_below else -habit)

    def lead(candidate: _Candidate) -> float:
        best, second, *_ = [*map(worth, candidate.regions), -2, -2]
        return best - second + 3 * candidate.caption.is_certain

    for candidate in candidates:
        candidate.regions.sort(key=worth, reverse=True)
    waiting = list(candidates)
    while waiting:
        waiting.remove(chosen := max(waiting, key=lead))
        for other in waiting if chosen.regions else ():
            other.regions = [region for region in other.regions if not region.overlaps(chosen.regions[0])]


def _table(candidate: _Candidate) -> Table:
    caption, grid = candidate.caption, Grid()
    box = caption.left, caption.top, caption.right, caption.bottom
    if candidate.regions:
        phrases, box = candidate.regions[0].phrases, candidate.regions[0].box
        if sum(len(phrase.words) for phrase in phrases) <= _MOST_WORDS:
            grid = read_parts(phrases, candidate.rules)

    def shown(box: Box) -> Box:
        left, top, right, bottom = turned(box, -candidate.angle)
        return round(left, 1), round(top, 1), round(right, 1), round(bottom, 1)

    text = caption_text([phrase for line in caption.lines for phrase in join_words(line, 3)])
    return Table(
        caption.number,
        candidate.page,
        without_label(text),
        shown(box),
        tuple(replace(cell, box=shown(cell.box)) for cell in grid.cells),
        grid.header_rows,
        tuple(grid.rules_above),
        later_header_rows=tuple(grid.later_header_rows),
    )
