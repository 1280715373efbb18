"""Which table, and which cell, of one reading is which of another: of the same PDF, or of another version."""

import re
from collections import defaultdict
from collections.abc import Hashable, Sequence
from functools import cached_property

from catalog.extraction.tables.numbers import CellNumber, is_missing, numbers_in
from catalog.models import PaperTable
from catalog.pdf.layout import TableCell
from catalog.services.tables.readings import Reading
from catalog.text.names import fold, words

Position = tuple[int, int]  # row and column

_MAX_COMPARED = 200  # tables, each with every other
_BAND = 20  # points. Cells are compared only with those at about their height
# Versions renumber their references, and turn a preprint's year into the proceedings'.
_CITATION = re.compile(r"\[[\d,;–\- ]{1,40}\]|\([^()]{0,80}(?:19|20)\d\d[a-z]?\)|\s+")


class Grid:
    """A table's cells, with the labels of its rows and columns."""

    def __init__(self, table: PaperTable) -> None:
        self.table = table
        self.cells = {(cell.row, cell.column): cell for cell in table.read_cells}

    @cached_property
    def numbers(self) -> dict[Position, list[CellNumber]]:
        """Of the body."""
        body = (cell for cell in self.cells.values() if cell.row >= self.table.header_rows)
        return {(cell.row, cell.column): found for cell in body if (found := numbers_in(cell.text))}

    @cached_property
    def all_written(self) -> list[str]:
        return sorted(number.written for numbers in self.numbers.values() for number in numbers)

    @cached_property
    def features(self) -> tuple[set[str], set[str], set[str]]:
        """The caption's words, the labels and the numbers."""
        labels = {_label(cell) for at, cell in self.cells.items() if at not in self.numbers}
        return set(words(self.table.caption)), labels, set(self.all_written)

    def number_at(self, row: int, column: int, part: int) -> CellNumber | None:
        return next((number for number in self.numbers.get((row, column), ()) if number.part == part), None)

    def heading_of(self, row: int, column: int, is_column: bool) -> str:
        """The text at the head of a cell's column, or of its row."""
        before = ((at, column) for at in range(self.table.header_rows - 1, -1, -1))
        places = before if is_column else ((row, at) for at in range(column))
        return next((self.cells[at].text for at in places if at in self.cells), "")

    def row_keys(self) -> dict[int, list[Hashable]]:
        """What tells each row from the others, the surest first."""
        numbers: dict[int, list[str]] = defaultdict(list)
        labels, spanning = defaultdict(list), {}
        for (row, column), cell in sorted(self.cells.items()):
            numbers[row] += [number.written for number in self.numbers.get((row, column), ())]
            if column == 0 or not ((row, column) in self.numbers or is_missing(cell.text)):
                labels[row].append(_label(cell))
            if cell.row_span > 1:
                spanning[row] = cell
        keys: dict[int, list[Hashable]] = {}
        heading, beside = "", None
        for row, found in numbers.items():
            label, written = tuple(labels[row]), tuple(found)
            if not written and len(label) == 1 and row >= self.table.header_rows:
                heading = label[0]
            beside = spanning.get(row, beside)
            group = heading, _label(beside) if beside and row < beside.row + beside.row_span else ""
            own = label[1:] if row in spanning else label
            by_numbers = [(group, own, written), written and (own, written)]
            # The first number may be a label too, such as a size.
            keys[row] = [*by_numbers, (group, own, written[:1]), (group, own), own, written[1:] and written]
        return keys

    def column_keys(self, rows: Sequence[int]) -> dict[int, list[Hashable]]:
        """By their headers, and by their numbers in these rows."""
        order = {row: at for at, row in enumerate(rows)}
        headers: dict[int, list[str]] = {column: [] for _, column in sorted(self.cells, key=lambda at: at[1])}
        numbers = defaultdict(list)
        for (row, column), cell in sorted(self.cells.items()):
            if row < self.table.header_rows:
                for covered in range(column, column + min(cell.column_span, len(headers))):
                    headers.get(covered, []).append(_label(cell))
            elif row in order and (row, column) in self.numbers:
                numbers[column].append((order[row], cell.text))
        keys: dict[int, list[Hashable]] = {}
        for column, header in headers.items():
            written = tuple(sorted(numbers[column]))
            last = tuple(header[-1:])
            keys[column] = [(*header, written), ("header", *header), written[1:] and written, last]
        return keys


