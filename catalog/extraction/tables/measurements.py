"""What each number measures, on what and in which setting, as far as its labels say."""

from dataclasses import dataclass, field

from catalog.extraction.tables import label_words, metric_words
from catalog.extraction.tables.labels import Meaning, alternatives
from catalog.extraction.tables.numbers import CellNumber, numbers_in
from catalog.extraction.tables.own_methods import OwnMethods
from catalog.extraction.tables.settings import splits_in
from catalog.extraction.tables.structure import Axis, Entry
from catalog.extraction.tables.surroundings import Surroundings
from catalog.extraction.tables.table_labels import TableLabels

_LONGEST_VARIANT = 40
_PLACES = ("first", "second", "third", "fourth")


@dataclass(slots=True)
class Measurement:
    benchmark: str = ""
    metric: str = ""
    settings: list[str] = field(default_factory=list)
    details: dict[object, str] = field(default_factory=dict)  # these join the settings only to tell numbers apart
    is_average: bool = False  # of several benchmarks
    is_unexplained: bool = False  # one of a cell's numbers, and nothing says which is which
    is_no_score: bool = False
    variant: list[str] = field(default_factory=list)  # what its row varies, in a table that names no systems


class MeasurementReader:
    def __init__(self, table: TableLabels, around: Surroundings, own: OwnMethods) -> None:
        self.titles, self.meanings, self.axis = table.titles, table.meanings, table.axis
        self.subjects, self.benchmarks = table.subjects, table.benchmarks
        self.around, self.own, self.labels = around, own, around.paper.labels
        self._of_labels: dict[tuple[int, int, int], Measurement] = {}

    def from_labels(self, entry: Entry, number: CellNumber) -> Measurement | None:
        """None for a difference, or for what scores nothing."""
        parts = max(entry.numbers[-1].part, entry.cell.text.partition("(")[0].count("/")) + 1
        above, beside = (self._of(labels, number.part, parts) for labels in (entry.above, entry.beside))
        if above.is_no_score or beside.is_no_score:
            return None
        found = Measurement(
            above.benchmark, above.metric, beside.settings + above.settings, beside.details | above.details
        )
        found.variant = beside.variant
        found.is_average = not above.benchmark and (above.is_average or beside.is_average)
        if above.benchmark and beside.benchmark not in ("", above.benchmark):
            found.settings.append(beside.benchmark)
        elif not above.benchmark and not above.is_average:
            found.benchmark = beside.benchmark
        _add_metric(found, beside.metric)
        if parts > 1 and above.is_unexplained and beside.is_unexplained:
            self._explain(found, number.part, parts)
        return None if number.unit in ("k", "K", "M", "B") and not metric_words.is_cost(found.metric) else found

    def _of(self, labels: dict[Axis, str], part: int, parts: int) -> Measurement:
        """What a column's labels say, or a row's. Its cells share them, so they are read once."""
        if (key := (id(labels), part, parts)) in self._of_labels:
            return self._of_labels[key]
        found = self._of_labels[key] = Measurement(is_unexplained=True)
        for axis in sorted(labels.keys() - {self.axis}, key=lambda axis: (axis.kind == "heading", -axis.at)):
            label = labels[axis]
            meaning = self.meanings[axis][label]
            if parts > 1 and (pieces := alternatives(label, parts)):
                meaning, found.is_unexplained = self.labels.among(pieces)[pieces[part]], False
            found.is_no_score |= meaning.is_difference and (axis.kind == "header" or axis == ("column", 0))
            add = self._add if axis in self.subjects else self._add_detail
            found.settings[:0] = filter(None, add(found, axis, label, meaning))
        return found

    def _add(self, found: Measurement, axis: Axis, label: str, meaning: Meaning) -> list[str]:
        """The nearest label to the number comes first. Returns its settings."""
        rest, settings = meaning.rest, list(meaning.settings)
        if axis.kind == "header" and axis in self.titles:
            rest = f"{self.titles[axis]} {label}".strip()
        if meaning.benchmark and not found.benchmark and not found.is_average:
            found.benchmark = meaning.benchmark
            if self._is_part_of_captions(meaning.benchmark, axis):
                found.benchmark = self.around.caption_benchmarks[0]
                settings.append(meaning.benchmark)
        elif meaning.benchmark:
            found.details[axis, "benchmark"] = meaning.benchmark
        if meaning.is_average and not meaning.benchmark:
            found.is_average |= len(self.benchmarks[axis]) > 1
            if not rest and len(self.meanings[axis]) > 1:
                settings.append("average")
        _add_metric(found, meaning.metric)
        if (axis.kind == "heading" or len(self.meanings[axis]) == 1) and not self._is_setting(rest):
            found.details[axis] = rest
        else:
            settings.append(rest)
        return settings

    def _is_part_of_captions(self, name: str, axis: Axis) -> bool:
        """As the domain "Laptop" is of the one benchmark that the caption names."""
        named = self.around.caption_benchmarks
        if len(named) != 1 or named[0] in self.benchmarks[axis]:
            return False
        is_part = (name.isalpha() and name.istitle()) or self.labels.benchmarks.is_listed(named[0])
        return is_part and not any(each.is_listed for each in self.meanings[axis].values())

    def _is_setting(self, rest: str) -> bool:
        return 0 < len(rest.split()) < 4 and bool(
            self.own.listed.is_model(rest) or label_words.SETTING_WORD.search(rest)
        )

    def _add_detail(self, found: Measurement, axis: Axis, label: str, meaning: Meaning) -> list[str]:
        title = self.titles.get(axis, "")
        numbers = numbers_in(label)
        is_amount = (numbers and not numbers[0].unit.isalpha()) or label_words.FACTOR.fullmatch(label)
        if label in label_words.CROSSES:
            return []
        if label in label_words.TICKS:
            label = f"with {title}"
        elif is_amount or len(label) < 2 or label.lower() in ("yes", "no", "none"):
            label = f"{title} {label}".strip()
        elif meaning.settings and not meaning.rest and not label_words.TRAINING_TITLE.search(title):
            return list(meaning.settings)
        if not self.axis and not meaning.benchmark and not label_words.SUBJECT_TITLE.search(title):
            found.variant[:0] = [label] * (len(label) < _LONGEST_VARIANT and not label_words.is_sentence(label))
            return []
        if not self.axis or self.axis.kind != "column" or label_words.BASE_MODEL_TITLE.fullmatch(title):
            return [label]
        if axis.at < self.axis.at and (self._is_setting(label) or label_words.SETTING_TITLE.search(title)):
            return [label]
        found.details = {axis: label} | found.details
        return []

    def _explain(self, found: Measurement, part: int, parts: int) -> None:
        """By the caption's "EM/F1" or "dev/test"."""
        for passage in self.around.caption.split(". "):
            if pieces := alternatives(passage, parts, in_place=False):
                meaning = self.labels.among(pieces)[pieces[part]]
                if (meaning.metric and not found.metric) or meaning.settings:
                    found.metric = found.metric or meaning.metric
                    found.settings += meaning.settings
                    return
        metrics, splits = self.around.caption_metrics, splits_in(self.around.caption)
        if not found.metric and len(metrics) == parts:
            found.metric = metrics[part]
        elif len(splits) == parts:
            found.settings.append(splits[part])
        else:
            found.is_unexplained = True
            found.settings.append(f"{_PLACES[part] if part < len(_PLACES) else part + 1} number")


def _add_metric(found: Measurement, outer: str) -> None:
    """Two labels may name one: "ROUGE-L" over "F1", or "Error" over "Top-1"."""
    inner = found.metric
    if not inner or not outer:
        found.metric = inner or outer
    elif inner in ("top-1", "top-5"):
        found.metric = f"{inner} {'error' if 'error' in outer else 'accuracy'}"
    elif outer in ("top-1", "top-5") and inner in ("accuracy", "error rate"):
        found.metric = f"{outer} {inner.split()[0]}"
    elif outer.startswith("ROUGE-") and inner in ("F1", "precision", "recall"):
        found.metric = outer if inner == "F1" else f"{outer} {inner}"
    elif outer.lower() not in inner.lower():
        found.details["metric"] = outer
