"""Rebuilding the weights that tell methods, benchmarks and other names apart."""

import zlib
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import numpy as np
from scipy.sparse import csr_matrix
from sklearn.linear_model import LogisticRegression

from catalog.extraction.naming.candidates import CandidateFinder, NameCandidate
from catalog.extraction.naming.features import FeatureBuilder
from catalog.extraction.naming.known import KnownNames, key_of
from catalog.extraction.naming.model import CLASSES, INTRODUCED, METHOD, NOTHING, USED, Floats, NamingModel, save
from catalog.extraction.naming.name_tokens import Tokens
from catalog.extraction.naming.relative_features import describe_standing
from catalog.extraction.naming.usage import Usage
from catalog.extraction.training.naming_examples import (
    RECENT_YEAR,
    TEST_BATCH,
    NamingExample,
    as_summary,
    older_examples,
    recent_examples,
    shared_examples,
)
from catalog.extraction.training.naming_usage import count_usage, without_paper
from catalog.extraction.vocabulary import load_vocabulary
from catalog.text.names import name_key
from catalog.text.sentences import sentence_spans

FOLDS = 5
MIN_FEATURE_PAPERS = 2
SELF_TAUGHT_YEAR, SELF_TAUGHT_ONE_IN = 2021, 3  # which of the older abstracts the model labels for itself
SELF_TAUGHT_PROBABILITY, SELF_TAUGHT_WEIGHT = 0.7, 0.25  # how sure it must be, and what such a label counts for
SUMMARY_ONE_IN = 3
FEATURE_C, STANDING_C = 0.3, 1.0  # the inverse of the penalty on large weights
# The many features of nearby words repeat one another, and would drown the few that nearly settle the matter.
_DAMPED = ("left", "right", "before", "after", "between", "sentence ", "list")
_DAMPED_REPEATS = ("first members", "first described", "first does", "first evaluates")
_STRESSED = ("benchmark piece", "data piece", "data size", "model family", "called a", "known T", "known F", "as data")


@dataclass(frozen=True, slots=True)
class NamingSample:
    """An example as the model sees it."""

    example: NamingExample
    tokens: Tokens
    candidates: list[NameCandidate]
    features: list[list[str]]
    classes: list[int]
    weight: float = 1.0


def train(shared: Path) -> None:
    known = KnownNames(load_vocabulary().benchmarks)
    recent = [example for example in recent_examples(shared) if example.batch != TEST_BATCH]
    older = list(older_examples(shared))
    usage = count_usage((example.text for example in (*older, *recent)), known)
    samples = prepare(shared_examples(shared), recent, known, usage)
    save(self_teach(fit(samples), samples, prepare_unlabelled([*older, *recent], known, usage)), usage)


def prepare(
    uncounted: Sequence[NamingExample], counted: Sequence[NamingExample], known: KnownNames, usage: Usage
) -> list[NamingSample]:
    """A sample for each labelled example, and for a summary of some. `usage` has counted those in `counted`."""
    examples = [(example, usage) for example in uncounted]
    examples += [(example, without_paper(usage, example.text, known)) for example in counted if example.batch]
    examples += [(as_summary(example), seen) for example, seen in examples[::SUMMARY_ONE_IN]]
    return [_sample(example, known, seen) for example, seen in examples]


def prepare_unlabelled(counted: Sequence[NamingExample], known: KnownNames, usage: Usage) -> list[NamingSample]:
    examples = [example for example in counted if not example.batch and example.year >= SELF_TAUGHT_YEAR]
    examples = [e for n, e in enumerate(examples) if e.year == RECENT_YEAR or n % SELF_TAUGHT_ONE_IN == 0]
    return [_sample(example, known, without_paper(usage, example.text, known)) for example in examples]


def fit(samples: Sequence[NamingSample]) -> NamingModel:
    samples = [sample for sample in samples if sample.candidates]
    row_of = _common_features(samples)

    # The second regression must learn from probabilities as uncertain as those of an unseen abstract.
    standings, classes = [], []
    for fold in range(FOLDS):
        weights = _fit_features([sample for sample in samples if _fold(sample) != fold], row_of)
        first_only = NamingModel(row_of, weights, np.empty(0, dtype=np.float32))
        for sample in (sample for sample in samples if _fold(sample) == fold):
            alone = first_only.judge_alone(sample.features)
            for title in ("", sample.example.title):
                standings += describe_standing(sample.tokens, sample.candidates, alone, title)
                classes += sample.classes
    return NamingModel(row_of, _fit_features(samples, row_of), _regress(np.array(standings), classes, STANDING_C))


