"""The learned weights. Topics go by the names and areas that they had in training."""

import json
from collections.abc import Sequence
from dataclasses import dataclass, fields
from functools import cache, cached_property
from itertools import repeat
from operator import mul
from pathlib import Path
from typing import NamedTuple

import numpy as np

from catalog.extraction.learnt import logistic
from catalog.extraction.topics.evidence import (
    MIN_WORDING_SCORE,
    Features,
    Lexicon,
    PhraseKind,
    add_context,
    features_of_mentions,
)
from catalog.extraction.topics.phrases import StemmedTokens
from catalog.extraction.topics.wording import WordingModel

WEIGHTS_FILE = Path(__file__).with_name("weights.npz")


class Estimate(NamedTuple):
    named: float  # the probability that the authors give the topic as a keyword
    fits: float  # the probability that a reader finds it right; authors name only a few of the topics that are


@dataclass(frozen=True)
class TopicModel:
    names: dict[str, list[str]]  # each topic's name and aliases, in the order of the wording model's columns
    areas: dict[str, str | None]
    phrases: dict[str, dict[str, PhraseKind]]  # those names and its cues
    wording: WordingModel
    alone_weights: Features  # for a first look at each topic, without regard to the others
    named_weights: Features
    fits_weights: Features

    def estimates(
        self, lexicon: Lexicon, titles: Sequence[StemmedTokens], texts: Sequence[StemmedTokens]
    ) -> list[dict[str, Estimate]]:
        """For each paper, of each topic that has anything in its favor."""
        in_titles, in_texts = list(map(lexicon.mentions, titles)), list(map(lexicon.mentions, texts))
        mentioned = [[*in_title, *in_text] for in_title, in_text in zip(in_titles, in_texts, strict=True)]
        scores = self._telling_scores(self.wording.score_all(titles, texts), mentioned)
        candidates = list(map(features_of_mentions, in_titles, in_texts, titles, texts, scores))
        return list(map(self._weigh, candidates, scores))

    def _telling_scores(self, scores: np.ndarray, mentioned: list[list[str]]) -> list[dict[str, float]]:
        """For each paper, those of the areas, of its best topic and of the few that have anything in their favor."""
        columns = {topic: column for column, topic in enumerate(self.names)}
        is_telling = (scores.astype(float) > MIN_WORDING_SCORE) | (scores == scores.max(axis=1, keepdims=True))
        is_telling[:, [column for topic, column in columns.items() if not self.areas[topic]]] = True
        for paper, topics in enumerate(mentioned):
            for topic in topics:
                is_telling[paper, columns[topic]] = True
        names = np.array(list(columns), object)
        return [
            dict(zip(names[mask].tolist(), own[mask].tolist(), strict=True))
            for own, mask in zip(scores, is_telling, strict=True)
        ]

    def _weigh(self, candidates: dict[str, Features], scores: dict[str, float]) -> dict[str, Estimate]:
        probabilities = {topic: probability(self.alone_weights, features) for topic, features in candidates.items()}
        add_context(candidates, probabilities, scores, self.areas)
        weights, estimates = self._both_weights, {}
        for topic, features in candidates.items():
            log_odds = sum(map(mul, map(weights.get, features, repeat(0j)), features.values()))
            estimates[topic] = Estimate(logistic(log_odds.real), logistic(log_odds.imag))
        return estimates

    @cached_property
    def _both_weights(self) -> dict[str, complex]:
        """A complex number holds a feature's two weights, so that one look-up and one product serve both."""
        named, fits = self.named_weights, self.fits_weights
        return {feature: complex(named.get(feature, 0.0), fits.get(feature, 0.0)) for feature in named | fits}

    def save(self, path: Path = WEIGHTS_FILE) -> None:
        tables = {field.name: getattr(self, field.name) for field in fields(self)} | {
            "wording": list(self.wording.rows)
        }
        np.savez_compressed(
            path,
            tables=np.frombuffer(json.dumps(tables, separators=(",", ":")).encode(), dtype=np.uint8),
            idf=self.wording.idf,
            weights=self.wording.weights,
            intercepts=self.wording.intercepts,
        )


@cache
def load_model(path: Path = WEIGHTS_FILE) -> TopicModel:
    with np.load(path, allow_pickle=False) as stored:
        tables = json.loads(stored["tables"].tobytes())
        wording = WordingModel(tables["wording"], stored["idf"], stored["weights"], stored["intercepts"])
    return TopicModel(**tables | {"wording": wording})


def probability(weights: Features, features: Features) -> float:
    return logistic(sum(map(mul, map(weights.get, features, repeat(0.0)), features.values())))
