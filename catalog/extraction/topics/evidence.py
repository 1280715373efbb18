"""What a title and an abstract say for each topic, as the features that the model weighs."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import Literal

from catalog.extraction.topics.phrases import BREAK, PhraseFinder, Tokens, phrase_key

PhraseKind = Literal["name", "cue", "ambiguous"]
Features = dict[str, float]

# In log-odds: below this, a topic that no phrase points to is not worth weighing.
MIN_WORDING_SCORE = -3.5
_SHORT_ABSTRACT = 60  # distinct words; each word of a shorter text would otherwise count for too much
_OPENING = 30  # tokens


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


def terms(stems: Sequence[str]) -> Features:
    """Words and pairs of words, with damped counts that are scaled by the length of the text."""
    counts = Counter(stems)
    del counts[BREAK]
    scale = max(len(counts), _SHORT_ABSTRACT) ** -0.5
    counts.update(f"{first} {second}" for first, second in pairwise(stems) if BREAK not in (first, second))
    return {term: scale if count == 1 else scale * (1 + math.log(count)) for term, count in counts.items()}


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
                # A flat wording score is weak evidence against a mention, and a soaring one adds little.
                "wording": max(min(wording, 0.0), -7.0) + 4.0,
                "strong wording": math.log1p(max(wording, 0.0)),
                "best wording": float(wording == best_wording),
            }
            if title.stems:
                features |= _title_features(in_title.get(topic, ()))
            if topic in in_text:
                features |= _text_features(topic, in_text[topic], len(text.stems))
            candidates[topic] = features
    return candidates


def _title_features(mentions: Iterable[Mention]) -> Features:
    return {f"title {'nested' if mention.nested else mention.kind}": 1.0 for mention in mentions} or {
        "not in title": 1.0
    }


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
