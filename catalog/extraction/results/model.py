"""The learnt part: one logistic regression for each decision."""

import gzip
import json
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache
from itertools import repeat
from pathlib import Path
from typing import Literal

from catalog.extraction.learnt import logistic

WEIGHTS_FILE = Path(__file__).with_name("weights.json.gz")
BIAS = "<bias>"

Decision = Literal["result", "change", "foreign", "benchmark", "baseline", "metric", "rival", "compared", "on par"]


@dataclass(frozen=True, slots=True)
class ResultModel:
    weights: dict[Decision, dict[str, float]]

    def probability(self, decision: Decision, features: Iterable[str]) -> float:
        weights = self.weights[decision]
        score = weights[BIAS] + sum(map(weights.get, dict.fromkeys(features), repeat(0.0)))
        return logistic(score)

    def save(self) -> None:
        WEIGHTS_FILE.write_bytes(gzip.compress(json.dumps(self.weights, sort_keys=True).encode(), mtime=0))


@cache
def load() -> ResultModel:
    return ResultModel(json.loads(gzip.decompress(WEIGHTS_FILE.read_bytes())))
