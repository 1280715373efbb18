"""Running the real thing without keeping it, so that a dry run cannot differ from the run that follows."""

import sqlite3
import tempfile
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from django.conf import settings
from django.db import DEFAULT_DB_ALIAS, connections, transaction

from catalog.index.triggers import DRY_RUN_SETTING, WRITE_LOCK

_DRY_RUN_LOCK = WRITE_LOCK + 1


@contextmanager
def dry_run() -> Iterator[None]:
    connection = connections[DEFAULT_DB_ALIAS]
    if connection.vendor == "sqlite" and not connection.in_atomic_block:
        with _on_a_copy():  # one long transaction would keep every editor waiting
            yield
    else:
        with transaction.atomic():
            if connection.vendor == "postgresql":
                _wait_for("pg_advisory_xact_lock")
                connection.cursor().execute("SELECT set_config(%s, 'on', true)", [DRY_RUN_SETTING])
            yield
            transaction.set_rollback(True)


@contextmanager
def between_dry_runs() -> Iterator[None]:
    """For an import's batch. On PostgreSQL it would else wait for a dry run's rows, with all editors behind it."""
    if connections[DEFAULT_DB_ALIAS].vendor == "postgresql":
        with transaction.atomic():
            _wait_for("pg_advisory_xact_lock_shared")
            yield
    else:
        yield


def _wait_for(lock_function: str) -> None:
    with connections[DEFAULT_DB_ALIAS].cursor() as cursor:
        cursor.execute("SET LOCAL lock_timeout = 0")  # a dry run takes as long as its files need
        cursor.execute(f"SELECT {lock_function}(%s)", [_DRY_RUN_LOCK])


@contextmanager
def _on_a_copy() -> Iterator[None]:
    real = connections[DEFAULT_DB_ALIAS]
    real.ensure_connection()
    with tempfile.TemporaryDirectory(prefix="dry-run-", dir=settings.DATA_DIR) as folder:
        path = Path(folder) / "copy.sqlite3"
        with closing(sqlite3.connect(path)) as target:
            real.connection.backup(target)
        copy = real.copy()
        copy.settings_dict["NAME"] = path
        connections[DEFAULT_DB_ALIAS] = copy  # for this thread alone
        try:
            yield
        finally:
            connections[DEFAULT_DB_ALIAS] = real
            copy.close()
