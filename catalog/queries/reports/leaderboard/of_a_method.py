"""Where a method stands on the leaderboards."""

from collections import Counter
from typing import NamedTuple

import numpy as np
from django.db.models import Count, Q

from catalog.index.facet_index import FacetIndex
from catalog.index.ids import Mask
from catalog.models import LIVE, Benchmark, Method, TableResult
from catalog.queries.reports.leaderboard.board import Board
from catalog.queries.reports.leaderboard.cache import leaderboard_of
from catalog.queries.reports.leaderboard.numbers import Numbers
from catalog.queries.reports.usual_metrics import UsualMetric
from catalog.text.names import name_key
from catalog.text.system_names import NameKind


class Standing(NamedTuple):
    board: Board
    places: list[int]  # of the method's rows


class MethodScores:
    """A number is the method's if it is tied to it, cites the paper that introduces it, or has only its name."""

    def __init__(self, facet_index: FacetIndex, method: Method, papers: Mask) -> None:
        self.facet_index, self.method, self.papers = facet_index, method, papers
        links = method.paper_links.filter(status__in=LIVE)
        self.origins = set(links.exclude(paper__title_key="").values_list("paper__title_key", flat=True))
        self.name = name_key(method.name)

    def benchmarks(self) -> list[int]:
        """That may have its numbers, those with most first."""
        counts = Counter[int]()
        for condition in (Q(method=self.method), Q(cited_key__in=self.origins), Q(system_key=self.name)):
            found = TableResult.objects.filter(condition).order_by().values_list("benchmark")
            counts |= Counter(dict(found.annotate(count=Count("*"))))
        used = self.facet_index.papers.relations["benchmark"].tally(self.papers).as_dict() if counts else {}
        return sorted(counts.keys() & used.keys(), key=lambda pk: (-counts[pk], pk))

    def on(self, benchmark: Benchmark) -> list[Standing]:
        usual = UsualMetric.of(benchmark, self.facet_index.metrics)
        if not (leaderboard := leaderboard_of(self.facet_index, usual, self.papers)):
            return []
        holds = self._of_the_method(leaderboard.numbers)
        scores = np.zeros(len(leaderboard.scores.row_of), bool)
        systems = leaderboard.scores.systems.of_numbers
        scores[leaderboard.scores.of_numbers[np.isin(systems, systems[holds])]] = True
        boards = (each for each in leaderboard.boards if any(scores[column.scores].any() for column in each.columns))
        return [Standing(board, places) for board in boards if (places := board.rows_with(holds))]

    def _of_the_method(self, numbers: Numbers) -> Mask:
        codes = numbers.codes
        cites_it = np.isin(numbers["origin"], [codes.get(origin, -1) for origin in self.origins])
        has_name = numbers["name"] == codes.get(self.name, -1)
        is_untied = numbers["method"] == 0
        # The paper's baselines are cited with it too.
        is_cited = cites_it & (has_name | (is_untied & (numbers["kind"] != NameKind.ARCHITECTURE)))
        may_be_another = (
            numbers["is_own"] | ((numbers["origin"] > 0) & bool(self.origins)) | bool(self.method.qualifier)
        )
        return (numbers["method"] == self.method.pk) | is_cited | (has_name & is_untied & ~may_be_another)
