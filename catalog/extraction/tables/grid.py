"""Which of a table's rows hold numbers, and which of its columns hold scores or labels."""

import re
from collections import defaultdict
from collections.abc import Iterator
from itertools import groupby, pairwise

from catalog.extraction.tables import label_words, metric_words
from catalog.extraction.tables.numbers import CellNumber, is_missing, numbers_in
from catalog.pdf.layout import Table, TableCell

MAX_COLUMNS = 60
MAX_ROWS = 300
MAX_LABEL = 160
_CITED_YEAR = re.compile(r"\((?:19|20)\d\d\)")
_SIZES = frozenset("kKmMB")


class Grid:
    def __init__(self, table: Table) -> None:
        self.rules = set(table.rules_above)
        self.rows: dict[int, list[TableCell]] = defaultdict(list)
        self._numbers: dict[str, list[CellNumber]] = {}
        for cell in table.cells:
            if cell.row < MAX_ROWS and cell.column < MAX_COLUMNS and cell.text.strip():
                self.rows[cell.row].append(cell)
        first = self._first_body_row(table.header_rows)
        self.header = [cells for row, cells in sorted(self.rows.items()) if row < first]
        self.body = [row for row in sorted(self.rows) if row >= first]
        later_header = {row for row in table.later_header_rows if not self._has_gaps_and_scores(row)}
        self.data_rows = dict.fromkeys(row for row in self.body if row not in later_header and self._has_numbers(row))
        self.columns: dict[int, list[TableCell]] = defaultdict(list)
        for row in self.data_rows:
            for cell in self.rows[row]:
                self.columns[cell.column].append(cell)
        self.titles = {column: self._title(column) for column in self.columns}
        self.values = self._value_columns()
        self.labels = sorted(set(self.columns) - set(self.values))
        self.groups = self._groups()

    def numbers(self, cell: TableCell) -> list[CellNumber]:
        if cell.text not in self._numbers:
            self._numbers[cell.text] = numbers_in(cell.text)
        return self._numbers[cell.text]

    def _has_numbers(self, row: int) -> bool:
        return any(
            self.numbers(cell) for cell in self.rows[row] if cell.column and not _CITED_YEAR.fullmatch(cell.text)
        )

    def _has_gaps_and_scores(self, row: int) -> bool:
        """A header has no dashes among its numbers."""
        texts = [cell.text for cell in self.rows.get(row, ()) if cell.column]
        return any(map(is_missing, texts)) and any("." in text and numbers_in(text) for text in texts)

    def _first_body_row(self, header_rows: int) -> int:
        """The finder's, unless it took scores for a header."""
        for row in sorted(self.rows):
            scores = [cell for cell in self.rows[row] if self.numbers(cell) and "." in cell.text[:-2]]
            if 0 < row < header_rows and len(scores) > 1 and all(len(cell.text) > 3 for cell in scores):
                return row
            if row >= header_rows:
                break
        return header_rows or int(bool(self.rows) and not self._has_numbers(min(self.rows)))

    def _title(self, column: int) -> str:
        """Without what stands over other columns too, unless that is all."""
        above = [cell for cells in self.header for cell in cells if 0 <= column - cell.column < cell.column_span]
        return " ".join(cell.text for cell in [each for each in above if each.column_span == 1] or above[-1:])[
            :MAX_LABEL
        ]

    def _value_columns(self) -> list[int]:
        numeric = []
        for column, cells in sorted(self.columns.items()):
            filled = [cell for cell in cells if not is_missing(cell.text)]
            if filled and 2 * sum(bool(self.numbers(cell)) for cell in filled) > len(filled) - (column > 0):
                numeric.append(column)
        values = [column for column in numeric if not self._describes(column)]
        # What is varied, such as a number of layers, comes first or before the names.
        names = min((column for column in self.columns if column not in numeric), default=0)
        varied = [
            c for c in values[:-1] if (c == min(self.columns) or c < names < values[-1]) and not self._has_scores(c)
        ]
        values = [column for column in values if column not in varied]
        return values[1:] if len(values) > 1 and self._is_varied(values[0]) and self._has_scores(values[1]) else values

    def _is_varied(self, column: int) -> bool:
        """Small whole numbers that rise from row to row, or from row to row of each group."""
        numbers = [number for cell in self.columns[column] for number in self.numbers(cell)]
        if len(numbers) < 3 or not all(
            each.written.isdigit() and each.value <= 100 and not each.unit for each in numbers
        ):
            return False
        is_orderly = all(
            after.value > each.value or after.value == numbers[0].value for each, after in pairwise(numbers)
        )
        title = self.titles[column]
        return is_orderly and not metric_words.METRIC_HEAD.search(title) and not metric_words.is_cost(title)

    def _has_scores(self, column: int) -> bool:
        written = [number.written for cell in self.columns[column] for number in self.numbers(cell)]
        decimals = {len(each.partition(".")[2]) for each in written}
        return len(decimals) == 1 and all("." in each and len(each) > 3 for each in written)

    def _describes(self, column: int) -> bool:
        """Its numbers are a size, a year or a setting."""
        numbers = [number for cell in self.columns[column] for number in self.numbers(cell)]
        title = self.titles[column]
        if metric_words.COST.search(title):
            return False
        if 2 * sum(number.unit in _SIZES for number in numbers) > len(numbers):
            return True
        if label_words.NO_SCORE.search(title):
            has_scores = self._has_scores(column) and not label_words.SIZE.search(title)
            return not has_scores and (not metric_words.METRIC_HEAD.search(title) or "learning rate" in title.lower())
        return bool(label_words.SYMBOL.fullmatch(title)) and all(
            number.value.is_integer() or (0 < number.value < 1 and len(number.written) < 4) for number in numbers
        )

    def _groups(self) -> dict[int, int]:
        groups, count = {}, 0
        for row in self.body:
            count += row in self.rules or row not in self.data_rows
            groups[row] = count
        return groups

    def labels_of(self, value_column: int) -> dict[int, int]:
        """Its columns of labels, each with its like in the first half of a table that is set as two, side by side."""
        if not self.labels:
            return {}
        first = self.labels[0]
        starts = [
            c for c in self.labels if c == first or (c - 1 in self.values and self.titles[c] == self.titles[first])
        ]
        start = max((each for each in starts if each < value_column), default=first)
        stop = min((each for each in starts if each > start), default=MAX_COLUMNS)
        return {each: each - start + first for each in self.labels if start <= each < stop}

    def filled(self, column: int) -> dict[int, str]:
        """The column's label for each row. One that stands for several rows is printed at their top or middle."""
        cells = self.columns[column]
        labels = {
            row: cell.text[:MAX_LABEL]
            for cell in cells
            for row in range(cell.row, cell.row + min(cell.row_span, MAX_ROWS))
        }
        details = [other for other in self.labels if column < other < self.values[0]]
        if not details or any(cell.text in label_words.TICKS for cell in cells):
            return labels
        groups = [list(group) for _, group in groupby(self.data_rows, self.groups.__getitem__)]
        if any(labels.keys().isdisjoint(rows) for rows in groups):
            repeats = self._repeats(details[0])
            groups = repeats if len(repeats) == len(cells) > 1 else groups
        for rows in groups:
            for run, label in _runs(rows, labels):
                labels |= dict.fromkeys(run, label)
        return labels

    def _repeats(self, column: int) -> list[list[int]]:
        """The runs of rows that each begin with the column's first label."""
        runs: list[list[int]] = []
        for cell in self.columns[column]:
            if cell.text == self.columns[column][0].text:
                runs.append([])
            runs[-1].append(cell.row)
        return runs


def _runs(rows: list[int], labels: dict[int, str]) -> Iterator[tuple[list[int], str]]:
    """The rows of one group that each of its labels stands for."""
    labelled = [at for at, row in enumerate(rows) if row in labels]
    if len(labelled) in (0, len(rows)):
        return
    is_centred = labelled[0] > 0 and len(rows) % len(labelled) == 0
    size = len(rows) // len(labelled)
    starts = [size * at for at in range(len(labelled))] if is_centred else [0, *labelled[1:]]
    for label, start, stop in zip([labels[rows[at]] for at in labelled], starts, [*starts[1:], len(rows)], strict=True):
        yield rows[start:stop], label
