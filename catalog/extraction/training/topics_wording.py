"""Fitting a pruned TF-IDF model for each topic."""

from collections import Counter, defaultdict
from collections.abc import Sequence

import numpy as np
from scipy import sparse
from sklearn.feature_extraction import DictVectorizer
from sklearn.linear_model import LogisticRegression

from catalog.extraction.topics.evidence import Features
from catalog.extraction.topics.model import WordingModel

MIN_PAPERS_A_TERM = 8
MIN_PAPERS_A_TOPIC = 3
TERMS_A_TOPIC = 400
INVERSE_PENALTY = 2.0
UNSEEN_TOPIC_SCORE = -7.0


class WordingFitter:
    def __init__(self, topics: Sequence[str], papers: Sequence[Features], labels: Sequence[set[str]]) -> None:
        frequency = Counter(term for paper in papers for term in paper)
        vectorizer = DictVectorizer().fit(
            [{term: 1 for term, count in frequency.items() if count >= MIN_PAPERS_A_TERM}]
        )
        self.topics = list(topics)
        self.terms = vectorizer.feature_names_
        self.idf = np.log(len(papers) / np.array([frequency[term] for term in self.terms])) ** 0.5
        self.matrix = (vectorizer.transform(papers) @ sparse.diags(self.idf)).tocsr()
        self.labels = np.array([[topic in label for topic in topics] for label in labels])

    def fit(self, importance: Sequence[float]) -> WordingModel:
        """Papers count by their `importance`, and not at all where it is zero."""
        rows = np.flatnonzero(importance)
        matrix, labels, paper_weights = self.matrix[rows].tocsc(), self.labels[rows], np.array(importance)[rows]
        presence = sparse.diags(paper_weights) @ (matrix > 0).tocsr()
        overall = np.asarray(presence.sum(axis=0)).ravel() / paper_weights.sum()
        intercepts, weights = [], defaultdict(list)
        for place, label in enumerate(labels.T):
            if label.sum() < MIN_PAPERS_A_TOPIC:
                intercepts.append(UNSEEN_TOPIC_SCORE)
                continue
            inside = np.asarray(presence[label].sum(axis=0)).ravel() / paper_weights[label].sum()
            columns = _telling_terms(inside, overall)
            fitted = LogisticRegression(C=INVERSE_PENALTY, solver="liblinear", intercept_scaling=10, random_state=0)
            fitted.fit(matrix[:, columns], label, sample_weight=paper_weights)
            intercepts.append(round(float(fitted.intercept_[0]), 2))
            for column, weight in zip(columns, fitted.coef_[0] * self.idf[columns], strict=True):
                if abs(weight) >= 0.5:
                    weights[self.terms[column]].append((place, round(float(weight), 1)))
        return WordingModel(self.topics, intercepts, dict(sorted(weights.items())))


def _telling_terms(inside: np.ndarray, overall: np.ndarray) -> np.ndarray:
    """The terms whose share of a topic's papers differs most from their share of all papers."""
    divergence = (inside - overall) * np.log((inside + 0.003) / (overall + 0.003))
    return np.argsort(-divergence, kind="stable")[:TERMS_A_TOPIC]
