"""The part of a page that a caption's table fills.

A table is nearly always drawn right before or after its caption, which tells it from the text beside it. Rules and
gaps then tell where it ends.
"""

from dataclasses import dataclass
from itertools import takewhile

from catalog.pdf.layout import Box
from catalog.pdf.tables.captions import Caption
from catalog.pdf.tables.extent import FARTHEST_CAPTION, Extent
from catalog.pdf.tables.phrases import Phrase, box_around
from catalog.pdf.tables.rules import Rules

SURE_SCORE = 4.5  # of a region that can hardly be anything but a table
_FEWEST_SIDEWAYS_PHRASES = 8  # fewer may be the labels of a figure


@dataclass(eq=False)
class Region:
    phrases: list[Phrase]  # in the order in which they are drawn
    is_below: bool  # its caption
    score: float  # how much it looks like the caption's table
    angle: int = 0  # by which it is turned against its caption

    @property
    def box(self) -> Box:
        return box_around(self.phrases)

    def overlaps(self, other: "Region") -> bool:
        return len(set(self.phrases).intersection(other.phrases)) > 0.3 * min(len(self.phrases), len(other.phrases))


def find_regions(caption: Caption, captions: list[Caption], phrases: list[Phrase], rules: Rules) -> list[Region]:
    """What could be its table: at most one above it and one below."""

    def region(side: int, near: list[Phrase]) -> Region | None:
        found, score = Extent(caption, captions, rules, side).within(near)
        return Region(sorted(found, key=lambda phrase: phrase.order), side > 0, score) if found else None

    drawn = {side: _drawn_next(caption, captions, phrases, side) for side in (-1, 1)}
    regions = {side: _sideways(near, side) or region(side, near) for side, near in drawn.items()}
    if not any(one and one.score > 3 for one in regions.values()):
        for side, first in regions.items():
            second = region(side, _in_line_with(caption, captions, phrases, rules, side))
            if second and second.score > (first.score + 1 if first else 2):
                regions[side] = second
    return [one for one in regions.values() if one]


def _sideways(drawn: list[Phrase], side: int) -> Region | None:
    """A table that is turned while its caption is not. Unlike a row of turned headers, it has several on a line."""
    run = list(takewhile(lambda phrase: phrase.angle == drawn[0].angle and phrase.angle in (90, 270), drawn))
    if len(run) < _FEWEST_SIDEWAYS_PHRASES or len({round(phrase.centre) for phrase in run}) > len(run) / 2:
        return None
    return Region(run[::side], side > 0, SURE_SCORE, run[0].angle)


def _is_on_side(phrase: Phrase, caption: Caption, side: int) -> bool:
    return phrase.middle > caption.bottom if side > 0 else phrase.middle < caption.top


def _drawn_next(caption: Caption, captions: list[Caption], phrases: list[Phrase], side: int) -> list[Phrase]:
    if side > 0:
        run = phrases[caption.end : min((one.start for one in captions if one.start > caption.start), default=None)]
    else:
        run = phrases[max((one.end for one in captions if one.start < caption.start), default=0) : caption.start][::-1]
    left, right = _room(caption, captions)
    on_side = takewhile(lambda phrase: _is_on_side(phrase, caption, side), run)
    return [phrase for phrase in on_side if left < phrase.centre < right]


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
    """For a page that is drawn in another order: what stands within the width of the nearest rules or the caption."""
    edge = caption.bottom if side > 0 else caption.top
    top, bottom = sorted((edge, edge + side * FARTHEST_CAPTION))
    near = rules.across(top, bottom, (caption.left + caption.right) / 2)
    widest = max(near, key=lambda rule: rule.right - rule.left, default=None)
    left, right = (widest.left, widest.right) if widest else (caption.left, caption.right)
    taken = {at for one in captions for at in range(one.start, one.end)}
    return [
        phrase
        for at, phrase in enumerate(phrases)
        if phrase.right > left and phrase.left < right and at not in taken and _is_on_side(phrase, caption, side)
    ]
