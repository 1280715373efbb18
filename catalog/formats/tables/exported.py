"""Claimbook's own tables of papers, when they come back."""

import zlib
from collections.abc import Mapping

from catalog.formats import authors
from catalog.formats.record import Record
from catalog.formats.stamp import COPIED, own_curation
from catalog.text.names import name_key

OWN_ID = "claimbook_id"
CHECK = "claimbook_check"  # shows which cells were edited, so that the others do not undo what happened since
READ_APART = (OWN_ID, CHECK, "citation_key", "provisional_title")  # of no field, and yet not lost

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
    keys, tags = listed("citation_key"), listed("tags")
    record.curation = own_curation("".join(listed(OWN_ID)), keys, tags=tags, copied_fields=unedited)
    return record
