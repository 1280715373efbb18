"""Whoever commits must copy SQLite's log into the database. During an import, an edit would wait for 100 MB of it."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from django.db import connection
from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.backends.signals import connection_created

from catalog.services.heartbeat import repeating

_SECONDS_BETWEEN_CHECKPOINTS = 5


@contextmanager
def checkpoints_in_the_background() -> Iterator[None]:
    if connection.vendor != "sqlite":
        yield
        return
    connection_created.connect(_make_no_checkpoints)
    try:
        with repeating(_checkpoint, _SECONDS_BETWEEN_CHECKPOINTS):
            yield
    finally:
        connection_created.disconnect(_make_no_checkpoints)


def _make_no_checkpoints(connection: BaseDatabaseWrapper, **_: Any) -> None:
    connection.connection.execute("PRAGMA wal_autocheckpoint = 0")


def _checkpoint() -> None:
    with connection.cursor() as cursor:
        cursor.execute("PRAGMA wal_checkpoint(PASSIVE)")  # which keeps nobody waiting
