"""Waiting for the write lock of an SQLite file."""

import sqlite3
import time
from collections.abc import Callable
from typing import TypeVar

from catalog.outages import Outage, outage_behind

T = TypeVar("T")

_MILLISECONDS_OF_A_TRY = 8


def begin_promptly(database: sqlite3.Connection, begin: Callable[[], T]) -> T:
    """Repeats `begin` until it gets the lock, for as long as the connection's timeout allows.

    SQLite by itself tries ever more seldom, in the end ten times a second, and so misses an import's short pauses.
    """
    (patience,) = database.execute("PRAGMA busy_timeout").fetchone()
    deadline = time.monotonic() + patience / 1000
    database.execute(f"PRAGMA busy_timeout = {_MILLISECONDS_OF_A_TRY}")
    try:
        while True:
            try:
                return begin()
            except Exception as error:
                if outage_behind(error) != Outage.BUSY or time.monotonic() > deadline:
                    raise
            time.sleep(0.001)  # some builds of SQLite sleep only for whole seconds, and so not at all here
    finally:
        database.execute(f"PRAGMA busy_timeout = {patience}")
