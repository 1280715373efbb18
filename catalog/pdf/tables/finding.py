"""Gives each caption its table."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from msgspec.structs import replace

from catalog.pdf.layout import Box, Table
from catalog.pdf.pages import Page
from catalog.pdf.tables.captions import Caption, find_captions, may_have_caption, without_label
from catalog.pdf.tables.cell_text import caption_text
from catalog.pdf.tables.grid import Grid
from catalog.pdf.tables.parts import read_parts
from catalog.pdf.tables.phrases import Phrase, join_words
from catalog.pdf.tables.regions import SURE_SCORE, Region, find_regions
from catalog.pdf.tables.rules import Rules
from catalog.pdf.tables.sections import Sections
from catalog.pdf.tables.turning import turned, turned_rules, turned_word

_MOST_CAPTIONS = 24  # of a page. More make a list of tables
_WIDEST_SPACE = 0.9  # in ems
_MOST_WORDS_OF_PAGE = 20_000
_MOST_WORDS = 8000  # of a table


@dataclass(eq=False)
class _Candidate:
    page: int
    place: int  # in the page's text
    angle: int
    caption: Caption
    rules: Rules
    regions: list[Region]  # the best first, once it is chosen

    @property
    def score(self) -> float:
        return self.regions[0].score if self.regions else 0


def find_tables(pages: Sequence[Page]) -> list[Table]:
    """Every table that has a numbered caption, in the order of the pages."""
    by_page = [list(_candidates(page)) for page in pages if may_have_caption(page.text)]
    sides = Counter(one.regions[0].is_below for page in by_page for one in page if len(one.regions) == 1)
    for candidates in by_page:
        _choose_regions(candidates, (sides[True] - sides[False]) / (sides.total() + 1))
    captioned = _true_captions([one for page in by_page for one in page])
    sections = Sections(pages if captioned else ())
    return [_table(one, sections.of(one.caption.number, one.page, one.place)) for one in captioned]


def _true_captions(candidates: list[_Candidate]) -> list[_Candidate]:
    """Without sentences that only look like captions: a paper's captions are alike, and its numbers seldom repeat."""
    stops = Counter(one.caption.stop for one in candidates if one.score > SURE_SCORE or one.caption.is_certain)
    best = {
        one.caption.number: one for one in sorted(candidates, key=lambda one: one.score + 3 * one.caption.is_certain)
    }
    found = []
    for one in candidates:
        is_best, is_usual = best[one.caption.number] is one, stops[one.caption.stop] > 0
        if one.caption.is_certain:
            is_true = is_best or bool(one.regions)
        else:
            is_true = one.score > SURE_SCORE or (is_best and (is_usual or (one.score > 1.5 and not stops)))
        if is_true:
            found.append(one)
    return found


def _candidates(page: Page) -> Iterator[_Candidate]:
    shown = [word for word in page.words if 0 <= word.right < 2 * page.width and 0 <= word.bottom < 2 * page.height]
    shown = [word for word in shown if word.left > -page.width and word.top > -page.height][:_MOST_WORDS_OF_PAGE]
    for angle in sorted({word.angle for word in shown if word.text[0] == "T"} & {0, 90, 270}):
        words = [turned_word(word, angle) for word in shown] if angle else shown
        phrases = _without_page_number(join_words(words, _WIDEST_SPACE))
        rules = turned_rules(page.rules, angle)
        captions = find_captions(phrases, rules)
        for caption in captions if len(captions) <= _MOST_CAPTIONS else ():
            if caption.is_table:
                place = len(page.text) * phrases[caption.start].order // len(words)  # near enough
                yield _Candidate(
                    page.number, place, angle, caption, rules, find_regions(caption, captions, phrases, rules)
                )


def _without_page_number(phrases: list[Phrase]) -> list[Phrase]:
    if len(phrases) > 1 and phrases[-1].text.isdigit():
        last, before = phrases[-1], phrases[-2]
        if last.angle != before.angle or last.top > before.bottom + last.size:
            return phrases[:-1]
    return phrases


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


def _table(candidate: _Candidate, section: str) -> Table:
    caption, grid, angle = candidate.caption, Grid(), candidate.angle
    box = _shown((caption.left, caption.top, caption.right, caption.bottom), angle)
    for region in candidate.regions[:1]:
        phrases, rules, box = region.phrases, candidate.rules, _shown(region.box, angle)
        if region.angle:
            phrases = join_words(
                (turned_word(word, region.angle) for one in phrases for word in one.words), _WIDEST_SPACE
            )
            rules, angle = turned_rules(rules.horizontal + rules.vertical, region.angle), angle + region.angle
        if sum(len(phrase.words) for phrase in phrases) <= _MOST_WORDS:
            grid = read_parts(phrases, rules)
    text = without_label(caption_text([phrase for line in caption.lines for phrase in join_words(line, 3)]))
    cells = tuple(replace(cell, box=_shown(cell.box, angle)) for cell in grid.cells)
    rows = grid.header_rows, tuple(grid.rules_above)
    return Table(caption.number, candidate.page, text, box, cells, *rows, section, tuple(grid.later_header_rows))


def _shown(box: Box, angle: int) -> Box:
    left, top, right, bottom = turned(box, -angle)
    return round(left, 1), round(top, 1), round(right, 1), round(bottom, 1)
