"""The words and rules of one table, as a grid of cells."""

from dataclasses import dataclass, field
from itertools import pairwise
from statistics import median

from catalog.pdf.layout import TableCell
from catalog.pdf.pages import Rule, Word
from catalog.pdf.tables.cell_text import cell_text
from catalog.pdf.tables.cells import Cell, by_row, places_of
from catalog.pdf.tables.columns import cells_in_columns, column_extents
from catalog.pdf.tables.headers import count_header_rows, has_values, later_header_rows
from catalog.pdf.tables.labels import span_labels
from catalog.pdf.tables.phrases import box_around
from catalog.pdf.tables.rows import cells_in_rows
from catalog.pdf.tables.rules import Rules, level
from catalog.pdf.tables.spans import lengthen_header, span_header


@dataclass
class Grid:
    """Its fields are those of a Table."""

    cells: list[TableCell] = field(default_factory=list)
    header_rows: int = 0
    rules_above: list[int] = field(default_factory=list)
    later_header_rows: list[int] = field(default_factory=list)


def read_grid(words: list[Word], page_rules: Rules) -> Grid:
    rules, underlined = _own_rules(words, page_rules)
    cells = cells_in_rows(cells_in_columns(words, rules), rules)
    _drop_empty_columns(cells)
    cells = _join_clashing(cells)
    rows = by_row(cells)
    ruled, parted = _parted_rows(rows, rules)
    header_rows = count_header_rows(rows, ruled)
    later = later_header_rows(rows, header_rows, ruled)
    cells = _spanned(rows, header_rows, later, parted, rules)
    read = [_table_cell(cell, underlined) for cell in sorted(cells, key=lambda cell: (cell.row, cell.column))]
    return Grid(
        [cell for cell in read if cell.text], header_rows, sorted(at for at in parted if at > header_rows), later
    )


def _own_rules(words: list[Word], rules: Rules) -> tuple[Rules, set[int]]:
    """The table's rules, and the ids of the words that are underlined."""
    left, top, right, bottom = box_around(words)
    near = {rule for rule in rules.between(top - 8, bottom + 8) if rule.left < right and rule.right > left}
    short = Rules((rule for rule in near if rule.right - rule.left < 0.9 * (right - left)), ())
    over: dict[Rule, list[Word]] = {}
    for word in words if short.horizontal else ():
        for rule in short.across(word.baseline - 0.3, word.baseline + 0.5 * word.size, (word.left + word.right) / 2):
            over.setdefault(rule, []).append(word)
    underlined: set[int] = set()
    for rule, above in over.items():
        start, _, end, _ = box_around(above)
        if start - rule.left < 2 and rule.right - end < 2:
            near.remove(rule)
            underlined.update(map(id, above))
    horizontal = [rule for rule in near if rule.right - rule.left > 9]
    vertical = [
        rule
        for rule in rules.vertical
        if rule.top < bottom and rule.bottom > top and left - 20 < rule.left < right + 20
    ]
    return Rules(horizontal, vertical), underlined


def _drop_empty_columns(cells: list[Cell]) -> None:
    starts = sorted({cell.column for cell in cells})
    for cell in cells:
        own = [at for at, column in enumerate(starts) if cell.column <= column <= cell.last_column]
        cell.column, cell.last_column = own[0], own[-1]


def _join_clashing(cells: list[Cell]) -> list[Cell]:
    """No two cells may share a place."""
    places: dict[tuple[int, int], Cell] = {}
    kept = []
    for cell in sorted(cells, key=lambda cell: (len(cell.rows) * len(cell.columns), cell.top)):
        free = [row for row in cell.rows if not any((row, column) in places for column in cell.columns)]
        if free:
            cell.row = cell.last_row = free[0]
            while cell.last_row + 1 in free:
                cell.last_row += 1
            places.update(places_of([cell]))
            kept.append(cell)
        else:
            other = next(places[cell.row, column] for column in cell.columns if (cell.row, column) in places)
            cell.column, cell.last_column = other.column, other.last_column
            other.absorb(cell)
    return kept


