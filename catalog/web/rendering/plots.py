"""Where the marks of a plot go. A template draws them as SVG."""

import math
from collections import Counter, defaultdict
from dataclasses import dataclass, replace
from typing import NamedTuple

from catalog.index.facet_index import FacetIndex
from catalog.queries.reports.evidence import PAPERS_FOR_A_PLOT, Group
from catalog.queries.reports.leaderboard.board import Board
from catalog.web.addresses import address_of

_LEFT, _RIGHT, _TOP, _BOTTOM = 56, 710, 12, 180  # in the units of the template's viewBox
_MAX_YEAR_LABELS = 12
_DOTS_OF_A_YEAR = 20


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
    is_cut: bool = False  # some years have more papers than dots


class _Point(NamedTuple):
    year: int
    value: float
    label: str
    address: str
    is_checked: bool


def plot_over_time(group: Group) -> Plot | None:
    points = [
        _Point(e.year, e.value, f"{e.value:g} {group.like.unit}", address_of("claim", e.claim), e.is_checked)
        for e in sorted(group.over_time)
    ]
    return _plot(points) if points else None


def plot_of_board(board: Board, facet_index: FacetIndex) -> Plot | None:
    years, counts, points = facet_index.papers.columns["year"].tolist(), Counter[int](), []
    for number in board.best_of_papers if board.is_ranked else ():
        counts[year := years[number.paper]] += 1
        if year and counts[year] <= _DOTS_OF_A_YEAR:
            address = number.cell_url or address_of("claim", number.claim)
            label = f"{number.naming.label}: {number.written}".lstrip(": ")
            points.append(_Point(year, number.value, label, address, number.source.is_checked))
    if len(points) < PAPERS_FOR_A_PLOT or len({point.year for point in points}) < 2:
        return None
    return replace(_plot(points[::-1]), is_cut=counts.total() - counts[0] > len(points))


def _plot(entries: list[_Point]) -> Plot:
    by_year: dict[int, list[_Point]] = defaultdict(list)
    for entry in entries:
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
            f"{entry.label} in {year}",
            entry.address,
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
