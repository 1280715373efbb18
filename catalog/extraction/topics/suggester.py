"""Choosing a paper's topics from the tree as curators have it now."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence

from catalog.extraction.findings import FoundTopic
from catalog.extraction.topics.evidence import Lexicon, features_by_topic, terms
from catalog.extraction.topics.model import TopicModel, load_model
from catalog.extraction.topics.phrases import BREAK, PhraseFinder, Tokens, phrase_key, tokenize
from catalog.extraction.vocabulary import KnownTopic
from catalog.text.names import name_key

MAX_LEARNED_TOPICS = 6
# Authors name only a few of the topics that fit, so a topic is usually right at odds well below even.
MIN_PROBABILITY = 0.15
MIN_PROBABILITY_BESIDE_CHILD = 0.25
MIN_PROBABILITY_OF_ONLY_TOPIC = 0.03
TITLE_MENTIONS = 3  # what a mention in the title is worth, in mentions in the text


class TopicSuggester:
    """Weighs the topics known from training with the model, and finds names that curators added literally."""

    def __init__(self, topics: Sequence[KnownTopic], model: TopicModel | None = None) -> None:
        self.model = model or load_model()
        self.lexicon = Lexicon(self.model.phrases)
        self.parents = {topic.name: topic.parent for topic in topics}
        self.current_names = _current_names(self.model.phrases, topics)
        added = self._added_names(topics)
        self.added_finder = PhraseFinder(phrase for phrase, _ in added)
        self.added_topics: dict[str, set[str]] = defaultdict(set)
        for phrase, topic in added:
            self.added_topics[phrase_key(phrase)].add(topic)

    def suggest(self, title: str, text: str) -> list[FoundTopic]:
        """Best first. `title` may be empty."""
        title_tokens, text_tokens = tokenize(title), tokenize(text)
        confidences = self._learned(title_tokens, text_tokens)
        for topic, confidence in self._literal(title_tokens, text_tokens).items():
            confidences[topic] = max(confidence, confidences.get(topic, 0.0))
        return [FoundTopic(topic, round(confidences[topic], 3)) for topic in _best_first(confidences)]

    def _added_names(self, topics: Sequence[KnownTopic]) -> list[tuple[str, str]]:
        """Each name or alias that training did not know as one, with its topic."""
        trained = {
            (phrase_key(name), self.current_names.get(topic))
            for topic, names in self.model.names.items()
            for name in names
        }
        named = ((phrase, topic.name) for topic in topics for phrase in (topic.name, *topic.aliases))
        return [(phrase, topic) for phrase, topic in named if (phrase_key(phrase), topic) not in trained]

    def _learned(self, title: Tokens, text: Tokens) -> dict[str, float]:
        wording = self.model.wording.scores(terms([*title.stems, BREAK, *text.stems]))
        probabilities: dict[str, float] = {}
        for trained_name, features in features_by_topic(self.lexicon, title, text, wording).items():
            if topic := self.current_names.get(trained_name):
                probabilities[topic] = max(self.model.probability(features), probabilities.get(topic, 0.0))
        chosen = self._choose(probabilities)
        return {topic: _confidence(probabilities[topic]) for topic in chosen}

    def _choose(self, probabilities: dict[str, float]) -> list[str]:
        ranked = [
            topic for topic in _best_first(probabilities) if probabilities[topic] >= MIN_PROBABILITY_OF_ONLY_TOPIC
        ]
        likely = [topic for topic in ranked if probabilities[topic] >= MIN_PROBABILITY]
        implied = {self.parents[topic] for topic in likely}
        earned = [t for t in likely if t not in implied or probabilities[t] >= MIN_PROBABILITY_BESIDE_CHILD]
        return earned[:MAX_LEARNED_TOPICS] or ranked[:1]

    def _literal(self, title: Tokens, text: Tokens) -> dict[str, float]:
        """One mention of an added name is enough, since nothing is known of how far to trust it."""
        mentions: Counter[str] = Counter()
        for tokens, worth in ((title, TITLE_MENTIONS), (text, 1)):
            for match in self.added_finder.find(tokens):
                mentions.update(dict.fromkeys(self.added_topics[match.key], worth))
        return {topic: min(count / (count + 0.5), 0.95) for topic, count in mentions.items()}


def _current_names(trained_names: Iterable[str], topics: Sequence[KnownTopic]) -> dict[str, str]:
    """A topic that was renamed or merged keeps its old name as an alias; one that was deleted is left out."""
    by_key = {name_key(alias): topic.name for topic in topics for alias in topic.aliases}
    by_key |= {name_key(topic.name): topic.name for topic in topics}
    return {name: by_key[name_key(name)] for name in trained_names if name_key(name) in by_key}


def _confidence(probability: float) -> float:
    """From the chance that authors name a topic towards the higher chance that it fits."""
    return probability / (probability + (1 - probability) / 10)


def _best_first(scores: dict[str, float]) -> list[str]:
    return sorted(scores, key=lambda topic: (-scores[topic], topic))
