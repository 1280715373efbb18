"""Telling what each sentence of an abstract does."""

from collections.abc import Iterator, Sequence
from functools import cache
from typing import get_args

import numpy as np

from catalog.extraction.findings import ClaimKind, Sentence, SentenceKind, Span
from catalog.extraction.kinds.features import feature_batch
from catalog.extraction.kinds.model import KINDS, SentenceModel
from catalog.extraction.kinds.network import Array, scores
from catalog.extraction.learnt import softmax
from catalog.extraction.token_batch import lengths, offsets

# F1 is highest when the threshold is about half of F1 itself.
CLAIM_THRESHOLD = 0.45
_IS_CLAIM = np.array([kind in get_args(ClaimKind) for kind in KINDS])


class SentenceClassifier:
    def __init__(self, model: SentenceModel | None = None) -> None:
        self.model = model or _shipped_model()

    def classify(self, text: str, spans: Sequence[Span]) -> list[Sentence]:
        return self.classify_all([text], [spans])[0]

    def classify_all(self, texts: Sequence[str], spans: Sequence[Sequence[Span]]) -> list[list[Sentence]]:
        sentences = [[text[start:end] for start, end in its] for text, its in zip(texts, spans, strict=True)]
        vectors = self.model.batch_vectors(feature_batch(sentences))
        sizes, log_odds = lengths(spans), np.zeros((len(vectors), len(KINDS)), np.float32)
        for size in np.unique(sizes):
            rows = offsets(sizes)[:-1][sizes == size, np.newaxis] + np.arange(size)
            log_odds[rows] = scores(vectors[rows], self.model.layers)
        decided = _decide(softmax(log_odds))
        return [[Sentence(*span, *next(decided)) for span in its] for its in spans]


@cache
def _shipped_model() -> SentenceModel:
    return SentenceModel.load()


def _decide(probabilities: Array) -> Iterator[tuple[SentenceKind, float]]:
    """First whether it is a claim, so that one torn between finding and theory is not lost to a third kind."""
    is_claim = probabilities[:, _IS_CLAIM].sum(axis=1, dtype=np.float64, keepdims=True) >= CLAIM_THRESHOLD
    eligible = np.where(is_claim == _IS_CLAIM, probabilities, -1)
    for kind, probability in zip(eligible.argmax(axis=1).tolist(), eligible.max(axis=1).tolist(), strict=True):
        yield KINDS[kind], round(probability, 3)
