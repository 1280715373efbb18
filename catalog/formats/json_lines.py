"""JSON Lines, one paper a line: Claimbook's own export, and plain records with any of its first few fields."""

import json
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, make_dataclass
from typing import Any

import msgspec

from catalog.formats import appearances, authors, table_lines
from catalog.formats.bibliographic import APPEARANCE_FIELDS, DETAIL_FIELDS, PAPER_FIELDS, BibliographicField
from catalog.formats.curation import Curation, MethodEntry, live
from catalog.formats.curation_fields import Judged
from catalog.formats.record import AppearanceEntry, Author, BadRecord, Record
from catalog.formats.record_digests import FIRST_FIELDS
from catalog.text.identifiers import url

FORMAT_VERSION = 1

_JUDGED = ("claims", "topics", "benchmarks", "methods")
_ALWAYS_LISTED_SCHEMES = ("openreview", "doi", "arxiv")
# Other people's JSON may mean anything by such a name as "type", so these are read from our own exports alone.
_ONLY_IN_EXPORTS = {each.name for each in (*PAPER_FIELDS, *APPEARANCE_FIELDS)}.difference(
    FIRST_FIELDS[Record], FIRST_FIELDS[AppearanceEntry]
)
_ONLY_WHERE_KNOWN = {each.name for each in DETAIL_FIELDS}


def _class_with(fields: tuple[BibliographicField, ...]) -> Any:
    return make_dataclass(
        "Fields",
        [
            (each.name, each.annotation, field(default_factory=each.list_type))
            if each.list_type
            else (each.name, each.annotation | None, field(default=None))
            for each in fields
        ],
    )


_PaperFields: Any = _class_with(PAPER_FIELDS)
_AppearanceFields: Any = _class_with(APPEARANCE_FIELDS)


@dataclass(slots=True)
class _AuthorEntry:
    name: str = ""
    given: str = ""
    family: str | None = None


@dataclass
class _AppearanceEntry(_AppearanceFields):
    venue: str | None = None
    year: int | float | str | None = None
    decision: str | None = None


@dataclass
class _Line(_AppearanceEntry, _PaperFields):
    title: str = ""
    title_is_provisional: bool = False
    abstract: str = ""
    summary: str = ""
    fingerprint: str = ""
    authors: str | list[str | _AuthorEntry] = ""
    has_more_authors: bool = False
    appearances: list[_AppearanceEntry] = field(default_factory=list)
    identifiers: dict[str, str | None] = field(default_factory=dict)
    other_identifiers: list[tuple[str, str]] = field(default_factory=list)
    doi: str = ""
    arxiv: str = ""
    openreview: str = ""
    code: str = ""
    url: str = ""
    keywords: str | list[str] = ""


# What `record_of` reads of an object that is no export of ours.
PLAIN_KEYS = frozenset(_Line.__dataclass_fields__).difference(_ONLY_IN_EXPORTS, ("summary", "fingerprint"))


def record_of(value: dict[str, Any]) -> Record:
    fields = {name.strip().lower(): item for name, item in value.items() if item is not None}
    version = fields.get("format_version")
    if version not in (None, FORMAT_VERSION, str(FORMAT_VERSION)):
        raise BadRecord(f"format version {version} is unknown to this release of Claimbook; upgrade it")
    for name in () if version else _ONLY_IN_EXPORTS:
        fields.pop(name, None)
    try:
        line = msgspec.convert(fields, _Line)
        curation = _curation(fields, line) if version else None
    except msgspec.ValidationError as error:
        raise BadRecord(str(error).replace("`$.", "`")) from error
    identifiers = [*line.identifiers.items(), *line.other_identifiers, ("doi", line.doi)]
    identifiers += [("arxiv", line.arxiv), ("openreview", line.openreview)]
    if version:  # alone, an id such as "Hyanrrqlg" would be taken for a word
        identifiers = [(s, url(s, value) if value and s == "openreview" else value) for s, value in identifiers]
    line.links, line.code_links = [line.url, *line.links], [*line.code_links, line.code]
    line.keywords = re.split("[;,]", line.keywords) if isinstance(line.keywords, str) else line.keywords
    return Record(
        title="" if line.title_is_provisional else line.title,
        abstract=line.abstract,
        summary=line.summary if version else "",
        fingerprint=line.fingerprint if version else "",
        authors=authors.authors(line.authors) if isinstance(line.authors, str) else list(map(_author, line.authors)),
        listings=[_listing(entry, is_exact=bool(version)) for entry in line.appearances or [line]],
        identifiers=[(scheme, value) for scheme, value in identifiers if value],
        curation=curation,
        has_more_authors=line.has_more_authors,
        **_read(PAPER_FIELDS, line),
    )


