"""Where a table ends, found line by line away from its caption. Distances are from the caption's edge."""

import re
from dataclasses import dataclass
from itertools import pairwise

from catalog.pdf.pages import Rule
from catalog.pdf.tables.captions import Caption
from catalog.pdf.tables.phrases import Phrase, box_around, is_value, on_lines
from catalog.pdf.tables.rules import Rules, have_same_ends, level
from catalog.pdf.tables.subcaptions import find_subcaptions

FARTHEST_CAPTION = 48  # points from its table
_SHORTEST_RULE = 45
_MOST_RULES = 40  # that are compared, on each side of a line
_MOST_LINES = 400
_SECTION_NUMBER = re.compile(r"(?:\d{1,2}|[A-Z])(?:\.\d{1,2}){0,3}\.?")


@dataclass(slots=True)
class _Line:
    phrases: list[Phrase]
    left: float
    right: float
    near: float
    far: float
    size: float
    rules: list[Rule]  # between it and the line before
    gap: float  # to the rule or line before it, in ems
    widest_gap: float  # among those rules and lines
    is_walled: bool  # by vertical rules
    is_framed: bool  # by those, or by two horizontal rules of the same length
    is_subcaption: bool
    is_row: bool

    @property
    def is_prose(self) -> bool:
        return not (self.is_framed or self.is_subcaption or self.is_row) and any(one.is_prose for one in self.phrases)


