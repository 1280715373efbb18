"""Whether people are using this machine's server. If so, imports and extractions make way for them."""

import time
from contextlib import suppress
from pathlib import Path

from django.conf import settings
from django.db import connection

_VISIT, _SECONDS_OF_A_VISIT = "last-visit", 120
_QUEUE, _SECONDS_OF_A_QUEUE = "last-queue", 3
_SECONDS_OF_A_PAUSE = 0.45


def note_visit() -> None:
    _note(_VISIT)


def has_visitors() -> bool:
    return _was_noted(_VISIT, _SECONDS_OF_A_VISIT)


def note_queue() -> None:
    """A page has had to wait for another."""
    _note(_QUEUE)


def pause_if_pages_queue(papers: int) -> None:
    """After a batch. A server has to take in each one, so fewer leave it more time for pages."""
    is_bulk_work = papers > 1 and not connection.in_atomic_block  # one paper is somebody's edit
    if is_bulk_work and _was_noted(_QUEUE, _SECONDS_OF_A_QUEUE):
        time.sleep(_SECONDS_OF_A_PAUSE)


def _note(name: str) -> None:
    with suppress(OSError):  # as on a full disk, when pages are still served
        _path(name).touch()


def _was_noted(name: str, within_seconds: float) -> bool:
    try:
        return time.time() - _path(name).stat().st_mtime < within_seconds
    except OSError:
        return False


def _path(name: str) -> Path:
    return Path(settings.DATA_DIR) / "cache" / name
