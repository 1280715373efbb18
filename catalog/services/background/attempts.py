"""One worker's attempt at a job: how it begins, records its progress and ends."""

import logging
import time
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext, suppress
from typing import Any

from django.db import Error, close_old_connections
from django.utils import timezone
from django_tasks import TaskContext

from catalog.models import BackgroundJob, BaseJob, Process
from catalog.outages import Outage, outage_behind
from catalog.services.background import queueing
from catalog.services.heartbeat import heartbeat
from catalog.services.history import Changes

_SECONDS_BETWEEN_WRITES = 2

logger = logging.getLogger(__name__)


class TakenOver(Exception):
    """Another worker has the job now."""


class JobFailed(Exception):
    """Its message is for the person who began the job."""


def run_job(context: TaskContext, job_id: int, work: Callable[[BackgroundJob, Changes], None]) -> None:
    """The body of a task. `work` may be cut short at any moment and called again, and ends with `finish`."""
    with process_name(context) as name:
        if job := queueing.hold(BackgroundJob, job_id, name):
            with attempt(job, "Job"):
                changes = Changes(job.summary, job.actor, job.entrance)
                changes.change_set = job.change_set
                work(job, changes)


def process_name(context: TaskContext) -> AbstractContextManager[str]:
    """The worker of another backend gives no signs of life by itself."""
    name = next(reversed(context.task_result.worker_ids), "")
    return nullcontext(name) if Process.objects.filter(name=name).exists() else heartbeat(Process.Kind.WORKER)


def save_progress(job: BackgroundJob, changes: Changes, **values: Any) -> None:
    """In the transaction of the work that it tells of, which is rolled back if the job has changed hands."""
    values["change_set"] = changes.recorded() if changes.count else changes.change_set
    if not job.while_held().update(**values):
        raise TakenOver
    for name, value in values.items():
        setattr(job, name, value)


def finish(job: BackgroundJob, changes: Changes, **result: Any) -> None:
    """The job's page shows the result's `message`."""
    ended = {"state": BackgroundJob.State.FINISHED, "finished_at": timezone.now(), "holder": "", "arguments": {}}
    save_progress(job, changes, result=result, **ended)


@contextmanager
def attempt(job: BaseJob, noun: str) -> Iterator[None]:
    """What this raises may pass by itself, and leaves the job to be recovered."""
    started = time.monotonic()
    logger.info("%s %s begins: %s", noun, job.pk, job)
    try:
        yield
        logger.info("%s %s has ended after %.0f s", noun, job.pk, time.monotonic() - started)
    except KeyboardInterrupt:
        with suppress(Error):
            queueing.give_back(job)
        raise
    except TakenOver:
        logger.warning("%s %s was taken over, as this worker had seemed dead", noun, job.pk)
    except JobFailed as error:
        _fail(job, noun, str(error))
    except Exception as error:
        outage = outage_behind(error)
        if outage in (Outage.UNREACHABLE, Outage.BUSY) or isinstance(error, ChildProcessError):
            raise
        if not outage:
            logger.exception("%s %s met an error", noun, job.pk)
        cause = outage or f"It stopped on an error ({type(error).__name__}). The worker's log has the details."
        _fail(job, noun, str(cause))


def _fail(job: BaseJob, noun: str, cause: str) -> None:
    """On a full disk even this may have to wait."""
    logger.error("%s %s has failed: %s", noun, job.pk, cause)
    while True:
        with suppress(Error):
            return queueing.fail(job, cause)
        time.sleep(_SECONDS_BETWEEN_WRITES)
        close_old_connections()
