"""Choosing a paper's topics from the tree as curators have it now."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence

from catalog.extraction.findings import FoundTopic
from catalog.extraction.topics.evidence import Lexicon, PhraseKind
from catalog.extraction.topics.model import Estimate, TopicModel, load_model
from catalog.extraction.topics.phrases import PhraseFinder, StemmedTokens, phrase_key, tokenize_all
from catalog.extraction.vocabulary import KnownTopic
from catalog.text.names import name_key

MAX_LEARNED_TOPICS = 7
# A topic's worth is the probability that the authors name it, plus this share of the probability that it fits.
FIT_SHARE = 0.12
MIN_WORTH = 0.16  # gives just under four topics a paper
MIN_FIT = 0.4
MIN_FIT_OF_ONLY_TOPIC = 0.25
TITLE_MENTIONS = 3  # what a mention in the title is worth, in mentions in the text


class TopicSuggester:
    """Weighs the topics known from training with the model, and finds names that curators added literally."""

    def __init__(self, topics: Sequence[KnownTopic], model: TopicModel | None = None) -> None:
        self.model = model or load_model()
        self.successors = _successors(self.model.names, topics)
        self.lexicon = Lexicon({name: self._kept_phrases(name) for name in self.model.names})
        added = self._added_names(topics)
        self.added_finder = PhraseFinder(phrase for phrase, _ in added)
        self.added_topics: dict[str, set[str]] = defaultdict(set)
        for phrase, topic in added:
            self.added_topics[phrase_key(phrase)].add(topic)

    def suggest(self, title: str, text: str) -> list[FoundTopic]:
        """Best first. `title` may be empty."""
        return self.suggest_all([title], [text])[0]

    def suggest_all(self, titles: Sequence[str], texts: Sequence[str]) -> list[list[FoundTopic]]:
        tokens = tokenize_all([*titles, *texts])
        title_tokens, text_tokens = tokens[: len(titles)], tokens[len(titles) :]
        estimates = self.model.estimates(self.lexicon, title_tokens, text_tokens)
        return list(map(self._ranked, title_tokens, text_tokens, estimates))

    def _ranked(self, title: StemmedTokens, text: StemmedTokens, estimates: Mapping[str, Estimate]) -> list[FoundTopic]:
        confidences = self._learned(estimates)
        for topic, confidence in self._literal(title, text).items() if self.added_topics else ():
            confidences[topic] = max(confidence, confidences.get(topic, 0.0))
        ranked = sorted(confidences, key=lambda topic: (-confidences[topic], topic))
        return [FoundTopic(topic, round(confidences[topic], 3)) for topic in ranked]

    def _kept_phrases(self, trained_name: str) -> dict[str, PhraseKind]:
        """An alias that a curator took from a topic no longer counts as a mention of it."""
        phrases = self.model.phrases[trained_name]
        if not (topic := self.successors.get(trained_name)):
            return phrases  # never suggested, but it still tells what else the paper is about
        removed = set(map(phrase_key, self.model.names[trained_name])) - set(map(phrase_key, _names(topic)))
        return {phrase: kind for phrase, kind in phrases.items() if phrase_key(phrase) not in removed}

    def _added_names(self, topics: Sequence[KnownTopic]) -> list[tuple[str, str]]:
        """Each name or alias that training did not know as one, with its topic."""
        trained = {
            (phrase_key(name), topic.name)
            for trained_name, topic in self.successors.items()
            for name in self.model.names[trained_name]
        }
        named = ((phrase, topic.name) for topic in topics for phrase in _names(topic))
        return [(phrase, topic) for phrase, topic in named if (phrase_key(phrase), topic) not in trained]

    def _learned(self, by_trained_name: Mapping[str, Estimate]) -> dict[str, float]:
        estimates: dict[str, Estimate] = {}
        for trained_name, estimate in by_trained_name.items():
            topic = self.successors.get(trained_name)
            if topic and (topic.name not in estimates or _worth(estimate) >= _worth(estimates[topic.name])):
                estimates[topic.name] = estimate
        return {topic: estimates[topic].fits for topic in choose(estimates)}

    def _literal(self, title: StemmedTokens, text: StemmedTokens) -> dict[str, float]:
        """One mention of an added name is enough, since nothing is known of how far to trust it."""
        mentions: Counter[str] = Counter()
        for tokens, worth in ((title, TITLE_MENTIONS), (text, 1)):
            for match in self.added_finder.find(tokens):
                mentions.update(dict.fromkeys(self.added_topics[match.key], worth))
        return {topic: min(count / (count + 0.5), 0.95) for topic, count in mentions.items()}


def choose(estimates: Mapping[str, Estimate]) -> list[str]:
    """The topics that are worth giving; failing those, the one that fits best, unless it is a mere guess."""
    worthy = [topic for topic, e in estimates.items() if _worth(e) >= MIN_WORTH and e.fits >= MIN_FIT]
    if worthy:
        return sorted(worthy, key=lambda topic: -_worth(estimates[topic]))[:MAX_LEARNED_TOPICS]
    possible = [topic for topic, e in estimates.items() if e.fits >= MIN_FIT_OF_ONLY_TOPIC]
    return sorted(possible, key=lambda topic: -estimates[topic].fits)[:1]


def _worth(estimate: Estimate) -> float:
    return estimate.named + FIT_SHARE * estimate.fits


def _names(topic: KnownTopic) -> tuple[str, ...]:
    return (topic.name, *topic.aliases)


def _successors(trained: Mapping[str, Sequence[str]], topics: Sequence[KnownTopic]) -> dict[str, KnownTopic]:
    """What each trained topic is now. One that was deleted is left out.

    A renamed or merged topic has its old name as an alias. If that was removed too, its old aliases give it away.
    """
    by_alias = {name_key(alias): topic for topic in topics for alias in topic.aliases}
    by_any_name = by_alias | {name_key(topic.name): topic for topic in topics}
    successors = {name: by_any_name[name_key(name)] for name in trained if name_key(name) in by_any_name}
    taken = set(successors.values())
    for name, old_names in trained.items():
        heirs = (by_alias[key] for key in map(name_key, old_names) if key in by_alias)
        if name not in successors and (heir := next((topic for topic in heirs if topic not in taken), None)):
            successors[name] = heir
    return successors
