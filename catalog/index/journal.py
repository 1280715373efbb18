"""What was written since an index last looked."""

import json
import threading
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager

from django.db import connection

from catalog.models import Benchmark, JournalEntry, Method, Named, Tag, Topic, Venue

Position = tuple[int, int]  # the id and token of an entry

PAPER = "paper"
TABLES = "tables"  # those of a paper, by its id
TEAM = "team"  # any annotation, survey or column
VOCABULARY = "vocabulary"
NAME_MODELS: dict[str, type[Named]] = {
    str(model._meta.model_name): model for model in (Venue, Topic, Benchmark, Method, Tag)
}
_KEPT_ENTRIES = 200_000  # an index that is further behind starts afresh
_QUICK_TO_CATCH_UP = 5000  # entries
_thread = threading.local()


def head() -> Position:
    with connection.cursor() as cursor:  # on every request, so without the ORM
        cursor.execute("SELECT id, token FROM catalog_touch ORDER BY id DESC LIMIT 1")
        return cursor.fetchone() or (0, 0)


def reaches(position: Position | None) -> bool:
    """False if the journal does not reach back to there, or is that of another history."""
    if position is None:
        return False
    with connection.cursor() as cursor:
        cursor.execute("SELECT 1 FROM catalog_touch WHERE id = %s AND token = %s", position)
        return cursor.fetchone() is not None


def is_far_behind(position: Position | None) -> bool:
    """Whether a file that was written there is worth writing again."""
    return position is None or not reaches(position) or head()[0] - position[0] > _QUICK_TO_CATCH_UP


def touched_since(position: Position | None) -> dict[str, list[int]] | None:
    """Ids by kind. None unless the journal reaches there."""
    if position is None:
        return None
    listed = "json_group_array" if connection.vendor == "sqlite" else "array_agg"  # see catalog.index.columns
    query = f"SELECT kind, {listed}(DISTINCT row_id) FROM catalog_touch WHERE id > %s GROUP BY kind"
    with read_snapshot(), connection.cursor() as cursor:  # so that nothing is pruned in between
        if not reaches(position):
            return None
        cursor.execute(query, [position[0]])
        return defaultdict(list, {kind: json.loads(ids) if isinstance(ids, str) else ids for kind, ids in cursor})


def prune() -> None:
    if (old := JournalEntry.objects.filter(pk__lte=head()[0] - _KEPT_ENTRIES)).exists():
        old.delete()


def is_in_a_transaction() -> bool:
    """If so, this thread may see an earlier state than others, or writes that will be rolled back."""
    return connection.in_atomic_block or getattr(_thread, "is_in_a_moment", False)


@contextmanager
def read_snapshot() -> Iterator[None]:
    """All queries in here see the same state. Unlike `atomic` on SQLite, this keeps no writer waiting."""
    if is_in_a_transaction():
        yield
        return
    is_postgresql = connection.vendor == "postgresql"
    with connection.cursor() as cursor:
        cursor.execute("BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY" if is_postgresql else "BEGIN DEFERRED")
        _thread.is_in_a_moment = True
        try:
            yield
        finally:
            _thread.is_in_a_moment = False
            cursor.execute("ROLLBACK")
