"""Finds a number of an abstract in the paper's tables: as a score, or as the difference between two."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from functools import cache
from typing import NamedTuple

from catalog.index.metrics import Metrics
from catalog.models import Benchmark, PaperTable, Result
from catalog.models.tables import cell_url
from catalog.queries.reports.usual_metrics import same_metric
from catalog.text import amounts
from catalog.text.names import name_key, words
from catalog.text.rounding import agree, decimals_of, rounding_error, significant_digits
from catalog.text.system_names import NameKind, is_for_reference, system_name
from catalog.text.table_settings import table_setting

_SCORE_UNITS = ("", "%", "points")
# How much must speak for a match, so that it is no chance: digits, benchmark, metric and system count.
_FOR_A_SCORE, _FOR_A_DIFFERENCE = 4, 3
_ROUGHLY = 0.51  # further apart, two numbers need no closer look
_MOST_PAIRED = 40  # own rows of a column, and as many baselines


class TableNumber(NamedTuple):
    table: str  # its public id
    table_number: str
    systems_are_columns: bool
    kind: str
    row: int
    column: int
    part: int
    value: float
    written: str
    unit: str
    system: str
    is_own: bool
    is_ablation: bool
    method: int | None
    metric: str
    condition: str
    cited_key: str
    benchmark: Benchmark | None

    @property
    def url(self) -> str:
        return cell_url(self.table, self.row, self.column)

    @property
    def is_cited(self) -> bool:
        return bool(self.cited_key) or system_name(self.system).kind == NameKind.CITATION

    @property
    def is_ensemble(self) -> bool:
        return system_name(self.system).is_ensemble or table_setting("", self.condition)[1].is_ensemble


class Match(NamedTuple):
    number: TableNumber
    baseline: TableNumber | None = None
    difference: str = ""  # in words

    @property
    def details(self) -> str:
        number = self.number
        return ", ".join(filter(None, [number.metric, str(number.benchmark or ""), number.condition]))


_Supported = list[tuple[TableNumber, int]]  # each with how many of its benchmark and metric are the result's


class Matcher:
    def __init__(self, numbers: list[TableNumber], metrics: Metrics) -> None:
        alike = defaultdict(list)
        for number in numbers:
            alike[number.benchmark, number.metric, number.condition, number.unit].append(number)
        self.alike, self.metrics = list(alike.values()), metrics
        self.benchmarks = {number.benchmark for number in numbers if number.benchmark}
        has_own = any(number.is_own for number in numbers)
        self._lacking_own = set() if has_own else {number.table for number in numbers if number.is_cited}
        self._same_metric = cache(self._compare_metrics)

    def find(self, result: Result) -> list[Match]:
        """Both ends of a range must be found."""
        counts = ((alike, self._support(result, alike[0])) for alike in self.alike)
        support = [(number, count) for alike, count in counts if count is not None for number in alike]
        search = self._score if result.type == Result.Type.LEVEL else self._difference
        ends = (amounts.digits(abs(each), result.written) for each in (result.value, result.high) if each is not None)
        matches = [search(result, written, support) for written in ends]
        return [each for each in matches if each] if all(matches) else []

    def _support(self, result: Result, number: TableNumber) -> int | None:
        """How many of benchmark and metric are the same. None if one of them, or the split, is another."""
        metric, setting = table_setting(result.metric, result.condition)
        own_metric, own_setting = table_setting(number.metric, number.condition)
        named = [] if self._may_have_another_name(result) else result.benchmarks.all()
        same = [
            any(_same_benchmark(each, number.benchmark) for each in named) if named and number.benchmark else None,
            result.unit == number.unit == "x"
            or self._same_metric(metric, own_metric, result.type == Result.Type.CHANGE),
        ]
        split, own_split = (each.split.rpartition(", ")[2] for each in (setting, own_setting))
        return None if False in same or {split, own_split} == {"dev", "test"} else same.count(True)

    def _may_have_another_name(self, result: Result) -> bool:
        """No table has its benchmark, as with Penn Treebank and "WSJ", and its digits are too many for chance."""
        if result.type != Result.Type.LEVEL or significant_digits(amounts.digits(result.value, result.written)) < 4:
            return False
        return not any(_same_benchmark(one, other) for one in result.benchmarks.all() for other in self.benchmarks)

    def _may_be_own(self, number: TableNumber) -> bool:
        """Where we found no row to be the paper's own, it is one that cites nobody, beside some that do."""
        if number.table not in self._lacking_own:
            return number.is_own
        return not (number.is_cited or is_for_reference(number.system))

    def _compare_metrics(self, one: str, other: str, is_change: bool) -> bool | None:
        if is_change and self.metrics.name(one) == "error rate" and self.metrics.higher_is_better(other):
            return True  # the error falls by what the score gains
        return same_metric(self.metrics, one, other)

    def _score(self, result: Result, written: str, support: _Supported) -> Match | None:
        decimals, digits = decimals_of(written), significant_digits(written)
        value = float(written.replace(",", "")) * (-1 if result.value < 0 else 1)
        found = []
        for number, count in support:
            if not any(abs(value - number.value * factor) <= _ROUGHLY for factor in (1, 100, 0.01)):
                continue
            own_decimals = decimals_of(number.written)
            shifts = (0, 2, -2) if result.unit in _SCORE_UNITS and number.unit in _SCORE_UNITS else (0,)
            is_same = any(
                agree(value, decimals, number.value * 10.0**shift, own_decimals - shift)
                for shift in shifts
                if not shift or (abs(number.value) <= 1 if shift > 0 else abs(value) <= 1 and result.unit != "%")
            )
            if not is_same or not _units_fit(result.unit, number.unit):
                continue
            is_named = bool(result.system) and (
                _has_name(number, result.system)
                or name_key(result.system) in map(name_key, number.condition.split(","))
            )
            is_its_system = is_named or number.is_own or (digits >= 3 and self._may_be_own(number))
            # The score of another system bears out nothing that is said of this one.
            if not is_its_system and (result.system or value != number.value or digits < 3):
                continue
            if min(digits, significant_digits(number.written), 3) + count + is_its_system >= _FOR_A_SCORE:
                is_ablation = number.is_ablation or number.kind == PaperTable.Kind.ABLATION
                doubts = (is_ablation, value != number.value, "test" not in number.condition)
                found.append(((not is_named, not is_its_system, -count, *doubts), number))
        return Match(min(found, key=lambda each: each[0])[1]) if found else None

    def _difference(self, result: Result, written: str, support: _Supported) -> Match | None:
        value, is_named = float(written.replace(",", "")), bool(result.baselines.all())
        digits, places = min(significant_digits(written), 3), max(decimals_of(written), 1)
        if result.unit == "x":  # a table often prints the factor itself, which an abstract rounds to tens
            decimals = decimals_of(written) or -(value >= 100 and written.endswith("0"))
            for number, _ in support:
                if number.unit == "x" and number.is_own and _is_as_stated(number.value, value, decimals, result.bound):
                    return Match(number)
        lines = defaultdict(list)
        for number, count in support:
            if digits + count + is_named >= _FOR_A_DIFFERENCE:
                across = number.row if number.systems_are_columns else number.column
                lines[-count, number.table, across, number.part, number.benchmark, number.metric].append(number)
        is_loss, cut_off = self.metrics.verdict(result) == "worse", None
        for key in sorted(lines, key=lambda key: key[0]):
            sense = self.metrics.sense(table_setting(key[-1], "")[0])
            if sense is None:
                sense = amounts.direction(result) != "down"
            for own, baseline in _pairs(result, lines[key], sense, self._may_be_own):
                if own.value != baseline.value and ((own.value > baseline.value) == sense) != is_loss:
                    for difference, shown in _differences(result, own, baseline):
                        if _is_as_stated(difference, value, decimals_of(written), result.bound):
                            return Match(own, baseline, shown.format(f"{round(difference, places):g}"))
                        if digits > 1 and key[0] and _is_cut_off(difference, value, decimals_of(written)):
                            cut_off = cut_off or Match(
                                own, baseline, shown.format(f"{round(difference, places + 1):g}")
                            )
        return cut_off


