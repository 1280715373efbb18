"""The text index: an SQLite file with FTS5 in the data folder, whichever database holds the catalog."""

import sqlite3
import threading
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path
from typing import Any, TypeVar
from zlib import crc32

from django.conf import settings

from catalog.batching import batches
from catalog.index import journal
from catalog.index.ids import among
from catalog.models import Claim, Paper
from catalog.outages import outage_behind
from catalog.text import search_words

T = TypeVar("T")

_FILE_NAME = "search-1.sqlite3"  # a change to the schema or to catalog.text.search_words needs a new number
_BATCH_SIZE = 2000
_SECOND_CHANCES = 3
_PATIENCE = 900  # seconds, for another process that is rebuilding it
# Two words that nobody searches for, so that one author's family name is not near the next one's first name.
_BETWEEN_AUTHORS = " 0zq 0zq "
_TOKENIZER = "tokenize = \"ascii tokenchars '+#'\""
_COLUMNS = {"papers": "title, abstract, author", "quotes": "quote"}
_opening = threading.RLock()


def path() -> Path:
    return Path(settings.DATA_DIR) / "cache" / _FILE_NAME


def ask(question: Callable[[sqlite3.Connection], T]) -> T:
    """Brings the index up to date first. One that is damaged, or deleted while it is open, is made anew."""
    for _ in range(_SECOND_CHANCES):
        file_before = _file_number()
        try:
            with _up_to_date() as store:
                return question(store)
        except (sqlite3.DatabaseError, FileNotFoundError) as error:
            if file_before and _file_number() == file_before:  # else it was deleted meanwhile, or is being made anew
                if _shows_damage(error):
                    _discard()
                elif getattr(error, "sqlite_errorcode", 0) != sqlite3.SQLITE_CANTOPEN:  # a number may be used again
                    raise
    with _up_to_date() as store:
        return question(store)


def update() -> None:
    ask(lambda store: None)


def rebuild() -> None:
    _discard()
    update()


def papers_amiss() -> int:
    """Compares all of the index with the catalog. If the file is damaged, every paper is."""
    try:
        with _up_to_date() as store:
            position = _position(store)
            for table in _COLUMNS:
                store.execute(f"INSERT INTO {table} ({table}) VALUES ('integrity-check')")
            amiss = {pk for batch in batches(_all_paper_ids(store), _BATCH_SIZE) for pk in _amiss(store, batch)}
    except sqlite3.DatabaseError as error:
        if outage_behind(error):
            raise
        return max(Paper.objects.count(), 1)
    return len(amiss.difference((journal.touched_since(position) or {}).get(journal.PAPER, ())))


def _file_number() -> int | None:
    try:
        return path().stat().st_ino
    except FileNotFoundError:
        return None


def _shows_damage(error: Exception) -> bool:
    """A read past the end means that one of its three files was deleted without the others."""
    code = getattr(error, "sqlite_errorcode", 0)
    is_unreadable = code & 0xFF in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB, sqlite3.SQLITE_PROTOCOL)
    is_foreign = str(error).startswith(("no such table", "unsupported file format"))
    return is_unreadable or is_foreign or code == sqlite3.SQLITE_IOERR_SHORT_READ


def _discard() -> None:
    with _opening:
        for ending in ("-wal", "-shm", ""):
            path().with_name(_FILE_NAME + ending).unlink(missing_ok=True)


@contextmanager
def _opened() -> Iterator[sqlite3.Connection]:
    """A new file must not get a deleted one's -shm: SQLite would truncate it under other threads, a bus error."""
    with ExitStack() as stack:
        with _opening:
            if not path().exists():
                _discard()
                path().parent.mkdir(exist_ok=True)
                path().touch()
            address = f"{path().absolute().as_uri()}?mode=rw"  # which creates none
            store = sqlite3.connect(address, timeout=_PATIENCE, isolation_level=None, uri=True)
            stack.enter_context(closing(store))
            store.execute("PRAGMA journal_mode = WAL")
            store.execute("PRAGMA schema_version")  # the first read opens the -shm
        yield store


