"""The learnt weights, and the file that holds them."""

import gzip
import json
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Self, get_args

import numpy as np

from catalog.extraction.findings import SentenceKind
from catalog.extraction.kinds.chain import Array, forward_backward

KINDS: tuple[SentenceKind, ...] = get_args(SentenceKind)
WEIGHTS_FILE = Path(__file__).with_name("weights.json.gz")
_SCALE = 100  # weights are stored as whole hundredths


class Model:
    def __init__(self, features: Sequence[str], weights: Array, transitions: Array) -> None:
        """`weights` has a row for each feature and `transitions` one for each kind; the columns are `KINDS`."""
        self.rows = {feature: row for row, feature in enumerate(features)}
        self.weights = weights
        self.transitions = transitions

    @classmethod
    def load(cls, path: Path = WEIGHTS_FILE) -> Self:
        stored = json.loads(gzip.decompress(path.read_bytes()))
        return cls(stored["features"], np.array(stored["weights"]).T / _SCALE, np.array(stored["transitions"]) / _SCALE)

    def save(self, path: Path = WEIGHTS_FILE) -> None:
        stored = {
            "features": list(self.rows),
            "weights": np.rint(self.weights.T * _SCALE).astype(int).tolist(),
            "transitions": np.rint(self.transitions * _SCALE).astype(int).tolist(),
        }
        path.write_bytes(gzip.compress(json.dumps(stored, separators=(",", ":")).encode(), mtime=0))

    def probabilities(self, sentences: Iterable[Iterable[str]], hints: Array | float = 0) -> Array:
        """A row for each sentence of a text, given its features, and a column for each kind.

        `hints` are log-odds from elsewhere, in the same shape.
        """
        known = ([row for row in map(self.rows.get, features) if row is not None] for features in sentences)
        scores = np.array([self.weights.take(rows, axis=0).sum(axis=0) for rows in known]).reshape(-1, len(KINDS))
        return forward_backward((scores + hints)[:, np.newaxis], self.transitions)[0][:, 0]
