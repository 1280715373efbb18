"""On PostgreSQL a dry run locks the rows that it writes. An edit would wait for them, and all writers for that edit.

So a dry run that is in the way is ended, and repeated on temporary copies of the tables, which nobody else sees.
Making those takes about as long as a restore, which is why it is not the first choice.
"""

import threading
from collections.abc import Callable
from contextlib import suppress
from typing import Any, TypeVar

from django.apps import apps
from django.db import Error, connection

from catalog.index.triggers import WRITE_LOCK
from catalog.models import Embedding, JournalEntry, Upload
from catalog.processes import in_a_thread
from catalog.services.importing.dry_run import dry_run

T = TypeVar("T")

_SECONDS_BETWEEN_LOOKS = 0.1
_NOT_COPIED = (Embedding, JournalEntry, Upload)  # large, and not written by a dry run
_END_IF_IN_THE_WAY = """
    SELECT pg_terminate_backend(%(pid)s) FROM pg_locks
    WHERE locktype = 'advisory' AND classid::bigint << 32 | objid::bigint = %(lock)s
    AND %(pid)s = ANY(pg_blocking_pids(pid))"""


def dry_run_giving_way(work: Callable[[], T]) -> T:
    """Calls `work` within a dry run, and a second time if that had to give way."""
    if connection.vendor != "postgresql" or connection.in_atomic_block:
        with dry_run():
            return work()
    was_ended = threading.Event()
    try:
        with dry_run():
            pid = _first_value("SELECT pg_backend_pid()")
            with in_a_thread(lambda is_over: _watch(pid, is_over, was_ended)):
                result = work()
        if not was_ended.is_set():
            return result
    except Exception:
        if not was_ended.is_set():
            raise
    connection.close()
    with dry_run():
        _copy_tables()
        return work()


def _watch(pid: int, is_over: threading.Event, was_ended: threading.Event) -> None:
    with suppress(Error):  # the dry run meets the same outage, and reports it
        while not is_over.wait(_SECONDS_BETWEEN_LOOKS):
            if _first_value(_END_IF_IN_THE_WAY, pid=pid, lock=WRITE_LOCK):
                was_ended.set()
                break
    connection.close()


def _copy_tables() -> None:
    """For the rest of the transaction, a temporary table stands in for the real one of its name."""
    models = [*apps.get_app_config("catalog").get_models(include_auto_created=True), apps.get_model("auth", "user")]
    tables = {model._meta.db_table: model._meta for model in models if model not in _NOT_COPIED}
    schema = _first_value("SELECT relnamespace::regnamespace::text FROM pg_class WHERE oid = 'catalog_paper'::regclass")
    with connection.cursor() as cursor:
        for table in tables:
            cursor.execute(f"CREATE TEMPORARY TABLE {table} (LIKE {schema}.{table} INCLUDING ALL)")
        copies = (f"to_{table} AS (INSERT INTO pg_temp.{table} TABLE {schema}.{table})" for table in tables)
        cursor.execute(f"WITH {', '.join(copies)} SELECT")  # in one statement, so that all are of one moment
        for table, options in tables.items():
            if options.auto_field:  # new ids go on from the real ones, as a deleted paper may return with its own
                own, real = (f"pg_get_serial_sequence('{at}.{table}', 'id')" for at in ("pg_temp", schema))
                cursor.execute(f"SELECT setval({own}, nextval({real}))")
        cursor.execute(f"ANALYZE {', '.join(tables)}")


def _first_value(query: str, **parameters: int) -> Any:
    with connection.cursor() as cursor:
        cursor.execute(query, parameters or None)
        return (cursor.fetchone() or [None])[0]
