"""The files that commands write."""

import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO

from django.core.management.base import CommandError
from django.db import connection

from catalog.services import partial_files


@contextmanager
def written_whole(path: Path, is_secret: bool = False) -> Iterator[IO[bytes]]:
    """A command that fails leaves the file that was there."""
    try:
        if path.exists() and not path.is_file():  # a pipe or a device
            with path.open("wb") as stream:
                yield stream
            return
        target = path.resolve()
        database = Path(connection.settings_dict["NAME"]).resolve()
        if connection.vendor == "sqlite" and str(target).removesuffix("-wal").removesuffix("-shm") == str(database):
            raise CommandError(f"{path} is the catalog's own database. Name another file.")
        with partial_files.partial_file(target) as draft:
            draft.touch(0o600 if is_secret else 0o666)
            if target.exists() and not is_secret:
                shutil.copymode(target, draft)
            with draft.open("wb") as file:
                partial_files.lock(file)
                yield file
                file.flush()
                os.fsync(file.fileno())
            draft.replace(target)
    except OSError as error:
        raise CommandError(f"{path}: cannot be written: {error.strerror}") from error
