"""Filling in from a table's surroundings what the labels of a number leave open."""

import re
from collections import Counter
from functools import cached_property

from catalog.extraction.naming.name_tokens import is_coined
from catalog.extraction.tables import label_words, metric_words, prose_words
from catalog.extraction.tables.measurements import Measurement
from catalog.extraction.tables.own_methods import OwnMethods
from catalog.extraction.tables.paper_subjects import only
from catalog.extraction.tables.settings import kind_of
from catalog.extraction.tables.surroundings import Surroundings
from catalog.extraction.tables.systems import System
from catalog.extraction.tables.table_labels import TableLabels
from catalog.text.names import name_key

_CAPITALS = re.compile(r"[A-Z]{3,5}|[A-Z]{1,3}[-.][A-Z]{1,3}\.?")  # two alone may be a language


class Completer:
    def __init__(self, table: TableLabels, systems: list[System], around: Surroundings, own: OwnMethods) -> None:
        self.table, self.systems, self.around, self.own = table, systems, around, own

    def complete(self, found: Measurement, system: System, value: float) -> None:
        if not found.benchmark and not found.is_average and self._is_on_one_benchmark and self._depends_on_data(found):
            found.benchmark = self._in_corner or self._benchmark
        found.metric = found.metric or self._metrics_in_names.get(system.name, "")
        if not found.metric and not found.is_unexplained:
            found.metric = self._take_quality(found) or self._metric(found.benchmark, system, value)
        if found.metric in ("top-1", "top-5"):
            found.metric += " error" if any("error" in name for name in self.around.caption_metrics) else " accuracy"
        self._join_cutoff(found)
        found.settings += self._settings
        if system.settings:
            stated = set(map(kind_of, system.settings))
            found.settings = [*system.settings, *(each for each in found.settings if kind_of(each) not in stated)]

    @cached_property
    def _is_on_one_benchmark(self) -> bool:
        """Not so if other columns name benchmarks, or have unexplained names that could be those of data sets."""
        named = self.around.caption_benchmarks
        if any(len(names) > 1 or not names.isdisjoint(named) for names in self.table.benchmarks.values()):
            return False
        for axis, labels in () if named else self.table.meanings.items():
            unknown = [each for each in labels.values() if axis.kind == "header" and each.rest and not each.metric]
            like_data = sum(bool(each.possible_benchmark) or _is_abbreviation(each.rest) for each in unknown)
            if like_data > max(2, (len(labels) - 1) // 2) and not any(self.own.is_known(each.rest) for each in unknown):
                return False
        return True

    @cached_property
    def _benchmark(self) -> str:
        """The text's is not believed if it is a system, or if the table has it as one of several subjects."""
        name, paper, table = self.around.benchmark, self.around.paper, self.table
        if not name or self.around.caption_benchmarks or name == paper.introduced:
            return name
        for axis, labels in table.meanings.items():
            named = {each.benchmark for each in labels.values() if each.benchmark or each.rest}
            if axis in table.subjects and axis.kind != "heading" and {name, ""} <= named:
                return ""
        return "" if paper.is_system(name) else name

    @cached_property
    def _in_corner(self) -> str:
        """The benchmark that stands where "Method" would."""
        meaning = self.around.paper.labels.meaning(
            self.table.titles.get(self.table.axis, "") if self.table.axis else ""
        )
        return "" if meaning.rest or self.around.paper.is_system(meaning.benchmark) else meaning.benchmark

    def _depends_on_data(self, found: Measurement) -> bool:
        """A time or a memory is taken to only where the caption names the data, or scores stand beside it."""
        if not metric_words.is_cost(found.metric):
            return True
        return bool(self.around.caption_benchmarks or self._in_labels) and "flop" not in found.metric.lower()

    def _take_quality(self, found: Measurement) -> str:
        """A label such as "Sparsity" says more than the text does."""
        labels = [*found.settings, *found.details.values()]
        if self.around.opening_metrics or any(char.isdigit() for each in found.settings for char in each):
            return ""
        quality = next((each for each in labels if metric_words.QUALITY.fullmatch(each.rpartition(" ")[2])), "")
        if quality and quality in found.settings:
            found.settings.remove(quality)
        return quality

    def _metric(self, benchmark: str, system: System, value: float) -> str:
        metric = self.around.metric(benchmark) or self._left_in_caption
        if not self.around.caption_metrics and self._has_unknown_metrics:
            return ""
        if metric in self._of_other_rows and metric != self._named_metrics.get(system.name):
            return ""
        if self._of_other_columns and (metric in self._of_other_columns or metric not in self.around.opening_metrics):
            return ""
        return metric if 0 <= value <= 100 or not metric_words.PERCENTAGE.search(metric) else ""

    @cached_property
    def _in_labels(self) -> set[str]:
        """The metrics, but for costs."""
        return {each.metric for _, each in self.table.all() if each.metric and not metric_words.is_cost(each.metric)}

    @cached_property
    def _left_in_caption(self) -> str:
        """The one metric of the caption that no label has."""
        named = set(self.around.caption_metrics)
        return only(named - self._in_labels - {each.name for each in self.systems}) if named & self._in_labels else ""

    @cached_property
    def _of_other_columns(self) -> set[str]:
        """In "MMLU | GSM8K | PPL", perplexity is surely not the metric of the first two."""
        mixed = (self.table.meanings[axis].values() for axis, names in self.table.benchmarks.items() if len(names) > 1)
        metrics = {each.metric for labels in mixed for each in labels if not each.benchmark and not each.is_average}
        return {name for name in metrics if name and not metric_words.is_cost(name)}

    @cached_property
    def _has_unknown_metrics(self) -> bool:
        """Abbreviations right over the numbers, in a table whose benchmark is named elsewhere."""
        headers = sorted(axis for axis in self.table.meanings if axis.kind == "header")
        if not headers or self.table.benchmarks.get(headers[-1]):
            return False
        labels = self.table.meanings[headers[-1]].values()
        unknown = sum(bool(_CAPITALS.fullmatch(each.rest)) and not self.own.is_known(each.rest) for each in labels)
        is_named = self.around.caption_benchmarks or any(self.table.benchmarks.values())
        return bool(is_named) and unknown == len(labels) > 1

    @cached_property
    def _named_metrics(self) -> dict[str, str]:
        return {each.name: self.around.paper.labels.meaning(each.name).metric for each in self.systems}

    @cached_property
    def _metrics_in_names(self) -> dict[str, str]:
        """Where each label names both, as "Heron accuracy" does."""
        found = self._named_metrics
        return found if 3 * sum(map(bool, found.values())) > 2 * len(found) else {}

    @cached_property
    def _of_other_rows(self) -> set[str]:
        """A metric that many rows name is not that of the rest."""
        counts = Counter(filter(None, self._named_metrics.values()))
        return {name for name, count in counts.items() if count > 1 and 4 * count >= len(self._named_metrics)}

    def _join_cutoff(self, found: Measurement) -> None:
        """As with "@10" under "nDCG", and "L" under "ROUGE"."""
        for setting in found.settings if found.metric and "@" not in found.metric else ():
            if setting[0] == "@" or (found.metric in ("ROUGE", "BLEU") and setting in ("1", "2", "3", "4", "L")):
                joined = found.metric + ("" if setting[0] == "@" else "-") + setting.replace(" ", "")
                found.metric = self.around.paper.labels.meaning(joined).metric or joined
                found.settings.remove(setting)
                return

    @cached_property
    def _settings(self) -> list[str]:
        """The caption's, of the kinds that no label speaks of, and the model that it says all systems use."""
        around, meanings = self.around, [each for _, each in self.table.all()]
        stated = {kind_of(setting) for each in meanings for setting in each.settings}
        stated |= {kind_of(setting) for each in self.systems for setting in each.settings}
        settings = [setting for setting in around.settings if kind_of(setting) not in stated]
        models = [name for name in self.own.listed_in(around.opening) if self.own.listed.is_model(name)]
        if len(models) != 1 or models[0] in around.caption_benchmarks:
            return settings
        printed = name_key(" ".join([*(each.rest for each in meanings), *(each.name for each in self.systems)]))
        is_base = prose_words.BEFORE_BASE_MODEL.search(around.opening.partition(models[0])[0][-30:])
        return settings + models if is_base and name_key(models[0]) not in printed else settings


def _is_abbreviation(label: str) -> bool:
    """Or a coined name."""
    is_short = is_coined(label) or (label.endswith(".") and label[0].isupper())
    return is_short and label[0].isalpha() and not label_words.LANGUAGES.search(label)
