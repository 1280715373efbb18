"""The processes that `serve` keeps beside itself: a worker, so that an import never slows a page, and more servers."""

import logging
import multiprocessing
import socket
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager, suppress
from functools import partial

import django
from django.core.management import CommandError, call_command

from catalog.garbage_collection import tune_for_a_command
from catalog.processes import end_with_parent, in_a_thread, lower_priority

_SECONDS_BEFORE_A_RESTART = 2
_SECONDS_FOR_THE_FIRST_PAGE = 2  # in which the first server has the cores to itself
_SECONDS_TO_STOP = 5
_SECONDS_AFTER_A_REFUSAL = 15


def worker_alongside() -> AbstractContextManager[None]:
    return _alongside("worker", _work)


def server_alongside(host: str, listener: socket.socket) -> AbstractContextManager[None]:
    """Whichever process is free accepts the next connection."""
    return _alongside("server", partial(_serve, host, listener), _SECONDS_FOR_THE_FIRST_PAGE)


@contextmanager
def _alongside(name: str, work: Callable[[], None], delay: float = 0) -> Iterator[None]:
    """Started again whenever it dies."""

    def supervise(is_over: threading.Event) -> None:
        is_over.wait(delay)
        while not is_over.is_set():
            process = multiprocessing.get_context("spawn").Process(target=work, name=name)
            process.start()
            while process.is_alive() and not is_over.is_set():
                process.join(0.2)
            process.terminate()  # a worker gives its job back, for the next one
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


def _serve(host: str, listener: socket.socket) -> None:
    end_with_parent()
    tune_for_a_command()
    django.setup()
    from catalog.index.facet_index import current_facet_index  # these need the models
    from catalog.management.serving import adapt_settings, prepared_server

    adapt_settings(host)
    with suppress(KeyboardInterrupt), prepared_server(listener) as server:
        current_facet_index()  # until then the others answer sooner
        server.run()
