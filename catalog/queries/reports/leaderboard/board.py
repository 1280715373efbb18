"""One table of a leaderboard: the rows of one split, with some metrics side by side."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

import numpy as np
from django.utils.functional import cached_property

from catalog.index.ids import Array, Mask
from catalog.queries.reports.leaderboard.grouping import grouped
from catalog.queries.reports.leaderboard.numbers import Measure, Number
from catalog.queries.reports.leaderboard.rows import BoardRow
from catalog.queries.reports.leaderboard.scores import Scores
from catalog.text.names import slug

ABLATIONS, _SINGLE, _ENSEMBLES = "ablations", "single", "ensembles"
_COMMON = 0.2  # of a board's rows


class Column(NamedTuple):
    """The scores of one metric on one split."""

    split: str
    measure: Measure
    higher_is_better: bool | None
    scores: Array  # their places in Scores
    papers: int
    is_subset: bool = False

    @property
    def key(self) -> str:
        """Like that of a group of claims' numbers."""
        metric, unit, is_fraction = self.measure
        extras = [*["fraction"] * is_fraction, slug(self.split)]
        return "_".join([slug(metric), "level", unit, *filter(None, extras)])

    @property
    def heading(self) -> str:
        return f"{self.measure}{ {True: ' ↑', False: ' ↓', None: ''}[self.higher_is_better] }"


@dataclass(frozen=True, eq=False)
class Board(Sequence[BoardRow]):
    """Rows are made only as they are asked for."""

    scores: Scores
    columns: list[Column]
    leading: Column  # which it is ranked by
    setting: str = ""  # the slug of one that it is narrowed to, or ABLATIONS

    @property
    def key(self) -> str:
        return f"{self.leading.key}~{self.setting}" if self.setting else self.leading.key

    @property
    def split(self) -> str:
        return self.leading.split

    @property
    def heading(self) -> str:
        *others, last = (str(column.measure) for column in self.columns)
        metrics = " and ".join(filter(None, [", ".join(others), last]))
        narrowed = self.settings[self.setting][0] if self.setting not in ("", ABLATIONS) else self.setting
        return ", ".join(filter(None, [f"{metrics} on {self.split}" if self.split else metrics, narrowed]))

    @property
    def is_ranked(self) -> bool:
        return self.leading.higher_is_better is not None and not self.is_of_ablations

    @property
    def is_of_ablations(self) -> bool:
        return self.setting == ABLATIONS

    @property
    def ablations(self) -> "Board":
        return replace(self, setting=ABLATIONS)

    @cached_property
    def settings(self) -> dict[str, tuple[str, int]]:
        """By slug, the words for each and how many rows have it, the commonest first."""
        rows = self._all_rows[~self.scores.is_ablation[self._all_rows]]
        counts, labels = Counter[str](), dict[str, str]()
        for _, parts, count in self.scores.settings_of(rows):
            for part in parts:
                counts[slug(part)] += count
                labels.setdefault(slug(part), part)
        found = {key: (labels[key], count) for key, count in counts.most_common() if key != ABLATIONS}
        if not 0 < (ensembles := int(self.scores.is_ensemble[rows].sum())) < len(rows):
            return found
        return {_SINGLE: ("single models", len(rows) - ensembles), _ENSEMBLES: ("ensembles", ensembles)} | found

    def is_common(self, setting: str) -> bool:
        """Of a slug of `settings`: it narrows the board, and is more than a few rows of one paper."""
        count = self.settings[setting][1]
        if not 1 < count < self._size:
            return False
        is_kind = setting in (_SINGLE, _ENSEMBLES)
        return is_kind or count >= _COMMON * self._size or len(replace(self, setting=setting).papers) > 1

    @property
    def has_plain_rows(self) -> bool:
        """Without a setting."""
        return any(not parts for _, parts, _ in self.scores.settings_of(self._rows))

    @cached_property
    def papers(self) -> list[int]:
        return self.scores.papers_of(self._grid[self._grid >= 0])

    @property
    def best_of_papers(self) -> list[Number]:
        """Each paper's best number for a system of its own, the best first."""
        places = self.scores.ranking[self._grid[self._competes, self._at]]
        places = places[self.scores.numbers["is_own"][places]]
        firsts = np.sort(grouped(self.scores.numbers["paper"][places])[0])
        return list(self.scores.numbers.records[places[firsts]])

    def rows_with(self, holds: Mask) -> list[int]:
        """The places of the rows of those systems that have any of these numbers."""
        systems = self.scores.systems.of_numbers
        return np.flatnonzero(np.isin(self.scores.system[self._rows], systems[holds])).tolist()

    @cached_property
    def ranked_count(self) -> int:
        return int(np.count_nonzero(self._competes)) * self.is_ranked

    def __len__(self) -> int:
        return len(self._rows)

    def __getitem__(self, place: Any) -> Any:
        if isinstance(place, slice):
            return [self[each] for each in range(*place.indices(len(self)))]
        rank = int(self._ranks[place]) if self.is_ranked and self._competes[place] else None
        return self.scores.row(self._rows[place], self._grid[place].tolist(), self._at, rank)

    @cached_property
    def _at(self) -> int:
        return [column.key for column in self.columns].index(self.leading.key)

    @cached_property
    def _all_rows(self) -> Array:
        return np.unique(np.concatenate([self.scores.row_of[column.scores] for column in self.columns]))

    @cached_property
    def _size(self) -> int:
        """In all settings."""
        return int(np.count_nonzero(~self.scores.is_ablation[self._all_rows]))

    @cached_property
    def _rows(self) -> Array:
        """In their order. Those without the leading metric come last."""
        rows = self._all_rows[self.scores.is_ablation[self._all_rows] == self.is_of_ablations]
        if self.setting in (_SINGLE, _ENSEMBLES):
            rows = rows[self.scores.is_ensemble[rows] == (self.setting == _ENSEMBLES)]
        elif self.setting not in ("", ABLATIONS):
            fitting = [code for code, parts, _ in self.scores.settings_of(rows) if self.setting in map(slug, parts)]
            rows = rows[np.isin(self.scores.setting[rows], fitting)]
        keys = [self._sort_keys(column, rows) for column in (*reversed(self.columns), self.leading)]
        if self.is_of_ablations or not self.leading.measure.metric:  # they compare only within a paper
            keys.append(self.scores.paper[rows])
        return rows[np.lexsort(keys)]

    @cached_property
    def _grid(self) -> Array:
        return np.column_stack([self._scores_in(column, self._rows) for column in self.columns])

    @cached_property
    def _competes(self) -> Mask:
        return (self._grid[:, self._at] >= 0) & ~self.scores.is_for_reference[self._rows]

    @cached_property
    def _ranks(self) -> Array:
        """Equal values share one."""
        keys = self._sort_keys(self.leading, self._rows)
        return np.searchsorted(keys[self._competes], keys) + 1

    def _scores_in(self, column: Column, rows: Array) -> Array:
        found = np.full(len(self.scores.system), -1)
        found[self.scores.row_of[column.scores]] = column.scores
        return found[rows]

    def _sort_keys(self, column: Column, rows: Array) -> Array:
        found = self._scores_in(column, rows)
        values = self.scores.numbers["value"][self.scores.ranking[found]]
        return np.where(found < 0, np.inf, values if column.higher_is_better is False else -values)
