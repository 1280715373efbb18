"""Whether a database is ours to fill, and bringing it to the newest revision."""

from typing import Any

from alembic import command
from alembic.config import Config
from alembic.runtime.migration import MigrationContext
from alembic.script import ScriptDirectory
from sqlalchemy import Connection, inspect

from catalog.locations import REVISIONS_DIR
from catalog.publishing.schema import metadata
from catalog.publishing.target import NotPublished

_OF_A_WORKING_DATABASE = {"django_migrations", "catalog_paper"}


def refuse_working_database(connection: Connection) -> None:
    """By its tables, since many URLs lead to one database."""
    inspector = inspect(connection)
    if any(set(inspector.get_table_names(schema)) >= _OF_A_WORKING_DATABASE for schema in inspector.get_schema_names()):
        raise NotPublished("That is a catalog's working database. Publish to another one.")


def upgrade(connection: Connection) -> str:
    """Returns the newest revision."""
    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(REVISIONS_DIR).replace("%", "%%"))
    scripts = ScriptDirectory.from_config(config)
    known = [script.revision for script in reversed(list(scripts.walk_revisions()))]
    current = MigrationContext.configure(connection).get_current_heads()
    if len(current) > 1 or not set(current) <= set(known):
        raise NotPublished(
            f"The database is at the Alembic revision {', '.join(current)}, which this release does not know. "
            "A later Claimbook filled it, or it is another program's. Upgrade Claimbook, or publish to another one."
        )
    _refuse_foreign_tables(connection, applied=known[: known.index(current[0]) + 1] if current else [])
    command.upgrade(config, "head")
    _check_columns(connection)
    return known[-1]


def _refuse_foreign_tables(connection: Connection, applied: list[str]) -> None:
    inspector = inspect(connection)
    present = [*inspector.get_table_names(), *inspector.get_view_names()]
    if connection.dialect.name == "sqlite":
        present = [name.lower() for name in present]
    else:
        present += inspector.get_materialized_view_names()
    if foreign := [name for name, t in metadata.tables.items() if name in present and t.info["since"] not in applied]:
        raise NotPublished(
            f"The database has tables or views that Claimbook did not make, under its names: {', '.join(foreign)}. "
            "Rename them, or publish to another database."
        )


def _check_columns(connection: Connection) -> None:
    present = inspect(connection).get_multi_columns(filter_names=list(metadata.tables))
    for name, table in metadata.tables.items():
        if missing := set(table.columns.keys()) - {column["name"] for column in present.get((None, name), ())}:
            raise NotPublished(
                f"The table {name} is not the one that Claimbook made: it lacks {', '.join(sorted(missing))}. "
                "Put it back as it was, or publish to another database."
            )


def is_ours(item: Any, name: str | None, kind: str, is_reflected: bool, counterpart: Any) -> bool:
    """For Alembic's comparisons, which must never propose to drop what an analyst has added."""
    return not is_reflected or counterpart is not None
