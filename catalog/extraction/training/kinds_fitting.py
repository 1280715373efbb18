"""Fitting the conditional random field that gives each sentence its kind."""

from collections import Counter, defaultdict
from collections.abc import Sequence

import numpy as np
from scipy.optimize import minimize
from scipy.sparse import csr_matrix

from catalog.extraction.kinds.chain import Array, forward_backward
from catalog.extraction.kinds.features import sentence_features
from catalog.extraction.kinds.model import KINDS, Model
from catalog.extraction.training.kinds_examples import Example

MIN_OCCURRENCES = 3
PENALTY = 3.0
ITERATIONS = 80


def fit(examples: Sequence[Example]) -> Model:
    rows = [features for example in examples for features in sentence_features(example.sentences)]
    occurrences = Counter(feature for row in rows for feature in row)
    features = sorted(feature for feature, count in occurrences.items() if count >= MIN_OCCURRENCES)
    objective = _Objective(_incidence(rows, features), examples)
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

    def __init__(self, incidence: csr_matrix, examples: Sequence[Example]) -> None:
        self.incidence = incidence
        self.labels = np.eye(len(KINDS))[[KINDS.index(kind) for example in examples for kind in example.kinds]]
        by_length, first = defaultdict(list), 0
        for example in examples:
            by_length[len(example.kinds)].append(range(first, first + len(example.kinds)))
            first += len(example.kinds)
        self.batches = [np.array(texts).T for texts in by_length.values()]  # row numbers, by place and text
        self.steps = sum(self.labels[rows[:-1].ravel()].T @ self.labels[rows[1:].ravel()] for rows in self.batches)

    def __call__(self, parameters: Array) -> tuple[float, Array]:
        weights, transitions = _unpack(parameters)
        scores = self.incidence @ weights
        loss = PENALTY / 2 * parameters @ parameters - (scores * self.labels).sum() - (transitions * self.steps).sum()
        errors, step_errors = -self.labels, -self.steps
        for rows in self.batches:
            probabilities, expected_steps, normaliser = forward_backward(scores[rows], transitions)
            errors[rows] += probabilities
            step_errors += expected_steps
            loss += normaliser
        return loss, np.vstack([self.incidence.T @ errors, step_errors]).ravel() + PENALTY * parameters
