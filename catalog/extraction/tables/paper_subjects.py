"""What a paper as a whole measures, and on what."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable
from functools import cached_property
from itertools import islice, pairwise

from catalog.extraction.tables import metric_words, prose_words
from catalog.extraction.tables.benchmark_names import Named
from catalog.extraction.tables.labels import LabelReader
from catalog.extraction.tables.numbers import CellNumber
from catalog.text.names import name_key

_REPORTING = re.compile(
    r" (?:metrics?|[Ww]e report|evaluated? (?:using|with|by)|measured? (?:by|using|with|in)|in terms of)\b"
)
_MAX_REPORTS = 25
_FEW_BENCHMARKS = 3


class PaperSubjects:
    def __init__(self, labels: LabelReader, introduced: str) -> None:
        """`introduced` is the benchmark that the paper presents, if any."""
        self.introduced = introduced and labels.benchmarks.usual(introduced)
        self.labels, self.text = labels, labels.text
        self.in_tables: set[str] = set()  # the benchmarks that tables of results name
        self.metrics_in_tables: dict[str, set[str]] = defaultdict(set)  # by benchmark
        # The benchmark and metric of each score of its own, as it is written. Ablations repeat these.
        self.own_scores: dict[str, set[tuple[str, str]]] = defaultdict(set)
        self.metrics_so_far: set[str] = set()  # of the tables that are read, wherever they were found
        self.systems: set[str] = set()  # the keys of the names that tables compare
        self._metrics: dict[str, list[str]] = {}

    def add_own_score(self, number: CellNumber, benchmark: str, metric: str) -> None:
        """If it has too many digits to stand in two tables by chance."""
        if "." in number.written and len(number.written.replace(".", "").strip("0")) > 2:
            self.own_scores[number.written].add((benchmark, metric))

    def benchmarks_in(self, prose: str) -> list[str]:
        """Without those that something was only trained on."""
        found = [each for each in self.labels.benchmarks.find(prose) if each.is_sure or _follows_on(prose, each)]
        found = [each for each in found if not self._is_also_metric(each.name)]
        uses = [prose_words.TRAINED_ON.search(prose[max(each.start - 50, 0) : each.start]) for each in found]
        tested = [each for each, use in zip(found, uses, strict=True) if not use]
        tuned = [each for each, use in zip(found, uses, strict=True) if use and use[0].lower().startswith("tun")]
        return list(dict.fromkeys(each.name for each in tested or tuned))

    def is_system(self, name: str) -> bool:
        """Though the vocabulary may have a benchmark of that name. A row can also be named after its training data."""
        return name_key(name) in self.systems and name != self.introduced and name not in self.text.called_data

    def _is_also_metric(self, name: str) -> bool:
        listed = self.labels.benchmarks.listed(name_key(name))
        return bool(listed and listed.doubts) and f"{name} metric" in self.text.body

    def metrics_in(self, prose: str) -> list[str]:
        if prose not in self._metrics:
            found = self.labels.metrics.find(prose)
            in_brackets = [after for each, after in pairwise(found) if prose[each.end : after.start] == " ("]
            reported = (each for each in found if not prose.endswith(metric_words.ABOUT_A_METRIC, 0, each.start))
            self._metrics[prose] = list(dict.fromkeys(each.name for each in reported if each not in in_brackets))
        return self._metrics[prose]

    def scores_in(self, passage: str) -> list[str]:
        """The metrics of a passage of the text, where "precision" by itself is seldom one, and costs are asides."""
        found = [
            name
            for name in self.metrics_in(passage)
            if not metric_words.is_cost(name) and not metric_words.PROPERTY_OF_SYSTEM.search(name)
        ]
        return [name for name in found if name != "precision" or "recall" in found]

    def speaks_against(self, benchmark: str, metric: str) -> bool:
        """A sentence may praise the "accuracy" of a system whose tables all give BLEU."""
        if metric not in metric_words.LOOSELY_USED:
            return False
        stated = self.metrics_in_tables.get(benchmark) if benchmark else None
        stated = stated or set().union(*self.metrics_in_tables.values())
        is_agreed = len(stated) == 1 or self.only_metric in stated
        return is_agreed and not any(metric in name.lower() for name in stated) and self.only_metric != metric

    @cached_property
    def only_benchmark(self) -> str:
        """The one that it presents, has in its title, or speaks of far more than of any other."""
        subject = self.introduced or only(self.benchmarks_in(self.text.title))
        if subject and self.in_tables <= {subject}:
            return subject
        names, opening = self.labels.benchmarks, f"{self.text.title}. {self.text.abstract}"
        in_opening = {opening[each.start : each.end] for each in names.find(opening) if each.is_sure}
        counts: Counter[str] = Counter()
        for spelling in sorted({*names.spellings.values(), *self.in_tables, *in_opening}):
            name = names.usual(spelling)
            weight = 2 if spelling in in_opening or name in self.in_tables else 1
            if not self._is_also_metric(spelling) and (
                weight == 2
                or names.listed(name_key(spelling))
                or (names.called[spelling] > 1 and not spelling.istitle())
            ):
                counts[name] = max(counts[name], weight * self.text.body.count(spelling))
        for name in list(counts):  # each mention of "SemEval 2010 Task 8" was one of "SemEval 2010" too
            counts[name] -= sum(
                count
                for longer, count in counts.items()
                if longer != name and name_key(longer).startswith(name_key(name))
            )
        name = _by_far_most(counts, 3 if len(+counts) < 2 else 5)
        if len(self.in_tables) > _FEW_BENCHMARKS and name not in map(names.usual, in_opening):
            return ""
        return name if name in self.in_tables or not self.in_tables else ""

    @cached_property
    def reports(self) -> list[str]:
        """The passages that say what is measured."""
        body = self.text.body
        return [
            body[max(at.start() - 100, 0) : at.end() + 120] for at in islice(_REPORTING.finditer(body), _MAX_REPORTS)
        ]

    @cached_property
    def only_metric(self) -> str:
        said = Counter(name for passage in (self.text.abstract, *self.reports) for name in self.scores_in(passage))
        on_benchmarks = said + Counter(name for on, names in self.metrics_in_tables.items() if on for name in names)
        # A table without a benchmark may be a study of something else.
        if counts := on_benchmarks + Counter(self.metrics_in_tables.get("", ())):
            return _by_far_most(counts, 1) or _by_far_most(on_benchmarks, 1)
        return _by_far_most(Counter({name: self.text.body.count(name) for name in metric_words.COMMON_METRICS}), 3)

    def may_measure(self, benchmark: str, metric: str) -> bool:
        """Where a benchmark has a usual metric, a rare one that the text speaks of is that of something else."""
        listed = self.labels.benchmarks.listed(name_key(benchmark))
        if not listed or not listed.benchmark.metric or metric in self.metrics_in_tables.get(benchmark, ()):
            return True
        return bool(metric_words.PERCENTAGE.search(metric)) or metric.lower() in listed.benchmark.metric.lower()

    def usual_metric(self, benchmark: str) -> str:
        """The vocabulary's for the benchmark, if the paper says that it measures that."""
        listed = self.labels.benchmarks.listed(name_key(benchmark))
        usual = listed.benchmark.metric.split("|") if listed else []
        said = {name for passage in self.reports for name in self.metrics_in(passage)} if usual else set()
        return next((name for each in usual for name in self.metrics_in(each) if name in said), "")


def only(names: Iterable[str]) -> str:
    """If all are one, or the other is only its family's name, as "WMT" is beside "WMT 2014"."""
    found = sorted(set(names), key=lambda name: (len(name), name))
    return found[-1] if 0 < len(found) < 3 and name_key(found[-1]).startswith(name_key(found[0])) else ""


def _follows_on(prose: str, named: Named) -> bool:
    is_capitalised = not prose[named.start : named.end].islower()
    goes_on = prose[named.end : named.end + 2].strip().isupper()
    return is_capitalised and prose.endswith((" on ", " on the "), 0, named.start) and not goes_on


def _by_far_most(counts: Counter[str], least: int) -> str:
    (name, most), (_, second), *_ = [*counts.most_common(2), ("", 0), ("", 0)]
    return name if most >= max(least, 2.5 * second) else ""
