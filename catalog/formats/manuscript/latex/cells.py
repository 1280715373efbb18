"""A tabular as the cells, header and rules that the reader of PDFs would have found."""

import re
from bisect import bisect_left
from collections.abc import Collection
from dataclasses import dataclass
from itertools import pairwise

from msgspec.structs import replace

from catalog.formats.manuscript.latex.columns import Column
from catalog.formats.manuscript.latex.nodes import Group
from catalog.formats.manuscript.latex.rows import Row, rows_of
from catalog.formats.manuscript.latex.text import Printer
from catalog.pdf.layout import Table, TableCell
from catalog.pdf.pages import Word
from catalog.pdf.tables.cell_text import without_marks
from catalog.pdf.tables.cells import Cell
from catalog.pdf.tables.headers import count_header_rows, later_header_rows
from catalog.pdf.tables.phrases import Phrase, is_value

_NO_BOX = (0.0, 0.0, 0.0, 0.0)
_LONGEST_CELL = 1000
_OF_LAYOUT = re.compile(r"(?i)strut|rule|row|line|col|cell|spac|skip|font|size|style|cent|gr[ae]y|shade|@|^.$")
_ONLY_AUTHORS = re.compile(r"\S+ (?:et al\.|and \S+) (\[\d+\])")


@dataclass(eq=False)
class _Filled:
    text: str
    marks: str
    column: int
    column_span: int
    row_span: int
    is_bold: bool
    is_underlined: bool


def table_of(tabular: Group, printer: Printer, hidden: Collection[str]) -> Table:
    """Without its number, caption and section."""
    rows, columns = rows_of(tabular, hidden)
    grid = [_filled(row, columns, printer) for row in rows]
    _settle_row_spans(grid)
    kept = [at for at, cells in enumerate(grid) if cells]
    used = sorted({column for cells in grid for column in cells})
    width = max((cell.column + 1 for cells in grid for cell in cells.values()), default=0)
    ruled, partly_ruled = set(), set()
    for place, (before, at) in enumerate(pairwise(kept), 1):
        if any(row.has_rule or row.longest_line >= width for row in rows[before + 1 : at + 1]):
            ruled.add(place)
        elif any(2 * row.longest_line > width for row in rows[before + 1 : at + 1]):
            partly_ruled.add(place)
    placed = [[_placed(cell, at, kept, used) for _, cell in sorted(grid[at].items())] for at in kept]
    shapes = [list(map(_as_in_pdf, cells)) for cells in placed]
    header_rows = count_header_rows(shapes, ruled or partly_ruled)
    body = [_in_body(cells, len(used)) for cells in placed[header_rows:]]
    return Table(
        number="",
        page=1,
        caption="",
        box=_NO_BOX,
        cells=tuple(cell for cells in (*placed[:header_rows], *body) for cell in cells),
        header_rows=header_rows,
        rules_above=tuple(sorted(row for row in ruled | partly_ruled if row > header_rows)),
        later_header_rows=tuple(later_header_rows(shapes, header_rows, ruled | partly_ruled)),
    )


def _filled(row: Row, columns: list[Column], printer: Printer) -> dict[int, _Filled]:
    """By their column."""
    found: dict[int, _Filled] = {}
    last: _Filled | None = None
    for slot in row.slots:
        column = columns[slot.column] if slot.column < len(columns) else Column()
        if column.is_hidden and slot.taken == 1:
            continue
        text, style = printer.cell(slot.nodes, is_first=not slot.column)
        if not text and not slot.column and len(row.slots) > 1 and not _OF_LAYOUT.search(style.unknown):
            text = style.unknown  # a macro from a file that is missing is still a name
        text, marks = without_marks(text[:_LONGEST_CELL], style.marks)
        if column.joint and last and last.column + last.column_span == slot.column and slot.taken == 1:
            last.text += text and (f" ± {text}" if column.joint == "±" else column.joint + text)
            last.marks += marks
            last.column_span += 1
        elif text:
            spans = max(slot.column_span, 1), slot.row_span
            last = found[slot.column] = _Filled(text, marks, slot.column, *spans, style.is_bold, style.is_underlined)
    return found


def _settle_row_spans(grid: list[dict[int, _Filled]]) -> None:
    """People choose a \\multirow's number for its looks, so it ends where its column is filled again."""
    for at, cells in enumerate(grid):
        for cell in list(cells.values()):
            step, reach = (1 if cell.row_span > 0 else -1), 1
            while reach < abs(cell.row_span) and 0 <= at + step * reach < len(grid):
                if cell.column in grid[at + step * reach]:
                    break
                reach += 1
            cell.row_span = reach
            if step < 0:
                grid[at - reach + 1][cell.column] = cells.pop(cell.column)


def _placed(cell: _Filled, row: int, rows: list[int], columns: list[int]) -> TableCell:
    """Rows and columns that only make room are not counted."""
    top, left = bisect_left(rows, row), bisect_left(columns, cell.column)
    row_span = bisect_left(rows, row + cell.row_span) - top
    column_span = bisect_left(columns, cell.column + cell.column_span) - left
    return TableCell(top, left, cell.text, _NO_BOX, row_span, column_span, cell.marks, cell.is_bold, cell.is_underlined)


def _in_body(cells: list[TableCell], width: int) -> list[TableCell]:
    first = cells[0]
    if (
        len(cells) == 1
        and first.row_span == 1
        and not is_value(first.text)
        and (first.column_span > 1 or not first.column)
    ):
        return [replace(first, column=0, column_span=width)]
    # Beside a system's name, a \citet is its source and no second name.
    for at, (before, cell) in enumerate(pairwise(cells), 1):
        is_named = before.row_span == 1 and not is_value(before.text)
        if is_named and (source := _ONLY_AUTHORS.fullmatch(cell.text)):
            cells[at] = replace(cell, text=source[1])
    return cells


def _as_in_pdf(cell: TableCell) -> Cell:
    """For the rules that tell a header. Its characters are half as wide as they are high."""
    words = [
        Word(word[0], word.start(), 0, word.end(), 0, 0, 2, False, False, False, 0)
        for word in re.finditer(r"\S+", cell.text)
    ]
    return Cell.of(Phrase(words, 0, 0, 0, len(cell.text), 0, 0, 2, 0), cell.column, cell.column + cell.column_span - 1)
