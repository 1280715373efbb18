"""The papers that match any of some words best, without scoring the thousands that have just one of them."""

import math
import sqlite3
from collections.abc import Sequence

import numpy as np

from catalog.index import text_search
from catalog.index.ids import Array, Mask, first_by

_MOST_FOR_A_WORD = 2.2  # times its rarity, however often it occurs: BM25's k1 + 1, as FTS5 has it
_SCORED_FOR_EACH_WANTED = 20  # at first, which is nearly always enough


def best_matches(store: sqlite3.Connection, words: Sequence[str], allowed: Mask, count: int) -> Array:
    """Their ids, in the order that scoring all by BM25 would give."""
    ceilings = _ceilings(store, words, len(allowed)) * allowed
    if not len(matches := np.flatnonzero(ceilings)):
        return matches
    expression, likely = text_search.with_any(words), first_by(-ceilings[matches], _SCORED_FOR_EACH_WANTED * count)
    ids, scores = text_search.scored(store, "papers", expression, matches[likely])
    to_beat = np.sort(scores)[-count] if len(scores) >= count else 0
    if len(np.setdiff1d(possible := matches[ceilings[matches] >= to_beat], ids)):
        ids, scores = text_search.scored(store, "papers", expression, possible)
    return ids[first_by(-scores, count)]


def _ceilings(store: sqlite3.Connection, words: Sequence[str], size: int) -> Array:
    """By the id of a paper, what it cannot score more than."""
    (most_papers,) = store.execute("SELECT coalesce(max(id), 0) FROM papers_seen").fetchone()
    ceilings = np.zeros(size)
    for word in words:
        ids = text_search.matching(store, "papers", text_search.with_any([word]))
        rarity = math.log((max(most_papers - len(ids), 0) + 0.5) / (len(ids) + 0.5))
        ceilings[ids[ids < size]] += _MOST_FOR_A_WORD * max(rarity, 1e-6)
    return ceilings
