"""The benchmark, metric and settings that a table's labels leave to its caption, its section and the text."""

import re
from collections.abc import Iterable
from functools import cached_property

from catalog.extraction.naming.name_tokens import is_coined
from catalog.extraction.tables import label_words, metric_words, prose_words
from catalog.extraction.tables.benchmark_versions import version_of
from catalog.extraction.tables.numbers import CellNumber
from catalog.extraction.tables.paper_subjects import PaperSubjects, only
from catalog.extraction.tables.settings import settings_in_prose
from catalog.pdf.layout import Table

MAX_CAPTION = 1200
_OPENING_END = re.compile(r"(?<=[\w)%-][\w)%])(?<!\bvs)(?<!\bal)(?<!\b[Aa]vg)(?<!\b[Aa]cc)\. (?![a-z])")
_CLAUSE_END = re.compile(r"[;.] |,? (?:and|while|whereas) (?=[a-z]|F1)|, (?=[a-z]|F1|[A-Z][a-z]+ [a-z])")
_ELSEWHERE = re.compile(r"\b(?:in|[Ss]ee|to) (?:the )?(?:[Aa]ppendix|[Ss]upplement|Table|Figure)")
_OPENS_WITH_SCORES = re.compile(r"(?:The |Average |Mean )?(\S{2,20}) scores?\b")
_UNNAMED_DATA = re.compile(
    r"\b(?:internal|in-house|private|proprietary|synthetic|simulated) (?:\w+ )?(?:data|corpus|set)"
)
_ON_DATA = re.compile(r"\b(?:on|across|using|over) (?:[\w-]+ ){0,3}?([\w-]+) (?:data ?set|benchmark|corpus)(s?)\b")
_THE_REST = re.compile(r"\b(?:other|others|rest|remaining|otherwise)\b")
_ON_A_SPLIT = re.compile(r"\bon (?:\S+ ){0,3}(?:dev|val|test)\w* (?:set|data|split)")


