"""An archive of an earlier release goes through the migrations since, in a database that is thrown away."""

import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from django.conf import settings
from django.core.management import call_command
from django.db import DEFAULT_DB_ALIAS, connection, connections
from django.db.migrations.executor import MigrationExecutor
from django.db.utils import ConnectionHandler

from catalog.backup.archive import Archive, BackupError, opened
from catalog.backup.loading import load
from catalog.backup.writing import write_archive
from catalog.schema import Migrations, first_unknown, known_migrations


@contextmanager
def up_to_date(archive: Archive) -> Iterator[Archive]:
    """One with the same rows that fits this release's schema."""
    migrations = archive.manifest.migrations
    if unknown := first_unknown(migrations):
        raise BackupError(f"{archive.path} is from a later release, which has {unknown}. Upgrade Claimbook first.")
    if set(migrations) == known_migrations():
        yield archive
        return
    with tempfile.TemporaryDirectory(dir=settings.DATA_DIR, prefix="restoring-") as folder:
        upgraded = Path(folder) / "upgraded.zip"
        with scratch_database(Path(folder) / "catalog.sqlite3"), upgraded.open("wb") as file:
            migrate_to(migrations)
            load(archive)
            call_command("migrate", interactive=False, verbosity=0)
            write_archive(file, with_seeds=False, with_pdfs=False)
        with opened(upgraded) as found:
            yield found


def migrate_to(migrations: Migrations) -> None:
    """From nothing."""
    executor = MigrationExecutor(connection)
    everything = executor.migration_plan(executor.loader.graph.leaf_nodes(), clean_start=True)
    executor.migrate(migrations, [step for step in everything if (step[0].app_label, step[0].name) in migrations])


@contextmanager
def scratch_database(path: Path) -> Iterator[None]:
    """It stands in for the catalog in this thread, so that no migration can reach the real one."""
    options = {
        "ENGINE": "django.db.backends.sqlite3",
        "NAME": path,
        "OPTIONS": {"init_command": "PRAGMA synchronous=0"},
    }
    real, scratch = connections[DEFAULT_DB_ALIAS], ConnectionHandler({DEFAULT_DB_ALIAS: options})[DEFAULT_DB_ALIAS]
    connections[DEFAULT_DB_ALIAS] = scratch
    try:
        yield
    finally:
        connections[DEFAULT_DB_ALIAS] = real
        scratch.close()
