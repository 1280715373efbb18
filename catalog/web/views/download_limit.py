"""Only so many downloads at once, since each holds one of the server's threads for as long as its reader takes."""

from collections.abc import Iterable, Iterator
from contextlib import ExitStack
from threading import BoundedSemaphore
from typing import Any
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from django.http import HttpRequest

MAX_DOWNLOADS = 4

_KEY = "claimbook.download"


class _Download:
    """A request's place among the downloads, and the response that gives it back when the server closes it."""

    def __init__(self, places: BoundedSemaphore) -> None:
        self.places = places
        self.has_begun = False
        self.content: Iterable[bytes] = ()
        self.closing = ExitStack()

    def begin(self) -> bool:
        if self.places.acquire(blocking=False):
            self.has_begun = True
            self.closing.callback(self.places.release)
        return self.has_begun

    def __iter__(self) -> Iterator[bytes]:
        return iter(self.content)

    def close(self) -> None:
        self.closing.close()


def limit_downloads(application: WSGIApplication) -> WSGIApplication:
    """Around Django, because a response that a middleware replaces, or fails on, is never closed."""
    places = BoundedSemaphore(MAX_DOWNLOADS)

    def limited(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        download = environ[_KEY] = _Download(places)
        try:
            response: Any = application(environ, start_response)
        except BaseException:
            download.close()
            raise
        if not download.has_begun:
            return response
        download.content = response
        download.closing.callback(response.close)
        return download

    return limited


def begin_download(request: HttpRequest) -> bool:
    """False if all places are taken."""
    return _KEY not in request.META or request.META[_KEY].begin()
