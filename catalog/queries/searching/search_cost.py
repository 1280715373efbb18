"""What a search will cost, from how often its words occur, so that none costs more than ten usual ones.

Costs are in about a microsecond of one core, on the costliest list. They are estimated and not timed, so that a busy
server gives the same answers. perf/search_cost.py checks them.
"""

import sqlite3
from collections.abc import Iterator

import numpy as np
from django.utils.text import Truncator

from catalog.index import text_search, text_store
from catalog.index.facet_index import FacetIndex
from catalog.text.query import Query, Term

MAX_COST = 230_000  # a usual page takes 35,000

_PAPERS = 90_000  # beyond which the limit grows with the catalog, or ordinary words would reach it
# For each paper that has it, and for each time that it occurs.
_OF_A_WORD, _IN_A_PHRASE, _OF_A_PREFIX = (0.06, 0.016), (0.12, 0.02), (0.2, 0.05)
_OF_ANY_WORD = 500  # to look it up and to highlight it
_OF_AN_INITIAL = 0.6  # for each paper of the catalog: counting its words would take as long as finding them
_OF_AN_ALTERNATIVE = 2  # times that of a required term, where the index skips to what has the others
_OF_SCORING = 1.5  # times that of finding, since BM25 reads each word twice
_OF_A_ROW, _OF_A_ROW_AND_TERM = 1.0, 0.4


def refusal(facet_index: FacetIndex, query: Query) -> str:
    """Why even finding its matches would cost too much, or nothing."""
    if query.fault:
        return query.fault
    total = _paper_count(facet_index)

    def costs_up_to_the_limit(store: sqlite3.Connection) -> dict[Term, float]:
        costs: dict[Term, float] = {}
        for term, cost in _costs_of_finding(store, query, total):
            costs[term] = costs.get(term, 0) + cost
            if sum(costs.values()) > _limit(total):
                return costs
        return {}

    if not (costs := text_store.ask(costs_up_to_the_limit)):
        return ""
    costliest = sorted(costs, key=costs.__getitem__, reverse=True)[:3]
    named = ", ".join(f"“{Truncator(term.text).chars(30)}”" for term in costliest)
    return (
        f"This would take too long, because it has too many common words, short prefixes or initials, such as {named}. "
        "Leave some out, or spell them out further."
    )


def rows_to_score(store: sqlite3.Connection, facet_index: FacetIndex, query: Query) -> float:
    """How many matches can be scored with what finding them leaves of the limit."""
    total = _paper_count(facet_index)
    finding = sum(cost for _, cost in _costs_of_finding(store, query, total))
    scoring = _OF_SCORING * sum(_cost(store, term, total) for term in query.wanted)
    return (_limit(total) - finding - scoring) / (_OF_A_ROW + _OF_A_ROW_AND_TERM * len(query.wanted))


def _costs_of_finding(store: sqlite3.Connection, query: Query, total: int) -> Iterator[tuple[Term, float]]:
    for terms in dict.fromkeys(map(tuple, query.required)):
        factor = _OF_AN_ALTERNATIVE if len(terms) > 1 else 1
        yield from ((term, factor * _cost(store, term, total)) for term in terms)
    yield from ((term, _cost(store, term, total)) for term in query.excluded)


def _cost(store: sqlite3.Connection, term: Term, total: int) -> float:
    cost = 0.0
    for word, is_prefix, is_in_a_phrase in _words(term):
        if is_prefix and len(word) == 1 and term.field == "author":
            cost += _OF_AN_INITIAL * total
        else:
            papers, times = text_search.occurrences(store, word, is_prefix, total)
            of_a_paper, of_a_time = _OF_A_PREFIX if is_prefix else _IN_A_PHRASE if is_in_a_phrase else _OF_A_WORD
            cost += _OF_ANY_WORD + of_a_paper * papers + of_a_time * times
    return cost


def _words(term: Term) -> Iterator[tuple[str, bool, bool]]:
    """Each that the index is asked for, whether as a prefix, and whether in a phrase."""
    if term.field == "author":
        yield from ((word, is_prefix, True) for parts in term.name_readings for word, is_prefix in parts)
        return
    for run in term.wordings if term.spelled in term.wordings else [*term.wordings, term.spelled]:
        yield from ((word, term.is_prefix and at == len(run), len(run) > 1) for at, word in enumerate(run, 1))


def _paper_count(facet_index: FacetIndex) -> int:
    return max(int(np.count_nonzero(facet_index.papers.everything)), 1)


def _limit(total: int) -> float:
    return MAX_COST * max(1, total / _PAPERS)
