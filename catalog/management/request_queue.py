"""Pages are built one after another, in the order of their requests.

Only one thread runs Python at a time, and each row from SQLite hands over to another. Pages that are built side by side
therefore take longer in all, and each is done only when the last is.
"""

import threading
import time
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from django.conf import settings

from catalog.visitors import note_queue, note_visit

MAX_SECONDS_ALONE = 0.05  # then the next begins beside it, so that a slow page holds up nobody


class RequestQueue:
    def __init__(self) -> None:
        self._last_has_begun, self._last_has_ended = threading.Event(), threading.Event()
        self._last_has_begun.set()
        self._last_has_ended.set()
        self._joining = threading.Lock()
        self._deadline = 0.0  # of the one that began last

    @contextmanager
    def turn(self) -> Iterator[None]:
        has_begun, has_ended = threading.Event(), threading.Event()
        with self._joining:
            previous_has_begun, previous_has_ended = self._last_has_begun, self._last_has_ended
            self._last_has_begun, self._last_has_ended = has_begun, has_ended
        if not previous_has_ended.is_set():
            note_queue()
        previous_has_begun.wait()
        previous_has_ended.wait(self._deadline - time.monotonic())
        self._deadline = time.monotonic() + MAX_SECONDS_ALONE
        has_begun.set()
        try:
            yield
        finally:
            has_ended.set()


def queue_requests(application: WSGIApplication) -> WSGIApplication:
    """A download's content is written after its turn."""
    queue = RequestQueue()

    def queued(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        if environ["PATH_INFO"].startswith((settings.STATIC_URL, "/healthz")):
            return application(environ, start_response)
        if environ.get("HTTP_X_REQUESTED_WITH") != "fetch":  # by which a job's page follows its progress
            note_visit()
        if environ["REQUEST_METHOD"] != "GET":  # a write is short, but for its wait for the database
            return application(environ, start_response)
        with queue.turn():
            return application(environ, start_response)

    return queued
