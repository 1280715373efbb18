"""Fitting the wording model: ridge regression from TF-IDF to all topics at once."""

from collections import Counter
from collections.abc import Mapping, Sequence

import numpy as np
from scipy import linalg, sparse
from sklearn.feature_extraction import DictVectorizer
from sklearn.preprocessing import normalize

from catalog.extraction.topics.wording import WEIGHT_STEP, WordingModel

MIN_PAPERS_A_TERM = 8
PENALTY = 3.0
MIN_WEIGHT = 0.02  # the many smaller ones would triple the file
_BLOCK = 500  # papers


class WordingFitter:
    """Solves the dual problem, as there are fewer papers than terms."""

    def __init__(self, papers: Sequence[Mapping[str, float]], targets: np.ndarray) -> None:
        frequency = Counter(term for paper in papers for term in paper)
        common = {term: 1 for term, count in frequency.items() if count >= MIN_PAPERS_A_TERM}
        vectorizer = DictVectorizer(dtype=np.float32).fit([common])
        self.terms = vectorizer.feature_names_
        self.idf = np.log([len(papers) / frequency[term] for term in self.terms]).round(1).astype(np.float32)
        self.matrix = normalize(vectorizer.transform(papers) @ sparse.diags(self.idf))
        transposed = self.matrix.T.tocsr()
        self.similarities = np.vstack(
            [(self.matrix[start : start + _BLOCK] @ transposed).toarray() for start in range(0, len(papers), _BLOCK)]
        )
        self.targets = targets

    def fit(self, importance: Sequence[float]) -> WordingModel:
        """Papers count by their `importance`, and not at all where it is zero."""
        rows = np.flatnonzero(importance)
        system = self.similarities[np.ix_(rows, rows)]
        system[np.diag_indices_from(system)] += PENALTY / np.array(importance)[rows]
        dual = linalg.cho_solve(linalg.cho_factor(system, overwrite_a=True), self.targets[rows])
        weights = self.matrix[rows].T @ dual
        steps = np.where(abs(weights) < MIN_WEIGHT, 0, weights / WEIGHT_STEP).round().clip(-127, 127).astype(np.int8)
        # Dropping small weights shifts every score; the intercepts shift them back.
        errors = self.targets[rows] - self.matrix[rows] @ (steps * np.float32(WEIGHT_STEP))
        intercepts = np.average(errors, axis=0, weights=np.array(importance)[rows]).astype(np.float32)
        return WordingModel(self.terms, self.idf, steps, intercepts)
