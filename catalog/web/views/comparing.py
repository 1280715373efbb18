"""Papers beside each other: those like a selection, and a table of a few."""

from typing import Any

from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import render
from django.views.decorators.http import require_safe

from catalog.models import Paper
from catalog.queries.filtering.facets import Facet
from catalog.queries.filtering.filtersets import PaperFilter
from catalog.queries.papers.prefetching import in_order
from catalog.queries.reports.matrix import MAX_PAPERS, Matrix, compared_papers, matrix_of
from catalog.queries.searching.similar import MAX_EXAMPLES
from catalog.web.addresses import ListAddress, with_query
from catalog.web.rendering import list_rows
from catalog.web.views.exporting import offers
from catalog.web.views.filtered import FilteredPage

_OFFERED = 8


class SimilarPage(FilteredPage):
    view = "similar"
    can_be_sorted = False
    template_name = "catalog/similar.html"

    def shown_facets(self) -> list[Facet]:
        """They choose the examples, so a single one needs none."""
        return super().shown_facets() if len(self.filterset.selection) != 1 else []

    def search_account(self) -> None:
        """Its rows are not those that the search found."""

    def answer(self) -> dict[str, Any]:
        papers = list_rows.similar_rows(
            self.facet_index, self.request.user, self.filterset.selection.mask, self.page_size
        )
        found = offers("papers", [("paper", row["id"]) for row in papers], "The similar papers") if papers else []
        return {"papers": papers, "max_examples": MAX_EXAMPLES, "exports": found}


@require_safe
def compare_page(request: HttpRequest) -> HttpResponse:
    filterset = PaperFilter(request.GET, viewer=request.user)
    address = ListAddress(request.path, filterset)
    context = {"section": "papers", "filter": filterset, "address": address, "max_papers": MAX_PAPERS}
    if filterset.problems:
        return render(request, "catalog/compare.html", context)
    ids = compared_papers(filterset)
    matrix = matrix_of(ids[:MAX_PAPERS], request.user)
    found = _search(request.GET.get("find", ""))
    shown = [("paper", column.paper.public_id) for column in matrix.columns]
    context |= {
        "matrix": matrix,
        "filled": _filled_rows(matrix),
        "count": len(ids),
        "shown": shown,
        "exports": offers("comparison", shown),
        "heads": [
            (column.paper, with_query(request.path, [other for other in shown if other != own]))
            for column, own in zip(matrix.columns, shown, strict=True)
        ],
        "refusals": found.errors.get("q"),
        "offers": [
            (paper, with_query(request.path, [*shown, ("paper", paper.public_id)]))
            for paper in (in_order(Paper.objects.all(), found.ordered[:_OFFERED]) if found.chosen else [])
            if ("paper", paper.public_id) not in shown
        ],
    }
    return render(request, "catalog/compare.html", context)


def _filled_rows(matrix: Matrix) -> set[str]:
    """The others, which would be empty for every paper, are left out."""
    return {
        name
        for column in matrix.columns
        for name, content in {
            "methods": column.paper.live_methods,
            "comparisons": column.comparisons,
            "pooled": column.pooled_results,
            "numbers": column.other_results,
            "claims": column.paper.live_claims,
            "topics": column.paper.live_topics,
            "tags": column.paper.tag_links.all(),
            "notes": column.paper.annotations.all(),
        }.items()
        if content
    }


def _search(query: str) -> PaperFilter:
    data = QueryDict(mutable=True)
    data["q"] = query
    return PaperFilter(data)
