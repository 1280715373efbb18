"""Groups numbers into rows, one for each system and setting, and chooses the number that ranks for each metric."""

from collections.abc import Iterator

import numpy as np
from django.utils.functional import cached_property

from catalog.index.ids import Array
from catalog.queries.reports.leaderboard.assumed_settings import splits_and_settings
from catalog.queries.reports.leaderboard.grouping import best_of_each, grouped
from catalog.queries.reports.leaderboard.identity import systems_of
from catalog.queries.reports.leaderboard.numbers import Number, Numbers
from catalog.queries.reports.leaderboard.rows import BoardRow, Score
from catalog.text.table_settings import TableSetting

_MOST_VOTES = 2**14 - 1
_MOST_DECIMALS = 7


class Scores:
    """A score is the numbers of one row in one metric. Rows, scores and numbers each go by their place."""

    def __init__(self, numbers: Numbers) -> None:
        self.numbers, self.systems = numbers, systems_of(numbers)
        self._splits, self._settings = splits, settings = splits_and_settings(numbers, self.systems.of_numbers)
        self._is_assumed = (splits != numbers["split"]) | (settings != numbers["setting"])
        self._first, rows = grouped(splits, self.systems.of_numbers, numbers["is_ensemble"], settings)
        firsts, self.of_numbers = grouped(splits, numbers["measure"], rows)
        # By row.
        self.system = self.systems.of_numbers[self._first]
        self.setting, self.paper = settings[self._first], numbers["paper"][self._first]
        self.is_ensemble = numbers["is_ensemble"][self._first]
        self.is_ablation = np.bincount(rows, ~numbers["is_ablation"]) == 0
        self.is_for_reference = np.bincount(rows, numbers["is_for_reference"]) > 0
        # By score.
        self.row_of = rows[firsts]
        self.ranking = best_of_each(self.of_numbers, self._standing())

    def _standing(self) -> Array:
        """The authors' own number, then the one that most papers give, then the one that a person checked."""
        numbers, scores = self.numbers, self.of_numbers
        coarsest = np.full(len(self.row_of), _MOST_DECIMALS)
        np.minimum.at(coarsest, scores, numbers["decimals"])
        rounded = np.floor(numbers["value"] * 10.0 ** coarsest[scores] + 0.5)
        source = np.where(numbers["is_ablation"], numbers["is_own"], 2 + numbers["is_own"]).astype(np.int64)
        standing = source * 2 + (numbers["table"] > 0) * numbers["is_own"]
        for values in (rounded, numbers["value"]):
            equals = grouped(scores, values)[1]
            votes = np.bincount(equals[grouped(equals, numbers["paper"])[0]])
            standing = standing * (_MOST_VOTES + 1) + np.minimum(votes[equals], _MOST_VOTES)
        for merit in (numbers["is_checked"], ~self._is_assumed, numbers["table"] > 0):
            standing = standing * 2 + merit
        return standing

    def by_column(self) -> Iterator[tuple[Number, Array, int]]:
        """For each split and metric: one of its numbers, its scores, and how many papers give them."""
        numbers = self.numbers
        firsts, columns = grouped(self._splits[self.ranking], numbers["measure"][self.ranking])
        main = np.flatnonzero(~numbers["is_ablation"])
        of_main = columns[self.of_numbers[main]]
        papers = np.bincount(of_main[grouped(of_main, numbers["paper"][main])[0]], minlength=len(firsts))
        for start, end, count in zip(firsts, [*firsts[1:], len(columns)], papers.tolist(), strict=True):
            yield self.number(self.ranking[start]), np.arange(start, end), count

    def settings_of(self, rows: Array) -> Iterator[tuple[int, tuple[str, ...], int]]:
        """The code and the words of each, and how many of the rows have it."""
        codes, counts = np.unique(self.setting[rows], return_counts=True)
        for code, count in zip(codes.tolist(), counts.tolist(), strict=True):
            yield code, self._words["setting"][code].parts, count

    def papers_of(self, scores: Array) -> list[int]:
        is_wanted = np.zeros(len(self.row_of), bool)
        is_wanted[scores] = True
        return np.unique(self.numbers["paper"][is_wanted[self.of_numbers]]).tolist()

    def printed_after(self, scores: Array, others: Array) -> float:
        """How far to the right of the others these stand in the papers' tables, on average."""
        _, own, other = np.intersect1d(self.row_of[scores], self.row_of[others], True, True)
        one, two = self.ranking[scores[own]], self.ranking[others[other]]
        columns, pks = self.numbers["column"], self.numbers["pk"]
        apart = np.where(columns[one] == columns[two], np.sign(pks[one] - pks[two]) / 2, columns[one] - columns[two])
        return float(np.median(apart)) if len(apart) else 0

    def row(self, row: int, scores: list[int], leading: int, rank: int | None) -> BoardRow:
        """A score is -1 where the row has none."""
        records, system = self.numbers.records, self.system[row]
        found = [self.score(each) if each >= 0 else None for each in scores]
        return BoardRow(
            rank,
            records[self.systems.named_by[system * 2 + self.is_ensemble[row]]].naming,
            records[self.systems.traced_by[system]].naming.origin,
            ", ".join(self._words["setting"][self.setting[row]].parts),
            found,
            found[leading] or next(filter(None, found)),
            bool(self.is_for_reference[row]),
        )

    def score(self, score: int) -> Score:
        order, starts = self._by_score
        places = order[starts[score] : starts[score + 1]]
        numbers = self.numbers.records[places].tolist()
        for at in np.flatnonzero(self._is_assumed[places]).tolist():
            numbers[at] = self.number(places[at])
        return Score(numbers[np.searchsorted(places, self.ranking[score])], numbers)

    def number(self, place: int) -> Number:
        """With the split and setting of its row."""
        number: Number = self.numbers.records[place]
        if not self._is_assumed[place]:
            return number
        data, parts = self._words["split"][self._splits[place]], self._words["setting"][self._settings[place]].parts
        setting = TableSetting(data.split, parts, is_subset=data.is_subset)
        return number._replace(setting=setting, setting_is_assumed=True)

    @cached_property
    def _words(self) -> dict[str, dict[int, TableSetting]]:
        """For the codes of splits and of settings."""
        firsts = {name: np.unique(self.numbers[name], return_index=True) for name in ("split", "setting")}
        return {
            name: {
                code: number.setting for code, number in zip(codes.tolist(), self.numbers.records[places], strict=True)
            }
            for name, (codes, places) in firsts.items()
        }

    @cached_property
    def _by_score(self) -> tuple[Array, Array]:
        order = np.argsort(self.of_numbers, kind="stable")
        return order, np.searchsorted(self.of_numbers[order], np.arange(len(self.row_of) + 1))
