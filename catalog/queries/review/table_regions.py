"""The parts of a table that a reviewer corrects at once, and what their numbers have in common."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Self

from catalog.models import TableResult

_SPAN = r"([0-9]{1,6})-([0-9]{1,6})"
_KEY = re.compile(rf"all|(?=[rc])(?:r{_SPAN})?(?:c{_SPAN})?(?:p([0-9]{{1,2}}))?")

# What a number was read as, as people read and type it.
READINGS: dict[str, Callable[[TableResult], str]] = {
    "system": lambda result: result.system,
    "role": lambda result: "ablation" if result.is_ablation else "own" if result.is_own else "baseline",
    "benchmark": lambda result: result.benchmark.label if result.benchmark else "",
    "metric": lambda result: result.metric,
    "condition": lambda result: result.condition,
}


@dataclass(frozen=True, slots=True)
class Region:
    """Some rows, some columns, a cell, or with neither the whole table. `part` picks one of each cell's numbers."""

    rows: range | None = None
    columns: range | None = None
    part: int | None = None

    @classmethod
    def of_rows(cls, first: int, count: int = 1, part: int | None = None) -> Self:
        return cls(rows=range(first, first + count), part=part)

    @classmethod
    def of_columns(cls, first: int, count: int = 1, part: int | None = None) -> Self:
        return cls(columns=range(first, first + count), part=part)

    @classmethod
    def of_cell(cls, row: int, column: int, part: int | None = None) -> Self:
        return cls(range(row, row + 1), range(column, column + 1), part)

    @classmethod
    def with_key(cls, key: str) -> Self | None:
        if not (found := _KEY.fullmatch(key)):
            return None
        rows, columns = (range(int(found[at]), int(found[at + 1]) + 1) if found[at] else None for at in (1, 3))
        if any(span is not None and not span for span in (rows, columns)):
            return None
        return cls(rows, columns, int(found[5]) if found[5] else None)

    @property
    def key(self) -> str:
        """For an address: "all", "r3-5", "c2-2p1" or "r3-3c2-2"."""
        spans = (f"{axis}{span[0]}-{span[-1]}" for axis, span in (("r", self.rows), ("c", self.columns)) if span)
        return "".join(spans) + ("" if self.part is None else f"p{self.part}") or "all"

    @property
    def cell(self) -> tuple[int, int] | None:
        """Its row and column, if it is one cell."""
        if self.rows and self.columns and len(self.rows) == len(self.columns) == 1:
            return self.rows[0], self.columns[0]
        return None

    def holds(self, row: int, column: int, part: int | None = None) -> bool:
        is_its_part = self.part is None or part is None or part == self.part
        return is_its_part and (not self.rows or row in self.rows) and (not self.columns or column in self.columns)

    def among(self, results: Sequence[TableResult]) -> list[TableResult]:
        return [result for result in results if self.holds(result.row, result.column, result.part)]


def counting(results: Sequence[TableResult]) -> list[TableResult]:
    return [result for result in results if not result.is_rejected]


def values_of(results: Sequence[TableResult], name: str) -> list[str]:
    """The different ones, of one of READINGS."""
    return list(dict.fromkeys(map(READINGS[name], results)))


def shared_readings(results: Sequence[TableResult]) -> dict[str, str]:
    """Without those in which they differ. Of their settings, the parts that all have."""
    shared = {name: values[0] for name in READINGS if len(values := values_of(results, name)) == 1}
    if results and "condition" not in shared:
        first, *others = map(setting_parts, values_of(results, "condition"))
        shared["condition"] = ", ".join(part for part in first if all(part in other for other in others))
    return shared


def setting_parts(condition: str) -> list[str]:
    """A number's setting joins what its row, its column and the caption say: "7B, 5-shot, dev"."""
    return [part for part in re.split(r"[,;] ", condition) if part]
