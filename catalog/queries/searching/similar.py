"""Papers like one paper, a set of them or a pasted text: by their vectors, and by the rare words that they share."""

import math
import sqlite3
from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import permutations

import numpy as np
from django.db.models import QuerySet
from django.db.models.expressions import RawSQL

from catalog.index import text_search, text_store
from catalog.index.best_matches import best_matches
from catalog.index.facet_index import FacetIndex
from catalog.index.ids import Array, Mask, among, first_by, mask_of
from catalog.index.name_table import Name
from catalog.index.vector_index import UNRELATED, VectorIndex, current_vector_index
from catalog.models import Paper
from catalog.queries.prepared import prepared
from catalog.text.key_words import KeyWords, key_words

MAX_EXAMPLES = 200
_WORDS_WEIGHED = 200
_WORDS_SEARCHED = 25
_CANDIDATES, _CANDIDATES_FOR_EACH_SHOWN = 100, 10  # whichever is less
_NEAREST_FOR_EACH_SHOWN = 4  # vectors choose better, so fewer will do
_MATCHES_A_CANDIDATE = 250  # the rarest words go first, and common ones add little but time
_LEAST_SHARED_WORDS = 3
_LEAST_NEARNESS = 1.5  # standard deviations, for a paper that shares fewer words
_OF_WORDS = 30  # the same, for sharing all the words
_OF_WORDS_IN_SCREENING = 0.5  # beside the vectors, each in standard deviations
_MOST_PAPERS_FOR_ONE = 200_000  # among more, words find one paper's neighbours sooner and nearly as well
_BONUS = 0.1  # for each shared topic or benchmark
_USUAL_LENGTH = 100  # key words


@dataclass(frozen=True, slots=True)
class Neighbour:
    pk: int
    score: float
    terms: list[str]
    topics: list[Name]
    benchmarks: list[Name]
    cosine: float | None = None  # of the vectors, if they were used


def similar_to(facet_index: FacetIndex, examples: Mask, limit: int) -> list[Neighbour]:
    """The best first, and none of the examples themselves. Of many examples, an even sample is read."""
    ids = np.flatnonzero(examples)
    if not len(ids):
        return []
    is_too_dear = len(ids) == 1 and facet_index.papers.size > _MOST_PAPERS_FOR_ONE
    vectors = None if is_too_dear else _usable_vectors(patience=0)
    cosines = _cosines(vectors, vectors.vectors_of(_evenly(ids)), len(examples)) if vectors else None
    return _neighbours(facet_index, _sample(ids), cosines, examples, limit)


def similar_to_text(
    facet_index: FacetIndex, text: str, limit: int, title: str = "", without: Iterable[int] = ()
) -> list[Neighbour]:
    """Such as an abstract that is not in the catalog. `without` has the ids of papers to leave out."""
    vectors, size = _usable_vectors(), facet_index.papers.size
    cosines = _cosines(vectors, _vector_of(vectors, text, title), size) if vectors else None
    return _neighbours(facet_index, [key_words(title, text)], cosines, np.zeros(size, bool), limit, without)


def word_cosines(facet_index: FacetIndex, text: KeyWords, ids: Iterable[int]) -> dict[int, float]:
    """From 0 to 1, how far each paper has the text's words, with rare ones counting more."""
    texts, total = _texts(np.fromiter(ids, np.int64)), int(np.count_nonzero(facet_index.papers.everything))
    words = set(text.counts).union(*(each.counts for each in texts.values()))
    having = text_store.ask(lambda store: text_search.papers_with_each(store, words, max(total, 1)))

    def unit_vector(of: KeyWords) -> dict[str, float]:
        weights = {w: (1 + math.log(n)) * math.log(1 + total / having.get(w, 1)) for w, n in of.counts.items()}
        length = math.hypot(*weights.values()) or 1
        return {word: weight / length for word, weight in weights.items()}

    own = unit_vector(text)
    return {pk: sum(own.get(w, 0) * weight for w, weight in unit_vector(each).items()) for pk, each in texts.items()}


