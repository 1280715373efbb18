"""A file replaces no detail of a citation, so whoever corrected one in their library must be told."""

from catalog.formats.entries import ImportEntry
from catalog.formats.unused import shortened
from catalog.services.importing.known_papers import KnownPaper

_COMPARED = ("volume", "issue", "pages", "edition", "publisher", "institution")


def notices_of_kept_details(known: KnownPaper, entry: ImportEntry) -> tuple[str, ...]:
    """After the update. Only for a record that was here before: two databases word such things differently."""
    record = entry.record
    is_back = entry.former or record.citation_key.lower() in known.citation_keys
    if not is_back or entry.public_id or len(record.listings) != 1 or len(known.appearances) != 1:
        return ()
    [listing], [stored] = record.listings, known.appearances
    differing = [
        f"{name} “{shortened(kept, 60)}”, not “{shortened(given, 60)}”"
        for name in _COMPARED
        if (given := getattr(listing, name)) and (kept := getattr(stored, name)) and given != kept
    ]
    return (f"the paper keeps its {'; '.join(differing)}. A curator can edit its appearance",) if differing else ()