@contextmanager
def _up_to_date() -> Iterator[sqlite3.Connection]:
    """Opened for each use, so that the file may be deleted at any time."""
    with _opened() as store:
        store.execute("PRAGMA mmap_size = 2000000000")
        if _position(store) != journal.head():
            store.execute("PRAGMA synchronous = NORMAL")
            store.execute("BEGIN IMMEDIATE")
            with journal.read_snapshot():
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
    touched = journal.touched_since(position)
    paper_ids = _all_paper_ids(store) if touched is None else sorted(touched.get(journal.PAPER, ()))
    for batch in batches(paper_ids, _BATCH_SIZE):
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


def _all_paper_ids(store: sqlite3.Connection) -> list[int]:
    """Those of the catalog, and those that only the index still has."""
    indexed = store.execute("SELECT paper FROM papers_seen UNION SELECT paper FROM quotes_seen")
    return sorted({*Paper.objects.values_list("pk", flat=True), *(pk for (pk,) in indexed)})


def _paper_rows(paper_ids: list[int]) -> list[Any]:
    papers = Paper.objects.filter(pk__in=among(paper_ids)).order_by("pk")
    return [
        (pk, pk, title, abstract or "", _BETWEEN_AUTHORS.join(author["name"] for author in authors))
        for pk, title, abstract, authors in papers.values_list("pk", "plain_title", "text__plain", "authors")
    ]


def _quote_rows(paper_ids: list[int]) -> list[Any]:
    return list(Claim.objects.filter(paper__in=among(paper_ids)).order_by("pk").values_list("pk", "paper", "quote"))


def _digest(row: Any) -> int:
    return crc32("\0".join(map(str, row)).encode())


def _amiss(store: sqlite3.Connection, paper_ids: list[int]) -> Iterator[int]:
    for table, rows in (("papers", _paper_rows(paper_ids)), ("quotes", _quote_rows(paper_ids))):
        seen = f"{table}_seen JOIN {table} ON {table}.rowid = id WHERE paper IN (SELECT value FROM json_each(?))"
        indexed = set(store.execute(f"SELECT id, paper, digest FROM {seen}", [str(paper_ids)]))
        yield from (paper for _, paper, _ in indexed ^ {(*row[:2], _digest(row)) for row in rows})


def _index_papers(store: sqlite3.Connection, paper_ids: list[int]) -> None:
    store.executemany(
        "INSERT INTO papers (rowid, title, abstract, author) VALUES (?, ?, ?, ?)",
        (
            (pk, search_words.singular(title), search_words.singular(abstract), search_words.spelled(names))
            for pk, _, title, abstract, names in _news(store, "papers", paper_ids, _paper_rows(paper_ids))
        ),
    )


def _index_quotes(store: sqlite3.Connection, paper_ids: list[int]) -> None:
    rows = _quote_rows(paper_ids)
    store.executemany(
        "INSERT INTO quotes (rowid, quote) VALUES (?, ?)",
        ((pk, search_words.singular(quote)) for pk, _, quote in _news(store, "quotes", paper_ids, rows)),
    )


def _news(store: sqlite3.Connection, table: str, paper_ids: list[int], rows: list[Any]) -> list[Any]:
    """Of these papers' rows, each of which begins with its id and its paper's, those that the table lacks.

    What is outdated is taken out of it. Most writes change no text, and the digests show that.
    """
    digests = {row[0]: _digest(row) for row in rows}
    listed = "(SELECT value FROM json_each(?))"
    query = f"SELECT id, digest FROM {table}_seen WHERE paper IN {listed} OR id IN {listed} ORDER BY id"
    seen = dict(store.execute(query, [str(paper_ids), str(list(digests))]))
    outdated = [(pk,) for pk, digest in seen.items() if digests.get(pk) != digest]
    store.executemany(f"DELETE FROM {table} WHERE rowid = ?", outdated)
    store.executemany(f"DELETE FROM {table}_seen WHERE id = ?", outdated)
    new = [row for row in rows if seen.get(row[0]) != digests[row[0]]]
    store.executemany(f"INSERT INTO {table}_seen VALUES (?, ?, ?)", ((*row[:2], digests[row[0]]) for row in new))
    return new
