"""Enqueueing again what a dead worker held. The database backend would leave its task running for ever."""

import logging

from django.conf import settings
from django.db.models import QuerySet
from django.utils import timezone
from django_tasks import TaskResultStatus, task_backends
from django_tasks.exceptions import TaskResultDoesNotExist
from django_tasks_db.models import DBTaskResult

from catalog.models import BaseJob
from catalog.services.background.queueing import JOB_MODELS, J, enqueue_again, fail
from catalog.services.heartbeat import others_alive

_MAX_ATTEMPTS = 3  # a file that kills the worker must not do so for ever

logger = logging.getLogger(__name__)


def recover(asker: str = "", only_own: bool = False) -> None:
    """The asker is a worker between two tasks. After an outage all others seem dead, so then it asks `only_own`."""
    _fail_abandoned_tasks(asker, only_own)
    for model in JOB_MODELS:
        resume_abandoned_jobs(model, asker, only_own)
        for job in model.waiting().only("state", "holder", "task_id").order_by("pk"):
            try:
                if _lacks_a_task(job):
                    enqueue_again(job, job.state)
            except ImportError:  # which must not hold up the others
                fail(job, "This version of Claimbook has no such kind of job.")


def abandoned_jobs(model: type[J], asker: str = "") -> QuerySet[J]:
    return model.under_way().exclude(holder="").exclude(holder__in=others_alive(asker))


def resume_abandoned_jobs(model: type[BaseJob], asker: str = "", only_own: bool = False) -> None:
    jobs = abandoned_jobs(model, asker).order_by("pk")
    for job in jobs.filter(holder=asker) if only_own else jobs:
        logger.warning("%s %s was cut short in %s", str(model._meta.verbose_name).capitalize(), job.pk, job.holder)
        if not job.can_run_again:
            fail(job, "The command stopped before the end. Run it again to finish.")
        elif job.attempts >= _MAX_ATTEMPTS:
            fail(job, f"It was cut short {job.attempts} times. The worker may lack memory, or lose the database.")
        else:
            enqueue_again(job, job.state)


def _fail_abandoned_tasks(asker: str, only_own: bool) -> None:
    running = DBTaskResult.objects.running()
    for pk, (*_, worker) in running.values_list("pk", "worker_ids"):
        if worker == asker or not (only_own or others_alive(asker).filter(name=worker).exists()):
            running.filter(pk=pk).update(status=TaskResultStatus.FAILED, finished_at=timezone.now())


def _lacks_a_task(job: BaseJob) -> bool:
    """As after an upgrade or a restore, or if its worker died before it held the job."""
    backend = task_backends[settings.JOB_BACKEND]
    if not job.task_id or not backend.supports_get_result:
        return not job.task_id
    try:
        return backend.get_result(job.task_id).is_finished
    except (TaskResultDoesNotExist, ImportError):  # the second if a release has moved the task
        return True
