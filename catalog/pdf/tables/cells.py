"""A cell while its place in the grid is being worked out."""

from dataclasses import dataclass

from catalog.pdf.tables.phrases import Boxed, Phrase, is_value


@dataclass(slots=True, eq=False)
class Cell(Boxed):
    lines: list[Phrase]
    column: int
    last_column: int
    left: float
    top: float
    right: float
    bottom: float
    is_value: bool
    row: int = 0
    last_row: int = 0

    @classmethod
    def of(cls, phrase: Phrase, column: int, last_column: int) -> "Cell":
        box = phrase.left, phrase.top, phrase.right, phrase.bottom
        return cls([phrase], column, last_column, *box, is_value(phrase.text))

    def absorb(self, other: "Cell") -> None:
        self.lines += other.lines
        self.left, self.top = min(self.left, other.left), min(self.top, other.top)
        self.right, self.bottom = max(self.right, other.right), max(self.bottom, other.bottom)
        self.column, self.last_column = min(self.column, other.column), max(self.last_column, other.last_column)

    @property
    def columns(self) -> range:
        return range(self.column, self.last_column + 1)

    @property
    def rows(self) -> range:
        return range(self.row, self.last_row + 1)

    @property
    def size(self) -> float:
        return self.lines[0].size

    @property
    def text(self) -> str:
        return " ".join(line.text for line in self.lines)


Places = dict[tuple[int, int], Cell]  # by row and column
Extents = list[tuple[float, float]]  # the left and right of each column


def places_of(cells: list[Cell]) -> Places:
    return {(row, column): cell for cell in cells for row in cell.rows for column in cell.columns}


def by_row(cells: list[Cell]) -> list[list[Cell]]:
    """Each in the first of its rows, from the left."""
    rows: list[list[Cell]] = [[] for _ in range(max(cell.last_row for cell in cells) + 1)]
    for cell in sorted(cells, key=lambda cell: cell.column):
        rows[cell.row].append(cell)
    return rows
