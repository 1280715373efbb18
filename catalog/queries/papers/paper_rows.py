"""What a list shows of each paper. Every search reads these, so they do without the ORM's prefetching."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from heapq import nlargest
from typing import Any, NamedTuple

from django.contrib.auth.models import User
from django.db.models import QuerySet, prefetch_related_objects
from django.db.models.expressions import RawSQL

from catalog.index.facet_index import FacetIndex
from catalog.index.ids import among, mask_of
from catalog.index.name_table import Name
from catalog.models import (
    LIVE,
    Annotation,
    Claim,
    Paper,
    PaperBenchmark,
    PaperTag,
    PaperTopic,
    Result,
    TextVersion,
    Viewer,
)
from catalog.queries.papers.claim_rows import CLAIM, TEXT, add_names, results_of
from catalog.queries.prepared import instance, prepared

_TOPICS_SHOWN = 3
_PAPER = (
    *("id", "public_id", "title", "title_is_provisional", "authors", "has_more_authors", "keywords"),
    *("text_id", "venue_id", "year", "decision", "awaits_extraction"),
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
    papers = {}
    for row in _papers(among(ids)):
        of_text = row[len(_PAPER) :]
        papers[row[0]] = instance(Paper, _PAPER, row, text=of_text[0] and instance(TextVersion, TEXT, of_text))
    venues, claims = facet_index.names["venue"].rows, facet_index.papers.columns["claims"]
    rows = {
        pk: PaperRow(papers[pk], venues.get(papers[pk].venue_id or 0), int(claims[pk])) for pk in ids if pk in papers
    }
    for (pk,) in _annotated(among(rows), viewer_id=getattr(viewer, "pk", None)):
        rows[pk].note_count += 1
    _add_tagging(facet_index, rows)
    return rows


def _add_tagging(facet_index: FacetIndex, rows: dict[int, PaperRow]) -> None:
    for kind in _LINKS:
        names, by_paper = facet_index.names[kind].rows, defaultdict(list)
        for paper, pk, *standing in _links(among(rows), kind=kind):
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
    claims = [instance(Claim, CLAIM, row) for row in _live_claims(among(rows))]
    compares = mask_of(facet_index.claims.relations["baseline"].owners, facet_index.claims.size)
    by_paper, results = defaultdict(list), defaultdict(list)
    for claim in claims:
        by_paper[claim.paper_id].append(claim)
    for result in results_of([claim.pk for claim in claims]):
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
        weightiest = {claim.pk for claim in nlargest(most, own, key=weight)}
        for claim in about_them or [claim for claim in own if claim.pk in weightiest]:
            claim.paper = row.paper
            if claim.text_id == row.paper.text_id:
                claim.text = row.paper.text
            wanted = [result for result in results[claim.pk] if result.pk in measured]
            row.headlines.append(Headline(claim, results[claim.pk], wanted))
    headlines = [headline for row in rows.values() for headline in row.headlines]
    prefetch_related_objects([h.claim for h in headlines if h.claim.is_from_earlier_text], "text")
    add_names([result for headline in headlines for result in headline.on_benchmarks])


@prepared
def _papers(ids: RawSQL) -> QuerySet:
    return Paper.objects.filter(pk__in=ids).values_list(*_PAPER, *(f"text__{column}" for column in TEXT))


@prepared
def _annotated(papers: RawSQL, viewer_id: int | None) -> QuerySet:
    return Annotation.seen_by(User(pk=viewer_id)).filter(paper__in=papers).order_by().values_list("paper")


@prepared
def _links(papers: RawSQL, kind: str) -> QuerySet:
    return _LINKS[kind].filter(paper__in=papers)


@prepared
def _live_claims(papers: RawSQL) -> QuerySet:
    return Claim.objects.filter(paper__in=papers, status__in=LIVE).values_list(*CLAIM)
