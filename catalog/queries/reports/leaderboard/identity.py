"""Which numbers are of one system. A name alone does not say so: its paper, its citation and its numbers do.

Numbers begin in one *spelling* if they share the name and the paper that it comes from. Spellings are then joined:

1. if they share that paper or the name, and a number, and never stand in one table as two systems;
2. a bare citation, such as "Seo et al. (2017)", with that paper's only or main system;
3. a name without a citation with the only system of that name, or else with the others that have none.
"""

from collections import defaultdict
from collections.abc import Iterator
from itertools import repeat
from typing import NamedTuple

import numpy as np

from catalog.index.ids import Array, Mask
from catalog.queries.reports.leaderboard.numbers import Numbers, best_of_each, grouped
from catalog.text.system_names import NameKind

_TELLING_DIGITS = 3  # two systems share a shorter number by chance
_ENOUGH = 2  # a shared number counts twice if chance is unlikely, and else once


class Systems(NamedTuple):
    of_numbers: Array
    named_by: Array  # for each system, the place of the number with its best name
    traced_by: Array  # and that of one which says where it comes from, if any does


def systems_of(numbers: Numbers) -> Systems:
    spellings = _Spellings(numbers)
    for one, other, has_same_name in spellings.sharing_numbers():
        spellings.join(one, other, has_same_name)
    spellings.join_citations()
    systems = np.unique(spellings.with_uncited_joined(), return_inverse=True)[1][spellings.of_numbers]
    uses = np.bincount(spellings.of_numbers)[spellings.of_numbers]
    standing = (numbers["kind"] * 2 + numbers["is_the_method"]) * 2 + ~numbers["is_ablation"]
    return Systems(
        systems,
        best_of_each(systems, (standing * 2 + numbers["is_own"]).astype(np.int64) * (len(numbers) + 1) + uses),
        best_of_each(systems, numbers["is_own"] * 2 + (numbers["origin"] > 0)),
    )


