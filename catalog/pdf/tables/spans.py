"""How far a header reaches over columns and rows."""

from catalog.pdf.tables.cells import Cell, Extents, Places, places_of
from catalog.pdf.tables.rules import Rules

_UNCOVERED = 5.0  # what a column without a header above its own costs, in points off centre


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
    names = {cell.column: cell.text for cell in below if cell.row == below[0].row}
    _by_centring(free, blocked, names, extents, rules)
    _by_repetition(own, free, blocked, names)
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


def _by_centring(cells: list[Cell], blocked: set[int], names: dict[int, str], extents: Extents, rules: Rules) -> None:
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
                under = [names[column] for column in range(first, last + 1) if column in names]
                if len(cells) > 1 and len(set(under)) > 1:  # a name that comes again begins another group
                    cost += 2 * _UNCOVERED * (len(under) - len(set(under)))
                if last not in options or cost < options[last][0]:
                    options[last] = cost, [*spans, (first, last)]
        if not options:
            return
        best = options
    for cell, (first, last) in zip(cells, min(best.values())[1], strict=True):
        cell.column, cell.last_column = first, last


def _by_repetition(row: list[Cell], free: list[Cell], blocked: set[int], names: dict[int, str]) -> None:
    """A cell that is off centre takes the same run of names, such as P, R and F1, as another in its row."""
    runs = [[names.get(column) for column in cell.columns] for cell in row]
    run = max(runs, key=len, default=[])
    for cell in free:
        taken = blocked.union(*(other.columns for other in row if other is not cell))
        for first in range(max(cell.last_column - len(run) + 1, 0), cell.column + 1):
            columns = range(first, first + len(run))
            if taken.isdisjoint(columns) and [names.get(column) for column in columns] == run:
                cell.column, cell.last_column = columns[0], columns[-1]
                break


def _is_walled(column: int, cell: Cell, extents: Extents, rules: Rules) -> bool:
    """A vertical rule follows the column, at the height of the cell."""
    return bool(rules.upright(extents[column][1] - 1, extents[column + 1][0], cell.middle))


def lengthen_header(cells: list[Cell], rows: range, places: Places) -> None:
    """A header with nothing above or beneath it fills those rows too."""
    for cell in cells:
        while cell.last_row + 1 in rows and not any((cell.last_row + 1, at) in places for at in cell.columns):
            cell.last_row += 1
        places.update(places_of([cell]))
