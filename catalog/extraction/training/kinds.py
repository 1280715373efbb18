"""Rebuilding the weights of the sentence classifier."""

import random
from collections.abc import Sequence
from pathlib import Path

import numpy as np

from catalog.extraction.kinds.features import sentence_features
from catalog.extraction.kinds.model import KINDS, Model
from catalog.extraction.training.kinds_examples import LABELS, Example, corpus_examples, example_of, written_examples
from catalog.extraction.training.kinds_fitting import Lesson, fit
from catalog.extraction.training.kinds_public import public_lessons
from catalog.extraction.training.labelled import read_labels

REFERENCE_WEIGHT = 2.0  # these labels define the kinds
WRITTEN_WEIGHT = 2.0  # few, and the only summaries
CERTAIN = 30.0  # log-odds that no wording outweighs


def train(shared: Path) -> None:
    """The starter papers are left out, so that their score stays a check on unseen text."""
    learn(shared, [example_of(label) for label in read_labels(shared, "development")]).save()


def learn(shared: Path, reference: Sequence[Example]) -> Model:
    corpus = list(corpus_examples(shared, LABELS / "kinds.tsv"))
    lessons = [
        *(_lesson(example) for example in [*corpus, *_lone_sentences(corpus)]),
        *(_lesson(example, REFERENCE_WEIGHT) for example in reference),
        *(_lesson(example, WRITTEN_WEIGHT) for example in written_examples(LABELS / "kinds_written.txt")),
    ]
    first_model = fit(lessons)
    # Only the sentences that the classifier was unsure of have labels here: they teach the most.
    doubtful = [_completed(example, first_model) for example in corpus_examples(shared, LABELS / "kinds_doubtful.tsv")]
    return fit([*lessons, *doubtful, *public_lessons(shared, first_model)])


def _lesson(example: Example, weight: float = 1.0) -> Lesson:
    targets = np.array([[kind == label for kind in KINDS] for label in example.kinds], dtype=float)
    return Lesson(list(sentence_features(example.sentences)), targets, weight)


def _completed(example: Example, model: Model) -> Lesson:
    """The sentences without a label get the kinds that `model` expects, given those that have one."""
    lesson = _lesson(example)
    return Lesson(lesson.features, model.probabilities(lesson.features, CERTAIN * lesson.targets), lesson.weight)


def _lone_sentences(examples: Sequence[Example]) -> list[Example]:
    """One sentence of each as a text of its own, or the model would take every first sentence for background."""
    chance = random.Random(0)
    chosen = (chance.choice(list(zip(example.sentences, example.kinds, strict=True))) for example in examples)
    return [Example([sentence], [kind]) for sentence, kind in chosen]
