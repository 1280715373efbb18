"""From the address that a saved search keeps to the FilterSet of its page."""

from urllib.parse import unquote

from django.http import QueryDict
from django.urls import Resolver404, resolve

from catalog.index.facet_index import FacetIndex
from catalog.models import Viewer
from catalog.queries.filtering import filtersets
from catalog.queries.filtering.fields import AND
from catalog.queries.filtering.filtersets import CatalogFilter, InvalidFilter, NameFilter
from catalog.queries.reports.method_table.filterset import TableFilter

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


def lists_papers(address: str) -> bool:
    """Or rows of papers, such as claims. The filters of the similar papers choose only their examples."""
    page = page_of(address)[0]
    return page in _FILTERSETS and page != "similar" and not issubclass(_FILTERSETS[page], NameFilter)


def filterset_at(address: str, viewer: Viewer, facet_index: FacetIndex) -> CatalogFilter:
    """Raises InvalidFilter."""
    page, slug = page_of(address)
    if page not in _FILTERSETS:
        raise InvalidFilter("This is not the address of a list in this catalog.")
    data = QueryDict(address.partition("?")[2], mutable=True)
    if page in _FILTER_OF_THE_SLUG:
        data.appendlist(AND + _FILTER_OF_THE_SLUG[page], slug)
    filterset = _FILTERSETS[page](data, facet_index=facet_index, viewer=viewer)
    if unknown := filterset.unknown_names:  # such as a column that was deleted. Without it, anything would be news
        raise InvalidFilter(f"There is no filter “{unknown[0]}”.")
    return filterset.checked()


def page_of(address: str) -> tuple[str, str]:
    """The name of its route, and its slug."""
    try:
        found = resolve(unquote(address.partition("?")[0]))
    except Resolver404:
        return "", ""
    return found.view_name, found.kwargs.get("slug", "")