class _Spellings:
    def __init__(self, numbers: Numbers) -> None:
        self.numbers = numbers
        kind, has_origin = numbers["kind"], numbers["origin"] > 0
        self.is_generic = (kind == NameKind.PLACEHOLDER) | (kind == NameKind.ARCHITECTURE)
        # Two papers that cite the LSTM have each trained their own.
        paper = numbers["paper"] * ((self.is_generic & ~numbers["is_own"]) | ~has_origin)
        self.firsts, self.of_numbers = grouped(numbers["origin"], numbers["name"], numbers["is_ensemble"], paper)
        self.parents = np.arange(len(self.firsts)).tolist()
        self.owners = self._any(numbers["is_own"]) * numbers["origin"][self.firsts]  # the origin, if it is here
        self.is_the_method = self._any(numbers["is_the_method"])
        self.is_main = self._any(~numbers["is_ablation"])
        pairs = grouped(self.of_numbers, numbers["table"])[0]
        pairs = pairs[numbers["table"][pairs] > 0]
        self._starts = np.searchsorted(self.of_numbers[pairs], np.arange(len(self.firsts) + 1)).tolist()
        self._in_tables = numbers["table"][pairs].tolist()
        self._tables: dict[int, set[int]] = {}

    def sharing_numbers(self) -> Iterator[tuple[int, int, bool]]:
        """Pairs of spellings, those that share most first, and whether they have one name."""
        numbers = self.numbers
        value, is_own, has_origin = numbers["value"], numbers["is_own"], numbers["origin"] > 0
        rounded = np.unique(np.where(abs(value) > 1, value.round(1), value.round(3)), return_inverse=True)[1]
        is_telling = numbers["digits"] >= _TELLING_DIGITS

        is_candidate = is_telling & has_origin & ~numbers["is_ablation"]
        leaders, places = self._with_leaders(is_candidate, numbers["origin"], rounded, is_own * 1)
        yield from self._pairs(leaders, places, numbers["paper"][leaders] != numbers["paper"][places], False)

        is_candidate = is_telling & (numbers["kind"] != NameKind.PLACEHOLDER)
        leaders, places = self._with_leaders(is_candidate, numbers["name"], rounded, has_origin * 2 - is_own)
        # Uncited names need no joining with each other, and two papers' own systems are two.
        is_open = (has_origin[leaders] | self.is_generic[places]) & ~(is_own[leaders] & is_own[places])
        leaders, places = leaders[is_open], places[is_open]
        yield from self._pairs(leaders, places, ~self.is_generic[places], True)

    def _with_leaders(self, is_candidate: Mask, shared: Array, rounded: Array, standing: Array) -> tuple[Array, Array]:
        """For each spelling that has a number, the place of the foremost equal number, and that of its own."""
        places = np.flatnonzero(is_candidate)
        columns = (shared, self.numbers["is_ensemble"], self.numbers["measure"], rounded)
        equals = grouped(*(each[places] for each in columns))[1]
        leaders = places[best_of_each(equals, standing[places])[equals]]
        differs = self.of_numbers[leaders] != self.of_numbers[places]
        leaders, places = leaders[differs], places[differs]
        once = grouped(leaders, self.of_numbers[places])[0]
        return leaders[once], places[once]

    def _pairs(self, leaders: Array, places: Array, is_sure: Mask, same_name: bool) -> Iterator[tuple[int, int, bool]]:
        ones, others = self.of_numbers[leaders], self.of_numbers[places]
        firsts, pairs = grouped(ones, others)
        weights = np.bincount(pairs, is_sure + 1, len(firsts))
        order = np.argsort(-weights, kind="stable")
        chosen = firsts[order[weights[order] >= _ENOUGH]]
        return zip(ones[chosen].tolist(), others[chosen].tolist(), repeat(same_name))

    def join(self, one: int, other: int, has_same_name: bool = False) -> None:
        one, other = self._root(one), self._root(other)
        if one == other or (self.owners[one] and self.owners[other] and self.owners[one] != self.owners[other]):
            return
        tables, others = self._tables_of(one), self._tables_of(other)
        if has_same_name or tables.isdisjoint(others):
            tables |= others
            self.parents[other] = one
            self.owners[one] = self.owners[one] or self.owners[other]

    def join_citations(self) -> None:
        kind, origin, is_ensemble = (self.numbers[name][self.firsts] for name in ("kind", "origin", "is_ensemble"))
        is_citation = (kind == NameKind.CITATION) & (origin > 0)
        is_named = (kind != NameKind.CITATION) & self.is_main & ((kind == NameKind.NAME) | (self.owners > 0))
        places = np.flatnonzero(np.isin(origin, origin[is_citation]) & (is_citation | is_named))
        by_origin = defaultdict(list)
        for place in places.tolist():
            by_origin[origin[place], is_ensemble[place]].append(place)
        for spellings in by_origin.values():
            citations = [each for each in spellings if is_citation[each]]
            named = {self._root(each) for each in spellings if is_named[each]}
            main = {self._root(each) for each in spellings if is_named[each] and self.is_the_method[each]}
            target = next((each.pop() for each in (set(named), main) if len(each) == 1), None)
            for citation in citations:
                if self._root(citation) not in named:
                    self.join(citations[0] if target is None else target, citation)

    def with_uncited_joined(self) -> Array:
        """The system of each spelling."""
        roots = np.array(self.parents, np.int64)
        while (roots[roots] != roots).any():
            roots = roots[roots]
        origin, name, is_ensemble = (self.numbers[each][self.firsts] for each in ("origin", "name", "is_ensemble"))
        is_named = ~self.is_generic[self.firsts]
        firsts, names = grouped(name, is_ensemble, is_named)
        is_traced = np.bincount(roots, origin > 0, len(roots))[roots] > 0
        traced = np.flatnonzero(is_traced)
        traced = traced[grouped(names[traced], roots[traced])[0]]
        targets = np.arange(len(firsts)) + len(roots)  # for each name, a new system
        is_sole = np.bincount(names[traced], minlength=len(firsts))[names[traced]] == 1
        targets[names[traced[is_sole]]] = roots[traced[is_sole]]
        return np.where(is_named & ~is_traced, targets[names], roots)

    def _any(self, holds: Mask) -> Mask:
        return np.bincount(self.of_numbers, holds) > 0

    def _root(self, spelling: int) -> int:
        while (parent := self.parents[spelling]) != spelling:
            self.parents[spelling] = spelling = self.parents[parent]
        return spelling

    def _tables_of(self, root: int) -> set[int]:
        if root not in self._tables:
            self._tables[root] = set(self._in_tables[self._starts[root] : self._starts[root + 1]])
        return self._tables[root]
