"""What a title and an abstract say for each topic, as the features that the model weighs."""

import math
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import compress, count
from typing import Literal

from catalog.extraction.topics.phrases import BREAK, PhraseFinder, StemmedTokens, phrase_key

PhraseKind = Literal["name", "cue", "ambiguous", "contrary"]
Features = dict[str, float]

MIN_WORDING_SCORE = 0.07  # below this, a topic that no phrase points to is not worth weighing
_OPENING = 30  # tokens
_JOINERS = (",", "and", "or")
_SPEAKERS = frozenset({"we", "our"})
_TURNS = _SPEAKERS | {BREAK}
_MAX_COMPANIONS = 6
_MIN_COMPANION_PROBABILITY = 0.25


@dataclass(slots=True)
class TopicMention:
    key: str
    kind: PhraseKind
    start: int
    end: int
    nested: bool

    @property
    def is_clear(self) -> bool:
        return not self.nested and self.kind in ("name", "cue")


class Lexicon:
    """The phrases that point to each topic."""

    def __init__(self, phrases: Mapping[str, Mapping[str, PhraseKind]]) -> None:
        self.finder = PhraseFinder(phrase for kinds in phrases.values() for phrase in kinds)
        self.meanings: dict[str, dict[str, PhraseKind]] = defaultdict(dict)
        for topic, kinds in phrases.items():
            for phrase, kind in kinds.items():
                self.meanings[phrase_key(phrase)][topic] = kind

    def mentions(self, tokens: StemmedTokens) -> dict[str, list[TopicMention]]:
        by_topic = defaultdict(list)
        for key, start, end, nested in self.finder.find(tokens):
            for topic, kind in self.meanings[key].items():
                by_topic[topic].append(TopicMention(key, kind, start, end, nested))
        return by_topic


def features_by_topic(
    lexicon: Lexicon, title: StemmedTokens, text: StemmedTokens, wording_scores: Mapping[str, float]
) -> dict[str, Features]:
    """The features of each topic that has anything in its favor."""
    return features_of_mentions(lexicon.mentions(title), lexicon.mentions(text), title, text, wording_scores)


def features_of_mentions(
    in_title: Mapping[str, Sequence[TopicMention]],
    in_text: Mapping[str, Sequence[TopicMention]],
    title: StemmedTokens,
    text: StemmedTokens,
    wording_scores: Mapping[str, float],
) -> dict[str, Features]:
    """The scores may lack the topics that have nothing in their favor, but for the best."""
    best_wording = max(wording_scores.values(), default=0.0)
    turns = _turns(text) if in_text else []
    candidates = {}
    for topic, wording in wording_scores.items():
        if topic in in_title or topic in in_text:
            if _means_something_else([*in_title.get(topic, ()), *in_text.get(topic, ())]):
                continue
        elif wording <= MIN_WORDING_SCORE:
            continue
        features = candidates[topic] = {
            "bias": 1.0,
            f"topic {topic}": 1.0,
            "wording": 2 * min(max(wording, 0.0), 1.0),
            "log wording": 2 + math.log(max(wording, 0.0) + 0.02),
            "best wording": float(wording == best_wording),
        }
        if title.stems:
            features |= (topic in in_title and _title_features(topic, in_title[topic])) or {"not in title": 1.0}
        if topic in in_text:
            features |= _text_features(topic, in_text[topic], text, turns)
    return candidates


def add_context(
    candidates: Mapping[str, Features],
    probabilities: Mapping[str, float],
    wording_scores: Mapping[str, float],
    areas: Mapping[str, str | None],
) -> None:
    """Adds what the paper's other likely topics say about each: one on RLHF is on language models too."""
    ranked = sorted(probabilities, key=probabilities.__getitem__, reverse=True)
    likely = [topic for topic in ranked[:_MAX_COMPANIONS] if probabilities[topic] > _MIN_COMPANION_PROBABILITY]
    total = sum(probabilities.values())
    main_area = max([topic for topic in wording_scores if not areas[topic]], key=wording_scores.__getitem__)
    by_area = defaultdict(list)
    for topic in ranked:
        by_area[areas[topic]].append(topic)
    for rank, topic in enumerate(ranked):
        features, probability, area = candidates[topic], probabilities[topic], areas[topic]
        features["chance"] = probability
        features["log chance"] = 1 + math.log(probability + 0.01) / 2
        features["rank"] = math.log1p(rank)
        features["rivals"] = math.log1p(total - probability)
        family = by_area[area or topic]
        relatives = family[1:] if family and family[0] == topic else family
        relative = probabilities[relatives[0]] if relatives else 0.0
        if area:
            features["its area"] = probabilities.get(area, 0.0)
            features["its area's wording"] = 2 + math.log(max(wording_scores[area], 0.0) + 0.05)
            features["best sibling"] = relative
        else:
            features["is area"] = 1.0
            features["best child"] = relative
        # Unlike pairs of topics, this carries over to topics that were seldom seen.
        features[f"in {area or topic}, paper in {main_area}"] = 1.0
        for other in likely:
            if other != topic:
                features[f"{topic} beside {other}"] = probabilities[other]


def _means_something_else(mentions: Sequence[TopicMention]) -> bool:
    return "contrary" in [m.kind for m in mentions] and not any(m.is_clear for m in mentions)


def _title_features(topic: str, mentions: Sequence[TopicMention]) -> Features:
    mentions = [mention for mention in mentions if mention.kind != "contrary"]
    features = {f"title {'nested' if mention.nested else mention.kind}": 1.0 for mention in mentions}
    features |= {f"phrase {topic} {mention.key}": 1.0 for mention in mentions if not mention.nested}
    return features


def _text_features(topic: str, mentions: Sequence[TopicMention], text: StemmedTokens, turns: list[int]) -> Features:
    kinds = ["nested" if mention.nested else mention.kind for mention in mentions]
    features = {}
    for kind in dict.fromkeys(kinds):
        features[f"count {kind}"] = math.log1p(min(kinds.count(kind), 8))
        features[f"has {kind}"] = 1.0
    whole = [mention for mention in mentions if not mention.nested and mention.kind != "contrary"]
    if whole:
        length = len(text.stems)
        in_own_work, only_in_lists = 0, True
        for mention in whole:
            features[f"phrase {topic} {mention.key}"] = 1.0
            turn = bisect_right(turns, mention.start)
            in_own_work += turn > 0 and text.stems[turns[turn - 1]] in _SPEAKERS
            only_in_lists = only_in_lists and _is_listed(mention, text)
        features["earliness"] = 1 - whole[0].start / length
        features["in opening"] = float(whole[0].start < _OPENING)
        features["spread"] = (whole[-1].start - whole[0].start) / length
        features["in own work"] = math.log1p(min(in_own_work, 8))
        features["only in lists"] = float(only_in_lists)
    return features


def _turns(text: StemmedTokens) -> list[int]:
    """Where the authors speak of themselves, and where sentences end. From the one to the other is their own work."""
    places = compress(count(), map(_TURNS.__contains__, text.stems))
    return [place for place in places if text.stems[place] != BREAK or text.written[place] == "."]


def _is_listed(mention: TopicMention, text: StemmedTokens) -> bool:
    """As in "tasks such as planning, translation and summarization": an example, not the subject."""
    before = text.written[mention.start - 1] if mention.start else ""
    after = text.written[mention.end] if mention.end < len(text.written) else ""
    return before in ("as", "like", "including") or (before in _JOINERS and (after in _JOINERS or after == "."))
