"""Learning topics from what authors put in their keywords and titles.

A wording model scores each topic from the words of the abstract. A second model weighs that score together with the
phrases that point to the topic. It learns from scores for papers that the wording model had not seen.
"""

import tomllib
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from sklearn.feature_extraction import DictVectorizer
from sklearn.linear_model import LogisticRegression

from catalog.extraction.topics.evidence import Features, Lexicon, PhraseKind, features_by_topic, terms
from catalog.extraction.topics.model import WEIGHTS_FILE, TopicModel, WordingModel
from catalog.extraction.topics.phrases import BREAK, Tokens, phrase_key, tokenize
from catalog.extraction.training.topics_corpus import Paper, older_papers, recent_papers
from catalog.extraction.training.topics_wording import WordingFitter
from catalog.extraction.vocabulary import TOPICS_FILE, KnownTopic, VocabularyError, read_topics
from catalog.locations import SEEDS_DIR

CUES_FILE = WEIGHTS_FILE.with_name("cues.toml")
FOLDS = 3
OLDER_ONE_IN = 4
RECENT_IMPORTANCE = 3.0
INVERSE_PENALTY = 0.3


@dataclass(frozen=True, slots=True)
class Example:
    title: Tokens
    text: Tokens
    in_keywords: set[str]
    in_title: set[str]
    has_keywords: bool
    importance: float


def train(shared: Path) -> None:
    recent = recent_papers(shared, "training", "tuning")
    older = older_papers(shared, "training", one_in=OLDER_ONE_IN)
    fit(read_topics(SEEDS_DIR / TOPICS_FILE), recent, older).save()


def fit(topics: Sequence[KnownTopic], recent: Sequence[Paper], older: Sequence[Paper]) -> TopicModel:
    names = {topic.name: [topic.name, *topic.aliases] for topic in topics}
    phrases = read_phrases(names)
    lexicon = Lexicon(phrases)
    examples = [_example(lexicon, paper, RECENT_IMPORTANCE) for paper in recent]
    examples += [_example(lexicon, paper, 1.0) for paper in older]

    areas = {topic.name: topic.parent or topic.name for topic in topics}
    named = [example.in_keywords | example.in_title for example in examples]
    labels = [label | {areas[topic] for topic in label} for label in named]
    fitter = WordingFitter(list(names), [terms(example.text.stems) for example in examples], labels)
    rows = []
    for fold in range(FOLDS):
        wording = fitter.fit([e.importance * (place % FOLDS != fold) for place, e in enumerate(examples)])
        rows += [row for example in examples[fold::FOLDS] for row in _evidence_rows(lexicon, wording, example)]
    return TopicModel(names, phrases, fitter.fit([e.importance for e in examples]), _fit_evidence(rows))


def read_phrases(names: dict[str, list[str]], cues_file: Path = CUES_FILE) -> dict[str, dict[str, PhraseKind]]:
    cues = tomllib.loads(cues_file.read_text(encoding="utf-8"))
    if unknown := sorted(cues.keys() - names.keys()):
        raise VocabularyError(f"{cues_file}: not in {TOPICS_FILE}: {', '.join(unknown)}")
    phrases = {}
    for topic, own_names in names.items():
        listed = cues.get(topic, [])
        kinds: list[tuple[str, PhraseKind]] = [(cue, "cue") for cue in listed if not cue.startswith("~")]
        kinds += [(name, "name") for name in own_names]
        kinds += [(cue[1:], "ambiguous") for cue in listed if cue.startswith("~")]
        # Of two spellings of one phrase, the later holds.
        phrases[topic] = dict({phrase_key(phrase): (phrase, kind) for phrase, kind in kinds}.values())
    return phrases


def _example(lexicon: Lexicon, paper: Paper, importance: float) -> Example:
    in_keywords = {topic for keyword in paper.keywords for topic in _named_topics(lexicon, keyword)}
    in_title = _named_topics(lexicon, paper.title)
    return Example(tokenize(paper.title), tokenize(paper.text), in_keywords, in_title, bool(paper.keywords), importance)


def _named_topics(lexicon: Lexicon, text: str) -> set[str]:
    """An ambiguous phrase names its topic only if it stands alone: "alignment" does, "feature alignment" does not."""
    whole = phrase_key(text)
    return {
        topic
        for topic, mentions in lexicon.mentions(tokenize(text)).items()
        if any(not m.nested and (m.kind != "ambiguous" or m.key == whole) for m in mentions)
    }


def _evidence_rows(lexicon: Lexicon, wording: WordingModel, example: Example) -> Iterator[tuple[Features, bool, float]]:
    """A paper is seen without its title and, if keywords can then tell what is right, with it."""
    views = [(tokenize(""), example.in_keywords | example.in_title)]
    if example.has_keywords:
        views.append((example.title, example.in_keywords | example.in_title))
    for title, right in views:
        scores = wording.scores(terms([*title.stems, BREAK, *example.text.stems]))
        for topic, features in features_by_topic(lexicon, title, example.text, scores).items():
            if not example.has_keywords:
                features["title is the only label"] = 1.0
            yield features, topic in right, example.importance / len(views)


def _fit_evidence(rows: Sequence[tuple[Features, bool, float]]) -> Features:
    features, right, importance = zip(*rows, strict=True)
    vectorizer = DictVectorizer()
    fitted = LogisticRegression(C=INVERSE_PENALTY, fit_intercept=False, solver="newton-cg")
    fitted.fit(vectorizer.fit_transform(features), right, sample_weight=importance)
    weights = zip(vectorizer.feature_names_, fitted.coef_[0].round(2).tolist(), strict=True)
    return {name: weight for name, weight in weights if weight}
