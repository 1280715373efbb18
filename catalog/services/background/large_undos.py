"""An undo as a job. A later attempt goes on with the undo that was cut short."""

from dataclasses import asdict

from django.core.exceptions import ValidationError
from django_tasks import TaskContext, task

from catalog.models import BackgroundJob, ChangeSet
from catalog.services.background.attempts import JobFailed, finish, run_job, save_progress
from catalog.services.background.queueing import MAX_AT_ONCE, start_job
from catalog.services.history import Changes
from catalog.services.undoing.run import UndoReport, check_can_be_undone, summary_of, undo
from catalog.services.undoing.steps import has_more_papers


def is_large(change_set: ChangeSet) -> bool:
    return has_more_papers(change_set, MAX_AT_ONCE)


def start_undo(changes: Changes, change_set: ChangeSet) -> BackgroundJob:
    """Raises ValidationError."""
    check_can_be_undone(change_set)
    return start_job(changes, undo_action, f"Undo: {change_set.summary}", undoes=change_set)


def report_of(job: BackgroundJob) -> UndoReport:
    """Of an undo that has finished."""
    return UndoReport(**job.result | {"kept": set(job.result["kept"])})


@task(takes_context=True)
def undo_action(context: TaskContext, job_id: int) -> None:
    run_job(context, job_id, _undo)


def _undo(job: BackgroundJob, changes: Changes) -> None:
    def advance(done: int, papers: int) -> None:
        save_progress(job, changes, steps_done=done, steps=papers)

    def end(report: UndoReport) -> None:
        finish(job, changes, **asdict(report) | {"kept": sorted(report.kept)})

    assert job.undoes
    changes.summary, changes.job = summary_of(job.undoes), job
    try:
        undo(changes, job.undoes, advance, end)
    except ValidationError as error:
        raise JobFailed(error.messages[0]) from error
