"""Rebuilding the weights of the sentence classifier."""

import random
from collections.abc import Iterator, Sequence
from pathlib import Path

import numpy as np

from catalog.extraction.kinds.features import sentence_features
from catalog.extraction.kinds.model import KINDS, SentenceModel
from catalog.extraction.training.kinds_examples import (
    LABELS,
    KindsExample,
    corpus_examples,
    example_of,
    written_examples,
)
from catalog.extraction.training.kinds_fitting import KindsSample, fit
from catalog.extraction.training.kinds_public import public_samples
from catalog.extraction.training.labelled import read_labels

REFERENCE_WEIGHT = 2.0  # these labels define the kinds
WRITTEN_WEIGHT = 2.0  # few, and the only summaries


def train(shared: Path) -> None:
    """The starter papers are left out, so that their score stays a check on unseen text."""
    learn(shared, [example_of(label) for label in read_labels(shared, "development")]).save()


def learn(shared: Path, reference: Sequence[KindsExample]) -> SentenceModel:
    corpus = list(corpus_examples(shared, LABELS / "kinds.tsv"))
    samples = [
        *(_sample(example) for example in [*corpus, *_excerpts(corpus)]),
        *(_sample(example, REFERENCE_WEIGHT) for example in reference),
        *(_sample(example, WRITTEN_WEIGHT) for example in written_examples(LABELS / "kinds_written.txt")),
    ]
    first_model = fit(samples)
    # Only the sentences that the classifier was unsure of have labels here: they teach the most.
    doubtful = [_completed(example, first_model) for example in corpus_examples(shared, LABELS / "kinds_doubtful.tsv")]
    return fit([*samples, *doubtful, *public_samples(shared, first_model)])


def _sample(example: KindsExample, weight: float = 1.0) -> KindsSample:
    targets = np.array([[kind == label for kind in KINDS] for label in example.kinds], np.float32)
    return KindsSample(list(sentence_features(example.sentences)), targets, weight)


def _completed(example: KindsExample, model: SentenceModel) -> KindsSample:
    """The sentences without a label get the kinds that `model` expects."""
    sample = _sample(example)
    labelled = sample.targets.any(axis=1, keepdims=True)
    return KindsSample(sample.features, np.where(labelled, sample.targets, model.probabilities(sample.features)), 1.0)


def _excerpts(examples: Sequence[KindsExample]) -> Iterator[KindsExample]:
    """Texts shaped like notes and summaries, or the model would take every first sentence for background."""
    rng = random.Random(0)
    for example in examples:
        places = range(len(example.kinds))
        own_work = [place for place in places if example.kinds[place] not in ("background", "other")]
        summary = own_work[:1] + [place for place in own_work[1:] if rng.random() < 0.6]
        for chosen in filter(None, ([rng.choice(places)], summary)):
            yield KindsExample(
                [example.sentences[place] for place in chosen], [example.kinds[place] for place in chosen]
            )
