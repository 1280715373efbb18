"""A table's grid in; its numbers out, each with the labels that stand beside and above it."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import groupby
from typing import Literal, NamedTuple

from catalog.extraction.tables import words
from catalog.extraction.tables.headers import column_headers
from catalog.extraction.tables.numbers import CellNumber, is_missing, numbers_in
from catalog.pdf.layout import Table, TableCell

MAX_COLUMNS = 60
MAX_ROWS = 300
MAX_LABEL = 160


class Axis(NamedTuple):
    """A column of labels, a row of the header, or the headings over groups of rows."""

    kind: Literal["column", "header", "heading"]
    at: int = 0


@dataclass(slots=True)
class Entry:
    """A cell with numbers."""

    cell: TableCell
    numbers: list[CellNumber]
    labels: dict[Axis, str]
    group: int  # counts the rules and headings above it
    marks: str  # of its row's labels


@dataclass(slots=True)
class Structure:
    entries: list[Entry] = field(default_factory=list)
    titles: dict[Axis, str] = field(default_factory=dict)

    def axes(self) -> dict[Axis, list[str]]:
        """Each with its different labels, in their order."""
        found: dict[Axis, dict[str, None]] = defaultdict(dict)
        for entry in self.entries:
            for axis, label in entry.labels.items():
                found[axis][label] = None
        return {axis: list(labels) for axis, labels in found.items()}


def structure_of(table: Table) -> Structure:
    return _Grid(table).structure()


class _Grid:
    def __init__(self, table: Table) -> None:
        self.rules = set(table.rules_above)
        self.rows: dict[int, list[TableCell]] = defaultdict(list)
        self.numbers: dict[TableCell, list[CellNumber]] = {}
        for cell in table.cells:
            if cell.row < MAX_ROWS and cell.column < MAX_COLUMNS and cell.text.strip():
                self.rows[cell.row].append(cell)
                self.numbers[cell] = numbers_in(cell.text)
        self.first_body_row = self._first_body_row(table.header_rows)
        self.header = [cells for row, cells in sorted(self.rows.items()) if row < self.first_body_row]
        self.body = [row for row in sorted(self.rows) if row >= self.first_body_row]
        self.data_rows = [row for row in self.body if self._has_numbers(row)]
        self.columns: dict[int, list[TableCell]] = defaultdict(list)
        for row in self.data_rows:
            for cell in self.rows[row]:
                self.columns[cell.column].append(cell)
        self.titles = {column: self._title(column) for column in self.columns}
        self.values = self._value_columns()

    def _has_numbers(self, row: int) -> bool:
        return any(self.numbers[cell] for cell in self.rows[row] if cell.column or len(self.rows[row]) > 1)

    def _first_body_row(self, header_rows: int) -> int:
        """The finder's, unless it took scores for a header."""
        for row in sorted(self.rows):
            if row >= header_rows:
                break
            scores = [cell for cell in self.rows[row] if self.numbers[cell] and "." in cell.text[:-2]]
            if row and len(scores) > 1 and all(len(cell.text) > 3 for cell in scores):
                return row
        return header_rows or int(bool(self.rows) and not self._has_numbers(min(self.rows)))

    def _title(self, column: int) -> str:
        above = (
            cell for cells in self.header for cell in cells if cell.column <= column < cell.column + cell.column_span
        )
        return " ".join(cell.text for cell in above)[:MAX_LABEL]

    def _value_columns(self) -> list[int]:
        numeric = []
        for column, cells in sorted(self.columns.items()):
            filled = [cell for cell in cells if not is_missing(cell.text)]
            if filled and 2 * sum(bool(self.numbers[cell]) for cell in filled) > len(filled) - (column > 0):
                numeric.append(column)
        values = [column for column in numeric if not self._describes(column)]
        if values and values[0] == min(self.columns) and len(self.columns) > 1 and not self._has_scores(values[0]):
            del values[0]  # what is varied, such as a number of layers
        return values

    def _has_scores(self, column: int) -> bool:
        written = [number.written for cell in self.columns[column] for number in self.numbers[cell]]
        return (
            all("." in each and len(each) > 3 for each in written)
            and len({len(each.partition(".")[2]) for each in written}) == 1
        )

    def _describes(self, column: int) -> bool:
        """Its numbers are a size, a year or a setting."""
        numbers = [number for cell in self.columns[column] for number in self.numbers[cell]]
        own_title = next(
            (c.text for cells in self.header[::-1] for c in cells if c.column == column and c.column_span == 1), ""
        )
        is_cost = words.COST.search(self.titles[column])
        if not is_cost and 2 * sum(number.unit in ("k", "K", "M", "m", "B") for number in numbers) > len(numbers):
            return True
        if words.NO_SCORE.search(own_title) and not is_cost:
            return not words.METRIC_HEAD.search(own_title) or own_title.lower().endswith("learning rate")
        return bool(words.SYMBOL.fullmatch(own_title)) and not self._has_scores(column)

    def structure(self) -> Structure:
        found = Structure()
        if not self.values:
            return found
        groups = self._groups()
        blocks = self._blocks()
        beside = {column: self._filled(column, groups) for column in self.columns if column not in self.values}
        header = self.header
        above, heading, follows_data = column_headers(header, self.values), "", False
        found.titles = {Axis("column", column): self.titles[column] for column in beside}
        for row in self.body:
            cells = self.rows[row]
            if not self._has_numbers(row):
                if self._is_header(cells):
                    header = self._replaced(header, cells, follows_data)
                    above = column_headers(header, self.values)
                    follows_data = False
                    if cells[0].column < self.values[0] and cells[0].text not in self.titles.get(cells[0].column, ""):
                        heading = cells[0].text[:MAX_LABEL]
                elif not any(is_missing(cell.text) for cell in cells):
                    heading = " ".join(cell.text for cell in cells)[:MAX_LABEL]
                continue
            follows_data = True
            marks = "".join(cell.marks for cell in cells if cell.column in beside)
            for cell in cells:
                if cell.column in above and self.numbers[cell]:
                    labels = {Axis("heading"): heading} if heading else {}
                    for column, like in blocks[cell.column].items():
                        if text := beside[column].get(row):
                            labels[Axis("column", like)] = text
                    labels |= {Axis("header", level): text[:MAX_LABEL] for level, text in above[cell.column].items()}
                    found.entries.append(Entry(cell, self.numbers[cell], labels, groups[row], marks))
        return found

    def _is_header(self, cells: list[TableCell]) -> bool:
        over_values = [cell for cell in cells if cell.column >= self.values[0] and not is_missing(cell.text)]
        return len(over_values) > 1 or (len(over_values) == len(self.values) == 1 and len(cells) > 1)

    @staticmethod
    def _replaced(header: list[list[TableCell]], cells: list[TableCell], follows_data: bool) -> list[list[TableCell]]:
        """A header that comes again within the body takes the place of the row that it is most like."""
        if not follows_data and header and header[-1][0].row == cells[0].row - 1:
            return [*header, cells]
        level = min(range(len(header)), key=lambda at: abs(len(header[at]) - len(cells)), default=0)
        if not follows_data:
            level = next((at + 1 for at, old in enumerate(header) if old[0].row == cells[0].row - 1), level)
        return [*header[:level], cells, *header[level + 1 :]]

    def _groups(self) -> dict[int, int]:
        groups, count = {}, 0
        for row in self.body:
            count += row in self.rules or not self._has_numbers(row)
            groups[row] = count
        return groups

    def _blocks(self) -> dict[int, dict[int, int]]:
        """For each column of values, its columns of labels, each with the first that has the same title.

        A long table is often set as two halves side by side.
        """
        labels = sorted(set(self.columns) - set(self.values))
        if not labels:
            return {column: {} for column in self.values}
        first = labels[0]
        starts = [c for c in labels if c == first or (c - 1 in self.values and self.titles[c] == self.titles[first])]
        blocks = {}
        for column in self.values:
            start = max((each for each in starts if each < column), default=first)
            stop = min((each for each in starts if each > start), default=MAX_COLUMNS)
            blocks[column] = {each: each - start + first for each in labels if start <= each < stop}
        return blocks

    def _filled(self, column: int, groups: dict[int, int]) -> dict[int, str]:
        """The column's label for each row. One that stands for several rows is printed at their top or middle."""
        cells = [
            cell for row in self.body for cell in self.rows[row] if cell.column == column and row in self.data_rows
        ]
        labels = {
            row: cell.text[:MAX_LABEL]
            for cell in cells
            for row in range(cell.row, min(cell.row + cell.row_span, MAX_ROWS))
        }
        has_detail = any(
            other > column and other not in self.values for other in self.columns if other < self.values[0]
        )
        if not has_detail or any(cell.text in words.TICKS for cell in cells):
            return labels
        for _, group in groupby(self.data_rows, groups.__getitem__):
            rows = list(group)
            for run, label in _runs(rows, labels):
                labels |= dict.fromkeys(run, label)
        return labels


def _runs(rows: list[int], labels: dict[int, str]) -> Iterator[tuple[list[int], str]]:
    """The rows of one group that each of its labels stands for."""
    labelled = [at for at, row in enumerate(rows) if row in labels]
    if len(labelled) in (0, len(rows)):
        return
    is_centred = labelled[0] > 0 and len(rows) % len(labelled) == 0
    size = len(rows) // len(labelled)
    starts = [size * at for at in range(len(labelled))] if is_centred else [0, *labelled[1:]]
    for at, start, stop in zip(labelled, starts, [*starts[1:], len(rows)], strict=True):
        yield rows[start:stop], labels[rows[at]]
