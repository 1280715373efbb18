"""The lines of a table, which are often drawn in pieces, one for each cell."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable

from catalog.pdf.pages import Rule

_MOST_RULES = 6000  # more belong to a figure, and then only the longest count


class Rules:
    def __init__(self, horizontal: Iterable[Rule], vertical: Iterable[Rule]) -> None:
        self.horizontal = sorted(horizontal, key=level)
        self.vertical = sorted(vertical, key=lambda rule: rule.left)
        self._levels = [level(rule) for rule in self.horizontal]
        self._lefts = [rule.left for rule in self.vertical]

    @classmethod
    def joined(cls, pieces: list[Rule]) -> "Rules":
        if len(pieces) > _MOST_RULES:
            pieces = sorted(pieces, key=lambda rule: rule.left - rule.right + rule.top - rule.bottom)[:_MOST_RULES]
        vertical = _join([_mirrored(rule) for rule in pieces if not rule.is_horizontal], 3)
        return cls(_join([rule for rule in pieces if rule.is_horizontal], 0.6), map(_mirrored, vertical))

    def between(self, top: float, bottom: float) -> list[Rule]:
        """The horizontal ones, from the top."""
        return self.horizontal[bisect_left(self._levels, top) : bisect_right(self._levels, bottom)]

    def across(self, top: float, bottom: float, x: float) -> list[Rule]:
        """The horizontal ones that pass over `x`."""
        return [rule for rule in self.between(top, bottom) if rule.left <= x <= rule.right]

    def upright(self, left: float, right: float, y: float) -> list[Rule]:
        """The vertical ones that pass `y`, from the left."""
        near = self.vertical[bisect_left(self._lefts, left) : bisect_right(self._lefts, right)]
        return [rule for rule in near if rule.top <= y <= rule.bottom]


def level(rule: Rule) -> float:
    return (rule.top + rule.bottom) / 2


def have_same_ends(one: Rule, other: Rule) -> bool:
    return abs(one.left - other.left) < 3 and abs(one.right - other.right) < 3


def _mirrored(rule: Rule) -> Rule:
    return Rule(rule.top, rule.left, rule.bottom, rule.right)


def _join(pieces: list[Rule], widest_gap: float) -> list[Rule]:
    levels: list[list[Rule]] = []
    for piece in sorted(pieces, key=level):
        if levels and level(piece) - level(levels[-1][0]) < 0.3:
            levels[-1].append(piece)
        else:
            levels.append([piece])
    rules: list[Rule] = []
    for first, *others in map(sorted, levels):
        rules.append(first)
        for piece in others:
            last = rules[-1]
            is_dash = piece.right - piece.left < 6 and piece.left - last.right < 6
            if is_dash or piece.left - last.right <= widest_gap:
                rules[-1] = Rule(last.left, last.top, max(last.right, piece.right), last.bottom)
            else:
                rules.append(piece)
    return rules
