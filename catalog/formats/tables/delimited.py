"""CSV and TSV, with any of the usual delimiters."""

import csv
import re
from collections import deque
from collections.abc import Iterator, Sequence
from functools import partial
from itertools import islice

from catalog.formats.other_texts import why_no_table
from catalog.formats.record import Item, Refusal
from catalog.formats.source import MAX_PARSED_LENGTH, TOO_LONG, Source
from catalog.formats.tables import lookalikes
from catalog.formats.tables.columns import ColumnMap, field_of
from catalog.formats.tables.header import best_header
from catalog.formats.tables.rows import MAX_ROWS_ABOVE_HEADER, InputRow, NoHeader, read_rows

_DELIMITERS = ",;\t|"
_NO_DELIMITER = "\x1f"  # for a table of one column
_MAX_LINES_OF_A_ROW = 20_000

csv.field_size_limit(MAX_PARSED_LENGTH)


class DelimitedTables:
    def __init__(self, mapping: ColumnMap) -> None:
        self.mapping = mapping

    def recognises(self, source: Source) -> bool:
        return self.holds_other_formats(source) if source.head.startswith("<") else bool(self._layout(source))

    def holds_other_formats(self, source: Source) -> bool:
        """Whether it is a table even though another format recognises it, by what stands in a cell or above them."""
        if not (layout := self._layout(source)):
            return False
        lines = lookalikes.row_lines(source.head, may_end_in_cell=True)
        split = partial(_split, delimiter=layout[0])
        if any(map(lookalikes.stands_outside_cells, lines, map(split, lines))):
            header = best_header(list(map(split, lines[:MAX_ROWS_ABOVE_HEADER])), _by_name(self.mapping))
            body = lines[header[0] + 1 if header else 0 :]
            return lookalikes.are_mostly_rows(body, map(split, body), layout[1])
        return not lookalikes.begins_other_format(lines[0]) or bool(self.mapping) or has_header(lines)

    def read(self, source: Source) -> Iterator[Item]:
        delimiter, width = self._layout(source) or (",", 0)
        try:
            yield from read_rows(_Rows(source, delimiter, width).read(), self.mapping)
        except NoHeader as error:
            if not (cause := why_no_table(source.head)):
                raise
            error.args = (f"{cause}. If it is a table: {error}",)
            error.in_admin = f"{cause}. If it is a table: {error.in_admin}"
            raise

    def _layout(self, source: Source) -> tuple[str, int] | None:
        """The delimiter, and how many columns there are."""
        lines = lookalikes.row_lines(source.head)
        top = lines[:MAX_ROWS_ABOVE_HEADER]
        if found := _by_header(top, self.mapping):
            return found
        is_labelled_prose = any(re.match(r"\W*abstract\b", line, re.IGNORECASE) for line in top[1:])
        if field_of(lines[0], self.mapping) in ("title", "doi", "arxiv", "url") and not is_labelled_prose:
            return _NO_DELIMITER, 1
        return _by_shape(lines)


def has_header(lines: Sequence[str]) -> bool:
    return bool(_by_header(lines[:MAX_ROWS_ABOVE_HEADER], {}))


def _by_name(mapping: ColumnMap) -> ColumnMap:
    return {key: field for key, field in mapping.items() if not key.isdecimal()}


