"""The working database's tables, as its applied migrations have left them, and their values as JSON has them."""

import base64
from collections.abc import Callable
from datetime import UTC, date, datetime
from typing import Any
from uuid import UUID

from django.db import connection, models
from django.db.migrations.loader import MigrationLoader

from catalog.backup.archive import BackupError
from catalog.schema import applied_migrations, first_unknown, schema_fault

Convert = Callable[[Any], Any]

# They say who is signed in, what is running and what the indexes have seen, none of which holds after a restore.
# A worker enqueues a new task for each job that waits, and embeds the papers again.
TRANSIENT = (
    "catalog_embedding",
    "django_session",
    "catalog_touch",
    "catalog_process",
    "catalog_share",
    "catalog_submission",
    "django_tasks_database_dbtaskresult",
)


def present_tables() -> dict[str, type[models.Model]]:
    applied = applied_migrations()
    if first_unknown(applied):
        raise BackupError(schema_fault())
    every = MigrationLoader(None).project_state(applied).apps.get_models(include_auto_created=True)
    return {model._meta.db_table: model for model in every if not model._meta.proxy}


def columns_of(model: type[models.Model]) -> dict[str, Any]:
    return {str(field.column): field for field in model._meta.local_fields}


def counts_its_ids(model: type[models.Model]) -> bool:
    return isinstance(model._meta.pk, models.AutoField)


def selected(field: Any) -> str:
    """JSON is kept as its text, which neither database needs to have parsed."""
    name = connection.ops.quote_name(field.column)
    return f"CAST({name} AS text)" if isinstance(field, models.JSONField) else name


def to_archive(field: Any) -> Convert | None:
    """For a value that is not null. None if it goes as it is."""
    if isinstance(field, models.DateTimeField):
        return lambda moment: moment.replace(tzinfo=moment.tzinfo or UTC).isoformat()  # SQLite's are in UTC
    if isinstance(field, models.DateField):
        return date.isoformat
    if isinstance(field, models.BinaryField):
        return lambda content: base64.b64encode(content).decode()
    if isinstance(field, models.UUIDField):
        return lambda value: str(UUID(str(value)))
    return bool if isinstance(field, models.BooleanField) else None


def from_archive(field: Any) -> Convert | None:
    if isinstance(field, models.BinaryField):
        return base64.b64decode
    if connection.vendor == "postgresql":  # which reads the others from their text
        return None
    if isinstance(field, models.DateTimeField):
        return lambda text: str(datetime.fromisoformat(text).astimezone(UTC).replace(tzinfo=None))
    return (lambda text: UUID(text).hex) if isinstance(field, models.UUIDField) else None
