"""A table in; its numbers out, each with the labels that stand beside and above it."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property
from itertools import groupby
from typing import Literal, NamedTuple

from catalog.extraction.tables import label_words
from catalog.extraction.tables.grid import MAX_LABEL, Grid
from catalog.extraction.tables.headers import Header, column_headers, with_later_rows
from catalog.extraction.tables.numbers import CellNumber, is_missing, numbers_in
from catalog.pdf.layout import Table, TableCell

_MAX_LEVELS = 5


class Axis(NamedTuple):
    """A column of labels, a row of the header, or the headings over groups of rows."""

    kind: Literal["column", "header", "heading"]
    at: int = 0


@dataclass(slots=True)
class Entry:
    """A cell with numbers."""

    cell: TableCell
    numbers: list[CellNumber]
    beside: dict[Axis, str]  # the labels of its row, with its headings
    above: dict[Axis, str]
    group: int  # counts the rules and headings above it
    marks: str  # of its row's labels

    @property
    def labels(self) -> dict[Axis, str]:
        return self.beside | self.above


@dataclass
class Structure:
    entries: list[Entry] = field(default_factory=list)
    titles: dict[Axis, str] = field(default_factory=dict)
    is_prose: bool = False  # most of its cells are sentences

    @cached_property
    def axes(self) -> dict[Axis, list[str]]:
        """Each with its different labels, in their order."""
        found: dict[Axis, dict[str, None]] = defaultdict(dict)
        for labels in {id(each): each for entry in self.entries for each in (entry.beside, entry.above)}.values():
            for axis, label in labels.items():
                found[axis][label] = None
        return {axis: list(labels) for axis, labels in found.items()}


def structure_of(table: Table) -> Structure:
    grid = Grid(table)
    if not grid.values:
        return Structure()
    filled = {column: grid.filled(column) for column in grid.labels}
    label_columns = {column: tuple(grid.labels_of(column).items()) for column in grid.values}
    entries = []
    for row, above, headings in _rows(grid):
        marks = "".join(cell.marks for cell in grid.rows[row] if cell.column in filled)
        beside = {
            columns: headings | {Axis("column", like): filled[c][row] for c, like in columns if row in filled[c]}
            for columns in set(label_columns.values())
        }
        entries += [
            Entry(cell, numbers, beside[label_columns[cell.column]], above[cell.column], grid.groups[row], marks)
            for cell in grid.rows[row]
            if cell.column in above and (numbers := grid.numbers(cell))
        ]
    found = Structure(entries, {Axis("column", column): grid.titles[column] for column in grid.labels})
    found.is_prose = sum(cell.text.count(" ") for cell in table.cells) > 12 * len(entries)
    _title_header(found)
    return found


def _title_header(found: Structure) -> None:
    """In "k | 1 | 2 | 4" the corner says what the header's numbers are."""
    lowest = max((axis for axis in found.axes if axis.kind == "header"), default=None)
    corner = max(
        (axis for axis in found.titles if found.entries and axis.at < found.entries[0].cell.column), default=None
    )
    if (
        lowest
        and corner
        and all(map(numbers_in, found.axes[lowest]))
        and not label_words.names_systems(found.titles[corner])
    ):
        found.titles[lowest], found.titles[corner] = found.titles[corner], ""


def _rows(grid: Grid) -> Iterator[tuple[int, dict[int, dict[Axis, str]], dict[Axis, str]]]:
    """Each row with numbers, with the header of each column and the headings that it stands under."""
    header, headings = _opening(grid)
    above = _above(header, grid)
    has_singles = any(label_words.ENSEMBLES["single"].search(grid.rows[row][0].text) for row in grid.body)
    for has_numbers, group in groupby(grid.body, grid.data_rows.__contains__):
        rows = list(group)
        if has_numbers:
            for row in rows:
                if row in grid.rules and row > rows[0] and not has_singles:  # not all that follows is an ensemble
                    headings = {
                        axis: text
                        for axis, text in headings.items()
                        if not label_words.ENSEMBLES["ensemble"].search(text)
                    }
                yield row, above, headings
            continue
        later = [grid.rows[row] for row in rows if _is_header(grid.rows[row], grid)]
        texts = [text for row in rows if (text := _heading(grid.rows[row], grid))][-2:]
        if later:
            is_new_part = rows[0] != grid.body[0] and any(map(label_words.PART_CAPTION.match, texts))
            header = later if is_new_part else with_later_rows(header, later, adjoins=rows[0] == grid.body[0])
            header = header[-_MAX_LEVELS:]
            above = _above(header, grid)
        # One above a header, or above another heading, holds until the next like it.
        levels = (0, 1) if len(texts) == 2 else (0,) if later else (1,)
        if texts:
            kept = headings if levels == (1,) else {}
            headings = kept | {Axis("heading", level): text for level, text in zip(levels, texts, strict=True)}


def _opening(grid: Grid) -> tuple[Header, dict[Axis, str]]:
    """The header, and the heading of the first part or group where that stands within it."""
    header = grid.header
    lone = [row for row in grid.body if row not in grid.data_rows and len(grid.rows[row]) == 1]
    if len(header) > 1 and lone and lone[0] != grid.body[0]:
        has_parts = any(_is_header(grid.rows.get(row + 1, []), grid) for row in lone if row + 1 not in grid.data_rows)
        if len(header[0]) == 1 and has_parts:
            return header[1:], {Axis("heading", 0): header[0][0].text[:MAX_LABEL]}
        if len(header[-1]) == 1 and header[-1][0].column >= grid.values[0]:
            return header[:-1], {Axis("heading", 1): header[-1][0].text[:MAX_LABEL]}
    if header and lone and lone[0] != grid.body[0]:
        corner = header[-1][0]
        if not corner.column and _are_like_headings(corner.text, grid.rows[lone[0]][0].text):
            return header, {Axis("heading", 1): corner.text[:MAX_LABEL]}
    return header, {}


def _are_like_headings(corner: str, heading: str) -> bool:
    """As "Large models" in the corner is like a later "Small models". A bare "Model" is the column's title."""
    first, later = corner.lower().split(), heading.lower().split()
    if all(any(each.search(text) for each in label_words.ENSEMBLES.values()) for text in (corner, heading)):
        return True
    return len(first) == len(later) > 1 and first[-1] == later[-1]


def _above(header: Header, grid: Grid) -> dict[int, dict[Axis, str]]:
    return {
        column: {Axis("header", level): text[:MAX_LABEL] for level, text in labels.items()}
        for column, labels in column_headers(header[-_MAX_LEVELS:], grid.values).items()
    }


def _is_header(cells: list[TableCell], grid: Grid) -> bool:
    over_values = [cell for cell in cells if cell.column >= grid.values[0] and not is_missing(cell.text)]
    if all(cell.text in label_words.TICKS for cell in over_values):
        return False
    return len(over_values) > 1 or (len(grid.values) == 1 and len(cells) > 1)


def _heading(cells: list[TableCell], grid: Grid) -> str:
    """A later header may have one in its corner."""
    first = cells[0]
    if _is_header(cells, grid):
        is_new = first.column < grid.values[0] and first.text not in grid.titles.get(first.column, "")
        return first.text[:MAX_LABEL] if is_new and not label_words.names_systems(first.text) else ""
    has_gaps = any(is_missing(cell.text) or cell.text in label_words.TICKS for cell in cells)
    return "" if has_gaps else " ".join(cell.text for cell in cells)[:MAX_LABEL]
