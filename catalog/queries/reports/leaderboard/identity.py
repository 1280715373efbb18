"""Which numbers are of one system. A name alone does not say so: its paper, its citation and its numbers do.

Numbers begin in one *spelling* if they share the name and the paper that it comes from. Spellings are then joined:

1. if they share that paper or the name, and a number, and never stand in one table as two systems;
2. if their names are alike and they share two neighbouring numbers;
3. a bare citation, such as "Reed et al. (2017)", with that paper's only or main system;
4. a name without a citation with the only system of that name, or else with the others that have none.

A system's ensemble counts as that system here, and gets a row of its own later.
"""

from collections import defaultdict
from collections.abc import Iterator
from itertools import repeat
from typing import NamedTuple

import numpy as np

from catalog.index.ids import Array, Mask
from catalog.queries.reports.leaderboard.grouping import best_of_each, grouped
from catalog.queries.reports.leaderboard.numbers import Numbers
from catalog.text.system_names import NameKind, are_alike

_ENOUGH = 2  # a shared number counts twice if chance is unlikely, and else once

_Pairs = Iterator[tuple[int, int, bool]]  # two spellings, and whether they have one name


class Systems(NamedTuple):
    of_numbers: Array
    named_by: Array  # for each system and then its ensemble, the place of the number with its best name
    traced_by: Array  # for each system, that of one which says where it comes from, if any does


def systems_of(numbers: Numbers) -> Systems:
    spellings = _Spellings(numbers)
    evidence = spellings.of_one_origin(), spellings.of_one_name(), spellings.of_one_author()
    for pairs in (*evidence, spellings.of_like_names(False)):
        for one, other, has_same_name in pairs:
            spellings.join(one, other, has_same_name)
    spellings.join_citations()
    singles = spellings.with_uncited_joined()
    ensembles = spellings.with_ensembles_joined(singles)
    systems = grouped(np.where(numbers["is_ensemble"], ensembles[spellings.of_numbers], singles[spellings.of_numbers]))[
        1
    ]
    standing = numbers["kind"].astype(np.int64)
    # Without a citation, "Heron" may be short for the "Heron++" that has the same numbers.
    is_the_method = numbers["is_the_method"] & (numbers["origin"] > 0)
    for merit in (~numbers["is_ablation"], numbers["is_own"], is_the_method, numbers["has_capitals"]):
        standing = standing * 2 + merit
    names = grouped(systems, numbers["name"])[1]
    uses = np.bincount(names[grouped(names, numbers["paper"])[0]])[names] * 2 + (numbers["origin"] > 0)
    return Systems(
        systems,
        best_of_each(systems * 2 + numbers["is_ensemble"], standing * 2 * (len(numbers) + 1) + uses),
        best_of_each(systems, numbers["is_own"] * 2 + (numbers["origin"] > 0)),
    )


