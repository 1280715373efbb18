"""Which names a sentence compares the paper's method with, and how that comes out."""

from collections.abc import Iterator, Sequence

from catalog.extraction.findings import FoundComparison, FoundResult
from catalog.extraction.results.baselines import LIKENESS
from catalog.extraction.results.comparison_options import Candidate
from catalog.extraction.results.directions import DirectionReader
from catalog.extraction.results.model import ResultModel
from catalog.extraction.results.outcomes import Outcome, reversed_comparison
from catalog.extraction.results.statements import Statement

_PROBABILITY = 0.6  # a wrong comparison does more harm than a missing one
_SCORED_CONFIDENCE = 0.8
_DRAW = 0.005  # the share by which two scores may differ and be on par
_EVEN_WIN_RATE = 50


class ComparisonReader:
    def __init__(self, model: ResultModel, directions: DirectionReader) -> None:
        self.model = model
        self.directions = directions

    def read(
        self, statement: Statement, names: Sequence[Candidate], results: Sequence[FoundResult]
    ) -> Iterator[FoundComparison]:
        for name in names:
            if by_scores := self._outcome_by_scores(statement, name.name, results):
                yield FoundComparison(name.name, name.outcome or by_scores, _SCORED_CONFIDENCE)
                continue
            has_verdict = name.outcome is not None or any(name.name in result.baselines for result in results)
            if has_verdict and (confidence := self.model.probability("compared", name.features)) >= _PROBABILITY:
                yield FoundComparison(name.name, self._outcome(name), confidence)
        for cue in statement.cues:
            yield from reversed_comparison(statement.passage, cue)

    def _outcome(self, name: Candidate) -> Outcome:
        if name.outcome == "on par" or name.outcome == "worse":
            return name.outcome
        return "on par" if self.model.probability("on par", name.outcome_features) >= 0.5 else "better"

    def _outcome_by_scores(self, statement: Statement, name: str, results: Sequence[FoundResult]) -> Outcome | None:
        """From a win rate, or from the paper's score followed by the baseline's."""
        ours = next((each for each in results if each.type == "level" and name in each.baselines), None)
        if ours is None:
            return None
        theirs = next((each for each in results if each.system == name and each.start > ours.start), None)
        if theirs is None and not (ours.unit == "%" and "win" in (ours.metric or "")):
            return None
        other = theirs.value if theirs else _EVEN_WIN_RATE
        between = (
            token.word for token in statement.passage.tokens if theirs and ours.end <= token.start < theirs.start
        )
        if abs(ours.value - other) <= _DRAW * other or not LIKENESS.isdisjoint(between):
            return "on par"
        return "better" if (ours.value > other) != self.directions.is_cost(ours.metric or "") else "worse"
