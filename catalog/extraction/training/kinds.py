"""Rebuilding the weights of the sentence classifier."""

import random
from collections.abc import Iterator, Sequence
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


def train(shared: Path) -> None:
    """The starter papers are left out, so that their score stays a check on unseen text."""
    learn(shared, [example_of(label) for label in read_labels(shared, "development")]).save()


def learn(shared: Path, reference: Sequence[Example]) -> Model:
    corpus = list(corpus_examples(shared, LABELS / "kinds.tsv"))
    lessons = [
        *(_lesson(example) for example in [*corpus, *_excerpts(corpus)]),
        *(_lesson(example, REFERENCE_WEIGHT) for example in reference),
        *(_lesson(example, WRITTEN_WEIGHT) for example in written_examples(LABELS / "kinds_written.txt")),
    ]
    first_model = fit(lessons)
    # Only the sentences that the classifier was unsure of have labels here: they teach the most.
    doubtful = [_completed(example, first_model) for example in corpus_examples(shared, LABELS / "kinds_doubtful.tsv")]
    return fit([*lessons, *doubtful, *public_lessons(shared, first_model)])


def _lesson(example: Example, weight: float = 1.0) -> Lesson:
    targets = np.array([[kind == label for kind in KINDS] for label in example.kinds], np.float32)
    return Lesson(list(sentence_features(example.sentences)), targets, weight)


def _completed(example: Example, model: Model) -> Lesson:
    """The sentences without a label get the kinds that `model` expects."""
    lesson = _lesson(example)
    labelled = lesson.targets.any(axis=1, keepdims=True)
    return Lesson(lesson.features, np.where(labelled, lesson.targets, model.probabilities(lesson.features)), 1.0)


def _excerpts(examples: Sequence[Example]) -> Iterator[Example]:
    """Texts shaped like notes and summaries, or the model would take every first sentence for background."""
    chance = random.Random(0)
    for example in examples:
        places = range(len(example.kinds))
        own_work = [place for place in places if example.kinds[place] not in ("background", "other")]
        summary = own_work[:1] + [place for place in own_work[1:] if chance.random() < 0.6]
        for chosen in filter(None, ([chance.choice(places)], summary)):
            yield Example([example.sentences[place] for place in chosen], [example.kinds[place] for place in chosen])
