"""Asks a very large text index about parts of its rows at once. SQLite uses one core for a query, and frees the GIL."""

import sqlite3
from concurrent.futures import ThreadPoolExecutor
from itertools import pairwise
from typing import Any

from catalog.index import text_store
from catalog.index.facet_index import latest_papers
from catalog.processes import usable_cores

PAPERS_A_PART = 200_000  # with fewer, a further connection costs a usual search more than it saves
_MOST_PARTS = min(usable_cores(), 4)


def row_of_each_part(store: sqlite3.Connection, table: str, query: str, **parameters: str | bytes) -> list[Any]:
    """`query` gives one row for the ids from :start to before :end. The parts come in the order of their ids."""
    count = max(min(latest_papers().size // PAPERS_A_PART, _MOST_PARTS), 1)
    (last,) = store.execute(f"SELECT coalesce(max(id), 0) FROM {table}_seen").fetchone() if count > 1 else (0,)
    edges = [last * part // count for part in range(count)] + [2**62]
    first, *others = ({**parameters, "start": start, "end": end} for start, end in pairwise(edges))
    if not others:
        return [store.execute(query, first).fetchone()]

    def ask_apart(part: dict[str, Any]) -> Any:
        with text_store.opened() as other:
            return other.execute(query, part).fetchone()

    with ThreadPoolExecutor(len(others)) as threads:
        rows = threads.map(ask_apart, others)
        return [store.execute(query, first).fetchone(), *rows]
