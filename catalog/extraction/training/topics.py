"""Learning topics from authors' keywords and titles, and from model-labelled verdicts.

A wording model scores each topic from all the words. A first logistic model weighs that score together with the
phrases that point to the topic. Two more add the paper's other likely topics: one learns what authors give as a
keyword, the other what was judged to fit. All three learn from scores for papers that the wording model had not seen.
"""

import tomllib
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from sklearn.feature_extraction import DictVectorizer
from sklearn.linear_model import LogisticRegression

from catalog.extraction.topics.evidence import Features, Lexicon, PhraseKind, add_context, features_by_topic
from catalog.extraction.topics.model import WEIGHTS_FILE, TopicModel, probability
from catalog.extraction.topics.phrases import StemmedTokens, phrase_key, tokenize
from catalog.extraction.topics.wording import WordingModel, terms
from catalog.extraction.training.topics_corpus import CorpusPaper, Verdicts, older_papers, read_verdicts, recent_papers
from catalog.extraction.training.topics_wording import WordingFitter
from catalog.extraction.vocabulary import TOPICS_FILE, KnownTopic, VocabularyError, load_vocabulary

CUES_FILE = WEIGHTS_FILE.with_name("cues.toml")
FOLDS = 4
OLDER_ONE_IN = 8
RECENT_IMPORTANCE = 3.0
MIN_WEIGHT = 0.02
MENTION_WORTH = {"name": 1.0, "cue": 1.0, "ambiguous": 0.25, "contrary": 0.0}
NO_TITLE = tokenize("")

Row = tuple[Features, bool, float]  # what is known, the answer, and how much it counts


@dataclass(frozen=True, slots=True)
class TopicsExample:
    title: StemmedTokens
    text: StemmedTokens
    has_keywords: bool
    keywords: set[str]  # the topics of which a keyword is the name or an alias
    implied: set[str]  # those that a keyword or the title mentions in any way
    verdicts: Mapping[str, bool]
    importance: float


@dataclass(frozen=True, slots=True)
class View:
    """A paper as the model sees it, with or without its title."""

    example: TopicsExample
    titled: bool
    wording_scores: dict[str, float]
    candidates: dict[str, Features]


def train(shared: Path) -> None:
    recent = recent_papers(shared, "training", "tuning")
    older = older_papers(shared, "training", one_in=OLDER_ONE_IN)
    fit(load_vocabulary().topics, recent, older, read_verdicts()).save()


def fit(
    topics: Sequence[KnownTopic], recent: Sequence[CorpusPaper], older: Sequence[CorpusPaper], verdicts: Verdicts
) -> TopicModel:
    names = {topic.name: [topic.name, *topic.aliases] for topic in topics}
    areas = {topic.name: topic.parent for topic in topics}
    phrases = read_phrases(names)
    lexicon = Lexicon(phrases)
    by_key = {phrase_key(name): topic for topic, own_names in names.items() for name in own_names}
    examples = [
        _example(lexicon, by_key, paper, verdicts.get(paper.id, {}), importance)
        for papers, importance in ((recent, RECENT_IMPORTANCE), (older, 1.0))
        for paper in papers
    ]
    wording, views = _fit_wording(lexicon, areas, examples)
    alone = _fit_logistic(_alone_rows(views), inverse_penalty=0.3)
    for view in views:
        probabilities = {topic: probability(alone, features) for topic, features in view.candidates.items()}
        add_context(view.candidates, probabilities, view.wording_scores, areas)
    named = _fit_logistic(_named_rows(views), inverse_penalty=0.3)
    fits = _fit_logistic(_fits_rows(views), inverse_penalty=0.2)
    return TopicModel(names, areas, phrases, wording, alone, named, fits)


def read_phrases(names: dict[str, list[str]], cues_file: Path = CUES_FILE) -> dict[str, dict[str, PhraseKind]]:
    cues = tomllib.loads(cues_file.read_text(encoding="utf-8"))
    if unknown := sorted(cues.keys() - names.keys()):
        raise VocabularyError(f"{cues_file}: not in {TOPICS_FILE}: {', '.join(unknown)}")
    phrases = {}
    for topic, own_names in names.items():
        listed = cues.get(topic, [])
        kinds: list[tuple[str, PhraseKind]] = [(cue, "cue") for cue in listed if not cue.startswith(("~", "!"))]
        kinds += [(name, "name") for name in own_names]
        kinds += [(cue[1:], "ambiguous") for cue in listed if cue.startswith("~")]
        kinds += [(cue[1:], "contrary") for cue in listed if cue.startswith("!")]
        # Of two spellings of one phrase, the later holds.
        phrases[topic] = dict({phrase_key(phrase): (phrase, kind) for phrase, kind in kinds}.values())
    return phrases


