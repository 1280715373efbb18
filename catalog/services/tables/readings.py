"""A table with its numbers, as it is stored or as it was just read."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from math import isfinite
from typing import Any, TypeVar

from django.db.models import QuerySet
from msgspec.structs import astuple

from catalog.extraction.tables.findings import FoundTable, FoundTableResult
from catalog.index.ids import among
from catalog.models import Annotation, Document, Origin, PaperTable, Reference, Row, Status, TableResult
from catalog.models.tables import TABLE_EXTRACTOR
from catalog.models.taxonomy import MAX_NAME_LENGTH
from catalog.pdf.layout import Box, Table, TableCell
from catalog.services import bulk
from catalog.services.history import Changes
from catalog.text.storable import storable

MAX_CAPTION_LENGTH = 10_000

R = TypeVar("R", bound=Row)
Place = tuple[int, int, int]  # of a number: its row, its column, and which of its cell's it is


@dataclass(eq=False, slots=True)
class Reading:
    table: PaperTable
    results: list[TableResult] = field(default_factory=list)
    annotations: list[Annotation] = field(default_factory=list)  # private ones too

    @property
    def has_corrected_numbers(self) -> bool:
        return any(result.edited_fields for result in self.results)

    @property
    def is_checked(self) -> bool:
        """A person decided on it or corrected it."""
        return not self.table.is_untouched or self.has_corrected_numbers

    @property
    def is_touched(self) -> bool:
        return self.is_checked or bool(self.annotations)

    def copy(self) -> "Reading":
        return Reading(copy_of(self.table), [copy_of(result) for result in self.results])


def place_of(result: TableResult | FoundTableResult) -> Place:
    return result.row, result.column, result.part


def copy_of(row: R, /, **values: Any) -> R:
    """Unsaved."""
    return bulk.new_row(type(row), **_values(row) | values)


def stored_readings(tables: QuerySet[PaperTable]) -> list[Reading]:
    readings = {table.pk: Reading(table) for table in tables}
    if readings:
        for result in TableResult.objects.filter(table__in=among(readings)):
            result.table = readings[result.table_id].table
            readings[result.table_id].results.append(result)
        for annotation in Annotation.objects.filter(table__in=among(readings)):
            readings[annotation.table_id or 0].annotations.append(annotation)
    return list(readings.values())


def new_reading(document: Document, table: Table, found: FoundTable) -> Reading:
    """Without numbers so far."""
    return Reading(
        bulk.new_row(
            PaperTable,
            paper_id=document.paper_id,
            status=Status.SUGGESTED,
            origin=Origin.EXTRACTED,
            extractor=TABLE_EXTRACTOR,
            document=document.sha256,
            number=fitted(table.number, 20),
            page=table.page,
            kind=found.kind,
            systems_are_columns=found.systems_are_columns,
            header_rows=table.header_rows,
            caption=fitted(table.caption, MAX_CAPTION_LENGTH),
            box=_rounded(table.box),
            rules_above=list(table.rules_above),
            cells=list(map(_stored_cell, table.cells)),
        )
    )


def new_result(found: FoundTableResult, references: list[Reference]) -> TableResult:
    """Without its benchmark and method so far."""
    is_cited = found.reference is not None and 0 <= found.reference < len(references)
    return bulk.new_row(
        TableResult,
        row=found.row,
        column=found.column,
        part=found.part,
        value=float(found.value),
        written=fitted(found.written, 40),
        error=fitted(found.error, 40),
        unit=fitted(found.unit, 30),
        system=fitted(found.system),
        is_own=found.is_own,
        cited_key=references[found.reference or 0].title_key if is_cited else "",
        metric=fitted(found.metric),
        condition=fitted(found.condition),
        is_ablation=found.is_ablation,
    )


def fitted(text: str, length: int = MAX_NAME_LENGTH) -> str:
    return storable(text)[:length] if text else ""


def insert_readings(changes: Changes, readings: list[Reading]) -> None:
    changes.create_many([reading.table for reading in readings])
    _insert_results(changes, ((reading.table, result) for reading in readings for result in reading.results))


def overwrite(changes: Changes, stored: Reading, new: Reading, successors: dict[int, Place] | None = None) -> None:
    """Rows keep their ids, which the new ones get too. `successors` has the new place for each stored number's id.

    Without it, a number stays in its place.
    """
    changes.update(stored.table, **_values(new.table, but=("public_id", "paper")))
    by_place = {place_of(r) if successors is None else successors.get(r.pk): r for r in stored.results}
    for result in new.results:
        if before := by_place.get(place_of(result)):
            result.pk = before.pk
            values = _values(result, but=("table", *TableResult.derived_fields))
            changes.update_fields(before, {name: now for name, now in values.items() if vars(before)[name] != now})
    kept = {result.pk for result in new.results}
    changes.delete([result for result in stored.results if result.pk not in kept])
    _insert_results(changes, ((stored.table, result) for result in new.results if result.pk is None))


def _insert_results(changes: Changes, results: Iterable[tuple[PaperTable, TableResult]]) -> None:
    rows = []
    for table, result in results:
        result.table_id = table.pk
        result.derive()
        rows.append(result)
    changes.create_many(rows)


def _values(row: Row, but: tuple[str, ...] = ()) -> dict[str, Any]:
    left_out = ("id", "version", *but)
    return {each.attname: vars(row)[each.attname] for each in row._meta.fields if each.name not in left_out}


def _stored_cell(cell: TableCell) -> list[Any]:
    """As it comes back from the database, so that the two compare equal."""
    row, column, text, box, row_span, column_span, marks, *rest = astuple(cell)
    return [row, column, storable(text), _rounded(box), row_span, column_span, marks and storable(marks), *rest]


def _rounded(box: Box) -> list[float]:
    return [round(edge * 100) / 100 if isfinite(edge) else 0.0 for edge in box]
