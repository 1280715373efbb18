"""The part of a page that a caption's table fills.

A table is nearly always drawn right before or after its caption, which tells it from the text beside it. Rules and
gaps then tell where it ends.
"""

import re
from dataclasses import dataclass
from itertools import pairwise

from catalog.pdf.layout import Box
from catalog.pdf.pages import Rule
from catalog.pdf.tables.captions import Caption
from catalog.pdf.tables.phrases import Phrase, box_around, is_value, on_lines
from catalog.pdf.tables.rules import Rules, have_same_ends, level

SUBCAPTION = re.compile(r"\([a-h]\) ?\S|[a-h]\) [A-Z]|Panel [A-H]\b")
_SECTION_NUMBER = re.compile(r"(?:\d{1,2}|[A-Z])(?:\.\d{1,2}){0,3}\.?")
_FARTHEST_CAPTION = 48


@dataclass(eq=False)
class Region:
    phrases: list[Phrase]
    box: Box
    is_below: bool  # its caption
    score: float  # how much it looks like the caption's table

    def overlaps(self, other: "Region") -> bool:
        return len(set(self.phrases).intersection(other.phrases)) > 0.3 * min(len(self.phrases), len(other.phrases))


def find_regions(caption: Caption, captions: list[Caption], phrases: list[Phrase], rules: Rules) -> list[Region]:
    """What could be its table: at most one above it and one below."""
    regions = [
        _Walk(caption, captions, rules, side).over(_drawn_next(caption, captions, phrases, side)) for side in (-1, 1)
    ]
    if not any(region and region.score > 3 for region in regions):
        for at, side in enumerate((-1, 1)):
            near = _Walk(caption, captions, rules, side).over(_in_line_with(caption, captions, phrases, rules, side))
            if near and near.score > (other.score + 1 if (other := regions[at]) else 2):
                regions[at] = near
    return [region for region in regions if region]


def _is_on_side(phrase: Phrase, caption: Caption, side: int) -> bool:
    return phrase.middle > caption.bottom if side > 0 else phrase.middle < caption.top


def _drawn_next(caption: Caption, captions: list[Caption], phrases: list[Phrase], side: int) -> list[Phrase]:
    if side > 0:
        run = phrases[caption.end : min((one.start for one in captions if one.start > caption.start), default=None)]
    else:
        run = phrases[max((one.end for one in captions if one.start < caption.start), default=0) : caption.start][::-1]
    left, right = _room(caption, captions)
    found = []
    for phrase in run:
        if not _is_on_side(phrase, caption, side):
            break
        if left < phrase.centre < right:
            found.append(phrase)
    return found


def _room(caption: Caption, captions: list[Caption]) -> tuple[float, float]:
    """Where two captions are drawn in a row side by side, each has only its own side of the page."""
    left, right = float("-inf"), float("inf")
    for other in captions:
        if abs(other.top - caption.top) < 3 and (other.start == caption.end or other.end == caption.start):
            if other.left > caption.right:
                right = (caption.right + other.left) / 2
            elif other.right < caption.left:
                left = (other.right + caption.left) / 2
    return left, right


def _in_line_with(
    caption: Caption, captions: list[Caption], phrases: list[Phrase], rules: Rules, side: int
) -> list[Phrase]:
    """For a page that is drawn in another order: what stands within the width of the caption or the nearest rules."""
    edge = caption.bottom if side > 0 else caption.top
    near = rules.across(*sorted((edge, edge + side * _FARTHEST_CAPTION)), (caption.left + caption.right) / 2)
    widest = max(near, key=lambda rule: rule.right - rule.left, default=None)
    left, right = (widest.left, widest.right) if widest else (caption.left, caption.right)
    taken = {at for one in captions for at in range(one.start, one.end)}
    return [
        phrase
        for at, phrase in enumerate(phrases)
        if phrase.right > left and phrase.left < right and at not in taken and _is_on_side(phrase, caption, side)
    ]


