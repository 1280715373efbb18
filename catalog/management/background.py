"""The worker that `serve` keeps beside itself. It is a process of its own, so that an import never slows a page."""

import logging
import multiprocessing
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager

import django
from django.core.management import CommandError, call_command

from catalog.garbage_collection import tune_for_a_command
from catalog.processes import end_with_parent, in_a_thread, lower_priority

_SECONDS_BEFORE_A_RESTART = 2
_SECONDS_TO_STOP = 5
_SECONDS_AFTER_A_REFUSAL = 15


@contextmanager
def worker_alongside() -> Iterator[None]:
    """Started again whenever it dies."""

    def supervise(is_over: threading.Event) -> None:
        while not is_over.is_set():
            process = multiprocessing.get_context("spawn").Process(target=_work, name="worker")
            process.start()
            while process.is_alive() and not is_over.is_set():
                process.join(0.2)
            process.terminate()  # it gives its job back, for the next worker
            process.join(_SECONDS_TO_STOP)
            process.kill()
            process.join()
            is_over.wait(_SECONDS_BEFORE_A_RESTART)

    with in_a_thread(supervise):
        yield


def _work() -> None:
    lower_priority(holds_locks=True)
    end_with_parent()
    tune_for_a_command()
    django.setup()
    try:
        call_command("worker", verbosity=0)
    except CommandError as error:
        logging.getLogger(__name__).error("The worker cannot run: %s", error)
        time.sleep(_SECONDS_AFTER_A_REFUSAL)
