"""Measured numbers and comparisons, sentence by sentence."""

from collections.abc import Sequence

from catalog.extraction.findings import FoundBenchmark, FoundComparison, FoundMethod, FoundResult, Sentence
from catalog.extraction.results.quantities import find_quantities
from catalog.extraction.vocabulary import Vocabulary


class ResultReader:
    def __init__(self, vocabulary: Vocabulary) -> None:
        self.metrics = vocabulary.metrics

    def read(
        self,
        text: str,
        sentences: Sequence[Sentence],
        benchmarks: Sequence[FoundBenchmark],
        methods: Sequence[FoundMethod],
    ) -> list[tuple[list[FoundResult], list[FoundComparison]]]:
        return [
            (
                [
                    FoundResult(q.start, q.end, q.value, "change", q.unit, q.high, confidence=0.8)
                    for q in find_quantities(text, sentence.start, sentence.end)
                    if q.unit in ("%", "x", "points") and sentence.kind != "background"
                ],
                [],
            )
            for sentence in sentences
        ]
