"""The learnt part: for each candidate, the chance that it is a method, a benchmark or neither."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from itertools import accumulate, chain, repeat
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from catalog.extraction.naming.usage import Usage

WEIGHTS_FILE = Path(__file__).with_name("weights.npz")
NOTHING, METHOD, USED, INTRODUCED = CLASSES = range(4)

Floats = NDArray[np.float32]
Chances = Sequence[Sequence[float]]  # for each candidate, of each class


@dataclass(frozen=True, slots=True)
class Model:
    """Two logistic regressions, with a column for each class and the intercept in the last row."""

    row_of: dict[str, int]
    feature_weights: Floats  # the row before the intercept is zero, for features that training never saw
    standing_weights: Floats

    def judge_alone(self, candidates: Sequence[Sequence[str]]) -> Chances:
        rows = map(self.row_of.get, chain.from_iterable(candidates), repeat(len(self.row_of)))
        weights = self.feature_weights.take(np.fromiter(rows, dtype=np.intp), axis=0)
        starts = list(accumulate(map(len, candidates[:-1]), initial=0))
        return _softmax(np.add.reduceat(weights, starts) + self.feature_weights[-1])

    def judge_together(self, standings: Sequence[Sequence[float]]) -> Chances:
        return _softmax(np.array(standings, dtype=np.float32) @ self.standing_weights[:-1] + self.standing_weights[-1])


def save(model: Model, usage: Usage) -> None:
    names = sorted(usage.papers)
    np.savez_compressed(
        WEIGHTS_FILE,
        features=_packed(list(model.row_of)),
        feature_weights=model.feature_weights.astype(np.float16),
        standing_weights=model.standing_weights.astype(np.float16),
        ordinary_words=_packed(sorted(usage.ordinary_words)),
        names=_packed(names),
        counts=np.array([usage.of(name) for name in names], dtype=np.uint16).T,
    )


@cache
def load() -> tuple[Model, Usage]:
    with np.load(WEIGHTS_FILE, allow_pickle=False) as stored:
        row_of = {feature: row for row, feature in enumerate(_unpacked(stored["features"]))}
        names = _unpacked(stored["names"])
        papers, as_data = (dict(zip(names, counts, strict=True)) for counts in stored["counts"].tolist())
        return (
            Model(row_of, stored["feature_weights"].astype(np.float32), stored["standing_weights"].astype(np.float32)),
            Usage(frozenset(_unpacked(stored["ordinary_words"])), papers, as_data),
        )


def _softmax(scores: Floats) -> Chances:
    odds = np.exp(scores - scores.max(axis=1, keepdims=True))
    return (odds / odds.sum(axis=1, keepdims=True)).tolist()


def _packed(strings: list[str]) -> NDArray[np.uint8]:
    return np.frombuffer("\n".join(strings).encode(), dtype=np.uint8)


def _unpacked(packed: NDArray[np.uint8]) -> list[str]:
    return packed.tobytes().decode().split("\n")