class _Spellings:
    def __init__(self, numbers: Numbers) -> None:
        self.numbers = numbers
        kind, origin, is_own = numbers["kind"], numbers["origin"], numbers["is_own"]
        self.is_generic = (kind == NameKind.PLACEHOLDER) | (kind == NameKind.ARCHITECTURE)
        self._equals = self._with_leaders(numbers.is_telling & (origin > 0) & ~numbers["is_ablation"], origin, is_own)
        # Two papers that cite the LSTM have each trained their own.
        paper = numbers["paper"] * ((self.is_generic & ~is_own) | (origin == 0))
        self.firsts, self.of_numbers = grouped(origin, numbers["name"], paper, self._variants())
        self.parents = list(range(len(self.firsts)))
        self.owners = (self._any(is_own) * origin[self.firsts]).tolist()  # the origin, if that paper is here
        pairs = grouped(self.of_numbers, numbers["table"])[0]
        pairs = pairs[numbers["table"][pairs] > 0]
        self._starts = np.searchsorted(self.of_numbers[pairs], np.arange(len(self.firsts) + 1)).tolist()
        self._in_tables = numbers["table"][pairs].tolist()
        self._tables: dict[int, set[int]] = {}

    def _variants(self) -> Array:
        """The name in the cited paper that a number stands under: "BERT" is the small one here and the large there."""
        numbers, (leaders, places) = self.numbers, self._equals
        name, is_own = numbers["name"], numbers["is_own"]
        is_copied = is_own[leaders] & ~is_own[places]
        if not is_copied.any():
            return np.zeros(len(numbers), np.int64)
        spelled = grouped(numbers["origin"], name)[1]
        uses = grouped(spelled, numbers["paper"])[1]
        variants = np.zeros(len(numbers), np.int64)
        variants[uses[places[is_copied]]] = name[leaders[is_copied]]
        return variants[uses] * (np.bincount(spelled, is_own) == 0)[spelled]

    def of_one_origin(self) -> _Pairs:
        leaders, places = self._equals
        return self._pairs(leaders, places, self.numbers["paper"][leaders] != self.numbers["paper"][places], False)

    def of_one_name(self) -> _Pairs:
        numbers = self.numbers
        is_own, has_origin = numbers["is_own"], numbers["origin"] > 0
        is_candidate = numbers.is_telling & (numbers["kind"] != NameKind.PLACEHOLDER)
        leaders, places = self._with_leaders(is_candidate, numbers["name"], has_origin * 2 - is_own)
        # Uncited names need no joining with each other, and two papers' own systems are two.
        is_open = (has_origin[leaders] | self.is_generic[places]) & ~(is_own[leaders] & is_own[places])
        return self._pairs(leaders[is_open], places[is_open], ~self.is_generic[places[is_open]], True)

    def of_one_author(self) -> _Pairs:
        """A paper is cited under the title of its preprint and under its final one."""
        numbers, firsts = self.numbers, self.firsts
        places = firsts[(numbers["cited_author"][firsts] > 0) & (numbers["kind"][firsts] == NameKind.NAME)]
        starts, alike = grouped(numbers["name"][places], numbers["cited_author"][places])
        leaders = places[starts[alike]]
        differs = numbers["origin"][leaders] != numbers["origin"][places]
        return self._pairs(leaders[differs], places[differs], differs[differs], True)

    def of_like_names(self, are_ensembles: bool) -> _Pairs:
        numbers, values = self.numbers, self.numbers.values
        is_candidate = numbers.is_telling & (numbers["kind"] == NameKind.NAME) & ~numbers["is_ablation"]
        places = np.flatnonzero(is_candidate & (numbers["is_ensemble"] == are_ensembles))
        lines = grouped(*(each[places] for each in (self.of_numbers, numbers["table"], numbers["split"])))[1]
        order = np.argsort(lines, kind="stable")
        places = places[order]
        has_next = np.flatnonzero((np.diff(lines[order]) == 0) & (np.diff(numbers["measure"][places]) != 0))
        both, places = (values[places[has_next]], values[places[has_next + 1]]), places[has_next]
        equals = grouped(np.minimum(*both), np.maximum(*both))[1]
        is_own = numbers["is_own"]
        leaders = places[best_of_each(equals, ((numbers["origin"] > 0) * 2 - is_own)[places])[equals]]
        differs = (numbers["name"][leaders] != numbers["name"][places]) & ~(is_own[leaders] & is_own[places])
        for one, other, _ in self._pairs(leaders[differs], places[differs], differs[differs], False):
            if are_alike(*(numbers.records[self.firsts[each]].naming.label for each in (one, other))):
                yield one, other, False

    def _with_leaders(self, is_candidate: Mask, shared: Array, standing: Array) -> tuple[Array, Array]:
        """For each candidate, the place of the foremost equal number that shares this with it, and its own place."""
        places = np.flatnonzero(is_candidate)
        equals = grouped(shared[places], self.numbers.values[places])[1]
        return places[best_of_each(equals, standing[places])[equals]], places

    def _pairs(self, leaders: Array, places: Array, is_sure: Mask, has_same_name: bool) -> _Pairs:
        """Those that share most come first."""
        differing = np.flatnonzero(self.of_numbers[leaders] != self.of_numbers[places])
        once = differing[grouped(leaders[differing], self.of_numbers[places[differing]])[0]]
        ones, others = self.of_numbers[leaders[once]], self.of_numbers[places[once]]
        firsts, pairs = grouped(ones, others)
        weights = np.bincount(pairs, is_sure[once] + 1, len(firsts))
        order = np.argsort(-weights, kind="stable")
        chosen = firsts[order[weights[order] >= _ENOUGH]]
        return zip(ones[chosen].tolist(), others[chosen].tolist(), repeat(has_same_name))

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
        numbers = self.numbers
        kind, origin = numbers["kind"][self.firsts], numbers["origin"][self.firsts]
        is_own = self._any(numbers["is_own"])
        # Words of the title name that paper's main system no more exactly than its authors do.
        is_title = numbers["is_in_title"][self.firsts] & ~is_own & np.isin(origin, origin[is_own])
        is_citation = ((kind == NameKind.CITATION) & (origin > 0)) | is_title
        is_named = ((kind == NameKind.NAME) | is_own) & self._any(~numbers["is_ablation"])
        is_named &= ~is_citation
        is_the_method = self._any(numbers["is_the_method"])
        by_origin = defaultdict(list)
        for place in np.flatnonzero(np.isin(origin, origin[is_citation]) & (is_citation | is_named)).tolist():
            by_origin[origin[place]].append(place)
        for spellings in by_origin.values():
            citations = [each for each in spellings if is_citation[each]]
            named = {self._root(each) for each in spellings if is_named[each]}
            main = {self._root(each) for each in spellings if is_named[each] and is_the_method[each]}
            target = next((each.pop() for each in (set(named), main) if len(each) == 1), None)
            unplaced = [each for each in citations if self._root(each) not in named]
            for citation in unplaced:
                self.join(unplaced[0] if target is None else target, citation)

    def with_uncited_joined(self) -> Array:
        """The system of each spelling."""
        roots = np.array(self.parents, np.int64)
        while (roots[roots] != roots).any():
            roots = roots[roots]
        is_named = ~self.is_generic[self.firsts]
        firsts, names = grouped(self.numbers["name"][self.firsts], is_named)
        is_traced = np.bincount(roots, self.numbers["origin"][self.firsts] > 0, len(roots))[roots] > 0
        traced = np.flatnonzero(is_traced)
        traced = traced[grouped(names[traced], roots[traced])[0]]
        targets = np.arange(len(firsts)) + len(roots)  # for each name, a new system
        is_sole = np.bincount(names[traced], minlength=len(firsts))[names[traced]] == 1
        targets[names[traced[is_sole]]] = roots[traced[is_sole]]
        return np.where(is_named & ~is_traced, targets[names[roots]], roots)

    def with_ensembles_joined(self, systems: Array) -> Array:
        """Papers file one ensemble under different variants of its model, which that does not make one."""
        has_owner = set(systems[self._any(self.numbers["is_own"] & self.numbers["is_ensemble"])].tolist())
        joined = np.arange(int(systems.max(initial=0)) + 1)
        for one, other, _ in self.of_like_names(True):
            kept, dropped = sorted(joined[systems[[one, other]]].tolist(), key=has_owner.__contains__, reverse=True)
            if kept != dropped and dropped not in has_owner:
                joined[joined == dropped] = kept
        return joined[systems]

    def _any(self, holds: Mask) -> Mask:
        return np.bincount(self.of_numbers, holds) > 0

    def _root(self, spelling: int) -> int:
        while (parent := self.parents[spelling]) != spelling:
            self.parents[spelling] = self.parents[parent]
            spelling = parent
        return spelling

    def _tables_of(self, root: int) -> set[int]:
        if root not in self._tables:
            self._tables[root] = set(self._in_tables[self._starts[root] : self._starts[root + 1]])
        return self._tables[root]
