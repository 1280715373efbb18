"""Measured numbers and comparisons, sentence by sentence."""

from collections.abc import Iterable, Iterator, Sequence

from catalog.extraction.findings import FoundBenchmark, FoundComparison, FoundMethod, FoundResult, Sentence
from catalog.extraction.results.baseline_options import BaselineOptions
from catalog.extraction.results.benchmark_options import BenchmarkOptions
from catalog.extraction.results.bounds import find_bounds
from catalog.extraction.results.conditions import find_condition
from catalog.extraction.results.directions import find_direction
from catalog.extraction.results.figures import Figure, divide
from catalog.extraction.results.metric_options import MetricOptions
from catalog.extraction.results.model import Decision, ResultModel, load
from catalog.extraction.results.options import Option
from catalog.extraction.results.outcomes import find_comparisons
from catalog.extraction.results.owners import name_owner
from catalog.extraction.results.references import referred_benchmarks
from catalog.extraction.results.statements import Statement, find_statements
from catalog.extraction.results.tagged_tokens import Tokenizer
from catalog.extraction.vocabulary import Vocabulary

MAX_RESULTS = 200  # far more than an abstract has, and few enough that a pasted table is read quickly
MAX_PHRASE = 200

# A wrong link does more harm than a missing one.
_LINK_PROBABILITY: dict[Decision, float] = {"benchmark": 0.6, "baseline": 0.7}
_METRIC_PROBABILITY = 0.25

Reading = tuple[list[FoundResult], list[FoundComparison]]


class ResultReader:
    def __init__(self, vocabulary: Vocabulary, model: ResultModel | None = None) -> None:
        self.tokenizer = Tokenizer(vocabulary.metrics)
        self.model = model or load()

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
            found = list(self._results(statement, room)) if room else []
            room -= len(found)
            results += found
            comparisons += find_comparisons(statement.passage, statement.cues)
        return [(results, _one_for_each_method(comparisons)) for results, comparisons in readings]

    def _results(self, statement: Statement, room: int) -> Iterator[FoundResult]:
        figures: list[Figure] = []
        confidences = []
        for figure in statement.figures:
            features = statement.number_features(figure)
            confidence = self.model.probability("result", features)
            if confidence >= 0.5 and len(figures) < room:
                figure.is_change = self.model.probability("change", statement.change_features(figure)) >= 0.5
                figures.append(figure)
                confidences.append(confidence)
        if not figures:
            return
        passage = statement.passage
        divide(passage, figures)
        benchmarks, baselines = BenchmarkOptions(statement, figures), BaselineOptions(statement, figures)
        metrics = MetricOptions(statement, figures)
        for figure in figures:
            figure.system = self._system(statement, figure)
        referred = () if benchmarks.items else referred_benchmarks(statement)
        for figure, confidence, bound in zip(figures, confidences, find_bounds(passage, figures), strict=True):
            quantity = figure.quantity
            figure.benchmarks = referred or self._links("benchmark", benchmarks.of(figure))
            figure.baselines = self._baselines(figure, baselines)
            metric = _if_short(self._metric(metrics.of(figure)))
            yield FoundResult(
                start=quantity.start,
                end=quantity.end,
                value=quantity.value,
                type="change" if figure.is_change else "level",
                unit=quantity.unit,
                high=quantity.high,
                bound=bound,
                metric=metric,
                benchmarks=figure.benchmarks,
                baselines=figure.baselines,
                system=figure.system,
                condition=_if_short(find_condition(passage, figure, figures)),
                confidence=confidence,
                direction=find_direction(passage, figure, metric) if figure.is_change else None,
            )

    def _system(self, statement: Statement, figure: Figure) -> str | None:
        is_theirs = figure.role in ("from", "theirs")
        if not is_theirs and self.model.probability("foreign", statement.owner_features(figure)) < 0.5:
            return None
        return name_owner(statement.passage, figure, statement.cues)[:MAX_PHRASE]

    def _baselines(self, figure: Figure, options: BaselineOptions) -> tuple[str, ...]:
        if figure.system:
            return ()
        return options.stated(figure) or self._links("baseline", options.of(figure))

    def _links(self, decision: Decision, options: Iterable[Option]) -> tuple[str, ...]:
        likely = (
            option.name
            for option in options
            if self.model.probability(decision, option.features) >= _LINK_PROBABILITY[decision]
        )
        return tuple(dict.fromkeys(likely))

    def _metric(self, options: Iterable[Option]) -> str | None:
        probability, name = max(
            ((self.model.probability("metric", o.features), o.name) for o in options), default=(0.0, "")
        )
        return name if probability >= _METRIC_PROBABILITY else None


def _if_short(phrase: str | None) -> str | None:
    return phrase if phrase and len(phrase) <= MAX_PHRASE else None


def _one_for_each_method(comparisons: list[FoundComparison]) -> list[FoundComparison]:
    """The first verdict stands: "matches A while being faster than A" is mainly a draw."""
    first: dict[str, FoundComparison] = {}
    for comparison in comparisons:
        first.setdefault(comparison.method.lower(), comparison)
    return list(first.values())
