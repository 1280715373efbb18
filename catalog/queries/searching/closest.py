"""The papers and claims that are closest to a plain question, by meaning and by words together.

Which ones are close does not depend on any filter, so a facet's count is what choosing it gives. Of those that the
filters leave, the best are then ordered again by how well their phrases fit. perf/question_quality.py measures it.
"""

import math
from collections.abc import Iterable, Mapping

import numpy as np
from django.utils.functional import cached_property

from catalog.embedding.encoder import EncodedQuestion, Fit
from catalog.index.facet_index import FacetIndex
from catalog.index.ids import Array, Mask, first_by
from catalog.index.vector_index import UNRELATED, VectorIndex, current_vector_index
from catalog.queries.searching import search, search_cost
from catalog.queries.searching.identified import identified_papers
from catalog.queries.searching.question_words import QuestionWords
from catalog.text.query import Query, parse
from catalog.text.quotes import Span
from catalog.text.sentences import sentence_spans
from catalog.text.stop_words import is_a_question

FEW = 5  # so many exact matches come before the closest

_SPREAD = 0.085  # the standard deviation that a question's cosines are brought to, whatever the model
_MEANING_OF_WORDS = 0.6  # what a paper's share of the words says of its meaning, while it has no vector
_OF_WORDS, _OF_THE_TITLE, _OF_PHRASES = 1.3, 0.5, 3.3
_OF_A_SENTENCES_WORDS = 0.15  # beside its fit
_CLOSE = 0.45  # of the best scores
_BEST, _ROWS_FOR_EACH_BEST = 10, 20
_LEAST_SHARE = 0.5  # of the words, for a paper to be an answer by them alone
# To be very close: a high cosine, a fair one near the best scores, or the words. perf/news_quality.py measures these.
_HIGH_COSINE, _FAIR_COSINE, _NEAR_THE_BEST, _VERY_CLOSE_SHARE = 0.5, 0.4, 0.75, 0.4
_ORDERED_AGAIN = 60
_AHEAD = 1000  # more than any score


