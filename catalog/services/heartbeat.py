"""A process says that it is alive, so that others can take up its work once it is not."""

import logging
import os
import secrets
import socket
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress

from django.db import Error, close_old_connections, connection
from django.db.models import QuerySet
from django.db.models.functions import Now
from django.utils.crypto import salted_hmac

from catalog.models import Process
from catalog.outages import in_one_line
from catalog.processes import in_a_thread

_SECONDS_BETWEEN_SIGNS_OF_LIFE = 5

logger = logging.getLogger(__name__)


@contextmanager
def heartbeat(kind: Process.Kind) -> Iterator[str]:
    """Gives the process's name, which is never used again."""
    name = f"{socket.gethostname()}:{os.getpid()}:{secrets.token_hex(3)}"
    values = {"kind": kind, "key_digest": salted_hmac(__name__, "").hexdigest()[:8], "heard_at": Now()}

    def give_a_sign() -> None:
        if not Process.objects.filter(name=name).update(**values):
            Process.objects.create(name=name, **values)

    with suppress(Error):  # a server still has pages to show, and for the others their work meets the same fault
        give_a_sign()
    try:
        with repeating(give_a_sign, _SECONDS_BETWEEN_SIGNS_OF_LIFE):
            yield name
    finally:
        with suppress(Error):  # then its silence tells
            Process.objects.filter(name=name).delete()


def others_alive(name: str) -> QuerySet:
    """Their names. A worker that asks between two jobs holds nothing, whatever a row says."""
    return Process.alive().exclude(name=name).values("name")


@contextmanager
def repeating(write: Callable[[], object], seconds: float) -> Iterator[None]:
    """Again and again, in a thread with a connection of its own. It outlasts the database's absence."""
    if connection.in_atomic_block:  # which that connection would wait for
        yield
        return

    def repeat(is_over: threading.Event) -> None:
        has_failed = False
        while not is_over.wait(seconds):
            try:
                close_old_connections()
                write()
                has_failed = False
            except Error as error:
                if not has_failed:
                    logger.warning("Cannot write to the database: %s", in_one_line(error))
                has_failed = True
        connection.close()

    with in_a_thread(repeat):
        yield
