"""The filters that only exports take. Each has those of papers too."""

import re
from typing import Self

import numpy as np
from django.core.exceptions import ValidationError
from django.utils.functional import cached_property

from catalog.index.ids import mask_of
from catalog.models import ClaimLink, SavedSearch, Viewer
from catalog.queries.filtering.addresses import filterset_at, lists_papers
from catalog.queries.filtering.fields import ParsedFilter, one_of
from catalog.queries.filtering.filtersets import (
    CatalogFilter,
    InvalidFilter,
    PaperFilter,
)
from catalog.queries.filtering.selection import Ordered


def _saved_search(text: str, filterset: CatalogFilter) -> CatalogFilter:
    if not (search := SavedSearch.objects.filter(public_id=text).first() if text.isalnum() else None):
        raise ValidationError("There is none with this id. It may have been deleted.")
    if not lists_papers(search.address):
        raise ValidationError(f"“{search}” lists names or similar papers, and has no bibliography.")
    try:
        return filterset_at(search.address, filterset.viewer, filterset.facet_index)
    except InvalidFilter as error:
        raise ValidationError(f"“{search}” no longer works. {error}") from None


class SavedPaperFilter(PaperFilter):
    """`search` gives a bibliography an address that stays while the team's list changes."""

    search = ParsedFilter("Saved search", _saved_search, is_single=True)

    @classmethod
    def of_query(cls, query_string: str, viewer: Viewer = None) -> Self:
        saved = re.fullmatch(r"[^?=]*/searches/(\w+)/?", query_string)
        return super().of_query(f"search={saved[1]}" if saved else query_string, viewer)

    @cached_property
    def ordered(self) -> Ordered:
        ordered, saved = self.selection.ordered(self.order), self.chosen.get("search")
        return ordered.only(mask_of(saved.paper_ids, self.selection.table.size)) if saved else ordered

    @property
    def paper_ids(self) -> list[int]:
        return np.sort(self.ordered.ids).tolist()


class LinkFilter(PaperFilter):
    """A link is chosen if either of its papers is."""

    relation = ParsedFilter("Relation", one_of(ClaimLink.Relation.values), is_single=True)
