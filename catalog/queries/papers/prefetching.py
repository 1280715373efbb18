"""Papers and claims with what their pages show, in a number of queries that does not grow with the rows."""

from collections.abc import Iterable, Sequence
from typing import TypeVar

from django.db.models import Count, Min, Model, Prefetch, Q, QuerySet

from catalog.index.ids import among
from catalog.index.journal import read_snapshot
from catalog.models import (
    LIVE,
    Claim,
    ClaimLink,
    Comparison,
    Paper,
    PaperBenchmark,
    PaperMethod,
    PaperTag,
    PaperTopic,
    Result,
)
from catalog.queries.papers.claim_rows import add_names
from catalog.queries.whole_rows import whole_rows

M = TypeVar("M", bound=Model)


def with_evidence(claims: QuerySet[Claim]) -> QuerySet[Claim]:
    comparisons = Prefetch("comparisons", Comparison.objects.select_related("method"))
    return claims.prefetch_related("text", "benchmarks", "results__benchmarks", "results__baselines", comparisons)


def with_papers(claims: QuerySet[Claim]) -> QuerySet[Claim]:
    return with_evidence(claims).prefetch_related(Prefetch("paper", Paper.objects.select_related("venue")))


def add_links(claims: Sequence[Claim]) -> None:
    """Gives each claim `links`: pairs of a link and the claim at its other end."""
    links = ClaimLink.objects.filter(Q(first__in=claims) | Q(second__in=claims))
    ends = [
        (own.pk, link, other)
        for link in links.prefetch_related("first__paper", "second__paper")  # most claims have none
        for own, other in ((link.first, link.second), (link.second, link.first))
    ]
    for claim in claims:
        vars(claim)["links"] = [(link, other) for pk, link, other in ends if pk == claim.pk]


def in_order(rows: QuerySet[M], ids: Sequence[int]) -> list[M]:
    """Those with these ids, in their order. One that was deleted meanwhile is left out."""
    loaded = rows.in_bulk(ids)
    return [loaded[pk] for pk in ids if pk in loaded]


def results_by_id(ids: Sequence[int]) -> dict[int, Result]:
    """With their claims and papers."""
    with read_snapshot():
        results = whole_rows(Result, "pk", among(ids))
        claims = {each.pk: each for each in whole_rows(Claim, "pk", among(r.claim_id for r in results), "text")}
        paper_ids = among(claim.paper_id for claim in claims.values())
        papers = {each.pk: each for each in whole_rows(Paper, "pk", paper_ids, "venue")}
        add_names(results)
    for claim in claims.values():
        claim.paper = papers[claim.paper_id]
    for result in results:
        result.claim = claims[result.claim_id]
    return {result.pk: result for result in results}


def sole_methods(paper_ids: Iterable[int]) -> dict[int, str]:
    """By the id of each paper that introduces just one, its name."""
    links = PaperMethod.objects.filter(paper__in=among(paper_ids), status__in=LIVE).order_by().values("paper")
    return dict(links.annotate(count=Count("pk")).filter(count=1).values_list("paper", Min("method__name")))


def with_tagging(papers: QuerySet[Paper]) -> QuerySet[Paper]:
    """Gives each paper `live_topics`, `live_benchmarks`, `live_methods` and `live_claims`, and its tags."""
    return papers.prefetch_related(
        "venue",
        Prefetch("topic_links", PaperTopic.objects.filter(status__in=LIVE).select_related("topic"), "live_topics"),
        Prefetch("method_links", PaperMethod.objects.filter(status__in=LIVE).select_related("method"), "live_methods"),
        Prefetch(
            "benchmark_links",
            PaperBenchmark.objects.filter(status__in=LIVE).select_related("benchmark"),
            "live_benchmarks",
        ),
        Prefetch("tag_links", PaperTag.objects.select_related("tag")),
        Prefetch("claims", with_evidence(Claim.objects.filter(status__in=LIVE)), "live_claims"),
    )
