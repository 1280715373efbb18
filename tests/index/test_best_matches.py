import random
import sqlite3
from contextlib import closing

import numpy as np
import pytest

from catalog.index import best_matches, text_search, text_tables
from catalog.index.ids import first_by


@pytest.mark.parametrize("scored_at_first", [1, 20])
def test_the_best_are_those_that_scoring_all_would_give(monkeypatch, scored_at_first):
    monkeypatch.setattr(best_matches, "_SCORED_FOR_EACH_WANTED", scored_at_first)
    rng, words = random.Random(1), [f"w{number}" for number in range(60)]

    def text(length):
        return " ".join(rng.choices(words, [1 / rank for rank in range(1, 61)], k=length))

    with closing(sqlite3.connect(":memory:")) as store:
        text_tables.create(store)
        for pk in range(1, 401):
            row = pk, text(2), text(rng.randint(1, 30))
            store.execute("INSERT INTO papers (rowid, title, abstract) VALUES (?, ?, ?)", row)
            store.execute("INSERT INTO papers_seen (id) VALUES (?)", [pk])
        allowed = np.arange(390) % 7 > 0  # the index is ahead of it
        for searched in (["absent"], ["w0"], *(rng.sample(words, 6) for _ in range(20))):
            ids, scores = text_search.scored(store, "papers", text_search.with_any(searched), np.flatnonzero(allowed))
            assert best_matches.best_matches(store, searched, allowed, 5).tolist() == ids[first_by(-scores, 5)].tolist()
