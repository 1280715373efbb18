"""The cells of one row, by their fields."""

from collections.abc import Callable, Iterator, Sequence

from catalog.formats.tables.formulas import as_typed
from catalog.formats.tables.header import Header

_EMPTY = frozenset({"-", "–", "—", "n/a", "#n/a", "na", "nan", "null", "none", "[no author name available]"})


class Cells:
    """Keeps track of those that were asked for, so that an import can name the others."""

    def __init__(self, cells: Sequence[str], header: Header) -> None:
        self.header = header
        typed = ((index, as_typed(cell.strip())) for index, cell in enumerate(cells) if cell)
        self._filled = {index: cell for index, cell in typed if cell and (len(cell) > 30 or cell.lower() not in _EMPTY)}
        self._used = set(header.ignored)

    def every(self, field: str) -> list[str]:
        indexes = self._indexes(field)
        self._used.update(indexes)
        return [self._filled[index] for index in indexes]

    def first(self, field: str, fits: Callable[[str], object] = bool) -> str:
        """A cell that does not fit is passed over, unless the user mapped its column."""
        indexes = self._indexes(field)
        for index in indexes:
            if fits(cell := self._filled[index]) or index in self.header.mapped:
                self._used.update(other for other in indexes if self._filled[other] == cell)
                return cell
        return ""

    def by_header(self, key: str) -> str:
        """For a column that holds no field of its own. Empty if the user has it ignored."""
        index = self.header.keys.index(key) if key in self.header.keys else -1
        if index in self.header.ignored:
            return ""
        self._used.add(index)
        return self._filled.get(index, "")

    def peek(self, field: str) -> str:
        """For a cell of which only a part is used."""
        return next((self._filled[index] for index in self._indexes(field)), "")

    def peek_at(self, *keys: str) -> list[str]:
        """The filled cells under these headers, without counting them as used."""
        indexes = (self.header.keys.index(key) for key in keys if key in self.header.keys)
        return [self._filled[index] for index in indexes if index in self._filled]

    def unused(self) -> Iterator[str]:
        """The headers of the filled cells that nothing asked for."""
        names = self.header.cells if self.header.score else []
        for index in self._filled:
            if index not in self._used:
                yield (names[index] if index < len(names) else "") or f"column {index + 1}"

    def _indexes(self, field: str) -> list[int]:
        return [index for index in self.header.columns.get(field, ()) if index in self._filled]
