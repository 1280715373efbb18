"""One run of `publish`."""

from django.utils import timezone
from sqlalchemy import func, insert, select

from catalog.index.journal import read_snapshot
from catalog.publishing import revisions
from catalog.publishing.replacing import Counts, replace_rows
from catalog.publishing.rows import catalog_rows
from catalog.publishing.schema import publish_runs
from catalog.publishing.target import Target


def publish(target: Target) -> Counts:
    """Raises NotPublished, and then the rows are as they were."""
    with target.reading() as connection:  # without a lock, which would hold up a working database
        revisions.refuse_working_database(connection)
    with target.transaction() as connection:  # by itself, since PostgreSQL keeps readers out of a table being altered
        revision = revisions.upgrade(connection)
    with target.transaction() as connection:
        started_at = timezone.now()
        with read_snapshot():
            counts = replace_rows(connection, catalog_rows())
        run = {
            "id": select(func.coalesce(func.max(publish_runs.c.id), 0) + 1).scalar_subquery(),
            "started_at": started_at,
            "finished_at": timezone.now(),
            "revision": revision,
            "papers": counts.rows["papers"],
            "claims": counts.rows["claims"],
            "rows_written": counts.written,
            "rows_deleted": counts.deleted,
        }
        connection.execute(insert(publish_runs).values(run))
    return counts
