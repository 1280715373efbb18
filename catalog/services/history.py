"""The one write path. Whatever goes through `Changes` is recorded, with who did it and what stood there before."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager
from typing import Any, NamedTuple, TypeVar

from django.contrib.auth.models import User
from django.db import connection, models, transaction
from django.db.models.deletion import Collector

from catalog.batching import batches
from catalog.index.triggers import write_lock
from catalog.models import BackgroundJob, Change, ChangeSet, ImportedRecord, Paper, Row
from catalog.models.ownership import name_of_model, papers_of
from catalog.services import bulk

R = TypeVar("R", bound=Row)


class EditConflict(Exception):
    """The row was changed or deleted after it was read."""

    def __init__(self, row: Row) -> None:
        super().__init__(f"The {row._meta.verbose_name} “{row}” was changed by someone else in the meantime.")


class StoredRecord(NamedTuple):
    """The values of an ImportedRecord."""

    digest: str
    paper_id: int
    change_set_id: int | None


def stored_records(records: "models.QuerySet[ImportedRecord]") -> list[StoredRecord]:
    return list(map(StoredRecord._make, records.values_list(*StoredRecord._fields)))


class Changes:
    """The changes of one action, which may span several transactions. One that changes nothing leaves no trace."""

    def __init__(
        self,
        summary: str,
        actor: User | None = None,
        entrance: str = ChangeSet.Entrance.COMMAND,
        takes_turns: bool = True,
    ) -> None:
        """Only an action that will be rolled back may do without `takes_turns`."""
        self.takes_turns = takes_turns
        self.summary = summary
        self.actor = actor
        self.entrance = entrance
        self.is_final = False
        self.undoes: ChangeSet | None = None
        self.extent = ChangeSet.Extent.WHOLE
        self.change_set: ChangeSet | None = None
        self.job: BackgroundJob | None = None  # to which the action was handed
        self.count = 0
        self._unsaved: list[Change] = []

    @classmethod
    def continuing(cls, change_set: ChangeSet) -> "Changes":
        """An action that another process has begun."""
        changes = cls(change_set.summary, change_set.actor, change_set.entrance)
        changes.change_set = change_set
        return changes

    @contextmanager
    def transaction(self) -> Iterator["Changes"]:
        """Writers take turns, on PostgreSQL as on SQLite, so what is read in here stays true until the end."""
        recorded_before = self.change_set
        try:
            with write_lock() if self.takes_turns else transaction.atomic():
                yield self
                self._save_history()
        except BaseException:
            self.change_set, self._unsaved = recorded_before, []
            raise

    def create(self, row: R) -> R:
        self.create_each([row])
        return row

    def create_each(self, rows: Sequence[Row]) -> None:
        """Rows of one model, each with an entry of its own in its paper's history."""
        for row in rows:
            row.derive()
        bulk.insert(rows)
        for row in rows:
            self._record(Change.Action.CREATE, row, after=_recorded_values(row))

    def create_many(self, rows: Sequence[models.Model]) -> None:
        """Rows of one model, with their derived fields already set. Only their ids are recorded."""
        if rows:
            bulk.insert(rows)
            self._add(
                Change(action=Change.Action.CREATE, model=name_of_model(type(rows[0])), row_ids=[r.pk for r in rows])
            )

    def update(self, row: Row, **values: Any) -> bool:
        """Returns whether any value differed."""
        return self.update_fields(row, values)

    def update_fields(self, row: Row, values: dict[str, Any]) -> bool:
        """Also a field that is called "row"."""
        before, was_private_to = {}, row.private_to
        for name, value in values.items():
            column = _column(row, name)
            stored = getattr(row, column)
            setattr(row, name, value)
            if getattr(row, column) != stored:
                before[column] = stored
        if before:
            row.derive()
            after = {column: getattr(row, column) for column in before}
            self._write(row, after | {name: getattr(row, name) for name in row.derived_fields})
            self._record(Change.Action.UPDATE, row, before, after, was_private_to)
        return bool(before)

    def mark_edited(self, row: Row, field: str) -> None:
        """As a person's, so that no import or extraction overwrites it."""
        self.update(row, edited_fields=sorted({*row.edited_fields, field}))

    def set_related(self, row: Row, field: str, related: Iterable[models.Model]) -> bool:
        """Sets a many-to-many field."""
        manager = getattr(row, field)
        before, after = sorted(other.pk for other in manager.all()), sorted({other.pk for other in related})
        if before != after:
            self._write(row, {})
            manager.set(after)
            self._record(Change.Action.UPDATE, row, {field: before}, {field: after})
        return before != after

    def delete(self, rows: Sequence[models.Model]) -> None:
        """Rows of one model. They, and all that goes with them, are kept whole in the history."""
        for batch in batches(rows, 500):
            if isinstance(batch[0], Paper):
                self.delete_records(stored_records(ImportedRecord.objects.filter(paper__in=batch)))
            collector = _ThoroughCollector(using=connection.alias)
            collector.collect(batch)
            self._let_go(collector)
            labels: dict[Any, str] = {(type(row), row.pk): str(row) for row in batch if isinstance(row, Row)}
            for model, doomed in collector.data.items():
                for ids in batches(sorted(row.pk for row in doomed), 5000):
                    papers = papers_of(model, ids)
                    for row in model._base_manager.filter(pk__in=ids).order_by("pk"):
                        self._record_deletion(row, papers.get(row.pk), labels.get((model, row.pk), ""))
            collector.delete()

    def add_records(self, records: Collection[StoredRecord]) -> None:
        """Not for those that an import reads, which name their action themselves."""
        if records:
            bulk.insert_values(ImportedRecord, StoredRecord._fields, sorted(records))
            self._record_in_bulk(Change.Action.CREATE, records)

    def delete_records(self, records: Collection[StoredRecord]) -> None:
        if records:
            ImportedRecord.objects.filter(digest__in=[record.digest for record in records]).delete()
            self._record_in_bulk(Change.Action.DELETE, records)

    def move_records(self, source: Paper, target: Paper) -> None:
        records = stored_records(source.imported_records.all())
        self.delete_records(records)
        self.add_records([record._replace(paper_id=target.pk) for record in records])

    def _record_in_bulk(self, action: str, records: Collection[StoredRecord]) -> None:
        digests, papers, imports = map(list, zip(*sorted(records), strict=True))
        values = {"before" if action == Change.Action.DELETE else "after": {"papers": papers, "imports": imports}}
        self._add(Change(action=action, model=name_of_model(ImportedRecord), row_ids=digests, **values))

    def _let_go(self, collector: Collector) -> None:
        """Rows that stay but point at one that goes. Django would blank those fields unrecorded."""
        for (field, value), groups in vars(collector)["field_updates"].items():
            if issubclass(field.model, Row):
                doomed = collector.data.get(field.model, ())
                for row in (row for group in groups for row in group if row not in doomed):
                    self.update(field.model.objects.get(pk=row.pk), **{field.name: value})

    def _write(self, row: Row, values: dict[str, Any]) -> None:
        if not type(row)._base_manager.filter(pk=row.pk, version=row.version).update(version=row.version + 1, **values):
            raise EditConflict(row)
        row.version += 1

    def _record(
        self, action: str, row: Row, before: Any = None, after: Any = None, was_private_to: int | None = None
    ) -> None:
        self._add(
            Change(
                action=action,
                model=name_of_model(type(row)),
                row_ids=[row.pk],
                paper_id=row.history_paper_id,
                label=str(row),
                before=before or {},
                after=after or {},
                private_to=row.private_to or was_private_to,
            )
        )

    def _record_deletion(self, row: models.Model, paper_id: int | None, label: str) -> None:
        """What only goes along with another row has no label."""
        self._add(
            bulk.new_row(
                Change,
                action=Change.Action.DELETE,
                model=name_of_model(type(row)),
                row_ids=[row.pk],
                paper_id=paper_id,
                label=label,
                before={field.attname: getattr(row, field.attname) for field in row._meta.fields},
                private_to=getattr(row, "private_to", None),
            )
        )

    def _add(self, change: Change) -> None:
        assert connection.in_atomic_block, "write inside Changes.transaction()"
        self._unsaved.append(change)
        self.count += 1

    def since(self, count: int) -> list[Change]:
        """What this transaction has changed since `self.count` stood at `count`."""
        return self._unsaved[len(self._unsaved) - (self.count - count) :]

    def recorded(self) -> ChangeSet:
        if not self.change_set:
            self.change_set = ChangeSet.objects.create(
                actor=self.actor,
                actor_name=self.actor.get_username() if self.actor else "",
                entrance=self.entrance,
                summary=self.summary,
                is_final=self.is_final,
                undoes=self.undoes,
                extent=self.extent,
            )
        return self.change_set

    def _save_history(self) -> None:
        for change in self._unsaved:
            change.change_set = self.recorded()
        bulk.insert(self._unsaved)
        self._unsaved = []


def change_set(
    summary: str, actor: User | None = None, entrance: str = ChangeSet.Entrance.COMMAND
) -> AbstractContextManager[Changes]:
    """An action of one transaction: `with change_set("Tagged a paper", user) as changes: ...`."""
    return Changes(summary, actor, entrance).transaction()


class _ThoroughCollector(Collector):
    def can_fast_delete(self, *args: Any, **kwargs: Any) -> bool:
        return False  # rows that are deleted unread could not be recorded


def _column(row: Row, name: str) -> str:
    return getattr(row._meta.get_field(name), "attname", name)


def _recorded_values(row: Row) -> dict[str, Any]:
    unrecorded = ("id", "version", *row.derived_fields)
    return {field.attname: getattr(row, field.attname) for field in row._meta.fields if field.name not in unrecorded}
