"""Which papers and claims a query finds."""

import sqlite3
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import reduce
from operator import or_

import numpy as np

from catalog.index import text_search, text_store
from catalog.index.facet_index import FacetIndex
from catalog.index.ids import Mask, mask_of
from catalog.index.name_table import Name, Names
from catalog.index.table import Table
from catalog.queries.searching.abbreviations import abbreviations_of
from catalog.queries.searching.identified import identified_papers
from catalog.text.query import Query, Term

# A word that names one of these also finds what is filed under it, however the text spells it.
# Not so a topic: it would swamp the papers that say the word, and "-theory" would drop those that never do.
_FINDING_THEIR_PAPERS = ("benchmark", "method", "tag")


def names_in(
    facet_index: FacetIndex, text: str, kinds: tuple[str, ...] = _FINDING_THEIR_PAPERS
) -> Iterator[tuple[str, Name]]:
    return ((kind, name) for kind in kinds if (name := facet_index.names[kind].named(text)))


def papers_matching(facet_index: FacetIndex, query: Query, columns: str = "") -> Mask:
    return _Papers(facet_index, facet_index.papers, columns).matching(query)


def claims_matching(facet_index: FacetIndex, query: Query) -> Mask:
    """By their own words, and by their paper's title and authors."""
    return _Claims(facet_index, facet_index.claims, "title author").matching(query)


def names_matching(names: Names, query: Query) -> Mask:
    """By name or alias, or by a long name that abstracts give for one. A term matches parts of words too."""
    ids = list(names.rows) if query.has_terms else []
    for terms in query.required:
        ids = names.containing_any([term.text for term in terms], ids)
    long_name = query.wanted[0].text if len(query.wanted) == 1 else query.plain_words
    ids += [name.pk for short in abbreviations_of(long_name) if (name := names.named(short))]
    unwanted = names.containing_any([term.text for term in query.excluded], ids)
    return mask_of(ids, names.size) & ~mask_of(unwanted, names.size)


@dataclass(frozen=True)
class _Papers:
    facet_index: FacetIndex
    table: Table
    columns: str

    def matching(self, query: Query) -> Mask:
        if not query.has_terms:
            return np.zeros(self.table.size, bool)
        return text_store.ask(lambda store: self._matching(store, query))

    def _matching(self, store: sqlite3.Connection, query: Query) -> Mask:
        identified = identified_papers(query)

        def otherwise_found(terms: list[Term]) -> Mask | None:
            """By a name or an identifier. None if the terms have neither."""
            names, ids = self._named_by(terms), [pk for term in terms for pk in identified.get(term.text, ())]
            return self._filed_under_any(names) | self._of_papers(ids) if names or ids else None

        others = [(terms, otherwise_found(terms)) for terms in query.required]
        found = self.table.everything.copy()
        if only_words := [terms for terms, rows in others if rows is None]:
            found &= self._saying(store, only_words)
        for terms, rows in others:
            if rows is not None:
                found &= self._saying(store, [terms]) | rows
        found |= self._filed_under_any(names_in(self.facet_index, query.plain_words))
        if query.text in identified:
            found |= self._of_papers(identified[query.text])
        if query.excluded:
            found &= ~self._saying(store, [query.excluded])
            if (rows := otherwise_found(query.excluded)) is not None:
                found &= ~rows
        return found

    def _named_by(self, terms: list[Term]) -> list[tuple[str, Name]]:
        words = (term.text for term in terms if not (term.field or term.is_quoted or term.is_prefix))
        tags = [("tag", tag) for term in terms if not term.field for tag in self.facet_index.names["tag"].saying(term)]
        return [name for word in words for name in names_in(self.facet_index, word)] + tags

    def _of_papers(self, ids: list[int]) -> Mask:
        """The rows of these papers."""
        if not ids:
            return np.zeros(self.table.size, bool)
        return mask_of(ids, self.facet_index.papers.size).take(self.table.parent)

    def _filed_under_any(self, names: Iterable[tuple[str, Name]]) -> Mask:
        return reduce(or_, (self._filed_under(*each) for each in names), np.zeros(self.table.size, bool))

    def _filed_under(self, kind: str, name: Name) -> Mask:
        return self.facet_index.papers.having(kind, [name.pk])

    def _saying(self, store: sqlite3.Connection, required: list[list[Term]]) -> Mask:
        """The rows whose text has one term of each list."""
        found = text_search.matching(store, "papers", text_search.in_papers(required, self.columns))
        return mask_of(found, self.facet_index.papers.size)


class _Claims(_Papers):
    def _filed_under(self, kind: str, name: Name) -> Mask:
        if kind == "tag":
            return super()._filed_under(kind, name).take(self.table.parent)
        return self.table.having("baseline" if kind == "method" else kind, [name.pk])

    def _saying(self, store: sqlite3.Connection, required: list[list[Term]]) -> Mask:
        found = np.ones(self.table.size, bool)
        for terms in dict.fromkeys(map(tuple, required)):  # one may be in the quote, and the next in the title
            either = np.zeros(self.table.size, bool)
            if of_paper := [term for term in terms if term.field != "abstract"]:
                either |= super()._saying(store, [of_paper]).take(self.table.parent)
            if of_quote := [term for term in terms if term.field in ("", "abstract")]:
                either |= mask_of(text_search.matching(store, "quotes", text_search.in_quotes([of_quote])), len(found))
            found &= either
            if not found.any():
                break
        return found
