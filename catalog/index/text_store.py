"""The text index: an SQLite file with FTS5 in the data folder, whichever database holds the catalog."""

import sqlite3
import threading
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing, contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, field
from pathlib import Path
from typing import TypeVar

from django.conf import settings

from catalog.batching import batches
from catalog.index import journal, text_tables
from catalog.index.sqlite_locks import begin_promptly
from catalog.models import Paper
from catalog.outages import outage_behind

T = TypeVar("T")

_FILE_NAME = "search-3.sqlite3"  # a change to text_tables or to catalog.text.search_words needs a new number
_FORMER_NAMES = ("search-1.sqlite3", "search-2.sqlite3")
_BATCH_SIZE = 2000
_SECOND_CHANCES = 3
_PATIENCE = 900  # seconds, for another process that is rebuilding it
_opening = threading.RLock()


@dataclass
class _KeptOpen:
    may_lag: bool
    closing: ExitStack = field(default_factory=ExitStack)
    store: sqlite3.Connection | None = None


_kept_open: ContextVar[_KeptOpen | None] = ContextVar("kept_open", default=None)


def path() -> Path:
    return Path(settings.DATA_DIR) / "cache" / _FILE_NAME


def ask(question: Callable[[sqlite3.Connection], T]) -> T:
    """Brings the index up to date first. One that is damaged, or deleted while it is open, is made anew."""
    if kept := _kept_open.get():
        try:
            if not kept.store:
                kept.store = kept.closing.enter_context(opened() if kept.may_lag else _up_to_date())
                kept.store.execute("PRAGMA mmap_size = 0")  # for one request, mapping costs more than it saves
            return question(kept.store)
        except (sqlite3.DatabaseError, FileNotFoundError) as error:
            kept.store = None
            kept.closing.close()
            if getattr(error, "sqlite_errorcode", 0) == sqlite3.SQLITE_BUSY:  # it has waited long enough
                raise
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


@contextmanager
def kept_open(may_lag: bool = False) -> Iterator[None]:
    """For a request that only reads: its first question opens the index and brings it up to date, for them all."""
    token = _kept_open.set(kept := _KeptOpen(may_lag))
    try:
        with kept.closing:
            yield
    finally:
        _kept_open.reset(token)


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
            text_tables.check_integrity(store)
            every = batches(text_tables.all_paper_ids(store), _BATCH_SIZE)
            amiss = {pk for batch in every for pk in text_tables.amiss(store, batch)}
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
            for name in (_FILE_NAME, *_FORMER_NAMES):
                path().with_name(name + ending).unlink(missing_ok=True)


@contextmanager
def opened() -> Iterator[sqlite3.Connection]:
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
    with opened() as store:
        store.execute("PRAGMA mmap_size = 2000000000")
        head = journal.head()
        if _position(store) != head and begin_promptly(store, lambda: _begin_unless_past(store, head)):
            with journal.read_snapshot():
                _catch_up(store)
            store.execute("COMMIT")
        yield store


def _begin_unless_past(store: sqlite3.Connection, head: journal.Position) -> bool:
    """Those who wait share one update. Else, during an import, each would find more to catch up with."""
    position = _position(store)
    if position and position[0] >= head[0] and not journal.is_in_a_transaction() and journal.reaches(position):
        return False
    store.execute("PRAGMA synchronous = NORMAL")
    store.execute("BEGIN IMMEDIATE")
    return True


def _position(store: sqlite3.Connection) -> journal.Position | None:
    if not store.execute("SELECT 1 FROM sqlite_master WHERE name = 'position'").fetchone():
        return None
    return store.execute("SELECT id, token FROM position").fetchone()


def _catch_up(store: sqlite3.Connection) -> None:
    head, position = journal.head(), _position(store)
    if position == head:  # someone else did it meanwhile
        return
    if position is None:
        text_tables.create(store)
        store.execute("CREATE TABLE position (id INTEGER, token INTEGER)")
    touched = journal.touched_since(position)
    paper_ids = text_tables.all_paper_ids(store) if touched is None else sorted(touched.get(journal.PAPER, ()))
    for batch in batches(paper_ids, _BATCH_SIZE):
        text_tables.index(store, batch)
    store.execute("DELETE FROM position")
    store.execute("INSERT INTO position VALUES (?, ?)", head)