def _pairs(
    result: Result, line: list[TableNumber], sense: bool, may_be_own: Callable[[TableNumber], bool]
) -> Iterator[tuple[TableNumber, TableNumber]]:
    """Of one column: an own row with the named baseline, or else the best own with the best baseline like it."""
    line = sorted(line, key=lambda number: number.value, reverse=sense)
    own = [each for each in line if may_be_own(each) and not each.is_ablation][:_MOST_PAIRED]
    named = [
        each
        for each in line
        for method in result.baselines.all()
        if _has_name(each, method.name, *method.aliases) or (each.method == method.pk and not each.is_own)
    ]
    if result.baselines.all():
        yield from ((one, other) for one in own for other in named[:_MOST_PAIRED] if one not in named)
        return
    others = [each for each in line if not (may_be_own(each) or is_for_reference(each.system))]
    for kind_of in (lambda _: None, lambda each: each.is_ensemble, lambda each: (each.is_ensemble, each.condition)):
        best, rivals = ({kind_of(each): each for each in reversed(numbers)} for numbers in (own, others))
        yield from ((number, rivals[kind]) for kind, number in best.items() if kind in rivals)


def _differences(result: Result, own: TableNumber, baseline: TableNumber) -> Iterable[tuple[float, str]]:
    """Each with its words."""
    gap, (low, high) = abs(own.value - baseline.value), sorted([abs(own.value), abs(baseline.value)])
    if result.unit == "x":
        return [(high / low, "a factor of {}")] if low else []
    is_fraction = high <= 1 and result.unit in _SCORE_UNITS and not own.unit
    absolute = [(gap, "a difference of {}"), *[(gap * 100, "a difference of {} points")] * is_fraction]
    if result.unit != "%":
        return absolute if _units_fit(result.unit, own.unit) else []
    relative = [(100 * gap / abs(baseline.value), "a relative difference of {}%")] if baseline.value else []
    error = (1 if is_fraction else 100) - baseline.value
    if "error" in result.claim.quote.lower() and error > 0 and own.value > baseline.value:
        relative.append((100 * gap / error, "{}% less error"))
    return [*absolute[-1:] * (own.unit in _SCORE_UNITS), *relative]


