"""The learnt part: for each candidate, the chance that it is a method, a benchmark or neither."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from catalog.extraction.naming.usage import Usage

WEIGHTS_FILE = Path(__file__).with_name("weights.npz")
NOTHING, METHOD, USED, INTRODUCED = CLASSES = range(4)

Floats = NDArray[np.float32]


@dataclass(frozen=True, slots=True)
class Network:
    row_of: dict[str, int]
    weights: Floats

    def predict(self, candidates: Sequence[Sequence[str]]) -> list[list[float]]:
        row_of = self.row_of
        out = np.array(
            [self.weights[[0, *(row_of[f] for f in features if f in row_of)]].sum(0) for features in candidates]
        ).reshape(-1, 4)
        odds = np.exp(out - out.max(axis=1, keepdims=True))
        return (odds / odds.sum(axis=1, keepdims=True)).tolist()


def save(network: Network, usage: Usage) -> None:
    names = sorted(usage.papers)
    np.savez_compressed(
        WEIGHTS_FILE,
        features=_packed(list(network.row_of)),
        weights=network.weights.astype(np.float16),
        ordinary_words=_packed(sorted(usage.ordinary_words)),
        names=_packed(names),
        counts=np.array([usage.of(name) for name in names], dtype=np.uint16).T,
    )


@cache
def load() -> tuple[Network, Usage]:
    with np.load(WEIGHTS_FILE, allow_pickle=False) as stored:
        row_of = {feature: row for row, feature in enumerate(_unpacked(stored["features"]))}
        names = _unpacked(stored["names"])
        papers, as_data = (dict(zip(names, counts, strict=True)) for counts in stored["counts"].tolist())
        return (
            Network(row_of, stored["weights"].astype(np.float32)),
            Usage(frozenset(_unpacked(stored["ordinary_words"])), papers, as_data),
        )


def _packed(strings: list[str]) -> NDArray[np.uint8]:
    return np.frombuffer("\n".join(strings).encode(), dtype=np.uint8)


def _unpacked(packed: NDArray[np.uint8]) -> list[str]:
    return packed.tobytes().decode().split("\n")
