"""What a label says of the numbers that it stands over or beside."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace

from catalog.extraction.tables import label_words, metric_words
from catalog.extraction.tables.benchmark_names import BenchmarkNames, Named
from catalog.extraction.tables.benchmark_versions import version_of
from catalog.extraction.tables.citations import ASIDE
from catalog.extraction.tables.metric_names import Measured, MetricNames
from catalog.extraction.tables.settings import take_settings, tidy
from catalog.text.names import name_key

_PIECE = r"[^\s/()]{1,30}"
_ALTERNATIVES = re.compile(rf"(?<![^\s/(]){_PIECE}(?: ?/ ?{_PIECE})+")
# Labels are all metrics if one in so many is.
_METRICS_AMONG = {"header": 3, "column": 2, "heading": 1}
_DIRECTION = re.compile("[↑↓⇑⇓]")
_SYMBOL = re.compile(r"[A-Zα-ω][^\W\d]?|[A-Z]{1,3}(?:-\w{1,4}|\d\.\d+)|[α-ω].{1,8}")
_INITIAL = re.compile(r" [A-Z]\.")
_PREFIX = re.compile(r"(?<![^\s(])[^\W_]{1,4}[-_]$")
_SUFFIX = re.compile(r"[-_][^\W_]{1,4}(?![^\s)])")
_TIME_UNIT = re.compile(r"\((?:in )?((?:m?s|sec|min|h|hours?|[KMG]i?B?)(?:/\w+)?)\.?\)")


@dataclass(frozen=True, slots=True)
class Meaning:
    benchmark: str = ""
    is_listed: bool = False  # the vocabulary has the benchmark
    possible_benchmark: str = ""  # what it would be among other benchmarks
    metric: str = ""
    settings: tuple[str, ...] = ()
    rest: str = ""
    is_average: bool = False
    is_difference: bool = False


class LabelReader:
    def __init__(self, benchmarks: BenchmarkNames, metrics: MetricNames) -> None:
        self.text, self.benchmarks, self.metrics = benchmarks.text, benchmarks, metrics
        self._meanings: dict[str, Meaning] = {}

    def meaning(self, label: str) -> Meaning:
        """By itself, whatever stands beside it."""
        if label not in self._meanings:
            self._meanings[label] = self._read(label)
        return self._meanings[label]

    def _read(self, label: str) -> Meaning:
        rest = " ".join(label_words.UNIT.sub(" ", ASIDE.sub(" ", label_words.PART_CAPTION.sub(r"\1", label))).split())
        named = next(self.benchmarks.find(rest, is_label=True), None)
        is_open = named and (not named.is_sure or _INITIAL.fullmatch(rest, named.end))
        if is_open and (whole := self.benchmarks.abbreviated(rest)):
            named = Named(whole, 0, len(rest))
        sure = named if named and named.is_sure else None
        version = version_of(sure, rest) if sure else ""
        settings, rest = take_settings(_without(rest, [sure] if sure else []))
        measured = [_with_affix(each, rest) for each in self.metrics.find(rest, is_label=True)]
        rest, averages = label_words.AVERAGE.subn(" ", _without(rest, measured))
        rest = tidy(label_words.FILLER.sub("", tidy(rest)))
        metric = _one_metric(measured, label)
        if not metric and (_is_metric(rest, label) or (not sure and self._is_called_metric(rest))):
            metric, rest = f"{rest} score" if f"{rest} score".lower() in label.lower() else rest, ""
        elif metric_words.is_cost(metric) and rest.replace(" ", "").isalpha() and not self.benchmarks.is_other(rest):
            metric, rest = f"{rest} {metric}".lower(), ""
        if metric_words.is_cost(metric) and (unit := _TIME_UNIT.search(label)):
            metric = f"{metric} ({unit[1]})"
        return Meaning(
            benchmark=sure.name if sure else "",
            is_listed=bool(sure and sure.is_listed),
            possible_benchmark=named.name if named and not sure and named.end - named.start >= len(rest) else "",
            metric=metric,
            settings=(*settings, *filter(None, [version])),
            rest=rest,
            is_average=bool(averages or label_words.OVERALL.fullmatch(rest or label)),
            is_difference=bool((rest or not (sure or measured)) and label_words.DIFFERENCE.search(label)),
        )

    def _is_called_metric(self, name: str) -> bool:
        return self.metrics.is_called_one(name) and not self.benchmarks.is_other(name)

    def among(self, labels: Sequence[str], title: str = "", place: str = "header") -> dict[str, Meaning]:
        """Those of one row or column, where each tells what the others are: "P", "R" and "F", or "SNLI" and "MR"."""
        found = self._with_symbols(_with_letters({label: self.meaning(label) for label in labels}))
        plain = [each.metric for each in found.values() if each.metric and not each.rest and not each.benchmark]
        metrics = sum(not metric_words.is_cost(name) for name in plain) or (len(plain) > 1) * len(plain)
        if metrics and len(_named(found)) == 1:
            found |= _as_metrics(self._named_after_data(_named(found)))
        if metrics:
            found |= {label: Meaning(metric="score") for label in found if label.lower() == "score"}
        unknown = {
            label: each for label, each in found.items() if each.rest and not (each.is_average or each.is_difference)
        }
        are_many = metrics * _METRICS_AMONG[place] >= len(found) or (place == "header" and _are_symbols(found))
        have_units = place == "column" and not _named(found) and all(label.endswith("(%)") for label in found)
        if label_words.METRIC_TITLE.fullmatch(title) or have_units or (metrics > len(_named(found)) and are_many):
            return found | _as_metrics(unknown)
        unnamed = {
            label: each
            for label, each in unknown.items()
            if not each.benchmark and not metric_words.is_cost(each.metric)
        }
        with_arrow = {label: each for label, each in unnamed.items() if _DIRECTION.search(label)}
        return found | _as_metrics(with_arrow) | self._as_benchmarks(unnamed, found, title, place, bool(metrics))

    def _as_benchmarks(
        self, unnamed: dict[str, Meaning], found: dict[str, Meaning], title: str, place: str, has_metrics: bool
    ) -> dict[str, Meaning]:
        """Those of the `unnamed` that are, if the title or enough of all the labels speak of benchmarks."""
        named = [each.benchmark for each in _named(found).values()]
        names = {
            label: each.possible_benchmark or self.benchmarks.abbreviated(each.rest) for label, each in unnamed.items()
        }
        likely = sum(map(bool, names.values()))
        weight, has_title = 3 * len(named) + 2 * likely, bool(label_words.DATA_TITLE.fullmatch(title))
        is_enough = weight >= len(found) * (2 if place == "heading" else 1)
        if not has_title and not (is_enough and (named or weight > 4 or weight == 2 * len(found) == 4)):
            return {}
        are_surely = has_title or 2 * (len(named) + likely) >= max(len(found), 5)
        for label, each in () if has_metrics else unnamed.items():
            names[label] = names[label] or self.benchmarks.beside_others(each.rest, are_surely)
        names = {label: name for label, name in names.items() if name and name not in named}
        for label, name in names.items():
            self.benchmarks.printed[name].add(unnamed[label].rest)
        return {
            label: replace(unnamed[label], benchmark=name, is_listed=self.benchmarks.is_listed(name), rest="")
            for label, name in names.items()
        }

    def _with_symbols(self, found: dict[str, Meaning]) -> dict[str, Meaning]:
        """A letter such as "ρ" or "C" stands for a metric if the paper names that one."""
        for symbols, least in ((metric_words.CORRELATIONS, 1), (metric_words.INITIALS, 2)):
            named = {
                label: replace(each, metric=name, rest="")
                for label, each in found.items()
                if not each.metric and (name := symbols.get(each.rest)) and name.split()[0] in self.text.body
            }
            found = found | named if len(named) >= least else found
        return found

    def _named_after_data(self, named: dict[str, Meaning]) -> dict[str, Meaning]:
        """Among metrics, "CoNLL" is the CoNLL score, if the paper speaks of one."""
        return {
            label: replace(each, benchmark="", rest=each.benchmark)
            for label, each in named.items()
            if not each.metric and any(f" {each.benchmark} {word}" in self.text.body for word in ("score", "metric"))
        }


def _named(found: dict[str, Meaning]) -> dict[str, Meaning]:
    return {label: each for label, each in found.items() if each.benchmark}


def _are_symbols(found: dict[str, Meaning]) -> bool:
    """Beside a metric, "AO" and "SR0.5" are metrics too. Words would be classes, and "Avg. F1" their average."""
    rests = [each.rest for each in found.values() if each.rest]
    has_average = any(each.is_average for each in found.values())
    return not has_average and all(_SYMBOL.fullmatch(rest) and not label_words.LANGUAGES.search(rest) for rest in rests)


def _with_letters(found: dict[str, Meaning]) -> dict[str, Meaning]:
    letters = {
        label: metric_words.LETTER_METRICS.get(name_key(each.metric or each.rest))
        for label, each in found.items()
        if not (each.benchmark and label.endswith(".") and not each.metric)
    }
    if len({*letters.values(), *(each.metric for each in found.values())} & {"precision", "recall", "F1", "F0.5"}) < 2:
        return found
    return found | {label: replace(found[label], metric=name, rest="") for label, name in letters.items() if name}


def _as_metrics(unknown: dict[str, Meaning]) -> dict[str, Meaning]:
    return {
        label: replace(each, metric=each.rest, rest="", possible_benchmark="")
        for label, each in unknown.items()
        if not each.metric
        and any(map(str.isalpha, each.rest))
        and each.rest[0] != "@"
        and len(each.rest) < 40
        and each.rest.lower() not in label_words.SUBSETS
    }


def _is_metric(rest: str, label: str) -> bool:
    """One that the vocabulary lacks."""
    if not 0 < len(rest) < 40 or label_words.OVERALL.fullmatch(rest) or not any(map(str.isalpha, rest)):
        return False
    last_word = (rest.partition(" (")[0].split() or [rest])[-1]
    has_head = metric_words.METRIC_HEAD.fullmatch(last_word) or f"{rest.lower()} score" in label.lower()
    return bool(has_head) or metric_words.is_cost(rest)


def _with_affix(measured: Measured, label: str) -> Measured:
    """The paper's own kind of a metric, such as "F1-a" or "Ign_F1", is not that metric."""
    before, after = _PREFIX.search(label[: measured.start]), _SUFFIX.match(label, measured.end)
    start, end = before.start() if before else measured.start, after.end() if after else measured.end
    return Measured(label[start:end], start, end) if before or after else measured


