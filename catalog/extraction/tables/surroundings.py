"""The benchmark, metric and settings that a table's labels leave to its caption, its section and the text."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from functools import cached_property

from catalog.extraction.listed_methods import ListedMethods
from catalog.extraction.tables import words
from catalog.extraction.tables.benchmark_names import Named
from catalog.extraction.tables.labels import LabelReader
from catalog.extraction.tables.settings import settings_in_prose
from catalog.pdf.layout import Table
from catalog.text.names import name_key
from catalog.text.sentences import sentence_spans

_MAX_CAPTION = 1500
_CLAUSE_END = re.compile(r"[;.] |,? (?:and|while|whereas) (?=[a-z]|F1)|, (?=[a-z]|F1|[A-Z][a-z]+ [a-z])")
_THE_REST = re.compile(r"\b(?:other|others|rest|remaining|otherwise)\b")
_REPORTING = re.compile(
    r" (?:metrics?|we report|We report|evaluated? (?:using|with|by)|measured? (?:by|using|with|in)|in terms of)\b"
)
_MAX_REPORTS = 30


class PaperSubjects:
    """What the paper as a whole measures, and on what."""

    def __init__(self, labels: LabelReader, methods: ListedMethods) -> None:
        self.labels, self.text, self.is_model = labels, labels.text, methods.is_model
        self.in_tables: Counter[str] = Counter()  # the benchmarks that tables of results name
        self.metrics_in_tables: dict[str, set[str]] = {}  # by benchmark

    def benchmarks_in(self, prose: str) -> list[str]:
        return list(dict.fromkeys(each.name for each in self.named_in(prose)))

    def named_in(self, prose: str) -> list[Named]:
        """Those that something was tested on, if it also names some that something was trained on."""
        found = [each for each in self.labels.benchmarks.find(prose) if each.is_sure or _follows_on(prose, each)]
        return [each for each in found if not words.TRAINED_ON.search(prose[max(each.start - 50, 0) : each.start])]

    def metrics_in(self, prose: str) -> list[str]:
        return list(dict.fromkeys(each.name for each in self.labels.metrics.find(prose)))

    @cached_property
    def only_benchmark(self) -> str:
        names = self.labels.benchmarks
        counts: Counter[str] = Counter()
        for name, count in names.called_data():
            counts[name] += count
        for name in self.benchmarks_in(f"{self.text.title}. {self.text.abstract}"):
            counts[name] += 3
        if len(self.in_tables) > 1:
            return ""
        counts.update(dict.fromkeys(self.in_tables, 3))
        return _by_far_most(counts, 3)

    @cached_property
    def reports(self) -> list[str]:
        """The passages that say what is measured."""
        body = self.text.body
        places = [found.start() for found in _REPORTING.finditer(body)][:_MAX_REPORTS]
        return [body[max(at - 100, 0) : at + 130] for at in places]

    @cached_property
    def only_metric(self) -> str:
        counts = Counter(name for passage in (self.text.abstract, *self.reports) for name in self.metrics_in(passage))
        counts.update(name for names in self.metrics_in_tables.values() for name in names)
        return _by_far_most(Counter({name: count for name, count in counts.items() if not words.COST.search(name)}), 1)


class Surroundings:
    def __init__(self, table: Table, paper: PaperSubjects) -> None:
        self.paper, self.section = paper, table.section[:200]
        self.caption = " ".join(table.caption[:_MAX_CAPTION].split())
        spans = sentence_spans(self.caption)
        self.opening = self.caption[: spans[0][1]] if spans else ""
        self.mentions = paper.text.mentions(table.number)
        self._metrics: dict[str, str] = {}

    @cached_property
    def caption_benchmarks(self) -> list[str]:
        return self.paper.benchmarks_in(self.opening) or self.paper.benchmarks_in(self.caption)

    @cached_property
    def caption_metrics(self) -> list[str]:
        return self.paper.metrics_in(self.opening) or self.paper.metrics_in(self.caption)

    @cached_property
    def benchmark(self) -> str:
        """The nearest text that names any decides, and leaves it open by naming several."""
        if self.caption_benchmarks:
            return _only(self.caption_benchmarks)
        sentences, passages = ([each[at] for each in self.mentions] for at in (0, 1))
        for texts in (sentences[:1], [self.section], sentences):
            if found := [name for text in texts for name in self.paper.benchmarks_in(text)]:
                return _only(found) or self.paper.only_benchmark
        return self.paper.only_benchmark or _only(name for text in passages for name in self.paper.benchmarks_in(text))

    def metric(self, benchmark: str) -> str:
        if benchmark not in self._metrics:
            self._metrics[benchmark] = self._metric(benchmark)
        return self._metrics[benchmark]

    def _metric(self, benchmark: str) -> str:
        if self.caption_metrics:
            return self._paired(self.caption, benchmark) or _only(self.caption_metrics)
        elsewhere = self.paper.metrics_in_tables.get(benchmark, set())
        for at in (0, 1):
            for text in (each[at] for each in self.mentions):
                found = [name for name in self.paper.metrics_in(text) if at == 0 or not words.COST.search(name)]
                if name := _only(found) or (found and self._paired(text, benchmark)):
                    return name
        if elsewhere:
            return _only(elsewhere)
        paired = (self._paired(text, benchmark) for text in self.paper.reports) if benchmark else ()
        return _only(filter(None, paired)) or self.paper.only_metric

    def _paired(self, prose: str, benchmark: str) -> str:
        """As in "F1 for A and B, and accuracy for the others"."""
        if len(self.paper.metrics_in(prose)) < 2:
            return ""
        for_the_rest = ""
        for clause in _CLAUSE_END.split(prose):
            if metrics := self.paper.metrics_in(clause):
                named = self.paper.benchmarks_in(clause)
                if benchmark in named:
                    return _only(metrics)
                if not named and _THE_REST.search(clause):
                    for_the_rest = _only(metrics)
        return for_the_rest if benchmark else ""

    @cached_property
    def settings(self) -> list[str]:
        found = settings_in_prose(self.opening) or settings_in_prose(self.caption)
        if not words.SPLIT_IN_PROSE.search(self.caption) and self.mentions:
            found += [each for each in settings_in_prose(self.mentions[0][0]) if each in words.SPLITS]
        return found


def _follows_on(prose: str, named: Named) -> bool:
    is_capitalised = not prose[named.start : named.end].islower()
    return (
        is_capitalised
        and prose.endswith((" on ", " on the "), 0, named.start)
        and not prose[named.end :][:2].strip().isupper()
    )


def _only(names: Iterable[str]) -> str:
    """If all are one, or the others are only its family's name, as "WMT" is beside "WMT 2014"."""
    found: Sequence[str] = sorted(set(names), key=len)
    return (
        found[-1]
        if found and all(name_key(found[-1]).startswith(name_key(name)) for name in found[:-1]) and len(found) < 3
        else ""
    )


def _by_far_most(counts: Counter[str], least: int) -> str:
    (name, most), (_, second), *_ = [*counts.most_common(2), ("", 0), ("", 0)]
    return name if most >= max(least, 2.5 * second) else ""
