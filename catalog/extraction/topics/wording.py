"""Scoring every topic from all the words of a text, so that a topic need not be named to be found."""

import math
import sys
from collections import Counter
from itertools import pairwise, repeat

import numpy as np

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
        # The same rows by word, and by first and second word, so that no pair of a text need be spelled out.
        self._word_rows: dict[str, int] = {}
        self._pair_rows: dict[str, dict[str, int]] = {}
        for term, row in self.rows.items():
            first, space, second = term.partition(" ")
            if space:
                self._pair_rows.setdefault(sys.intern(first), {})[sys.intern(second)] = row
            else:
                self._word_rows[sys.intern(first)] = row
        self.idf = idf
        self.weights = weights  # a row for each term, a column for each topic
        self.intercepts = intercepts

    def scores(self, title: StemmedTokens, text: StemmedTokens) -> list[float]:
        """From those of their `terms` that training met."""
        stems = _stems(title, text)
        counts = Counter(map(self._word_rows.get, stems))
        counts.update(map(dict.get, map(self._pair_rows.get, stems, repeat({})), stems[1:]))
        del counts[None]
        rows = np.fromiter(counts, np.intp)
        values = (1 + np.log(np.fromiter(counts.values(), np.float64))).astype(np.float32) * self.idf[rows]
        scale = WEIGHT_STEP / max(float(np.linalg.norm(values)), MIN_LENGTH)
        # Not a matrix product: BLAS would start threads of its own in each worker process.
        totals = np.einsum("t,tk->k", values, self.weights.take(rows, axis=0).astype(np.float32))
        scores: list[float] = (self.intercepts + scale * totals).tolist()
        return scores
