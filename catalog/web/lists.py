"""The five filtered lists."""

from collections.abc import Sequence
from typing import Any, ClassVar

from django.core.paginator import Page, Paginator
from django.db.models import QuerySet, prefetch_related_objects
from django_filters.views import FilterView

from catalog.models import Benchmark, Claim, Paper
from catalog.queries import facets, filtersets, loading
from catalog.web.addresses import ListAddress


class CatalogList(FilterView):
    noun: ClassVar[str]
    paginate_by = 25

    def paginate_queryset(self, queryset: QuerySet, page_size: int) -> tuple[Paginator, Page, Sequence[Any], bool]:
        """A page past the end shows the last: the list may have shrunk since the link was made."""
        page = Paginator(queryset, page_size).get_page(self.request.GET.get("page"))
        return page.paginator, page, self.load(list(page.object_list)), page.has_other_pages()

    def get_filterset_kwargs(self, filterset_class: type) -> dict[str, Any]:
        return {"data": self.request.GET}

    def get_context_data(self, **context: Any) -> dict[str, Any]:
        filterset = self.filterset
        return super().get_context_data(
            **context,
            noun=self.noun,
            section=f"{self.noun}s",
            address=ListAddress(self.request, filterset),
            facets=self.facets() if filterset.is_valid() else [],
            orders=[(value, label) for value, (label, _) in filterset.orders.items()],
            catalog_is_empty=not Paper.objects.exists(),
        )

    def load(self, rows: list[Any]) -> list[Any]:
        return rows

    def facets(self) -> list[facets.Facet]:
        return []


class PaperList(CatalogList):
    noun = "paper"
    filterset_class = filtersets.PaperFilter
    template_name = "catalog/paper_list.html"

    def load(self, rows: list[Paper]) -> list[Paper]:
        chosen = self.filterset.chosen
        searched = Benchmark.named(chosen.get("q", ""))
        return papers_with_headlines(rows, chosen.get("benchmark", [searched] if searched else []))

    def facets(self) -> list[facets.Facet]:
        return facets.paper_facets(self.filterset)


class ClaimList(CatalogList):
    noun = "claim"
    filterset_class = filtersets.ClaimFilter
    template_name = "catalog/claim_list.html"

    def load(self, rows: list[Claim]) -> list[Claim]:
        loaded = loading.with_papers(Claim.objects.all()).in_bulk([claim.pk for claim in rows])
        return [loaded[claim.pk] for claim in rows if claim.pk in loaded]

    def facets(self) -> list[facets.Facet]:
        return facets.claim_facets(self.filterset)


class NameList(CatalogList):
    template_name = "catalog/name_list.html"
    paginate_by = 50

    def facets(self) -> list[facets.Facet]:
        """Without counts: those are of papers, and this list is not."""
        about_papers = self.request.GET.copy()
        for name in ("q", "sort"):
            about_papers.pop(name, None)
        found = facets.paper_facets(filtersets.PaperFilter(about_papers))
        # A facet of the list's own names would look like its rows, and lead elsewhere.
        return [facet.without_counts() for facet in found if facet.name != self.noun or self.noun in about_papers]


class BenchmarkList(NameList):
    noun = "benchmark"
    filterset_class = filtersets.BenchmarkFilter


class TopicList(NameList):
    noun = "topic"
    filterset_class = filtersets.TopicFilter

    def load(self, rows: list[Any]) -> list[Any]:
        prefetch_related_objects(rows, "parent")
        return rows


class MethodList(NameList):
    noun = "method"
    filterset_class = filtersets.MethodFilter


def papers_with_headlines(papers: Sequence[Paper], benchmarks: Sequence[Benchmark] = ()) -> list[Paper]:
    """Each gets `headlines`: its claims on these benchmarks, with `wanted_results`, or else its weightiest claim."""
    loaded = loading.with_filing(Paper.objects.all()).in_bulk([paper.pk for paper in papers])
    rows: list[Any] = [loaded[paper.pk] for paper in papers if paper.pk in loaded]
    for paper in rows:
        about_them = [claim for claim in paper.live_claims if not set(benchmarks).isdisjoint(claim.benchmarks.all())]
        for claim in about_them:
            claim.wanted_results = [
                r for r in claim.results.all() if not set(benchmarks).isdisjoint(r.benchmarks.all())
            ]
        paper.headlines = about_them or sorted(paper.live_claims, key=_weight, reverse=True)[:1]
    return rows


def _weight(claim: Claim) -> tuple[bool, ...]:
    return bool(claim.results.all()), bool(claim.comparisons.all()), claim.kind != Claim.Kind.CONTRIBUTION
