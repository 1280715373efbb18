"""Questions to the text index. Only words from catalog.text.search_words reach FTS5, and always in quotes."""

import json
import math
import sqlite3
from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np

from catalog.index.ids import Array, mask_of
from catalog.index.text_parts import row_of_each_part
from catalog.text.query import NameParts, Query, Term
from catalog.text.search_words import link_word

_WEIGHTS = {"papers": "5, 1, 3, 2, 1", "quotes": "1", "pages": "1"}  # of each column
_IN_THE_PART = "rowid >= :start AND rowid < :end"
_LARGE_COUNT = 500
_LAST_CHARACTER = "\U0010ffff"
_SCALE = 1e12  # whole numbers are quicker to hand over


class _LargeCounts:
    """Counting a common word is slow, so a process keeps large counts while the catalog has about the same size."""

    def __init__(self) -> None:
        self._size_class = 0
        self._counts: dict[Any, Any] = {}

    def at_size(self, total: int) -> dict[Any, Any]:
        if (size_class := round(math.log(total) * 20)) != self._size_class:
            self._size_class, self._counts = size_class, {}
        return self._counts


_papers_by_word, _occurrences_by_range = _LargeCounts(), _LargeCounts()


def in_papers(required: Iterable[list[Term]], columns: str = "") -> str:
    """An expression for one term of each list."""
    return " AND ".join(_any(_in_paper(term, columns) for term in terms) for terms in required)


def in_quotes(required: Iterable[list[Term]]) -> str:
    return " AND ".join(_any(map(_wordings, terms)) for terms in required)


def for_ranking(query: Query, table: str) -> str:
    """Words that stand together as they were typed count once more. Empty if nothing can be ranked."""
    required = [terms for terms in query.required if table == "papers" or not any(term.field for term in terms)]
    expression = in_papers(required) if table == "papers" else in_quotes(required)
    if query.plain_words and len(required) > 1:
        return f"({expression}) OR {_phrase([word for term in query.wanted for word in term.wordings[0]])}"
    return expression


def with_any(words: Iterable[str]) -> str:
    return _any(_phrase([word]) for word in words)


def matching(store: sqlite3.Connection, table: str, expression: str) -> Array:
    query = f"SELECT group_concat(rowid) FROM {table} WHERE {table} MATCH :words AND {_IN_THE_PART}"
    return np.concatenate([_numbers(ids) for (ids,) in row_of_each_part(store, table, query, words=expression)])


def scored(store: sqlite3.Connection, table: str, expression: str, only: Array | None = None) -> tuple[Array, Array]:
    """Ids and their BM25, where more is better."""
    score = f"CAST(max(bm25({table}, {_WEIGHTS[table]}) * -{_SCALE}, 0) AS INTEGER)"
    matches = f"SELECT rowid AS id, {score} AS score FROM {table} WHERE {table} MATCH :words AND {_IN_THE_PART}"
    parameters: dict[str, str | bytes] = {"words": expression}
    if only is not None:
        matches += " AND substr(:only, rowid + 1, 1) = x'01'"  # a mask is quicker to look into than a list
        parameters["only"] = mask_of(only, only.max(initial=0) + 1).tobytes()
    query = f"SELECT group_concat(id), group_concat(score) FROM ({matches} LIMIT -1)"
    parts = row_of_each_part(store, table, query, **parameters)
    ids, scores = (np.concatenate([_numbers(part) for part in column]) for column in zip(*parts, strict=True))
    return ids, scores / _SCALE


def papers_with_pages(store: sqlite3.Connection, expression: str = "") -> Array:
    """Those with a page of their PDF that matches, or with any."""
    query = "SELECT group_concat(DISTINCT paper) FROM pages_seen"
    if expression:
        query += " WHERE id IN (SELECT rowid FROM pages WHERE pages MATCH ?)"
    return _numbers(store.execute(query, [expression] if expression else []).fetchone()[0])


