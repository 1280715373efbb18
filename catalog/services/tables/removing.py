"""What goes when a PDF does."""

from collections.abc import Collection, Iterable

from catalog.index.ids import among
from catalog.models import Document, Paper, PaperMethod, PaperTable, Reference
from catalog.models.tables import TABLE_EXTRACTOR
from catalog.services.history import Changes
from catalog.services.tables.links import link_benchmarks
from catalog.services.tables.readings import stored_readings


def drop_what_was_read(changes: Changes, document: Document) -> None:
    """Of a PDF that is being removed. A table that someone decided on, corrected or annotated stays, with its cells."""
    _drop_tables(changes, document.paper_id, [document.sha256])
    if document.is_current:
        changes.delete(list(Reference.objects.filter(paper=document.paper_id)))


def settle_documents(changes: Changes, paper_ids: Collection[int]) -> None:
    """After an undo has taken PDFs from these papers, or given some back. What a later run read from one goes too."""
    for pk in Paper.objects.filter(pk__in=among(paper_ids)).values_list("pk", flat=True) if paper_ids else ():
        documents = list(Document.objects.filter(paper=pk))
        current = [document for document in documents if document.is_current]
        for document in current[:-1]:
            changes.update(document, is_current=False)
        if not current and (readable := [document for document in documents if not document.failure]):
            changes.update(readable[-1], is_current=True, awaits_extraction=True)
        read = set(PaperTable.objects.filter(paper=pk).values_list("document", flat=True))
        if gone := read - {"", *(document.sha256 for document in documents)}:
            _drop_tables(changes, pk, gone)
            unread = [document.pk for document in current[-1:] if document.sha256 not in read]
            Document.objects.filter(pk__in=among(unread)).update(awaits_extraction=True)
        if not documents:
            changes.delete(list(Reference.objects.filter(paper=pk)))


def _drop_tables(changes: Changes, paper_id: int, digests: Iterable[str]) -> None:
    of_them = {"paper": paper_id, "document__in": list(digests)}
    readings = stored_readings(PaperTable.objects.filter(**of_them))
    changes.delete([reading.table for reading in readings if not reading.is_touched])
    used = {result.method_id for reading in readings if reading.is_touched for result in reading.results}
    links = PaperMethod.objects.filter(extractor=TABLE_EXTRACTOR, **of_them)
    changes.delete([link for link in links if link.is_untouched and link.method_id not in used])
    link_benchmarks(changes, paper_id)
