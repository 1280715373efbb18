"""Each process keeps the numbers of the benchmarks that were asked for, and reloads the papers that were written."""

import threading
from typing import Any, NamedTuple

import numpy as np
from django.db.models import Count

from catalog.index import journal
from catalog.index.facet_index import FacetIndex, current_facet_index
from catalog.index.ids import Mask
from catalog.models import Benchmark, TableResult
from catalog.queries.reports.leaderboard.loading import load_numbers
from catalog.queries.reports.leaderboard.numbers import Numbers
from catalog.queries.reports.usual_metrics import UsualMetric

_MOST_KEPT = 400_000  # numbers, at about 400 bytes each
_SLOW_TO_LOAD = 4000
_FEW = 0.25  # of a benchmark's papers. Theirs are read without keeping them


class _Kept(NamedTuple):
    numbers: Numbers
    position: journal.Position | None
    read_with: tuple[Any, ...]


_kept: dict[int, _Kept] = {}  # by benchmark
_locks: dict[int, threading.Lock] = {}
_keeping = threading.Lock()


def numbers_on(facet_index: FacetIndex, usual: UsualMetric, papers: Mask) -> Numbers:
    benchmark = usual.benchmark.pk
    if not TableResult.objects.filter(benchmark=benchmark).exists():
        return Numbers()
    users = facet_index.papers.relations["benchmark"].owners_of(benchmark)
    wanted = users[papers[users]]
    if benchmark not in _kept and len(wanted) < _FEW * len(users):
        return Numbers().adding(load_numbers(facet_index, usual, wanted.tolist()))
    mask = np.zeros(len(papers), bool)
    mask[wanted] = True
    return _current(facet_index, usual).of_papers(mask)


def load_largest() -> None:
    """For a server's spare time, so that no request waits for a large benchmark."""
    facet_index, room = current_facet_index(), _MOST_KEPT
    counts = TableResult.objects.order_by().values_list("benchmark").annotate(count=Count("*"))
    for pk, count in sorted(counts.filter(count__gte=_SLOW_TO_LOAD), key=lambda each: -each[1]):
        if count <= room and (benchmark := Benchmark.objects.filter(pk=pk).first()):
            room -= len(_current(facet_index, UsualMetric.of(benchmark, facet_index.metrics)))


def _current(facet_index: FacetIndex, usual: UsualMetric) -> Numbers:
    benchmark = usual.benchmark
    resolutions = facet_index.names["benchmark"].resolutions.get(benchmark.pk)
    read_with = (usual.metrics, usual.names, benchmark.keys, benchmark.family, resolutions)
    with _locks.setdefault(benchmark.pk, threading.Lock()):
        old = _kept.get(benchmark.pk)
        if old and old.read_with == read_with and old.position == facet_index.position:
            numbers = old.numbers
        else:
            with journal.read_snapshot():
                numbers = _updated(old if old and old.read_with == read_with else None, facet_index, usual)
        _keep(benchmark.pk, _Kept(numbers, facet_index.position, read_with))
    return numbers


def _updated(old: _Kept | None, facet_index: FacetIndex, usual: UsualMetric) -> Numbers:
    touched = journal.touched_since(old.position) if old else None
    if old is None or touched is None:
        return Numbers().adding(load_numbers(facet_index, usual, None))
    numbers = old.numbers
    renamed = numbers["paper"][np.isin(numbers["method"], touched.get("method", []))]
    papers = sorted({*touched.get(journal.PAPER, ()), *touched.get(journal.TABLES, ()), *renamed.tolist()})
    added, stale = load_numbers(facet_index, usual, papers), np.isin(numbers["paper"], papers)
    return numbers.only(~stale).adding(added) if added or stale.any() else numbers


def _keep(benchmark: int, kept: _Kept) -> None:
    with _keeping:
        _kept[benchmark] = kept
        # The smallest are the quickest to load again.
        others = sorted(_kept.keys() - {benchmark}, key=lambda pk: -len(_kept[pk].numbers))
        excess = sum(len(each.numbers) for each in _kept.values()) - _MOST_KEPT
        while excess > 0 and others:
            excess -= len(_kept.pop(others.pop()).numbers)
