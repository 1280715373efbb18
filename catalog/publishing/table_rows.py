"""A paper's PDFs, tables and references as rows of our tables."""

from collections.abc import Iterator
from typing import Any

from sqlalchemy import Table

from catalog.formats.curation import Curation, live
from catalog.formats.pdf_entries import TableEntry
from catalog.publishing import schema

Row = tuple[Table, tuple[Any, ...]]


def rows_of(curation: Curation) -> Iterator[Row]:
    paper = curation.id
    for document in curation.documents:
        yield _row(schema.paper_documents, document, paper_id=paper, pages=document.pages or None)
    for at, reference in enumerate(curation.references, 1):
        yield _row(schema.paper_references, reference, paper_id=paper, position=at, cited_paper_id=reference.paper)
    for table in live(curation.tables):
        yield _row(schema.paper_tables, table, paper_id=paper, document=table.document or None)
        yield from _numbers(table, paper)


def _numbers(table: TableEntry, paper: str | None) -> Iterator[Row]:
    for each in {(each.row, each.column, each.part): each for each in table.results if table.counts(each)}.values():
        yield _row(
            schema.table_results,
            each,
            table_id=table.id,
            row_index=each.row,
            column_index=each.column,
            paper_id=paper,
            written=each.written or "",
            is_own=each.own,
            benchmark=next(iter(each.benchmarks), None),
            is_ablation=each.is_ablation or table.kind == "ablation",
            reference=None if each.reference is None else each.reference + 1,
            status=table.status,
            is_corrected=bool(each.edited_fields),
        )


def _row(table: Table, entry: object, /, **values: Any) -> Row:
    """A column without a value here has the entry's field of its name."""
    names = table.columns.keys()
    return table, tuple(values[name] if name in values else getattr(entry, name) for name in names)
