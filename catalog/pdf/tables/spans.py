"""How far a header reaches over columns, and a label over rows."""

from itertools import pairwise

from catalog.pdf.tables.cells import Cell
from catalog.pdf.tables.rules import Rules

Extents = list[tuple[float, float]]
Places = dict[tuple[int, int], Cell]
_UNCOVERED = 5.0  # what a column without a header above its own costs, in points off centre


def places_of(cells: list[Cell]) -> Places:
    return {(row, column): cell for cell in cells for row in cell.rows for column in cell.columns}


def span_header(row: list[Cell], below: list[Cell], places: Places, extents: Extents, rules: Rules) -> None:
    """Widens the cells of a header row over the columns that `below`, the header rows beneath it, name."""
    if not row:
        return
    at = row[0].row
    named = {column for cell in below for column in cell.columns}
    own = [cell for cell in row if cell.last_row == at and not cell.lines[0].angle]
    blocked = {column for column in range(len(extents)) if (other := places.get((at, column))) and other not in own}
    free = []
    for cell in own:
        others = blocked.union(*(other.columns for other in own if other is not cell))
        columns = _by_short_rule(cell, below, extents, rules) or _by_vertical_rules(cell, extents, rules)
        if columns and not others.intersection(columns):
            cell.column, cell.last_column = min(columns[0], cell.last_column), max(columns[-1], cell.column)
            blocked.update(cell.columns)
        elif cell.last_column == 0 or not named.intersection(cell.columns):
            blocked.update(cell.columns)
        else:
            free.append(cell)
    blocked.update(column for column in range(len(extents)) if column not in named or column == 0)
    _by_centring(free, blocked, extents, rules)
    places.update(places_of(own))


def _within(left: float, right: float, extents: Extents) -> list[int]:
    return [at for at, (start, end) in enumerate(extents) if left <= (start + end) / 2 <= right]


def _by_short_rule(cell: Cell, below: list[Cell], extents: Extents, rules: Rules) -> list[int]:
    end = min((other.middle for other in below if other.top > cell.middle), default=cell.bottom)
    for rule in rules.across(cell.bottom - 2, end, cell.centre)[:1]:
        columns = _within(rule.left, rule.right, extents)
        if len(columns) < len(extents):
            return columns
    return []


def _by_vertical_rules(cell: Cell, extents: Extents, rules: Rules) -> list[int]:
    start, end = extents[0][0], extents[-1][1]
    before = rules.upright(start - 20, cell.left, cell.middle)
    after = rules.upright(cell.right - 1, end + 20, cell.middle)
    if not (before or after):
        return []
    left, right = before[-1].left if before else start - 5, after[0].left if after else end + 5
    return _within(left, right, extents) if abs((left + right) / 2 - cell.centre) < 5 else []


def _by_centring(cells: list[Cell], blocked: set[int], extents: Extents, rules: Rules) -> None:
    """Shares the free columns out, so that each cell is as near as can be to the centre of its own."""
    best: dict[int, tuple[float, list[tuple[int, int]]]] = {-1: (0.0, [])}  # by the last column that is taken
    for at, cell in enumerate(cells):
        lowest, highest = cell.column, cell.last_column
        floor = cells[at - 1].last_column if at else -1
        ceiling = cells[at + 1].column if at + 1 < len(cells) else len(extents)
        while lowest - 1 > floor and lowest - 1 not in blocked and not _is_walled(lowest - 1, cell, extents, rules):
            lowest -= 1
        while highest + 1 < ceiling and highest + 1 not in blocked and not _is_walled(highest, cell, extents, rules):
            highest += 1
        options: dict[int, tuple[float, list[tuple[int, int]]]] = {}
        for first in range(lowest, cell.column + 1):
            if not (earlier := [option for last, option in best.items() if last < first]):
                continue
            so_far, spans = min(earlier)
            for last in range(cell.last_column, highest + 1):
                off = abs((extents[first][0] + extents[last][1]) / 2 - cell.centre)
                if abs(extents[first][0] - cell.left) < 1 and len(cells) > 1:
                    off = min(off, 4 + 0.6 * _UNCOVERED * (last - first))
                cost = so_far + off + max(0, off - 0.8 * cell.size) * 4 - _UNCOVERED * (last - first)
                if last not in options or cost < options[last][0]:
                    options[last] = cost, [*spans, (first, last)]
        if not options:
            return
        best = options
    for cell, (first, last) in zip(cells, min(best.values())[1], strict=True):
        cell.column, cell.last_column = first, last


