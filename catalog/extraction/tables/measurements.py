"""What each number measures, on what and in which setting, from its labels and then from the table's surroundings."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from catalog.extraction.tables import words
from catalog.extraction.tables.labels import LabelReader, Meaning, alternatives
from catalog.extraction.tables.numbers import CellNumber, numbers_in
from catalog.extraction.tables.settings import kind_of
from catalog.extraction.tables.structure import Axis, Entry, Structure
from catalog.extraction.tables.surroundings import Surroundings
from catalog.extraction.tables.system_axis import Meanings

_PLACES = ("first", "second", "third", "fourth")


@dataclass(slots=True)
class Measurement:
    benchmark: str = ""
    metric: str = ""
    settings: list[str] = field(default_factory=list)
    details: dict[object, str] = field(default_factory=dict)  # these join the settings only to tell numbers apart
    is_average: bool = False  # of several benchmarks
    is_unexplained: bool = False  # one of a cell's numbers, and nothing says which is which


class MeasurementReader:
    def __init__(self, structure: Structure, meanings: Meanings, axis: Axis | None, around: Surroundings) -> None:
        self.titles, self.meanings, self.axis, self.around = structure.titles, meanings, axis, around
        self.labels: LabelReader = around.paper.labels
        self._benchmarks = {
            other: {each.benchmark for each in labels.values()} - {""} for other, labels in meanings.items()
        }

    def from_labels(self, entry: Entry, number: CellNumber) -> Measurement | None:
        """None for a difference, or for what scores nothing."""
        found = Measurement()
        parts = max(entry.numbers[-1].part, entry.cell.text.partition("(")[0].count("/")) + 1
        found.is_unexplained = parts > 1
        rests = []
        for axis, label in self._in_order(entry):
            meaning = self.meanings[axis][label]
            if parts > 1 and (pieces := alternatives(label, parts)):
                meaning, found.is_unexplained = self.labels.among(pieces, "")[pieces[number.part]], False
            if meaning.is_difference and axis.kind != "heading" and (axis.kind == "header" or axis.at == 0):
                return None
            if axis.kind == "column" and not self._is_subject(axis):
                self._add_detail(found, axis, label, meaning)
            else:
                rests += self._add(found, axis, label, meaning)
        found.settings += reversed(rests)
        if found.is_unexplained:
            self._explain(found, number.part, parts)
        return found

    def _in_order(self, entry: Entry) -> Iterator[tuple[Axis, str]]:
        """The nearest to the number first."""
        for axis in sorted(entry.labels, key=lambda axis: (axis.kind != "header", axis.kind == "heading", -axis.at)):
            if axis != self.axis:
                yield axis, entry.labels[axis]

    def _is_subject(self, axis: Axis) -> bool:
        """A column that says what was measured, or on what, rather than what a system is made of."""
        title, labels = self.titles.get(axis, ""), self.meanings[axis].values()
        if words.TRAINING_TITLE.search(title) or (
            self.axis and self.axis.kind == "column" and axis.at > self.axis.at and title.lower() == "data"
        ):
            return False
        return 2 * sum(
            bool(each.benchmark or each.metric or (each.settings and not each.rest) or each.is_average)
            for each in labels
        ) > len(labels)

    def _add(self, found: Measurement, axis: Axis, label: str, meaning: Meaning) -> list[str]:
        """Returns what else the label says."""
        rests = [meaning.rest]
        found.settings += meaning.settings
        if meaning.benchmark and not found.benchmark and not found.is_average:
            found.benchmark = meaning.benchmark
            if not meaning.is_listed and self._is_part_of_captions(meaning.benchmark):
                found.benchmark = self.around.caption_benchmarks[0]
                rests.append(meaning.benchmark)
        elif meaning.benchmark and axis.kind == "header":
            found.details[axis] = meaning.benchmark
        elif meaning.benchmark:
            rests.append(meaning.benchmark)
        if meaning.is_average and not meaning.benchmark:
            found.is_average = found.is_average or len(self._benchmarks[axis]) > 1
            if not meaning.rest and len(self.meanings[axis]) > 1:
                rests.append("average")
        if meaning.metric and not found.metric:
            found.metric = meaning.metric
        elif meaning.metric:
            rests += self._merge_metrics(found, meaning.metric)
        if axis.kind == "heading" and not self._is_setting(meaning.rest):
            found.details[axis] = rests.pop(0)
        elif len(self.meanings[axis]) == 1 and not self._is_setting(meaning.rest):
            del rests[0]
        return rests

    def _merge_metrics(self, found: Measurement, outer: str) -> list[str]:
        """Two labels name one: "ROUGE-L" over "F1", or "Error" over "Top-1"."""
        inner = found.metric
        if inner in ("top-1", "top-5"):
            found.metric = f"{inner} {'error' if 'error' in outer else 'accuracy'}"
        elif outer.startswith("ROUGE-") or (outer.startswith("top-") and inner in ("accuracy", "error rate")):
            found.metric = outer if outer.startswith("ROUGE") else f"{outer[:5]} {inner.split()[0]}"
            return [inner] if inner in ("precision", "recall") else []
        elif outer.lower() not in inner.lower():
            found.details["metric"] = outer
        return []

    def _is_part_of_captions(self, name: str) -> bool:
        """As the domain "Laptop" is of the one benchmark that the caption names."""
        named = self.around.caption_benchmarks
        return len(named) == 1 and name.isalpha() and name.istitle() and name != named[0]

    def _is_setting(self, rest: str) -> bool:
        return bool(rest) and bool(
            self.around.paper.is_model(rest) or (words.SETTING_WORD.search(rest) and len(rest.split()) < 3)
        )

    def _add_detail(self, found: Measurement, axis: Axis, label: str, meaning: Meaning) -> None:
        title = self.titles.get(axis, "")
        if label in words.TICKS:
            label = f"with {title}"
        elif label in words.CROSSES:
            return
        elif numbers_in(label) or len(label) < 3 or label.lower() in ("yes", "no", "none"):
            label = f"{title} {label}".strip()
        elif meaning.settings and not meaning.rest:
            found.settings += meaning.settings
            return
        is_what_varies = not self.axis or self.axis.kind != "column"
        is_base = axis.at < (self.axis.at if self.axis else 0) and (
            self._is_setting(label) or words.SETTING_TITLE.search(title)
        )
        if is_what_varies or is_base or words.BASE_MODEL_TITLE.fullmatch(title):
            found.settings.append(label)
        else:
            found.details[axis] = label

    def _explain(self, found: Measurement, part: int, parts: int) -> None:
        """By the caption's "EM/F1" or "dev/test"."""
        for passage in self.around.caption.split(". "):
            if pieces := alternatives(passage, parts, in_place=False):
                meaning = self.labels.among(pieces, "")[pieces[part]]
                if (meaning.metric and not found.metric) or meaning.settings:
                    found.metric, found.is_unexplained = found.metric or meaning.metric, False
                    found.settings += meaning.settings
                    return
        if not found.metric and len(self.around.caption_metrics) == parts:
            found.metric, found.is_unexplained = self.around.caption_metrics[part], False
        else:
            found.settings.append(f"{_PLACES[part] if part < len(_PLACES) else part + 1} number")

    def complete(self, found: Measurement) -> None:
        """With what the labels do not say."""
        around = self.around
        has_own_benchmarks = any(
            len(names) > 1
            for axis, names in self._benchmarks.items()
            if axis != self.axis and (axis.kind != "column" or self._is_subject(axis))
        )
        depends_on_data = not words.COST.search(found.metric) or (
            around.caption_benchmarks and "flop" not in found.metric.lower()
        )
        if not found.benchmark and not found.is_average and not has_own_benchmarks and depends_on_data:
            found.benchmark = around.benchmark
        if not found.metric and not found.is_unexplained:
            found.metric = around.metric(found.benchmark)
        if found.metric in ("top-1", "top-5"):
            found.metric += " error" if any("error" in name for name in around.caption_metrics) else " accuracy"
        for setting in found.settings:
            is_cutoff = setting[:1] == "@" or (
                found.metric in ("ROUGE", "BLEU") and setting in ("1", "2", "3", "4", "L")
            )
            if is_cutoff and found.metric and "@" not in found.metric:
                joined = found.metric + ("" if setting[0] == "@" else "-") + setting.replace(" ", "")
                found.metric = self.labels.meaning(joined).metric or joined
                found.settings.remove(setting)
                break
        stated = set(map(kind_of, found.settings))
        found.settings += [setting for setting in around.settings if kind_of(setting) not in stated]