def likeness(facet_index: FacetIndex, examples: Array, keywords: list[str], ids: Array) -> Array:
    """For each of the ids, more the liker it is to the examples. The keywords count as one more example."""
    texts = [*_sample(examples), key_words(". ".join(keywords), "")]
    by_id = np.zeros(max(facet_index.papers.size, ids.max(initial=0) + 1))
    if not (len(ids) and any(text.counts for text in texts)):
        return by_id[ids]
    total = int(np.count_nonzero(facet_index.papers.everything))

    def search(store: sqlite3.Connection) -> tuple[Array, Array]:
        words = _searched(*_weights(store, texts, total), _CANDIDATES)
        return text_search.scored(store, "papers", text_search.with_any(words), ids)

    found, scores = text_store.ask(search)
    by_id[found] = scores
    if not (vectors := current_vector_index(patience=0)):
        return by_id[ids]
    known = np.vstack([vectors.vectors_of(examples), *([_vector_of(vectors, ", ".join(keywords))] if keywords else [])])
    if (cosines := _cosines(vectors, known, len(by_id))) is None:
        return by_id[ids]
    by_words, by_vectors = _standardised(by_id[ids]), _standardised(cosines[ids])
    return np.where(np.isnan(by_vectors), by_words, by_vectors) + _OF_WORDS_IN_SCREENING * by_words


def _usable_vectors(**waiting: float) -> VectorIndex | None:
    """While many papers wait, words alone decide."""
    vectors = current_vector_index(**waiting)
    return vectors if vectors and vectors.is_nearly_whole else None


def _vector_of(vectors: VectorIndex, text: str, title: str = "") -> Array:
    vector = np.frombuffer(vectors.encoder.text(title, text).vector, np.int8)[None].astype(np.float32)
    return vector / np.linalg.norm(vector)


def _cosines(vectors: VectorIndex, examples: Array, size: int) -> Array | None:
    """Of each paper to the mean of these vectors. NaN for one that has none."""
    if not len(examples):
        return None
    mean = examples.mean(axis=0)
    return vectors.cosines(mean / np.linalg.norm(mean), size)


def _standardised(values: Array) -> Array:
    known = values[~np.isnan(values)]
    return (values - known.mean()) / (known.std() or 1) if len(known) else values


def _neighbours(
    facet_index: FacetIndex,
    texts: list[KeyWords],
    cosines: Array | None,
    examples: Mask,
    limit: int,
    without: Iterable[int] = (),
) -> list[Neighbour]:
    total, others = int(np.count_nonzero(facet_index.papers.everything)), facet_index.papers.everything & ~examples
    nearness = None if cosines is None else _standardised(np.where(others, cosines, np.nan))
    others &= ~mask_of(without, len(others))

    def search(store: sqlite3.Connection) -> tuple[dict[str, float], Array]:
        weights, having = _weights(store, texts, max(total, 1))
        if nearness is None:
            wanted = max(min(_CANDIDATES, _CANDIDATES_FOR_EACH_SHOWN * limit), limit)
            return weights, best_matches(store, _searched(weights, having, wanted), others, wanted)
        found = np.flatnonzero(~np.isnan(nearness) & others)
        return weights, found[first_by(-nearness[found], _NEAREST_FOR_EACH_SHOWN * limit)]

    weights, candidates = text_store.ask(search)
    topics, benchmarks = (_shared(facet_index, kind, examples, candidates) for kind in ("topic", "benchmark"))
    pairs, whole = set().union(*(text.pairs() for text in texts)), sum(weights.values()) or 1

    scored = []
    for pk, text in _texts(candidates).items():
        damping = 0.4 + 0.8 * text.counts.total() / _USUAL_LENGTH
        shared = {word: weights[word] * n / (n + damping) for word, n in text.counts.items() if word in weights}
        near = 0 if nearness is None else float(nearness[pk])
        is_near = cosines is not None and near >= _LEAST_NEARNESS and cosines[pk] >= UNRELATED
        if is_near or len(shared) >= min(_LEAST_SHARED_WORDS, len(weights) or 1):
            score = sum(shared.values()) * (1 + _BONUS * min(len(topics[pk]) + len(benchmarks[pk]), 3))
            scored.append((score if nearness is None else near + _OF_WORDS * score / whole, pk, shared, text))
    return [
        Neighbour(
            pk,
            score,
            _terms(shared, text, pairs),
            topics[pk][:3],
            benchmarks[pk][:3],
            None if cosines is None else float(cosines[pk]),
        )
        for score, pk, shared, text in sorted(scored, key=lambda each: (-each[0], each[1]))[:limit]
    ]


