"""The numbers of a sentence in relation to each other: lists, before-and-after pairs, and the words each one owns."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby, pairwise
from typing import Literal

from catalog.extraction.results.lexicon import TokenTag, word_set
from catalog.extraction.results.passage import Listed, Passage
from catalog.extraction.results.quantities import Quantity
from catalog.extraction.results.tagged_tokens import Token

Role = Literal["", "from", "to", "ours", "theirs"]

APPROXIMATIONS = word_set("~ ∼ ～ ≈ < > ≤ ≥")
_HEDGES = APPROXIMATIONS | word_set("over than under below above within near")
_MAX_SKIPPED = 6
_ARROWS = word_set("→ -> ⟶ ⇒")
_LATER_PAIR = re.compile(r"(?:[a-z]+ ){0,2}(?:on|over) (?:[^\s,;()]+ ){1,3}and (?!\d)")
_VERSUS = word_set("vs vs. versus")
_CONTRASTS = word_set("; while whereas but whilst yet")


@dataclass(slots=True, eq=False)
class Figure:
    index: int
    quantity: Quantity
    series: Listed  # "3%, 4% and 5%" share their words, and so do the two numbers of a pair
    role: Role = ""
    leader: "Figure | None" = None  # in "gains of 2% on A and 4% on B", the 4% borrows the words before the 2%
    partner: "Figure | None" = None  # the other number of a pair
    # The decisions so far, which those for later figures build on.
    is_change: bool = False
    system: str | None = None
    benchmarks: tuple[str, ...] = ()
    baselines: tuple[str, ...] = ()
    start: int = 0  # the segment of the sentence that is nearer to this series than to another
    stop: int = 0
    pairs_with_later: bool = False  # "A and B by 2% and 4% on C and D": the numbers go with C and D, not A and B

    @property
    def first(self) -> int:
        return self.series.list_first

    @property
    def head(self) -> "Figure":
        """The first of a chain of leaders."""
        return self.leader.head if self.leader else self

    @property
    def last(self) -> int:
        return self.series.list_last


def find_figures(passage: Passage) -> list[Figure]:
    def joins(last: int, first: int) -> bool:
        one, other = passage[last].quantity, passage[first].quantity
        return bool(one and other and one.unit == other.unit) and passage.separates(last, first, _is_padding)

    listed = passage.lists([(index, index) for index in passage.indices(TokenTag.NUMBER)], joins)
    figures = [Figure(item.first, quantity, item) for item in listed if (quantity := passage[item.first].quantity)]
    for figure in figures:
        figure.pairs_with_later = figure.series.count == 2 and bool(
            _LATER_PAIR.match(passage.words(figure.last + 1, figure.last + 12))
        )
    series = [list(group) for _, group in groupby(figures, key=lambda figure: figure.first)]
    for one, other in pairwise(series):
        if len(one) == len(other) and not one[0].role and (roles := _pair_roles(passage, one[-1], other[0])):
            first, last = one[0].first, other[0].last
            for members, role in zip((one, other), roles, strict=True):
                for figure in members:
                    place = figure.series
                    figure.role = role
                    figure.series = Listed(place.first, place.last, first, last, place.place, place.count)
            for figure, partner in zip(one, other, strict=True):
                figure.partner, partner.partner = partner, figure
    for count, figure in enumerate(figures):
        figure.leader = _leader(passage, figure, figures[max(count - _MAX_SKIPPED, 0) : count])
    return figures


def lead_in(passage: Passage, index: int) -> int:
    """The last word before a number that is not part of "up to a" or "more than"."""
    index -= 1
    while index >= 0:
        token = passage[index]
        if token.word in ("to", "than") and passage[index - 1].word in ("up", "more", "less", "fewer"):
            index -= 2
        elif token.tag is TokenTag.FILLER or token.word in _HEDGES or _is_at_least(passage, index):
            index -= 1
        elif token.word == "of" and passage[index - 1].word in ("average", "maximum"):
            index -= 2
        else:
            break
    return index


def _is_at_least(passage: Passage, index: int) -> bool:
    return passage[index].word == "at" and passage.words(index, index + 2) == "at least"


def _leader(passage: Passage, figure: Figure, earlier: Sequence[Figure]) -> Figure | None:
    lead = passage[lead_in(passage, figure.first)].word
    for other in reversed(earlier):
        if other.first == figure.first or passage[other.index].depth != passage[figure.index].depth:
            continue
        gap = passage.tokens[other.last + 1 : figure.first]
        if _is_count(other.quantity) and not _is_count(figure.quantity):
            continue
        if other.quantity.is_scaled or other.role != figure.role:
            continue
        if any(token.tag is TokenTag.VERB or token.word in _CONTRASTS for token in gap):
            return None
        if lead in ("and", ",", "/"):
            return other
        is_parallel = lead == passage[lead_in(passage, other.first)].word and any(t.word in ("and", ",") for t in gap)
        return other if is_parallel else None
    return None


def _is_count(quantity: Quantity) -> bool:
    return not quantity.unit and "." not in quantity.digits


def _is_padding(token: Token) -> bool:
    return token.word in APPROXIMATIONS or token.word in ("a", "an")


def _pair_roles(passage: Passage, one: Figure, other: Figure) -> tuple[Role, Role] | None:
    gap = [token for token in passage.tokens[one.index + 1 : other.index] if token.depth == passage[one.index].depth]
    words = [token.word for token in gap]
    if len(gap) > 8 or one.quantity.unit not in (other.quantity.unit, ""):
        return None
    if _ARROWS.intersection(words):
        return "from", "to"
    if "to" in words and "compared" not in words and "from" in passage.words(one.first - 5, one.first).split():
        return "from", "to"
    if _VERSUS.intersection(words[-3:]) and len(gap) <= 4:
        return "ours", "theirs"
    if "compared" in words and passage[lead_in(passage, other.first) - 1].word == "compared":
        return "ours", "theirs"
    if words[:1] == ["from"] and len(gap) <= 3 and passage[one.first - 1].word == "to":
        return "to", "from"
    return None


def divide(passage: Passage, figures: Sequence[Figure]) -> None:
    """Give each figure its segment. One in brackets shares that of the words around the brackets."""
    spans = sorted({(figure.first, figure.last) for figure in figures})
    outer: list[tuple[int, int]] = []
    for first, last in spans:
        if not outer or first > outer[-1][1]:
            outer.append((first, last))
    cuts = [0, *(_cut(passage, a[1], b[0]) for a, b in pairwise(outer)), len(passage)]
    for figure in figures:
        place = max(place for place, (first, _) in enumerate(outer) if first <= figure.first)
        figure.start, figure.stop = cuts[place], cuts[place + 1]
        if passage[figure.start].word == "(" and place:
            figure.start = cuts[place - 1]


def _cut(passage: Passage, last: int, first: int) -> int:
    """The strongest break between two numbers."""
    depth = min(passage[last].depth, passage[first].depth)
    best, best_strength = first, 0.0
    for index in range(last + 1, first):
        token = passage[index]
        if token.depth > depth and token.word != "(":
            continue
        opens_clause = passage[passage.skip(index + 1, 1, (TokenTag.FILLER,))].tag is TokenTag.VERB
        if token.word in _CONTRASTS:
            strength = 6.0
        elif token.word in (",", "and", "—", ":"):
            is_both = token.word == "," and passage[index + 1].word in ("and", "with")
            in_list = passage[index - 1].tag is passage[index + 1].tag is TokenTag.BENCHMARK
            strength = 1.5 if in_list else 3 + 2 * opens_clause + is_both + index / 1000
        elif token.word in ("with", "compared", "as", "vs.", "versus") or token.tag is TokenTag.VERB:
            strength = 2.0
        else:
            strength = float(token.word == "(" and passage[first].depth > depth)
        if strength > best_strength:
            best, best_strength = index, strength
    return best
