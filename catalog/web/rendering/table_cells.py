"""A paper's table as HTML. A page can have thousands of cells, which a template's loops would take too long over."""

import re
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from html import escape
from operator import attrgetter
from typing import NamedTuple

from django.utils.safestring import SafeString, mark_safe

from catalog.models import PaperTable, TableResult
from catalog.pdf.layout import TableCell
from catalog.queries.papers.tables import KINDS_WITH_RESULTS
from catalog.queries.review.printed_table import is_heading

Place = tuple[int, int]  # a row and a column

_BEGINS_WITH_A_NUMBER = re.compile(r"\W{0,3}[0-9][^A-Za-z]*[A-Za-z]{0,3}[^A-Za-z]*")


class ShownNumber(NamedTuple):
    """As much of a TableResult as its cell shows."""

    row: int
    column: int
    written: str
    system: str
    is_own: bool
    is_rejected: bool
    is_retyped: bool  # by a person

    @classmethod
    def of(cls, result: TableResult) -> "ShownNumber":
        return cls._make([*(getattr(result, name) for name in cls._fields[:-1]), "value" in result.edited_fields])


class TableHtml:
    """Each number links to its cell. Subclasses add labels above the columns and before the rows."""

    def __init__(self, table: PaperTable, numbers: Iterable[ShownNumber], annotated: Collection[Place] = ()) -> None:
        self.table = table
        self.address = table.get_absolute_url()
        self.annotated = annotated
        self.has_results = table.kind in KINDS_WITH_RESULTS
        self.numbers: dict[Place, list[ShownNumber]] = defaultdict(list)
        self.corrected: set[Place] = set()
        own: set[Place] = set()
        for number in numbers if self.has_results else ():
            self.numbers[place := (number.row, number.column)].append(number)
            if number.is_rejected or number.is_retyped:
                self.corrected.add(place)
            if number.is_own and not number.is_rejected:
                own.add(place)
        self.cells = table.read_cells or self._cells_of_numbers()
        self.columns = sorted({cell.column for cell in self.cells})
        self.label_columns = self._label_columns()
        self.own_cells = own if table.systems_are_columns else set()
        self.own_rows = set() if table.systems_are_columns else {row for row, _ in own}

    def html(self) -> SafeString:
        """Empty for a table that is a picture."""
        if not self.cells:
            return mark_safe("")
        by_row: dict[int, list[TableCell]] = defaultdict(list)
        for cell in sorted(self.cells, key=attrgetter("row")):
            by_row[cell.row].append(cell)
        rows, covered_until = list(by_row), [0] * len(self.columns)
        head: list[str] = []
        body: list[str] = []
        for row, cells in by_row.items():
            is_header = row < self.table.header_rows
            classes = _classes(
                ruled=row in self.table.rules_above,
                own=row in self.own_rows,
                heading=not is_header and is_heading(cells),
            )
            content = self.before_row(row) + "".join(self._row(cells, rows, covered_until))
            (head if is_header else body).append(f"<tr{classes}>{content}</tr>")
        parts = f"<thead>{''.join(head)}{self.below_header()}</thead><tbody>{''.join(body)}</tbody>"
        return mark_safe(f'<table class="as-read">{parts}</table>')

    def before_row(self, row: int) -> str:
        return ""

    def below_header(self) -> str:
        return ""

    def link_to_number(self, cell: TableCell, content: str) -> str:
        return f'<a href="{self.address}?cell={cell.row}-{cell.column}#cell">{content}</a>'  # cell_url, but faster

    def link_from_label(self, cell: TableCell, content: str) -> str:
        return f"<span>{content}</span>"

    def is_selected(self, cell: TableCell) -> bool:
        return False

    def _row(self, cells: Sequence[TableCell], rows: list[int], covered_until: list[int]) -> Iterator[str]:
        """Empty cells are not stored. `covered_until` says for each column how far down a cell above reaches."""
        row, starting = cells[0].row, {cell.column: cell for cell in cells}
        for at, column in enumerate(self.columns):
            if covered_until[at] > row:
                continue
            if not (cell := starting.get(column)):
                yield "<td></td>"
                continue
            spans = ""
            if cell.column_span > 1 or cell.row_span > 1:
                end = min(row + cell.row_span, self.table.header_rows if row < self.table.header_rows else rows[-1] + 1)
                across = max(bisect_left(self.columns, column + cell.column_span) - at, 1)
                down = bisect_left(rows, end) - bisect_left(rows, row)
                covered_until[at : at + across] = [max(end, row + 1)] * across
                spans = f' colspan="{across}"' * (across > 1) + f' rowspan="{down}"' * (down > 1)
            yield self._cell(cell, spans)

    def _cell(self, cell: TableCell, spans: str) -> str:
        place, content = (cell.row, cell.column), escape(cell.text)
        if cell.is_bold:
            content = f"<b>{content}</b>"
        if cell.is_underlined:
            content = f"<u>{content}</u>"
        if cell.marks:
            content += f"<sup>{escape(cell.marks)}</sup>"
        numbers, is_header = self.numbers.get(place, ()), cell.row < self.table.header_rows
        is_number = bool(numbers) or (not is_header and cell.column > 0 and _looks_like_a_number(cell.text))
        if place in self.corrected:
            content = _with_corrections(content, cell, numbers)
        content = self.link_to_number(cell, content) if is_number else self.link_from_label(cell, content)
        if numbers and not (place in self.own_cells or place in self.annotated or self.is_selected(cell)):
            return f"<td{spans}>{content}</td>"  # as most are
        classes = _classes(
            words=not is_number and (cell.column in self.label_columns or (not is_header and len(cell.text) > 3)),
            unread=is_number and self.has_results and not numbers,
            own=place in self.own_cells,
            annotated=place in self.annotated,
            marked=self.is_selected(cell),
            first=cell.column == 0 and cell.column_span == len(self.label_columns) == 1,
        )
        tag = "th" if is_header else "td"
        return f"<{tag}{classes}{spans}>{content}</{tag}>"

    def _label_columns(self) -> set[int]:
        """Those before the first result, but for columns of other numbers, such as sizes."""
        end = min((column for _, column in self.numbers), default=1)
        between = (cell for cell in self.cells if 0 < cell.column < end and cell.row >= self.table.header_rows)
        with_numbers = {cell.column for cell in between if _looks_like_a_number(cell.text)}
        return {column for column in self.columns if column < end} - with_numbers

    def _cells_of_numbers(self) -> list[TableCell]:
        """A file of JSON Lines can bring results without the cells that they were read from."""
        nowhere = (0.0, 0.0, 0.0, 0.0)
        texts = {(row, -1): found[0].system for (row, _), found in self.numbers.items()}
        texts |= {place: " / ".join(number.written for number in found) for place, found in self.numbers.items()}
        return [TableCell(row, column, text, nowhere) for (row, column), text in texts.items()]


def _looks_like_a_number(text: str) -> bool:
    return len(text) < 40 and bool(_BEGINS_WITH_A_NUMBER.fullmatch(text))


def _with_corrections(content: str, cell: TableCell, numbers: Sequence[ShownNumber]) -> str:
    kept = [number for number in numbers if not number.is_rejected]
    printed = set(re.split(r"[^-+0-9.,eE]+", cell.text.replace("−", "-")))
    if len(kept) == len(numbers) and all(not n.is_retyped or n.written in printed for n in kept):
        return content
    return f"<del>{content}</del>" + (f" <ins>{escape(' / '.join(n.written for n in kept))}</ins>" if kept else "")


def _classes(**applying: bool) -> str:
    names = " ".join(name for name, applies in applying.items() if applies)
    return f' class="{names}"' if names else ""
