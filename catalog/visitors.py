"""Whether people are using this machine's server. If so, imports and extractions write in short transactions."""

import time
from contextlib import suppress
from pathlib import Path

from django.conf import settings

_SECONDS_OF_A_VISIT = 120


def note_visit() -> None:
    with suppress(OSError):  # as on a full disk, when pages are still served
        _path().touch()


def has_visitors() -> bool:
    try:
        return time.time() - _path().stat().st_mtime < _SECONDS_OF_A_VISIT
    except OSError:
        return False


def _path() -> Path:
    return Path(settings.DATA_DIR) / "cache" / "last-visit"
