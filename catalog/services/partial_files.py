"""The `.part` file that a command writes before it gives it its name, and clearing away those of killed commands."""

import glob
import os
import re
import sys
import time
import uuid
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import IO

from django.conf import settings

_NAME = re.compile(r"\..+\.(\d{1,9})\.part", re.DOTALL)
_SECONDS_UNTIL_ABANDONED = 6 * 3600  # by then, a process with its writer's id is another


@contextmanager
def partial_file(target: Path) -> Iterator[Path]:
    """Beside the target. The data folder keeps a note of it, by which it is found if this process is killed."""
    clear_abandoned()
    for earlier in target.parent.glob(f".{glob.escape(target.name)}.*.part"):
        _remove_if_abandoned(earlier)
    path, note = target.with_name(f".{target.name}.{os.getpid()}.part"), _notes() / uuid.uuid4().hex
    with suppress(OSError):  # a backup matters most when the data folder's disk is failing
        note.parent.mkdir(exist_ok=True)
        note.write_bytes(bytes(path))
    try:
        yield path
    finally:
        path.unlink(missing_ok=True)
        with suppress(OSError):
            note.unlink()


def lock(file: IO[bytes]) -> bool:
    """Until it is closed or this process ends. False if another process has locked it."""
    if sys.platform != "win32":  # where an open file cannot be removed anyway
        import fcntl

        try:
            fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except OSError as error:
            return not isinstance(error, BlockingIOError)  # some file systems have no locks
    return True


def clear_abandoned() -> None:
    for note in _notes().glob("*"):
        with suppress(OSError):
            path = Path(os.fsdecode(note.read_bytes()))
            _remove_if_abandoned(path)
            if not path.is_file() and _is_old(note):  # this process may not see the folder that another wrote in
                note.unlink()
    for pattern in (".*.part", "backups/.*.part"):
        for path in Path(settings.DATA_DIR).glob(pattern):
            _remove_if_abandoned(path)


def _notes() -> Path:
    return Path(settings.DATA_DIR) / "partial-files"


def _remove_if_abandoned(path: Path) -> None:
    """The lock shows a writer in another container or on another machine, whose id means nothing here."""
    with suppress(OSError):
        if (name := _NAME.fullmatch(path.name)) and path.is_file() and (_is_old(path) or not _is_running(int(name[1]))):
            with path.open("r+b") as file:
                is_free = lock(file)
            if is_free:
                path.unlink()


def _is_old(path: Path) -> bool:
    return path.stat().st_mtime < time.time() - _SECONDS_UNTIL_ABANDONED


def _is_running(process_id: int) -> bool:
    if sys.platform == "win32":  # where any signal would end it
        return False
    try:
        os.kill(process_id, 0)
    except OSError as error:
        return not isinstance(error, ProcessLookupError)
    return True