class Closeness:
    """The papers."""

    def __init__(self, facet_index: FacetIndex, question: str) -> None:
        self.facet_index = facet_index
        self.question = question
        self._fits: dict[int, Fit | None] = {}

    @cached_property
    def words(self) -> QuestionWords:
        return QuestionWords.of(self.facet_index, self.question)

    @cached_property
    def vectors(self) -> VectorIndex | None:
        return current_vector_index()

    @cached_property
    def exact(self) -> Mask:
        """What `q` would find, if it is only keywords. That a paper has every word of a sentence says little."""
        query = parse(self.question)
        if query.has_syntax or is_a_question(self.question) or search_cost.refusal(self.facet_index, query):
            return np.zeros(len(self.scores), bool)
        return self._matching(query)

    @cached_property
    def scores(self) -> Array:
        """By id. An average paper has about 0."""
        return self._paper_scores() * self._rows

    @cached_property
    def mask(self) -> Mask:
        """A broad question has many about as close as its best, and a narrow one few."""
        if " " not in self.question and self.exact.any() and identified_papers(parse(self.question)):
            return self.exact
        best = _best_of(self.scores, self._rows)
        return self._rows & ((self.scores > max(_CLOSE * best, 0)) | self.exact)

    @cached_property
    def is_very_close(self) -> Mask:
        """Of those in `mask`, by standards that hold even where the catalog has nothing on the subject."""
        return self.mask & (self.exact | self._very_close())

    @property
    def is_far_off(self) -> bool:
        """Whether even the closest has little to do with it. Words alone cannot tell."""
        if not (self._encoded and self.vectors) or not self.vectors.is_nearly_whole or self.exact.any():
            return False
        has_the_words = not self.words.lacks_some and self.words.of_papers.max() >= _LEAST_SHARE
        return not (has_the_words or (self._cosines >= UNRELATED).any())

    def leading(self, ids: Array) -> int:
        """How many exact matches come first among these."""
        count = int(np.count_nonzero(self.exact[ids]))
        return count if count <= FEW else 0

    def keys(self, ids: Array) -> Array:
        """The smallest is the best. A row that has no phrases yet keeps its place."""
        scores = self.scores[ids].astype(float) + _OF_THE_TITLE * self._is_titled(ids)
        if self.leading(ids):
            scores += _AHEAD * self.exact[ids]
        best = first_by(-scores, _ORDERED_AGAIN)
        fits = self._fits_of(ids[best])
        places = np.flatnonzero(~np.isnan(fits))
        again = scores[best[places]] + _OF_PHRASES * self._scale * fits[places]
        best[places] = best[places][np.argsort(-again, kind="stable")]
        scores[best] = 2 * _AHEAD + np.arange(len(best), 0, -1)
        return -scores

    def best_sentences(self, abstracts: Mapping[int, str]) -> dict[int, Span]:
        """By the id of a paper. None of one in which nothing fits."""
        self._read_fits(abstracts)
        return {pk: span for pk, text in abstracts.items() if (span := self._best_sentence(self._fits[pk], text))}

    def _best_sentence(self, fit: Fit | None, text: str) -> Span | None:
        fits = fit.by_sentence() if fit else {}
        least = min(fits.values(), default=0)
        scores = {
            (start, end): self._scale * fits.get(start, least)
            + _OF_A_SENTENCES_WORDS * self.words.of_text(text[start:end])
            for start, end in sentence_spans(text)
        }
        return max(scores, key=scores.__getitem__) if any(scores.values()) else None

    def _paper_scores(self) -> Array:
        """The square lets words count where most of them are there, and hardly where a few are by chance."""
        shares = self.words.of_papers
        return np.where(np.isnan(self._meaning), _MEANING_OF_WORDS * shares, self._meaning) + _OF_WORDS * shares**2

    def _very_close(self) -> Mask:
        has_the_words = self.words.of_papers * self.words.share_known >= _VERY_CLOSE_SHARE
        cosines, papers = self._cosines, self.facet_index.papers.everything
        scores = self._paper_scores() * papers
        is_near_the_best = (cosines >= _FAIR_COSINE) & (scores >= _NEAR_THE_BEST * _best_of(scores, papers))
        return (cosines >= _HIGH_COSINE) | is_near_the_best | (has_the_words & ~(cosines < UNRELATED))

    @property
    def _rows(self) -> Mask:
        return self.facet_index.papers.everything

    def _matching(self, query: Query) -> Mask:
        return search.papers_matching(self.facet_index, query)

    def _is_titled(self, ids: Array) -> Mask:
        return np.isin(ids, self.words.titled)

    def _fits_of(self, ids: Array) -> Array:
        self._read_fits(ids.tolist())
        return np.array([fit.of_whole() if (fit := self._fits[pk]) else np.nan for pk in ids.tolist()])

    def _read_fits(self, paper_ids: Iterable[int]) -> None:
        new = {pk for pk in paper_ids if pk not in self._fits}
        self._fits |= dict.fromkeys(new)
        if new and self.vectors and (encoded := self._encoded):
            for pk, phrases in self.vectors.phrases_of(new).items():
                self._fits[pk] = self.vectors.encoder.fit(encoded, phrases)

    @cached_property
    def _encoded(self) -> EncodedQuestion | None:
        if self.vectors and self.vectors.embedded and any(map(str.isalnum, self.question)):
            return self.vectors.encoder.question(self.question)
        return None

    @cached_property
    def _cosines(self) -> Array:
        size = self.facet_index.papers.size
        if self.vectors and self._encoded:
            return self.vectors.cosines(self._encoded.vector, size)
        return np.full(size, np.nan, np.float32)

    @cached_property
    def _scale(self) -> float:
        known = self._cosines[~np.isnan(self._cosines)]
        return _SPREAD / spread if len(known) and (spread := float(known.std())) > 1e-4 else 1

    @cached_property
    def _meaning(self) -> Array:
        known = self._cosines[~np.isnan(self._cosines)]
        return (self._cosines - known.mean()) * self._scale if len(known) else self._cosines


class ClaimCloseness(Closeness):
    """The claims: each by its paper, and by its own words and phrases."""

    @cached_property
    def scores(self) -> Array:
        claims = self.facet_index.claims
        shares = self.words.of_claims(claims.size)
        return (self._paper_scores().take(claims.parent) + _MEANING_OF_WORDS * shares + shares**2) * claims.everything

    def _very_close(self) -> Mask:
        return super()._very_close().take(self.facet_index.claims.parent)

    @property
    def _rows(self) -> Mask:
        return self.facet_index.claims.everything

    def _matching(self, query: Query) -> Mask:
        return search.claims_matching(self.facet_index, query)

    def _is_titled(self, ids: Array) -> Mask:
        return super()._is_titled(self.facet_index.claims.parent[ids])

    def _fits_of(self, ids: Array) -> Array:
        papers, starts = (self.facet_index.claims.columns[name][ids].tolist() for name in ("parent", "start"))
        self._read_fits(papers)
        by_paper = {pk: fit.by_sentence() for pk in set(papers) if (fit := self._fits[pk])}
        return np.array([by_paper.get(pk, {}).get(start, np.nan) for pk, start in zip(papers, starts, strict=True)])


def _best_of(scores: Array, rows: Mask) -> float:
    count = min(_BEST, math.ceil(np.count_nonzero(rows) / _ROWS_FOR_EACH_BEST)) or 1
    return float(np.partition(scores, -count)[-count:].mean())
