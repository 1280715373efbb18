"""Whether the database's tables are those of this release."""

from collections.abc import Iterable
from functools import cache

from django.db import connection
from django.db.migrations.loader import MigrationLoader
from django.db.migrations.recorder import MigrationRecorder

Migrations = list[tuple[str, str]]  # an app and a name

# The app of the tasks' table. Early catalogs had it, then lost the table but kept the record of its migrations.
# So those count only beside the migration that brings the table back.
RETIRED_APP = "django_tasks_database"
_BRINGS_TASKS_BACK = "_jobs_as_tasks"


def applied_migrations() -> Migrations:
    return without_retired(MigrationRecorder(connection).applied_migrations())


@cache
def known_migrations() -> frozenset[tuple[str, str]]:
    return frozenset(MigrationLoader(None).graph.nodes)


def without_retired(migrations: Iterable[tuple[str, str]]) -> Migrations:
    listed = sorted(migrations)
    is_back = any(name.endswith(_BRINGS_TASKS_BACK) for _, name in listed)
    return [each for each in listed if is_back or each[0] != RETIRED_APP]


def first_unknown(migrations: Migrations) -> str:
    return next((".".join(each) for each in migrations if each not in known_migrations()), "")


def lacks_migrations() -> bool:
    return not known_migrations() <= set(applied_migrations())


def schema_fault() -> str:
    applied = applied_migrations()
    if first_unknown(applied):
        return "A later release has migrated this database. Use that release."
    if len(applied) < len(known_migrations()):
        return "The database is not set up for this release. Run `claimbook migrate` first."
    return ""
