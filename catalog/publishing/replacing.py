"""Making our tables hold the given rows. One that stays is left in place, since an analyst's table may point at it."""

from collections.abc import Iterable
from typing import Any, NamedTuple

from sqlalchemy import (
    Column,
    Connection,
    Index,
    MetaData,
    Table,
    and_,
    delete,
    exists,
    func,
    insert,
    or_,
    select,
    update,
)

from catalog.batching import converted
from catalog.publishing.rows import Rows
from catalog.publishing.schema import FILLED


class Counts(NamedTuple):
    rows: dict[str, int]  # by table
    written: int
    deleted: int


def replace_rows(connection: Connection, batches: Iterable[Rows]) -> Counts:
    staged = {table: _stage(connection, table) for table in FILLED}
    for rows in batches:
        for table, values in rows.items():
            _fill(connection, staged[table], values)
    counts, written, deleted = {}, 0, 0
    for table, new in reversed(staged.items()):  # what belongs to a paper goes before the paper
        Index(f"{new.name}_key", *(new.c[column.name] for column in table.primary_key)).create(connection)
        if connection.dialect.name == "postgresql":
            connection.exec_driver_sql(f"ANALYZE {new.name}")
        deleted += _run(connection, delete(table).where(~exists().where(_same_key(table, new))))
    for table, new in staged.items():
        written += _write(connection, table, new)
        counts[table.name] = connection.execute(select(func.count()).select_from(new)).scalar_one()
    return Counts(counts, written, deleted)


def _stage(connection: Connection, table: Table) -> Table:
    columns = [Column(column.name, column.type) for column in table.columns]
    staged = Table(f"claimbook_new_{table.name}", MetaData(), *columns, prefixes=["TEMPORARY"])
    staged.create(connection)
    return staged


def _fill(connection: Connection, table: Table, rows: list[tuple[Any, ...]]) -> None:
    """By the driver, since SQLAlchemy has no COPY, and its insert wants a dictionary for each row."""
    if not rows:
        return
    if connection.dialect.name == "postgresql":
        driver: Any = connection.connection.driver_connection
        with driver.cursor() as cursor, cursor.copy(f"COPY {table.name} FROM STDIN") as copy:
            for row in rows:
                copy.write_row(row)
        return
    adapters = [column.type.dialect_impl(connection.dialect).bind_processor(connection.dialect) for column in table.c]
    statement = f"INSERT INTO {table.name} VALUES ({', '.join('?' * len(adapters))})"
    connection.exec_driver_sql(statement, converted(rows, adapters))


def _write(connection: Connection, table: Table, new: Table) -> int:
    changed, others = 0, [column.name for column in table.columns if not column.primary_key]
    if others:
        differs = or_(*(table.c[name].is_distinct_from(new.c[name]) for name in others))
        values = {name: new.c[name] for name in others}
        changed = _run(connection, update(table).where(_same_key(table, new), differs).values(values))
    added = select(new).where(~exists().where(_same_key(table, new)))
    return changed + _run(connection, insert(table).from_select(table.columns.keys(), added))


def _same_key(table: Table, new: Table) -> Any:
    return and_(*(column == new.c[column.name] for column in table.primary_key))


def _run(connection: Connection, statement: Any) -> int:
    return connection.execute(statement, execution_options={"preserve_rowcount": True}).rowcount
