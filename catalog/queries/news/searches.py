"""What a saved search finds today, for one person."""

from typing import NamedTuple
from urllib.parse import unquote

from django.db.models import Model
from django.http import QueryDict
from django.urls import Resolver404, resolve

from catalog.index.facet_index import FacetIndex
from catalog.index.ids import Array
from catalog.models import Viewer
from catalog.queries.filtering.fields import AND
from catalog.queries.filtering.filtersets import CatalogFilter, ClaimFilter, InvalidFilter, PaperFilter

# By the name of each page that lists papers or claims: its filters, and the one that its slug stands for.
_PAGES: dict[str | None, tuple[type[CatalogFilter], str]] = {
    "papers": (PaperFilter, ""),
    "overview": (PaperFilter, ""),
    "grid": (PaperFilter, ""),
    "compare": (PaperFilter, ""),
    "benchmark": (PaperFilter, "benchmark"),
    "topic": (PaperFilter, "topic"),
    "claims": (ClaimFilter, ""),
    "method": (ClaimFilter, "baseline"),
}


class Matches(NamedTuple):
    model: type[Model]
    listed: Array  # the ids of all that its page shows
    newsworthy: Array  # of those. A question lists the closest, however far off they are


def can_be_watched(address: str) -> bool:
    return _page_of(address)[0] in _PAGES


def matches_of(address: str, viewer: Viewer, facet_index: FacetIndex) -> Matches:
    """Raises InvalidFilter."""
    page, slug = _page_of(address)
    if page not in _PAGES:
        raise InvalidFilter("Only a list of papers or of claims can be watched.")
    (filterset_class, dimension), data = _PAGES[page], QueryDict(address.partition("?")[2], mutable=True)
    if dimension:
        data.appendlist(AND + dimension, slug)
    filterset = filterset_class(data, facet_index=facet_index, viewer=viewer)
    if unknown := filterset.unknown_names:  # such as a column that was deleted. Without it, anything would be news
        raise InvalidFilter(f"There is no filter “{unknown[0]}”.")
    selection = filterset.checked().selection
    ids, closeness = selection.ids, selection.closeness
    return Matches(filterset.queryset.model, ids, ids[closeness.is_very_close[ids]] if closeness else ids)


def _page_of(address: str) -> tuple[str | None, str]:
    try:
        found = resolve(unquote(address.partition("?")[0]))
    except Resolver404:
        return None, ""
    return found.url_name, found.kwargs.get("slug", "")
