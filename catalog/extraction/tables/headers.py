"""Which of a header's cells stand over each column of numbers."""

from catalog.pdf.layout import TableCell

Span = tuple[tuple[int, ...], str]


def column_headers(header: list[list[TableCell]], columns: list[int]) -> dict[int, dict[int, str]]:
    """For each column, its labels by their row of the header. The lines of one label are joined."""
    levels: list[list[Span]] = []
    for cells in reversed(header):
        spans = [(covered, cell.text) for cell in cells if (covered := _covered(cell, columns))]
        levels.insert(0, _widened(spans, levels[0]) if levels else spans)
    found: dict[int, dict[int, str]] = {column: {} for column in columns}
    level_of: dict[tuple[int, ...], int] = {}
    for level, spans in enumerate(levels):
        for covered, text in spans:
            upper = level_of.get(covered)
            for column in covered:
                found[column][level] = text if upper is None else _joined(found[column].pop(upper), text)
            level_of[covered] = level
    return found


def _covered(cell: TableCell, columns: list[int]) -> tuple[int, ...]:
    return tuple(column for column in columns if cell.column <= column < cell.column + cell.column_span)


def _joined(upper: str, lower: str) -> str:
    return upper + lower if upper.endswith("-") else f"{upper} {lower}"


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
