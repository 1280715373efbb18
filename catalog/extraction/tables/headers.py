"""Which of a header's cells stand over each column of numbers."""

from catalog.pdf.layout import TableCell

Header = list[list[TableCell]]
Span = tuple[tuple[int, ...], str]


def column_headers(header: Header, columns: list[int]) -> dict[int, dict[int, str]]:
    """For each column, its labels by their row of the header. The lines of one label are joined."""
    levels: list[list[Span]] = []
    for cells in reversed(header):
        spans = [(covered, cell.text) for cell in cells if (covered := _covered(cell, columns))]
        levels.insert(0, _widened(spans, levels[0]) if levels else spans)
    found: dict[int, dict[int, str]] = {column: {} for column in columns}
    level_of: dict[tuple[int, ...], int] = {}
    for level, spans in enumerate(levels):
        texts = [text for _, text in spans]
        for covered, text in spans:
            upper = level_of.get(covered)
            is_own_label = upper is None or (texts.count(text) > 1 and _stands_over_several(levels[upper]))
            for column in covered:
                first_line = "" if upper is None or is_own_label else found[column].pop(upper, "")
                found[column][level] = first_line + text if first_line.endswith("-") else f"{first_line} {text}".strip()
            level_of[covered] = level
    return found


def with_later_rows(header: Header, later: Header, adjoins: bool) -> Header:
    """Rows that come again within the body take the place of those that they are most like."""
    if adjoins or not header:
        return [*header, *later]
    level = min(range(len(header)), key=lambda at: abs(len(header[at]) - len(later[0])))
    return [*header[:level], *later, *header[level + len(later) :]]


def _stands_over_several(spans: list[Span]) -> bool:
    return any(len(covered) > 1 for covered, _ in spans)


def _covered(cell: TableCell, columns: list[int]) -> tuple[int, ...]:
    return tuple(column for column in columns if cell.column <= column < cell.column + cell.column_span)


def _widened(upper: list[Span], lower: list[Span]) -> list[Span]:
    """Without rules, a label is only seen to cover the columns that it touches. "P R F P R F" shows the rest."""
    texts = [text for _, text in lower]
    repeated = next((text for text in texts if texts.count(text) > 1), None)
    starts = [at for at, text in enumerate(texts) if text == repeated]
    if len(starts) < 2:
        return upper
    stops = [*starts[1:], 2 * starts[-1] - starts[-2]]
    blocks = [
        tuple(c for covered, _ in lower[start:stop] for c in covered) for start, stop in zip(starts, stops, strict=True)
    ]
    widened = list(upper)
    for block in blocks:
        within = [at for at, (covered, _) in enumerate(upper) if not set(covered).isdisjoint(block)]
        if len(within) == 1 and set(upper[within[0]][0]) <= set(block):
            widened[within[0]] = block, upper[within[0]][1]
    return widened
