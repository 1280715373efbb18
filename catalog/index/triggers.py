"""The triggers that write the journal. They see every write, whichever program makes it."""

from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from functools import partial
from typing import Any

from django.db import DEFAULT_DB_ALIAS, connections, transaction
from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.models import Model

from catalog.index.facet_specs import INDEXED_NAMES, SOURCES
from catalog.index.journal import PAPER, TABLES, TEAM, VOCABULARY
from catalog.index.sqlite_locks import begin_promptly
from catalog.models import Document, JournalEntry, PaperTable, TableResult
from catalog.models.ownership import keys_to_paper, name_of_model

# Writers on PostgreSQL take turns by this advisory lock, so the journal's ids are in the order of their commits.
WRITE_LOCK = 0x436C61696D
# Set in a transaction that will be rolled back, which then leaves no entries and keeps nobody waiting.
DRY_RUN_SETTING = "claimbook.is_rehearsal"
_IS_REAL = f"current_setting('{DRY_RUN_SETTING}', true) IS DISTINCT FROM 'on'"


def _paper_of(model: type[Model]) -> str:
    """SQL for the id of the paper that a row of the model belongs to."""
    first, *further = keys_to_paper(model) or [model._meta.pk]
    found = f"{{row}}.{first.column}"
    for key in further:
        found = f"(SELECT {key.column} FROM {key.model._meta.db_table} WHERE id = {found})"
    return found


# A row moves to another paper with whatever it belongs to, so that is watched too.
_OF_PAPERS = [
    model for source in SOURCES for model in (source.model, *(key.model for key in keys_to_paper(source.model) or ()))
]
# By table: what a row of it belongs to, and how to find that one's id.
_WATCHED = {
    **{name_of_model(model): (PAPER, _paper_of(model)) for model in (*_OF_PAPERS, Document)},
    **{name_of_model(model): (TABLES, _paper_of(model)) for model in (PaperTable, TableResult)},
    **{kind: (kind, "{row}.id") for kind in INDEXED_NAMES},
    **dict.fromkeys(("annotation", "survey", "candidate", "column", "cell"), (TEAM, "0")),
    "vocabularyfile": (VOCABULARY, "0"),
}
_ROWS = {"insert": ["NEW"], "update": ["OLD", "NEW"], "delete": ["OLD"]}

Triggers = dict[str, tuple[str, str]]  # by name: the table and the event

_POSTGRESQL_FUNCTION = f"""
CREATE FUNCTION claimbook_touch() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    IF {_IS_REAL} THEN
        PERFORM pg_advisory_xact_lock({WRITE_LOCK});
        EXECUTE 'INSERT INTO catalog_touch (kind, row_id, token) SELECT ' || quote_literal(TG_ARGV[0])
            || ', id, random() * 2e9 FROM (SELECT DISTINCT id FROM (' || TG_ARGV[1] || ') a) b WHERE id IS NOT NULL';
    END IF;
    RETURN NULL;
END $$"""


@contextmanager
def write_lock() -> Iterator[None]:
    """A transaction in which nobody else writes, on PostgreSQL as on SQLite."""
    connection = connections[DEFAULT_DB_ALIAS]
    with ExitStack() as stack:
        with connection.execute_wrapper(_beginning_promptly):
            stack.enter_context(transaction.atomic())
        if connection.vendor == "postgresql":
            # A process that is suspended during its turn loses it.
            limit = "set_config('idle_in_transaction_session_timeout', '2min', true)"
            connection.cursor().execute(f"SELECT {limit}, pg_advisory_xact_lock(%s) WHERE {_IS_REAL}", [WRITE_LOCK])
        yield


def _beginning_promptly(execute: Callable[..., Any], sql: str, parameters: Any, many: bool, context: Any) -> Any:
    run = partial(execute, sql, parameters, many, context)
    return begin_promptly(context["connection"].connection, run) if sql == "BEGIN IMMEDIATE" else run()