def _by_header(lines: Sequence[str], mapping: ColumnMap) -> tuple[str, int] | None:
    candidates = []
    for delimiter in _DELIMITERS:
        rows = [_split(line[:20_000], delimiter) for line in lines]
        # Two cells with a lone quotation mark are the ends of one, which holds a table of its own.
        rows = [row for row in rows if sum(cell.count('"') % 2 for cell in row) < 2]
        # A sentence may hold ", title," too, but not between cells that are all short.
        rows = [row for row in rows if len(row) > 1 and sorted(len(c.split()) for c in row)[len(row) // 2] <= 4]
        if found := best_header(rows, _by_name(mapping)):
            header = found[1]
            cells = rows[found[0]]
            is_evident = header.score > 1 and not all(cell.startswith(" ") for cell in cells[1:])
            if is_evident or cells == _split(lines[0], delimiter) or _by_shape(lines[1:]):
                candidates.append((header.score, len(header.cells), delimiter))
    return (max(candidates)[2], max(candidates)[1]) if candidates else None


def _by_shape(lines: Sequence[str]) -> tuple[str, int] | None:
    """Rows of one width make a table, whatever it holds. Prose has a space after each comma."""
    layouts = []
    for delimiter in _DELIMITERS:
        try:
            rows = list(islice(csv.reader(lines[:200], delimiter=delimiter), 12))
        except csv.Error:
            continue
        widths = [len(row) for row in rows]
        width = max(widths, key=widths.count, default=0)
        regular = [row for row in rows if len(row) == width]
        starts = [cell[:1] for row in regular for cell in row[1:]]
        is_prose = 2 * starts.count(" ") > len(starts) or (width == 2 and all(len(row[0]) < 5 for row in regular))
        if width > 1 and len(regular) >= max(2, len(rows) * 0.6) and not is_prose:
            cuts_cells = 2 * sum(any(map(lookalikes.is_cut, row)) for row in regular) > len(regular)
            layouts.append((cuts_cells, (delimiter, width)))
    return min(layouts, key=lambda each: each[0])[1] if layouts else None


def _split(line: str, delimiter: str, inner_quotes: bool = False) -> list[str]:
    """Forgiving: a quotation mark that does not enclose a whole cell is text."""
    mark = re.escape(delimiter)
    quoted = rf'"(.*?)"(?={mark}(?! )|$)' if inner_quotes else rf' *"((?:[^"]++|"")*+)" *(?={mark}|$)'
    cells = re.finditer(rf"{mark}(?:{quoted}|([^{mark}]*))", delimiter + line, re.DOTALL)
    return [cell[2] if cell[1] is None else cell[1].replace('""', '"') for cell in cells]


class _Rows:
    """A quotation mark that is never closed spoils one row, where csv.reader would let it swallow the next ones."""

    def __init__(self, source: Source, delimiter: str, width: int) -> None:
        self.lines = source.lines()
        self.delimiter = delimiter
        self.width = width
        self.put_back: deque[tuple[int, str]] = deque()
        self.taken: list[tuple[int, str]] = []

    def read(self) -> Iterator[InputRow | Refusal]:
        while True:
            self.taken = []
            try:
                cells = next(
                    csv.reader(self._feed(), delimiter=self.delimiter, strict=True, skipinitialspace=True), None
                )
            except csv.Error:
                cells = self._mended()
            if not self.taken:
                return
            place = f"line {self.taken[0][0]}"
            if len(self.taken[0][1]) > MAX_PARSED_LENGTH:
                yield Refusal(place, TOO_LONG)
            elif cells is None:
                yield Refusal(place, "a quotation mark is never closed, or stands alone inside a quoted cell")
            elif any(cell.strip() for cell in cells[self.width :]):
                advice = f"a cell that holds “{self.delimiter}” needs quotation marks"
                yield Refusal(place, f"it has {len(cells)} cells, but the table has {self.width} columns; {advice}")
            else:
                yield InputRow(place, cells)

    def _feed(self) -> Iterator[str]:
        while len(self.taken) < _MAX_LINES_OF_A_ROW:
            line = self.put_back.popleft() if self.put_back else next(self.lines, None)
            if line is None:
                return
            self.taken.append(line)
            if len(line[1]) > MAX_PARSED_LENGTH:
                return
            yield f"{line[1]}\n"

    def _mended(self) -> list[str] | None:
        first = self.taken[0][1]
        readings = [_split(first, self.delimiter)]
        if first.count('"') < 500:
            readings.append(_split(first, self.delimiter, inner_quotes=True))
        self.put_back.extendleft(reversed(self.taken[1:]))
        for cells in readings:
            is_open = any(cell.startswith('"') and cell.count('"') % 2 for cell in cells)
            if len(cells) == self.width and not is_open:
                return cells
        return None
