"""Which papers and claims a query finds."""

import sqlite3
from collections.abc import Callable, Iterator

import numpy as np

from catalog.index import text_search, text_store
from catalog.index.facts import Facts
from catalog.index.ids import Mask, mask_of
from catalog.index.names import Name
from catalog.index.table import Table
from catalog.text.query import Query, Term

# A word that names one of these also finds what is filed under it, however the text spells it.
# Not so a topic: it would swamp the papers that say the word, and "-theory" would drop those that never do.
_FINDING_THEIR_PAPERS = ("benchmark", "method", "tag")


def names_in(facts: Facts, text: str, kinds: tuple[str, ...] = _FINDING_THEIR_PAPERS) -> Iterator[tuple[str, Name]]:
    return ((kind, name) for kind in kinds if (name := facts.names[kind].named(text)))


def papers_matching(facts: Facts, query: Query, columns: str = "") -> Mask:
    def filed_under(kind: str, name: Name) -> Mask:
        return facts.papers.having(kind, [name.pk])

    def having(store: sqlite3.Connection, term: Term) -> Mask:
        return mask_of(text_search.matching(store, "papers", text_search.in_papers(term, columns)), facts.papers.size)

    return _matching(facts, facts.papers, query, having, filed_under)


def claims_matching(facts: Facts, query: Query) -> Mask:
    """By their own words, and by their paper's title and authors."""
    claims = facts.claims

    def filed_under(kind: str, name: Name) -> Mask:
        if kind in ("benchmark", "method"):
            return claims.having("baseline" if kind == "method" else kind, [name.pk])
        return facts.papers.having(kind, [name.pk]).take(claims.parent)

    def having(store: sqlite3.Connection, term: Term) -> Mask:
        found = np.zeros(claims.size, bool)
        if term.field != "abstract":
            papers = text_search.matching(store, "papers", text_search.in_papers(term, "title author"))
            found |= mask_of(papers, facts.papers.size).take(claims.parent)
        if term.field in ("", "abstract"):
            found |= mask_of(text_search.matching(store, "quotes", text_search.in_quotes(term)), claims.size)
        return found

    return _matching(facts, claims, query, having, filed_under)


def _matching(
    facts: Facts,
    table: Table,
    query: Query,
    having: Callable[[sqlite3.Connection, Term], Mask],
    filed_under: Callable[[str, Name], Mask],
) -> Mask:
    def found_by(store: sqlite3.Connection, term: Term) -> Mask:
        is_literal = term.field or term.is_quoted or term.is_prefix
        named = () if is_literal else names_in(facts, term.text)
        return np.logical_or.reduce([having(store, term), *(filed_under(*each) for each in named)])

    def found_by_all(store: sqlite3.Connection) -> Mask:
        found = np.full(table.size, bool(query.required or query.excluded))
        for terms in query.required:
            found &= np.logical_or.reduce([found_by(store, term) for term in terms])
        for kind, name in names_in(facts, query.plain_words):
            found |= filed_under(kind, name)
        for term in query.excluded:
            found &= ~found_by(store, term)
        return found

    return text_store.ask(found_by_all) & table.everything