def _is_walled(column: int, cell: Cell, extents: Extents, rules: Rules) -> bool:
    """A vertical rule follows the column, at the height of the cell."""
    return bool(rules.upright(extents[column][1] - 1, extents[column + 1][0], cell.middle))


def lengthen_header(cells: list[Cell], rows: range, places: Places) -> None:
    """A header with nothing above or beneath it fills those rows too."""
    for cell in cells:
        while cell.last_row + 1 in rows and not any((cell.last_row + 1, at) in places for at in cell.columns):
            cell.last_row += 1
        places.update(places_of([cell]))


def span_labels(rows: list[list[Cell]], body: list[int], places: Places, extents: Extents, rules: Rules) -> None:
    """Lengthens the labels of groups of rows. `body` has the rows that are neither headers nor headings."""
    heights = {at: _middle(rows[at]) for at in body}
    counts = [sum((at, column) in places for at in body) for column in range(len(extents))]
    leading = next((column for column, count in enumerate(counts) if count >= 0.9 * len(body)), 0)
    for column, (left, right) in enumerate(extents):
        if counts[column] == len(body):
            continue
        for band in _bands(body, heights, (left + right) / 2, rules):
            labels = list(dict.fromkeys(cell for at in band if (cell := places.get((at, column)))))
            if labels and all(
                cell.column == cell.last_column and cell.row in band and cell.last_row in band for cell in labels
            ):
                _share_rows(labels, band, heights, column < leading or (column == 0 and len(extents) > 2))
                places.update(places_of(labels))


def _middle(row: list[Cell]) -> float:
    middles = sorted(cell.middle for cell in row if cell.row == cell.last_row) or [cell.middle for cell in row]
    return middles[len(middles) // 2]


def _bands(body: list[int], heights: dict[int, float], x: float, rules: Rules) -> list[range]:
    """Runs of rows that no rule parts at `x`."""
    starts = [body[0]] if body else []
    ends = []
    for above, row in pairwise(body):
        if row > above + 1 or rules.across(heights[above], heights[row], x):
            ends.append(above + 1)
            starts.append(row)
    return [range(start, end) for start, end in zip(starts, [*ends, *(row + 1 for row in body[-1:])], strict=True)]


def _share_rows(labels: list[Cell], band: range, heights: dict[int, float], is_label: bool) -> None:
    first = labels[0]
    if len(labels) == 1:
        is_centred = abs((heights[band[0]] + heights[band[-1]]) / 2 - first.middle) < 0.5 * first.size
        is_plain = first.is_value or len(first.text) < 2
        if is_label or (is_centred and (first.last_row > first.row or not is_plain)):
            first.row, first.last_row = band[0], band[-1]
    elif is_label:
        from_top = [range(*ends) for ends in pairwise([*(cell.row for cell in labels), band.stop])]
        centred, off = _centred_groups(labels, band, heights)
        are_level = all(abs(cell.lines[0].middle - heights[cell.row]) < 0.3 * cell.size for cell in labels)
        is_at_top = (
            first.row == band.start and are_level and (off > 0.6 * first.size or len(set(map(len, from_top))) == 1)
        )
        for cell, rows in zip(labels, from_top if is_at_top else centred, strict=True):
            cell.row, cell.last_row = rows[0], rows[-1]


def _centred_groups(labels: list[Cell], band: range, heights: dict[int, float]) -> tuple[list[range], float]:
    """The rows of each label if it stands in their middle, and the farthest that any is off that."""
    groups, worst, start = [], 0.0, band.start
    for cell, end in zip(labels, [*(cell.row for cell in labels[1:]), band.stop], strict=True):
        ends = range(cell.last_row, max(end, cell.last_row + 1))
        options = [(start, last) for last in ends] if cell is not labels[-1] else [(start, band[-1])]
        off, first, last = min((abs((heights[a] + heights[b]) / 2 - cell.middle), a, b) for a, b in options)
        worst = max(worst, off)
        if off > 1.2 * cell.size:  # rows before it have no label, or belong to the one before
            around = min(cell.row - start, ends[-1] - cell.last_row)
            first, last = cell.row - around, cell.last_row + around
        groups.append(range(min(first, cell.row), last + 1))
        start = min(last + 1, band[-1])
    return groups, worst
