"""Undoing an action. The undo is an action too, and can be undone in turn."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

from django.core.exceptions import ValidationError

from catalog.index.ids import among
from catalog.models import Change, ChangeSet, DoubtfulPair, Import, ImportedRecord, Paper, Process, Role, Row, has_role
from catalog.services import bulk
from catalog.services.history import Changes
from catalog.services.undoing.later_work import papers_to_keep, unused_since
from catalog.services.undoing.reverting import Reverter
from catalog.services.undoing.steps import Batch, Step, steps_of

_BATCHES_AT_ONCE = 5  # a larger undo lets others write in between; cut short, it is finished by undoing again


@dataclass(slots=True)
class Report:
    """In papers."""

    removed: int = 0
    revived: int = 0
    reverted: int = 0
    kept: set[int] = field(default_factory=set)
    remarks: list[str] = field(default_factory=list)

    def count(self, batch: Batch, kept: set[int]) -> None:
        made, deleted = batch.created[Paper].keys(), batch.deleted[Paper].keys()
        self.removed += len(made - deleted - kept)
        self.revived += len(deleted - made - kept)
        self.reverted += len(batch.papers - made - deleted - kept - batch.hidden)
        self.kept |= kept - batch.hidden


def may_undo(user: Any, change_set: ChangeSet) -> bool:
    """A curator anything; a reviewer what they did themselves to one paper."""
    if change_set.is_final or not has_role(user, Role.REVIEWER):
        return False
    if has_role(user, Role.CURATOR):
        return True
    papers = change_set.changes.exclude(paper_id=None).order_by().values_list("paper_id").distinct()[:2]
    is_as_a_reviewer = change_set.entrance in (ChangeSet.Entrance.PAGE, ChangeSet.Entrance.API)
    return change_set.actor == user and is_as_a_reviewer and len(papers) == 1


def summary_of(change_set: ChangeSet) -> str:
    """For the action that undoes it."""
    verb, _, rest = change_set.summary.partition(": ")
    if change_set.undoes_id:
        return f"{'Redid' if verb == 'Undid' else 'Undid'}: {rest}"
    return f"Undid: {change_set.summary}"


def preview(change_set: ChangeSet) -> Report:
    report = Report()
    shared, batches = steps_of(change_set)
    changed_papers = bool(batches)
    for batch in _used_up(batches):
        report.count(batch, papers_to_keep(change_set, batch))
    report.remarks = [] if changed_papers else _still_needed(change_set, shared)
    return report


def undo(changes: Changes, change_set: ChangeSet) -> Report:
    """It opens its own transactions. A paper is undone whole, or left whole. Raises ValidationError."""
    if change_set.is_final:
        raise ValidationError("This action cannot be undone.")
    run = Import.objects.filter(change_set=change_set, state__in=Import.UNDER_WAY).first()
    # A command that was killed is never taken up again.
    if run and (run.can_run_again or Process.alive().filter(name=run.holder).exists()):
        raise ValidationError("This import is still under way. Undo it when it has finished.")
    changes.undoes = change_set
    report, reverter = Report(), Reverter(changes, change_set)
    shared, batches = steps_of(change_set)
    changed_papers = bool(batches)
    with bulk.long_run() if len(batches) > _BATCHES_AT_ONCE else changes.transaction():
        with changes.transaction():
            reverter.revert([step for step in shared if step.action != Change.Action.CREATE])
        for batch in _used_up(batches):
            with changes.transaction():
                kept = papers_to_keep(change_set, batch)
                reverter.revert_papers(batch, kept)
            report.count(batch, kept)
        with changes.transaction():
            reverter.finish([step for step in shared if step.action == Change.Action.CREATE])
            # So that the same file can be imported again.
            ImportedRecord.objects.filter(change_set=change_set).exclude(paper__in=among(report.kept)).delete()
    report.remarks = _remarks(reverter) + ([] if changed_papers else _still_needed(change_set, shared))
    return report


def _used_up(batches: list[Batch]) -> Iterator[Batch]:
    """Each leaves the list, so that a large undo does not hold what all of them have worked out."""
    while batches:
        yield batches.pop(0)


def _still_needed(change_set: ChangeSet, shared: list[Step]) -> list[str]:
    """Worth saying of an action that changed no paper. An import leaves names in use by the hundred."""
    return [
        f"Later work depends on the {row._meta.verbose_name} “{row}”, so it stays."
        for step in shared
        if step.action == Change.Action.CREATE
        for row in step.model.objects.filter(pk__in=among(step.rows.keys() - unused_since(change_set, step)))[:10]
    ]


def _remarks(reverter: Reverter) -> list[str]:
    lost = [row for row in reverter.reviver.lost if isinstance(row, Row) and not isinstance(row, DoubtfulPair)]
    kinds = dict.fromkeys(str(row._meta.verbose_name_plural) for row in lost if not row.private_to)
    return [
        *(
            f"Some {kind} could not come back: others have their place, or what they belonged to is gone."
            for kind in kinds
        ),
        *dict.fromkeys(
            f"The {row._meta.verbose_name} “{row}” stays as it is, because of a later change."
            for row in reverter.unchanged
            if not row.private_to
        ),
    ]
