"""The archive: a ZIP file with a manifest, the rows of each table, the PDFs, and the user's seeds/."""

import hashlib
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime
from pathlib import Path, PurePosixPath
from typing import Any

import msgspec

from catalog.schema import RETIRED_APP, Migrations, without_retired

FORMAT_VERSION = 1
MANIFEST = "manifest.json"
SEEDS = "seeds/"

_FORMAT = "claimbook-backup"
_FAULTS = (zipfile.BadZipFile, zlib.error, EOFError, NotImplementedError, RuntimeError, ValueError, KeyError, OSError)


class BackupError(Exception):
    """The message gives the cause."""


class StoredTable(msgspec.Struct):
    columns: list[str]
    rows: int
    # Never given out again, since the history may name a row that was deleted. 0 if the table does not count its ids.
    last_id: int


class Manifest(msgspec.Struct, kw_only=True):
    format: str = _FORMAT
    format_version: int = FORMAT_VERSION
    created_at: datetime
    migrations: Migrations  # of the schema that the rows fit
    tables: dict[str, StoredTable]
    files: list[str]  # within seeds/
    pdfs: list[str] = []  # their digests
    missing_pdfs: list[str] = []  # which the storage lacked, or had damaged

    @property
    def paper_count(self) -> int:
        return self.tables["catalog_paper"].rows if "catalog_paper" in self.tables else 0


def member_of(table: str) -> str:
    return f"tables/{table}.jsonl"


def pdf_member(digest: str) -> str:
    return f"pdfs/{digest}.pdf"


class Archive:
    """One that is open for reading, and was found whole."""

    def __init__(self, path: Path, zipped: zipfile.ZipFile) -> None:
        self.path = path
        self.zipped = zipped
        self.manifest = self._manifest()
        for name, table in self.manifest.tables.items():
            if self._lines_in(member_of(name)) != table.rows:
                raise ValueError(f"{name} does not have its {table.rows:,} rows")
        for name in self.manifest.files:
            if PurePosixPath(name).is_absolute() or Path(name).drive or ".." in Path(name).parts:
                raise ValueError("it names a file outside seeds/")
            self._lines_in(SEEDS + name)
        for digest in self.manifest.pdfs:
            with zipped.open(pdf_member(digest)) as member:
                if hashlib.file_digest(member, "sha256").hexdigest() != digest:  # type: ignore[call-overload]
                    raise ValueError(f"{pdf_member(digest)} is not the file of that digest")

    def rows(self, table: str) -> Iterator[list[list[Any]]]:
        """In batches of a bounded size."""
        decode, rest = msgspec.json.Decoder(list[Any]).decode_lines, b""
        with _faults_told(self.path), self.zipped.open(member_of(table)) as member:
            while chunk := member.read(max(2_000_000, len(rest))):
                lines, _, rest = (rest + chunk).rpartition(b"\n")
                if lines:
                    yield decode(lines)

    def _manifest(self) -> Manifest:
        fields = msgspec.json.decode(self.zipped.read(MANIFEST)) if MANIFEST in self.zipped.namelist() else None
        if not isinstance(fields, dict) or fields.get("format") != _FORMAT:
            raise ValueError("it has no manifest of Claimbook's")
        if fields.get("format_version") != FORMAT_VERSION:
            version = fields.get("format_version")
            raise BackupError(
                f"{self.path} has format version {version}, which this release does not know. Upgrade it."
            )
        manifest = msgspec.convert(fields, Manifest)
        manifest.migrations = without_retired(manifest.migrations)
        manifest.tables = {name: table for name, table in manifest.tables.items() if not name.startswith(RETIRED_APP)}
        return manifest

    def _lines_in(self, name: str) -> int:
        """Reading a member to its end checks it against its checksum."""
        with self.zipped.open(name) as member:
            return sum(chunk.count(b"\n") for chunk in iter(lambda: member.read(1_000_000), b""))


@contextmanager
def opened(path: Path) -> Iterator[Archive]:
    try:
        file = path.open("rb")
    except OSError as error:
        raise BackupError(f"{path}: cannot be read: {error.strerror}.") from error
    with file:
        with _faults_told(path):
            archive = Archive(path, zipfile.ZipFile(file))
        yield archive


@contextmanager
def _faults_told(path: Path) -> Iterator[None]:
    try:
        yield
    except (*_FAULTS, msgspec.MsgspecError) as error:
        cause = str(error).strip("\"'.")[:200] or "it ends too soon"
        raise BackupError(f"{path} is damaged, or is no backup of Claimbook: {cause}.") from error
