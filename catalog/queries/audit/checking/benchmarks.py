"""Finds the cited papers' benchmarks in a table whose reader knew none, as that knows only the common ones."""

from collections import defaultdict
from collections.abc import Iterable

from msgspec import structs

from catalog.extraction.tables.findings import FoundTable, FoundTableResult
from catalog.pdf.layout import Layout, Table
from catalog.queries.audit.table_numbers import TableNumbers
from catalog.text.names import name_key, words

_LONGEST_NAME = 5  # words
_LONGEST_TEXT = 600


def with_benchmarks(layout: Layout, numbers: TableNumbers, benchmarks: Iterable[str]) -> list[FoundTable]:
    names = {key: name for name in sorted(benchmarks) if len(key := name_key(name)) > 2 and not name.islower()}
    return [
        _completed(table, found, names) if names and not all(each.benchmark for each in found.results) else found
        for table, found in zip(layout.tables, numbers.findings.tables, strict=True)
    ]


def _completed(table: Table, found: FoundTable, names: dict[str, str]) -> FoundTable:
    """By the column's header, or the row's label where the systems are columns, or else by the caption."""
    are_columns = found.systems_are_columns
    lines = {each.row if are_columns else each.column for each in found.results}
    first = min(each.column if are_columns else each.row for each in found.results)
    named: dict[int, set[str]] = defaultdict(set)
    for cell in table.cells:
        if are_columns and cell.column < first:
            named[cell.row] |= _named(cell.text, names)
        elif not are_columns and cell.row < first:
            for column in lines.intersection(range(cell.column, cell.column + cell.column_span)):
                named[column] |= _named(cell.text, names)
    has_none = not any(named.values()) and not any(each.benchmark for each in found.results)
    in_caption = _named(table.caption, names) if has_none else set()

    def completed(result: FoundTableResult) -> FoundTableResult:
        said = named[result.row if are_columns else result.column] or in_caption
        if result.benchmark or len(said) != 1:
            return result
        [name] = said
        return structs.replace(result, benchmark=name, condition=result.condition.replace(name, "").strip(" ,"))

    return structs.replace(found, results=tuple(map(completed, found.results)))


def _named(text: str, names: dict[str, str]) -> set[str]:
    """The longest at each place: "A-OKVQA" does not name OKVQA."""
    said, found, at = words(text[:_LONGEST_TEXT]), set(), 0
    while at < len(said):
        length = next((n for n in range(_LONGEST_NAME, 0, -1) if "".join(said[at : at + n]) in names), 0)
        if length:
            found.add(names["".join(said[at : at + length])])
        at += length or 1
    return found
