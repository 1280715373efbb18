"""Finding the benchmarks that a text names and the methods that it introduces."""

from collections.abc import Sequence
from itertools import islice

from catalog.extraction.findings import FoundBenchmark, FoundMethod, Sentence
from catalog.extraction.listed_methods import ListedMethods
from catalog.extraction.naming import model
from catalog.extraction.naming.candidates import CandidateFinder, NameCandidate
from catalog.extraction.naming.choice import choose
from catalog.extraction.naming.features import FeatureBuilder
from catalog.extraction.naming.identity import is_macro
from catalog.extraction.naming.known import KnownNames, key_of
from catalog.extraction.naming.name_tokens import Tokens, tokenize_all
from catalog.extraction.naming.relative_features import describe_standing
from catalog.extraction.vocabulary import Vocabulary

Names = tuple[list[FoundBenchmark], list[FoundMethod]]


class NameFinder:
    def __init__(self, vocabulary: Vocabulary) -> None:
        self.known = KnownNames(vocabulary.benchmarks)
        self.methods = ListedMethods(vocabulary.methods)
        self.model, self.usage = model.load()

    def find(self, text: str, sentences: Sequence[Sentence], title: str = "") -> Names:
        """Benchmarks in the order of the text, and methods with the main one first."""
        return self.find_all([text], [sentences], [title])[0]

    def find_all(
        self, texts: Sequence[str], sentences: Sequence[Sequence[Sentence]], titles: Sequence[str]
    ) -> list[Names]:
        tokens = tokenize_all(texts, [[(each.start, each.end) for each in own] for own in sentences])
        proposed = [CandidateFinder(each, self.known, self.usage.ordinary_words).find() for each in tokens]
        described = list(map(self._describe, tokens, proposed))
        features = [each for _, own in described for each in own]
        judged = iter(self.model.judge_alone(features) if features else ())
        alone = [list(islice(judged, len(own))) for _, own in described]
        return list(map(self._choose, tokens, (candidates for candidates, _ in described), alone, titles))

    def _describe(self, tokens: Tokens, candidates: list[NameCandidate]) -> tuple[list[NameCandidate], list[list[str]]]:
        """The candidates that need judging, and the features of each."""
        if not candidates:
            return [], []
        describer = FeatureBuilder(tokens, candidates, self.usage)
        candidates = [candidate for candidate in candidates if not describer.is_commonplace(candidate)]
        return candidates, [describer.describe(candidate) for candidate in candidates]

    def _choose(self, tokens: Tokens, candidates: list[NameCandidate], alone: model.Probabilities, title: str) -> Names:
        if not candidates:
            return [], []
        probabilities = self.model.judge_together(describe_standing(tokens, candidates, alone, title))
        benchmarks, methods = choose(tokens.text, candidates, probabilities, self.known)
        return (
            [found for found in benchmarks if not (is_macro(found.name) or self._is_a_method(found))],
            [found for found in methods if not is_macro(found.name)],
        )

    def _is_a_method(self, found: FoundBenchmark) -> bool:
        """Papers run things "on" a model too. GQA is in both lists, and there the context decides."""
        return found.role == "used" and self.methods.covers(found.name) and not self.known.get(key_of(found.name))
