"""What a saved search finds today, for one person."""

from typing import NamedTuple
from urllib.parse import unquote

import numpy as np
from django.contrib.auth.models import User
from django.db.models import Model
from django.http import QueryDict
from django.urls import Resolver404, resolve

from catalog.index.facet_index import FacetIndex
from catalog.index.ids import Array
from catalog.models import Annotation, Paper, Viewer
from catalog.queries.filtering import filtersets
from catalog.queries.filtering.fields import AND
from catalog.queries.filtering.filtersets import CatalogFilter, InvalidFilter, NameFilter
from catalog.queries.reports.method_table.filterset import TableFilter
from catalog.queries.searching.similar import similar_to

_FILTERSETS: dict[str, type[CatalogFilter]] = {  # by the name of a page
    **dict.fromkeys(("papers", "overview", "grid", "compare", "similar", "benchmark", "topic"), filtersets.PaperFilter),
    **dict.fromkeys(("claims", "method"), filtersets.ClaimFilter),
    "table": TableFilter,
    "annotations": filtersets.AnnotationFilter,
    "benchmarks": filtersets.BenchmarkFilter,
    "topics": filtersets.TopicFilter,
    "methods": filtersets.MethodFilter,
}
_FILTER_OF_THE_SLUG = {"benchmark": "benchmark", "topic": "topic", "method": "baseline"}
_SIMILAR_SHOWN = 25
_SIMILAR_KNOWN = 100  # those just below the page's end move up and down as the catalog grows


class Matches(NamedTuple):
    model: type[Model]
    listed: Array  # ids
    newsworthy: Array  # of those, in ascending order. A question lists the closest, however far off they are


def lists_papers(address: str) -> bool:
    """Or rows of papers, such as claims. The filters of the similar papers choose only their examples."""
    page = _page_of(address)[0]
    return page in _FILTERSETS and page != "similar" and not issubclass(_FILTERSETS[page], NameFilter)


def uses_vectors(address: str) -> bool:
    return "ask" in QueryDict(address.partition("?")[2]) or _page_of(address)[0] == "similar"


def filterset_at(address: str, viewer: Viewer, facet_index: FacetIndex) -> filtersets.CatalogFilter:
    """Raises InvalidFilter."""
    page, slug = _page_of(address)
    if page not in _FILTERSETS:
        raise InvalidFilter("This is not the address of a list in this catalog.")
    data = QueryDict(address.partition("?")[2], mutable=True)
    if page in _FILTER_OF_THE_SLUG:
        data.appendlist(AND + _FILTER_OF_THE_SLUG[page], slug)
    filterset = _FILTERSETS[page](data, facet_index=facet_index, viewer=viewer)
    if unknown := filterset.unknown_names:  # such as a column that was deleted. Without it, anything would be news
        raise InvalidFilter(f"There is no filter “{unknown[0]}”.")
    return filterset.checked()


def matches_of(address: str, viewer: User, facet_index: FacetIndex) -> Matches:
    """Raises InvalidFilter."""
    filterset = filterset_at(address, viewer, facet_index)
    selection, model = filterset.selection, filterset.queryset.model
    if _page_of(address)[0] == "similar":
        ids = np.array([each.pk for each in similar_to(facet_index, selection.mask, _SIMILAR_KNOWN)], np.int64)
        return Matches(Paper, ids, np.sort(ids[:_SIMILAR_SHOWN]))
    ids = np.sort(filterset.ordered.ids)
    if model is Annotation:  # one's own are no news, which also keeps private ones out of the feed
        own = list(Annotation.objects.filter(author=viewer).values_list("pk", flat=True))
        return Matches(model, ids, ids[~np.isin(ids, own)])
    closeness = None if isinstance(filterset, NameFilter) else selection.closeness
    return Matches(model, ids, ids[closeness.is_very_close[ids]] if closeness else ids)


def _page_of(address: str) -> tuple[str, str]:
    try:
        found = resolve(unquote(address.partition("?")[0]))
    except Resolver404:
        return "", ""
    return found.view_name, found.kwargs.get("slug", "")
