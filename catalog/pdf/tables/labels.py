"""How far a label reaches over the rows of its group."""

from dataclasses import replace
from itertools import groupby, pairwise

from catalog.pdf.tables.cells import Cell, Extents, Places, places_of
from catalog.pdf.tables.rules import Rules


def span_labels(
    rows: list[list[Cell]],
    headers: set[int],
    headings: set[int],
    parted: set[int],
    places: Places,
    extents: Extents,
    rules: Rules,
) -> list[Cell]:
    """All cells, with the labels lengthened. One that reaches past a heading is repeated beneath it."""
    heights = {at: _middle(row) for at, row in enumerate(rows) if row and at not in headers}
    body = [at for at in heights if at not in headings]
    counts = [sum((at, column) in places for at in body) for column in range(len(extents))]
    leading = next((column for column, count in enumerate(counts) if count >= 0.9 * len(body)), 0)
    joined: set[Cell] = set()
    for column, (left, right) in enumerate(extents):
        if counts[column] == len(body):
            continue
        is_label = column < leading or (column == 0 and len(extents) > 2)
        # A heading in the next column only parts the label's group.
        reached = [
            at for at in heights if at not in headings or ((at, column) not in places and (at, column + 1) in places)
        ]
        for band in _bands(reached, heights, (left + right) / 2, rules):
            labels = list(dict.fromkeys(cell for at in band if (cell := places.get((at, column)))))
            if labels and all(len(cell.columns) == 1 and cell.row in band and cell.last_row in band for cell in labels):
                if is_label and _is_one_label(labels, band, heights):
                    labels[0].absorb(labels[1])
                    joined.add(labels.pop())
                _share_rows(labels, band, parted, heights, is_label)
                places.update(places_of(labels))
    return [part for row in rows for cell in row if cell not in joined for part in _around(cell, headings)]


def _around(cell: Cell, headings: set[int]) -> list[Cell]:
    if len(cell.rows) == 1 or headings.isdisjoint(cell.rows):
        return [cell]
    runs = [list(run) for is_heading, run in groupby(cell.rows, key=headings.__contains__) if not is_heading]
    return [replace(cell, row=run[0], last_row=run[-1]) for run in runs]


def _is_one_label(labels: list[Cell], band: range, heights: dict[int, float]) -> bool:
    """Two lines in the middle of a group, which are typed into two of its rows."""
    if len(labels) != 2 or len(band) < 4 or labels[0].row == band.start:
        return False
    upper, lower = labels
    is_centred = abs(upper.top + lower.bottom - heights[band[0]] - heights[band[-1]]) < 2 * upper.size
    return is_centred and lower.top - upper.bottom < 0.6 * upper.size and not upper.is_value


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


def _share_rows(labels: list[Cell], band: range, parted: set[int], heights: dict[int, float], is_label: bool) -> None:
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
        groups = [range(*ends) for ends in pairwise([band.start, *(at for at in band[1:] if at in parted), band.stop])]
        if len(groups) != len(labels) or any(
            cell.row not in rows or cell.last_row not in rows for cell, rows in zip(labels, groups, strict=True)
        ):
            groups = from_top if is_at_top else centred
        for cell, rows in zip(labels, groups, strict=True):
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