def _sample(ids: Array) -> list[KeyWords]:
    return list(_texts(_evenly(ids)).values())


def _evenly(ids: Array) -> Array:
    return ids[:: math.ceil(len(ids) / MAX_EXAMPLES) or 1]


def _texts(ids: Array) -> dict[int, KeyWords]:
    return {pk: key_words(title, abstract or "") for pk, title, abstract in _titles_and_abstracts(among(ids))}


@prepared
def _titles_and_abstracts(ids: RawSQL) -> QuerySet:
    return Paper.objects.filter(pk__in=ids).values_list("pk", "plain_title", "text__plain")


def _weights(store: sqlite3.Connection, texts: list[KeyWords], total: int) -> tuple[dict[str, float], dict[str, int]]:
    """How much each word of the texts weighs, and how many papers have it."""
    use: dict[str, float] = defaultdict(float)
    for text in texts:
        for word, count in text.counts.items():
            use[word] += 1 + math.log(count)
    having = text_search.papers_with_each(store, sorted(use, key=use.__getitem__, reverse=True)[:_WORDS_WEIGHED], total)
    return {word: use[word] * math.log(1 + total / papers) ** 2 for word, papers in having.items()}, having


def _searched(weights: dict[str, float], having: dict[str, int], candidates: int) -> list[str]:
    """The weightiest words."""
    words: list[str] = []
    most = candidates * _MATCHES_A_CANDIDATE
    for word in sorted(weights, key=weights.__getitem__, reverse=True)[:_WORDS_SEARCHED]:
        if len(words) < _LEAST_SHARED_WORDS or sum(having[each] for each in (*words, word)) <= most:
            words.append(word)
    return words or [""]


def _shared(facet_index: FacetIndex, kind: str, examples: Mask, candidates: Array) -> dict[int, list[Name]]:
    """By candidate, what it has in common with the examples, the commonest among those first. Areas say too little."""
    relation, names = facet_index.papers.relations[kind], facet_index.names[kind]
    counts = Counter(relation.values[examples.take(relation.owners)].tolist())
    shared, is_candidate = defaultdict(list), mask_of(candidates, facet_index.papers.size)
    for value, _ in counts.most_common():
        if value not in names.children:
            owners = relation.owners_of(value)
            for paper in owners[is_candidate[owners]].tolist():
                shared[paper].append(names.rows[value])
    return shared


def _terms(shared: dict[str, float], text: KeyWords, pairs: set[tuple[str, str]]) -> list[str]:
    """The weightiest words, joined where they make a phrase on both sides."""
    words = sorted(shared, key=shared.__getitem__, reverse=True)[:12]
    terms: dict[str, tuple[str, ...]] = {word: (word,) for word in words}
    common, spellings = pairs & text.pairs(), text.spellings()
    for pair in permutations(words, 2):
        if pair in common and all(len(terms[word]) == 1 for word in pair):
            terms |= dict.fromkeys(pair, pair)
    return [" ".join(map(spellings.__getitem__, term)) for term in dict.fromkeys(terms.values())][:5]
