"""A zip of an export and its files. Members are read one at a time, and none is written to disk under its name."""

import io
import stat
import threading
import weakref
import zipfile
import zlib
from contextlib import suppress
from functools import partial
from typing import IO, Any

from catalog.formats.library.folders import ListedFolder, by_path, inside
from catalog.formats.record import BadFile
from catalog.formats.source import NOT_DATA, Source, check_unpacked_size

MAX_MEMBERS = 100_000
MAX_MEMBER_SIZE = 250_000_000

_FAULTS = (zipfile.BadZipFile, zlib.error, EOFError, NotImplementedError, ValueError)
_OF_A_DOCUMENT = frozenset({"[Content_Types].xml", "mimetype", "xl/workbook.xml"})  # Office, EPUB and OpenDocument
_ENCRYPTED, _NAMED_IN_UTF8 = 0x1, 0x800


def members(source: Source) -> list[Source]:
    """Empty for what is no zip of files. Raises BadFile for one beyond the limits."""
    archive = _Archive(source)
    try:
        with source.raw() as raw:
            if raw.read(4) != b"PK\x03\x04":
                return []
        listed = archive.opened().infolist()
    except (BadFile, OSError, *_FAULTS):  # which reading it reports
        return []
    if not _OF_A_DOCUMENT.isdisjoint(member.filename for member in listed):
        return []
    if len(listed) > MAX_MEMBERS:
        raise BadFile(f"the zip holds more than {MAX_MEMBERS:,} files, which is the limit; unpack it")
    check_unpacked_size(source.size, sum(member.file_size for member in listed))
    found: list[tuple[str, Source]] = []
    for member in listed:
        path = _path_of(member)
        name, parts = f"{source.name}/{path}", inside(path.split("/"))
        is_file = not (path.endswith("/") or stat.S_ISLNK(member.external_attr >> 16))
        if parts is None or path.startswith("/") or path[1:2] == ":":
            found.append(("", Source.unreadable(name, "its path leads out of the zip")))
        elif parts and is_file and not any(map(NOT_DATA.fullmatch, parts)):
            found.append(("/".join(("zip", *parts)), Source(name, partial(archive.read, member), member.file_size)))
    files = by_path(found)
    for path, each in found:
        each.folder = ListedFolder(tuple(path.split("/")[:-1]), files)
    return [each for _, each in sorted(found, key=lambda pair: pair[0])]


def _path_of(member: zipfile.ZipInfo) -> str:
    name = member.filename
    if not member.flag_bits & _NAMED_IN_UTF8:
        with suppress(UnicodeError):  # macOS writes UTF-8 without saying so
            name = name.encode("cp437").decode()
    return name.replace("\\", "/")


class _Archive:
    """Opened once in each process, since opening reads the list of all members."""

    def __init__(self, source: Source) -> None:
        self._source = source
        self._zip: zipfile.ZipFile | None = None
        self._lock = threading.Lock()

    def __reduce__(self) -> tuple[Any, ...]:
        return _Archive, (self._source,)

    def opened(self) -> zipfile.ZipFile:
        if not self._zip:
            raw = self._source.raw()
            weakref.finalize(self, raw.close)
            self._zip = zipfile.ZipFile(raw)
        return self._zip

    def read(self, member: zipfile.ZipInfo) -> IO[bytes]:
        if member.file_size > MAX_MEMBER_SIZE:
            raise BadFile(f"it is larger than {MAX_MEMBER_SIZE // 10**6} MB, the limit within a zip; unpack it")
        # The other methods unpack without a bound.
        if member.flag_bits & _ENCRYPTED or member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            raise BadFile("it is encrypted, or packed in an unusual way; unpack the zip")
        try:
            with self._lock, self.opened().open(member) as content:
                return io.BytesIO(content.read(member.file_size))
        except _FAULTS as error:
            raise BadFile("the zip is damaged or cut off") from error
