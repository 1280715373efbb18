"""Markdown tables as GitHub and pandoc read them, with pandoc's citations."""

import re
from collections.abc import Iterable, Iterator

from catalog.formats.writing.tables import (
    UNCHECKED_MEANS,
    Cell,
    Cite,
    Marked,
    Piece,
    Printed,
    Unchecked,
    has_unchecked,
)
from catalog.text.markup import plain_text

_SPECIAL = re.compile(r"[\\`*_\[\]<>|$@~^&#{}]")


def write(tables: Iterable[Printed]) -> Iterator[str]:
    for table in tables:
        yield f"**{escaped(table.caption)}**\n\n{_line(heading.cell for heading in table.headings)}\n"
        total = sum(heading.share for heading in table.headings)
        # By the number of dashes, pandoc shares out the width.
        yield f"|{'|'.join('-' * max(round(80 * heading.share / total), 3) for heading in table.headings)}|\n"
        is_marked = False
        for row in table.rows:
            is_marked = is_marked or has_unchecked(row)
            comment = f" <!-- claim {' '.join(row.claim_ids)} -->" if row.claim_ids else ""
            yield f"{_line(row.cells)[:-2]}{comment} |\n"
        yield f"\n† {UNCHECKED_MEANS}\n\n" if is_marked else "\n"


def escaped(text: str) -> str:
    return _SPECIAL.sub(r"\\\g<0>", text if text.isprintable() else " ".join(text.split()))


def _line(cells: Iterable[Cell]) -> str:
    return f"| {' | '.join(''.join(map(_piece, cell)) for cell in cells)} |"


def _piece(piece: Piece) -> str:
    if isinstance(piece, str):
        return escaped(piece)
    if isinstance(piece, Marked):
        return escaped(plain_text(piece.source))
    if isinstance(piece, Cite):
        return f" [@{piece.key}]"
    return "†" if isinstance(piece, Unchecked) else "; "
