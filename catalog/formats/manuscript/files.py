"""The files of a LaTeX project, in memory or in a folder. Nothing outside of it can be read through these."""

import codecs
import os
import posixpath
import re
from abc import ABC, abstractmethod
from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from pathlib import Path

from catalog.formats.charsets import Charset
from catalog.formats.manuscript.content import BadManuscript
from catalog.formats.manuscript.limits import MAX_FILES, MAX_SIZE
from catalog.text.storable import storable

Reader = Callable[[int], bytes]  # gives no more than so many bytes of a file

TOO_MANY_FILES = f"it holds more than {MAX_FILES:,} files, which is the limit"
_OUTSIDE = re.compile(r"/|~|\.\.(?:/|$)|[A-Za-z]:")
_LONGEST_NAME = 200


def shown(name: str) -> str:
    """A file's name or a key, fit for a message."""
    name = "".join(letter if letter.isprintable() else " " for letter in storable(name[: _LONGEST_NAME + 1]))
    return name if len(name) <= _LONGEST_NAME else f"{name[:_LONGEST_NAME]}…"


def is_outside(name: str) -> bool:
    return bool(_OUTSIDE.match(posixpath.normpath(name)))


def _is_junk(name: str) -> bool:
    return any(part.startswith(".") or part == "__MACOSX" for part in name.split("/"))


class Files(ABC):
    """Names are relative to the project's top, and written with slashes."""

    def __init__(self) -> None:
        self._texts: dict[str, str] = {}
        self._bytes_left = MAX_SIZE

    @abstractmethod
    def names(self) -> list[str]: ...

    @abstractmethod
    def _stored_name(self, name: str) -> str | None: ...

    @abstractmethod
    def _read(self, name: str, most: int) -> bytes: ...

    def find(self, written: str, folders: Iterable[str], suffix: str) -> str | None:
        """The file that a command names, with or without its suffix, in the first folder that has it."""
        for folder in folders:
            for each in (written,) if written.endswith(suffix) else (written + suffix, written):
                name = posixpath.normpath(posixpath.join(folder, each))
                if not is_outside(name) and not _is_junk(name) and (found := self._stored_name(name)):
                    return found
        return None

    def only(self, suffix: str) -> str | None:
        """The one file of that kind that was sent. What merely lies in a folder was not."""
        return None

    def text(self, name: str) -> str:
        if name not in self._texts:
            content = self._read(name, self._bytes_left + 1)
            self._bytes_left -= len(content)
            if self._bytes_left < 0:
                raise BadManuscript(f"With {shown(name)}, the text is over {MAX_SIZE // 10**6} MB, which is the limit.")
            self._texts[name] = _decoded(content)
        return self._texts[name]


class MemoryFiles(Files):
    def __init__(self, readers: Mapping[str, Reader]) -> None:
        super().__init__()
        named = ((posixpath.normpath(name.replace("\\", "/")), reader) for name, reader in readers.items())
        self._readers = {name: reader for name, reader in named if not is_outside(name) and not _is_junk(name)}
        self._in_lower_case: dict[str, list[str]] = defaultdict(list)
        for name in self._readers:
            self._in_lower_case[name.lower()].append(name)
        # A browser sends the files that were chosen together without their folders.
        self._has_folders = any("/" in name for name in self._readers)

    def names(self) -> list[str]:
        return sorted(self._readers)

    def find(self, written: str, folders: Iterable[str], suffix: str) -> str | None:
        found = super().find(written, folders, suffix)
        return found if found or self._has_folders else super().find(posixpath.basename(written), [""], suffix)

    def only(self, suffix: str) -> str | None:
        found = [name for name in self._readers if name.lower().endswith(suffix)]
        return found[0] if len(found) == 1 else None

    def _stored_name(self, name: str) -> str | None:
        """What was written on macOS or Windows may differ in case."""
        return name if name in self._readers else next(iter(self._in_lower_case.get(name.lower(), ())), None)

    def _read(self, name: str, most: int) -> bytes:
        return self._readers[name](most)


class FolderFiles(Files):
    """`chosen` is the file that the user named, which may be a link to anywhere."""

    def __init__(self, folder: Path, chosen: str = "") -> None:
        super().__init__()
        self._folder, self._chosen = folder.resolve(), chosen

    def names(self) -> list[str]:
        found: list[str] = []
        seen = 0
        for folder, subfolders, files in os.walk(self._folder):
            subfolders[:] = [name for name in subfolders if not _is_junk(name)]
            if (seen := seen + len(files) + len(subfolders)) > MAX_FILES:
                raise BadManuscript(f"The folder cannot be read: {TOO_MANY_FILES}. Name the main file instead.")
            names = ((Path(folder) / name).relative_to(self._folder).as_posix() for name in files)
            found += (name for name in names if not _is_junk(name) and self._stored_name(name))
        return sorted(found)

    def _stored_name(self, name: str) -> str | None:
        with suppress(OSError, ValueError, RuntimeError):  # a name too long, a NUL, a loop of links
            path = (self._folder / name).resolve()
            if (name == self._chosen or path.is_relative_to(self._folder)) and path.is_file():
                return name
        return None

    def _read(self, name: str, most: int) -> bytes:
        return read_start(self._folder / name, most)


def read_start(path: Path, most: int) -> bytes:
    try:
        with path.open("rb") as file:
            return file.read(min(most, path.stat().st_size or most))  # which reserves as much as it is asked for
    except OSError as error:
        raise BadManuscript(f"{shown(path.name)} cannot be read: {(error.strerror or 'an error').lower()}.") from None


def reader_of(content: bytes) -> Reader:
    return lambda most: content[:most]


def _decoded(content: bytes) -> str:
    if content.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        text = content.decode("utf-16", "replace")
    else:
        text = content.decode(*Charset("utf-8").codec)  # and Latin-1 where it is not that
    return text.replace("\r\n", "\n").replace("\r", "\n")
