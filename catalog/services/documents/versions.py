"""A paper's PDFs, and which of them is the current one."""

from collections.abc import Sequence

from catalog.formats.pdf_files import PdfFile
from catalog.models import Document, Paper
from catalog.services.history import Changes
from catalog.services.tables.removing import drop_what_was_read

_MAX_ARXIV_VERSION = 999


def add_document(changes: Changes, paper: Paper, file: PdfFile, filled_fields: Sequence[str] = ()) -> Document:
    """The file must be no paper's yet."""
    document, others = _new_document(paper, file), list(Document.objects.filter(paper=paper))
    document.filled_fields = list(filled_fields)
    document.is_current = _displaces(document, others)
    document.awaits_extraction = document.is_current and not document.failure
    if document.is_current:
        _set_aside(changes, others)
    return changes.create(document)


def would_be_current(paper: Paper, file: PdfFile) -> bool:
    return _displaces(_new_document(paper, file), list(Document.objects.filter(paper=paper)))


def make_current(changes: Changes, document: Document) -> None:
    _set_aside(changes, list(Document.objects.filter(paper=document.paper_id).exclude(pk=document.pk)))
    changes.update(document, is_current=True, awaits_extraction=not document.failure)


def remove_document(changes: Changes, document: Document) -> Document | None:
    """Gives the one that takes its place, and awaits extraction. The file stays, for an undo."""
    others = list(Document.objects.filter(paper=document.paper_id).exclude(pk=document.pk))
    drop_what_was_read(changes, document)
    changes.delete([document])
    if not (document.is_current and others):
        return None
    make_current(changes, successor := _best(others))
    return successor


def _new_document(paper: Paper, file: PdfFile) -> Document:
    version = file.header.arxiv_version
    return Document(
        paper=paper,
        sha256=file.sha256,
        name=file.name,
        size=file.size,
        pages=file.pages,
        arxiv_version=version and min(version, _MAX_ARXIV_VERSION),
        failure=file.failure,
        is_supplement=file.is_supplement,
    )


def _displaces(new: Document, others: Sequence[Document]) -> bool:
    """A person's choice holds against all but a later arXiv version."""
    is_chosen = any(other.is_current and "is_current" in other.edited_fields for other in others)
    is_later = all((other.arxiv_version or 0) < (new.arxiv_version or 0) for other in others)
    return _best([*others, new]) is new and (is_later or not is_chosen)


def _set_aside(changes: Changes, documents: Sequence[Document]) -> None:
    for document in documents:
        changes.update(document, is_current=False)


def _best(documents: Sequence[Document]) -> Document:
    """A readable one before a scan, a paper before its supplement, and then the last that is no older arXiv version."""
    kind = max(map(_kind, documents))
    alike = [document for document in documents if _kind(document) == kind]
    newest = max(document.arxiv_version or 0 for document in alike)
    return [document for document in alike if document.arxiv_version in (None, newest)][-1]


def _kind(document: Document) -> tuple[bool, bool]:
    return not document.failure, not document.is_supplement
