"""One shape for a number of the manuscript and one of a source, and whether two are the same number."""

from collections.abc import Hashable
from dataclasses import dataclass
from typing import NamedTuple

from catalog.text.rounding import agree, decimals_of, significant_digits
from catalog.text.system_names import SystemName

_SCORE_UNITS = ("", "%", "points")


class Subject(NamedTuple):
    """What a number measures. Whatever is unknown is empty."""

    benchmark: str  # its key
    family: str
    metric: str
    usual_metric: str  # of the benchmark
    split: str
    data: frozenset[str]  # version, languages and resolution
    details: frozenset[str]  # the words of the rest of the setting
    wording: tuple[str, ...]  # those of the benchmark's name and of the details, in their order
    lower_is_better: bool


class System(NamedTuple):
    name: SystemName
    words: frozenset[str]
    is_own: bool  # of the paper that prints it
    is_ensemble: bool | None  # None if the paper does not say
    is_ablation: bool = False


class Origin(NamedTuple):
    """Where the catalog has a number."""

    paper: int
    url: str
    place: str
    is_checked: bool
    system: str
    benchmark: str
    metric: str
    setting: str
    is_in_table: bool = False


@dataclass(frozen=True, slots=True, eq=False)
class Figure:
    value: float
    written: str
    unit: str
    system: System
    subject: Subject
    table: Hashable  # or claim
    line: int  # its row, or its column where those are the systems
    across: tuple[int, int]  # its place in the line, and in its cell

    @property
    def digits(self) -> int:
        return significant_digits(self.written)


@dataclass(frozen=True, slots=True, eq=False)
class Source(Figure):
    origin: Origin

    @property
    def row(self) -> Hashable:
        return self.table, self.line, self.system.name.key

    @property
    def column(self) -> Hashable:
        return self.table, self.across, self.subject


def as_in(figure: Figure, source: Figure, is_complement: bool = False) -> tuple[float, int]:
    """The source's value and decimals, on the scale of the figure: 0.853 is 85.3, and as an error 14.7."""
    value, decimals = source.value, decimals_of(source.written)
    if figure.unit not in _SCORE_UNITS or source.unit not in _SCORE_UNITS:
        return value, decimals
    scales = [(value, decimals, 100)]
    if abs(value) <= 1 and not source.unit:
        scales.append((value * 100, decimals - 2, 100))
    if abs(figure.value) <= 1 and not figure.unit:
        scales += [(value / 100, decimals + 2, 1), (value, decimals, 1)]
    readings = [(whole - each if is_complement else each, places) for each, places, whole in scales]
    return min(readings, key=lambda reading: abs(reading[0] - figure.value))


def is_equal(figure: Figure, source: Figure, is_complement: bool = False) -> bool:
    """Also where one of them was rounded, or cut off as some write 85.37 as 85.3."""
    (value, decimals), own_decimals = as_in(figure, source, is_complement), decimals_of(figure.written)
    if agree(figure.value, own_decimals, value, decimals):
        return True
    (_, long), (places, short) = sorted([(decimals, value), (own_decimals, figure.value)], reverse=True)
    return decimals != own_decimals and places > 0 and 0 <= round(long - short, 9) < round(10.0**-places, 9)


def is_slip(figure: Figure, source: Figure, is_complement: bool = False) -> bool:
    """One of three or more digits is another, or two have changed places."""
    decimals = min(decimals_of(figure.written), 15)
    # With a little added, a half is rounded up.
    one, other = (f"{value + 1e-9:.{decimals}f}" for value in (figure.value, as_in(figure, source, is_complement)[0]))
    if len(one) != len(other) or figure.digits < 3:
        return False
    changed = sum(a != b for a, b in zip(one, other, strict=True))
    return changed == 1 or (changed == 2 and sorted(one) == sorted(other))


def gap(figure: Figure, source: Figure, is_complement: bool = False) -> float:
    """As a share of the larger."""
    value = as_in(figure, source, is_complement)[0]
    return abs(value - figure.value) / (max(abs(value), abs(figure.value)) or 1)


def units_fit(one: Figure, other: Figure) -> bool:
    units = {one.unit.lower(), other.unit.lower()}
    return len(units) == 1 or "" in units or units <= set(_SCORE_UNITS)
