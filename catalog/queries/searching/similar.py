"""Papers like one paper, or like a set of them, by the rare words that they share."""

import math
import sqlite3
from collections import Counter, defaultdict
from dataclasses import dataclass
from itertools import permutations

import numpy as np

from catalog.index import text_search, text_store
from catalog.index.facet_index import FacetIndex
from catalog.index.ids import Array, Mask, among, first_by, mask_of
from catalog.index.name_table import Name
from catalog.models import Paper
from catalog.text.key_words import KeyWords, key_words

MAX_EXAMPLES = 200
_WORDS_WEIGHED = 200
_WORDS_SEARCHED = 25
_CANDIDATES, _CANDIDATES_FOR_EACH_SHOWN = 100, 10  # whichever is less
_MATCHES_A_CANDIDATE = 250  # the rarest words go first, and common ones add little but time
_LEAST_SHARED_WORDS = 3
_BONUS = 0.1  # for each shared topic or benchmark
_USUAL_LENGTH = 100  # key words


@dataclass(frozen=True, slots=True)
class Neighbour:
    pk: int
    score: float
    terms: list[str]
    topics: list[Name]
    benchmarks: list[Name]


def similar_to(facet_index: FacetIndex, examples: Mask, limit: int) -> list[Neighbour]:
    """The best first, and none of the examples themselves. Of many examples, an even sample is read."""
    ids = np.flatnonzero(examples)
    if not len(ids):
        return []
    texts = _sample(ids)
    total = int(np.count_nonzero(facet_index.papers.everything))
    wanted = max(min(_CANDIDATES, _CANDIDATES_FOR_EACH_SHOWN * limit), limit)
    weights, found, scores = text_store.ask(lambda store: _search(store, texts, total, wanted))
    is_other = (found < len(examples)) & (facet_index.papers.everything & ~examples).take(found, mode="clip")
    candidates = found[is_other][first_by(-scores[is_other], wanted)]
    topics, benchmarks = (_shared(facet_index, kind, examples, candidates) for kind in ("topic", "benchmark"))
    pairs = set().union(*(text.pairs() for text in texts))

    scored = []
    for pk, text in _texts(candidates).items():
        damping = 0.4 + 0.8 * text.counts.total() / _USUAL_LENGTH
        shared = {word: weights[word] * n / (n + damping) for word, n in text.counts.items() if word in weights}
        if len(shared) >= min(_LEAST_SHARED_WORDS, len(weights)):
            score = sum(shared.values()) * (1 + _BONUS * min(len(topics[pk]) + len(benchmarks[pk]), 3))
            scored.append((score, pk, shared, text))
    return [
        Neighbour(pk, score, _terms(shared, text, pairs), topics[pk][:3], benchmarks[pk][:3])
        for score, pk, shared, text in sorted(scored, key=lambda each: (-each[0], each[1]))[:limit]
    ]


def likeness(facet_index: FacetIndex, examples: Array, keywords: list[str], ids: Array) -> Array:
    """For each of the ids, more the liker it is to the examples. The keywords count as one more example."""
    texts = [*_sample(examples), key_words(". ".join(keywords), "")]
    by_id = np.zeros(max(facet_index.papers.size, ids.max(initial=0) + 1))
    if len(ids) and any(text.counts for text in texts):
        total = int(np.count_nonzero(facet_index.papers.everything))
        _, found, scores = text_store.ask(lambda store: _search(store, texts, total, _CANDIDATES, ids))
        by_id[found] = scores
    return by_id[ids]


def _sample(ids: Array) -> list[KeyWords]:
    return list(_texts(ids[:: math.ceil(len(ids) / MAX_EXAMPLES) or 1]).values())


def _texts(ids: Array) -> dict[int, KeyWords]:
    rows = Paper.objects.filter(pk__in=among(ids)).values_list("pk", "plain_title", "text__plain")
    return {pk: key_words(title, abstract or "") for pk, title, abstract in rows}


def _search(
    store: sqlite3.Connection, texts: list[KeyWords], total: int, candidates: int, only: Array | None = None
) -> tuple[dict[str, float], Array, Array]:
    """How much each word of the texts weighs, and the papers that have the weightiest, with their scores."""
    use: dict[str, float] = defaultdict(float)
    for text in texts:
        for word, count in text.counts.items():
            use[word] += 1 + math.log(count)
    having = text_search.papers_with_each(store, sorted(use, key=use.__getitem__, reverse=True)[:_WORDS_WEIGHED], total)
    weights = {word: use[word] * math.log(1 + total / papers) ** 2 for word, papers in having.items()}
    words: list[str] = []
    most = candidates * _MATCHES_A_CANDIDATE
    for word in sorted(weights, key=weights.__getitem__, reverse=True)[:_WORDS_SEARCHED]:
        if len(words) < _LEAST_SHARED_WORDS or sum(having[each] for each in (*words, word)) <= most:
            words.append(word)
    return weights, *text_search.scored(store, "papers", text_search.with_any(words or [""]), only)


def _shared(facet_index: FacetIndex, kind: str, examples: Mask, candidates: Array) -> dict[int, list[Name]]:
    """By candidate, what it has in common with the examples, the commonest among those first. Areas say too little."""
    relation, names = facet_index.papers.relations[kind], facet_index.names[kind]
    counts = Counter(relation.tally(examples).as_dict())
    shared = defaultdict(list)
    is_candidate = mask_of(candidates, facet_index.papers.size).take(relation.owners)
    pairs = zip(relation.owners[is_candidate].tolist(), relation.values[is_candidate].tolist(), strict=True)
    for paper, value in sorted(pairs, key=lambda pair: -counts[pair[1]]):
        if counts[value] and value not in names.children:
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