def self_teach(
    teacher: NamingModel, samples: Sequence[NamingSample], unlabelled: Sequence[NamingSample]
) -> NamingModel:
    """The teacher sees titles and whole lists. From its surer labels the first regression learns rarer wordings."""
    samples = [*samples, *(_labelled_by(teacher, sample) for sample in unlabelled if sample.candidates)]
    row_of = _common_features(samples)
    return NamingModel(row_of, _fit_features(samples, row_of), teacher.standing_weights)


def _labelled_by(teacher: NamingModel, sample: NamingSample) -> NamingSample:
    alone = teacher.judge_alone(sample.features)
    probabilities = teacher.judge_together(
        describe_standing(sample.tokens, sample.candidates, alone, sample.example.title)
    )
    sure = [i for i, own in enumerate(probabilities) if max(own) > SELF_TAUGHT_PROBABILITY]
    return replace(
        sample,
        candidates=[sample.candidates[i] for i in sure],
        features=[sample.features[i] for i in sure],
        classes=[int(np.argmax(probabilities[i])) for i in sure],
        weight=SELF_TAUGHT_WEIGHT,
    )


def _common_features(samples: Sequence[NamingSample]) -> dict[str, int]:
    """A row for each feature that enough papers have. A summary does not count apart from its paper."""
    by_paper = {(sample.example.id, f): sample.weight for sample in samples for own in sample.features for f in own}
    papers: defaultdict[str, float] = defaultdict(float)
    for (_, feature), weight in by_paper.items():
        papers[feature] += weight
    return {f: row for row, f in enumerate(sorted(f for f, count in papers.items() if count >= MIN_FEATURE_PAPERS))}


def _sample(example: NamingExample, known: KnownNames, usage: Usage) -> NamingSample:
    tokens = Tokens(example.text, sentence_spans(example.text))
    candidates = CandidateFinder(tokens, known, usage.ordinary_words).find()
    describer = FeatureBuilder(tokens, candidates, usage)
    candidates = [candidate for candidate in candidates if not describer.is_commonplace(candidate)]
    labelled = ((USED, example.used), (INTRODUCED, example.introduced), (METHOD, example.methods))
    class_of = {key_of(name): kind for kind, groups in labelled for group in groups for name in group}
    classes = [class_of.get(c.key, class_of.get(name_key(c.long_form), NOTHING)) for c in candidates]
    return NamingSample(
        example, tokens, candidates, [describer.describe(candidate) for candidate in candidates], classes
    )


def _fold(sample: NamingSample) -> int:
    return zlib.crc32(sample.example.id.encode()) % FOLDS


def _fit_features(samples: Sequence[NamingSample], row_of: dict[str, int]) -> Floats:
    rows = [[row_of[f] for f in features if f in row_of] for sample in samples for features in sample.features]
    columns = np.concatenate(rows)
    scales = np.array([_scale(feature) for feature in row_of], dtype=np.float32)
    starts = np.cumsum([0, *map(len, rows)])
    matrix = csr_matrix((scales[columns], columns, starts), shape=(len(rows), len(row_of)))
    classes = [kind for sample in samples for kind in sample.classes]
    weights = _regress(matrix, classes, FEATURE_C, [sample.weight for sample in samples for _ in sample.classes])
    return np.vstack([weights[:-1] * scales[:, None], np.zeros(len(CLASSES)), weights[-1]]).astype(np.float32)


def _scale(feature: str) -> float:
    plain = feature.removeprefix("first ")
    if plain.startswith(_DAMPED) or feature.startswith(_DAMPED_REPEATS):
        return 0.5
    return 2.0 if plain.startswith(_STRESSED) else 1.0


def _regress(matrix: Any, classes: Sequence[int], c: float, counts_for: Sequence[float] | None = None) -> Floats:
    regression = LogisticRegression(C=c, max_iter=1000).fit(matrix, classes, sample_weight=counts_for)
    return np.vstack([regression.coef_.T, regression.intercept_]).astype(np.float32)
