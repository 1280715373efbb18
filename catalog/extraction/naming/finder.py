"""Finding the benchmarks that a text names and the methods that it introduces."""

from collections.abc import Sequence

from catalog.extraction.findings import FoundBenchmark, FoundMethod, Sentence
from catalog.extraction.naming import model
from catalog.extraction.naming.candidates import CandidateFinder
from catalog.extraction.naming.choice import choose
from catalog.extraction.naming.features import Describer
from catalog.extraction.naming.known import KnownNames
from catalog.extraction.naming.standing import describe_standing
from catalog.extraction.naming.tokens import Tokens
from catalog.extraction.vocabulary import Vocabulary

Names = tuple[list[FoundBenchmark], list[FoundMethod]]


class NameFinder:
    def __init__(self, vocabulary: Vocabulary) -> None:
        self.known = KnownNames(vocabulary.benchmarks)
        self.model, self.usage = model.load()

    def find(self, text: str, sentences: Sequence[Sentence], title: str = "") -> Names:
        """Benchmarks in the order of the text, and methods with the main one first."""
        tokens = Tokens(text, ((sentence.start, sentence.end) for sentence in sentences))
        candidates = CandidateFinder(tokens, self.known, self.usage.ordinary_words).find()
        describer = Describer(tokens, candidates, self.usage)
        candidates = [candidate for candidate in candidates if not describer.is_commonplace(candidate)]
        if not candidates:
            return [], []
        alone = self.model.judge_alone([describer.describe(candidate) for candidate in candidates])
        chances = self.model.judge_together(describe_standing(tokens, candidates, alone, title))
        return choose(text, candidates, chances, self.known)
