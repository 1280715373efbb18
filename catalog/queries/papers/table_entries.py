"""Stored PDFs, tables and references as the entries that file formats write."""

from collections.abc import Iterable, Iterator
from typing import Any

from django.db.models import QuerySet
from msgspec import UNSET

from catalog.batching import batches
from catalog.formats.curation import Curation
from catalog.formats.pdf_entries import CitedEntry, DocumentEntry, TableCellEntry, TableEntry, TableResultEntry
from catalog.index.ids import among
from catalog.models import Document, PaperTable, Reference, TableResult
from catalog.queries.papers.citations import cited_papers
from catalog.queries.papers.claim_entries import JUDGEMENT, judgement
from catalog.text.names import title_key

_PAPERS_WITH_TABLES_A_BATCH = 50  # each may have thousands of cells
_OF_A_DOCUMENT = (
    *("sha256", "name", "pages", "size", "arxiv_version", "is_current", "failure", "created_at"),
    *("is_supplement", "filled_fields", "edited_fields"),
)
_OF_A_REFERENCE = ("title", "text", "first_author", "year", "arxiv", "doi")
_OF_A_TABLE = ("number", "page", "caption", "kind", "systems_are_columns", "header_rows", "rules_above")
# By the name in a file.
_OF_A_RESULT = {
    **{name: name for name in ("value", "written", "system", "metric", "condition", "error", "unit", "is_ablation")},
    **{name: name for name in ("row", "column", "part", "edited_fields")},
    **{"own": "is_own", "benchmark_slug": "benchmark__slug", "method": "method__name", "method_slug": "method__slug"},
}


def batches_with_tables(paper_ids: Iterable[int], size: int) -> Iterator[list[int]]:
    """In their order. A batch is smaller if many of its papers have tables."""
    for batch in batches(paper_ids, size):
        large = set(PaperTable.objects.filter(paper__in=among(batch)).order_by().values_list("paper", flat=True))
        starts = [at for at, pk in enumerate(batch) if pk in large][::_PAPERS_WITH_TABLES_A_BATCH][1:]
        yield from (batch[start:end] for start, end in zip([0, *starts], [*starts, None], strict=True))


def documents(curations: dict[int, Curation]) -> None:
    for pk, *values in Document.objects.filter(paper__in=among(curations)).values_list("paper", *_OF_A_DOCUMENT):
        fields = _known(_OF_A_DOCUMENT, values)
        fields["name"] = fields["name"] or ""
        curations[pk].documents.append(DocumentEntry(**fields))


def references(curations: dict[int, Curation]) -> None:
    stored = list(Reference.objects.filter(paper__in=among(curations)))
    cited = cited_papers(stored)
    for reference in stored:
        fields = _known(_OF_A_REFERENCE, [getattr(reference, name) for name in _OF_A_REFERENCE])
        paper = cited[reference.pk].public_id if reference.pk in cited else None
        curations[reference.paper_id].references.append(CitedEntry(paper=paper, **fields))


def tables(curations: dict[int, Curation], with_cells: bool = True) -> None:
    """After `references`, which their numbers point at."""
    found: dict[int, tuple[TableEntry, dict[str, int]]] = {}
    cited: dict[int, dict[str, int]] = {}
    stored = PaperTable.objects.filter(paper__in=among(curations))
    cells = dict(stored.values_list("pk", "cells")) if with_cells else {}
    for row in stored.values("pk", "paper", "public_id", "box", *_OF_A_TABLE, *JUDGEMENT):
        fields: dict[str, Any] = {name: row[name] for name in _OF_A_TABLE} | {"caption": row["caption"] or None}
        entry = TableEntry(
            id=row["public_id"],
            box=tuple(row["box"]) or None,
            cells=[TableCellEntry(*cell) for cell in cells.get(row["pk"], ())],
            **fields,
            **judgement([row[name] for name in JUDGEMENT]),
        )
        curation = curations[row["paper"]]
        curation.tables.append(entry)
        if row["paper"] not in cited:
            titled = [(title_key(each.title), at) for at, each in enumerate(curation.references) if each.title]
            cited[row["paper"]] = {key: at for key, at in reversed(titled) if key}
        found[row["pk"]] = entry, cited[row["paper"]]
    numbers = TableResult.objects.filter(table__in=among(found)) if found else TableResult.objects.none()
    for result, table, cited_key in result_entries(numbers, "table", "cited_key"):
        entry, places = found[table]
        result.reference = places.get(cited_key)
        entry.results.append(result)


def result_entries(results: QuerySet[TableResult], *more: str) -> Iterator[tuple[Any, ...]]:
    """Each followed by its values of `more`."""
    rows: Any = results.values_list("benchmark__name", "is_rejected", *_OF_A_RESULT.values(), *more)
    for benchmark, is_rejected, *values in rows:
        fields = _known(_OF_A_RESULT, values)
        fields |= {"benchmarks": [benchmark] if benchmark else [], "is_rejected": is_rejected or UNSET}
        yield TableResultEntry(**fields), *values[len(_OF_A_RESULT) :]


def _known(names: Iterable[str], values: Iterable[Any]) -> dict[str, Any]:
    """Unknown is None in a file, where the database has an empty text."""
    return {name: None if value == "" else value for name, value in zip(names, values, strict=False)}
