"""The pages of a benchmark, a topic and a method."""

from collections.abc import Callable
from functools import wraps
from typing import Any, TypeVar

from django.core.paginator import Page, Paginator
from django.db.models import QuerySet
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_safe

from catalog.models import LIVE, Benchmark, Claim, Method, Named, Paper, PaperBenchmark, Result, Status, Topic
from catalog.queries import loading
from catalog.queries.filtersets import BenchmarkFilter, ClaimFilter, PaperFilter
from catalog.queries.topic_tree import TopicTree
from catalog.web.lists import papers_with_headlines

N = TypeVar("N", bound=Named)
_PAGE_SIZE = 25


def _page_of(model: type[N]) -> Callable[[Callable[[HttpRequest, N], dict[str, Any]]], Callable[..., HttpResponse]]:
    """Finds the row by its slug. A former name or an alias redirects."""

    def decorate(get_context: Callable[[HttpRequest, N], dict[str, Any]]) -> Callable[..., HttpResponse]:
        @require_safe
        @wraps(get_context)
        def view(request: HttpRequest, slug: str) -> HttpResponse:
            row, noun = model.named(slug), str(model._meta.model_name)
            if row is None:
                raise Http404
            if row.slug != slug:
                return redirect(row)
            context = {noun: row, "named": row, "section": f"{noun}s", **get_context(request, row)}
            context["admin_address"] = reverse(f"admin:catalog_{noun}_change", args=[row.pk])
            return render(request, f"catalog/{noun}.html", context)

        return view

    return decorate


@_page_of(Benchmark)
def benchmark_page(request: HttpRequest, benchmark: Benchmark) -> dict[str, Any]:
    page = _page(request, PaperFilter.rows(benchmark=[benchmark]))
    results = Result.objects.filter(benchmarks=benchmark, claim__status__in=LIVE)
    introducing = benchmark.paper_links.filter(role=PaperBenchmark.Role.INTRODUCED, status__in=LIVE)
    return {
        "page_obj": page,
        "papers": papers_with_headlines(list(page), [benchmark]),
        "with_number": results.values("claim__paper").distinct().count(),
        "checked": results.filter(claim__status=Status.CONFIRMED).values("claim__paper").distinct().count(),
        "introduced_by": Paper.objects.filter(pk__in=introducing.values("paper_id")).order_by("year")[:5],
        "versions": Benchmark.objects.filter(family=benchmark.family).exclude(family="").exclude(pk=benchmark.pk),
    }


@_page_of(Topic)
def topic_page(request: HttpRequest, topic: Topic) -> dict[str, Any]:
    papers = PaperFilter.rows(topic=[topic])
    page, tree = _page(request, papers), TopicTree()
    counts = tree.paper_counts(papers)
    children = [(child, counts.get(child.pk, 0)) for child in tree.children[topic.pk]]
    return {
        "page_obj": page,
        "papers": papers_with_headlines(list(page)),
        "ancestors": tree.topics[topic.pk].lineage[:-1],
        "children": sorted(children, key=lambda pair: -pair[1]),
        "benchmarks": list(BenchmarkFilter.rows(topic=[topic])[:10]),
    }


@_page_of(Method)
def method_page(request: HttpRequest, method: Method) -> dict[str, Any]:
    page = _page(request, loading.with_papers(ClaimFilter.rows(baseline=[method])))
    introducing = PaperFilter.rows(method=[method])
    return {
        "page_obj": page,
        "papers": papers_with_headlines(list(introducing[:10])),
        "paper_count": introducing.count(),
    }


def _page(request: HttpRequest, rows: QuerySet[Paper] | QuerySet[Claim]) -> Page:
    return Paginator(rows, _PAGE_SIZE).get_page(request.GET.get("page"))
