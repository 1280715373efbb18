"""A paper's tables in JSON Lines, where rejected tables and numbers stand apart from the rest."""

import re
from dataclasses import dataclass, field, replace
from typing import Any

import msgspec
from msgspec import UNSET, structs

from catalog.formats.curation import Curation
from catalog.formats.pdf_entries import TableEntry, TableResultEntry
from catalog.formats.record import BadRecord

_MAX_PLACES = 250_000


@dataclass
class _Rejected:
    table_results: list[TableResultEntry] = field(default_factory=list)


def fields_of(tables: list[TableEntry]) -> tuple[list[Any], dict[str, Any]]:
    """The value of `tables`, and what `rejected` gains."""
    if not tables:
        return [], {}
    live: list[TableEntry] = []
    rejected: list[TableEntry] = []
    numbers = []
    for table in tables:
        entry = replace(table, results=list(filter(table.counts, table.results)))
        (rejected if table.status == "rejected" else live).append(entry)
        numbers += [
            structs.replace(result, table=table.id, is_rejected=bool(result.is_rejected))
            for result in table.results
            if not table.counts(result)
        ]
    return msgspec.to_builtins(live), msgspec.to_builtins({"tables": rejected, "table_results": numbers})


def take_rejected(curation: Curation, rejected: Curation, fields: dict[str, Any]) -> None:
    """Puts them among the others, and checks all. `fields` are those of `rejected`. Raises BadRecord."""
    curation.tables += [replace(table, status="rejected") for table in rejected.tables]
    by_id = {table.id: table for table in curation.tables}
    for result in msgspec.convert(fields, _Rejected).table_results if "table_results" in fields else ():
        if result.table is UNSET or result.table not in by_id:
            raise BadRecord("a number under `rejected.table_results` names no `table` of this paper")
        by_id[result.table].results.append(structs.replace(result, is_rejected=result.is_rejected is not False))
    for table in curation.tables:
        _check(table, len(curation.references))


def _check(table: TableEntry, references: int) -> None:
    cells = {(cell.row, cell.column) for cell in table.cells}
    rows, columns = (max((at[side] for at in cells), default=0) + 1 for side in (0, 1))
    if table.document and not re.fullmatch("[0-9a-f]{64}", table.document):
        raise BadRecord(f"the `document` of table {table.number} is no SHA-256 digest")
    if cells and table.header_rows > rows:
        raise BadRecord(f"table {table.number} has more `header_rows` than rows")
    if len(cells) < len(table.cells):
        raise BadRecord(f"table {table.number} has two cells in one place")
    if rows * columns > _MAX_PLACES or any(cell.row_span * cell.column_span > _MAX_PLACES for cell in table.cells):
        raise BadRecord(f"table {table.number} is too large; the limit is {_MAX_PLACES:,} cells, with the empty ones")
    places = [(each.row, each.column, each.part) for each in table.results if None not in (each.row, each.column)]
    if len(set(places)) < len(places):
        raise BadRecord(f"table {table.number} has two numbers with one `row`, `column` and `part`")
    if cells and any((result.row, result.column) not in cells for result in table.results):
        raise BadRecord(f"table {table.number} has a number whose `row` and `column` are none of its cells")
    if any(result.reference is not None and result.reference >= references for result in table.results):
        raise BadRecord(f"table {table.number} has a number whose `reference` is not among the paper's")
