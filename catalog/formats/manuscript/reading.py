"""A file, a folder or uploaded files in; a manuscript out. Every fault is a BadManuscript."""

import os
from collections.abc import Mapping
from pathlib import Path

from catalog.formats.manuscript.archives import is_archive, members_of
from catalog.formats.manuscript.content import BadManuscript, Manuscript
from catalog.formats.manuscript.files import Files, FolderFiles, MemoryFiles, Reader, read_start, reader_of, shown
from catalog.formats.manuscript.limits import MAX_SIZE
from catalog.formats.manuscript.pdf import read_pdf
from catalog.formats.pdf_files import HEAD_SIZE, starts_a_pdf, why_no_pdf


def read_manuscript(path: Path) -> Manuscript:
    """A PDF, an archive, a folder, or a main file, whose inputs must be in its folder or below."""
    if os.path.isdir(path):  # noqa: PTH112, as Path's raises for a name that is too long
        return _read_latex(FolderFiles(path))
    if os.path.isfile(path):  # noqa: PTH113
        head = read_start(path, HEAD_SIZE)
        if head and not _is_pdf(path.name, head) and not is_archive(head):
            return _read_latex(FolderFiles(path.parent, path.name), path.name)
    return read_uploads({path.name: read_start(path, MAX_SIZE + 1)})


def read_uploads(files: Mapping[str, bytes]) -> Manuscript:
    """One PDF, or any of an archive and the files of a LaTeX project. A PDF beside those is taken for a figure."""
    if not files:
        raise BadManuscript("Choose a PDF, a zip, or a .tex file with its inputs and .bib.")
    if not any(files.values()):
        raise BadManuscript(f"{shown(next(iter(files)))} cannot be read: the file is empty.")
    pdfs = [name for name, content in files.items() if _is_pdf(name, content)]
    archives = [name for name, content in files.items() if is_archive(content)]
    if len(archives) > 1:
        raise BadManuscript("Choose one archive at a time.")
    if pdfs and not archives and not any(name.lower().endswith(".tex") for name in files):
        if len(pdfs) > 1:
            raise BadManuscript("Choose one PDF at a time.")
        if not starts_a_pdf(content := files[pdfs[0]]):
            raise BadManuscript(f"{shown(pdfs[0])} cannot be read: {why_no_pdf(content)}.")
        return read_pdf(shown(pdfs[0]), content)
    readers: dict[str, Reader] = members_of(archives[0], files[archives[0]]) if archives else {}
    readers |= {name: reader_of(content) for name, content in files.items() if name not in archives}
    project = MemoryFiles(readers)
    return _read_latex(project, next(iter(project.names()), "") if len(files) == 1 and not archives else "")


def _is_pdf(name: str, head: bytes) -> bool:
    return not is_archive(head) and (starts_a_pdf(head) or name.lower().endswith(".pdf"))


def _read_latex(files: Files, main: str = "") -> Manuscript:
    # It shares the PDF reader's rules, and so loads PDFium, which few processes need.
    from catalog.formats.manuscript.latex.document import read_latex

    return read_latex(files, main)
