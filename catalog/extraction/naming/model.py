"""The learnt part: for each candidate, the probability that it is a method, a benchmark or neither."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from itertools import accumulate, chain, repeat
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from catalog.extraction.learnt import packed, softmax, unpacked
from catalog.extraction.naming.usage import Usage

WEIGHTS_FILE = Path(__file__).with_name("weights.npz")
NOTHING, METHOD, USED, INTRODUCED = CLASSES = range(4)

Floats = NDArray[np.float32]
Probabilities = Sequence[Sequence[float]]  # for each candidate, of each class


@dataclass(frozen=True, slots=True)
class NamingModel:
    """Two logistic regressions, with a column for each class and the intercept in the last row."""

    row_of: dict[str, int]
    feature_weights: Floats  # the row before the intercept is zero, for features that training never saw
    standing_weights: Floats

    def judge_alone(self, candidates: Sequence[Sequence[str]]) -> Probabilities:
        rows = map(self.row_of.get, chain.from_iterable(candidates), repeat(len(self.row_of)))
        weights = self.feature_weights.take(np.fromiter(rows, dtype=np.intp), axis=0)
        starts = list(accumulate(map(len, candidates[:-1]), initial=0))
        return softmax(np.add.reduceat(weights, starts) + self.feature_weights[-1]).tolist()

    def judge_together(self, standings: Sequence[Sequence[float]]) -> Probabilities:
        log_odds = np.array(standings, dtype=np.float32) @ self.standing_weights[:-1] + self.standing_weights[-1]
        return softmax(log_odds).tolist()


def save(model: NamingModel, usage: Usage) -> None:
    names = sorted(usage.papers)
    np.savez_compressed(
        WEIGHTS_FILE,
        features=packed(model.row_of),
        feature_weights=model.feature_weights.astype(np.float16),
        standing_weights=model.standing_weights.astype(np.float16),
        ordinary_words=packed(sorted(usage.ordinary_words)),
        names=packed(names),
        counts=np.array([usage.of(name) for name in names], dtype=np.uint16).T,
    )


@cache
def load() -> tuple[NamingModel, Usage]:
    with np.load(WEIGHTS_FILE, allow_pickle=False) as stored:
        row_of = {feature: row for row, feature in enumerate(unpacked(stored["features"]))}
        names = unpacked(stored["names"])
        papers, as_data = (dict(zip(names, counts, strict=True)) for counts in stored["counts"].tolist())
        return (
            NamingModel(
                row_of, stored["feature_weights"].astype(np.float32), stored["standing_weights"].astype(np.float32)
            ),
            Usage(frozenset(unpacked(stored["ordinary_words"])), papers, as_data),
        )
