import logging
import time
from contextlib import suppress
from typing import Any

from django.conf import settings
from django.core.management.base import CommandError, CommandParser
from django.db import close_old_connections
from django_tasks import DEFAULT_TASK_BACKEND_ALIAS, TaskResultStatus, task_backends
from django_tasks.exceptions import InvalidTaskBackendError
from django_tasks_db.management.commands.db_worker import Worker
from django_tasks_db.models import DBTaskResult

from catalog.management.base import CatalogCommand
from catalog.models import Process
from catalog.outages import in_one_line, outage_behind
from catalog.processes import stopping_on_sigterm
from catalog.schema import schema_fault
from catalog.services.background.embedding import enqueue_embedding
from catalog.services.background.recovery import recover
from catalog.services.background.schedule import enqueue_recurring
from catalog.services.heartbeat import heartbeat

_SECONDS_BETWEEN_LOOKS = 0.5
_SECONDS_AFTER_A_FAULT = 2
_SECONDS_OF_GRACE = 15  # after an outage all others seem dead, until their next sign of life

logger = logging.getLogger(__name__)


class Command(CatalogCommand):
    help = "Runs tasks: imports, extractions, large undos, bulk edits and embedding. `serve` starts one by itself."
    has_low_priority = True

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--until-idle", action="store_true", help="end when nothing is left to do")

    def handle(self, *args: Any, **options: Any) -> None:
        try:
            task_backends[settings.JOB_BACKEND]
        except InvalidTaskBackendError as error:
            raise CommandError(f"CLAIMBOOK_TASK_BACKEND: {error}") from error
        with suppress(KeyboardInterrupt), stopping_on_sigterm(), heartbeat(Process.Kind.WORKER) as name:
            worker = _RecoveringWorker(name)
            if options["until_idle"]:
                worker.run_until_idle()
            else:
                self.tell(f"Worker {name} is waiting for work (Ctrl-C stops it)")
                worker.run_for_ever()


class _RecoveringWorker(Worker):
    """The library's worker, which by itself ends at an outage and finishes its task before it stops."""

    def __init__(self, name: str) -> None:
        super().__init__(
            queue_names=["*"],
            excluded_queue_names=[],
            backend_name=DEFAULT_TASK_BACKEND_ALIAS,
            worker_id=name,
            batch=True,
            interval=0,
            startup_delay=False,
            max_tasks=None,
        )
        self.end_of_grace = 0.0

    def run_until_idle(self) -> None:
        self._recover()
        # The library takes SQLite's write lock to look for a task, which an idle worker should not.
        if DBTaskResult.objects.ready().exists():
            self.run()

    def run_for_ever(self) -> None:
        last_fault = ""
        while True:
            try:
                close_old_connections()
                self.run_until_idle()
                enqueue_recurring()
                enqueue_embedding()
                if last_fault:
                    logger.info("The worker goes on")
                last_fault = ""
                time.sleep(_SECONDS_BETWEEN_LOOKS)
            except CommandError:
                raise
            except Exception as error:
                outage = outage_behind(error)
                if (fault := outage or type(error).__name__) != last_fault:  # once, not every two seconds
                    logger.error("The worker waits: %s", in_one_line(error), exc_info=not outage)
                last_fault = fault
                self._pause()

    def run_task(self, db_task_result: DBTaskResult) -> None:
        try:
            super().run_task(db_task_result)
        finally:
            if db_task_result.exception_class_path == "builtins.KeyboardInterrupt":  # which the library swallows
                raise KeyboardInterrupt
        if db_task_result.status == TaskResultStatus.FAILED:
            self._pause()
            close_old_connections()
        self._recover()

    def _recover(self) -> None:
        if fault := schema_fault():  # it was upgraded from another machine
            raise CommandError(fault)
        recover(self.worker_id, only_own=time.monotonic() < self.end_of_grace)

    def _pause(self) -> None:
        self.end_of_grace = time.monotonic() + _SECONDS_OF_GRACE
        time.sleep(_SECONDS_AFTER_A_FAULT)
