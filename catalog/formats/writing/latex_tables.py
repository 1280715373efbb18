"""LaTeX tables that need only booktabs, and so work in a paper of two columns too."""

from collections.abc import Iterable, Iterator
from itertools import count

from catalog.formats.writing import latex_text
from catalog.formats.writing.tables import (
    UNCHECKED_MEANS,
    Cell,
    Cite,
    Marked,
    Piece,
    PrintedRow,
    PrintedTable,
    Unchecked,
    has_unchecked,
    sources_in_words,
)

_HEAD = (
    "% Tables from Claimbook, for \\input. They need \\usepackage{booktabs} and \\usepackage[T1]{fontenc},\n"
    "% and the BibTeX export of the same list.\n"
)
# A table cannot break across pages, so a long one is written as several.
_LINES_A_PAGE, _CHARACTERS_A_LINE = 42, 72
_TABLES_BETWEEN_FLUSHES = 15  # LaTeX stops when too many wait for their place


def write(tables: Iterable[PrintedTable]) -> Iterator[str]:
    yield _HEAD + "".join(f"{line}\n" for line in latex_text.STAND_INS.values())
    numbers = count(1)
    for table in tables:
        for part, (rows, is_marked) in enumerate(_pages(table.rows, table.shares)):
            caption = latex_text.escaped(table.caption) + " (Continued.)" * bool(part)
            yield _table(table, caption + f" $^\\dagger$\\,{UNCHECKED_MEANS}" * is_marked, rows)
            if next(numbers) % _TABLES_BETWEEN_FLUSHES == 0:
                yield "\\clearpage\n"


def _pages(rows: Iterable[PrintedRow], shares: list[float]) -> Iterator[tuple[list[str], bool]]:
    """The rows of each, and whether any of them is marked."""
    page: list[str] = []
    height, is_marked = 0.0, False
    for row in rows:
        cells = list(map(_cell, row.cells))
        lines = 1 + max(len(cell) / (share * _CHARACTERS_A_LINE) for cell, share in zip(cells, shares, strict=True))
        if page and height + lines > _LINES_A_PAGE:
            yield page, is_marked
            page, height, is_marked = [], 0, False
        sources = sources_in_words(row.claim_ids, row.cell_urls)
        page.append(_line(cells) + (sources and f" % {sources}"))
        height, is_marked = height + lines, is_marked or has_unchecked(row)
    yield page, is_marked


def _table(table: PrintedTable, caption: str, rows: list[str]) -> str:
    columns = "".join(f"p{{\\dimexpr {share:.3f}\\linewidth-2\\tabcolsep}}" for share in _rounded_down(table.shares))
    lines = [
        r"\begin{table}[htbp]",
        r"\centering\footnotesize\setlength{\tabcolsep}{3pt}",
        f"\\caption{{{caption}}}",
        f"\\begin{{tabular}}{{{columns}}}",
        r"\toprule",
        _line([_cell(heading.cell) for heading in table.headings]),
        r"\midrule",
        "\n\\addlinespace\n".join(rows),
        r"\bottomrule",
        r"\end{tabular}",
        r"\end{table}",
    ]
    return "\n" + "\n".join(lines) + "\n"


def _rounded_down(shares: list[float]) -> list[float]:
    return [int(share * 999) / 1000 for share in shares]


def _line(cells: list[str]) -> str:
    # In the last cell, \raggedright would take over the \\ that ends the row.
    last = cells[-1] and f"\\rightskip=\\fill {cells[-1]}"
    return " & ".join([*(cell and f"\\raggedright {cell}" for cell in cells[:-1]), last]) + " \\\\"


def _cell(cell: Cell) -> str:
    return "".join(map(_piece, cell))


def _piece(piece: Piece) -> str:
    if isinstance(piece, str):
        return latex_text.escaped(piece)
    if isinstance(piece, Marked):
        return latex_text.of_markup(piece.source)
    if isinstance(piece, Cite):
        return f"~\\cite{{{piece.key}}}"
    return "{$^\\dagger$}" if isinstance(piece, Unchecked) else "\\newline "
