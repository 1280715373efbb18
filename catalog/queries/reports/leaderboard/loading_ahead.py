"""A server loads the largest benchmarks between requests, so that no visitor waits for one or is slowed by that."""

import threading
import time
from typing import Any

from django.core.signals import request_finished, request_started
from django.db.models import Count, Max

from catalog.batching import batches
from catalog.garbage_collection import freeze_loaded_objects
from catalog.index.facet_index import current_facet_index
from catalog.models import Benchmark, TableResult
from catalog.queries.reports.leaderboard import cache
from catalog.queries.reports.leaderboard.loading import load_numbers
from catalog.queries.reports.leaderboard.numbers import Numbers
from catalog.queries.reports.usual_metrics import UsualMetric

SLOW_TO_LOAD = 4000  # numbers
_AT_A_TIME = 2000
_SHARE_OF_THE_CACHE = 0.8
_PAUSES, _SECONDS_OF_A_PAUSE = 100, 0.02  # a server that is never idle still gets on


class LargeBenchmarks:
    def __init__(self) -> None:
        self._counted_up_to = 0  # the id of the last number at that time
        self._serving: set[int] = set()  # threads
        request_started.connect(self._started)
        request_finished.connect(self._finished)

    def load(self) -> None:
        """Does nothing unless many numbers have come since the last call."""
        last = TableResult.objects.aggregate(last=Max("pk"))["last"] or 0
        if abs(last - self._counted_up_to) < SLOW_TO_LOAD:
            return
        room = cache.MOST_KEPT * _SHARE_OF_THE_CACHE
        counts = TableResult.objects.order_by().values_list("benchmark").annotate(count=Count("*"))
        for pk, count in sorted(counts.filter(count__gte=SLOW_TO_LOAD), key=lambda each: -each[1]):
            if count <= room and (benchmark := Benchmark.objects.filter(pk=pk).first()):
                room -= count
                self._load(benchmark, count)
        self._counted_up_to = last

    def _load(self, benchmark: Benchmark, count: int) -> None:
        facet_index = current_facet_index()
        usual = UsualMetric.of(benchmark, facet_index.metrics)
        if cache.has(benchmark.pk):
            cache.current(facet_index, usual)
            return
        papers = facet_index.papers.relations["benchmark"].owners_of(benchmark.pk).tolist()
        numbers = Numbers()
        for batch in batches(papers, max(_AT_A_TIME * len(papers) // count, 1)):
            self._wait_for_requests()
            numbers = numbers.adding(load_numbers(facet_index, usual, batch))
        cache.keep(numbers, facet_index, usual)
        freeze_loaded_objects()  # a full collection of them would stall a request

    def _wait_for_requests(self) -> None:
        for _ in range(_PAUSES):
            if self._serving:
                time.sleep(_SECONDS_OF_A_PAUSE)

    def _started(self, **_: Any) -> None:
        self._serving.add(threading.get_ident())

    def _finished(self, **_: Any) -> None:
        self._serving.discard(threading.get_ident())