class Extent:
    """`side` is 1 below the caption, and -1 above it."""

    def __init__(self, caption: Caption, captions: list[Caption], rules: Rules, side: int) -> None:
        self._caption, self._rules, self._side = caption, rules, side
        self._start = caption.bottom if side > 0 else caption.top
        ahead = [
            (distance, other.is_table)
            for other in captions
            if other.left < caption.right and other.right > caption.left and other is not caption
            if (distance := min(self._distance(other.top), self._distance(other.bottom))) > -1
        ]
        self._limit, is_table = min(ahead, default=(float("inf"), True))
        self._ends_at_figure = side > 0 and not is_table
        self._kept: list[_Line] = []
        self._sure = 0  # how many of those certainly belong to the table
        self._passed: list[Rule] = []
        self._edge = -1.0
        self._has_frame = self._has_parts = False

    def within(self, phrases: list[Phrase]) -> tuple[list[Phrase], float]:
        """Those of the phrases that make the table, and how much they look like one."""
        subcaptions = {phrase for caption in find_subcaptions(phrases, self._rules) for phrase in caption}
        for on_line in on_lines(phrases)[:: self._side][:_MOST_LINES]:
            line = self._line(on_line, subcaptions)
            if (line.near + line.far) / 2 > self._limit or self._is_beyond(line):
                break
            self._keep(line)
        return self._result()

    def _distance(self, y: float) -> float:
        return (y - self._start) * self._side

    def _rules_over(self, near: float, far: float, left: float, right: float) -> list[Rule]:
        """Those that are long enough to be a table's, the nearest first."""
        found = self._rules.between(*sorted((self._start + near * self._side, self._start + far * self._side)))
        long = [rule for rule in found[:: self._side][: 10 * _MOST_RULES] if rule.right - rule.left > _SHORTEST_RULE]
        return [rule for rule in long if rule.left < right and rule.right > left]

    def _line(self, phrases: list[Phrase], subcaptions: set[Phrase]) -> _Line:
        left, top, right, bottom = box_around(phrases)
        size = max(phrase.size for phrase in phrases)
        near, far = sorted((self._distance(top), self._distance(bottom)))
        middle = (near + far) / 2
        rules = self._rules_over(self._edge - 2, middle, left, right)
        self._passed += rules
        steps = [self._edge, *(self._distance(level(rule)) for rule in rules), near]
        gaps = [(after - before) / size for before, after in pairwise(steps)]
        is_walled = self._is_walled(phrases)
        is_framed = is_walled or self._is_framed(self._passed, middle, left, right)
        if not is_framed and len(phrases) > 1:  # in parts that stand side by side
            behind = self._rules_over(-3, middle, left, right)
            is_framed = all(self._is_framed(behind, middle, one.left, one.right) for one in (phrases[0], phrases[-1]))
        is_subcaption = not subcaptions.isdisjoint(phrases)
        kind = is_walled, is_framed, is_subcaption, _is_row(phrases)
        return _Line(phrases, left, right, near, far, size, rules, gaps[-1], max(gaps), *kind)

    def _is_walled(self, line: list[Phrase]) -> bool:
        """A vertical rule stands between its cells, or on both sides."""
        left, right = min(self._caption.left, line[0].left) - 12, max(self._caption.right, line[-1].right) + 12
        walls = self._rules.upright(left, right, line[0].middle)
        return bool(walls) and walls[0].left < line[-1].left and walls[-1].left > line[0].right - 1

    def _is_framed(self, passed: list[Rule], at: float, left: float, right: float) -> bool:
        behind = [
            rule for rule in passed[:1] + passed[-_MOST_RULES:] if rule.left - 6 < left and right < rule.right + 12
        ]
        ahead = self._rules_over(at, self._limit, left, right)[:_MOST_RULES] if behind else []
        return any(have_same_ends(rule, other) for rule in ahead for other in behind)

    def _is_beyond(self, line: _Line) -> bool:
        if not self._kept:
            is_far = line.gap * line.size > FARTHEST_CAPTION and not line.is_framed
            if is_far or self._gap_to_caption(line) > FARTHEST_CAPTION:
                return True
        elif line.near < self._edge and any(phrase.angle for phrase in line.phrases):
            return False
        elif self._begins_figure(line) or (not line.is_walled and self._is_apart(line)):
            return True
        return line.is_prose and not self._is_note(line)

    def _gap_to_caption(self, first: _Line) -> float:
        return self._distance(level(first.rules[0])) if first.rules else first.near

    def _begins_figure(self, line: _Line) -> bool:
        """The table's last rule is passed, and the next caption is a figure's."""
        if not (self._ends_at_figure and self._has_frame and line.rules) or line.is_subcaption or self._has_parts:
            return False
        first = self._passed[0]
        return line.widest_gap > 0.6 and not self._is_framed(
            [first], (line.near + line.far) / 2, first.left, first.right
        )

    def _is_apart(self, line: _Line) -> bool:
        if line.is_subcaption and not line.is_framed:
            return line.widest_gap > 3
        if line.is_framed:
            # The paper's text can happen to lie between a table and some other rule of its length.
            first = line.phrases[0]
            is_text = (
                _is_heading(line.phrases) or first.is_prose or (line.rules and first.left - line.rules[-1].left < 2)
            )
            is_cell = line.is_row or line.is_subcaption or not is_text
            return bool(line.rules) and (line.widest_gap > 4.5 or (line.gap > 1.3 and not is_cell))
        if _is_heading(line.phrases) or (self._has_frame and self._is_wider(line)):
            return True
        if self._kept[-1].is_subcaption:
            return line.widest_gap > (2.5 if line.is_row else 1.3)
        return line.widest_gap > (1.05 if self._has_frame and line.rules else 2.1 if line.is_row else 1.3)

    def _is_wider(self, line: _Line) -> bool:
        so_far: list[Rule | _Line] = [*self._passed[-_MOST_RULES:], self._kept[0], self._kept[-1]]
        return line.left < min(one.left for one in so_far) - 6 or line.right > max(one.right for one in so_far) + 6

    def _is_note(self, line: _Line) -> bool:
        """Prose that stands between the caption and the table."""
        ahead = self._rules_over(line.far, min(line.far + 36, self._limit), line.left, line.right)
        return not self._sure and len(self._kept) < 4 and bool(ahead)

    def _keep(self, line: _Line) -> None:
        # A header over some of the columns has a single phrase, and often no rule above it.
        is_header = self._side < 0 and 0 < self._sure == len(self._kept) and not self._has_frame and line.gap < 0.6
        is_header = is_header and line.left > min(one.left for one in self._kept) + line.size
        self._kept.append(line)
        self._edge = max(self._edge, line.far)
        self._has_frame |= line.is_framed
        self._has_parts |= line.is_subcaption and not (line.is_framed or self._sure)
        if line.is_framed or line.is_row or is_header or (line.is_subcaption and self._sure):
            self._sure = len(self._kept)

    def _result(self) -> tuple[list[Phrase], float]:
        lines = self._kept[: self._sure]
        if not lines:
            return [], 0
        gap = self._gap_to_caption(lines[0])
        while self._has_frame and lines and self._is_before_table(lines[0]):
            lines = lines[1:]
        rows, framed = sum(line.is_row for line in lines), sum(line.is_framed for line in lines)
        if rows < 2 and not framed:
            return [], 0
        if min(one.left for one in lines) > self._caption.right or max(one.right for one in lines) < self._caption.left:
            return [], 0
        count = max(sum(line.is_framed or not line.is_subcaption for line in lines), rows)
        score = 2 * bool(self._passed) + 2 * (framed + rows) / count + min(count, 4) / 4 - gap / 12
        if self._ends_at_figure and self._limit - self._edge < 40:
            score -= 4  # it is the figure of the caption beneath it
        return [phrase for line in lines for phrase in line.phrases], score

    def _is_before_table(self, line: _Line) -> bool:
        """A note between the caption and the first rule."""
        if line.is_row or line.is_subcaption or line.is_framed or line.rules or line.phrases[0].angle:
            return False
        return self._side < 0 or line.is_prose


def _is_row(line: list[Phrase]) -> bool:
    if len(line) == 1:
        words = line[0].text.split()
        return len(words) > 2 and sum(map(is_value, words)) > 0.5 * len(words) and not line[0].is_prose
    if len(line) == 2 and line[1].is_prose and line[0].text.isdigit() and line[0].size < 0.9 * line[1].size:
        return False  # a manuscript's line and its number
    widest = max(after.left - before.right for before, after in pairwise(line))
    if any(phrase.is_prose for phrase in line) and (widest < 1.15 * line[0].size or all(one.is_prose for one in line)):
        return False
    return not _is_heading(line)


def _is_heading(line: list[Phrase]) -> bool:
    """Of a section."""
    return (
        len(line) == 2
        and bool(_SECTION_NUMBER.fullmatch(line[0].text))
        and line[1].left - line[0].right < 1.4 * line[0].size
        and line[1].text[0].isupper()
        and line[1].size > 9.5
    )
