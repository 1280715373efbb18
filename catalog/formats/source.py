"""A file to import, unpacked and decoded however it was saved."""

import codecs
import gzip
import io
import re
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import cached_property, partial
from pathlib import Path
from typing import IO, TYPE_CHECKING, cast

from catalog.formats import charsets
from catalog.formats.record import BadFile
from catalog.text.storable import storable

if TYPE_CHECKING:
    from catalog.formats.library.folders import Folder

MAX_FILE_SIZE = 20_000_000_000  # unpacked; arXiv's snapshot has a quarter of it
MAX_RECORD_LENGTH = 64_000_000  # characters of one line or JSON value; beyond it, the rest of the file is not read
MAX_PARSED_LENGTH = 4_000_000  # characters of a row, BibTeX entry or XML record, which are slower to parse
TOO_LONG = f"it is longer than {MAX_PARSED_LENGTH:,} characters, which is the limit"
MAX_UNPACKING_RATIO = 250  # real dumps stay under 30
# What people and their programs leave in folders: hidden files, Office's locks, backups, notes on the folder.
NOT_DATA = re.compile(r"[.~].*|.*~|(?:readme|licen[cs]e)(?:\..*)?|thumbs\.db|desktop\.ini|__macosx", re.IGNORECASE)
_HARMLESS_SIZE = 32_000_000  # below which the ratio does not matter
_HEAD_SIZE = 64_000
_CHUNK_SIZE = 1 << 18
_CONTROL_CHARACTER = re.compile("[\x00-\x08\x0e-\x19\x1c-\x1f]")
_FENCE = re.compile(r"```\w*[ \t]*$", re.MULTILINE)  # around what was copied from a chat or a README
_BINARY_SIGNATURES = {
    b"%PDF-": "a PDF",
    b"\x89PNG": "an image",
    b"\xff\xd8\xff": "an image",
    b"PK\x03\x04": "a zip archive; unpack it",
    b"\xd0\xcf\x11\xe0": "an old or encrypted Office file; save it as XLSX or text",
}


def check_unpacked_size(packed: int, unpacked: int) -> None:
    if unpacked > MAX_FILE_SIZE:
        raise BadFile(f"it holds more than {MAX_FILE_SIZE // 10**9} GB, which is the limit; split it")
    if unpacked > max(_HARMLESS_SIZE, packed * MAX_UNPACKING_RATIO):
        raise BadFile(f"it unpacks to more than {MAX_UNPACKING_RATIO} times its size, which is the limit")


class _Unpacker(gzip.GzipFile):
    def __init__(self, packed: IO[bytes]) -> None:
        super().__init__(fileobj=packed)
        self._packed = packed

    def read(self, size: int | None = -1) -> bytes:
        return self._checked(super().read(size))

    def read1(self, size: int = -1) -> bytes:
        return self._checked(super().read1(size))

    def _checked(self, content: bytes) -> bytes:
        check_unpacked_size(self._packed.tell(), self.tell())
        return content

    def probe(self) -> None:
        """Refuses a bomb before it is parsed."""
        with suppress(gzip.BadGzipFile, EOFError, zlib.error):  # met again by the reader
            while self._packed.tell() < 1_000_000 and self.read(1 << 20):
                pass


class _NotInEncoding(BadFile):
    def __init__(self, encoding: str, error: UnicodeError) -> None:
        cause = str(error)
        if isinstance(error, UnicodeDecodeError):
            before = error.object[max(error.start - 40, 0) : error.start].decode(encoding, "ignore")
            cause = f"byte 0x{error.object[error.start]:02X} after “{' '.join(before.split())}”"
        message, self.in_admin = charsets.with_advice(
            f"not valid {encoding} ({cause}); unless it is cut off or damaged,"
        )
        super().__init__(message)


def _open(path: Path) -> IO[bytes]:
    return path.open("rb")


def _refuse(cause: str) -> IO[bytes]:
    raise BadFile(cause)


