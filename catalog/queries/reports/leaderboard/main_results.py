"""Each paper's main result on a board, for tables that have a row or a column for each paper."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

import numpy as np

from catalog.index.facet_index import current_facet_index
from catalog.index.ids import among, mask_of
from catalog.models import Benchmark, Paper
from catalog.queries.papers.tables import live_results
from catalog.queries.reports.leaderboard.board import Board
from catalog.queries.reports.leaderboard.cache import leaderboard_of
from catalog.queries.reports.leaderboard.numbers import Number, origin_of
from catalog.queries.reports.leaderboard.rows import BoardRow
from catalog.queries.reports.usual_metrics import UsualMetric

_BOARDS_OF_A_PAPER = 4


class MainResult(NamedTuple):
    paper: int
    row: BoardRow


class TableScores(NamedTuple):
    system: str
    setting: str
    numbers: list[Number]
    is_reported: bool  # in another paper

    @property
    def is_checked(self) -> bool:
        return all(number.source.is_checked for number in self.numbers)

    @property
    def place(self) -> str:
        tables = ", ".join(dict.fromkeys(str(number.source) for number in self.numbers))
        return f"{tables} of another paper" if self.is_reported else tables


def benchmarks_in_tables(paper_ids: Iterable[int]) -> set[tuple[int, int]]:
    """Pairs of a paper and a benchmark."""
    pairs = live_results().filter(table__paper__in=among(paper_ids)).order_by().values_list("table__paper", "benchmark")
    return {(paper, benchmark) for paper, benchmark in pairs.distinct() if benchmark}


def main_results(board: Board, origins: Mapping[str, int]) -> Iterator[MainResult]:
    """`origins` has the papers, by their titles' keys.

    Of a paper's rows: no oracle, then one that it reports itself, then a single model, then the best. Failing that,
    what others report for its system.
    """
    numbers = board.scores.numbers
    is_theirs = np.isin(numbers["origin"], [numbers.codes.get(origin, -1) for origin in origins])
    best: dict[int, tuple[tuple[bool, ...], BoardRow]] = {}
    for place in board.rows_with(is_theirs):
        row = board[place]
        if paper := origins.get(row.origin):
            doubts = (row.is_for_reference, not row.leading.ranking.naming.is_own, row.naming.is_ensemble)
            if paper not in best or doubts < best[paper][0]:
                best[paper] = doubts, row
    return (MainResult(paper, row) for paper, (_, row) in best.items())


def table_scores(papers: Sequence[Paper], benchmarks: Iterable[Benchmark]) -> dict[tuple[int, int], list[TableScores]]:
    """By paper and benchmark, for a few papers. Empty where a paper's tables have only other systems."""
    found: dict[tuple[int, int], list[TableScores]] = {key: [] for key in benchmarks_in_tables(p.pk for p in papers)}
    if not (in_tables := {benchmark for _, benchmark in found}):
        return found
    facet_index = current_facet_index()
    mask = mask_of((paper.pk for paper in papers), facet_index.papers.size)
    origins = {origin_of(paper.pk, paper.title_key): paper.pk for paper in papers}
    for benchmark in (each for each in benchmarks if each.pk in in_tables):
        leaderboard = leaderboard_of(facet_index, UsualMetric.of(benchmark, facet_index.metrics), mask)
        for board in leaderboard.boards if leaderboard else ():
            for paper, row in main_results(board, origins):
                own = found.setdefault((paper, benchmark.pk), [])
                numbers = [score.ranking for score in row.scores if score and score.ranking.cell_url]
                if numbers and len(own) < _BOARDS_OF_A_PAPER:
                    setting = numbers[0].setting.words + " assumed" * row.leading.setting_is_assumed
                    own.append(TableScores(row.name, setting, numbers, numbers[0].paper != paper))
    return found
