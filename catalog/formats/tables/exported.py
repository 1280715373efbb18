"""Claimbook's own tables of papers, when they come back."""

import zlib
from collections.abc import Mapping
from typing import Any

from catalog.formats import appearances, authors
from catalog.formats.bibliographic import DETAIL_FIELDS
from catalog.formats.record import AppearanceEntry, Record
from catalog.formats.stamp import COPIED, own_curation
from catalog.text.names import name_key

OWN_ID = "claimbook_id"
CHECK = "claimbook_check"  # shows which cells were edited, so that the others do not undo what happened since
DETAIL_HEADERS = [field.name for field in DETAIL_FIELDS]
READ_APART = (OWN_ID, CHECK, "citation_key", "provisional_title", *DETAIL_HEADERS)  # of no field, and yet not lost

_CHECKED_LENGTH = 16_000  # a workbook cuts longer texts


def check_of(cells: Mapping[str, object]) -> str:
    """Of a row, by its headers."""
    texts = ("|".join(str(cells.get(header) or "")[:_CHECKED_LENGTH] for header in each) for each in COPIED.values())
    return "c" + ".".join(f"{zlib.crc32(' '.join(text.split()).encode(errors='replace')):08x}" for text in texts)


def as_exported(record: Record, cells: Mapping[str, str]) -> Record:
    """`cells` go by the keys of their headers. Lists are parted by semicolons alone, and tags are no keywords."""

    def listed(header: str) -> list[str]:
        return list(filter(None, map(str.strip, cells.get(name_key(header), "").split(";"))))

    if not listed(OWN_ID):
        return record
    digests = (check[1:].split(".") for check in (check_of(cells), "".join(listed(CHECK))))
    unedited = [name for name, now, then in zip(COPIED, *digests, strict=False) if now == then]
    record.title = cells.get("title", record.title)  # even if that is "None"
    record.keywords = listed("keywords")
    if "authors" in unedited:
        record.authors = list(map(authors.author_or_organisation, listed("authors")))
    details: dict[str, Any] = {}
    if name_key("bibtex_type") in cells:  # else a column such as "Note" is the team's own
        details = {field.name: cells.get(name_key(field.name)) for field in DETAIL_FIELDS}
        details["editors"] = list(map(authors.author_or_organisation, listed("editors")))
    at = record.listings[0]
    # With its venue edited, a row would still hold the former one's details.
    if "listings" not in unedited and not appearances.is_name_of(details.get("container") or at.venue, at.venue):
        details = {}
    record.listings = [appearances.detailed(AppearanceEntry(at.venue, at.year, at.decision), **details)]
    keys = cells.get(name_key("citation_key"), "").replace("; ", " ").split()  # a key may hold a semicolon
    tags = listed("tags")
    record.curation = own_curation("".join(listed(OWN_ID)), keys, tags=tags, copied_fields=unedited)
    return record