def _parted_rows(rows: list[list[Cell]], rules: Rules) -> tuple[set[int], set[int]]:
    """The rows beneath a rule across the table, and those beneath any long rule or a gap."""
    left = min(cell.left for row in rows for cell in row)
    width = max(cell.right for row in rows for cell in row) - left
    levels = []
    for at, row in enumerate(rows):
        if own := [cell for cell in row if cell.row == cell.last_row]:
            levels.append((at, min(cell.top for cell in own), max(cell.bottom for cell in own), own[0].size))
    gaps = [below[1] - above[2] for above, below in pairwise(levels)]
    usual = median(gaps) if gaps else 0
    ruled, parted = set(), set()
    for (_, _, bottom, size), (at, top, _, _) in pairwise(levels):
        between = rules.between(bottom - 0.4 * size, top + 0.4 * size)
        first = [rule for rule in between if abs(level(rule) - level(between[0])) < 1]
        length = max((rule.right - rule.left for rule in between), default=0)
        if length > 0.92 * width or (
            sum(rule.right - rule.left for rule in first) > 0.8 * width and first[0].left < left + 3
        ):
            ruled.add(at)
        if at in ruled or length > 0.5 * width or (not between and top - bottom > usual + 0.3 * size):
            parted.add(at)
    return ruled, parted


def _spanned(rows: list[list[Cell]], header_rows: int, later: list[int], parted: set[int], rules: Rules) -> list[Cell]:
    cells = [cell for row in rows for cell in row]
    places, headers = places_of(cells), {*range(header_rows), *later}
    count = max(cell.last_column for cell in cells) + 1
    headings = {
        at
        for at, row in enumerate(rows)
        if len(row) == 1 and at >= header_rows and row[0].last_row == at and not row[0].is_value
        if all(places.get((at, column), row[0]) is row[0] for column in range(count))
        if row[0].column == 0 or len(row[0].columns) > 1 or (count > 2 and not row[0].lines[0].is_prose)
    }
    upper = {at for at in headers if at + 1 in headers}
    leaves = [cell for cell in cells if cell.row not in headings and cell.last_row not in upper]
    extents = column_extents(leaves or cells)
    extents += [(extents[-1][1],) * 2] * (count - len(extents))
    for at in headings:
        rows[at][0].column, rows[at][0].last_column = 0, count - 1
    end = 0
    for at in sorted(headers, reverse=True):
        end = end if at in upper else at + 1
        if at in upper:
            span_header(rows[at], [cell for row in rows[at + 1 : end] for cell in row], places, extents, rules)
    if header_rows == 1:  # one name may head a score and its change, or its deviation
        values = [cell for cell in next((row for row in rows[1:] if has_values(row)), []) if cell.is_value]
        if any(cell.column and (0, cell.column) not in places for cell in values):
            span_header(rows[0], values, places, extents, rules)
    lengthen_header([cell for row in rows[:header_rows] for cell in row], range(header_rows), places)
    return span_labels(rows, headers, headings, parted, places, extents, rules)


def _table_cell(cell: Cell, underlined: set[int]) -> TableCell:
    text, marks = cell_text(cell.lines)
    words = [word for line in cell.lines for word in line.words]
    main = [word for word in words if word.size > 0.92 * cell.size and any(map(str.isalnum, word.text))] or words
    if cell.is_value:
        is_bold, is_underlined = any(word.is_bold for word in main), any(id(word) in underlined for word in main)
    else:
        is_bold = main[0].is_bold and 3 * sum(word.is_bold for word in main) >= len(main)
        is_underlined = all(id(word) in underlined for word in main)
    box = box_around(words)
    return TableCell(cell.row, cell.column, text, box, len(cell.rows), len(cell.columns), marks, is_bold, is_underlined)
