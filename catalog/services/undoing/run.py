"""Undoing an action. The undo is an action too, and can be undone in turn."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field

from django.core.exceptions import ValidationError

from catalog.index.ids import among
from catalog.models import BackgroundJob, Change, ChangeSet, Import, Paper, Process, Role, Viewer, has_role
from catalog.services import bulk
from catalog.services.history import Changes
from catalog.services.undoing import records
from catalog.services.undoing.earlier_undos import already_undone
from catalog.services.undoing.later_work import papers_to_keep, unused_since
from catalog.services.undoing.reverting import Reverter
from catalog.services.undoing.steps import Step, UndoBatch, steps_of

Extent = ChangeSet.Extent

_BATCHES_AT_ONCE = 5  # a larger undo lets others write in between; cut short, it is finished by undoing again


@dataclass(slots=True)
class UndoReport:
    """In papers."""

    removed: int = 0
    revived: int = 0
    reverted: int = 0
    kept: set[int] = field(default_factory=set)
    remarks: list[str] = field(default_factory=list)

    def count(
        self, batch: UndoBatch, kept: set[int], done: set[int] | frozenset[int] = frozenset(), was_undone: bool = False
    ) -> None:
        """Later work on a paper that is done keeps nothing from being undone, unless all is being undone once more."""
        made, deleted = batch.created[Paper].keys(), batch.deleted[Paper].keys()
        self.removed += len(made - deleted - kept - done)
        self.revived += len(deleted - made - kept - done)
        self.reverted += len(batch.papers - made - deleted - kept - done - batch.hidden)
        self.kept |= (kept if was_undone else kept - done) - batch.hidden


def may_undo(user: Viewer, change_set: ChangeSet) -> bool:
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


def preview(change_set: ChangeSet) -> UndoReport:
    report, was_undone = UndoReport(), change_set.undone == Extent.WHOLE
    shared, batches = steps_of(change_set)
    changed_papers = bool(batches)
    for batch in _used_up(batches):
        report.count(batch, papers_to_keep(change_set, batch), already_undone(change_set, batch.papers), was_undone)
    report.remarks = [] if changed_papers else _still_needed(change_set, shared)
    return report


def check_can_be_undone(change_set: ChangeSet, own_job: BackgroundJob | None = None) -> None:
    """Raises ValidationError."""
    if change_set.is_final:
        raise ValidationError("This action cannot be undone.")
    run = Import.under_way().filter(change_set=change_set).first()
    # A command that was killed is never taken up again.
    if run and (run.can_run_again or Process.alive().filter(name=run.holder).exists()):
        raise ValidationError("This import is still under way. Undo it when it has finished.")
    if change_set.job_under_way:
        raise ValidationError("This action is still under way. Undo it when it has finished.")
    if change_set.undo_under_way not in (None, own_job):
        raise ValidationError("Its undo is under way already.")


def undo(
    changes: Changes,
    change_set: ChangeSet,
    on_progress: Callable[[int, int], object] = lambda done, papers: None,
    on_end: Callable[[UndoReport], object] = lambda report: None,
) -> UndoReport:
    """It opens its own transactions. A paper is undone whole, or left whole. Raises ValidationError.

    An undo that was cut short is continued, so that it stays one action, which can be undone as one.
    The callbacks run within the transaction that they tell of.
    """
    check_can_be_undone(change_set, changes.job)
    was_undone, unfinished = change_set.undone == Extent.WHOLE, change_set.unfinished_undo
    is_first = not change_set.undone_by.exists()
    changes.undoes, changes.extent, changes.change_set = change_set, Extent.UNFINISHED, unfinished
    report, reverter = UndoReport(), Reverter(changes, change_set)
    shared, batches = steps_of(change_set)
    changed_papers, passed, papers = bool(batches), 0, sum(len(batch.papers) for batch in batches)
    with bulk.long_run() if len(batches) > _BATCHES_AT_ONCE else changes.transaction():
        with changes.transaction():
            reverter.revert([step for step in shared if step.action != Change.Action.CREATE])
            on_progress(passed, papers)
        for batch in _used_up(batches):
            with changes.transaction():
                held = papers_to_keep(change_set, batch)
                done = set() if is_first else already_undone(change_set, batch.papers)
                reverter.revert_papers(batch, held | done)
                reverter.take_up_links(batch, done if unfinished else done - held)
                passed += len(batch.papers)
                on_progress(passed, papers)
            report.count(batch, held, done, was_undone)
        with changes.transaction():
            reverter.finish([step for step in shared if step.action == Change.Action.CREATE])
            records.forget_the_rest(changes, change_set, report.kept)
            report.remarks = reverter.remarks + ([] if changed_papers else _still_needed(change_set, shared))
            if changes.change_set or changes.count:
                _close(changes, Extent.PART if report.kept or report.remarks else Extent.WHOLE)
            on_end(report)
    return report


def _close(changes: Changes, extent: Extent) -> None:
    undo, name = changes.recorded(), changes.actor.get_username() if changes.actor else ""
    undo.extent, undo.finished_by = extent, "" if name == undo.actor_name else name
    undo.save(update_fields=["extent", "finished_by"])


def _used_up(batches: list[UndoBatch]) -> Iterator[UndoBatch]:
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
