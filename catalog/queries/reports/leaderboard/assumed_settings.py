"""A paper that copies another's numbers often leaves out their split or setting. The numbers tell which it is."""

import numpy as np

from catalog.index.ids import Array
from catalog.queries.reports.leaderboard.grouping import best_of_each, grouped
from catalog.queries.reports.leaderboard.numbers import Numbers

_FOR_A_SPLIT = 2  # equal numbers, since it holds for the whole table
_MAJORITY = 0.75


def splits_and_settings(numbers: Numbers, systems: Array) -> tuple[Array, Array]:
    """The codes for each number: its own, or else those that other papers give for its table's numbers."""
    equals = grouped(systems, numbers.values)[1]
    no_split, no_setting = numbers.codes[""], numbers.codes[()]
    tables = grouped(numbers["paper"], numbers["table"], numbers["setting"])[1]
    splits = _filled(numbers, numbers["split"], no_split, equals, tables, _FOR_A_SPLIT)
    if (splits != numbers["split"]).any():  # a copy of a copy
        splits = _filled(numbers, splits, no_split, equals, tables, _FOR_A_SPLIT)
    lines = grouped(tables, systems, splits, numbers["is_ensemble"])[1]
    settings = _filled(numbers, numbers["setting"], no_setting, grouped(equals, splits)[1], lines, 1)
    return splits, np.where(numbers["is_own"], numbers["setting"], settings)


def _filled(numbers: Numbers, codes: Array, nothing: int, equals: Array, blocks: Array, least: int) -> Array:
    """Each number without a code votes for that of its equals, if they have just one. A block takes its winner."""
    stated = np.flatnonzero((codes != nothing) & numbers.is_telling)
    stated = stated[grouped(equals[stated], codes[stated])[0]]
    stated = stated[np.bincount(equals[stated])[equals[stated]] == 1]
    known = np.full(len(codes), nothing)
    known[equals[stated]] = codes[stated]
    voters = np.flatnonzero((codes == nothing) & (known[equals] != nothing))
    firsts, choices = grouped(blocks[voters], known[equals[voters]])
    votes, choosing = np.bincount(choices), grouped(blocks[voters[firsts]])[1]
    winners = best_of_each(choosing, votes)
    winners = winners[(votes[winners] >= least) & (votes[winners] >= _MAJORITY * np.bincount(choosing, votes))]
    taken = np.full(len(codes), nothing)
    taken[blocks[voters[firsts[winners]]]] = known[equals[voters[firsts[winners]]]]
    return np.where(codes == nothing, taken[blocks], codes)
