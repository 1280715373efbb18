"""The PDFs of an archive. Each is streamed, and checked against the digest that names it."""

import hashlib
import zipfile

from catalog.backup import tables
from catalog.backup.archive import Archive, BackupError, pdf_member
from catalog.models import Upload
from catalog.pdf.layout import BadPdf
from catalog.services.documents import files
from catalog.services.documents.unused import digests_in_use


def digests_to_back_up() -> list[str]:
    """None in a database from before there were PDFs."""
    uploads = tables.present_tables().get(Upload._meta.db_table)
    return sorted(digests_in_use()) if uploads and "sha256" in tables.columns_of(uploads) else []


def write_pdfs(archive: zipfile.ZipFile, digests: list[str]) -> list[str]:
    """Returns those that were there, and whole. The rest of a catalog is worth a backup without the others."""
    try:
        return [digest for digest in digests if files.stored_size(digest) is not None and _write(archive, digest)]
    except BadPdf as error:
        raise BackupError(f"Nothing was backed up: {error}.") from error


def restore_pdfs(archive: Archive) -> None:
    """Before the database changes. They replace nothing but a damaged copy of themselves."""
    for digest in archive.manifest.pdfs:
        try:
            if not files.is_whole(digest):
                with archive.zipped.open(pdf_member(digest)) as member:
                    files.keep_chunks(files.chunks_of(member))
        except BadPdf as error:
            raise BackupError(f"Nothing was restored: {error}.") from error


def _write(archive: zipfile.ZipFile, digest: str) -> bool:
    found = hashlib.sha256()
    with archive.open(zipfile.ZipInfo(pdf_member(digest)), "w") as member:  # not packed, as it is already
        for chunk in files.stored_chunks(digest):
            found.update(chunk)
            member.write(chunk)
    return found.hexdigest() == digest