class Surroundings:
    def __init__(self, table: Table, paper: PaperSubjects) -> None:
        self.paper, self.number, self.section = paper, table.number, table.section[:200]
        self.caption = " ".join(table.caption[:MAX_CAPTION].split())
        self.opening = _OPENING_END.split(self.caption, maxsplit=1)[0]
        self.repeated: set[tuple[str, str]] = set()  # what its scores are where another table has them too
        self._metrics: dict[str, str] = {}

    @cached_property
    def mentions(self) -> list[tuple[str, str]]:
        return self.paper.text.mentions(self.number)

    @cached_property
    def caption_benchmarks(self) -> list[str]:
        return self.paper.benchmarks_in(self.opening) or self.paper.benchmarks_in(self.caption[len(self.opening) :])

    @cached_property
    def caption_metrics(self) -> list[str]:
        """Not those that it sends the reader elsewhere for."""
        here = ". ".join(each for each in _OPENING_END.split(self.caption) if not _ELSEWHERE.search(each))
        return self.opening_metrics or [name for name in self.paper.metrics_in(here) if not metric_words.is_cost(name)]

    @cached_property
    def opening_metrics(self) -> list[str]:
        """Also an unknown one, as in "WS scores on the test set"."""
        found, opening = self.paper.metrics_in(self.opening), _OPENS_WITH_SCORES.match(self.opening)
        if found or not opening or not is_coined(name := opening[1]):
            return found
        return [] if self.paper.labels.benchmarks.is_other(name) or self.paper.benchmarks_in(name) else [name]

    def note_scores(self, rows: Iterable[list[CellNumber]]) -> None:
        """Of each own system. A main table often has a decimal less, and one number of many is there by chance."""
        known = self.paper.own_scores
        for row in rows:
            found = [{*known.get(each.written, ()), *known.get(f"{each.value:.1f}", ())} for each in row]
            if 3 * sum(map(bool, found)) >= len(row):
                self.repeated.update(*found)

    @cached_property
    def benchmark(self) -> str:
        """The nearest text that names any decides, and leaves it open by naming several."""
        repeated = only(name for name, _ in self.repeated if name)
        if self.caption_benchmarks:
            return only(self.caption_benchmarks)
        if repeated or self._is_on_other_data:
            return repeated
        sentences, passages = ([each[at] for each in self.mentions] for at in (0, 1))
        for texts in (sentences[:1], [self.section], sentences):
            if found := [name for text in texts for name in self.paper.benchmarks_in(text)]:
                return only(found) or self.paper.only_benchmark
        return self.paper.only_benchmark or only(name for text in passages for name in self.paper.benchmarks_in(text))

    @property
    def _is_on_other_data(self) -> bool:
        """The caption speaks of private data, of several data sets, or of one whose name is not known."""
        on = _ON_DATA.search(self.opening)
        if on and (on[2] or (not on[1].islower() and on[1].lower() not in prose_words.NO_NAME)):
            return on[1].lower() not in ("test", "dev", "development", "validation", "our")
        return bool(_UNNAMED_DATA.search(self.opening))

    def metric(self, benchmark: str) -> str:
        if benchmark not in self._metrics:
            self._metrics[benchmark] = self._metric(benchmark)
        return self._metrics[benchmark]

    def _metric(self, benchmark: str) -> str:
        paper = self.paper
        if self.caption_metrics:
            return self._paired(self.caption, benchmark) or only(self.caption_metrics)
        if repeated := only(metric for name, metric in self.repeated if metric and name == benchmark):
            return repeated
        found = self._metric_in_text(benchmark)
        is_score = not metric_words.is_cost(found) and not metric_words.PROPERTY_OF_SYSTEM.search(found)
        return found if is_score and paper.may_measure(benchmark, found) else paper.usual_metric(benchmark)

    def _metric_in_text(self, benchmark: str) -> str:
        paper = self.paper
        for at in (0, 1):
            for text in (each[at] for each in self.mentions):
                name = only(paper.scores_in(text)) or self._paired(text, benchmark)
                if name and not paper.speaks_against(benchmark, name):
                    return name
        if elsewhere := paper.metrics_in_tables.get(benchmark):
            return only(elsewhere)
        paired = (self._paired(text, benchmark) for text in paper.reports) if benchmark else ()
        found = only(filter(None, paired)) or paper.only_metric or paper.usual_metric(benchmark)
        return found or only(paper.metrics_so_far.union(*paper.metrics_in_tables.values()))

    def _paired(self, prose: str, benchmark: str) -> str:
        """As in "F1 for A and B, and accuracy for the others"."""
        if len(self.paper.metrics_in(prose)) < 2:
            return ""
        for_the_rest = ""
        for clause in _CLAUSE_END.split(prose):
            if metrics := self.paper.metrics_in(clause):
                named = self.paper.benchmarks_in(clause)
                if benchmark in named:
                    return only(metrics)
                is_for_average = not benchmark and label_words.AVERAGE.search(clause)
                if not named and (is_for_average or (benchmark and _THE_REST.search(clause))):
                    for_the_rest = for_the_rest or only(metrics)
        return for_the_rest

    @cached_property
    def settings(self) -> list[str]:
        found = settings_in_prose(self.opening) or settings_in_prose(self.caption)
        if (
            not prose_words.SPLIT_IN_PROSE.search(self.caption)
            and self.mentions
            and _ON_A_SPLIT.search(self.mentions[0][0])
        ):
            found += [each for each in settings_in_prose(self.mentions[0][0]) if each in label_words.SPLITS]
        if len(self.caption_benchmarks) == 1:
            named = self.paper.labels.benchmarks.find(self.opening)
            versions = {version_of(each, self.opening) for each in named if each.name in self.caption_benchmarks}
            found += filter(None, versions if len(versions) == 1 else ())
        return found
