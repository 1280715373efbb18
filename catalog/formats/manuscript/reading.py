"""A file, a folder or uploaded files in; a manuscript out. Every fault is a BadManuscript."""

from collections.abc import Mapping
from pathlib import Path

from catalog.formats.manuscript.content import BadManuscript, Manuscript
from catalog.formats.manuscript.pdf import read_pdf
from catalog.formats.pdf_files import starts_a_pdf, why_no_pdf


def read_manuscript(path: Path) -> Manuscript:
    try:
        return read_uploads({path.name: path.read_bytes()})
    except OSError as error:
        raise BadManuscript(f"{path} cannot be read: {error.strerror}.") from None


def read_uploads(files: Mapping[str, bytes]) -> Manuscript:
    if len(files) != 1:
        raise BadManuscript("Choose one PDF.")
    [(name, content)] = files.items()
    if not starts_a_pdf(content):
        raise BadManuscript(f"{name} cannot be read: {why_no_pdf(content)}.")
    return read_pdf(name, content)
