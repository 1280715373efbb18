"""What is worked out from PDFs, kept in the data folder's cache/. Any of it may be deleted at any time."""

import os
import threading
import time
import uuid
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from django.conf import settings

_SECONDS_IN_USE = 60  # for which a path that was handed out stays good


class FileCache:
    """Once it is full, what was used longest ago gives way."""

    def __init__(self, name: str, max_size: int) -> None:
        self.name = name
        self.max_size = max_size
        self._written = 0  # since it was last pruned
        self._pruning = threading.Lock()

    @property
    def folder(self) -> Path:
        return Path(settings.DATA_DIR) / "cache" / self.name

    def get(self, key: str) -> Path | None:
        try:
            os.utime(path := self.folder / key)
        except FileNotFoundError:
            return None
        return path

    def read(self, key: str) -> bytes | None:
        with suppress(FileNotFoundError):
            return path.read_bytes() if (path := self.get(key)) else None
        return None

    def put(self, key: str, chunks: Iterable[bytes]) -> Path:
        self.folder.mkdir(parents=True, exist_ok=True)
        path, draft = self.folder / key, self.folder / f".{uuid.uuid4().hex}.part"
        try:
            with draft.open("wb") as file:
                file.writelines(chunks)
                self._written += file.tell()
            with suppress(PermissionError):  # on Windows, another thread has made the same file and has it open
                draft.replace(path)
        finally:
            draft.unlink(missing_ok=True)
        if self._written > self.max_size // 10:
            self.prune()
        return path

    def prune(self) -> None:
        with self._pruning:
            self._written, files = 0, []
            for path in self.folder.glob("*"):
                with suppress(OSError):
                    status = path.stat()
                    files.append((status.st_mtime, status.st_size, path))
            room = self.max_size
            for used_at, size, path in sorted(files, reverse=True):
                room -= size
                if room < 0 and used_at < time.time() - _SECONDS_IN_USE:
                    with suppress(OSError):
                        path.unlink()


LAYOUTS = FileCache("pdf-layouts", 500_000_000)
PAGES = FileCache("pdf-pages", 300_000_000)
COPIES = FileCache("pdf-copies", 500_000_000)  # of the files of a storage that is no folder
CACHES = (LAYOUTS, PAGES, COPIES)
