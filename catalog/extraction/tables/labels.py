"""What a label says of the numbers that it stands over or beside."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace

from catalog.extraction.tables import words
from catalog.extraction.tables.benchmark_names import BenchmarkNames, Named
from catalog.extraction.tables.citations import ASIDE
from catalog.extraction.tables.metric_names import Measured, MetricNames
from catalog.extraction.tables.paper_text import PaperText
from catalog.extraction.tables.settings import take_settings, tidy
from catalog.text.names import name_key

_PIECE = r"[^\s/()]{1,30}"
_ALTERNATIVES = re.compile(rf"(?<![^\s/(]){_PIECE}(?: ?/ ?{_PIECE})+")
_DIRECTION = re.compile("[↑↓⇑⇓]")
_FILLER = re.compile(
    r"^(?:results?|performance|scores?|metrics?|data ?sets?|benchmarks?|tasks?|models?|methods?|on|of|set)\b ?"
    r"| (?:data ?sets?|benchmarks?|results?|scores?|on|corpus)$",
    re.IGNORECASE,
)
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
    def __init__(self, text: PaperText, benchmarks: BenchmarkNames, metrics: MetricNames) -> None:
        self.text, self.benchmarks, self.metrics = text, benchmarks, metrics
        self._meanings: dict[str, Meaning] = {}

    def meaning(self, label: str) -> Meaning:
        """By itself, whatever stands beside it."""
        if label not in self._meanings:
            self._meanings[label] = self._read(label)
        return self._meanings[label]

    def _read(self, label: str) -> Meaning:
        rest = " ".join(words.UNIT.sub(" ", ASIDE.sub(" ", label)).split())
        named = next(self.benchmarks.find(rest, is_label=True), None)
        sure = named if named and named.is_sure else None
        settings, rest = take_settings(_without(rest, [sure] if sure else []))
        measured = self.metrics.find(rest, self.text.body, is_label=True)
        rest, averages = words.AVERAGE.subn(" ", _without(rest, measured))
        rest = tidy(_FILLER.sub("", tidy(rest)))
        metric = _one_metric(measured, label)
        if not metric and self._is_metric(rest, label):
            metric, rest = rest, ""
        elif metric and words.COST.search(metric) and rest.replace(" ", "").isalpha():
            metric, rest = f"{rest} {metric}".lower(), ""
        if metric and words.COST.search(metric) and (unit := _TIME_UNIT.search(label)):
            metric = f"{metric} ({unit[1]})"
        is_difference = bool(words.DIFFERENCE.search(label))
        is_average = bool(averages or words.OVERALL.fullmatch(rest or label))
        possible = named.name if named and not sure and named.end - named.start >= len(rest) else ""
        return Meaning(
            sure.name if sure else "",
            bool(sure and sure.is_listed),
            possible,
            metric,
            tuple(settings),
            rest,
            is_average,
            is_difference,
        )

    def _is_metric(self, rest: str, label: str) -> bool:
        """One that the vocabulary lacks."""
        if not rest or words.OVERALL.fullmatch(rest) or not any(map(str.isalpha, rest)):
            return False
        spelled_out = self.text.long_form(rest.split()[0]) if len(rest) < 16 else ""
        last_words = rest.split()[-1], spelled_out.rpartition(" ")[2]
        has_head = any(words.METRIC_HEAD.fullmatch(word) for word in last_words) or self.metrics.knows(spelled_out)
        return has_head or bool(words.COST.search(rest) or label.lower().endswith(f"{rest.lower()} score"))

    def among(self, labels: Sequence[str], title: str) -> dict[str, Meaning]:
        """Those of one row or column, where each tells what the others are: "P", "R" and "F", or "SNLI" and "MR"."""
        found = {label: self.meaning(label) for label in labels}
        letters = {label: words.LETTER_METRICS.get(name_key(meaning.rest)) for label, meaning in found.items()}
        if (
            len({*letters.values(), *(each.metric for each in found.values())} & {"precision", "recall", "F1", "F0.5"})
            > 1
        ):
            found |= {
                label: replace(found[label], metric=name, rest="")
                for label, name in letters.items()
                if name and not found[label].metric
            }
        open_ones = {
            label: each for label, each in found.items() if each.rest and not (each.is_average or each.is_difference)
        }
        sure = sum(bool(each.benchmark) for each in found.values())
        possible = sum(bool(each.possible_benchmark) for each in found.values())
        measured = sum(bool(each.metric and not each.rest and not each.benchmark) for each in found.values())
        if words.DATA_TITLE.fullmatch(title) or (sure and 3 * sure + 2 * possible >= len(found) and sure >= measured):
            for label, each in open_ones.items():
                if not each.benchmark and _could_be_name(each.rest) and not words.COST.search(each.metric):
                    name = each.possible_benchmark or self.benchmarks.usual(each.rest)
                    found[label] = replace(each, benchmark=name, is_listed=bool(each.possible_benchmark), rest="")
            return found
        are_metrics = words.METRIC_TITLE.fullmatch(title) or 3 * measured >= len(found)
        for label, each in open_ones.items():
            if (
                not each.metric
                and (are_metrics or _DIRECTION.search(label))
                and any(map(str.isalpha, each.rest))
                and each.rest[0] != "@"
            ):
                found[label] = replace(each, metric=each.rest, rest="", possible_benchmark="")
        return found


def alternatives(label: str, parts: int, in_place: bool = True) -> list[str]:
    """A label for each of a cell's numbers, if it has that many: "Dev EM" and "Dev F1" of "Dev EM/F1"."""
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
    return next((name for name in names if not words.COST.search(name)), names[0] if names else "")


def _could_be_name(rest: str) -> bool:
    is_plain = name_key(rest) in words.NO_NAME or words.SETTING_WORD.search(rest) or words.NO_SCORE.search(rest)
    return (
        len(rest.split()) <= 4 and len(rest) > 1 and rest[0].isalnum() and any(map(str.isalpha, rest)) and not is_plain
    )
