import logging
import time
from contextlib import suppress
from typing import Any

from django.core.management.base import CommandError, CommandParser
from django.db import close_old_connections, connection

from catalog.management.base import CatalogCommand
from catalog.models import Process
from catalog.outages import in_one_line, outage_behind
from catalog.processes import stopping_on_sigterm
from catalog.schema import schema_fault
from catalog.services.extracting.sharing import help_out
from catalog.services.housekeeping import clear_away
from catalog.services.importing import jobs
from catalog.services.importing.carrying_out import carry_out
from catalog.services.presence import present

_SECONDS_BETWEEN_LOOKS = 0.5
_SECONDS_AFTER_A_FAULT = 2
_SECONDS_BETWEEN_CLEARINGS = 3600
_SECONDS_OF_GRACE = 15  # after an outage all others seem dead, until their next sign of life

logger = logging.getLogger(__name__)


class Command(CatalogCommand):
    help = "Carries out the admin's imports, and helps with large extractions. `serve` starts one by itself."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--until-idle", action="store_true", help="end when nothing is left to do")

    def handle(self, *args: Any, **options: Any) -> None:
        with suppress(KeyboardInterrupt), stopping_on_sigterm(), present(Process.Kind.WORKER) as name:
            if options["until_idle"]:
                while _work(name):
                    pass
            else:
                self.tell(f"Worker {name} is waiting for work (Ctrl-C stops it)")
                _work_for_ever(name)


def _work_for_ever(name: str) -> None:
    next_clearing, end_of_grace, last_fault = 0.0, 0.0, ""
    while True:
        try:
            close_old_connections()
            if not _work(name, spares_others=time.monotonic() < end_of_grace):
                if time.monotonic() > next_clearing:
                    next_clearing = time.monotonic() + _SECONDS_BETWEEN_CLEARINGS
                    clear_away()
                time.sleep(_SECONDS_BETWEEN_LOOKS)
            if last_fault:
                logger.info("The worker goes on")
            last_fault = ""
        except CommandError:
            raise
        except Exception as error:
            outage = outage_behind(error)
            if (fault := outage or type(error).__name__) != last_fault:  # once, not every two seconds
                logger.error("The worker waits: %s", in_one_line(error), exc_info=not outage)
            last_fault, end_of_grace = fault, time.monotonic() + _SECONDS_OF_GRACE
            time.sleep(_SECONDS_AFTER_A_FAULT)


def _work(name: str, spares_others: bool = False) -> bool:
    """Whether there was anything to do."""
    if fault := schema_fault():  # it was upgraded from another machine
        raise CommandError(fault)
    jobs.resume_abandoned(name, only_own=spares_others)
    if row := jobs.take(name):
        carry_out(row)
        return True
    # On SQLite the owner is on this machine, and has all its cores at work already.
    return connection.vendor == "postgresql" and help_out(name, jobs.waiting().exists)
