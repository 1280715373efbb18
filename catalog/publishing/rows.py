"""The catalog as rows of our tables. Nothing rejected is among them."""

from collections import defaultdict, namedtuple
from collections.abc import Iterator
from functools import partial
from typing import Any

from sqlalchemy import Table

from catalog.batching import batches
from catalog.formats import appearances
from catalog.formats.curation import ClaimEntry, Curation, live
from catalog.formats.record import Record
from catalog.formats.writing.citation import best_link
from catalog.models import LIVE, Annotation, Column
from catalog.publishing import schema, table_rows
from catalog.queries.filtering.filtersets import PaperFilter
from catalog.queries.papers import records, table_entries
from catalog.text.amounts import amount, direction, figure
from catalog.text.markup import plain_text
from catalog.text.names import qualified

Rows = dict[Table, list[tuple[Any, ...]]]

_BATCH_SIZE = 1000
_PARTS = (
    *(records.tagging, records.claims, records.namesakes),
    *(table_entries.documents, table_entries.references, partial(table_entries.tables, with_cells=False)),
)


def _row_type(table: Table) -> Any:
    """Takes each column's value by its name, and holds them in the table's order, as the drivers want them."""
    return namedtuple(table.name, table.columns.keys())


_Paper = _row_type(schema.papers)
_Author = _row_type(schema.authors)
_Appearance = _row_type(schema.appearances)
_Topic = _row_type(schema.paper_topics)
_Benchmark = _row_type(schema.paper_benchmarks)
_Method = _row_type(schema.paper_methods)
_Tag = _row_type(schema.paper_tags)
_Cell = _row_type(schema.paper_columns)
_Claim = _row_type(schema.claims)
_Comparison = _row_type(schema.comparisons)
_Result = _row_type(schema.results)
_Annotation = _row_type(schema.annotations)


def catalog_rows() -> Iterator[Rows]:
    """A batch at a time. Call it within one moment."""
    for ids in table_entries.batches_with_tables(PaperFilter.select(""), _BATCH_SIZE):
        rows: Rows = defaultdict(list)
        for record in records.records(ids, _PARTS).values():
            curation = record.curation or Curation()
            _qualify_namesakes(curation)
            _add_paper(rows, record, curation)
            _add_tagging(rows, curation)
            for claim in live(curation.claims):
                _add_claim(rows, claim, curation.id)
            for table, values in table_rows.rows_of(curation):
                rows[table].append(values)
        yield rows
    for batch in batches(Annotation.seen_by(None).values_list("pk", flat=True), _BATCH_SIZE):
        yield {schema.annotations: list(_annotations(batch))}


def _qualify_namesakes(curation: Curation) -> None:
    """Names are the keys here, so a namesake goes by its label, such as "WREN (Wet Road Early Notice)"."""
    if not curation.namesakes:
        return
    labels = {(each.of, each.slug): qualified(each.name, each.qualifier or "") for each in curation.namesakes}
    by_name = {(each.of, each.name): labels[each.of, each.slug] for each in reversed(curation.namesakes)}

    def of_names(of: Any, names: list[str]) -> list[str]:
        return [by_name.get((of, name), name) for name in names]

    for method in curation.methods:
        method.name = labels.get(("method", method.slug or ""), method.name)
    for benchmark in curation.benchmarks:
        benchmark.name = labels.get(("benchmark", benchmark.slug or ""), benchmark.name)
    for claim in curation.claims:
        claim.benchmarks = of_names("benchmark", claim.benchmarks)
        for comparison in claim.compared_with:
            comparison.method = labels.get(("method", comparison.slug or ""), comparison.method)
        for result in claim.results:
            result.benchmarks = of_names("benchmark", result.benchmarks)
            result.baselines = of_names("method", result.baselines)
    for number in (number for table in curation.tables for number in table.results):
        number.benchmarks = [labels.get(("benchmark", number.benchmark_slug or ""), n) for n in number.benchmarks]
        number.method = labels.get(("method", number.method_slug or ""), number.method)


