import logging
import threading
import time
from typing import Any

from django.core.management import call_command
from django.db import DatabaseError, close_old_connections

from catalog.management.base import CatalogCommand
from catalog.services.importing.jobs import resume_abandoned

_SECONDS_BETWEEN_ROUNDS = 5

logger = logging.getLogger(__name__)


class Command(CatalogCommand):
    help = "Carries out the imports that are begun in the admin. `serve` and `quickstart` start one by themselves."

    def handle(self, *args: Any, **options: Any) -> None:
        call_command("prune_db_task_results", verbosity=0)
        threading.Thread(target=_watch_for_abandoned_imports, daemon=True).start()
        call_command("db_worker", interval=0.5, reload=False, startup_delay=False, verbosity=self.verbosity)


def _watch_for_abandoned_imports() -> None:
    while True:
        try:
            close_old_connections()
            resume_abandoned()
        except DatabaseError as error:
            logger.warning("Cannot look for abandoned imports: %s", error)
        time.sleep(_SECONDS_BETWEEN_ROUNDS)
