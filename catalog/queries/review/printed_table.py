"""A table's cells as they are printed: which of them name a row or a column, and where they stand on the page."""

import re
from collections import defaultdict
from collections.abc import Iterable

from catalog.extraction.tables.numbers import CellNumber, is_missing, numbers_in
from catalog.models import PaperTable
from catalog.pdf.layout import Box, TableCell
from catalog.queries.review.table_regions import Region

_BESIDE_A_NAME = re.compile(r" ?(?:\[[^\[\]]{1,60}\]|\([^()]{0,80}(?:19|20)[0-9]{2}[a-z]?\)|\([Oo]urs\))")


class PrintedTable:
    def __init__(self, table: PaperTable) -> None:
        self.table = table
        self.cells = table.read_cells
        self.by_place = {(cell.row, cell.column): cell for cell in self.cells}
        self.header = [cell for cell in self.cells if cell.row < table.header_rows]
        body = [cell for cell in self.cells if cell.row >= table.header_rows]
        # The first column names the rows, even where it does so by numbers.
        self.numbers: dict[tuple[int, int], list[CellNumber]] = {
            (cell.row, cell.column): found for cell in body if cell.column and (found := numbers_in(cell.text))
        }
        self.rows_with_numbers = {row for row, _ in self.numbers}
        self.columns_with_numbers = {column for _, column in self.numbers}
        self._end = max((cell.row + 1 for cell in self.cells), default=0)
        first_with_numbers = min(self.columns_with_numbers, default=1)
        self._by_row: dict[int, list[TableCell]] = defaultdict(list)
        for cell in body:
            self._by_row[cell.row].append(cell)
        self._headings = {row for row, cells in self._by_row.items() if is_heading(cells)}
        # Where a table has parts one below the other, each with headers of its own.
        self._later_headers = {
            cell.row
            for cell in body
            if cell.row not in self.rows_with_numbers
            and cell.column >= first_with_numbers
            and not is_missing(cell.text)
        }
        self._labels: dict[int, list[TableCell]] = defaultdict(list)
        for cell in body:
            if cell.column < first_with_numbers and not is_missing(cell.text):
                for row in range(cell.row, min(cell.row + cell.row_span, self._end)):
                    self._labels[row].append(cell)

    def row_label(self, row: int) -> str:
        """Its own, rather than that of a group that it is in."""
        return min(labels, key=lambda cell: cell.row_span).text if (labels := self._labels.get(row)) else ""

    def column_labels(self, column: int) -> list[str]:
        """From the top down."""
        return [cell.text for cell in self.header if cell.column <= column < cell.column + cell.column_span]

    def labels_beside(self, row: int) -> list[str]:
        """From the left, with those of the groups that it is in."""
        return [cell.text for cell in sorted(self._labels.get(row, ()), key=lambda cell: cell.column)]

    def labels_above(self, row: int, column: int) -> list[str]:
        """Those of a cell's column. In a table of several parts, those of its part."""
        over = [
            cell
            for cell in self.cells
            if cell.row < row and cell.column <= column < cell.column + cell.column_span and self.is_later_header(cell)
        ]
        start = max((each + 1 for each in self.rows_with_numbers if over and each < over[-1].row), default=0)
        later = [cell.text for cell in over if cell.row >= start]
        return later if start else [*self.column_labels(column), *later]

    def region_named_by(self, cell: TableCell) -> Region:
        """What a header, a row's label or a heading between rows stands for."""
        if cell.row < self.table.header_rows:
            return Region.of_columns(cell.column, cell.column_span)
        if self.is_later_header(cell):
            return Region(self.part_from(cell.row), range(cell.column, cell.column + cell.column_span))
        if cell.row in self._headings:
            end = min((row for row in self._headings if row > cell.row), default=self._end)
            return Region.of_rows(cell.row, end - cell.row)
        return Region.of_rows(cell.row, cell.row_span)

    def is_later_header(self, cell: TableCell) -> bool:
        return cell.row in self._later_headers and cell.column in self.columns_with_numbers

    def part_from(self, row: int) -> range:
        """The rows from this one down to the next headers below its numbers, or to the end."""
        first = min((each for each in self.rows_with_numbers if each >= row), default=self._end)
        return range(row, max(min((each for each in self._later_headers if each > first), default=self._end), row + 1))

    def group_of(self, row: int) -> range:
        """The rows between the two rules or headings around it. Empty if that is all rows."""
        edges = {self.table.header_rows, *self.table.rules_above, *self._headings, self._end}
        first = max((edge for edge in edges if edge <= row), default=row)
        end = min((edge for edge in edges if edge > row), default=row + 1)
        return range(first, end) if end - first < self._end - self.table.header_rows else range(0)

    def box_of(self, region: Region) -> Box | None:
        cells = [cell for cell in self.cells if region.holds(cell.row, cell.column)]
        if region.columns and not region.cell:
            cells = [cell for cell in cells if cell.column + cell.column_span <= region.columns.stop]
        return box_around(cell.box for cell in cells)

    def name_of(self, region: Region) -> str:
        """As in "the column “F1”"."""
        if region.cell:
            cell = self.by_place.get(region.cell)
            return f"the cell “{cell.text[:40]}”" if cell else "a cell"
        part = "" if region.part is None else f"number {region.part + 1} of each cell of "
        if region.rows and region.columns:
            return f"{part}{self.name_of(Region(columns=region.columns))} in {self.name_of(Region(rows=region.rows))}"
        if region.rows:
            labels = [self.row_label(row) for row in region.rows[: self._end] if row in self.rows_with_numbers]
            return part + _lines("row", labels)
        if region.columns:
            last = max((cell.column for cell in self.cells), default=0)
            return part + _lines("column", [" ".join(self.column_labels(at)) for at in region.columns[: last + 1]])
        return "every number"


def is_heading(row: list[TableCell]) -> bool:
    """Whether a row of the body only heads those below it."""
    return len(row) == 1 and row[0].column_span > 1 and not numbers_in(row[0].text)


def bare_label(label: str) -> str:
    """Without its citation, or "(ours)"."""
    return _BESIDE_A_NAME.sub("", label).strip() or label


def box_around(boxes: Iterable[Box]) -> Box | None:
    if not (sides := list(zip(*boxes, strict=True))):
        return None
    return min(sides[0]), min(sides[1]), max(sides[2]), max(sides[3])


def _lines(noun: str, labels: list[str]) -> str:
    if len(labels) <= 1:
        return f"the {noun} “{labels[0][:60]}”" if any(labels) else f"a {noun}"
    ends = f", from “{labels[0][:40]}” to “{labels[-1][:40]}”" if labels[0] and labels[-1] else ""
    return f"{len(labels)} {noun}s{ends}"
