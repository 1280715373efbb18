"""Papers and claims with what their pages show, in a number of queries that does not grow with the rows."""

from django.db.models import Count, OuterRef, Prefetch, QuerySet, Subquery

from catalog.models import LIVE, Annotation, Claim, Comparison, Paper, PaperBenchmark, PaperMethod, PaperTag, PaperTopic


def with_evidence(claims: QuerySet[Claim]) -> QuerySet[Claim]:
    comparisons = Prefetch("comparisons", Comparison.objects.select_related("method"))
    return claims.prefetch_related("text", "benchmarks", "results__benchmarks", "results__baselines", comparisons)


def with_papers(claims: QuerySet[Claim]) -> QuerySet[Claim]:
    return with_evidence(claims).prefetch_related(Prefetch("paper", Paper.objects.select_related("venue")))


def with_filing(papers: QuerySet[Paper]) -> QuerySet[Paper]:
    """Gives each paper `live_topics`, `live_benchmarks`, `live_methods` and `live_claims`, and its tags."""
    notes = Annotation.objects.filter(paper=OuterRef("pk")).order_by().values("paper").annotate(count=Count("pk"))
    return papers.annotate(note_count=Subquery(notes.values("count"))).prefetch_related(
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
