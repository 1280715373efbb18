"""The PDFs themselves, in Django's storage under the digest of their content."""

import hashlib
import re
import tempfile
import uuid
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from datetime import datetime
from functools import partial
from pathlib import Path
from typing import IO

from django.conf import settings
from django.core.files import File
from django.core.files.storage import FileSystemStorage, Storage, storages

from catalog.formats.pdf_files import HEAD_SIZE, starts_a_pdf, why_no_pdf
from catalog.formats.record import BadFile
from catalog.formats.source import Source
from catalog.pdf import limits
from catalog.pdf.layout import BadPdf
from catalog.services.documents.cache import COPIES

DIGEST = re.compile("[0-9a-f]{64}")
_CHUNK_SIZE = 1 << 18


class MissingFile(BadPdf):
    def __init__(self) -> None:
        super().__init__("its file is missing from the storage; add the same PDF again, or restore a backup")


class StorageFailed(BadPdf):
    """No fault of the file's, but told in the same places."""


@dataclass(frozen=True, slots=True)
class Received:
    """A copy on this machine, which cannot change between being hashed, read and stored."""

    path: Path
    sha256: str
    size: int


def storage() -> Storage:
    return storages["pdfs"]


def name_of(sha256: str) -> str:
    if not DIGEST.fullmatch(sha256):  # an imported file may claim any
        raise MissingFile
    return f"{sha256[:2]}/{sha256}.pdf"


def chunks_of(file: IO[bytes]) -> Iterator[bytes]:
    return iter(partial(file.read, _CHUNK_SIZE), b"")


@contextmanager
def scratch_folder() -> Iterator[Path]:
    with tempfile.TemporaryDirectory(prefix="receiving-", dir=settings.DATA_DIR, ignore_cleanup_errors=True) as folder:
        yield Path(folder)


@contextmanager
def received(chunks: Iterable[bytes], folder: Path) -> Iterator[Received]:
    """Raises BadPdf for what is too large, or no PDF."""
    path, digest, size, head = folder / uuid.uuid4().hex, hashlib.sha256(), 0, b""
    try:
        with path.open("wb") as file:
            for chunk in chunks:
                if (size := size + len(chunk)) > limits.MAX_SIZE:
                    raise BadPdf(limits.TOO_LARGE)
                head += chunk[: HEAD_SIZE - len(head)]
                digest.update(chunk)
                file.write(chunk)
        if not starts_a_pdf(head):
            raise BadPdf(why_no_pdf(head))
        yield Received(path, digest.hexdigest(), size)
    finally:
        path.unlink(missing_ok=True)


def keep(file: Received) -> None:
    """Before the row that refers to it is written. It mends a stored file that is missing or damaged."""
    if not is_whole(file.sha256):
        with file.path.open("rb") as content, _faults_told():
            storage().save(name_of(file.sha256), File(content))


def keep_chunks(chunks: Iterable[bytes]) -> Received:
    with scratch_folder() as folder, received(chunks, folder) as file:
        keep(file)
        return file


def is_whole(sha256: str) -> bool:
    digest = hashlib.sha256()
    with suppress(MissingFile):
        for chunk in stored_chunks(sha256):
            digest.update(chunk)
    return digest.hexdigest() == sha256


def delete(name: str) -> None:
    with suppress(MissingFile), _faults_told():
        storage().delete(name)


def stored_at(name: str) -> datetime:
    with _faults_told():
        return storage().get_modified_time(name)


def source_of(name: str, sha256: str) -> Source:
    """A stored file, for an import."""
    return Source(name, partial(_open_stored, sha256))


def _open_stored(sha256: str) -> IO[bytes]:
    try:
        return local_path(sha256).open("rb")
    except BadPdf as error:
        raise BadFile(str(error)) from error


def stored_size(sha256: str) -> int | None:
    try:
        with _faults_told():
            return storage().size(name_of(sha256))
    except MissingFile:
        return None


def stored_chunks(sha256: str) -> Iterator[bytes]:
    with _faults_told(), storage().open(name_of(sha256)) as file:
        yield from chunks_of(file)


def local_path(sha256: str) -> Path:
    """Of the stored file, or of a copy if the storage is no folder."""
    name = name_of(sha256)
    if not isinstance(storage(), FileSystemStorage):
        return COPIES.get(sha256) or COPIES.put(sha256, stored_chunks(sha256))
    if stored_size(sha256) is None:
        raise MissingFile
    return Path(storage().path(name))


def stored_names() -> Iterator[str]:
    """All that is in the folders which `name_of` gives."""
    try:
        with _faults_told():
            for folder in storage().listdir("")[0]:
                if re.fullmatch("[0-9a-f]{2}", folder):
                    yield from (f"{folder}/{name}" for name in storage().listdir(folder)[1])
    except MissingFile:  # nothing was stored yet
        return


@contextmanager
def _faults_told() -> Iterator[None]:
    """Each kind of storage has exceptions of its own."""
    try:
        yield
    except FileNotFoundError as error:
        raise MissingFile from error
    except BadPdf:
        raise
    except Exception as error:
        raise StorageFailed(f"the storage for PDFs cannot be used ({_cause(error)}); see CLAIMBOOK_PDFS") from error


def _cause(error: Exception) -> str:
    """Not its message, which may hold a path or an address that a page should not show."""
    if isinstance(answer := getattr(error, "response", None), dict) and (code := answer.get("Error", {}).get("Code")):
        return f"S3 answers {code}"
    return getattr(error, "strerror", None) or type(error).__name__
