"""What each number measures, on what and in which setting, from its labels and then from the table's surroundings."""

from collections import defaultdict
from dataclasses import dataclass, field, replace
from functools import cached_property

from catalog.extraction.naming.name_tokens import is_coined
from catalog.extraction.tables import words
from catalog.extraction.tables.labels import Meaning, alternatives
from catalog.extraction.tables.numbers import CellNumber, numbers_in
from catalog.extraction.tables.own_methods import OwnMethods
from catalog.extraction.tables.settings import kind_of, splits_in
from catalog.extraction.tables.structure import Axis, Entry, Structure
from catalog.extraction.tables.surroundings import Surroundings
from catalog.extraction.tables.systems import System
from catalog.text.names import name_key

Meanings = dict[Axis, dict[str, Meaning]]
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
    def __init__(
        self, structure: Structure, meanings: Meanings, axis: Axis | None, around: Surroundings, own: OwnMethods
    ) -> None:
        """`meanings` are those of all labels but the systems', which stand on `axis`."""
        self.titles, self.meanings, self.axis, self.around, self.own = structure.titles, meanings, axis, around, own
        self.labels = around.paper.labels
        self.subjects = {other for other in meanings if other.kind != "column" or self._is_subject(other)}
        self._demote_inner_benchmarks(structure)
        self._demote_aspects()
        self.benchmarks = {
            other: {each.benchmark for each in meanings[other].values()} - {""} for other in self.subjects
        }
        # In "MMLU | GSM8K | PPL", perplexity is surely not the metric of the first two.
        self._of_other_columns = {
            each.metric
            for other, names in self.benchmarks.items()
            if len(names) > 1
            for each in meanings[other].values()
            if not each.benchmark and not each.is_average
        }
        self._of_labels: dict[tuple[int, int, int], Measurement] = {}
        self._of_caption: list[str] = []

    def _is_subject(self, axis: Axis) -> bool:
        """A column that says what was measured, or on what, rather than what a system is made of."""
        title, labels = self.titles.get(axis, ""), self.meanings[axis].values()
        follows_system = self.axis and self.axis.kind == "column" and axis.at > self.axis.at
        if words.TRAINING_TITLE.search(title) or (follows_system and title.lower() == "data"):
            return False
        return 2 * sum(bool(each.benchmark or each.metric or not each.rest) for each in labels) > len(labels)

    def _demote_inner_benchmarks(self, structure: Structure) -> None:
        """A name that is repeated under several benchmarks is a part of them, or what was trained on."""
        outer: dict[Axis, dict[str, set[str]]] = defaultdict(lambda: defaultdict(set))
        for above in {id(entry.above): entry.above for entry in structure.entries}.values():
            named = [
                (axis, label)
                for axis, label in sorted(above.items())
                if axis != self.axis and self.meanings[axis][label].benchmark
            ]
            for axis, label in named[1:]:
                outer[axis][label].add(named[0][1])
        for axis, under in outer.items():
            if any(len(each) > 1 for each in under.values()) or not any(
                self.meanings[axis][label].is_listed for label in under
            ):
                self.meanings[axis] |= {
                    label: replace(self.meanings[axis][label], benchmark="", rest=label) for label in under
                }

    def _demote_aspects(self) -> None:
        """Under the caption "Spearman correlations", "Fluency" is what was correlated, and no metric."""
        stated = self.around.paper.metrics_in(self.around.opening)
        guessed = {each.metric for labels in self.meanings.values() for each in labels.values()} - {""}
        knows = self.labels.metrics.knows
        if (
            len(stated) != 1
            or not knows(stated[0])
            or any(
                knows(name) or words.PLAIN_METRIC_HEAD.search(name) or words.is_cost(name) or stated[0] in name
                for name in guessed
            )
        ):
            return
        for labels in self.meanings.values():
            labels |= {
                label: replace(each, metric="", rest=each.metric) for label, each in labels.items() if each.metric
            }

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
        return None if number.unit in ("k", "K", "M", "B") and not words.is_cost(found.metric) else found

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
        if not (name.isalpha() and name.istitle()) or any(each.is_listed for each in self.meanings[axis].values()):
            return False
        named = self.around.caption_benchmarks
        return len(named) == 1 and named[0] not in self.benchmarks[axis]

    def _is_setting(self, rest: str) -> bool:
        return 0 < len(rest.split()) < 4 and bool(self.own.listed.is_model(rest) or words.SETTING_WORD.search(rest))

    def _add_detail(self, found: Measurement, axis: Axis, label: str, meaning: Meaning) -> list[str]:
        title = self.titles.get(axis, "")
        numbers = numbers_in(label)
        if label in words.CROSSES:
            return []
        if label in words.TICKS:
            label = f"with {title}"
        elif (numbers and not numbers[0].unit.isalpha()) or len(label) < 2 or label.lower() in ("yes", "no", "none"):
            label = f"{title} {label}".strip()
        elif meaning.settings and not meaning.rest and not words.TRAINING_TITLE.search(title):
            return list(meaning.settings)
        if not self.axis and not meaning.benchmark and not words.SUBJECT_TITLE.search(title):
            found.variant[:0] = [label] * (len(label) < _LONGEST_VARIANT)
            return []
        if not self.axis or self.axis.kind != "column" or words.BASE_MODEL_TITLE.fullmatch(title):
            return [label]
        if axis.at < self.axis.at and (self._is_setting(label) or words.SETTING_TITLE.search(title)):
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

    def note_systems(self, systems: list[System]) -> None:
        """Takes the caption's settings, of the kinds that no label speaks of, and the model that all systems use."""
        meanings = [each for labels in self.meanings.values() for each in labels.values()]
        stated = {kind_of(setting) for each in (*meanings, *systems) for setting in each.settings}
        self._of_caption = [setting for setting in self.around.settings if kind_of(setting) not in stated]
        models = [
            name
            for name in self.own.listed_in(self.around.opening)
            if self.own.listed.is_model(name) and name not in self.around.caption_benchmarks
        ]
        if len(models) == 1 and words.uses_model(self.around.opening, models[0]):
            printed = name_key(" ".join([*(each.rest for each in meanings), *(each.name for each in systems)]))
            self._of_caption += [name for name in models if name_key(name) not in printed]

    def complete(self, found: Measurement) -> None:
        """With what the labels do not say."""
        around = self.around
        if not found.benchmark and not found.is_average and self._is_on_one_benchmark(found):
            found.benchmark = around.benchmark
        if not found.metric and not found.is_unexplained:
            metric = around.metric(found.benchmark)
            found.metric = "" if metric in self._of_other_columns else metric
        if found.metric in ("top-1", "top-5"):
            found.metric += " error" if any("error" in name for name in around.caption_metrics) else " accuracy"
        for setting in found.settings:
            is_cutoff = setting[0] == "@" or (
                found.metric in ("ROUGE", "BLEU") and setting in ("1", "2", "3", "4", "L")
            )
            if is_cutoff and found.metric and "@" not in found.metric:
                joined = found.metric + ("" if setting[0] == "@" else "-") + setting.replace(" ", "")
                found.metric = self.labels.meaning(joined).metric or joined
                found.settings.remove(setting)
                break
        found.settings += self._of_caption

    @cached_property
    def _may_name_data(self) -> bool:
        """Its columns have names that nothing explains, and that could be data sets."""
        for axis, labels in self.meanings.items():
            names = [each.rest for each in labels.values() if axis.kind == "header" and each.rest and not each.metric]
            coined = [
                name for name in names if is_coined(name) and name[0].isalpha() and not words.LANGUAGES.search(name)
            ]
            if len(coined) > max(2, len(labels) // 2) and not any(map(self.own.is_known, names)):
                return True
        return False

    def _is_on_one_benchmark(self, found: Measurement) -> bool:
        """The same as the whole table's. Not so if the labels beside its own name benchmarks."""
        named = self.around.caption_benchmarks
        if any(len(names) > 1 or (names and not names.isdisjoint(named)) for names in self.benchmarks.values()):
            return False
        if not named and self._may_name_data:
            return False
        return not words.is_cost(found.metric) or bool(
            self.around.paper.benchmarks_in(self.around.caption) and "flop" not in found.metric.lower()
        )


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
