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
from typing import IO, cast

from catalog.formats.record import BadFile

MAX_FILE_SIZE = 20_000_000_000  # unpacked; arXiv's snapshot has a quarter of it
MAX_RECORD_LENGTH = 64_000_000  # characters of one line or JSON value; beyond it, the rest of the file is not read
MAX_PARSED_LENGTH = 4_000_000  # characters of a row, BibTeX entry or XML record, which are slower to parse
TOO_LONG = f"it is longer than {MAX_PARSED_LENGTH:,} characters, which is the limit"
MAX_UNPACKING_RATIO = 250  # real dumps stay under 30
_HARMLESS_SIZE = 32_000_000  # below which the ratio does not matter
_HEAD_SIZE = 64_000
_BYTE_ORDER_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF8, "utf-8-sig"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_CONTROL_CHARACTER = re.compile("[\x00-\x08\x0e-\x19\x1c-\x1f]")
_FENCE = re.compile(r"```\w*[ \t]*$", re.MULTILINE)  # around what was copied from a chat or a README
_BINARY_SIGNATURES = {
    b"%PDF-": "a PDF",
    b"\x89PNG": "an image",
    b"\xff\xd8\xff": "an image",
    b"PK\x03\x04": "a zip archive; unpack it",
    b"\xd0\xcf\x11\xe0": "an old or encrypted Office file; save it as XLSX or text",
}


def _stray_byte_as_windows_1252(error: UnicodeError) -> tuple[str, int]:
    assert isinstance(error, UnicodeDecodeError)
    return bytes(error.object[error.start : error.start + 1]).decode("cp1252", "replace"), error.start + 1


# Reads UTF-8, Windows-1252 and files pasted together from both in one pass: the two are almost never mistaken.
codecs.register_error("windows-1252", _stray_byte_as_windows_1252)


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
        """Refuses a bomb before any of its millions of lines is parsed."""
        with suppress(gzip.BadGzipFile, EOFError, zlib.error):  # met again after the records that precede the damage
            while self._packed.tell() < 1_000_000 and self.read(1 << 20):
                pass


def _open(path: Path) -> IO[bytes]:
    return path.open("rb")


def _refuse(cause: str) -> IO[bytes]:
    raise BadFile(cause)


class Source:
    """Can be opened any number of times, in any process. Every fault in reading it is a BadFile."""

    def __init__(self, name: str, open_raw: Callable[[], IO[bytes]], size: int = 0) -> None:
        self.name = name.encode(errors="replace").decode()  # a file's name need not be valid UTF-8
        self.size = size  # in bytes, as it is stored
        self._open_raw = open_raw

    @classmethod
    def of_path(cls, path: Path) -> "Source":
        with suppress(OSError, RuntimeError):  # reported when the source is read
            if path.is_fifo():  # can be read only once
                return cls.of_bytes(str(path), path.read_bytes())
            return cls(str(path), partial(_open, path.resolve()), path.stat().st_size)
        return cls(str(path), partial(_open, path))

    @classmethod
    def of_bytes(cls, name: str, content: bytes) -> "Source":
        return cls(name, partial(io.BytesIO, content), len(content))

    @classmethod
    def unreadable(cls, name: str, cause: str) -> "Source":
        return cls(name, partial(_refuse, cause))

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
        encoding = self.encoding
        with self.binary() as content:
            try:
                yield io.TextIOWrapper(content, encoding, "windows-1252" if "8" in encoding else "strict")
            except UnicodeError as error:
                raise BadFile(f"not valid {encoding.upper()}; it may be cut off or damaged") from error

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
            if isinstance(content, _Unpacker):
                content.probe()
            return start

    @cached_property
    def encoding(self) -> str:
        start = self.first_bytes
        for mark, encoding in _BYTE_ORDER_MARKS:
            if start.startswith(mark):
                return encoding
        even_zeros, odd_zeros = start[0::2].count(0), start[1::2].count(0)
        if max(even_zeros, odd_zeros) > 0.35 * len(start) > 10 * min(even_zeros, odd_zeros):
            return "utf-16-be" if even_zeros > odd_zeros else "utf-16-le"
        return "utf-8"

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
