"""Searching the text of the papers' PDFs. A paper must have every word, but not all on one page."""

import sqlite3
from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from django.db.models import Func, IntegerField, QuerySet
from django.utils.functional import cached_property

from catalog.index import text_search, text_store
from catalog.index.facet_index import FacetIndex
from catalog.index.ids import Array, Mask, among, mask_of
from catalog.models import Document, DocumentPage
from catalog.queries.prepared import prepared
from catalog.text.query import Query, Term


class Hits(NamedTuple):
    """In one paper's PDF."""

    sha256: str
    pages: list[int]  # in order: those with all the words, or if there are none, with any
    best_page: int
    best_text: str


class FullText:
    def __init__(self, facet_index: FacetIndex, query: Query) -> None:
        self.size = facet_index.papers.size
        self.query = query

    @cached_property
    def mask(self) -> Mask:
        return text_store.ask(self._matching) if self.query.has_terms else np.zeros(self.size, bool)

    def keys(self, ids: Array) -> Array:
        """The paper with the best page comes first."""
        _, papers, scores = self._pages
        best = np.zeros(max(self.size, papers.max(initial=0) + 1))
        np.maximum.at(best, papers, scores)
        return -best[ids]

    def hits(self, paper_ids: Sequence[int]) -> dict[int, Hits]:
        pages, papers, scores = self._pages
        is_complete = np.isin(pages, self._pages_with_every_word())
        is_listed = is_complete | ~np.isin(papers, papers[is_complete])
        wanted = np.flatnonzero(np.isin(papers, paper_ids) & is_listed)
        wanted = wanted[np.argsort(-scores[wanted], kind="stable")]
        stored = DocumentPage.objects.filter(pk__in=among(pages[wanted])).defer("text").in_bulk()
        by_paper: dict[int, list[DocumentPage]] = defaultdict(list)
        for page, paper in zip(pages[wanted].tolist(), papers[wanted].tolist(), strict=True):
            by_paper[paper] += [stored[page]] if page in stored else []
        best = {paper: found[0] for paper, found in by_paper.items() if found}
        texts = dict(DocumentPage.objects.filter(pk__in=[each.pk for each in best.values()]).values_list("pk", "text"))
        return {
            paper: Hits(page.document, sorted(p.number for p in by_paper[paper]), page.number, texts.get(page.pk, ""))
            for paper, page in best.items()
        }

    def _matching(self, store: sqlite3.Connection) -> Mask:
        def saying(terms: list[Term]) -> Mask:
            return mask_of(text_search.papers_with_pages(store, text_search.in_quotes([terms])), self.size)

        found = mask_of(text_search.papers_with_pages(store), self.size)
        for terms in self.query.required:
            found &= saying(terms)
        return found & ~saying(self.query.excluded) if self.query.excluded else found

    def _pages_with_every_word(self) -> Array:
        if len(self.query.required) < 2:
            return self._pages[0]
        expression = text_search.in_quotes(self.query.required)
        return text_store.ask(lambda store: text_search.matching(store, "pages", expression))

    @cached_property
    def _pages(self) -> tuple[Array, Array, Array]:
        """Those with any of the terms, their papers, and their scores."""
        if not (terms := self.query.wanted):
            return np.zeros(0, np.int64), np.zeros(0, np.int64), np.zeros(0)
        if self.query.plain_words and len(terms) > 1:  # words that stand together count once more
            terms = [*terms, Term(self.query.plain_words, is_quoted=True)]
        return text_store.ask(lambda store: text_search.scored_pages(store, text_search.in_quotes([terms])))


def searchable_pdfs() -> int:
    return int(_count_of_searchable()[0][0])


@prepared
def _count_of_searchable() -> QuerySet:
    documents = Document.objects.filter(is_current=True, failure="", awaits_extraction=False).order_by()
    return documents.values_list(Func("pk", function="COUNT", output_field=IntegerField()))  # Count would group
