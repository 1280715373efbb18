"""A table's rows: which lines are one cell, and which cells stand side by side."""

import re
from bisect import bisect_right
from collections import defaultdict
from itertools import pairwise

from catalog.pdf.pages import BROKEN
from catalog.pdf.tables.cells import Cell, by_row
from catalog.pdf.tables.floating import lines_and_labels
from catalog.pdf.tables.rules import Rules, level

_DEVIATION = re.compile(r"\(?± ?[\d.]+%?\)?|[(\[][-+−↑↓]? ?[\d.,%\- ]+[)\]]")
_CITATION = re.compile(r"[(\[][^()]*(?:\d{4}[a-z]?|\d)[)\]]\W?")


def cells_in_rows(cells: list[Cell], rules: Rules) -> list[Cell]:
    cells = _join_wrapped(cells, rules)
    _number_rows(cells, rules)
    joined = _join_continued(cells, rules)
    if len(joined) < len(cells):
        _number_rows(joined, rules)
    return joined


def _join_wrapped(cells: list[Cell], rules: Rules) -> list[Cell]:
    """The lines of one cell are drawn one after the other, before anything else in their row."""
    stacks: list[list[Cell]] = []
    for cell in cells:
        if stacks and _is_next_line(stacks[-1][-1], cell, rules):
            stacks[-1].append(cell)
        else:
            stacks.append([cell])
    joined = []
    for at, stack in enumerate(stacks):
        before = stacks[at - 1][0] if at else None
        after = stacks[at + 1] if at + 1 < len(stacks) else None
        start = _first_line_of_cell(stack, before, after) if len(stack) > 1 else 0
        for cell in stack[start + 1 :]:
            stack[start].absorb(cell)
        joined += stack[: start + 1]
    return joined


def _is_next_line(above: Cell, cell: Cell, rules: Rules) -> bool:
    one, other = above.lines[0], cell.lines[0]
    if one.angle or other.angle:
        return False
    size = max(one.size, other.size)
    if not 0.5 * size < other.baseline - one.baseline < 1.75 * size:
        return False
    if above.is_value and cell.is_value and len(other.text.split()) < 4 and not _DEVIATION.fullmatch(other.text):
        return False
    is_aligned = min(abs(one.left - other.left), abs(one.centre - other.centre), abs(one.right - other.right)) < 1.5
    if not (is_aligned or (above.columns == cell.columns and one.is_prose)):
        return False
    return not rules.across(one.baseline, other.baseline - 0.5 * size, other.centre)


def _first_line_of_cell(stack: list[Cell], before: Cell | None, after: list[Cell] | None) -> int:
    """Lines above it are rows of their own, such as a heading that is drawn right before the first row of its group."""
    first, last = stack[0], stack[-1]
    if before and before.last_column < first.column and before.top < last.bottom and before.bottom > first.top - 30:
        return 0
    if not after or after[0].column <= last.last_column:
        return 0 if any(cell.lines[0].is_prose for cell in stack) else len(stack) - 1
    top, middle = after[0].top, (after[0].top + after[-1].bottom) / 2
    if top < first.top + 0.3 * first.size:
        return 0
    for at, cell in enumerate(stack[:-1]):
        if abs(cell.top - top) < 0.3 * cell.size or abs((cell.top + last.bottom) / 2 - middle) < 0.3 * cell.size:
            return at
    return len(stack) - 1 if top > last.top - 0.3 * last.size else 0


def _core(cell: Cell) -> tuple[float, float]:
    """Its top and bottom without what may reach into another row."""
    slack = min(0.25 * cell.size, (cell.bottom - cell.top) / 3)
    return cell.top + slack, cell.bottom - slack


def _number_rows(cells: list[Cell], rules: Rules) -> None:
    """With as few borders as part all cells that stand above one another."""
    _, labels = lines_and_labels([line for cell in cells for line in cell.lines], rules)
    floating = {cell: beside for cell in cells if len(cell.lines) == 1 and (beside := labels.get(cell.lines[0]))}
    fixed = [cell for cell in cells if cell not in floating]
    columns = defaultdict(list)
    for cell in fixed:
        for column in cell.columns:
            columns[column].append(_core(cell))
    gaps = [
        (above[1], below[0]) if above[1] < below[0] else ((above[1] + below[0]) / 2,) * 2
        for cores in columns.values()
        for above, below in pairwise(sorted(cores))
    ]
    gaps += [(level(rule), level(rule)) for rule in rules.horizontal]
    # A line that is level with nothing else is a row, though no cell stands right above or below it.
    reach = float("-inf")
    for top, bottom in sorted(map(_core, fixed)):
        if top - reach > 0.3 * (bottom - top) and reach > float("-inf"):
            gaps.append((reach, top))
        reach = max(reach, bottom)
    spans: list[list[float]] = []
    for top, bottom in sorted(gaps, key=lambda gap: gap[1]):
        if spans and top <= spans[-1][1]:
            spans[-1][0] = max(spans[-1][0], top)
        else:
            spans.append([top, bottom])
    borders = [(top + bottom) / 2 for top, bottom in spans]
    for cell in cells:
        top, bottom = (floating[cell][0][0].middle, floating[cell][-1][0].middle) if cell in floating else _core(cell)
        cell.row = bisect_right(borders, top + 0.01)
        cell.last_row = max(cell.row, bisect_right(borders, bottom - 0.01))
    # Rows in which no cell begins or ends are none.
    used = sorted({cell.row for cell in fixed if cell.row == cell.last_row}) or [0]
    for cell in cells:
        first = bisect_right(used, cell.row - 1)
        last = bisect_right(used, cell.last_row) - 1
        cell.row, cell.last_row = (first, last) if first <= last else (max(last, 0), max(last, 0))


def _join_continued(cells: list[Cell], rules: Rules) -> list[Cell]:
    """Authors also break a cell by hand, into a row that holds nothing else."""
    gone: set[Cell] = set()
    above: dict[int, Cell] = {}
    rows = by_row(cells)
    for row, below in zip(rows, [*rows[1:], []], strict=True):
        pairs = [(above.get(cell.column), cell) for cell in row]
        is_sparse = len(row) < len(above)
        # It cannot be a heading if its group ends with it.
        is_last = len(row) == 1 and (not below or bool(rules.across(row[0].bottom - 2, below[0].middle, row[0].centre)))
        if row and all(upper and _continues(upper, cell, is_sparse, is_last, rules) for upper, cell in pairs):
            for upper, cell in pairs:
                if upper:
                    upper.absorb(cell)
            gone.update(row)
        else:
            above = {cell.column: cell for cell in row}
    return [cell for cell in cells if cell not in gone]


def _continues(upper: Cell, cell: Cell, is_sparse: bool, is_last: bool, rules: Rules) -> bool:
    if cell.top - upper.bottom > 0.7 * cell.size or rules.across(upper.bottom - 2, cell.top + 2, cell.centre):
        return False
    text = cell.text
    if upper.is_value:
        return bool(_DEVIATION.fullmatch(text))
    if cell.is_value or upper.columns != cell.columns:
        return bool(_CITATION.fullmatch(text)) and cell.column == 0
    is_unfinished = upper.text.endswith((",", "-", BROKEN, "+", "&"))
    goes_on = text[0] in "([" or (text[0].islower() and upper.lines[-1].is_prose)
    return is_sparse and (is_unfinished or goes_on or (is_last and cell.column == 0))
