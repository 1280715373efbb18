"""Embedding as a task that makes way for all other work, and is enqueued again while papers wait."""

import time
from datetime import timedelta

from django.db.models.functions import Now
from django_tasks import TaskResultStatus, task
from django_tasks_db.models import DBTaskResult

from catalog.index.triggers import write_lock
from catalog.index.vector_index import current_vector_index
from catalog.models import Process
from catalog.processes import lower_thread_priority, usable_cores
from catalog.services.background.queueing import JOB_MODELS
from catalog.services.embedding import embed_papers, waiting_papers

_SECONDS_OF_A_RUN = 60  # after which it looks for newer papers
_DELAY_AFTER_A_FAILURE = timedelta(minutes=10)


@task(priority=-100)
def embed_waiting() -> None:
    if _is_other_work_under_way() or not (vectors := current_vector_index()):
        return
    end = time.monotonic() + _SECONDS_OF_A_RUN

    def must_stop() -> bool:
        return time.monotonic() > end or _is_other_work_under_way()

    threads = max(usable_cores() - 1, 1)  # one is left to the server
    for _ in embed_papers(vectors.encoder, waiting_papers(vectors), threads, must_stop, lower_thread_priority):
        pass


def enqueue_embedding() -> None:
    """For an idle worker. One task at a time is pending, so that no two workers embed the same text."""
    runs = DBTaskResult.objects.filter(task_path=embed_waiting.module_path)
    pending = runs.filter(finished_at=None)
    if _is_other_work_under_way() or not ((vectors := current_vector_index()) and vectors.waiting) or pending.exists():
        return
    if not runs.filter(status=TaskResultStatus.FAILED, finished_at__gt=Now() - _DELAY_AFTER_A_FAILURE).exists():
        with write_lock():
            if not pending.exists():
                embed_waiting.enqueue()


def _is_other_work_under_way() -> bool:
    """On any machine. `claimbook embed` is among the commands."""
    return (
        any(model.under_way().exists() for model in JOB_MODELS)
        or DBTaskResult.objects.ready().exclude(task_path=embed_waiting.module_path).exists()
        or Process.alive().filter(kind=Process.Kind.COMMAND).exists()
    )
