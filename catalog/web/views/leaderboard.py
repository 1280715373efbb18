"""The boards of a benchmark's page, and their rows on a method's."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import Any

from catalog.index.facet_index import FacetIndex
from catalog.queries.reports.leaderboard.board import Board
from catalog.queries.reports.leaderboard.building import Leaderboard
from catalog.queries.reports.leaderboard.rows import BoardRow
from catalog.web.addresses import ListAddress
from catalog.web.rendering.board_rows import SOURCES_SHOWN, shown_rows
from catalog.web.rendering.plots import plot_of_board

_ROWS_IN_SIGHT = (25, 15, 10)  # of the first board, the second and the third
_ABLATIONS_IN_SIGHT = 10
_SETTINGS_OFFERED = 8
_SPLITS_OFFERED = 12
_FURTHER_OFFERED = 40
_MOST_SOURCES = 500


class BoardsOnPage:
    def __init__(self, leaderboard: Leaderboard, facet_index: FacetIndex, address: ListAddress) -> None:
        self.leaderboard, self.facet_index, self.address = leaderboard, facet_index, address

    def overview(self) -> dict[str, Any]:
        main = self.leaderboard.main
        further = [board for board in self.leaderboard.boards if board not in main]
        boards = [self.table(board, board[:count]) for board, count in zip(main, _ROWS_IN_SIGHT, strict=False)]
        if boards:
            boards[0]["plot"] = plot_of_board(main[0], self.facet_index)
        ablations = [each for board in main if len(each := board.ablations)]
        offered = (board if len(board) else board.ablations for board in further[:_FURTHER_OFFERED])
        return {
            "boards": boards,
            "splits": self._splits(main[0], None) if main else [],
            "ablations": [self.table(board, board[:_ABLATIONS_IN_SIGHT]) for board in ablations],
            "ablation_count": sum(map(len, ablations)),
            "further_boards": [(board, self._address_of(board)) for board in offered],
            "boards_left_out": max(len(further) - _FURTHER_OFFERED, 0),
        }

    def one(self, board: Board, rows: Sequence[BoardRow]) -> dict[str, Any]:
        table = self.table(board, rows) | {"plot": plot_of_board(board, self.facet_index), "is_whole": True}
        if not board.is_of_ablations and len(board.ablations):
            table["ablations"] = (len(board.ablations), self._address_of(board.ablations))
        return {"boards": [table], "splits": self._splits(board, board)}

    def with_all_sources(self, board: Board, number: int) -> dict[str, Any]:
        """The rows of the system that has the number with this id."""
        places = board.rows_with(self.leaderboard.numbers["pk"] == number)
        rows = (board[place] for place in places)
        same = [row for row in rows if row.leading.ranking.pk == number]
        return {"boards": [self.table(board, same[:1], _MOST_SOURCES) | {"is_open": True}]}

    def table(self, board: Board, rows: Iterable[BoardRow], sources: int = SOURCES_SHOWN) -> dict[str, Any]:
        address = self._address_of(board)
        settings = list(board.settings.items())[:_SETTINGS_OFFERED] * (not board.is_of_ablations)
        choices = [
            (key, words, count) for key, (words, count) in settings if key == board.setting or board.is_common(key)
        ]
        shown = shown_rows([(row, address) for row in rows], self.facet_index, sources)
        return {
            "board": board,
            "address": address,
            "rows": shown,
            "headers": [
                (column, column is not board.leading and self._address_of(replace(board, leading=column)))
                for column in board.columns
            ],
            "settings": [
                (words, count, self._address_of(replace(board, setting=key)), key == board.setting)
                for key, words, count in [("", "All settings", 0), *choices] * bool(choices)
            ],
            "has_spread": any(row.has_spread for row in shown),
        }

    def _splits(self, like: Board, current: Board | None) -> list[tuple[str, int, str, bool]]:
        """The boards of the same metric."""
        boards = [
            replace(board, leading=column)
            for board in self.leaderboard.boards
            for column in board.columns
            if column.measure == like.leading.measure and (like.leading.is_subset or not column.is_subset)
        ]
        filled = [board for board in boards[:_SPLITS_OFFERED] if len(board)]
        chosen = None if current is None else current.split
        return [
            (each.split or "Split not found", len(each), self._address_of(each), each.split == chosen)
            for each in filled * (len(filled) > 1)
        ]

    def _address_of(self, board: Board) -> str:
        return self.address.changed(added=[("group", board.key)])
