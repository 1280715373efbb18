"""Which of a benchmark's scores can be set against a manuscript's own, and beat it."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from django.utils.functional import cached_property

from catalog.index.ids import Array
from catalog.queries.audit.acknowledged import Acknowledged
from catalog.queries.audit.joint_scores import MANUSCRIPT
from catalog.queries.reports.leaderboard.numbers import Measure, Number, SourceClaim
from catalog.queries.reports.leaderboard.scores import Scores
from catalog.queries.reports.usual_metrics import UsualMetric
from catalog.text.names import slug
from catalog.text.system_names import NameKind

_SPLITS = ("test", "dev", "train", "test-dev", "test-std")
_OPENINGS = ("abstract", "model-written summary")
# A setting that says how a system was trained, and not what it was tested on.
_OF_TRAINING = re.compile(r"\b(?:extra|additional|external) (?:training )?data\b|pre-?train|augment", re.IGNORECASE)
_MOST_EXAMINED = 300  # of the scores that beat one of the manuscript's
_MOST_SETTINGS = 30  # of the manuscript, in one metric
_OTHER_SCALE = 4  # times as large
_OFTEN = 0.25  # times as many papers
_OTHER_LEVEL = 1.5  # times as large, too
_OTHER_TASK = 0.03  # by this share, one system's numbers differ

_Bests = dict[tuple[str, tuple[str, ...]], Number]  # by data and setting. No setting stands for all


class Rival(NamedTuple):
    number: Number
    own: Number  # that it beats
    system: int
    has_same_split: bool
    shared_baseline: str  # a system that has the same number in both columns

    @property
    def is_sure(self) -> bool:
        """A claim without a split gives a paper's main result. A table without one is as often of the dev set."""
        return self.has_same_split or bool(self.shared_baseline) or isinstance(self.number.source, SourceClaim)


