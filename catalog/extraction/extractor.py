"""Text in; claims, results, benchmarks, methods and topics out."""

from collections.abc import Sequence

from catalog.extraction.code_links import find_code_links
from catalog.extraction.findings import (
    Findings,
    FoundBenchmark,
    FoundClaim,
    FoundComparison,
    FoundResult,
    Sentence,
)
from catalog.extraction.kinds import SentenceClassifier
from catalog.extraction.naming import NameFinder
from catalog.extraction.results import ResultReader
from catalog.extraction.topics import TopicSuggester
from catalog.extraction.vocabulary import Vocabulary
from catalog.text.markup import StyledText
from catalog.text.sentences import sentence_spans


class Extractor:
    def __init__(self, vocabulary: Vocabulary) -> None:
        self.classifier = SentenceClassifier()
        self.names = NameFinder(vocabulary)
        self.results = ResultReader(vocabulary)
        self.topics = TopicSuggester(vocabulary.topics)

    def extract(self, abstract: StyledText, title: str = "") -> Findings:
        """`title` is plain text, and empty for a paper that has none of its own."""
        text = abstract.plain
        sentences = self.classifier.classify(text, sentence_spans(text))
        benchmarks, methods = self.names.find(text, sentences, title)
        readings = self.results.read(text, sentences, benchmarks, methods)
        claims = (
            _claim(sentence, results, comparisons, benchmarks)
            for sentence, (results, comparisons) in zip(sentences, readings, strict=True)
        )
        return Findings(
            claims=tuple(claim for claim in claims if claim),
            benchmarks=tuple(benchmarks),
            methods=tuple(methods),
            topics=tuple(self.topics.suggest(title, text)),
            code_links=tuple(find_code_links(abstract)),
        )


def _claim(
    sentence: Sentence,
    results: Sequence[FoundResult],
    comparisons: Sequence[FoundComparison],
    benchmarks: Sequence[FoundBenchmark],
) -> FoundClaim | None:
    kind, confidence = sentence.kind, sentence.confidence
    if results and kind != "finding":  # a measured result makes a finding, whatever else the sentence does
        kind, confidence = "finding", max(result.confidence for result in results)
    if kind != "contribution" and kind != "finding" and kind != "theory":
        return None
    named = [b.name for b in benchmarks if any(sentence.start <= start < sentence.end for start, _ in b.spans)]
    tied = [name for result in results for name in result.benchmarks]
    return FoundClaim(
        sentence.start,
        sentence.end,
        kind,
        confidence,
        tuple(results),
        tuple(comparisons),
        tuple(dict.fromkeys(named + tied)),
    )
