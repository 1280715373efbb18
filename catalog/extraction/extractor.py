"""Text in; claims, results, benchmarks, methods and topics out."""

from collections.abc import Iterator, Sequence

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
from catalog.extraction.naming import NameFinder, Names
from catalog.extraction.results import ResultReader
from catalog.extraction.topics import TopicSuggester
from catalog.extraction.vocabulary import Vocabulary
from catalog.text.markup import StyledText
from catalog.text.sentences import sentence_spans

# How much text is read together. All its tokens and features are in memory at once.
GROUP_CHARACTERS = 200_000


class Extractor:
    def __init__(self, vocabulary: Vocabulary) -> None:
        self.classifier = SentenceClassifier()
        self.names = NameFinder(vocabulary)
        self.results = ResultReader(vocabulary)
        self.topics = TopicSuggester(vocabulary.topics)

    def extract(self, abstract: StyledText, title: str = "") -> Findings:
        """`title` is plain text, and empty for a paper that has none of its own."""
        return self.extract_all([abstract], [title])[0]

    def extract_all(self, abstracts: Sequence[StyledText], titles: Sequence[str]) -> list[Findings]:
        """The same as `extract` gives for each, in less time."""
        groups = _groups([len(abstract.plain) for abstract in abstracts])
        return [findings for group in groups for findings in self._extract_group(abstracts[group], titles[group])]

    def _extract_group(self, abstracts: Sequence[StyledText], titles: Sequence[str]) -> list[Findings]:
        """Each step reads all the texts before the next begins, which keeps its tables in the processor's cache."""
        texts = [abstract.plain for abstract in abstracts]
        sentences = self.classifier.classify_all(texts, list(map(sentence_spans, texts)))
        names = self.names.find_all(texts, sentences, titles)
        claims = list(map(self._claims, texts, sentences, names))
        topics = self.topics.suggest_all(titles, texts)
        return [
            Findings(its_claims, tuple(benchmarks), tuple(methods), tuple(its_topics), tuple(find_code_links(abstract)))
            for abstract, its_claims, (benchmarks, methods), its_topics in zip(
                abstracts, claims, names, topics, strict=True
            )
        ]

    def _claims(self, text: str, sentences: Sequence[Sentence], names: Names) -> tuple[FoundClaim, ...]:
        benchmarks, methods = names
        readings = self.results.read(text, sentences, benchmarks, methods)
        claims = (
            _claim(sentence, results, comparisons, benchmarks)
            for sentence, (results, comparisons) in zip(sentences, readings, strict=True)
        )
        return tuple(claim for claim in claims if claim)


def _groups(lengths: Sequence[int]) -> Iterator[slice]:
    first = characters = 0
    for stop, length in enumerate(lengths, 1):
        characters += length
        if characters >= GROUP_CHARACTERS or stop == len(lengths):
            yield slice(first, stop)
            first, characters = stop, 0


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