class Rivals:
    """Numbers go by their place among those of the scores."""

    def __init__(self, scores: Scores, usual: UsualMetric, known: Acknowledged) -> None:
        self.scores, self.numbers, self.usual, self.known = scores, scores.numbers, usual, known
        self.is_manuscripts = self.numbers["paper"] == MANUSCRIPT
        self.systems = scores.systems.of_numbers
        self.listed = set(self.systems[self.is_manuscripts].tolist())
        self._columns: dict[tuple[int, ...], Array] = {}

    def ranked(self) -> Iterator[Rival]:
        """In the usual metric and on the test split first, and then the strongest."""
        for measure, own in self._own_numbers().items():
            to_beat, has_ensemble = self._to_beat(measure, own), any(n.naming.is_ensemble for n in own.values())
            for place in self._bests(measure, own)[:_MOST_SETTINGS]:
                yield from self._beating(place, to_beat, has_ensemble)

    def _own_numbers(self) -> dict[Measure, dict[int, Number]]:
        numbers = self.numbers
        found: dict[Measure, dict[int, Number]] = defaultdict(dict)
        for place in np.flatnonzero(self.is_manuscripts & numbers["is_own"] & ~numbers["is_for_reference"]).tolist():
            number = self.scores.number(place)
            if number.measure.metric and self.usual.higher_is_better(number.measure.metric) is not None:
                found[number.measure][place] = number
        return dict(sorted(found.items(), key=lambda each: each[0].metric != self.usual.name))

    def _sign(self, measure: Measure) -> int:
        return 1 if self.usual.higher_is_better(measure.metric) else -1

    def _bests(self, measure: Measure, own: dict[int, Number]) -> list[int]:
        """The manuscript's best on each split and in each setting."""
        best: dict[tuple[str, tuple[str, ...]], int] = {}
        for place, number in sorted(own.items(), key=lambda each: -self._sign(measure) * each[1].value):
            if not (number.is_ablation or number.setting.is_subset or split_of(number) == "train"):
                best.setdefault((number.setting.split, number.setting.key), place)
        return sorted(best.values(), key=lambda place: split_of(own[place]) == "dev")

    def _beating(self, place: int, to_beat: _Bests, has_ensemble: bool) -> Iterator[Rival]:
        numbers, scores, mine = self.numbers, self.scores, self.scores.number(place)
        sign, ranking = self._sign(mine.measure), scores.ranking
        competes = ~(scores.is_ablation | scores.is_for_reference)[scores.row_of] & ~numbers["is_ablation"][ranking]
        places = ranking[competes & ~self.is_manuscripts[ranking]]
        places = places[numbers["measure"][places] == numbers["measure"][place]]
        places = places[sign * numbers["value"][places] > sign * mine.value]
        is_second_hand = ~numbers["is_own"][places] & (numbers["table"][places] > 0)
        order = np.lexsort([-sign * numbers["value"][places], is_second_hand])
        for other in places[order][:_MOST_EXAMINED].tolist():
            number = scores.number(other)
            if number.naming.is_ensemble and not has_ensemble:
                continue
            is_news = _data(number) == _data(mine) and self._is_unknown(other, number)
            if is_news and self._beats(number, to_beat) and (rival := self._compared(other, number, place, mine)):
                yield rival

    def _is_unknown(self, place: int, number: Number) -> bool:
        if number.paper in self.known.papers or self.systems[place] in self.listed:
            return False
        naming = number.naming
        # A leaderboard's entry and a person's claim are filed under the paper that they come from.
        is_filed = isinstance(number.source, SourceClaim) and number.source.place not in _OPENINGS
        # Of another's system without a citation, we cannot tell that its paper is not cited.
        is_traced = naming.is_own or is_filed or (naming.origin and naming.kind == NameKind.NAME)
        return bool(is_traced) and not self.known.has_system(naming)

    def _to_beat(self, measure: Measure, own: dict[int, Number]) -> _Bests:
        """A row that is cited with no paper may be the manuscript's own too."""
        numbers, bests = self.numbers, _Bests()
        is_uncited = self.is_manuscripts & (numbers["origin"] == 0) & ~numbers["is_for_reference"]
        uncited = np.flatnonzero(is_uncited & (numbers["measure"] == numbers.codes[measure])).tolist()
        for each in sorted(
            [*own.values(), *map(self.scores.number, uncited)], key=lambda n: self._sign(measure) * n.value
        ):
            bests[_data(each), ()] = bests[_data(each), each.setting.key] = each
        return bests

    def _beats(self, number: Number, bests: _Bests) -> bool:
        """A setting may be no more than a variant of the method. Only one that both state confines the comparison."""
        best = bests.get((_data(number), number.setting.key)) or bests[_data(number), ()]
        return self._sign(number.measure) * (number.value - best.value) > 0 and not number.agrees_with(best)

    def _compared(self, other: int, number: Number, place: int, mine: Number) -> Rival | None:
        """Baselines that both columns have show whether they are of one task, whatever their headings say."""
        low, high = sorted((abs(number.value), abs(mine.value)))
        if high > _OTHER_SCALE * low:
            return None
        agreeing, differing = self._baselines(other, place)
        has_same_split = bool(split_of(number)) and split_of(number) == split_of(mine)
        if not agreeing:
            if differing or _test_setting(number) != _test_setting(mine):
                return None
            if split_of(mine) and not split_of(number) and number.cell_url and self._is_often_on_dev:
                return None
            # Without a usual metric, a benchmark may well serve several tasks.
            if high > _OTHER_LEVEL * low and not (has_same_split or self.usual.name):
                return None
            if self._has_unread_setting(other) or self._has_unread_setting(place):
                return None
        return Rival(number, mine, int(self.systems[other]), has_same_split, agreeing[0] if agreeing else "")

    @cached_property
    def _is_often_on_dev(self) -> bool:
        splits = Counter[str]()
        for number, _, papers in self.scores.by_column():
            splits[split_of(number)] += papers
        return splits["dev"] > _OFTEN * splits["test"]

    def _baselines(self, one: int, other: int) -> tuple[list[str], list[str]]:
        numbers, theirs = self.numbers, defaultdict(list)
        for place in self._column(other).tolist():
            theirs[self.systems[place], numbers["is_ensemble"][place]].append(numbers.records[place])
        agreeing, differing = [], []
        column = self._column(one).tolist()
        # A system that stands there twice shows that the column holds two settings.
        times = Counter((numbers["name"][place], numbers["is_ensemble"][place]) for place in column)
        for place in (each for each in column if times[numbers["name"][each], numbers["is_ensemble"][each]] == 1):
            number: Number = numbers.records[place]
            same = theirs.get((self.systems[place], numbers["is_ensemble"][place]), [])
            if numbers.is_telling[place] and any(map(number.agrees_with, same)):
                agreeing.append(number.naming.label or "a baseline")
            elif same and all(abs(each.value - number.value) > _OTHER_TASK * abs(each.value) for each in same):
                differing.append(number.naming.label)
        return agreeing, differing

    def _column(self, place: int) -> Array:
        """The numbers printed above and below it, or beside it if the systems are columns. A claim's has none."""
        numbers = self.numbers
        alike = self._alike(place)
        record = numbers.records[place]
        in_column = alike[numbers["column"][alike] == record.column]
        in_row = alike[[numbers.records[each].row == record.row for each in alike]] if len(alike) else alike
        return max(in_column, in_row, key=lambda places: len(set(self.systems[places].tolist())))

    def _alike(self, place: int) -> Array:
        """Those of its table with the same metric, split and setting."""
        names = ("table", "measure", "split", "setting")
        key = tuple(int(self.numbers[name][place]) for name in names)
        if key not in self._columns:
            masks = [self.numbers[name] == code for name, code in zip(names, key, strict=True)]
            self._columns[key] = np.flatnonzero(np.logical_and.reduce(masks) & (key[0] > 0))
        return self._columns[key]

    def _has_unread_setting(self, place: int) -> bool:
        """Its row has several numbers that were read alike."""
        number: Number = self.numbers.records[place]
        alike = self.numbers.records[self._alike(place)]
        return sum(each.row == number.row and each.naming == number.naming for each in alike) > 1


def split_of(number: Number) -> str:
    last = number.setting.split.rpartition(", ")[2]
    return last if last in _SPLITS else ""


def _test_setting(number: Number) -> set[str]:
    return {slug(part) for part in number.setting.parts if not _OF_TRAINING.search(part)}


def _data(number: Number) -> str:
    """Its version, languages, subset and split. A number without a split is most often of the test set."""
    split = split_of(number)
    return f"{number.setting.split.removesuffix(split).rstrip(', ')}|{split or 'test'}"
