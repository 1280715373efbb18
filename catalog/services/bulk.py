"""Many rows at once, several times faster than the ORM. Insert only while holding the write lock."""

import json
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from functools import cache
from itertools import chain
from operator import attrgetter
from typing import Any, TypeVar

from django.db import DEFAULT_DB_ALIAS, connections, models
from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.models.base import ModelState

from catalog.batching import batches
from catalog.garbage_collection import tuned_for_bulk_writes

M = TypeVar("M", bound=models.Model)

# For each statement SQLite notes the last id, and copies the pages that it may have to put back.
_ROWS_A_STATEMENT = 32


def new_row(model: type[M], /, **values: Any) -> M:
    """What `model(**values)` gives, in a fifth of the time. Foreign keys go by their column: `paper_id`."""
    constants, makers = _defaults(model)
    for name, make in makers:
        if name not in values:
            values[name] = make()
    row = model.__new__(model)
    row.__dict__ = {**constants, **values, "_state": ModelState()}
    return row


@cache
def _defaults(model: type[models.Model]) -> tuple[dict[str, Any], list[tuple[str, Callable[[], Any]]]]:
    fields = model._meta.fields
    constants = {
        field.attname: field.get_default() for field in fields if not callable(field.default) or not field.has_default()
    }
    return constants, [(field.attname, field.default) for field in fields if field.attname not in constants]


@contextmanager
def long_run() -> Iterator[None]:
    """Trades some memory for speed while rows are made by the hundred thousand."""
    connection = connections[DEFAULT_DB_ALIAS]
    if connection.vendor == "sqlite":
        # Each batch touches pages all over the indexes. A longer log writes them back less often.
        connection.cursor().execute("PRAGMA cache_size=-96000")
        connection.cursor().execute("PRAGMA wal_autocheckpoint=25000")
    with tuned_for_bulk_writes():
        yield


def insert(rows: Sequence[models.Model]) -> None:
    """Rows of one model, which get their ids. Values go in as they are, so they must be of their fields' own types."""
    if not rows:
        return
    model, connection = type(rows[0]), connections[DEFAULT_DB_ALIAS]
    reserve_ids(model, [row for row in rows if row.pk is None])
    for row in rows:
        _take_ids_of_related(row)
        row._state.adding, row._state.db = False, DEFAULT_DB_ALIAS
    fields = model._meta.fields
    by_field = zip(*map(attrgetter(*(field.attname for field in fields)), rows), strict=True)
    columns = [_adapted(field, values, connection) for field, values in zip(fields, by_field, strict=True)]
    insert_values(model, [str(field.column) for field in fields], list(zip(*columns, strict=True)))


def insert_values(model: type[models.Model], columns: Sequence[str], rows: Sequence[Sequence[Any]]) -> None:
    """For rows that are never used as objects."""
    connection = connections[DEFAULT_DB_ALIAS]
    table = connection.ops.quote_name(model._meta.db_table)
    names = ", ".join(map(connection.ops.quote_name, columns))
    with connection.cursor() as cursor, connection.wrap_database_errors:
        if connection.vendor == "postgresql":
            with cursor.copy(f"COPY {table} ({names}) FROM STDIN") as copy:
                for values in rows:
                    copy.write_row(values)
        else:
            start, marks = f"INSERT INTO {table} ({names}) VALUES ", f"({', '.join('?' * len(columns))})"
            grouped = len(rows) - len(rows) % _ROWS_A_STATEMENT
            if grouped:  # by SQLite's own cursor, since Django's would search all these marks for its own
                groups = (tuple(chain.from_iterable(group)) for group in batches(rows[:grouped], _ROWS_A_STATEMENT))
                cursor.cursor.connection.executemany(start + ", ".join([marks] * _ROWS_A_STATEMENT), groups)
            cursor.executemany(start + marks, rows[grouped:])


def reserve_ids(model: type[models.Model], rows: Sequence[models.Model]) -> None:
    """On SQLite the rows must be inserted before any others of their model."""
    if not rows:
        return
    connection, table = connections[DEFAULT_DB_ALIAS], model._meta.db_table
    with connection.cursor() as cursor:
        if connection.vendor == "postgresql":
            query = "SELECT nextval(pg_get_serial_sequence(%s, 'id')) FROM generate_series(1, %s) ORDER BY 1"
            cursor.execute(query, [table, len(rows)])
            ids: Sequence[int] = [pk for (pk,) in cursor.fetchall()]
        else:
            cursor.execute("SELECT coalesce(max(seq), 0) + 1 FROM sqlite_sequence WHERE name = %s", [table])
            first = cursor.fetchone()[0]
            ids = range(first, first + len(rows))
    for row, pk in zip(rows, ids, strict=True):
        row.pk = pk


def _take_ids_of_related(row: models.Model) -> None:
    """A row may have been given a related one before that had its id."""
    for name, related in row._state.__dict__.get("fields_cache", {}).items():
        if related is not None and row.__dict__.get(f"{name}_id", 0) is None:
            row.__dict__[f"{name}_id"] = related.pk


def _adapted(field: models.Field, values: Sequence[Any], connection: BaseDatabaseWrapper) -> Sequence[Any]:
    if isinstance(field, models.JSONField):
        adapt = (field.encoder or json.JSONEncoder)().encode
        return ["[]" if value == [] else adapt(value) for value in values]
    if isinstance(field, models.DateTimeField):
        adapted = {moment: connection.ops.adapt_datetimefield_value(moment) for moment in set(values)}
        return [adapted[moment] for moment in values]
    if field.choices and isinstance(field, models.CharField):
        return list(map(str, values))  # psycopg would write a member of TextChoices by its name
    if isinstance(field, models.BooleanField) and connection.vendor == "sqlite" and not field.null:
        return list(map(int, values))  # for each bool, the driver would look for an adapter
    return values


def look_up(
    model: type[models.Model], column: str, keys: Iterable[Any], answer: str = "paper_id"
) -> list[tuple[Any, Any]]:
    """Each of the keys that `column` holds, with the `answer` of its row. The ORM takes longer than the database."""
    connection = connections[DEFAULT_DB_ALIAS]
    table, column, answer = map(connection.ops.quote_name, (model._meta.db_table, column, answer))
    query, found = f"SELECT {column}, {answer} FROM {table} WHERE {column} IN", []
    with connection.cursor() as cursor:
        for batch in batches(sorted(keys), 10_000):
            if connection.vendor == "sqlite":  # one statement for any number of keys, which is compiled once
                cursor.execute(f"{query} (SELECT value FROM json_each(%s))", [json.dumps(batch)])
            else:
                cursor.execute(f"{query} ({', '.join(['%s'] * len(batch))})", batch)
            found += cursor.fetchall()
    return found