class Source:
    """Can be opened any number of times, in any process. Every fault in reading it is a BadFile."""

    def __init__(self, name: str, open_raw: Callable[[], IO[bytes]], size: int = 0, encoding: str = "") -> None:
        self.name = storable(name)  # a file's name need not be valid UTF-8
        self.size = size  # in bytes, as it is stored
        self.path: Path | None = None
        self.folder: Folder | None = None  # that is imported with it, and may hold the files that it names
        self._open_raw = open_raw
        self._given_encoding = encoding

    @classmethod
    def of_path(cls, path: Path) -> "Source":
        with suppress(OSError, RuntimeError):  # reported when the source is read
            if path.is_fifo():  # can be read only once
                return cls.of_bytes(str(path), path.read_bytes())
            source = cls(str(path), partial(_open, path.resolve()), path.stat().st_size)
            source.path = path
            return source
        return cls(str(path), partial(_open, path))

    @classmethod
    def of_bytes(cls, name: str, content: bytes) -> "Source":
        return cls(name, partial(io.BytesIO, content), len(content))

    @classmethod
    def unreadable(cls, name: str, cause: str) -> "Source":
        return cls(name, partial(_refuse, cause))

    def with_encoding(self, encoding: str) -> "Source":
        """In place of the detected one, unless the file begins with UTF-8's byte-order mark."""
        return Source(self.name, self._open_raw, self.size, encoding) if encoding else self

    def raw(self) -> IO[bytes]:
        """As it is stored. Unlike the others, this may raise OSError."""
        return self._open_raw()

    @contextmanager
    def binary(self) -> Iterator[IO[bytes]]:
        try:
            with self._open_raw() as raw:
                is_gzipped = raw.read(2) == b"\x1f\x8b"
                size = raw.seek(0, io.SEEK_END)
                check_unpacked_size(size, size)
                raw.seek(0)
                yield cast(IO[bytes], _Unpacker(raw)) if is_gzipped else raw
        except (gzip.BadGzipFile, EOFError, zlib.error) as error:
            raise BadFile("the gzip archive is damaged or cut off") from error
        except FileNotFoundError as error:
            raise BadFile("no such file or folder") from error
        except OSError as error:
            raise BadFile(f"cannot be read: {(error.strerror or str(error)).lower()}") from error

    @contextmanager
    def text(self) -> Iterator[IO[str]]:
        """Every kind of line end reads as a line feed."""
        charset = self.charset
        with self.binary() as content:
            try:
                yield io.TextIOWrapper(content, *charset.codec)
            except UnicodeError as error:
                raise _NotInEncoding(charset.name.upper(), error) from error

    def lines(self) -> Iterator[tuple[int, str]]:
        with self.text() as text:
            for number, line in enumerate(iter(lambda: text.readline(MAX_RECORD_LENGTH + 1), ""), 1):
                if len(line) > MAX_RECORD_LENGTH:
                    raise BadFile(f"line {number} is longer than {MAX_RECORD_LENGTH:,} characters, which is the limit")
                line = line.rstrip("\n").lstrip("\ufeff")  # files joined by cat keep their marks
                yield number, "" if line.startswith("```") and _FENCE.match(line) else line

    @cached_property
    def first_bytes(self) -> bytes:
        with self.binary() as content:
            start = content.read(_HEAD_SIZE)
            if isinstance(content, _Unpacker) and start.startswith(b"PK"):  # text is unpacked whole by `charset`
                content.probe()
            return start

    @cached_property
    def charset(self) -> charsets.Charset:
        """Detecting reads the whole file, so a bomb is refused before any of its millions of lines is parsed."""
        detected = charsets.detect(self._chunks())
        if self._given_encoding and not self.first_bytes.startswith(codecs.BOM_UTF8):
            return charsets.Charset(self._given_encoding, is_given=True)
        return detected

    @property
    def encoding(self) -> str:
        return self.charset.name.lower()

    def _chunks(self) -> Iterator[bytes]:
        # Damage is met again after the records that precede it.
        with self.binary() as content, suppress(gzip.BadGzipFile, EOFError, zlib.error):
            yield from iter(partial(content.read, _CHUNK_SIZE), b"")

    @cached_property
    def head(self) -> str:
        """The start of the text without leading space, by which its format is recognised."""
        for signature, kind in _BINARY_SIGNATURES.items():
            if self.first_bytes.startswith(signature):
                raise BadFile(f"a binary file ({kind}), not text")
        head = ""
        with self.text() as text:
            while not head and (chunk := text.read(_HEAD_SIZE)):
                head = _FENCE.sub("", chunk.lstrip("\ufeff")).lstrip()
        if not head:
            raise BadFile("the file is empty")
        odd = len(_CONTROL_CHARACTER.findall(head)) + head.count("\ufffd") / 10
        if odd > max(2, len(head) / 100) or not re.search(r"[a-zA-Z\d\s{\[]", head):
            raise BadFile("a binary file, not text")
        return head
