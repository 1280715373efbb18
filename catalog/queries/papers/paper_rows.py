"""What a list shows of each paper. Every search reads these, so they do without the ORM's prefetching."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from heapq import nlargest
from typing import Any, NamedTuple

from django.db.models import prefetch_related_objects

from catalog.index.facet_index import FacetIndex
from catalog.index.ids import among, mask_of
from catalog.index.name_table import Name
from catalog.models import LIVE, Annotation, Claim, Paper, PaperBenchmark, PaperTag, PaperTopic, Result, Viewer

_TOPICS_SHOWN = 3
# Built once, because that takes as long as running them.
_PAPERS = Paper.objects.select_related("text").only(
    *("public_id", "title", "title_is_provisional", "authors", "venue", "year", "decision", "awaits_extraction"),
    *("has_more_authors", "keywords", "text__kind", "text__source", "text__plain"),
)
_LINKS: dict[str, Any] = {
    "tag": PaperTag.objects.values_list("paper", "tag"),
    "benchmark": PaperBenchmark.objects.filter(status__in=LIVE).values_list("paper", "benchmark", "status", "role"),
    "topic": PaperTopic.objects.filter(status__in=LIVE).values_list("paper", "topic", "status"),
}


class Tagging(NamedTuple):
    kind: str
    name: Name
    status: str = ""
    role: str = ""


class Headline(NamedTuple):
    claim: Claim
    results: list[Result]
    on_benchmarks: list[Result]  # those of them that are on a benchmark which was asked for


@dataclass(slots=True)
class PaperRow:
    paper: Paper
    venue: Name | None
    claim_count: int
    note_count: int = 0
    tagging: list[Tagging] = field(default_factory=list)
    headlines: list[Headline] = field(default_factory=list)
    is_about_benchmarks: bool = False


def paper_rows(facet_index: FacetIndex, ids: Sequence[int], viewer: Viewer) -> dict[int, PaperRow]:
    papers = _PAPERS.filter(pk__in=among(ids)).in_bulk()
    venues, claims = facet_index.names["venue"].rows, facet_index.papers.columns["claims"]
    rows = {
        pk: PaperRow(papers[pk], venues.get(papers[pk].venue_id or 0), int(claims[pk])) for pk in ids if pk in papers
    }
    for pk in Annotation.seen_by(viewer).filter(paper__in=among(rows)).order_by().values_list("paper", flat=True):
        rows[pk].note_count += 1
    _add_tagging(facet_index, rows)
    return rows


def _add_tagging(facet_index: FacetIndex, rows: dict[int, PaperRow]) -> None:
    for kind, links in _LINKS.items():
        names, by_paper = facet_index.names[kind].rows, defaultdict(list)
        for paper, pk, *standing in links.filter(paper__in=among(rows)):
            if pk in names:  # or else it was added a moment ago
                by_paper[paper].append(Tagging(kind, names[pk], *standing))
        for paper, filed in by_paper.items():
            rows[paper].tagging += filed[:_TOPICS_SHOWN] if kind == "topic" else filed


def add_headlines(
    facet_index: FacetIndex, rows: dict[int, PaperRow], benchmarks: Collection[int], most: int = 1
) -> None:
    """A paper's headlines are its claims on these benchmarks, or else its `most` weightiest claims."""
    if not rows:
        return
    claims = Claim.objects.filter(paper__in=among(rows), status__in=LIVE)
    compares = mask_of(facet_index.claims.relations["baseline"].owners, facet_index.claims.size)
    by_paper, results = defaultdict(list), defaultdict(list)
    for claim in claims:
        by_paper[claim.paper_id].append(claim)
    for result in Result.objects.filter(claim__in=among(claim.pk for claim in claims)):
        results[result.claim_id].append(result)

    def weight(claim: Claim) -> tuple[bool, ...]:
        return (
            claim.pk in results,
            claim.pk < len(compares) and compares[claim.pk],
            claim.kind != Claim.Kind.CONTRIBUTION,
        )

    tied, measured = (
        {pk for benchmark in benchmarks for pk in table.relations["benchmark"].owners_of(benchmark).tolist()}
        for table in (facet_index.claims, facet_index.results)
    )
    for pk, own in by_paper.items():
        row, about_them = rows[pk], [claim for claim in own if claim.pk in tied]
        row.is_about_benchmarks = bool(about_them)
        weightiest = nlargest(most, own, key=weight)
        for claim in about_them or [claim for claim in own if claim in weightiest]:
            claim.paper = row.paper
            if claim.text_id == row.paper.text_id:
                claim.text = row.paper.text
            wanted = [result for result in results[claim.pk] if result.pk in measured]
            row.headlines.append(Headline(claim, results[claim.pk], wanted))
    headlines = [headline for row in rows.values() for headline in row.headlines]
    prefetch_related_objects([h.claim for h in headlines if h.claim.is_from_earlier_text], "text")
    prefetch_related_objects([r for headline in headlines for r in headline.on_benchmarks], "benchmarks", "baselines")
