"""What was only read off a PDF: it fills a paper's gaps, and gives way to any other record or a new main PDF."""

from collections.abc import Collection
from dataclasses import replace

from catalog.formats.appearances import PREPRINT_SERVER, leading_of
from catalog.formats.entries import ImportEntry
from catalog.formats.record import ACCEPTANCES
from catalog.models import Document, Venue
from catalog.services.documents.versions import would_be_current
from catalog.services.history import Changes
from catalog.services.importing.creating import appearance_of
from catalog.services.importing.known_papers import KnownPaper
from catalog.services.taxonomy.name_lookup import NameIndex

_OF_A_HEADER = ("title", "authors", "abstract")


def for_gaps(entry: ImportEntry, known: KnownPaper) -> ImportEntry:
    """A PDF's entry without whatever the paper has already, unless that came from a PDF which this one replaces."""
    record, paper, schemes = entry.record, known.paper, {row.scheme for row in known.identifiers}
    replaced = known.filled_by_pdfs.difference(paper.edited_fields) if _is_new_version(entry, known) else set()
    gaps = replace(
        record,
        title=record.title if paper.title_is_provisional or "title" in replaced else "",
        abstract=record.abstract if not paper.abstract or "abstract" in replaced else "",
        authors=record.authors if not paper.authors or "authors" in replaced else [],
        listings=record.listings if not known.appearances or entry.is_listed_by_user else [],
        identifiers=[(scheme, value) for scheme, value in record.identifiers if scheme not in schemes],
    )
    found = ImportEntry(gaps, entry.digest, pdf=entry.pdf, is_listed_by_user=entry.is_listed_by_user)
    found.prepare()
    return found


def fields_given(entry: ImportEntry, edited: Collection[str] = ()) -> list[str]:
    """For Document.filled_fields."""
    given = [name for name in _OF_A_HEADER if getattr(entry.record, name) and name not in edited]
    return [*given, "venue"] if leading_of(entry.record).venue and not entry.is_listed_by_user else given


def better_fields(known: KnownPaper, entry: ImportEntry) -> set[str]:
    """What a PDF had filled of the header, and this record has better. An export may only repeat that PDF."""
    if not known.filled_by_pdfs or entry.record.curation or entry.record.summary:
        return set()
    return known.filled_by_pdfs.intersection(fields_given(entry), _OF_A_HEADER)


def replace_venue(changes: Changes, known: KnownPaper, entry: ImportEntry, venues: NameIndex[Venue]) -> None:
    """The one that a PDF gave, by the record's. A preprint or a rejection is a further appearance, not a correction."""
    if "venue" not in known.filled_by_pdfs or entry.record.curation or entry.record.summary:
        return
    listing = leading_of(entry.record)
    if len(known.appearances) != 1 or listing.decision not in ("", *ACCEPTANCES):
        return
    [stored], new = known.appearances, appearance_of(listing, venues)
    if not new.venue_id or (listing.venue == PREPRINT_SERVER) != (str(stored.venue) == PREPRINT_SERVER):
        return
    if not stored.edited_fields:
        changes.update(stored, venue=venues.get(listing.venue), year=new.year or stored.year)
    unmark(changes, known, {"venue"})


def unmark(changes: Changes, known: KnownPaper, fields: set[str]) -> None:
    """They are no longer as a PDF gave them."""
    if fields := fields & known.filled_by_pdfs:
        known.filled_by_pdfs -= fields
        for document in Document.objects.filter(paper=known.paper):
            changes.update(document, filled_fields=[name for name in document.filled_fields if name not in fields])


def _is_new_version(entry: ImportEntry, known: KnownPaper) -> bool:
    file = entry.pdf
    if not (file and known.filled_by_pdfs) or file.is_supplement or file.sha256 in known.digests:
        return False
    return would_be_current(known.paper, file)