def match_tables(old: Sequence[Reading], new: Sequence[Reading]) -> dict[Reading, Reading]:
    """For each of the new ones that has a counterpart, the old one."""

    def keys(readings: Sequence[Reading]) -> dict[int, list[Hashable]]:
        tables = enumerate(reading.table for reading in readings)
        return {at: [(table.document, table.page, table.number)] for at, table in tables}

    pairs = {new[after]: old[before] for before, after in _align(keys(old), keys(new)).items()}
    taken = set(pairs.values())
    left = sorted((each for each in old if each not in taken), key=lambda each: not each.is_touched)[:_MAX_COMPARED]
    others = [each for each in new if each not in pairs][:_MAX_COMPARED] if left else []
    grids = {each: Grid(each.table) for each in (*left, *others)}
    scored = [(_likeness(grids[before], grids[after]), before, after) for before in left for after in others]
    for score, before, after in sorted(scored, key=lambda each: -each[0]):
        if score and before not in taken and after not in pairs:
            pairs[after] = before
            taken.add(before)
    return pairs


def match_cells(old: Grid, new: Grid) -> dict[Position, Position]:
    """Within one PDF by where they are printed, and otherwise by the labels of their rows and columns."""
    if old.table.cells == new.table.cells:
        return {at: at for at in old.cells}
    if (old.table.document, old.table.page) == (new.table.document, new.table.page):
        found = _by_boxes(old, new)
        if old.numbers.keys() <= found.keys():
            return found
        taken = set(found.values())
        return {at: to for at, to in _by_labels(old, new).items() if to not in taken} | found
    return _by_labels(old, new)


def _by_labels(old: Grid, new: Grid) -> dict[Position, Position]:
    rows = _align(old.row_keys(), new.row_keys())
    columns = _align(old.column_keys(list(rows)), new.column_keys(list(rows.values())))
    moved = {(row, column): (rows.get(row, -1), columns.get(column, -1)) for row, column in old.cells}
    return {at: to for at, to in moved.items() if to in new.cells}


def _by_boxes(old: Grid, new: Grid) -> dict[Position, Position]:
    bands = defaultdict(list)
    for at, cell in new.cells.items():
        bands[cell.box[1] // _BAND].append(at)
    found = {}
    for at, cell in old.cells.items():
        near = (other for step in (-1, 0, 1) for other in bands.get(cell.box[1] // _BAND + step, ()))
        for other in near:
            text = new.cells[other].text
            if _overlap(cell.box, new.cells[other].box) and (cell.text in text or text in cell.text):
                found[at] = other
                break
    return found


def _align(old: dict[int, list[Hashable]], new: dict[int, list[Hashable]]) -> dict[int, int]:
    """Key by key. Several with one key are paired in their order if each side has as many. An empty key pairs none."""
    pairs: dict[int, int] = {}
    for turn in range(len(next(iter(old.values()), ()))):
        groups: dict[Hashable, tuple[list[int], list[int]]] = defaultdict(lambda: ([], []))
        for side, (keys, taken) in enumerate(((old, set(pairs)), (new, set(pairs.values())))):
            for at in keys:
                if at not in taken and keys[at][turn]:
                    groups[keys[at][turn]][side].append(at)
        for before, after in groups.values():
            if len(before) == len(after):
                pairs.update(zip(before, after, strict=True))
    return pairs


def _likeness(old: Grid, new: Grid) -> float:
    """0 for two different tables. A paper's tables often differ only in their numbers and one word of the caption."""
    caption, labels, numbers = map(_shared, old.features, new.features)
    has_same_number = old.table.number == new.table.number
    if (old.table.document, old.table.page) == (new.table.document, new.table.page) and old.cells and new.cells:
        is_same = _overlap(old.table.box, new.table.box)
    else:
        is_same = (
            (numbers >= 0.5 and max(caption, labels) >= 0.3)
            or (caption == 1 and (labels >= 0.3 or has_same_number or not old.cells or not new.cells))
            or (caption >= 0.5 and labels >= 0.5 and (has_same_number or numbers >= 0.2))
        )
    return is_same * (0.1 + caption + labels + 2 * numbers + 0.1 * has_same_number)


def _shared(one: set[str], other: set[str]) -> float:
    return len(one & other) / (len(one | other) or 1)


def _overlap(one: Sequence[float], other: Sequence[float]) -> bool:
    """The middle of either is within the other."""
    return bool(one and other) and any(
        outer[0] <= (inner[0] + inner[2]) / 2 <= outer[2] and outer[1] <= (inner[1] + inner[3]) / 2 <= outer[3]
        for inner, outer in ((one, other), (other, one))
    )


def _label(cell: TableCell) -> str:
    return _CITATION.sub("", fold(cell.text))
