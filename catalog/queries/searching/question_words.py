"""How much of a question each paper or claim has in its words: BM25 over stems, as a share of the most there is."""

import math
import sqlite3
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from catalog.index import text_search, text_store
from catalog.index.facet_index import FacetIndex
from catalog.index.ids import Array
from catalog.text import search_words, stop_words
from catalog.text.query import Term
from catalog.text.word_forms import forms_of, stem

_SATURATION = 1.2  # BM25's k1
_RARITY_COUNTS = 0.6  # less than in BM25: a paraphrase has rare words that its paper lacks
# The rarest words are read first, and the commonest add little but time.
_MAX_OCCURRENCES, _MAX_OCCURRENCES_A_PAPER = 100_000, 1.1
_LONGEST_NAME = 6  # words
_FILED_UNDER = {"benchmark": "benchmark", "method": "method or baseline", "topic": "topic", "tag": "tag"}


@dataclass(frozen=True, slots=True)
class Word:
    forms: frozenset[str]  # those that the catalog has
    weight: float


@dataclass(frozen=True)
class QuestionWords:
    words: list[Word]  # their weights add up to 1
    of_papers: Array  # by id, from 0 to 1
    lacks_some: bool  # whether a word of the question is in no paper
    titled: Array  # the ids of the papers that have them all in their title
    share_known: float = 1  # of the question's words, those that some paper has

    @classmethod
    def of(cls, facet_index: FacetIndex, question: str) -> "QuestionWords":
        return text_store.ask(lambda store: _read(store, facet_index, question))

    @property
    def terms(self) -> list[Term]:
        """For highlighting."""
        terms = (Term(form, is_quoted=True) for word in self.words for form in sorted(word.forms))
        return [term for term in terms if term.spelled]  # not the "++" of C++

    def of_claims(self, size: int) -> Array:
        def read(store: sqlite3.Connection) -> Array:
            shares = np.zeros(size, np.float32)
            for word in self.words:
                shares += word.weight * _saturated(_counts(store, "quotes", word.forms, size))
            return shares

        return text_store.ask(read)

    def of_text(self, text: str) -> float:
        present = set(search_words.singular(text).split())
        return sum(word.weight for word in self.words if not word.forms.isdisjoint(present))


def _read(store: sqlite3.Connection, facet_index: FacetIndex, question: str) -> QuestionWords:
    size, total = facet_index.papers.size, max(int(np.count_nonzero(facet_index.papers.everything)), 1)
    spelled = search_words.spelled(question).split()
    wanted = [word for word in spelled if word not in stop_words.OF_QUESTIONS] or spelled
    times: dict[str, dict[str, int]] = defaultdict(dict)  # by stem and form
    for word in wanted:
        times[stem(word)] |= text_search.times_of_each(store, forms_of(word), total)
    filed = defaultdict(list)
    for words, papers in _names_in(facet_index, spelled):
        for word in words:
            filed[stem(word)].append(papers)

    found: list[Word] = []
    budget, shares = max(_MAX_OCCURRENCES, _MAX_OCCURRENCES_A_PAPER * total), np.zeros(size, np.float32)
    for own, forms in sorted(times.items(), key=lambda each: sum(each[1].values())):
        budget -= sum(forms.values())
        if budget < 0 and found:
            break
        counts = _counts(store, "papers", frozenset(forms), size)
        for papers in filed[own]:
            counts[papers] = np.maximum(counts[papers], 1)
        if having := int(np.count_nonzero(counts)):
            weight = math.log(1 + (max(total - having, 0) + 0.5) / (having + 0.5)) ** _RARITY_COUNTS
            found.append(Word(frozenset(forms), weight))
            shares += weight * _saturated(counts)
    whole = sum(word.weight for word in found) or 1
    found = [Word(word.forms, word.weight / whole) for word in found]
    known = sum(map(bool, times.values())) / len(times) if times else 1
    return QuestionWords(found, shares / whole, known < 1, _titled(store, list(times.values()), size), known)


def _titled(store: sqlite3.Connection, forms: list[dict[str, int]], size: int) -> Array:
    if not forms or not all(forms):
        return np.zeros(0, np.int64)
    ids = text_search.matching(store, "papers", " AND ".join(f"title: {text_search.with_any(each)}" for each in forms))
    return ids[ids < size]


def _names_in(facet_index: FacetIndex, words: list[str]) -> Iterator[tuple[list[str], Array]]:
    """Each run of words that is a name or alias, with the papers that are filed under it: they say it in some way."""
    for start in range(len(words)):
        for end in range(start + 1, min(start + _LONGEST_NAME, len(words)) + 1):
            run = words[start:end]
            if stop_words.OF_QUESTIONS.isdisjoint((run[0], run[-1])):
                typed = " ".join(run)
                for kind, relation in _FILED_UNDER.items():
                    names = facet_index.names[kind]
                    if name := names.named(typed) or (kind == "topic" and names.named(typed.removesuffix("s"))):
                        yield run, facet_index.papers.relations[relation].owners_of(name.pk)


def _counts(store: sqlite3.Connection, table: str, forms: frozenset[str], size: int) -> Array:
    ids = np.concatenate([np.zeros(0, np.int64), *(text_search.instances(store, table, form) for form in forms)])
    return np.bincount(ids, minlength=size)[:size].astype(np.float32)


def _saturated(counts: Array) -> Array:
    return counts / (counts + np.float32(_SATURATION))
