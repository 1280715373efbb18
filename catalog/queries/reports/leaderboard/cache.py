"""Each process keeps the numbers of the benchmarks that were asked for, and reloads the papers that were written."""

import threading
from dataclasses import dataclass
from typing import Any

import numpy as np
from django.utils.functional import cached_property

from catalog.index import journal
from catalog.index.facet_index import FacetIndex
from catalog.index.ids import Mask, mask_of
from catalog.models import TableResult
from catalog.queries.reports.leaderboard.building import Leaderboard
from catalog.queries.reports.leaderboard.loading import load_numbers
from catalog.queries.reports.leaderboard.numbers import Numbers
from catalog.queries.reports.usual_metrics import UsualMetric

MOST_KEPT = 500_000  # numbers, at about 500 bytes each
_FEW = 0.25  # of a benchmark's papers. Theirs are read without keeping them


@dataclass
class _Kept:
    numbers: Numbers
    usual: UsualMetric
    read_with: tuple[Any, ...]
    position: journal.Position | None

    @cached_property
    def leaderboard(self) -> Leaderboard | None:
        """Of all papers."""
        return _leaderboard(self.numbers, self.usual)


_kept: dict[int, _Kept] = {}  # by benchmark
_locks: dict[int, threading.Lock] = {}
_keeping = threading.Lock()


def leaderboard_of(facet_index: FacetIndex, usual: UsualMetric, papers: Mask) -> Leaderboard | None:
    """None unless one of the papers has the benchmark in a table."""
    benchmark = usual.benchmark.pk
    if not TableResult.objects.filter(benchmark=benchmark).exists():
        return None
    users = facet_index.papers.relations["benchmark"].owners_of(benchmark)
    wanted = users[papers[users]]
    if not has(benchmark) and len(wanted) < _FEW * len(users):
        return _leaderboard(Numbers().adding(load_numbers(facet_index, usual, wanted.tolist())), usual)
    kept = current(facet_index, usual)
    numbers = kept.numbers.of_papers(mask_of(wanted, len(papers)))
    return kept.leaderboard if numbers is kept.numbers else _leaderboard(numbers, usual)


def has(benchmark: int) -> bool:
    return benchmark in _kept


def _leaderboard(numbers: Numbers, usual: UsualMetric) -> Leaderboard | None:
    return Leaderboard(numbers, usual) if numbers["table"].any() else None


def current(facet_index: FacetIndex, usual: UsualMetric) -> _Kept:
    benchmark = usual.benchmark
    with _locks.setdefault(benchmark.pk, threading.Lock()):
        if (old := _kept.get(benchmark.pk)) and old.read_with != _read_with(facet_index, usual):
            old = None
        if old and old.position == facet_index.position:
            return old
        with journal.read_snapshot():
            numbers = _updated(old, facet_index, usual)
        if old and numbers is old.numbers:
            old.position = facet_index.position
            return old
        return keep(numbers, facet_index, usual)


def _read_with(facet_index: FacetIndex, usual: UsualMetric) -> tuple[Any, ...]:
    """If any of this changes, every number may read differently."""
    resolutions = facet_index.names["benchmark"].resolutions.get(usual.benchmark.pk)
    return usual.metrics, usual.names, usual.benchmark.keys, usual.benchmark.family, resolutions


def _updated(old: _Kept | None, facet_index: FacetIndex, usual: UsualMetric) -> Numbers:
    touched = journal.touched_since(old.position) if old else None
    if old is None or touched is None:
        return Numbers().adding(load_numbers(facet_index, usual, None))
    numbers = old.numbers
    renamed = numbers["paper"][np.isin(numbers["method"], touched.get("method", []))]
    papers = sorted({*touched.get(journal.PAPER, ()), *touched.get(journal.TABLES, ()), *renamed.tolist()})
    added, stale = load_numbers(facet_index, usual, papers), np.isin(numbers["paper"], papers)
    return numbers if added == numbers.records[stale].tolist() else numbers.adding(added, ~stale)


def keep(numbers: Numbers, facet_index: FacetIndex, usual: UsualMetric) -> _Kept:
    """They were read no earlier than the index."""
    benchmark, kept = usual.benchmark.pk, _Kept(numbers, usual, _read_with(facet_index, usual), facet_index.position)
    with _keeping:
        _kept[benchmark] = kept
        # The smallest are the quickest to load again.
        others = sorted(_kept.keys() - {benchmark}, key=lambda pk: -len(_kept[pk].numbers))
        excess = sum(len(each.numbers) for each in _kept.values()) - MOST_KEPT
        while excess > 0 and others:
            excess -= len(_kept.pop(others.pop()).numbers)
    return kept
