"""Fitting the conditional random field that gives each sentence its kind."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from scipy.optimize import minimize
from scipy.sparse import csr_matrix

from catalog.extraction.kinds.chain import Array, forward_backward
from catalog.extraction.kinds.model import KINDS, Model

MIN_OCCURRENCES = 3
PENALTY = 8.0
ITERATIONS = 80


@dataclass(frozen=True, slots=True)
class Lesson:
    """One text, with each sentence's features and its probability of each kind."""

    features: Sequence[Sequence[str]]
    targets: Array
    weight: float


def fit(lessons: Sequence[Lesson]) -> Model:
    rows = [features for lesson in lessons for features in lesson.features]
    occurrences = Counter(feature for row in rows for feature in row)
    features = sorted(feature for feature, count in occurrences.items() if count >= MIN_OCCURRENCES)
    objective = _Objective(_incidence(rows, features), lessons)
    start = np.zeros((len(features) + len(KINDS)) * len(KINDS))
    best = minimize(objective, start, jac=True, method="L-BFGS-B", options={"maxiter": ITERATIONS})
    return Model(features, *_unpack(best.x))


def _unpack(parameters: Array) -> tuple[Array, Array]:
    """The weights of the features and those of the transitions."""
    table = parameters.reshape(-1, len(KINDS))
    return table[: -len(KINDS)], table[-len(KINDS) :]


def _incidence(rows: Sequence[Sequence[str]], features: Sequence[str]) -> csr_matrix:
    column = {feature: index for index, feature in enumerate(features)}
    known = [[column[feature] for feature in row if feature in column] for row in rows]
    ends = np.cumsum([0, *map(len, known)])
    return csr_matrix((np.ones(ends[-1]), np.concatenate(known), ends), shape=(len(rows), len(features)))


class _Objective:
    """The penalised negative log-likelihood of the labels, with its gradient."""

    def __init__(self, incidence: csr_matrix, lessons: Sequence[Lesson]) -> None:
        self.incidence = incidence
        self.targets = np.concatenate([lesson.weight * lesson.targets for lesson in lessons])
        self.steps = np.sum([lesson.weight * lesson.targets[:-1].T @ lesson.targets[1:] for lesson in lessons], axis=0)
        alike, first = defaultdict(list), 0
        for lesson in lessons:
            length = len(lesson.targets)
            alike[length, lesson.weight].append(range(first, first + length))
            first += length
        # Row numbers by place and text, for the texts of each length and weight.
        self.batches = [(np.array(texts).T, weight) for (_, weight), texts in alike.items()]

    def __call__(self, parameters: Array) -> tuple[float, Array]:
        weights, transitions = _unpack(parameters)
        scores = self.incidence @ weights
        loss = PENALTY / 2 * parameters @ parameters - (scores * self.targets).sum() - (transitions * self.steps).sum()
        errors, step_errors = -self.targets, -self.steps
        for rows, weight in self.batches:
            probabilities, expected_steps, normaliser = forward_backward(scores[rows], transitions)
            errors[rows] += weight * probabilities
            step_errors += weight * expected_steps
            loss += weight * normaliser
        return loss, np.vstack([self.incidence.T @ errors, step_errors]).ravel() + PENALTY * parameters
