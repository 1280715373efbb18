"""The learnt weights, and the file that holds them."""

from collections.abc import Iterable, Sequence
from itertools import repeat
from pathlib import Path
from typing import Self, get_args

import numpy as np

from catalog.extraction.findings import SentenceKind
from catalog.extraction.kinds.network import Array, Layers, scores
from catalog.extraction.learnt import packed, softmax, unpacked

KINDS: tuple[SentenceKind, ...] = get_args(SentenceKind)
WEIGHTS_FILE = Path(__file__).with_name("weights.npz")
_STEP = np.float32(1 / 300)  # the features' vectors are stored as one byte a number, in steps of this size


class SentenceModel:
    def __init__(self, features: Sequence[str], vectors: Array, layers: Layers) -> None:
        """`vectors` has a row for each feature."""
        self.rows = {feature: row for row, feature in enumerate(features)}
        self.vectors = vectors
        self._padded = np.vstack([vectors, np.zeros_like(vectors[:1])])  # the last row is for unknown features
        self.layers = layers

    @classmethod
    def load(cls, path: Path = WEIGHTS_FILE) -> Self:
        with np.load(path, allow_pickle=False) as stored:
            features = unpacked(stored["features"])
            return cls(features, stored["vectors"] * _STEP, Layers(*(stored[name] for name in Layers._fields)))

    def save(self, path: Path = WEIGHTS_FILE) -> None:
        np.savez_compressed(
            path,
            features=packed(self.rows),
            vectors=np.rint(self.vectors / _STEP).clip(-127, 127).astype(np.int8),
            **self.layers._asdict(),
        )

    def probabilities(self, sentences: Iterable[Iterable[str]]) -> Array:
        """A row for each sentence of a text, given its features, and a column for each kind."""
        return softmax(scores(self.sentence_vectors(sentences), self.layers))

    def sentence_vectors(self, sentences: Iterable[Iterable[str]]) -> Array:
        rows = (np.fromiter(map(self.rows.get, features, repeat(-1)), np.intp) for features in sentences)
        sums = np.array([np.add.reduce(self._padded.take(each, axis=0)) for each in rows], np.float32)
        return sums.reshape(-1, self.vectors.shape[1])
