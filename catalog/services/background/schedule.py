"""Tasks that recur. Each is enqueued with a delay once its last run has ended, however that ended."""

from collections.abc import Callable
from datetime import timedelta

from django_tasks.base import Task
from django_tasks_db.models import DBTaskResult

from catalog.index.triggers import write_lock
from catalog.services.housekeeping import housekeeping
from catalog.services.subscriptions.runs import has_active_subscriptions, run_due_subscriptions

SCHEDULE: dict[Task, timedelta] = {
    housekeeping: timedelta(hours=1),
    run_due_subscriptions: timedelta(minutes=10),  # each is due once a day, and sooner after a failure
}
_ONLY_IF: dict[Task, Callable[[], bool]] = {run_due_subscriptions: has_active_subscriptions}


def enqueue_recurring() -> None:
    for task, interval in SCHEDULE.items():
        if task in _ONLY_IF and not _ONLY_IF[task]():
            continue
        runs = DBTaskResult.objects.filter(task_path=task.module_path)
        pending = runs.filter(finished_at=None)
        if not pending.exists():
            with write_lock():  # other workers ask the same
                if not pending.exists():
                    last = runs.order_by("finished_at").values_list("finished_at", flat=True).last()
                    task.using(run_after=last + interval if last else None).enqueue()
