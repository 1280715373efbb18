"""Enqueueing a job's task, and who holds the job. A task that finds its job held or done ends, so repeats are safe."""

from typing import Any, TypeVar

from django.conf import settings
from django.db import transaction
from django.db.models import F, QuerySet
from django.utils.module_loading import import_string
from django_tasks import DEFAULT_TASK_BACKEND_ALIAS
from django_tasks.base import Task

from catalog.models import BackgroundJob, BaseJob, Import
from catalog.services.history import Changes

J = TypeVar("J", bound=BaseJob)

JOB_MODELS: tuple[type[BaseJob], ...] = (Import, BackgroundJob)
MAX_AT_ONCE = 1000  # papers or other rows. An action on more is a job


def start_job(changes: Changes, task: Task, summary: str, **values: Any) -> BackgroundJob:
    """Within the transaction of `changes`. The job goes on with whatever they have begun."""
    changes.summary = summary
    changes.job = BackgroundJob.objects.create(
        summary=summary,
        actor=changes.actor,
        entrance=changes.entrance,
        change_set=changes.recorded() if changes.count else None,
        task_path=task.module_path,
        **values,
    )
    enqueue(changes.job)
    return changes.job


def enqueue(job: BaseJob) -> None:
    """Call it in the transaction that makes the job wait. Another backend is no part of that, so it is told after."""

    def send() -> None:
        result = task_of(job).enqueue(job.pk)
        type(job)._default_manager.filter(pk=job.pk).update(task_id=result.id)

    if settings.JOB_BACKEND == DEFAULT_TASK_BACKEND_ALIAS:
        send()
    else:
        transaction.on_commit(send, robust=True)  # if that fails, a worker finds the job without a task


def task_of(job: BaseJob) -> Task:
    task: Task = import_string(job.task_path)
    return task.using(backend=settings.JOB_BACKEND)


@transaction.atomic
def enqueue_again(job: BaseJob, former_state: str, **values: Any) -> None:
    """Unless the job has changed hands or left that state."""
    values = {"state": job.waiting_state, "holder": "", "failure": "", "task_id": ""} | values
    held: QuerySet[Any] = job.while_held()  # each model has states of its own
    if held.filter(state=former_state).update(**values):
        enqueue(job)


def hold(model: type[J], pk: int, holder: str) -> J | None:
    """None if it is not waiting."""
    if not model.waiting().filter(pk=pk).update(holder=holder, attempts=F("attempts") + 1):
        return None
    return model._default_manager.filter(pk=pk, holder=holder).first()


def give_back(row: BaseJob) -> None:
    """For a worker that is told to stop, which is no fault of the job's."""
    enqueue_again(row, row.state, attempts=F("attempts") - 1)


def fail(row: BaseJob, cause: str) -> None:
    row.while_held().update(state=row.State.FAILED, failure=cause, holder="")


def is_a_job_waiting() -> bool:
    return any(model.waiting().exists() for model in JOB_MODELS)
