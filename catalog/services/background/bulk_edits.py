"""Bulk edits as jobs. Each batch is stored with the count of those done, so a later attempt repeats none."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any

from django.core.exceptions import ValidationError
from django.db.models import ProtectedError, QuerySet
from django_tasks import TaskContext, task

from catalog.batching import batches
from catalog.index.upkeep import after_many_writes
from catalog.models import BackgroundJob, Paper, Qualified, Status, Suggestion, Tag, Topic
from catalog.models.ownership import model_named, name_of_model
from catalog.services import editing
from catalog.services.background.attempts import JobFailed, finish, run_job, save_progress
from catalog.services.background.queueing import start_job
from catalog.services.claims import decisions
from catalog.services.extracting import extract_papers
from catalog.services.history import Changes
from catalog.services.taxonomy import tagging
from catalog.text.plurals import counted

KEPT_AS_REJECTED = "What software suggested is kept as rejected, so that it is not suggested again"
_ROWS_A_TRANSACTION = 200  # few enough that an editor never waits long for the database


def start_tagging(changes: Changes, action: str, paper_ids: Sequence[int], name: Tag | Topic) -> BackgroundJob:
    """One of tagging.BULK_ACTIONS."""
    summary = f"{action.replace(' ', ' the ').capitalize()} “{name}”: {counted(len(paper_ids))}"
    ids = sorted(map(int, paper_ids))
    arguments = {"ids": ids, "action": action, "model": name_of_model(type(name)), "name_id": name.pk}
    return start_job(changes, file_papers, summary, steps=len(ids), arguments=arguments)


def start_deciding(changes: Changes, rows: QuerySet, status: Status) -> BackgroundJob:
    """Of suggestions, or of papers, for all of theirs that wait."""
    verb = {Status.CONFIRMED: "Confirm", Status.REJECTED: "Reject", Status.SUGGESTED: "Reopen"}[status]
    return _start(changes, decide_rows, f"{verb} the suggestions of" if rows.model is Paper else verb, rows, status)


def start_deleting(changes: Changes, rows: QuerySet) -> BackgroundJob:
    return _start(changes, delete_rows, "Delete", rows)


@task(takes_context=True)
def file_papers(context: TaskContext, job_id: int) -> None:
    run_job(context, job_id, _file)


@task(takes_context=True)
def decide_rows(context: TaskContext, job_id: int) -> None:
    run_job(context, job_id, _decide)


@task(takes_context=True)
def delete_rows(context: TaskContext, job_id: int) -> None:
    run_job(context, job_id, _delete)


def _start(changes: Changes, task: Any, verb: str, rows: QuerySet, status: str = "") -> BackgroundJob:
    ids = sorted(set(rows.order_by().values_list("pk", flat=True)))
    arguments = {"ids": ids, "model": name_of_model(rows.model), "status": status}
    return start_job(changes, task, f"{verb} {_counted(rows.model, len(ids))}", steps=len(ids), arguments=arguments)


def _file(job: BackgroundJob, changes: Changes) -> None:
    action, model = job.arguments["action"], model_named(job.arguments["model"])
    act, told = tagging.ACTIONS_IN_BULK[action]

    def name() -> Any:
        if not (row := model._default_manager.filter(pk=job.arguments["name_id"]).first()):
            raise JobFailed(f"The {model._meta.verbose_name} was deleted or merged meanwhile.")
        return row

    def apply(ids: list[int]) -> int:
        return act(changes, list(Paper.objects.filter(pk__in=ids).order_by("pk").values_list("pk", flat=True)), name())

    _in_batches(job, changes, apply, lambda count: told.format(name(), counted(count)))
    _finish(job, changes)


def _decide(job: BackgroundJob, changes: Changes) -> None:
    model: Any = model_named(job.arguments["model"])
    status = Status(job.arguments["status"])

    def suggestions(ids: list[int]) -> Iterator[Suggestion]:
        rows = model.objects.filter(pk__in=ids)
        return (row for each in (decisions.waiting_in(rows) if model is Paper else [rows]) for row in each)

    def apply(ids: list[int]) -> int:
        count, reinstated = decisions.set_status(changes, suggestions(ids), status)
        job.result["to_extract"] = sorted(reinstated.union(job.result.get("to_extract", [])))
        return count

    _in_batches(job, changes, apply, lambda count: decisions.decision_summary(status, count))
    extract_papers(changes, job.result.get("to_extract", []), lambda _: save_progress(job, changes))
    _finish(job, changes)


def _delete(job: BackgroundJob, changes: Changes) -> None:
    model: Any = model_named(job.arguments["model"])

    def apply(ids: list[int]) -> int:
        rows = list(model.objects.filter(pk__in=ids).order_by("pk"))
        if issubclass(model, Qualified):  # a plain row can only go with its namesakes, which may be in a later batch
            rows += [row for row in model.namesakes_left_by(rows) if row.pk in job.arguments["ids"]]
        try:
            editing.delete(changes, rows)
        except ValidationError as error:
            raise JobFailed(error.messages[0]) from error
        except ProtectedError as error:
            raise JobFailed(f"Some of the {model._meta.verbose_name_plural} are in use by now.") from error
        return len(rows)

    _in_batches(job, changes, apply, lambda count: f"Deleted {_counted(model, count)}")
    if issubclass(model, Suggestion):
        job.result["message"] += f". {KEPT_AS_REJECTED}"
    _finish(job, changes)


def _in_batches(
    job: BackgroundJob, changes: Changes, apply: Callable[[list[int]], int], summary_of: Callable[[int], str]
) -> None:
    """`apply` tells how many it has changed. The action's summary is true after each batch."""
    for ids in batches(job.arguments["ids"][job.steps_done :], _ROWS_A_TRANSACTION):
        with changes.transaction():
            count = job.result.get("count", 0) + apply(ids)
            result = job.result | {"count": count, "message": summary_of(count)}
            save_progress(job, changes, steps_done=job.steps_done + len(ids), result=result)
            if changes.change_set:
                changes.change_set.summary = result["message"]
                changes.change_set.save(update_fields=["summary"])


def _finish(job: BackgroundJob, changes: Changes) -> None:
    after_many_writes()
    finish(job, changes, message=job.result.get("message", ""))


def _counted(model: Any, count: int) -> str:
    return f"{count:,} {model._meta.verbose_name if count == 1 else model._meta.verbose_name_plural}"