def _add_paper(rows: Rows, record: Record, curation: Curation) -> None:
    listing, first = appearances.leading_of(record), record.first_identifiers
    rows[schema.papers].append(
        _Paper(
            id=curation.id,
            citation_key=curation.citation_key,
            title=plain_text(record.title) or curation.provisional_title,
            title_is_provisional=not record.title,
            abstract=record.abstract or None,
            venue=listing.venue or None,
            year=listing.year,
            decision=listing.decision or None,
            doi=first.get("doi"),
            arxiv=first.get("arxiv"),
            openreview=first.get("openreview"),
            url=best_link(record) or None,
            code_url=next(iter(record.code_links), None),
        )
    )
    rows[schema.authors] += [
        _Author(paper_id=curation.id, position=at, name=each.name, family=each.family)
        for at, each in enumerate(record.authors, 1)
    ]
    cited = appearances.cited_of(record)
    for at, each in enumerate(record.listings, 1):
        values = {name: getattr(each, name, None) or None for name in _Appearance._fields}
        values |= {"paper_id": curation.id, "position": at, "is_cited": each is cited}
        values["editors"] = "; ".join(editor.name for editor in each.editors) or None
        rows[schema.appearances].append(_Appearance(**values))


def _add_tagging(rows: Rows, curation: Curation) -> None:
    paper = curation.id
    rows[schema.paper_topics] += [
        _Topic(
            paper_id=paper, topic=each.name, area=each.path[0], path=" > ".join(each.path), rank=at, status=each.status
        )
        for at, each in enumerate(live(curation.topics), 1)
    ]
    rows[schema.paper_benchmarks] += [
        _Benchmark(paper_id=paper, benchmark=each.name, role=each.role, status=each.status)
        for each in live(curation.benchmarks)
    ]
    rows[schema.paper_methods] += [
        _Method(paper_id=paper, method=each.name, status=each.status) for each in live(curation.methods)
    ]
    rows[schema.paper_tags] += [_Tag(paper_id=paper, tag=tag) for tag in curation.tags]
    for cell in curation.columns:
        number = amount(cell.value) if cell.kind == Column.Kind.NUMBER else None
        rows[schema.paper_columns].append(_Cell(paper_id=paper, name=cell.name, value=cell.value, number=number))


def _add_claim(rows: Rows, claim: ClaimEntry, paper: str | None) -> None:
    rows[schema.claims].append(
        _Claim(
            id=claim.id,
            paper_id=paper,
            kind=claim.kind,
            quote=claim.quote,
            quoted_from=claim.quoted_from,
            source=claim.source,
            benchmark=_listed(claim.benchmarks),
            status=claim.status,
            decided_by=claim.decided_by,
            decided_at=claim.decided_at,
        )
    )
    for each in claim.compared_with:
        rows[schema.comparisons].append(
            _Comparison(claim_id=claim.id, method=each.method, paper_id=paper, outcome=each.outcome)
        )
    for at, result in enumerate(claim.results, 1):
        rows[schema.results].append(
            _Result(
                claim_id=claim.id,
                position=at,
                paper_id=paper,
                value=result.value,
                high=result.high,
                unit=result.unit,
                type=result.type,
                bound=result.bound,
                metric=result.metric,
                benchmark=_listed(result.benchmarks),
                baseline=_listed(result.baselines),
                system=result.system,
                condition=result.condition,
                status=claim.status,
                direction=direction(result) or None,
                figure=figure(result),
            )
        )


def _annotations(ids: list[int]) -> Iterator[tuple[Any, ...]]:
    for note in Annotation.objects.filter(pk__in=ids).select_related("paper", "claim", "author", "resolved_by"):
        yield _Annotation(
            id=note.pk,
            paper_id=note.paper.public_id,
            claim_id=note.claim.public_id if note.claim and note.claim.status in LIVE else None,
            reply_to=note.reply_to_id,
            author=note.author.username,
            kind=note.kind,
            body=note.body,
            quote=note.quote or None,
            rating=note.rating,
            confidence=note.confidence,
            resolved_by=note.resolved_by.username if note.resolved_by else None,
            created_at=note.created_at,
        )


def _listed(names: list[str]) -> str | None:
    return "; ".join(names) or None
