"""Imported records follow their papers through an undo. They are in the history in bulk, unlike other rows."""

from collections.abc import Collection, Iterable

from catalog.batching import batches
from catalog.index.ids import among
from catalog.models import Change, ChangeSet, ImportedRecord, MergedPaper, Paper
from catalog.services import bulk
from catalog.services.history import Changes, StoredRecord, stored_records
from catalog.services.undoing.steps import Step


def take_back(changes: Changes, steps: list[Step]) -> None:
    """Once their papers are back or gone."""
    for step in reversed(steps):
        records = {StoredRecord(digest, paper, step.imports[digest]) for digest, paper in step.rows.items()}
        if step.action == Change.Action.CREATE:
            changes.delete_records(records.intersection(records_of(step.rows.values())))
        else:
            _put_back(changes, records)


def records_of(papers: Iterable[int]) -> list[StoredRecord]:
    return stored_records(ImportedRecord.objects.filter(paper__in=among(papers)))


def follow_merges(changes: Changes, records: Collection[StoredRecord]) -> None:
    """When a merge is redone, records that were read since it was undone go to the paper that is kept too."""
    kept = dict(bulk.look_up(MergedPaper, "former_pk", {record.paper_id for record in records}))
    _put_back(changes, [each._replace(paper_id=kept[each.paper_id]) for each in records if each.paper_id in kept])


def forget(changes: Changes, change_set: ChangeSet, papers: Iterable[int]) -> None:
    """What an import read for these papers, so that the same file can be imported again."""
    changes.delete_records([record for record in records_of(papers) if record.change_set_id == change_set.pk])


def forget_the_rest(changes: Changes, change_set: ChangeSet, kept: set[int]) -> None:
    """What an import read without changing anything. A paper that was merged since lives on, and keeps its records."""
    records = ImportedRecord.objects.filter(change_set=change_set, paper__isnull=False).exclude(paper__in=among(kept))
    for batch in batches(stored_records(records.exclude(paper__merged__joined_at__gt=change_set.created_at)), 5000):
        changes.delete_records(batch)


def _put_back(changes: Changes, records: Collection[StoredRecord]) -> None:
    """One that was imported again meanwhile stays with the paper that it made then."""
    present = {pk for pk, _ in bulk.look_up(Paper, "id", {record.paper_id for record in records}, "id")}
    taken = dict(bulk.look_up(ImportedRecord, "digest", {record.digest for record in records}))
    changes.add_records([each for each in records if each.paper_id in present and each.digest not in taken])
