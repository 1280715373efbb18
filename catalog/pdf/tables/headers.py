"""Which of a table's rows are headers."""

import re

from catalog.pdf.tables.cells import Cell

_DECIMAL = re.compile(r"\d\.\d")
_MOST_HEADER_ROWS = 5


def count_header_rows(rows: list[list[Cell]], ruled: set[int]) -> int:
    """`ruled` has the rows beneath a rule that crosses most of the table."""
    if len(rows) < 2:
        return 0
    first_rule = min(ruled, default=len(rows))
    first_values = next((at for at, row in enumerate(rows) if has_values(row)), None)
    if first_values is None or first_values > _MOST_HEADER_ROWS + 1:
        return _header_rows_of_text(rows, first_rule)
    if first_rule > first_values:
        return first_rule if _is_headed_by_numbers(rows, first_values, first_rule) else _rows_before(rows, first_values)
    count = first_rule
    while not _is_pair(rows) and count < min(len(rows) - 1, _MOST_HEADER_ROWS) and len(rows[count]) > 1:
        is_divided = _is_divided(rows[count - 1], rows[count])
        if count < first_values:
            is_header = is_divided or _has_names(rows[count], rows[first_values])
        else:
            is_header = is_divided and count + 1 in ruled and not _has_scores(rows[count], rows[count + 1 :])
        if not is_header:
            break
        count += 1
    return count


def _is_headed_by_numbers(rows: list[list[Cell]], first_values: int, first_rule: int) -> bool:
    """Sizes, years and shares can head columns too."""
    row = rows[first_values]
    return (
        first_rule <= min(first_values + 2, 4, len(rows) - 1)
        and sum(cell.is_value for cell in row) > 1
        and (not first_values or row[0].column > 0 or _is_divided(rows[first_values - 1], row))
        and not any(_has_scores(above, rows[first_rule:]) for above in rows[first_values:first_rule])
    )


def _rows_before(rows: list[list[Cell]], first_values: int) -> int:
    """The header of a table in which no rule marks it."""
    count = first_values or int(not _has_scores(rows[0], rows[1:]) and not _is_pair(rows))
    if _is_pair(rows) and len(rows[0]) == 2:
        return min(count, 1)
    while count > 1 and _is_heading(rows[count - 1]):
        count -= 1
    return count


def _header_rows_of_text(rows: list[list[Cell]], first_rule: int) -> int:
    if _has_prose(rows[0]) and len(rows[0]) <= 2:
        return 0
    if first_rule > min(3, len(rows) - 1) or any(map(_has_prose, rows[:first_rule])):
        return 1
    row = rows[first_rule]
    return first_rule + (first_rule + 1 < len(rows) and _is_divided(rows[first_rule - 1], row) and not _has_prose(row))


def later_header_rows(rows: list[list[Cell]], header_rows: int, ruled: set[int]) -> list[int]:
    """Rows of the body that name the columns anew, for the rows beneath them."""
    found: list[int] = []
    for at in range(header_rows + 1, len(rows) - 1):
        row = rows[at]
        is_set_off = at in ruled or at - 1 in found[-1:] or len(rows[at - 1]) == 1
        is_whole = len(row) > 2 or (len(row) == 2 and (at + 1 in ruled or row[0].column > 0))
        if is_set_off and is_whole and not any(cell.is_value for cell in row[1:]):
            below = next((other for other in rows[at + 1 : at + 4] if has_values(other)), None)
            if below and _has_names(row, below):
                found.append(at)
    return found


def has_values(row: list[Cell]) -> bool:
    cells = [cell for cell in row if cell.column > 0]
    values = sum(cell.is_value for cell in cells)
    return values > 0 and (
        values >= 0.4 * len(cells) or any(cell.is_value and _DECIMAL.search(cell.text) for cell in cells)
    )


def _has_scores(row: list[Cell], body: list[list[Cell]]) -> bool:
    """Its numbers are written like those beneath them."""
    below = next((other for other in body if has_values(other)), [])
    shapes = {cell.column: _shape(cell) for cell in below if cell.is_value}
    own = [cell for cell in row if cell.column and cell.is_value]
    alike = sum(shapes.get(cell.column) == _shape(cell) for cell in own)
    return bool(own) and alike > 0.6 * len(own) and any(_DECIMAL.search(cell.text) for cell in own)


def _shape(cell: Cell) -> tuple[int, bool]:
    number = re.search(r"(\d+)(?:\.(\d+))?", cell.text)
    return (len(number[2] or ""), number[1] == "0") if number else (0, False)


def _has_prose(row: list[Cell]) -> bool:
    return any(cell.lines[0].is_prose or len(cell.lines) > 3 for cell in row)


def _is_pair(rows: list[list[Cell]]) -> bool:
    """Names and values, as of hyperparameters, which need no header."""
    return all(len(row) <= 2 for row in rows)


def _is_heading(row: list[Cell]) -> bool:
    return len(row) == 1 and not row[0].is_value and (row[0].column == 0 or row[0].last_column > row[0].column)


def _is_divided(above: list[Cell], row: list[Cell]) -> bool:
    """The row names the parts of what the one above names."""
    named = [cell for cell in row if cell.column]
    return len(named) > len([cell for cell in above if cell.column]) and all(len(cell.text) < 30 for cell in named)


def _has_names(row: list[Cell], values: list[Cell]) -> bool:
    """It has words where the other has numbers."""
    columns = {cell.column for cell in values if cell.is_value and cell.column}
    over = [cell for cell in row if columns.intersection(cell.columns)]
    words = [
        cell for cell in over if re.search(r"[^\W\d]", cell.text) and cell.text.lower() not in ("n/a", "na", "oom", "x")
    ]
    return len(words) > 0.6 * len(over) and not any(cell.lines[0].is_prose for cell in words)
