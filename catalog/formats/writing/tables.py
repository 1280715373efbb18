"""Tables, whichever file they go into: sheets for spreadsheets, and printed ones for a manuscript."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

UNCHECKED_MEANS = "Not yet checked by a person."


class Figure(NamedTuple):
    """Text that a workbook holds as a number if it is one, shown with the same digits."""

    text: str
    is_bold: bool = False

    def __str__(self) -> str:
        return self.text


Value = str | int | float | Figure | None


class Sheet(NamedTuple):
    name: str
    headers: Sequence[str]
    rows: Iterable[Sequence[Value]]


class Marked(NamedTuple):
    """Text that may hold Markdown and TeX, as titles do."""

    source: str


class Cite(NamedTuple):
    key: str


class Unchecked:
    """A mark after what software suggested."""


class LineBreak:
    pass


Piece = str | Marked | Cite | Unchecked | LineBreak
Cell = Sequence[Piece]


class Heading(NamedTuple):
    cell: Cell
    share: float  # of the table's width, relative to the others


class PrintedRow(NamedTuple):
    cells: Sequence[Cell]
    claim_ids: Sequence[str] = ()
    cell_urls: Sequence[str] = ()


class PrintedTable(NamedTuple):
    caption: str
    headings: Sequence[Heading]
    rows: Iterable[PrintedRow]

    @property
    def shares(self) -> list[float]:
        """Of the width, by column. They add up to one."""
        total = sum(heading.share for heading in self.headings)
        return [heading.share / total for heading in self.headings]


def sources_in_words(claim_ids: Sequence[str], cell_urls: Sequence[str]) -> str:
    """For a comment at the end of a row."""
    return "; ".join(" ".join([kind, *each]) for kind, each in (("claim", claim_ids), ("cell", cell_urls)) if each)


def has_unchecked(row: PrintedRow) -> bool:
    return any(isinstance(piece, Unchecked) for cell in row.cells for piece in cell)
