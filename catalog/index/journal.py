"""What was written since an index last looked."""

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
_thread = threading.local()


def head() -> Position:
    with connection.cursor() as cursor:  # on every request, so without the ORM
        cursor.execute("SELECT id, token FROM catalog_touch ORDER BY id DESC LIMIT 1")
        return cursor.fetchone() or (0, 0)


def touched_since(position: Position | None) -> dict[str, list[int]] | None:
    """Ids by kind. None if the journal does not reach back to there, or is that of another history."""
    if position is None or not JournalEntry.objects.filter(pk=position[0], token=position[1]).exists():
        return None
    touched = defaultdict(list)
    for kind, row_id in JournalEntry.objects.filter(pk__gt=position[0]).values_list("kind", "row_id").distinct():
        touched[kind].append(row_id)
    return touched


def prune() -> None:
    if (old := JournalEntry.objects.filter(pk__lte=head()[0] - _KEPT_ENTRIES)).exists():
        old.delete()


@contextmanager
def read_snapshot() -> Iterator[None]:
    """All queries in here see the same state. Unlike `atomic` on SQLite, this keeps no writer waiting."""
    if connection.in_atomic_block or getattr(_thread, "is_in_a_moment", False):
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
