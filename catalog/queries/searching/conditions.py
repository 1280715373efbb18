"""Searches as conditions on a queryset, for the admin. The syntax is that of the pages."""

import numpy as np
from django.db.models import Q

from catalog.index.facet_index import current_facet_index
from catalog.index.ids import Mask, among
from catalog.queries.searching import search, search_cost
from catalog.text.query import parse


def refusal(text: str) -> str:
    """Why it is not searched for, or nothing."""
    return search_cost.refusal(current_facet_index(), parse(text))


def names_matching(kind: str, text: str, field: str = "pk") -> Q:
    found = search.names_matching(current_facet_index().names[kind], parse(text))
    return _one_of(field, found)


def titles_matching(text: str) -> Q:
    """Rows whose paper matches by its title and authors alone."""
    return _one_of("paper", search.papers_matching(current_facet_index(), parse(text), "title author"))


def _one_of(field: str, found: Mask) -> Q:
    """The database reads every id that is listed, so of a broad search those are listed that it leaves out."""
    if 2 * np.count_nonzero(found) <= len(found):
        return Q(**{f"{field}__in": among(np.flatnonzero(found))})
    return Q(**{f"{field}__lt": len(found)}) & ~Q(**{f"{field}__in": among(np.flatnonzero(~found))})
