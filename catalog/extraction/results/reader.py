"""Measured numbers and comparisons, sentence by sentence."""

from collections.abc import Iterable, Iterator, Sequence

from catalog.extraction.findings import FoundBenchmark, FoundComparison, FoundMethod, FoundResult, Sentence
from catalog.extraction.results.baseline_options import BaselineOptions
from catalog.extraction.results.benchmark_options import BenchmarkOptions
from catalog.extraction.results.bounds import find_bounds
from catalog.extraction.results.comparisons import Candidate, find_candidates
from catalog.extraction.results.conditions import full_condition
from catalog.extraction.results.directions import DirectionReader, is_share
from catalog.extraction.results.features import has_yardstick
from catalog.extraction.results.figures import Figure, divide
from catalog.extraction.results.metric_options import MetricOptions
from catalog.extraction.results.model import Decision, ResultModel, load
from catalog.extraction.results.options import Option
from catalog.extraction.results.outcomes import Outcome, reversed_comparison
from catalog.extraction.results.owners import is_ours, name_owner, stated_owner
from catalog.extraction.results.references import referred_benchmarks
from catalog.extraction.results.settings import Settings
from catalog.extraction.results.statements import Statement, find_statements
from catalog.extraction.results.tagged_tokens import Tokenizer
from catalog.extraction.vocabulary import Vocabulary

MAX_RESULTS = 200  # far more than an abstract has, and few enough that a pasted table is read quickly
MAX_PHRASE = 200

# A wrong link does more harm than a missing one.
_PROBABILITY: dict[Decision, float] = {"benchmark": 0.6, "baseline": 0.7, "compared": 0.6}
_SCORED_CONFIDENCE = 0.8
_DRAW = 0.005  # the share by which two scores may differ and be on par
_LEAST_RIVAL = 0.2
_METRIC_PROBABILITY = 0.25

Reading = tuple[list[FoundResult], list[FoundComparison]]


class ResultReader:
    def __init__(self, vocabulary: Vocabulary, model: ResultModel | None = None) -> None:
        self.tokenizer = Tokenizer(vocabulary.metrics, vocabulary.methods)
        self.directions = DirectionReader(vocabulary.metrics)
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
            names = find_candidates(statement)
            found = list(self._results(statement, names, room)) if room else []
            room -= len(found)
            results += found
            comparisons += self._comparisons(statement, names, found)
        return [(results, _one_for_each_method(comparisons)) for results, comparisons in readings]

    def _comparisons(
        self, statement: Statement, names: Sequence[Candidate], results: Sequence[FoundResult]
    ) -> Iterator[FoundComparison]:
        for name in names:
            if by_scores := self._outcome_by_scores(name, results):
                yield FoundComparison(name.name, name.outcome or by_scores, _SCORED_CONFIDENCE)
                continue
            confidence = self.model.probability("compared", name.features)
            is_target = name.cue is not None and name.cue.kind == "against"
            has_verdict = name.outcome is not None or (results and not is_target)
            if confidence >= _PROBABILITY["compared"] and has_verdict:
                yield FoundComparison(name.name, self._outcome(name), confidence)
        for cue in statement.cues:
            yield from reversed_comparison(statement.passage, cue)

    def _outcome(self, name: Candidate) -> Outcome:
        if name.outcome in ("on par", "worse"):
            return name.outcome
        return "on par" if self.model.probability("on par", name.outcome_features) >= 0.5 else "better"

    def _outcome_by_scores(self, name: Candidate, results: Sequence[FoundResult]) -> Outcome | None:
        """From a win rate, or from the paper's score followed by the baseline's."""
        ours = next((each for each in results if each.type == "level" and name.name in each.baselines), None)
        if ours is None:
            return None
        theirs = next((each for each in results if each.system == name.name and each.start > ours.start), None)
        if theirs is None and not (ours.unit == "%" and "win" in (ours.metric or "")):
            return None
        other = theirs.value if theirs else 50
        if abs(ours.value - other) <= _DRAW * other:
            return "on par"
        return "better" if (ours.value > other) != self.directions.is_cost(ours.metric or "") else "worse"

    def _results(self, statement: Statement, names: Sequence[Candidate], room: int) -> Iterator[FoundResult]:
        figures: list[Figure] = []
        confidences = []
        for figure in statement.figures:
            features = statement.number_features(figure)
            confidence = self.model.probability("result", features)
            if confidence >= 0.5 and len(figures) < room:
                figure.is_change = self._is_change(statement, figure)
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
                condition=_if_short(full_condition(passage, figure, figures, settings)),
                confidence=confidence,
                direction=self.directions.direction(passage, figure, metric) if figure.is_change else None,
            )

    def _is_change(self, statement: Statement, figure: Figure) -> bool:
        passage = statement.passage
        if is_share(passage, figure) and not has_yardstick(passage, figure) and not statement.cues:
            return False  # "a fifth of the cache" is an amount, since nothing says whose cache
        return self.model.probability("change", statement.change_features(figure)) >= 0.5

    def _system(self, statement: Statement, figure: Figure) -> str | None:
        passage = statement.passage
        is_theirs = figure.role in ("from", "theirs") or stated_owner(passage, figure, statement.cues)
        if not is_theirs and (
            self.model.probability("foreign", statement.owner_features(figure)) < 0.5 or is_ours(passage, figure)
        ):
            return None
        return name_owner(passage, figure, statement.cues)[:MAX_PHRASE]

    def _baselines(self, figure: Figure, options: BaselineOptions, rivalry: dict[int, float]) -> tuple[str, ...]:
        if figure.system:
            return ()
        likely = (
            option.name
            for option in options.of(figure)
            if rivalry[option.index] * self.model.probability("baseline", option.features) >= _PROBABILITY["baseline"]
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


def _one_for_each_method(comparisons: list[FoundComparison]) -> list[FoundComparison]:
    """The first verdict stands: "matches A while being faster than A" is mainly a draw."""
    first: dict[str, FoundComparison] = {}
    for comparison in comparisons:
        first.setdefault(comparison.method.lower(), comparison)
    return list(first.values())