def _example(
    lexicon: Lexicon, by_key: Mapping[str, str], paper: CorpusPaper, verdicts: Mapping[str, bool], importance: float
) -> TopicsExample:
    keywords = {by_key[key] for key in map(phrase_key, paper.keywords) if key in by_key}
    implied = {topic for text in (paper.title, *paper.keywords) for topic in _named_topics(lexicon, text)}
    title, text = tokenize(paper.title), tokenize(paper.text)
    return TopicsExample(title, text, bool(paper.keywords), keywords, implied, verdicts, importance)


def _named_topics(lexicon: Lexicon, text: str) -> set[str]:
    """An ambiguous phrase names its topic only if it stands alone: "alignment" does, "feature alignment" does not."""
    whole = phrase_key(text)
    return {
        topic
        for topic, mentions in lexicon.mentions(tokenize(text)).items()
        if any(m.is_clear or (m.kind == "ambiguous" and m.key == whole) for m in mentions)
    }


def _fit_wording(
    lexicon: Lexicon, areas: Mapping[str, str | None], examples: Sequence[TopicsExample]
) -> tuple[WordingModel, list[View]]:
    """The model, and each paper as it looks to one that was fitted without it."""
    targets = np.array([_wording_targets(lexicon, areas, example) for example in examples], dtype=np.float32)
    fitter = WordingFitter([terms(example.title, example.text) for example in examples], targets)
    views = []
    for fold in range(FOLDS):
        wording = fitter.fit([e.importance * (place % FOLDS != fold) for place, e in enumerate(examples)])
        for example in examples[fold::FOLDS]:
            # Where the title is the only label, it cannot be evidence too.
            for titled in (False, True) if example.has_keywords or example.verdicts else (False,):
                title = example.title if titled else NO_TITLE
                scores = dict(zip(areas, wording.scores(title, example.text), strict=True))
                views.append(View(example, titled, scores, features_by_topic(lexicon, title, example.text, scores)))
    return fitter.fit([example.importance for example in examples]), views


def _wording_targets(lexicon: Lexicon, areas: Mapping[str, str | None], example: TopicsExample) -> list[float]:
    """Keywords are few, so mentions in the abstract count too, in part. An area covers its topics."""
    targets = dict.fromkeys(areas, 0.0)
    for topic, mentions in lexicon.mentions(example.text).items():
        count = sum(MENTION_WORTH[mention.kind] for mention in mentions if not mention.nested)
        targets[topic] = count / (count + 2)
    for topic in example.implied:
        targets[topic] = targets[areas[topic] or topic] = 1.0
    targets |= {topic: float(right) for topic, right in example.verdicts.items()}
    return list(targets.values())


def _alone_rows(views: Iterable[View]) -> list[Row]:
    return [
        (
            features if view.example.has_keywords else features | {"title is the only label": 1.0},
            topic in view.example.implied,
            view.example.importance / 2,
        )
        for view in views
        if view.example.has_keywords or not view.titled
        for topic, features in view.candidates.items()
    ]


def _named_rows(views: Iterable[View]) -> list[Row]:
    return [
        (features, topic in view.example.keywords, view.example.importance / 3 * (1 if view.titled else 0.5))
        for view in views
        if view.example.has_keywords
        for topic, features in view.candidates.items()
    ]


def _fits_rows(views: Iterable[View]) -> list[Row]:
    return [
        (features, view.example.verdicts[topic], 1 if view.titled else 0.5)
        for view in views
        for topic, features in view.candidates.items()
        if topic in view.example.verdicts
    ]


def _fit_logistic(rows: Sequence[Row], inverse_penalty: float) -> Features:
    features, answers, importance = zip(*rows, strict=True)
    vectorizer = DictVectorizer()
    fitted = LogisticRegression(C=inverse_penalty, fit_intercept=False, solver="newton-cg", tol=1e-5)
    fitted.fit(vectorizer.fit_transform(features), answers, sample_weight=importance)
    weights = zip(vectorizer.feature_names_, fitted.coef_[0].round(2).tolist(), strict=True)
    return {name: weight for name, weight in weights if abs(weight) >= MIN_WEIGHT}
