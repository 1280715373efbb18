"""Fitting the network that gives each sentence its kind, by AdaGrad with dropout."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_matrix

from catalog.extraction.kinds.model import KINDS, SentenceModel
from catalog.extraction.kinds.network import VIEWS, Array, Layers, surroundings
from catalog.extraction.learnt import softmax

MIN_OCCURRENCES = 6
WIDTH = 24
HIDDEN_UNITS = 64
FEATURE_DROPOUT = 0.5
HIDDEN_DROPOUT = 0.2
EPOCHS = 8
TEXTS_PER_STEP = 8
LEARNING_RATE = 0.03

Rows = NDArray[np.intp]


@dataclass(frozen=True, slots=True)
class KindsSample:
    """One text, with each sentence's features and its probability of each kind."""

    features: Sequence[Sequence[str]]
    targets: Array
    weight: float


def fit(samples: Sequence[KindsSample], seed: int = 0) -> SentenceModel:
    occurrences = Counter(feature for sample in samples for sentence in sample.features for feature in sentence)
    features = sorted(feature for feature, count in occurrences.items() if count >= MIN_OCCURRENCES)
    row = {feature: index for index, feature in enumerate(features)}
    rows = [
        [np.array([row[feature] for feature in sentence if feature in row], np.intp) for sentence in sample.features]
        for sample in samples
    ]
    learner = _Learner(len(features), np.random.default_rng(seed))
    for epoch in range(EPOCHS):
        order = learner.rng.permutation(len(samples))
        for batch in np.array_split(order, max(len(order) // TEXTS_PER_STEP, 1)):
            sentences = [sentence for text in batch for sentence in rows[text]]
            learner.step([samples[text] for text in batch], sentences, LEARNING_RATE * (1 - epoch / EPOCHS))
    return SentenceModel(features, learner.vectors, learner.layers)


class _Learner:
    def __init__(self, features: int, rng: np.random.Generator) -> None:
        self.rng = rng
        self.vectors = self._noise(0.01, features, WIDTH)
        self.layers = Layers(
            hidden=self._noise((VIEWS * WIDTH) ** -0.5, VIEWS * WIDTH, HIDDEN_UNITS),
            bias=np.zeros(HIDDEN_UNITS, np.float32),
            output=self._noise(HIDDEN_UNITS**-0.5, HIDDEN_UNITS + WIDTH, len(KINDS)),
        )
        # Sums of squared gradients. Starting at one keeps a rare feature from leaping at its first sight.
        self.vector_history = np.ones_like(self.vectors)
        self.layer_history = [np.full_like(layer, 0.01) for layer in self.layers]

    def step(self, samples: Sequence[KindsSample], sentences: Sequence[Rows], rate: float) -> None:
        present, columns = np.unique(np.concatenate(sentences), return_inverse=True)
        ends = np.cumsum([0, *map(len, sentences)])
        incidence = csr_matrix((self._dropout(FEATURE_DROPOUT, len(columns)), columns, ends))
        kept = self._dropout(HIDDEN_DROPOUT, len(sentences), HIDDEN_UNITS)
        by_sentence, by_layer = gradients(samples, incidence @ self.vectors[present], self.layers, kept)
        by_feature = incidence.T @ by_sentence
        self.vector_history[present] += by_feature**2
        self.vectors[present] -= rate * by_feature / np.sqrt(self.vector_history[present])
        for layer, history, gradient in zip(self.layers, self.layer_history, by_layer, strict=True):
            history[:] += gradient**2
            layer[:] -= rate * gradient / np.sqrt(history)

    def _noise(self, spread: float, *shape: int) -> Array:
        return self.rng.normal(scale=spread, size=shape).astype(np.float32)

    def _dropout(self, share: float, *shape: int) -> Array:
        return ((self.rng.random(shape) >= share) / (1 - share)).astype(np.float32)


def gradients(samples: Sequence[KindsSample], vectors: Array, layers: Layers, kept: Array) -> tuple[Array, Layers]:
    """Those of the cross-entropy, for the sentences' vectors and for the layers. `kept` scales the hidden units."""
    mixing = _mixing([len(sample.targets) for sample in samples])
    targets = np.concatenate([sample.weight * sample.targets for sample in samples])
    squashed = np.tanh(vectors)
    inputs = np.hstack(tuple(mixing @ squashed))
    hidden = np.maximum(inputs @ layers.hidden + layers.bias, 0) * kept
    last = np.hstack([hidden, vectors])
    errors = softmax(last @ layers.output) * targets.sum(axis=1, keepdims=True) - targets

    by_hidden, by_vector = np.hsplit(errors @ layers.output.T, [len(layers.bias)])
    by_hidden *= (hidden > 0) * kept
    by_view = np.stack(np.hsplit(by_hidden @ layers.hidden.T, VIEWS))
    by_vector += (mixing.transpose(0, 2, 1) @ by_view).sum(axis=0) * (1 - squashed**2)
    return by_vector, Layers(inputs.T @ by_hidden, by_hidden.sum(axis=0), last.T @ errors)


def _mixing(lengths: Sequence[int]) -> Array:
    """`surroundings` as one matrix a view, for texts of these lengths laid end to end."""
    mixing = np.zeros((VIEWS, sum(lengths), sum(lengths)), np.float32)
    start = 0
    for length in lengths:
        mixing[:, start : start + length, start : start + length] = _mixing_of_one(length)
        start += length
    return mixing


@cache
def _mixing_of_one(length: int) -> Array:
    return surroundings(np.eye(length, dtype=np.float32))