class _Walk:
    """Goes line by line away from a caption: down if `side` is 1, up if it is -1. Distances are from the caption."""

    def __init__(self, caption: Caption, captions: list[Caption], rules: Rules, side: int) -> None:
        self.caption, self.rules, self.side = caption, rules, side
        self.start = caption.bottom if side > 0 else caption.top
        ahead = [
            (distance, other.is_table)
            for other in captions
            if other.left < caption.right and other.right > caption.left
            if other is not caption and (distance := min(self._far(other.top), self._far(other.bottom))) > -1
        ]
        self.limit, self.ends_at_table = min(ahead, default=(10_000.0, True))

    def _far(self, y: float) -> float:
        return (y - self.start) * self.side

    def _rules(self, near: float, far: float, left: float, right: float) -> list[Rule]:
        """Those that are long enough to be a table's, the nearest first."""
        found = self.rules.between(*sorted((self.start + near * self.side, self.start + far * self.side)))
        return [
            rule
            for rule in found[:: self.side]
            if rule.right - rule.left > 45 and rule.left < right and rule.right > left
        ]

    def over(self, phrases: list[Phrase]) -> Region | None:
        kept: list[list[Phrase]] = []
        passed: list[Rule] = []
        edge, sure, distance, framed = -1.0, 0, None, 0
        for line in on_lines(phrases)[:: self.side]:
            left, top, right, bottom = box_around(line)
            size = max(phrase.size for phrase in line)
            near, far = sorted((self._far(top), self._far(bottom)))
            if (middle := (near + far) / 2) > self.limit:
                break
            if any(phrase.angle for phrase in line) and kept and near < edge:
                kept.append(line)
                continue
            rules = self._rules(edge - 2, middle, left, right)
            steps = [edge, *(self._far(level(rule)) for rule in rules), near]
            gap, widest = near - steps[-2], max(after - before for before, after in pairwise(steps))
            passed += rules
            is_walled = self._is_walled(line)
            is_framed = is_walled or self._is_framed(passed, middle, left, right)
            is_subcaption = bool(SUBCAPTION.match(line[0].text))
            is_row = _is_row(line)
            if distance is None:
                distance = steps[1]
                if distance > _FARTHEST_CAPTION or (gap > _FARTHEST_CAPTION and not is_framed):
                    return None
            elif is_walled:
                pass
            elif is_framed:
                if rules and (widest > 4.5 * size or (gap > 1.3 * size and not is_row and _is_text(line, passed))):
                    break
            elif is_subcaption:
                if widest > 3 * size:
                    break
            elif widest > (1.05 if framed and rules else 2.1 if is_row else 1.3) * size or _is_heading(line):
                break
            is_prose = not is_framed and not is_subcaption and not is_row and any(each.is_prose for each in line)
            if is_prose and not self._is_note(kept, sure, far, left, right):
                break
            kept.append(line)
            edge, framed = max(edge, far), framed + is_framed
            if is_framed or is_row or (is_subcaption and sure):
                sure = len(kept)
            elif sure == len(kept) - 1 and sure and self.side < 0 and not framed and not is_prose and gap < 0.6 * size:
                sure += line[0].left > min(each[0].left for each in kept[:-1]) + size  # a header over some columns
        return self._region(kept[:sure], passed, distance or 0, framed, edge)

    def _is_walled(self, line: list[Phrase]) -> bool:
        """A vertical rule stands between its cells, or on both sides."""
        walls = self.rules.upright(line[0].left - 250, line[-1].right + 250, line[0].middle)
        left, right = min(self.caption.left, line[0].left) - 12, max(self.caption.right, line[-1].right) + 12
        walls = [wall for wall in walls if left < wall.left < right]
        return bool(walls) and walls[0].left < line[-1].left and walls[-1].left > line[0].right - 1

    def _is_framed(self, passed: list[Rule], at: float, left: float, right: float) -> bool:
        """It lies between two rules of the same length."""
        behind = [rule for rule in passed[-40:] if rule.left - 6 < left and right < rule.right + 12]
        return bool(behind) and any(
            have_same_ends(rule, other) for rule in self._rules(at, self.limit, left, right)[:40] for other in behind
        )

    def _is_note(self, kept: list[list[Phrase]], sure: int, at: float, left: float, right: float) -> bool:
        """Prose that stands between the caption and the table, or goes on from the caption of a part."""
        if len(kept) - sure > 3:
            return False
        return bool(self._rules(at, min(at + 30, self.limit), left, right)) and (
            not sure or any(SUBCAPTION.match(line[0].text) for line in kept)
        )

    def _region(
        self, lines: list[list[Phrase]], passed: list[Rule], gap: float, framed: int, end: float
    ) -> Region | None:
        while lines and framed and not _is_row(lines[0]) and not SUBCAPTION.match(lines[0][0].text):
            if self._far(lines[0][0].middle) > self._far(level(passed[0])) if passed else True:
                break
            lines = lines[1:]
        rows = sum(map(_is_row, lines))
        if not lines or (rows < 2 and not framed):
            return None
        phrases = [phrase for line in lines for phrase in line]
        left, top, right, bottom = box_around(phrases)
        if left > self.caption.right or right < self.caption.left:
            return None
        score = 2 * bool(passed) + 2 * framed / len(lines) + 2 * rows / len(lines) + min(len(lines), 4) / 4 - gap / 12
        if not self.ends_at_table and self.side > 0 and self.limit - end < 40:
            score -= 4  # it is the figure of the caption beneath it
        return Region(
            sorted(phrases, key=lambda phrase: phrase.order), (left, top, right, bottom), self.side > 0, score
        )


def _is_row(line: list[Phrase]) -> bool:
    if len(line) == 1:
        words = line[0].words
        return len(words) > 2 and sum(is_value(word.text) for word in words) > 0.6 * len(words)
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


def _is_text(line: list[Phrase], passed: list[Rule]) -> bool:
    """The paper's text, which only happens to lie between a table and some other rule."""
    if SUBCAPTION.match(line[0].text):
        return False
    return _is_heading(line) or line[0].is_prose or line[0].left - passed[-1].left < 2
