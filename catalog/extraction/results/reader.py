"""Measured numbers and comparisons, sentence by sentence."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from catalog.extraction.findings import FoundBenchmark, FoundComparison, FoundMethod, FoundResult, Sentence
from catalog.extraction.results.baseline_options import BaselineOptions
from catalog.extraction.results.benchmark_options import BenchmarkOptions
from catalog.extraction.results.bounds import find_bounds
from catalog.extraction.results.changes import stated_change
from catalog.extraction.results.comparison_options import Candidate, find_candidates
from catalog.extraction.results.comparisons import ComparisonReader
from catalog.extraction.results.conditions import full_condition
from catalog.extraction.results.directions import DirectionReader
from catalog.extraction.results.figures import Figure, divide
from catalog.extraction.results.metric_options import MetricOptions
from catalog.extraction.results.model import Decision, ResultModel, load
from catalog.extraction.results.options import Option
from catalog.extraction.results.owners import is_ours, name_owner, stated_owner
from catalog.extraction.results.references import referred_benchmarks
from catalog.extraction.results.settings import Settings
from catalog.extraction.results.shares import is_difference, is_share
from catalog.extraction.results.statements import Statement, find_statements
from catalog.extraction.results.tagged_tokens import Tokenizer
from catalog.extraction.vocabulary import Vocabulary

MAX_RESULTS = 200  # far more than an abstract has, and few enough that a pasted table is read quickly
MAX_PHRASE = 200

# A wrong link does more harm than a missing one.
_PROBABILITY: dict[Decision, float] = {"benchmark": 0.6, "baseline": 0.6}
_LEAST_RIVAL = 0.2  # a less likely name is no option for any number
_MAX_IN_PROSE = 8  # a sentence with more results is a pasted table, whose cells may well be equal
_METRIC_PROBABILITY = 0.25

Reading = tuple[list[FoundResult], list[FoundComparison]]


class ResultReader:
    def __init__(self, vocabulary: Vocabulary, model: ResultModel | None = None) -> None:
        self.tokenizer = Tokenizer(vocabulary.metrics, vocabulary.methods)
        self.directions = DirectionReader(vocabulary.metrics)
        self.model = model or load()
        self.comparisons = ComparisonReader(self.model, self.directions)

    def read(
        self,
        text: str,
        sentences: Sequence[Sentence],
        benchmarks: Sequence[FoundBenchmark],
        methods: Sequence[FoundMethod],
    ) -> list[Reading]:
        readings: list[Reading] = [([], []) for _ in sentences]
        room = MAX_RESULTS
        for statement in find_statements(self.tokenizer, text, sentences, benchmarks, methods):
            results, comparisons = readings[statement.place]
            if not statement.figures and not statement.cues:
                continue
            names = find_candidates(statement)
            found = _without_repeats(list(self._results(statement, names, room))) if room else []
            room -= len(found)
            results += found
            comparisons += self.comparisons.read(statement, names, found)
        return [(results, _one_for_each_method(comparisons)) for results, comparisons in readings]

    def _results(self, statement: Statement, names: Sequence[Candidate], room: int) -> Iterator[FoundResult]:
        figures: list[Figure] = []
        confidences = []
        for figure in statement.figures:
            features = statement.number_features(figure)
            confidence = self.model.probability("result", features)
            if confidence >= 0.5 and len(figures) < room:
                figure.is_change = self._is_change(statement, figure, features)
                figures.append(figure)
                confidences.append(confidence)
        if not figures:
            return
        passage = statement.passage
        divide(passage, figures)
        rivalry = {name.item.first: self.model.probability("rival", name.features) for name in names}
        rivals = [name for name in names if rivalry[name.item.first] >= _LEAST_RIVAL]
        benchmarks, baselines = BenchmarkOptions(statement, figures), BaselineOptions(statement, figures, rivals)
        settings = Settings(passage, figures, statement.cues)
        metrics = MetricOptions(statement, figures)
        for figure in figures:
            figure.system = self._system(statement, figure)
        referred = () if benchmarks.items else referred_benchmarks(statement)
        for figure, confidence, bound in zip(figures, confidences, find_bounds(passage, figures), strict=True):
            quantity = figure.quantity
            figure.benchmarks = referred or self._benchmarks(benchmarks.of(figure))
            figure.baselines = self._baselines(figure, baselines, rivalry)
            metric = _if_short(self._metric(metrics.of(figure)))
            # "8% of A's cost" is no fall of 8%, so its "of" stays with the number.
            is_remainder = figure.is_change and is_share(passage, figure) and not is_difference(passage, figure)
            yield FoundResult(
                start=quantity.start,
                end=quantity.end + len(" of") * (is_remainder and figure.index == figure.last),
                value=quantity.value,
                type="change" if figure.is_change else "level",
                unit=quantity.unit,
                high=quantity.high,
                bound=bound,
                metric=metric,
                benchmarks=figure.benchmarks,
                baselines=figure.baselines,
                system=figure.system,
                condition=_if_short(full_condition(passage, figure, figures, settings)),
                confidence=confidence,
                direction=self.directions.direction(passage, figure, metric) if figure.is_change else None,
            )

    def _is_change(self, statement: Statement, figure: Figure, features: list[str]) -> bool:
        if (stated := stated_change(statement, figure)) is not None:
            return stated
        return self.model.probability("change", statement.change_features(figure, features)) >= 0.5

    def _system(self, statement: Statement, figure: Figure) -> str | None:
        passage = statement.passage
        is_theirs = figure.role in ("from", "theirs") or stated_owner(passage, figure, statement.cues)
        if not is_theirs and (
            self.model.probability("foreign", statement.owner_features(figure)) < 0.5 or is_ours(passage, figure)
        ):
            return None
        owner = name_owner(passage, figure, statement.cues)
        return owner and owner[:MAX_PHRASE]

    def _baselines(self, figure: Figure, options: BaselineOptions, rivalry: dict[int, float]) -> tuple[str, ...]:
        if figure.system:
            return ()
        likely = (
            option.name
            for option in options.of(figure)
            if rivalry[option.index] * self.model.probability("baseline", option.features) >= _PROBABILITY["baseline"]
            and not self.tokenizer.methods.is_description(option.name)
        )
        return options.stated(figure) or tuple(dict.fromkeys(likely))

    def _benchmarks(self, options: Iterable[Option]) -> tuple[str, ...]:
        likely = (
            o.name for o in options if self.model.probability("benchmark", o.features) >= _PROBABILITY["benchmark"]
        )
        return tuple(dict.fromkeys(likely))

    def _metric(self, options: Iterable[Option]) -> str | None:
        probability, name = max(
            ((self.model.probability("metric", o.features), o.name) for o in options), default=(0.0, "")
        )
        return name if probability >= _METRIC_PROBABILITY else None


def _if_short(phrase: str | None) -> str | None:
    return phrase if phrase and len(phrase) <= MAX_PHRASE else None


def _without_repeats(results: list[FoundResult]) -> list[FoundResult]:
    """A number that a sentence gives twice, with nothing to tell the two apart, is one result."""
    if len(results) > _MAX_IN_PROSE:
        return results
    first: dict[FoundResult, FoundResult] = {}
    for result in results:
        first.setdefault(replace(result, start=0, end=0, confidence=0, bound=None), result)
    return list(first.values())


def _one_for_each_method(comparisons: list[FoundComparison]) -> list[FoundComparison]:
    """The first verdict stands: "matches A while being faster than A" is mainly a draw."""
    first: dict[str, FoundComparison] = {}
    for comparison in comparisons:
        first.setdefault(comparison.method.lower(), comparison)
    return list(first.values())
