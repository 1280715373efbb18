"""The database at a URL. Nothing that is said of it holds its password."""

import re
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any
from urllib.parse import quote

import psycopg
from sqlalchemy import URL, Connection, Engine, NullPool, create_engine, event, make_url, text
from sqlalchemy.exc import ArgumentError, SQLAlchemyError

_EXAMPLES = "sqlite:///analysis.db or postgresql://user@host/name"
_PUBLISHING_LOCK = 0x5075626C69
_SECONDS_TO_WAIT = 60
_OLDEST_SQLITE = (3, 33)  # which brought UPDATE ... FROM


class NotPublished(Exception):
    """The message gives the cause."""


class Target:
    def __init__(self, address: str) -> None:
        self._url = _parsed(address)
        if self._url.drivername == "sqlite" and sqlite3.sqlite_version_info < _OLDEST_SQLITE:
            needed, found = (".".join(map(str, each)) for each in (_OLDEST_SQLITE, sqlite3.sqlite_version_info))
            raise NotPublished(
                f"Publishing to a file needs SQLite {needed} or later, and this Python has {found}. "
                "Use a Python with a newer SQLite, or publish to PostgreSQL."
            )
        with self._told_plainly():
            self._engine = _engine(self._url)

    def __str__(self) -> str:
        url = self._url
        return str(url.database) if url.drivername == "sqlite" else f"{url.database} on {url.host or 'this machine'}"

    @contextmanager
    def reading(self) -> Iterator[Connection]:
        with self._told_plainly(), self._engine.connect() as connection:
            yield connection

    @contextmanager
    def transaction(self) -> Iterator[Connection]:
        """Two runs take turns. Readers see the tables as they were before it, or after."""
        with self.reading() as connection, connection.begin():
            if connection.dialect.name == "sqlite":
                connection.exec_driver_sql("BEGIN IMMEDIATE")
            else:
                connection.execute(text("SELECT pg_advisory_xact_lock(:key)"), {"key": _PUBLISHING_LOCK})
            yield connection

    @contextmanager
    def _told_plainly(self) -> Iterator[None]:
        try:
            yield
        except (SQLAlchemyError, psycopg.Error) as error:
            cause = " ".join(str(getattr(error, "orig", None) or error).split())
            secrets = [self._url.password, *self._url.normalized_query.get("password", ())]
            for secret in filter(None, secrets):
                cause = cause.replace(secret, "***").replace(quote(secret, safe=""), "***")
            raise NotPublished(f"{self}: {cause}") from None


def _parsed(address: str) -> URL:
    try:
        url = make_url(address)
    except (ArgumentError, ValueError):
        raise NotPublished(f"That is no database URL. Write it like {_EXAMPLES}.") from None
    backend = url.get_backend_name()
    if backend == "sqlite":
        if url.database in (None, "", ":memory:") or url.host or url.username or url.query:
            raise NotPublished("Name a file and nothing else: sqlite:///analysis.db, or sqlite:////from/the/root.db.")
        return url.set(drivername="sqlite")
    if backend not in ("postgres", "postgresql"):
        raise NotPublished(f"Claimbook publishes to SQLite and PostgreSQL. Write the URL like {_EXAMPLES}.")
    # A slip of one character can make a password part of the host, the database or an option, which errors name.
    options = {option.keyword.decode() for option in psycopg.pq.Conninfo.get_defaults()}
    if re.search("[@:=]", url.database or "") or "@" in (url.host or "") or not options.issuperset(url.query):
        raise NotPublished(
            "The URL has an unknown option, or a stray character in its host or database. "
            "Percent-encode special characters in a password, such as %40 for @."
        )
    if not url.database:
        raise NotPublished(f"The URL names no database. Write it like {_EXAMPLES}.")
    return url.set(drivername="postgresql+psycopg")


def _engine(url: URL) -> Engine:
    if url.drivername != "sqlite":
        waiting = {} if "connect_timeout" in url.query else {"connect_timeout": _SECONDS_TO_WAIT}
        return create_engine(url, poolclass=NullPool, hide_parameters=True, connect_args=waiting)
    engine = create_engine(url, poolclass=NullPool, hide_parameters=True, connect_args={"timeout": _SECONDS_TO_WAIT})

    @event.listens_for(engine, "connect")
    def prepare(connection: Any, record: Any) -> None:
        connection.isolation_level = None  # or Python's driver would leave CREATE TABLE outside the transaction
        connection.execute("PRAGMA cache_size = -64000")

    return engine
