"""Divides a benchmark's scores into boards: one for each split and set of metrics."""

from collections import Counter
from collections.abc import Iterator
from typing import Any

import numpy as np
from django.utils.functional import cached_property

from catalog.queries.reports.leaderboard.board import ABLATIONS, Board, Column
from catalog.queries.reports.leaderboard.numbers import Measure, Numbers
from catalog.queries.reports.leaderboard.scores import Scores
from catalog.queries.reports.usual_metrics import UsualMetric

_MOST_COLUMNS = 4
_SHARED_ROWS = 0.5  # of a metric's rows have the leading one too, if it stands beside that
_FILLED_ROWS = 0.2  # and of the board's rows have it
_MAIN_BOARDS = 3


class Leaderboard:
    def __init__(self, numbers: Numbers, usual: UsualMetric) -> None:
        self.numbers, self.usual, self.scores = numbers, usual, Scores(numbers)
        self.result_ids = numbers["pk"][numbers["table"] == 0]  # of the claims' numbers that it holds
        self.papers = set(np.unique(numbers["paper"]).tolist())
        self.checked_papers = set(np.unique(numbers["paper"][numbers["is_checked"]]).tolist())

    @cached_property
    def columns(self) -> list[Column]:
        """Those that answer "who is best here?" first."""
        columns, papers, sizes = [], Counter[Measure](), Counter[Measure]()
        for number, scores, count in self.scores.by_column():
            sense = self.usual.higher_is_better(number.measure.metric) if number.measure.metric else None
            columns.append(Column(number.setting.split, number.measure, sense, scores, count, number.setting.is_subset))
            papers[number.measure] += count * (not number.setting.is_subset)
            sizes[number.measure] += len(scores)

        def order(column: Column) -> tuple[Any, ...]:
            measure = column.measure
            weight = papers[measure] * (2 if measure.metric == self.usual.name else 1)
            return column.higher_is_better is None, not measure.metric, -weight, -sizes[measure], column.key

        return sorted(columns, key=order)

    @cached_property
    def boards(self) -> list[Board]:
        """Each column is on one."""
        by_split: dict[str, list[Column]] = {}
        for column in self.columns:
            by_split.setdefault(column.split, []).append(column)
        boards = [board for columns in by_split.values() for board in self._boards_of(columns)]
        places = {column.measure: place for place, column in reversed(list(enumerate(self.columns)))}

        def order(board: Board) -> tuple[Any, ...]:
            split = board.split.rpartition(", ")[2]
            weight = board.leading.papers * (2 if split.startswith("test") else 1)
            return split == "train", board.leading.is_subset, places[board.leading.measure], -weight, board.key

        return sorted(boards, key=order)

    @cached_property
    def main(self) -> list[Board]:
        """The leading metric on its commonest splits."""
        filled = [board for board in self.boards[:50] if len(board)]
        same = [board for board in filled if board.leading.measure == filled[0].leading.measure]
        whole = [board for board in same if not (board.split.endswith("train") or board.leading.is_subset)]
        # Beside boards with a split, numbers that have none and each some setting are mostly of another task.
        kept = [each for each in whole if each is whole[0] or each.split or each.has_plain_rows]
        return (kept or same)[:_MAIN_BOARDS]

    def board(self, key: str) -> Board | None:
        """The key of a group of claims' numbers leads to the board that has them now."""
        key, _, setting = key.partition("~")
        columns = {column.key: (board, column) for board in self.boards for column in board.columns}
        metric, kind, _, *extras = [*key.split("_"), "", ""][: max(3, key.count("_") + 1)]
        same = (each for each in columns if kind == "level" and each.split("_")[0] == metric)
        alike = sorted(same, key=lambda each: each.split("_")[3:] != extras)
        if not (found := columns.get(key) or (alike and columns[alike[0]])):
            return None
        board = Board(self.scores, found[0].columns, found[1], setting)
        return board if setting in ("", ABLATIONS) or setting in board.settings else None

    def _boards_of(self, columns: list[Column]) -> Iterator[Board]:
        """Metrics stand side by side if the same rows have them, in the order that the papers print them in."""
        row_of, left = self.scores.row_of, np.ones(len(columns), bool)
        rows = row_of[np.concatenate([column.scores for column in columns])]
        sizes = np.array([len(column.scores) for column in columns])
        owners = np.repeat(np.arange(len(columns)), sizes)
        for at, leading in enumerate(columns):
            if not left[at]:
                continue
            has_it = np.zeros(len(self.scores.system), bool)
            has_it[row_of[leading.scores]] = True
            shared = np.bincount(owners[has_it[rows]], minlength=len(columns))
            fits = left & (shared >= _SHARED_ROWS * sizes) & (shared >= _FILLED_ROWS * sizes[at])
            metrics = {leading.measure.metric: at}
            for other in np.flatnonzero(fits).tolist() if leading.measure.metric else ():
                if len(metrics) < _MOST_COLUMNS and columns[other].measure.metric:
                    metrics.setdefault(columns[other].measure.metric, other)
            left[list(metrics.values())] = False
            chosen = [columns[each] for each in metrics.values()]
            if len(chosen) > 1:
                chosen.sort(key=lambda column: self.scores.printed_after(column.scores, leading.scores))
            yield Board(self.scores, chosen, leading)
