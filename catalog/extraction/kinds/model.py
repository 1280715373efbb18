"""The learnt weights, and the file that holds them."""

from collections.abc import Iterable, Sequence
from functools import cached_property
from itertools import pairwise
from pathlib import Path
from typing import Self, get_args

import numpy as np

from catalog.extraction.feature_rows import FeatureBatch, FeatureRows
from catalog.extraction.findings import SentenceKind
from catalog.extraction.kinds.features import JOINTS
from catalog.extraction.kinds.network import Array, Layers, scores
from catalog.extraction.learnt import packed, softmax, unpacked
from catalog.extraction.token_batch import Ints

KINDS: tuple[SentenceKind, ...] = get_args(SentenceKind)
WEIGHTS_FILE = Path(__file__).with_name("weights.npz")
_STEP = np.float32(1 / 300)  # the features' vectors are stored as one byte a number, in steps of this size


class SentenceModel:
    def __init__(self, features: Sequence[str], vectors: Array, layers: Layers) -> None:
        """`vectors` has a row for each feature."""
        self.rows = {feature: row for row, feature in enumerate(features)}
        self.vectors = vectors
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
        return self._sums([self.rows[each] for each in features if each in self.rows] for features in sentences)

    def batch_vectors(self, batch: FeatureBatch) -> Array:
        """As `sentence_vectors`."""
        rows, _, bounds = self._feature_rows.count(batch)
        return self._sums(rows[first:stop] for first, stop in pairwise(bounds))

    @cached_property
    def _feature_rows(self) -> FeatureRows:
        return FeatureRows(self.rows, JOINTS)

    def _sums(self, sentences: Iterable[list[int] | Ints]) -> Array:
        sums = [np.einsum("fk->k", self.vectors.take(rows, axis=0)) for rows in sentences]  # faster than `sum`
        return np.array(sums, np.float32).reshape(-1, self.vectors.shape[1])
