"""What all the labels of a table mean together, but for those of its systems."""

from collections import defaultdict
from dataclasses import replace

from catalog.extraction.tables import label_words, metric_words, prose_words
from catalog.extraction.tables.labels import Meaning
from catalog.extraction.tables.structure import Axis, Structure
from catalog.extraction.tables.surroundings import Surroundings


class TableLabels:
    def __init__(self, structure: Structure, axis: Axis | None, around: Surroundings) -> None:
        """`axis` is that of the systems."""
        self.titles, self.axis, reader = structure.titles, axis, around.paper.labels
        self.meanings = {
            other: reader.among(labels, self.titles.get(other, ""), other.kind)
            for other, labels in structure.axes.items()
            if other != axis
        }
        for label, each in self.all():
            if each.is_listed and label.isalnum() and reader.benchmarks.listed(label.lower()):
                reader.benchmarks.add(label)  # so "QQP" is sure in the caption too
        self.subjects = {other for other in self.meanings if other.kind != "column" or self._is_subject(other, around)}
        self._demote_inner_benchmarks(structure)
        self._demote_aspects(around)
        self._name_runs(around)
        self.benchmarks = {
            other: {each.benchmark for each in self.meanings[other].values()} - {""} for other in self.subjects
        }

    def all(self) -> list[tuple[str, Meaning]]:
        return [item for labels in self.meanings.values() for item in labels.items()]

    def _is_subject(self, axis: Axis, around: Surroundings) -> bool:
        """A column that says what was measured, or on what, rather than what a system is made of."""
        title, labels = self.titles.get(axis, ""), self.meanings[axis].values()
        follows_system = self.axis and self.axis.kind == "column" and axis.at > self.axis.at
        if label_words.TRAINING_TITLE.search(title) or (follows_system and title.lower() == "data"):
            return False
        lists_tasks = label_words.SUBJECT_TITLE.fullmatch(title) and any(each.is_listed for each in labels)
        if lists_tasks and not around.caption_benchmarks:
            return True
        return 2 * sum(bool(each.benchmark or each.metric or not each.rest) for each in labels) > len(labels)

    def _demote_inner_benchmarks(self, structure: Structure) -> None:
        """An unknown or repeated name under benchmarks is a part of them, or what was trained on."""
        outer: dict[Axis, dict[str, set[str]]] = defaultdict(lambda: defaultdict(set))
        for above in {id(entry.above): entry.above for entry in structure.entries}.values():
            named = [axis for axis in sorted(above) if axis != self.axis and self.meanings[axis][above[axis]].benchmark]
            for axis in named[1:]:
                outer[axis][above[axis]].add(above[named[0]])
        for axis, under in outer.items():
            meanings = self.meanings[axis]
            if any(len(each) > 1 for each in under.values()) or not any(meanings[label].is_listed for label in under):
                meanings |= {label: replace(meanings[label], benchmark="", rest=label) for label in under}

    def _name_runs(self, around: Surroundings) -> None:
        """Where the caption speaks of runs, "Max" beside "Mean" is the best of them."""
        for labels in self.meanings.values() if prose_words.RUNS.search(around.caption) else ():
            best = {label: each for label, each in labels.items() if label_words.BEST.fullmatch(each.rest)}
            means = {label: each for label, each in labels.items() if each.is_average and not each.rest}
            if best and means:
                labels |= {label: replace(each, rest="best run") for label, each in best.items()}
                labels |= {label: replace(each, rest="mean of runs", is_average=False) for label, each in means.items()}

    def _demote_aspects(self, around: Surroundings) -> None:
        """Under the caption "Spearman correlations", "Fluency" is what was correlated, and no metric."""
        stated, knows = around.opening_metrics, around.paper.labels.metrics.knows
        if len(stated) != 1 or not knows(stated[0]):
            return
        for name in {each.metric for _, each in self.all()} - {""}:
            if (
                knows(name)
                or metric_words.PLAIN_METRIC_HEAD.search(name)
                or metric_words.is_cost(name)
                or stated[0] in name
            ):
                return
        for labels in self.meanings.values():
            labels |= {
                label: replace(each, metric="", rest=each.metric) for label, each in labels.items() if each.metric
            }
