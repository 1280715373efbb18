"""Stored papers as the records that file formats write."""

from collections.abc import Iterator
from typing import Any

from django.db.models import Prefetch, QuerySet

from catalog.formats.curation import (
    AnnotationEntry,
    BenchmarkEntry,
    CellEntry,
    ClaimEntry,
    ComparisonEntry,
    Curation,
    EarlierText,
    NameEntry,
    ResultEntry,
    Surroundings,
    TopicEntry,
)
from catalog.formats.record import Author, Listing, Record
from catalog.models import (
    Annotation,
    Appearance,
    Cell,
    Claim,
    Paper,
    PaperBenchmark,
    PaperMethod,
    PaperTag,
    Result,
    Suggestion,
    Topic,
)
from catalog.queries.loading import with_evidence


def records(papers: QuerySet[Paper]) -> Iterator[Record]:
    """In the order of their first import, a few hundred in memory at a time."""
    loaded = (
        papers.order_by("pk")
        .select_related("text")
        .prefetch_related(
            "identifiers",
            "topic_links__decided_by",
            Prefetch("appearances", Appearance.objects.select_related("venue")),
            Prefetch("benchmark_links", PaperBenchmark.objects.select_related("benchmark", "decided_by")),
            Prefetch("method_links", PaperMethod.objects.select_related("method", "decided_by")),
            Prefetch("tag_links", PaperTag.objects.select_related("tag")),
            Prefetch("annotations", Annotation.seen_by(None).select_related("author", "claim", "resolved_by")),
            Prefetch("cells", Cell.objects.select_related("column")),
            Prefetch("claims", with_evidence(Claim.objects.select_related("decided_by"))),
        )
    )
    tree = _topic_tree()
    for paper in loaded.iterator(chunk_size=250):
        if any(link.topic_id not in tree for link in paper.topic_links.all()):  # added during the export
            tree = _topic_tree()
        yield _record(paper, tree)


def _topic_tree() -> dict[int, Topic]:
    topics = Topic.objects.in_bulk()
    for topic in topics.values():
        topic.parent = topics.get(topic.parent_id or 0)
    return topics


def _record(paper: Paper, tree: dict[int, Topic]) -> Record:
    summary = paper.text if paper.text and paper.text.is_summary else None
    return Record(
        title="" if paper.title_is_provisional else paper.title,
        abstract=paper.abstract,
        summary=summary.source if summary else "",
        fingerprint=summary.fingerprint if summary else "",
        authors=[Author(author["name"], author["family"]) for author in paper.authors],
        listings=[
            Listing(at.venue.name if at.venue else "", at.year, at.decision, tuple(at.review_scores), at.mean_score)
            for at in paper.appearances.all()
        ],
        identifiers=[(identifier.scheme, identifier.value) for identifier in paper.identifiers.all()],
        links=paper.links,
        code_links=paper.code_links,
        keywords=paper.keywords,
        curation=_curation(paper, tree),
    )


def _curation(paper: Paper, tree: dict[int, Topic]) -> Curation:
    claims = paper.claims.all()
    earlier = dict.fromkeys(claim.text for claim in claims if claim.text and claim.text_id != paper.text_id)
    topics = [(link, tree[link.topic_id]) for link in paper.topic_links.all()]
    return Curation(
        id=paper.public_id,
        citation_key=paper.citation_key,
        provisional_title=paper.title if paper.title_is_provisional else "",
        edited_fields=paper.edited_fields,
        earlier_texts=[EarlierText(**_fields(text, "kind"), text=text.source) for text in earlier],
        methods=[
            NameEntry(name=link.method.name, aliases=link.method.aliases, **_judgement(link))
            for link in paper.method_links.all()
        ],
        topics=[
            TopicEntry(name=topic.name, aliases=topic.aliases, path=[t.name for t in topic.lineage], **_judgement(link))
            for link, topic in topics
        ],
        benchmarks=[
            BenchmarkEntry(
                **_fields(link.benchmark, "name", "aliases"), **_fields(link, "mention", "role"), **_judgement(link)
            )
            for link in paper.benchmark_links.all()
        ],
        claims=[_claim(claim) for claim in claims],
        tags=[link.tag.name for link in paper.tag_links.all()],
        annotations=_annotations(list(paper.annotations.all())),
        columns=[CellEntry(**_fields(cell.column, "name", "kind"), value=cell.value) for cell in paper.cells.all()],
    )


def _annotations(notes: list[Annotation]) -> list[AnnotationEntry]:
    places = {note.pk: at for at, note in enumerate(notes)}
    return [
        AnnotationEntry(
            author=note.author.username,
            claim=note.claim.public_id if note.claim else None,
            surroundings=Surroundings(**note.surroundings) if note.surroundings else None,
            resolved_by=note.resolved_by.username if note.resolved_by else None,
            reply_to=places.get(note.reply_to_id or 0),
            **_fields(note, "body", "quote", "kind", "created_at", "rating", "confidence"),
        )
        for note in notes
    ]


def _claim(claim: Claim) -> ClaimEntry:
    return ClaimEntry(
        id=claim.public_id,
        quoted_from=("summary" if claim.is_from_summary else "abstract") if claim.text else None,
        benchmarks=[benchmark.name for benchmark in claim.benchmarks.all()],
        compared_with=[ComparisonEntry(method=c.method.name, **_fields(c, "outcome")) for c in claim.comparisons.all()],
        results=[_result(result) for result in claim.results.all()],
        **_fields(claim, "kind", "quote", "source"),
        **_judgement(claim),
    )


def _result(result: Result) -> ResultEntry:
    return ResultEntry(
        benchmarks=[benchmark.name for benchmark in result.benchmarks.all()],
        baselines=[method.name for method in result.baselines.all()],
        **_fields(
            result, "value", "high", "unit", "type", "bound", "metric", "system", "condition", "written", "offset"
        ),
    )


def _judgement(suggestion: Suggestion) -> dict[str, Any]:
    decided_by = suggestion.decided_by.username if suggestion.decided_by else None
    return _fields(suggestion, "status", "origin", "confidence", "decided_at", "edited_fields") | {
        "decided_by": decided_by
    }


def _fields(row: object, *names: str) -> dict[str, Any]:
    """Unknown is None in a file, where the database has an empty text."""
    return {name: None if (value := getattr(row, name)) == "" else value for name in names}
