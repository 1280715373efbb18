"""Finding the files that an export names. No path leads out of the folder that is imported."""

import os
import re
import unicodedata
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple
from urllib.parse import unquote

from catalog.formats.source import Source

Parts = tuple[str, ...]

_MAX_PATH_LENGTH = 1000
_MAX_TAIL = 12
_ABSOLUTE = re.compile(r"/|[A-Za-z]:|~/")
# Of paths below a folder that only the reference manager knows.
_PREFIX = re.compile(r"file:|(?:attachments|storage):|internal-pdf://", re.IGNORECASE)


class Found(NamedTuple):
    name: str = ""  # that the file has in an import of the folder, if it is there
    source: Source | None = None
    is_outside: bool = False


@dataclass(frozen=True, slots=True)
class Folder:
    """As seen from one file in it."""

    base: Parts  # the way to that file's own folder

    def find(self, written: str) -> Found:
        """An absolute path is mostly another machine's, so it stands for its longest tail that is here."""
        is_outside = False
        for path in dict.fromkeys((written, unquote(written))) if len(written) <= _MAX_PATH_LENGTH else ():
            for parts in self._candidates(path):
                if parts is None:
                    is_outside = True
                elif found := self._get(parts):
                    return found
        return Found(is_outside=is_outside)

    def _candidates(self, path: str) -> Iterator[Parts | None]:
        if prefix := _PREFIX.match(path):
            path = "/" + path[prefix.end() :]
        path = path.replace("\\", "/")
        is_absolute = bool(_ABSOLUTE.match(path))
        if not is_absolute:
            yield inside([*self.base, *path.split("/")])
        # Mendeley leaves out the first slash.
        if is_absolute or self._is_flat or path.startswith(("home/", "Users/")):
            parts = inside(re.sub("^/*[A-Za-z]:", "", path).split("/"))
            if parts is None:
                yield None
                return
            for start in range(max(len(parts) - _MAX_TAIL, 0), len(parts)):
                yield from dict.fromkeys(((*self.base, *parts[start:]), parts[start:]))

    @property
    def _is_flat(self) -> bool:
        return False

    def _get(self, parts: Parts) -> Found | None:
        raise NotImplementedError


@dataclass(frozen=True, slots=True)
class DiskFolder(Folder):
    root: Path

    def _get(self, parts: Parts) -> Found | None:
        if os.name == "nt" and any(":" in part for part in parts):  # a drive, which would replace the root
            return None
        for form in ("NFC", "NFD"):  # macOS spells accents otherwise
            path = self.root.joinpath(*(unicodedata.normalize(form, part) for part in parts))
            try:
                real = path.resolve(strict=True)
                if not real.is_relative_to(self.root.resolve()):
                    return Found(str(path), is_outside=True)
                if real.is_file():
                    return Found(str(path), Source.of_path(path))
            except (OSError, RuntimeError, ValueError):
                continue
        return None


@dataclass(frozen=True, slots=True)
class ListedFolder(Folder):
    """The members of a zip, or the files of an upload."""

    files: dict[Parts, Source]  # from `by_path`

    @property
    def _is_flat(self) -> bool:
        """A browser sends files without their folders."""
        return not self.base

    def _get(self, parts: Parts) -> Found | None:
        source = self.files.get(_composed(parts))
        return Found(source.name, source) if source else None


def by_path(sources: Iterable[tuple[str, Source]]) -> dict[Parts, Source]:
    """Without those that share a path, since nothing says which is meant."""
    found: dict[Parts, Source | None] = {}
    for path, source in sources:
        parts = _composed(path.split("/"))
        found[parts] = None if parts in found else source
    return {parts: source for parts, source in found.items() if source}


def folder_of(source: Source) -> Folder:
    """A file that is imported by itself has its own folder."""
    if source.folder:
        return source.folder
    return DiskFolder((), source.path.parent) if source.path else ListedFolder((), {})


def same_file_key(name: str) -> str:
    return unicodedata.normalize("NFC", os.path.normcase(os.path.abspath(name)))  # noqa: PTH100  # links stay as they are


def inside(parts: Iterable[str]) -> Parts | None:
    """Without dots. None if they lead above the start."""
    kept: list[str] = []
    for part in parts:
        if part == "..":
            if not kept:
                return None
            kept.pop()
        elif part not in ("", "."):
            kept.append(part)
    return tuple(kept)


def _composed(parts: Iterable[str]) -> Parts:
    return tuple(unicodedata.normalize("NFC", part) for part in parts)
