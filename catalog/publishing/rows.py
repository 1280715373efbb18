"""The catalog as rows of our tables, with their values in the order of the columns. Nothing rejected is among them."""

from collections import defaultdict
from collections.abc import Iterator
from typing import Any

from sqlalchemy import Table

from catalog.batching import batches
from catalog.formats import listings
from catalog.formats.curation import ClaimEntry, Curation, live
from catalog.formats.record import Record
from catalog.formats.writing.citation import best_link
from catalog.models import LIVE, Annotation, Column
from catalog.publishing import schema
from catalog.queries import records
from catalog.queries.filtersets import PaperFilter
from catalog.text.amounts import amount
from catalog.text.markup import plain_text

Rows = dict[Table, list[tuple[Any, ...]]]

_BATCH_SIZE = 1000


def catalog_rows() -> Iterator[Rows]:
    """A batch at a time. Call it within one moment."""
    for ids in batches(PaperFilter.select(""), _BATCH_SIZE):
        rows: Rows = defaultdict(list)
        for record in records.records(ids, [records.filing, records.claims]).values():
            curation = record.curation or Curation()
            _add_paper(rows, record, curation)
            _add_filing(rows, curation)
            for claim in live(curation.claims):
                _add_claim(rows, claim, curation.id)
        yield rows
    for batch in batches(Annotation.seen_by(None).values_list("pk", flat=True), _BATCH_SIZE):
        yield {schema.annotations: list(_annotations(batch))}


def _add_paper(rows: Rows, record: Record, curation: Curation) -> None:
    listing, first = listings.leading_of(record), record.first_identifiers
    rows[schema.papers].append(
        (
            *(curation.id, curation.citation_key, plain_text(record.title) or curation.provisional_title),
            *(not record.title, record.abstract or None, listing.venue or None, listing.year, listing.decision or None),
            *map(first.get, ("doi", "arxiv", "openreview")),
            *(best_link(record) or None, next(iter(record.code_links), None)),
        )
    )
    rows[schema.authors] += [(curation.id, at, each.name, each.family) for at, each in enumerate(record.authors, 1)]


def _add_filing(rows: Rows, curation: Curation) -> None:
    paper = curation.id
    for rank, topic in enumerate(live(curation.topics), 1):
        rows[schema.paper_topics].append((paper, topic.name, topic.path[0], " > ".join(topic.path), rank, topic.status))
    rows[schema.paper_benchmarks] += [(paper, each.name, each.role, each.status) for each in live(curation.benchmarks)]
    rows[schema.paper_methods] += [(paper, each.name, each.status) for each in live(curation.methods)]
    rows[schema.paper_tags] += [(paper, tag) for tag in curation.tags]
    for cell in curation.columns:
        number = amount(cell.value) if cell.kind == Column.Kind.NUMBER else None
        rows[schema.paper_columns].append((paper, cell.name, cell.value, number))


def _add_claim(rows: Rows, claim: ClaimEntry, paper: str | None) -> None:
    rows[schema.claims].append(
        (
            *(claim.id, paper, claim.kind, claim.quote, claim.quoted_from, claim.source, _listed(claim.benchmarks)),
            *(claim.status, claim.decided_by, claim.decided_at),
        )
    )
    for each in claim.compared_with:
        rows[schema.comparisons].append((claim.id, each.method, paper, each.outcome))
    for at, result in enumerate(claim.results, 1):
        rows[schema.results].append(
            (
                *(claim.id, at, paper, result.value, result.high, result.unit, result.type, result.bound),
                *(result.metric, _listed(result.benchmarks), _listed(result.baselines), result.system),
                *(result.condition, claim.status),
            )
        )


def _annotations(ids: list[int]) -> Iterator[tuple[Any, ...]]:
    for note in Annotation.objects.filter(pk__in=ids).select_related("paper", "claim", "author", "resolved_by"):
        yield (
            *(
                note.pk,
                note.paper.public_id,
                note.claim.public_id if note.claim and note.claim.status in LIVE else None,
            ),
            *(note.reply_to_id, note.author.username, note.kind, note.body, note.quote or None, note.rating),
            *(note.confidence, note.resolved_by.username if note.resolved_by else None, note.created_at),
        )


def _listed(names: list[str]) -> str | None:
    return "; ".join(names) or None
