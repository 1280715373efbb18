"""Putting an archive's rows in place of a database's, in one transaction."""

from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext

from django.contrib.contenttypes.models import ContentType
from django.db import connection, models

from catalog.backup import tables
from catalog.backup.archive import Archive, BackupError
from catalog.batching import converted
from catalog.index import triggers
from catalog.services import bulk


def load(archive: Archive, around: Callable[[], AbstractContextManager[None]] = nullcontext) -> None:
    """The database must have the archive's schema. `around` runs within the transaction, where nobody else writes."""
    present = tables.present_tables()
    wanted = {name: set(tables.columns_of(model)) for name, model in present.items() if name not in tables.TRANSIENT}
    if wanted != {name: set(table.columns) for name, table in archive.manifest.tables.items()}:
        raise BackupError(f"{archive.path} is damaged: its tables are not those of its migrations.")
    with (
        connection.constraint_checks_disabled(),
        triggers.write_lock(),
        around(),
        triggers.lifted(),
        _foreign_keys_checked_last(list(present)),
    ):
        _empty(list(present))
        for name, table in archive.manifest.tables.items():
            with _indexed_last(name):
                _fill(archive, present[name])
            if tables.counts_its_ids(present[name]):
                _count_from(present[name], table.last_id)
    ContentType.objects.clear_cache()


def _empty(names: list[str]) -> None:
    quoted = list(map(connection.ops.quote_name, names))
    if connection.vendor == "postgresql":
        _run(f"TRUNCATE {', '.join(quoted)}")
    else:
        _run(*(f"DELETE FROM {name}" for name in quoted))


def _fill(archive: Archive, model: type[models.Model]) -> None:
    name, fields = model._meta.db_table, tables.columns_of(model)
    columns = archive.manifest.tables[name].columns
    converters = [tables.from_archive(fields[column]) for column in columns]
    for rows in archive.rows(name):
        try:
            if set(map(len, rows)) != {len(columns)}:
                raise ValueError
            values = converted(rows, converters)
        except (ValueError, TypeError, AttributeError) as error:
            raise BackupError(f"{archive.path} is damaged: a row of {name} does not fit its columns.") from error
        bulk.insert_values(model, columns, values)


def _count_from(model: type[models.Model], last_id: int) -> None:
    table = model._meta.db_table
    with connection.cursor() as cursor:
        if connection.vendor == "postgresql":  # unlike setval, this is rolled back with the rest
            cursor.execute("SELECT pg_get_serial_sequence(%s, %s)", [table, model._meta.pk.column])
            cursor.execute(f"ALTER SEQUENCE {cursor.fetchone()[0]} RESTART WITH {last_id + 1}")
            if last_id:
                cursor.execute(
                    "SELECT setval(pg_get_serial_sequence(%s, %s), %s)", [table, model._meta.pk.column, last_id]
                )
        else:
            cursor.execute("DELETE FROM sqlite_sequence WHERE name = %s", [table])
            cursor.execute("INSERT INTO sqlite_sequence (name, seq) VALUES (%s, %s)", [table, last_id])


@contextmanager
def _foreign_keys_checked_last(names: list[str]) -> Iterator[None]:
    """In one pass over each table, where PostgreSQL would otherwise look up row after row."""
    if connection.vendor != "postgresql":
        yield
        connection.check_constraints()
        return
    connection.check_constraints()  # a table with checks pending cannot be altered
    keys = _ask(
        "SELECT conrelid::regclass::text, quote_ident(conname), pg_get_constraintdef(oid) FROM pg_constraint "
        "WHERE contype = 'f' AND conrelid = ANY(%s::regclass[])",
        names,
    )
    _run(*(f"ALTER TABLE {table} DROP CONSTRAINT {name}" for table, name, _ in keys))
    yield
    _run(*(f"ALTER TABLE {table} ADD CONSTRAINT {name} {definition}" for table, name, definition in keys))
    _run(f"ANALYZE {', '.join(map(connection.ops.quote_name, names))}")


@contextmanager
def _indexed_last(table: str) -> Iterator[None]:
    """An index is built faster than it is kept up."""
    if connection.vendor == "postgresql":
        query = (
            "SELECT indexrelid::regclass::text, pg_get_indexdef(indexrelid) FROM pg_index "
            "WHERE indrelid = %s::regclass AND NOT indisunique"
        )
    else:
        query = (
            """SELECT '"' || name || '"', sql FROM sqlite_master WHERE type = 'index' AND tbl_name = %s AND sql > ''"""
        )
    indexes = _ask(query, table)
    _run(*(f"DROP INDEX {name}" for name, _ in indexes))
    yield
    _run(*(definition for _, definition in indexes))


def _ask(query: str, parameter: str | list[str]) -> list[tuple[str, ...]]:
    with connection.cursor() as cursor:
        cursor.execute(query, [parameter])
        return cursor.fetchall()


def _run(*statements: str) -> None:
    with connection.cursor() as cursor:
        for statement in statements:
            cursor.execute(statement)