def alternatives(label: str, parts: int, in_place: bool = True) -> list[str]:
    """A label for each of a cell's numbers, if it has that many: "Dev EM" and "Dev F1" of "Dev EM/F1"."""
    label = _DIRECTION.sub("", label)
    pieces = [piece.strip() for piece in label.split("/")]
    if in_place and len(pieces) == parts and len({piece.count(" ") for piece in pieces}) == 1 and "(" not in label:
        return pieces
    for found in _ALTERNATIVES.finditer(label):
        if len(pieces := found[0].split("/")) == parts:
            before, after = (label[: found.start()], label[found.end() :]) if in_place else ("", "")
            return [before + piece.strip() + after for piece in pieces]
    return []


def _without(text: str, parts: Sequence[Named | Measured]) -> str:
    for part in reversed(parts):
        text = f"{text[: part.start]} {text[part.end :].removeprefix('.')}"
    return text


def _one_metric(measured: list[Measured], label: str) -> str:
    """In "ROUGE-L F1" and "Accuracy (top-1)" both words name one metric."""
    names = list(dict.fromkeys(each.name for each in measured))
    if len(names) > 1 and "/" in label:
        return "/".join(names)
    if len(names) > 1 and (top := next((name for name in names if name in ("top-1", "top-5")), "")):
        return f"{top} {'error' if 'error rate' in names else 'accuracy'}"
    return next((name for name in names if not metric_words.COST.search(name)), names[0] if names else "")
