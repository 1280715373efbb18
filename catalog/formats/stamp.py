"""One line in an exported citation, for what its format has no field for. By it an import knows the paper again."""

from collections import defaultdict
from collections.abc import Iterable
from typing import Any
from urllib.parse import quote, unquote

import msgspec
from msgspec.structs import replace

from catalog.formats import appearances, work_types
from catalog.formats.bibliographic import has_details
from catalog.formats.curation import Curation
from catalog.formats.record import AppearanceEntry, BadRecord, Record

FIELD = "claimbook"

# The fields of a record that an export only repeats, each with its columns in a table.
# A table's check holds their digests in this order, so add to the end.
COPIED = {
    "title": ["title"],
    "authors": ["authors"],
    "abstract": ["abstract"],
    "keywords": ["keywords"],
    "listings": ["venue", "year", "decision"],
}


_UNKNOWN_TYPE, _NO_VENUE = "unknown", "-"
_MAY_BE_ASSUMED = ("container", "link", "bibtex_type")


def stamp(record: Record, links: Iterable[str], listing: AppearanceEntry, names_venue: bool) -> str:
    """`links` are those that the citation leaves out."""
    curation = record.curation or Curation()
    pairs = [
        ("id", curation.id),
        *(("key", key) for key in curation.citation_keys),
        ("venue", "" if names_venue else listing.venue or _NO_VENUE * has_details(listing)),
        ("decision", listing.decision),
        # Without these, an import could not tell what is known from what the citation only assumes.
        ("type", listing.work_type or _UNKNOWN_TYPE * has_details(listing)),
        ("given", ",".join(name for name in _MAY_BE_ASSUMED if getattr(listing, name))),
        *(("link", link) for link in links),
        *(("code", link) for link in record.code_links),
    ]
    return " ".join(f"{name}:{quote(value, safe=':/?=&#+,;')}" for name, value in pairs if value)


def stamped(record: Record, line: str) -> Record:
    """The record, with what the line adds to it."""
    values: dict[str, list[str]] = defaultdict(list)
    for name, _, value in (word.partition(":") for word in line.split()):
        values[name].append(unquote(value))
    listing = _without_assumptions(record.listings[0], "".join(values["type"][:1]), "".join(values["given"]))
    venue, decision = "".join(values["venue"][:1]), appearances.decision(" ".join(values["decision"]))
    record.listings = [replace(listing, venue="" if venue == _NO_VENUE else venue or listing.venue, decision=decision)]
    record.links += values["link"]
    record.code_links += values["code"]
    record.curation = own_curation("".join(values["id"]), values["key"], copied_fields=list(COPIED))
    return record


def _without_assumptions(listing: AppearanceEntry, work_type: str, given: str) -> AppearanceEntry:
    assumed = [name for name in _MAY_BE_ASSUMED if name not in given.split(",")]
    assumed += [
        name for name in ("howpublished", "genre", "note") if getattr(listing, name).startswith("Submitted to ")
    ]
    if not work_type:
        assumed += [name for name in ("howpublished", "publisher") if getattr(listing, name) == "arXiv"]
    return replace(listing, work_type=work_types.from_csl(work_type), **dict.fromkeys(assumed, ""))


def own_curation(public_id: str, keys: list[str], **more: Any) -> Curation:
    fields = {"id": public_id, "citation_key": keys[0] if keys else None, "citation_aliases": keys[1:], **more}
    try:
        return msgspec.convert(fields, Curation)
    except msgspec.ValidationError as error:
        part = str(error).rpartition("`$.")[2].partition("[")[0].strip("`").replace("_", " ")
        raise BadRecord(f"Claimbook cannot have written its {part}; mend or remove that") from error
