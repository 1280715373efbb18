"""Tasks that recur. Each is enqueued with a delay once its last run has ended, however that ended."""

from datetime import timedelta

from django_tasks.base import Task
from django_tasks_db.models import DBTaskResult

from catalog.index.triggers import write_lock
from catalog.services.housekeeping import housekeeping

SCHEDULE: dict[Task, timedelta] = {housekeeping: timedelta(hours=1)}


def enqueue_recurring() -> None:
    for task, interval in SCHEDULE.items():
        runs = DBTaskResult.objects.filter(task_path=task.module_path)
        pending = runs.filter(finished_at=None)
        if not pending.exists():
            with write_lock():  # other workers ask the same
                if not pending.exists():
                    last = runs.order_by("finished_at").values_list("finished_at", flat=True).last()
                    task.using(run_after=last + interval if last else None).enqueue()