def _is_as_stated(difference: float, value: float, decimals: int, bound: str) -> bool:
    """A difference of 15.8 is "over 15"."""
    is_just_over = bound == Result.Bound.AT_LEAST and _is_cut_off(difference, value, decimals)
    return is_just_over or abs(difference - value) <= rounding_error(decimals)


def _is_cut_off(difference: float, value: float, decimals: int) -> bool:
    """Some write 1.16 as 1.1."""
    return value <= round(difference, 9) < round(value + 10.0**-decimals, 9)


def _units_fit(one: str, other: str) -> bool:
    return not (one and other) or one.lower() == other.lower() or {one, other} <= set(_SCORE_UNITS)


def _has_name(number: TableNumber, *names: str) -> bool:
    """Also as a word of a longer name: "BERT" may mean the row "BERT-large"."""
    name = system_name(number.system)
    said = f" {' '.join(words(name.label))} "
    return any(name_key(each) == name.key or said.startswith(f" {' '.join(words(each))} ") for each in names)


def _same_benchmark(one: Benchmark, other: Benchmark) -> bool:
    """An abstract often leaves out the year or version: "CoNLL" for CoNLL-2003."""
    short, long = sorted((one.name_key, other.name_key), key=len)
    return one == other or (
        long.startswith(short) and long[len(short) :].lstrip("v")[:1].isdigit() and not short[-1].isdigit()
    )