def before_migrating(using: str, plan: list[Any], **_: Any) -> None:
    """Django alters an SQLite table by copying it, which loses its triggers and trips over those of others."""
    if plan:
        _drop(connections[using])


def after_migrating(using: str, **_: Any) -> None:
    connection = connections[using]
    if not missing(using):
        return
    wanted = _wanted(connection)
    with transaction.atomic(using), connection.cursor() as cursor:
        _drop(connection)
        for statement in _for_postgresql(wanted) if connection.vendor == "postgresql" else _for_sqlite(wanted):
            cursor.execute(statement)
        # Writes may have gone unseen, and an index that finds its last entry gone starts afresh.
        JournalEntry.objects.using(using).all().delete()
        JournalEntry.objects.using(using).create(kind=PAPER, row_id=0, token=JournalEntry.new_token())


@contextmanager
def lifted() -> Iterator[None]:
    """Within a transaction that replaces every row. The indexes start afresh after it."""
    _drop(connections[DEFAULT_DB_ALIAS])
    yield
    after_migrating(DEFAULT_DB_ALIAS)


def missing(using: str = DEFAULT_DB_ALIAS) -> set[str]:
    return _wanted(connections[using]).keys() - _installed(connections[using])


def _wanted(connection: BaseDatabaseWrapper) -> Triggers:
    """An earlier schema, such as that of an old backup, lacks some of the tables."""
    present = connection.introspection.table_names()
    tables = [table for table in _WATCHED if f"catalog_{table}" in present and JournalEntry._meta.db_table in present]
    return {f"touch_{table}_{event}": (table, event) for table in tables for event in _ROWS}


def _installed(connection: BaseDatabaseWrapper) -> set[str]:
    with connection.cursor() as cursor:
        if connection.vendor == "postgresql":
            cursor.execute("SELECT tgname FROM pg_trigger WHERE pg_table_is_visible(tgrelid)")
        else:
            cursor.execute("SELECT name FROM sqlite_master WHERE type = 'trigger'")
        return {name for (name,) in cursor.fetchall() if name.startswith("touch_")}


def _drop(connection: BaseDatabaseWrapper) -> None:
    with connection.cursor() as cursor:
        if connection.vendor == "postgresql":
            cursor.execute("DROP FUNCTION IF EXISTS claimbook_touch CASCADE")
        else:
            for name in _installed(connection):
                cursor.execute(f"DROP TRIGGER {connection.ops.quote_name(name)}")


def _for_sqlite(wanted: Triggers) -> Iterator[str]:
    for name, (table, event) in wanted.items():
        kind, find_id = _WATCHED[table]
        first, *others = (find_id.format(row=row) for row in _ROWS[event])
        insert = "INSERT INTO catalog_touch (kind, row_id, token)"
        body = f"{insert} VALUES ('{kind}', coalesce({first}, 0), random() & 0x7fffffff);"
        for other in others:  # the row has moved to another paper
            body += f"{insert} SELECT '{kind}', {other}, random() & 0x7fffffff WHERE {other} != {first};"
        yield f"CREATE TRIGGER {name} AFTER {event} ON catalog_{table} BEGIN {body} END"


def _for_postgresql(wanted: Triggers) -> Iterator[str]:
    yield _POSTGRESQL_FUNCTION
    for name, (table, event) in wanted.items():
        kind, find_id = _WATCHED[table]
        tables = " ".join(f"{rows} TABLE AS {rows}_rows" for rows in _ROWS[event])
        ids = " UNION ALL ".join(f"SELECT {find_id.format(row='t')} AS id FROM {rows}_rows t" for rows in _ROWS[event])
        yield (
            f"CREATE TRIGGER {name} AFTER {event} ON catalog_{table} REFERENCING {tables} "
            f"FOR EACH STATEMENT EXECUTE FUNCTION claimbook_touch('{kind}', '{ids}')"
        )
