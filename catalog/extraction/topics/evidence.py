"""What a title and an abstract say for each topic, as the features that the model weighs."""

import math
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Literal

from catalog.extraction.topics.phrases import PhraseFinder, StemmedTokens, phrase_key

PhraseKind = Literal["name", "cue", "ambiguous", "contrary"]
Features = dict[str, float]

MIN_WORDING_SCORE = 0.07  # below this, a topic that no phrase points to is not worth weighing
_OPENING = 30  # tokens
_JOINERS = (",", "and", "or")
_MAX_COMPANIONS = 6
_MIN_COMPANION_PROBABILITY = 0.25


@dataclass(frozen=True, slots=True)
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
    in_title, in_text = lexicon.mentions(title), lexicon.mentions(text)
    best_wording = max(wording_scores.values(), default=0.0)
    own_work = _own_work(text)
    candidates = {}
    for topic, wording in wording_scores.items():
        if wording > MIN_WORDING_SCORE or topic in in_title or topic in in_text:
            if _means_something_else([*in_title.get(topic, ()), *in_text.get(topic, ())]):
                continue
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
                features |= _text_features(topic, in_text[topic], text, own_work)
            candidates[topic] = features
    return candidates


def add_context(
    candidates: Mapping[str, Features],
    probabilities: Mapping[str, float],
    wording_scores: Mapping[str, float],
    areas: Mapping[str, str | None],
) -> None:
    """Adds what the paper's other likely topics say about each: one on RLHF is on language models too."""
    ranked = sorted(probabilities, key=lambda topic: -probabilities[topic])
    likely = [topic for topic in ranked[:_MAX_COMPANIONS] if probabilities[topic] > _MIN_COMPANION_PROBABILITY]
    total = sum(probabilities.values())
    main_area = max((topic for topic, area in areas.items() if not area), key=lambda area: wording_scores[area])
    by_area = defaultdict(list)
    for topic in ranked:
        by_area[areas[topic]].append(topic)
    for rank, topic in enumerate(ranked):
        features, probability, area = candidates[topic], probabilities[topic], areas[topic]
        features["chance"] = probability
        features["log chance"] = 1 + math.log(probability + 0.01) / 2
        features["rank"] = math.log1p(rank)
        features["rivals"] = math.log1p(total - probability)
        relative = next((probabilities[other] for other in by_area[area or topic] if other != topic), 0.0)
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
    return any(m.kind == "contrary" for m in mentions) and not any(m.is_clear for m in mentions)


def _title_features(topic: str, mentions: Sequence[TopicMention]) -> Features:
    mentions = [mention for mention in mentions if mention.kind != "contrary"]
    features = {f"title {'nested' if mention.nested else mention.kind}": 1.0 for mention in mentions}
    features |= {f"phrase {topic} {mention.key}": 1.0 for mention in mentions if not mention.nested}
    return features or {"not in title": 1.0}


def _text_features(
    topic: str, mentions: Sequence[TopicMention], text: StemmedTokens, own_work: Sequence[bool]
) -> Features:
    counts = Counter("nested" if mention.nested else mention.kind for mention in mentions)
    features = {f"count {kind}": math.log1p(min(count, 8)) for kind, count in counts.items()}
    features |= {f"has {kind}": 1.0 for kind in counts}
    whole = [mention for mention in mentions if not mention.nested and mention.kind != "contrary"]
    if whole:
        length = len(text.stems)
        features |= {f"phrase {topic} {mention.key}": 1.0 for mention in whole}
        features["earliness"] = 1 - whole[0].start / length
        features["in opening"] = float(whole[0].start < _OPENING)
        features["spread"] = (whole[-1].start - whole[0].start) / length
        features["in own work"] = math.log1p(min(sum(own_work[mention.start] for mention in whole), 8))
        features["only in lists"] = float(all(_is_listed(mention, text) for mention in whole))
    return features


def _own_work(text: StemmedTokens) -> list[bool]:
    """For each token, whether the authors have spoken of themselves earlier in its sentence."""
    flags, speaking = [], False
    for word, stem in zip(text.written, text.stems, strict=True):
        speaking = word != "." and (speaking or stem in ("we", "our"))
        flags.append(speaking)
    return flags


def _is_listed(mention: TopicMention, text: StemmedTokens) -> bool:
    """As in "tasks such as planning, translation and summarization": an example, not the subject."""
    before = text.written[mention.start - 1] if mention.start else ""
    after = text.written[mention.end] if mention.end < len(text.written) else ""
    return before in ("as", "like", "including") or (before in _JOINERS and (after in _JOINERS or after == "."))
