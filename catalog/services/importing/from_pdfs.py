"""What was only read off a PDF: it fills a paper's gaps, and gives way to any other file's record."""

from collections.abc import Iterable
from dataclasses import replace

from catalog.formats.entries import ImportEntry
from catalog.models import Document
from catalog.services.history import Changes
from catalog.services.importing.known_papers import KnownPaper


def for_gaps(entry: ImportEntry, known: KnownPaper) -> ImportEntry:
    """A PDF's entry without whatever the paper has already."""
    record, paper, schemes = entry.record, known.paper, {row.scheme for row in known.identifiers}
    gaps = replace(
        record,
        title=record.title if paper.title_is_provisional else "",
        abstract="" if paper.abstract else record.abstract,
        authors=[] if paper.authors else record.authors,
        listings=[] if known.appearances and not entry.is_listed_by_user else record.listings,
        identifiers=[(scheme, value) for scheme, value in record.identifiers if scheme not in schemes],
    )
    found = ImportEntry(gaps, entry.digest, pdf=entry.pdf)
    found.prepare()
    return found


def fields_given(entry: ImportEntry, edited: Iterable[str] = ()) -> list[str]:
    return [name for name in ("title", "authors", "abstract") if getattr(entry.record, name) and name not in edited]


def give_way(changes: Changes, known: KnownPaper, entry: ImportEntry) -> set[str]:
    """The fields that a PDF had filled, and that this record has better. An export may only repeat that PDF."""
    if entry.pdf or entry.record.curation or entry.record.summary:
        return set()
    if given := known.filled_by_pdfs.intersection(fields_given(entry)):
        known.filled_by_pdfs -= given
        for document in Document.objects.filter(paper=known.paper):
            changes.update(document, filled_fields=[name for name in document.filled_fields if name not in given])
    return given