def _read(fields: tuple[BibliographicField, ...], entry: _AppearanceEntry) -> dict[str, Any]:
    return {each.name: each.empty if (value := getattr(entry, each.name)) is None else value for each in fields}


def _author(entry: str | _AuthorEntry) -> Author:
    if isinstance(entry, str):
        return authors.author(entry)
    if entry.name:
        return Author(entry.name, entry.family) if entry.family else authors.author(entry.name)
    return authors.author_of_parts(entry.given, entry.family or "")


def _listing(entry: _AppearanceEntry, is_exact: bool) -> AppearanceEntry:
    found = appearances.listing(entry.venue or "", appearances.year(entry.year), entry.decision or "")
    venue = entry.venue or "" if is_exact else found.venue
    return AppearanceEntry(venue, found.year, found.decision, **_read(APPEARANCE_FIELDS, entry))


def _curation(fields: dict[str, Any], line: _Line) -> Curation:
    curation = msgspec.convert(fields | {"provisional_title": line.title * line.title_is_provisional}, Curation)
    if "methods" not in fields:
        curation.methods = msgspec.convert([{"name": name} for name in _list(fields, "introduces")], list[MethodEntry])
    rejected = msgspec.convert(fields.get("rejected", {}), Curation)
    for kind in _JUDGED:
        for entry in getattr(rejected, kind):
            entry.status = "rejected"
            getattr(curation, kind).append(entry)
    table_lines.take_rejected(curation, rejected, fields.get("rejected", {}))
    return curation


def _list(fields: dict[str, Any], name: str) -> list[Any]:
    return msgspec.convert(fields.get(name, []), list[Any])


def write(records: Iterable[Record]) -> Iterator[str]:
    for record in records:
        line = json.dumps(fields_of(record), ensure_ascii=False)
        for line_end in "\x85\u2028\u2029":  # to some readers
            line = line.replace(line_end, f"\\u{ord(line_end):04x}")
        yield line + "\n"


def fields_of(record: Record) -> dict[str, Any]:
    curation = record.curation or Curation()
    first_of_scheme = record.first_identifiers
    every = [
        {"venue": at.venue or None, "year": at.year, "decision": at.decision or None, **_written(APPEARANCE_FIELDS, at)}
        for at in record.listings
    ]
    leading = appearances.leading_of(record)
    tables, rejected_of_tables = table_lines.fields_of(curation.tables)
    return {
        "format_version": FORMAT_VERSION,
        "id": curation.id,
        "citation_key": curation.citation_key,
        "citation_aliases": curation.citation_aliases,
        "title": record.title or curation.provisional_title,
        "title_is_provisional": not record.title,
        "abstract": record.abstract or None,
        "summary": record.summary or None,
        "fingerprint": record.fingerprint or None,
        "venue": leading.venue or None,
        "year": leading.year,
        "decision": leading.decision or None,
        "appearances": every,
        "authors": msgspec.to_builtins(record.authors),
        **({"has_more_authors": True} if record.has_more_authors else {}),
        "identifiers": dict.fromkeys(_ALWAYS_LISTED_SCHEMES) | dict(sorted(first_of_scheme.items())),
        "other_identifiers": [pair for pair in record.identifiers if first_of_scheme[pair[0]] != pair[1]],
        **_written(PAPER_FIELDS, record),
        "introduces": [method.name for method in live(curation.methods)],
        **{kind: _entries(getattr(curation, kind), rejected=False) for kind in _JUDGED},
        "rejected": {kind: _entries(getattr(curation, kind), rejected=True) for kind in _JUDGED} | rejected_of_tables,
        "namesakes": msgspec.to_builtins(curation.namesakes),
        "tags": curation.tags,
        "annotations": msgspec.to_builtins(curation.annotations),
        "columns": msgspec.to_builtins(curation.columns),
        "earlier_texts": msgspec.to_builtins(curation.earlier_texts),
        "edited_fields": curation.edited_fields,
        "documents": msgspec.to_builtins(curation.documents),
        "tables": tables,
        "references": msgspec.to_builtins(curation.references),
    }


def _written(fields: tuple[BibliographicField, ...], source: Record | AppearanceEntry) -> dict[str, Any]:
    """What was added since the first release stands only where it is known."""
    return {
        each.name: each.for_json(value)
        for each in fields
        if (value := getattr(source, each.name)) or each.name not in _ONLY_WHERE_KNOWN
    }


def _entries(entries: list[Judged], rejected: bool) -> Any:
    return msgspec.to_builtins([entry for entry in entries if (entry.status == "rejected") == rejected])
