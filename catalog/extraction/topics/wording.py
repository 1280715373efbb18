"""Scoring every topic from all the words of a text, so that a topic need not be named to be found."""

import math
from collections import Counter
from collections.abc import Sequence
from functools import cached_property
from itertools import chain, pairwise

import numpy as np

from catalog.extraction.feature_rows import FeatureBatch, FeatureRows, Pairs, Singles
from catalog.extraction.token_batch import Numbering, lengths, owners_and_places
from catalog.extraction.topics.phrases import BREAK, StemmedTokens

WEIGHT_STEP = 0.02  # weights are stored as whole multiples of this, one byte each
# The TF-IDF length of a short abstract. Each word of a still shorter text would otherwise count for too much.
MIN_LENGTH = 25.0


def terms(title: StemmedTokens, text: StemmedTokens) -> dict[str, float]:
    """Words and pairs of words, with damped counts. The title counts twice."""
    stems = _stems(title, text)
    counts = Counter(stems)
    del counts[BREAK]
    counts.update([f"{first} {second}" for first, second in pairwise(stems) if first != BREAK and second != BREAK])
    return {term: 1.0 if count == 1 else 1 + math.log(count) for term, count in counts.items()}


def _stems(title: StemmedTokens, text: StemmedTokens) -> list[str]:
    return [*title.stems, BREAK, *title.stems, BREAK, *text.stems]


class WordingModel:
    """A linear model over TF-IDF. A score is roughly the share of such papers that are about the topic."""

    def __init__(self, vocabulary: list[str], idf: np.ndarray, weights: np.ndarray, intercepts: np.ndarray) -> None:
        self.rows = {term: row for row, term in enumerate(vocabulary)}
        self.idf = idf
        self.weights = weights  # a row for each term, a column for each topic
        self.intercepts = intercepts

    def scores(self, title: StemmedTokens, text: StemmedTokens) -> list[float]:
        scores: list[float] = self.score_all([title], [text])[0].tolist()
        return scores

    def score_all(self, titles: Sequence[StemmedTokens], texts: Sequence[StemmedTokens]) -> np.ndarray:
        """A row for each paper, from those of its `terms` that training met."""
        papers, numbering = list(map(_stems, titles, texts)), Numbering()
        stems, (owners, _) = numbering.ids(chain.from_iterable(papers)), owners_and_places(lengths(papers))
        joined = owners[1:] == owners[:-1]
        pairs = Pairs(owners[1:][joined], stems[:-1][joined], " ", stems[1:][joined])
        batch = FeatureBatch(len(papers), numbering.strings(), [Singles(owners, stems)], [pairs])
        rows, counts, bounds = self._feature_rows.count(batch)
        values = (1 + np.log(counts)).astype(np.float32) * self.idf[rows]
        totals = np.zeros((len(papers), len(self.intercepts)), np.float32)
        for paper, (first, stop) in enumerate(pairwise(bounds)):
            own, weights = values[first:stop], self.weights.take(rows[first:stop], axis=0).astype(np.float32)
            # Not a matrix product: BLAS would start threads of its own in each worker process.
            totals[paper] = np.einsum("t,tk->k", own, weights) * (WEIGHT_STEP / max(math.sqrt(own @ own), MIN_LENGTH))
        scores: np.ndarray = self.intercepts + totals
        return scores

    @cached_property
    def _feature_rows(self) -> FeatureRows:
        return FeatureRows(self.rows, " ")