def scored_pages(store: sqlite3.Connection, expression: str) -> tuple[Array, Array, Array]:
    """Their ids, those of their papers, and their BM25."""
    ids, scores = scored(store, "pages", expression)
    query = "SELECT group_concat(coalesce(paper, 0)) FROM json_each(?) LEFT JOIN pages_seen s ON s.id = value"
    return ids, _numbers(store.execute(query, [str(ids.tolist())]).fetchone()[0]), scores


def papers_with_each(store: sqlite3.Connection, words: Iterable[str], total: int) -> dict[str, int]:
    kept = _papers_by_word.at_size(total)
    counts = {word: kept.get(word, 0) for word in words}
    unknown = json.dumps([word for word, count in counts.items() if not count], ensure_ascii=False)
    query = "SELECT json_group_object(value, (SELECT doc FROM words WHERE term = value)) FROM json_each(?)"
    counts |= json.loads(store.execute(query, [unknown]).fetchone()[0])
    kept |= {word: count for word, count in counts.items() if count and count >= _LARGE_COUNT}
    return {word: count for word, count in counts.items() if count}


def occurrences(store: sqlite3.Connection, word: str, is_prefix: bool, total: int) -> tuple[int, int]:
    """In how many papers, and how often. For a prefix, the sums over its words."""
    kept, ends = _occurrences_by_range.at_size(total), (word, word + _LAST_CHARACTER * is_prefix)
    query = "SELECT coalesce(sum(doc), 0), coalesce(sum(cnt), 0) FROM words WHERE term >= ? AND term <= ?"
    counts = kept.get(ends) or store.execute(query, ends).fetchone()
    if counts[0] >= _LARGE_COUNT:
        kept[ends] = counts
    return counts


def instances(store: sqlite3.Connection, table: str, word: str) -> Array:
    """The id of a row for each time that the word occurs in it."""
    query = f"SELECT group_concat(doc) FROM {table}_words WHERE term = ?"
    return _numbers(store.execute(query, [word]).fetchone()[0])


def text_digests(store: sqlite3.Connection, paper_ids: list[int] | None = None) -> tuple[Array, Array]:
    """The ids of these papers or of all, and the digests of their titles and abstracts."""
    query, parameters = "SELECT group_concat(paper), group_concat(digest) FROM texts", []
    if paper_ids is not None:
        query += " WHERE paper IN (SELECT value FROM json_each(?))"
        parameters.append(str(paper_ids))
    ids, digests = store.execute(query, parameters).fetchone()
    return _numbers(ids), _numbers(digests)


def times_of_each(store: sqlite3.Connection, words: Iterable[str], total: int) -> dict[str, int]:
    """How often those occur that any paper has."""
    return {word: times for word in words if (times := occurrences(store, word, False, total)[1])}


def _in_paper(term: Term, columns: str) -> str:
    if term.field == "author":
        return _any(map(_by_author, term.name_readings))
    if term.link:
        return f"({_wordings(term)} OR link: {_phrase([link_word(term.link)])})"
    columns = term.field or columns
    expression = f"{{{columns}}}: {_wordings(term)}" if columns else _wordings(term)
    if (not columns or "author" in columns) and term.spelled not in term.wordings:  # authors keep their final s
        return f"({expression} OR author: {_phrase(term.spelled, term.is_prefix)})"
    return expression


def _wordings(term: Term) -> str:
    return _any(_phrase(words, term.is_prefix) for words in term.wordings)


def _by_author(parts: NameParts) -> str:
    """In either order, and with a middle name between."""
    words = " ".join(_phrase([word], is_prefix) for word, is_prefix in parts)
    return f"author: NEAR({words}, {len(parts) - 1})"


def _phrase(words: Sequence[str], is_prefix: bool = False) -> str:
    return f'"{" ".join(words)}"' + "*" * is_prefix


def _any(expressions: Iterable[str]) -> str:
    return f"({' OR '.join(expressions)})"


def _numbers(listed: str | None) -> Array:
    return np.fromstring(listed or "", np.int64, sep=",")
