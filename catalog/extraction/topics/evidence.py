"""What a title and an abstract say for each topic, as the features that the model weighs."""

import math
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Literal

from catalog.extraction.topics.phrases import PhraseFinder, Tokens, phrase_key

PhraseKind = Literal["name", "cue", "ambiguous"]
Features = dict[str, float]

MIN_WORDING_SCORE = 0.07  # below this, a topic that no phrase points to is not worth weighing
_OPENING = 30  # tokens
_MAX_COMPANIONS = 6
_MIN_COMPANION_CHANCE = 0.25


@dataclass(frozen=True, slots=True)
class Mention:
    key: str
    kind: PhraseKind
    start: int
    nested: bool


class Lexicon:
    """The phrases that point to each topic."""

    def __init__(self, phrases: Mapping[str, Mapping[str, PhraseKind]]) -> None:
        self.finder = PhraseFinder(phrase for kinds in phrases.values() for phrase in kinds)
        self.meanings: dict[str, dict[str, PhraseKind]] = defaultdict(dict)
        for topic, kinds in phrases.items():
            for phrase, kind in kinds.items():
                self.meanings[phrase_key(phrase)][topic] = kind

    def mentions(self, tokens: Tokens) -> dict[str, list[Mention]]:
        by_topic = defaultdict(list)
        for key, start, nested in self.finder.find(tokens):
            for topic, kind in self.meanings[key].items():
                by_topic[topic].append(Mention(key, kind, start, nested))
        return by_topic


def features_by_topic(
    lexicon: Lexicon, title: Tokens, text: Tokens, wording_scores: Mapping[str, float]
) -> dict[str, Features]:
    """The features of each topic that has anything in its favor."""
    in_title, in_text = lexicon.mentions(title), lexicon.mentions(text)
    best_wording = max(wording_scores.values(), default=0.0)
    candidates = {}
    for topic, wording in wording_scores.items():
        if wording > MIN_WORDING_SCORE or topic in in_title or topic in in_text:
            features = {
                "bias": 1.0,
                f"topic {topic}": 1.0,
                "wording": 2 * min(max(wording, 0.0), 1.0),
                "log wording": 2 + math.log(max(wording, 0.0) + 0.02),
                "best wording": float(wording == best_wording),
            }
            if title.stems:
                features |= _title_features(topic, in_title.get(topic, ()))
            if topic in in_text:
                features |= _text_features(topic, in_text[topic], len(text.stems))
            candidates[topic] = features
    return candidates


def add_context(
    candidates: Mapping[str, Features], chances: Mapping[str, float], areas: Mapping[str, str | None]
) -> None:
    """Adds what the paper's other likely topics say about each: one on RLHF is on language models too."""
    ranked = sorted(chances, key=lambda topic: -chances[topic])
    likely = [topic for topic in ranked[:_MAX_COMPANIONS] if chances[topic] > _MIN_COMPANION_CHANCE]
    total = sum(chances.values())
    by_area = defaultdict(list)
    for topic in ranked:
        by_area[areas[topic]].append(topic)
    for rank, topic in enumerate(ranked):
        features, chance, area = candidates[topic], chances[topic], areas[topic]
        features["chance"] = chance
        features["log chance"] = 1 + math.log(chance + 0.01) / 2
        features["rank"] = math.log1p(rank)
        features["rivals"] = math.log1p(total - chance)
        relative = next((chances[other] for other in by_area[area or topic] if other != topic), 0.0)
        if area:
            features["its area"] = chances.get(area, 0.0)
            features["best sibling"] = relative
        else:
            features["is area"] = 1.0
            features["best child"] = relative
        for other in likely:
            if other != topic:
                features[f"{topic} beside {other}"] = chances[other]


def _title_features(topic: str, mentions: Sequence[Mention]) -> Features:
    features = {f"title {'nested' if mention.nested else mention.kind}": 1.0 for mention in mentions}
    features |= {f"phrase {topic} {mention.key}": 1.0 for mention in mentions if not mention.nested}
    return features or {"not in title": 1.0}


def _text_features(topic: str, mentions: Sequence[Mention], length: int) -> Features:
    counts = Counter("nested" if mention.nested else mention.kind for mention in mentions)
    features = {f"count {kind}": math.log1p(min(count, 8)) for kind, count in counts.items()}
    features |= {f"has {kind}": 1.0 for kind in counts}
    whole = [mention for mention in mentions if not mention.nested]
    if whole:
        features |= {f"phrase {topic} {mention.key}": 1.0 for mention in whole}
        features["earliness"] = 1 - whole[0].start / length
        features["in opening"] = float(whole[0].start < _OPENING)
        features["spread"] = (whole[-1].start - whole[0].start) / length
    return features
