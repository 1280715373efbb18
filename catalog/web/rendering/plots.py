"""Where the marks of a plot go. A template draws them as SVG."""

import math
from collections import defaultdict
from dataclasses import dataclass
from typing import NamedTuple

from catalog.queries.reports.evidence import EvidenceRow, Group
from catalog.web.addresses import address_of

_LEFT, _RIGHT, _TOP, _BOTTOM = 56, 710, 12, 180  # in the units of the template's viewBox
_MAX_YEAR_LABELS = 12


class Dot(NamedTuple):
    x: str
    y: str
    label: str
    address: str
    is_checked: bool


@dataclass(frozen=True, slots=True)
class Plot:
    dots: list[Dot]
    years: list[tuple[str, str]]  # x and label
    levels: list[tuple[str, str]]  # y and label


def plot_over_time(group: Group) -> Plot | None:
    if not (entries := group.over_time):
        return None
    by_year: dict[int, list[EvidenceRow]] = defaultdict(list)
    for entry in sorted(entries):
        by_year[entry.year].append(entry)
    years = range(min(by_year), max(by_year) + 1)
    ticks = _ticks(min(entry.value for entry in entries), max(entry.value for entry in entries))

    def x(year: float) -> str:
        return f"{_LEFT + (_RIGHT - _LEFT) * (year - years[0] + 0.5) / len(years):.1f}"

    def y(value: float) -> str:
        return f"{_BOTTOM - (_BOTTOM - _TOP) * (value - ticks[0]) / (ticks[-1] - ticks[0]):.1f}"

    dots = [
        Dot(
            x(year + 0.5 * ((place + 0.5) / len(own) - 0.5)),  # spread out, so that equal values stay visible
            y(entry.value),
            f"{entry.value:g} {group.like.unit} in {year}",
            address_of("claim", entry.claim),
            entry.is_checked,
        )
        for year, own in by_year.items()
        for place, entry in enumerate(own)
    ]
    labelled = years[:: math.ceil(len(years) / _MAX_YEAR_LABELS)]
    return Plot(dots, [(x(year), str(year)) for year in labelled], [(y(tick), f"{tick:g}") for tick in ticks])


def _ticks(low: float, high: float) -> list[float]:
    """About five round values that enclose the range."""
    rough = max(high / 4 - low / 4, abs(high) / 1000) or 1
    magnitude = 10.0 ** math.floor(math.log10(rough))
    step = next(magnitude * factor for factor in (1, 2, 5, 10) if magnitude * factor >= rough)
    first = math.floor(low / step)
    return [count * step for count in range(first, max(math.ceil(high / step), first + 1) + 1)]
