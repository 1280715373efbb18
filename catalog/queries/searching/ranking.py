"""The order "best match": first what has the query in its title, then the rest, and each part by BM25.

Every match has its place, but the first pages of a common word need only the first part scored. A part that would
cost too much to score stays in the order of its import.
"""

import sqlite3

import numpy as np

from catalog.index import text_search
from catalog.index.facet_index import FacetIndex
from catalog.index.ids import Array, Mask, mask_of
from catalog.queries.searching.search import names_in
from catalog.queries.searching.search_cost import rows_to_score
from catalog.text.query import Query

_BOOSTS = {"method": 1.5, "benchmark": 1.2}  # for a paper that introduces what the query names, or uses it
_AHEAD = 1e6  # more than any score


def paper_keys(store: sqlite3.Connection, facet_index: FacetIndex, query: Query, ids: Array, count: int) -> Array:
    """The smallest is the best. Only the first `count` are certain to be in order."""
    leading, boosts = _titled(store, facet_index, query), np.ones(facet_index.papers.size)
    for kind, name in names_in(facet_index, query.plain_words, tuple(_BOOSTS)):
        papers = facet_index.papers.relations[kind].owners_of(name.pk)
        boosts[papers] *= _BOOSTS[kind]
        leading[papers] |= kind == "method"  # its own paper may spell the name out in the title
    return -(_scores(store, facet_index, "papers", query, ids, leading, count) * boosts[ids] + _AHEAD * leading[ids])


def claim_keys(store: sqlite3.Connection, facet_index: FacetIndex, query: Query, ids: Array, count: int) -> Array:
    """The first part is the claims that have the query both in their words and in their paper's title."""
    leading = _titled(store, facet_index, query).take(facet_index.claims.parent)
    if expression := text_search.for_ranking(query, "quotes"):
        leading &= mask_of(text_search.matching(store, "quotes", expression), facet_index.claims.size)
    return -(_scores(store, facet_index, "quotes", query, ids, leading, count) + _AHEAD * leading[ids])


def _titled(store: sqlite3.Connection, facet_index: FacetIndex, query: Query) -> Mask:
    return mask_of(
        text_search.matching(store, "papers", text_search.in_papers(query.required, "title")), facet_index.papers.size
    )


def _scores(
    store: sqlite3.Connection, facet_index: FacetIndex, table: str, query: Query, ids: Array, leading: Mask, count: int
) -> Array:
    """0 for what was found by a name alone."""
    scores, first = np.zeros(len(leading)), ids[leading[ids]]
    most = rows_to_score(store, facet_index, query)
    wanted = first if count <= len(first) or len(ids) > most else ids
    if 0 < len(wanted) <= most and (expression := text_search.for_ranking(query, table)):
        found, theirs = text_search.scored(store, table, expression, wanted)
        scores[found] = theirs
    return scores[ids]
