"""The learnt weights, and the file that holds them."""

from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Self, get_args

import numpy as np

from catalog.extraction.findings import SentenceKind
from catalog.extraction.kinds.network import Array, Layers, scores, softmax

KINDS: tuple[SentenceKind, ...] = get_args(SentenceKind)
WEIGHTS_FILE = Path(__file__).with_name("weights.npz")
_STEP = np.float32(1 / 300)  # the features' vectors are stored as one byte a number, in steps of this size


class Model:
    def __init__(self, features: Sequence[str], vectors: Array, layers: Layers) -> None:
        """`vectors` has a row for each feature."""
        self.rows = {feature: row for row, feature in enumerate(features)}
        self.vectors = vectors
        self.layers = layers

    @classmethod
    def load(cls, path: Path = WEIGHTS_FILE) -> Self:
        with np.load(path, allow_pickle=False) as stored:
            features = stored["features"].tobytes().decode().split("\n")
            return cls(features, stored["vectors"] * _STEP, Layers(*(stored[name] for name in Layers._fields)))

    def save(self, path: Path = WEIGHTS_FILE) -> None:
        np.savez_compressed(
            path,
            features=np.frombuffer("\n".join(self.rows).encode(), np.uint8),
            vectors=np.rint(self.vectors / _STEP).clip(-127, 127).astype(np.int8),
            **self.layers._asdict(),
        )

    def probabilities(self, sentences: Iterable[Iterable[str]]) -> Array:
        """A row for each sentence of a text, given its features, and a column for each kind."""
        known = ([row for row in map(self.rows.get, features) if row is not None] for features in sentences)
        sums = np.array([self.vectors.take(rows, axis=0).sum(axis=0) for rows in known], np.float32)
        return softmax(scores(sums.reshape(-1, self.vectors.shape[1]), self.layers))
