"""The text index: an SQLite file with FTS5 in the data folder, whichever database holds the catalog."""

import sqlite3
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any, TypeVar
from zlib import crc32

from django.conf import settings

from catalog.batching import batches
from catalog.index import journal
from catalog.index.ids import among
from catalog.models import Claim, Paper
from catalog.text import tokens

T = TypeVar("T")

_FILE_NAME = "search-1.sqlite3"  # a change to the schema or to catalog.text.tokens needs a new number
_BATCH_SIZE = 2000
_PATIENCE = 900  # seconds, for another process that is rebuilding it
# Two words that nobody searches for, so that one author's family name is not near the next one's first name.
_BETWEEN_AUTHORS = " 0zq 0zq "
_TOKENIZER = "tokenize = \"ascii tokenchars '+#'\""
_COLUMNS = {"papers": "title, abstract, author", "quotes": "quote"}


def path() -> Path:
    return Path(settings.DATA_DIR) / "cache" / _FILE_NAME


def ask(question: Callable[[sqlite3.Connection], T]) -> T:
    """Brings the index up to date first. One that is damaged is made anew."""
    try:
        with _up_to_date() as store:
            return question(store)
    except sqlite3.DatabaseError as error:
        if getattr(error, "sqlite_errorcode", 0) & 0xFF not in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB):
            raise
    for file in path().parent.glob(f"{_FILE_NAME}*"):
        file.unlink(missing_ok=True)
    with _up_to_date() as store:
        return question(store)


def update() -> None:
    ask(lambda store: None)


@contextmanager
def _up_to_date() -> Iterator[sqlite3.Connection]:
    """Opened for each use, so that the file may be deleted at any time."""
    path().parent.mkdir(exist_ok=True)
    with closing(sqlite3.connect(path(), timeout=_PATIENCE, isolation_level=None)) as store:
        store.execute("PRAGMA mmap_size = 2000000000")
        if _position(store) != journal.head():
            store.execute("PRAGMA journal_mode = WAL")
            store.execute("PRAGMA synchronous = NORMAL")
            store.execute("BEGIN IMMEDIATE")
            with journal.one_moment():
                _catch_up(store)
            store.execute("COMMIT")
        yield store


def _position(store: sqlite3.Connection) -> journal.Position | None:
    if not store.execute("SELECT 1 FROM sqlite_master WHERE name = 'position'").fetchone():
        return None
    return store.execute("SELECT id, token FROM position").fetchone()


def _catch_up(store: sqlite3.Connection) -> None:
    head, position = journal.head(), _position(store)
    if position == head:  # someone else did it meanwhile
        return
    if position is None:
        _create_tables(store)
    if (touched := journal.touched_since(position)) is not None:
        paper_ids = set(touched.get(journal.PAPER, ()))
    else:
        paper_ids = {*Paper.objects.values_list("pk", flat=True)}
        paper_ids.update(pk for (pk,) in store.execute("SELECT id FROM papers_seen"))
    for batch in batches(sorted(paper_ids), _BATCH_SIZE):
        _index_papers(store, batch)
        _index_quotes(store, batch)
    store.execute("DELETE FROM position")
    store.execute("INSERT INTO position VALUES (?, ?)", head)


def _create_tables(store: sqlite3.Connection) -> None:
    for table, columns in _COLUMNS.items():
        store.execute(f"CREATE VIRTUAL TABLE {table} USING fts5({columns}, {_TOKENIZER})")
        store.execute(f"INSERT INTO {table} ({table}, rank) VALUES ('hashsize', 16000000)")  # fewer, larger writes
        store.execute(f"CREATE TABLE {table}_seen (id INTEGER PRIMARY KEY, paper INTEGER, digest INTEGER)")
        store.execute(f"CREATE INDEX {table}_by_paper ON {table}_seen (paper)")
    store.execute("CREATE VIRTUAL TABLE words USING fts5vocab(papers, row)")
    store.execute("CREATE TABLE position (id INTEGER, token INTEGER)")


def _index_papers(store: sqlite3.Connection, paper_ids: list[int]) -> None:
    papers = Paper.objects.filter(pk__in=among(paper_ids)).order_by("pk")
    rows = [
        (pk, pk, title, abstract or "", _BETWEEN_AUTHORS.join(author["name"] for author in authors))
        for pk, title, abstract, authors in papers.values_list("pk", "plain_title", "text__plain", "authors")
    ]
    store.executemany(
        "INSERT INTO papers (rowid, title, abstract, author) VALUES (?, ?, ?, ?)",
        (
            (pk, tokens.singular(title), tokens.singular(abstract), tokens.spelled(names))
            for pk, _, title, abstract, names in _news(store, "papers", paper_ids, rows)
        ),
    )


def _index_quotes(store: sqlite3.Connection, paper_ids: list[int]) -> None:
    rows = list(Claim.objects.filter(paper__in=among(paper_ids)).order_by("pk").values_list("pk", "paper", "quote"))
    store.executemany(
        "INSERT INTO quotes (rowid, quote) VALUES (?, ?)",
        ((pk, tokens.singular(quote)) for pk, _, quote in _news(store, "quotes", paper_ids, rows)),
    )


def _news(store: sqlite3.Connection, table: str, paper_ids: list[int], rows: list[Any]) -> list[Any]:
    """Of these papers' rows, each of which begins with its id and its paper's, those that the table lacks.

    What is outdated is taken out of it. Most writes change no text, and the digests show that.
    """
    digests = {row[0]: crc32("\0".join(map(str, row)).encode()) for row in rows}
    listed = "(SELECT value FROM json_each(?))"
    query = f"SELECT id, digest FROM {table}_seen WHERE paper IN {listed} OR id IN {listed} ORDER BY id"
    seen = dict(store.execute(query, [str(paper_ids), str(list(digests))]))
    outdated = [(pk,) for pk, digest in seen.items() if digests.get(pk) != digest]
    store.executemany(f"DELETE FROM {table} WHERE rowid = ?", outdated)
    store.executemany(f"DELETE FROM {table}_seen WHERE id = ?", outdated)
    new = [row for row in rows if seen.get(row[0]) != digests[row[0]]]
    store.executemany(f"INSERT INTO {table}_seen VALUES (?, ?, ?)", ((*row[:2], digests[row[0]]) for row in new))
    return new
