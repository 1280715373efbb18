"""The learned weights. Topics go by the names that they had in training."""

import gzip
import json
import math
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from catalog.extraction.topics.evidence import Features, PhraseKind

WEIGHTS_FILE = Path(__file__).with_name("weights.json.gz")


@dataclass(frozen=True)
class WordingModel:
    """A pruned linear model for each topic over the words of a text. An area's covers its topics as well."""

    topics: list[str]
    intercepts: list[float]
    weights: dict[str, list[tuple[int, float]]]  # for each term, places in `topics` and the weights there

    def scores(self, terms: Features) -> dict[str, float]:
        """Log-odds by topic."""
        totals = self.intercepts.copy()
        for term, value in terms.items():
            for place, weight in self.weights.get(term, ()):
                totals[place] += weight * value
        return dict(zip(self.topics, totals, strict=True))


@dataclass(frozen=True)
class TopicModel:
    names: dict[str, list[str]]  # each topic's name and aliases
    phrases: dict[str, dict[str, PhraseKind]]  # those and its cues
    wording: WordingModel
    evidence_weights: Features

    def probability(self, features: Features) -> float:
        """That the authors would name the topic in their keywords or title."""
        return sigmoid(sum(self.evidence_weights.get(name, 0.0) * value for name, value in features.items()))

    def save(self, path: Path = WEIGHTS_FILE) -> None:
        content = json.dumps({**vars(self), "wording": vars(self.wording)}, separators=(",", ":"))
        path.write_bytes(gzip.compress(content.encode(), mtime=0))


@cache
def load_model(path: Path = WEIGHTS_FILE) -> TopicModel:
    stored = json.loads(gzip.decompress(path.read_bytes()))
    return TopicModel(**stored | {"wording": WordingModel(**stored["wording"])})


def sigmoid(log_odds: float) -> float:
    return (1 + math.tanh(log_odds / 2)) / 2
