"""What every record goes through after its reader: one spelling for identifiers, and limits on size."""

import re
from collections.abc import Iterable
from typing import Any

from msgspec.structs import astuple, replace

from catalog.formats import publisher_html
from catalog.formats.bibliographic import APPEARANCE_FIELDS, PAPER_FIELDS, BibliographicField
from catalog.formats.et_al import CutList, without_others
from catalog.formats.record import MAX_YEAR, MIN_YEAR, AppearanceEntry, Author, BadRecord, Record
from catalog.text import identifiers
from catalog.text.markup import is_web_address
from catalog.text.storable import storable

MAX_TITLE_LENGTH = 2_000
MAX_ABSTRACT_LENGTH = 100_000
MAX_LIST_LENGTH = 10_000
MAX_ENTRY_LENGTH = 10_000
MAX_VENUE_LENGTH = 200

_TERMINAL_COLOUR = re.compile(r"\x1b\[[\d;]{0,20}m")
_NO_ABSTRACT = re.compile(
    r"\W{0,3}(?:no abstract(?: (?:is )?(?:available|provided|found))?|abstract (?:unavailable|not available|missing)"
    r"|n/a|nan|null|none)\W{0,3}",
    re.IGNORECASE,
)
_LETTER_OR_DIGIT = re.compile(r"[^\W_]")


def tidy(record: Record) -> Record:
    is_own_export = bool(record.curation and record.curation.id)  # which says exactly what a catalog holds
    if not is_own_export and len(record.title) <= MAX_ABSTRACT_LENGTH:  # a short title can be long as MathML
        former_title = record.former_title or record.title
        publisher_html.read_markup(record)
        record.former_title = "" if former_title == record.title else _one_line(former_title)
    _check_size("title", len(record.title), MAX_TITLE_LENGTH, "characters")
    _check_size("abstract", len(record.abstract) + len(record.summary), MAX_ABSTRACT_LENGTH, "characters")
    _check_size("list of authors", len(record.authors), MAX_LIST_LENGTH, "entries")
    _check_size("list of listings", len(record.listings), MAX_LIST_LENGTH, "entries")
    _check_size("list of identifiers", len(record.identifiers), MAX_LIST_LENGTH, "entries")
    _check_entries([author.name for author in record.authors])

    record.title = _one_line(record.title) if _LETTER_OR_DIGIT.search(record.title) else ""
    record.abstract = "" if _NO_ABSTRACT.fullmatch(record.abstract) else _text(record.abstract)
    record.summary = "" if record.abstract else _text(record.summary)
    record.fingerprint = _one_line(record.fingerprint)[:32] if record.summary else ""
    record.authors, is_cut = _tidy_authors(record.authors)
    record.has_more_authors = bool(record.authors) and (is_cut or record.has_more_authors)
    record.listings = [listing for listing in map(_tidy_listing, record.listings) if listing]
    for name, value in _tidy_fields(PAPER_FIELDS, record).items():
        setattr(record, name, value)
    record.code_links = [link for link in record.code_links if is_web_address(link)]
    _sort_out_links(record)
    if not (record.title or record.abstract or record.summary or record.identifiers or record.links):
        raise BadRecord("it has no title, abstract or link")
    return record


def _tidy_fields(fields: tuple[BibliographicField, ...], source: Record | AppearanceEntry) -> dict[str, Any]:
    """Those that hold words."""
    values: dict[str, Any] = {}
    for field in fields:
        if not (value := getattr(source, field.name)) or field.item_type not in (str, Author):
            continue
        if not field.list_type:
            values[field.name] = _one_line(value)
            _check_size(field.name, len(values[field.name]), field.max_length or MAX_ENTRY_LENGTH, "characters")
            continue
        _check_size(f"list of {field.name}", len(value), MAX_LIST_LENGTH, "entries")
        if field.item_type is Author:
            _check_entries([author.name for author in value])
            values[field.name] = field.list_type(_tidy_authors(value)[0])
        else:
            _check_entries(value)
            values[field.name] = field.list_type(_distinct(value))
    return values


def _check_entries(texts: Iterable[str]) -> None:
    _check_size("longest name, link or keyword", max(map(len, texts), default=0), MAX_ENTRY_LENGTH, "characters")


def _tidy_authors(authors: Iterable[Author]) -> tuple[list[Author], bool]:
    """Also whether the list is cut short. arXiv puts a colon between a team and its members."""
    named, is_cut = without_others([author for author in map(_tidy_author, authors) if author.name not in ("", ":")])
    return named, is_cut or isinstance(authors, CutList)


def _tidy_author(author: Author) -> Author:
    name = _one_line(author.name)
    return author if name == author.name and author.family in name else Author(name, _one_line(author.family))


def _sort_out_links(record: Record) -> None:
    """A link that only spells out an identifier is kept as that identifier."""
    found = []
    for scheme, text in record.identifiers:
        if text and scheme in identifiers.SCHEMES and (value := identifiers.normalise(scheme, text)):
            found += identifiers.with_implied((scheme, value))
    links = []
    for link in record.links:
        in_link = identifiers.in_link(link)
        found += in_link
        if not in_link and is_web_address(link):
            links.append(link)
    record.identifiers, record.links = list(dict.fromkeys(found)), links


def _tidy_listing(listing: AppearanceEntry) -> AppearanceEntry:
    if listing.year is not None and not MIN_YEAR <= listing.year <= MAX_YEAR:
        raise BadRecord(f"{listing.year} is no year")
    venue = _one_line(listing.venue)[:MAX_VENUE_LENGTH].strip() if _LETTER_OR_DIGIT.search(listing.venue) else ""
    is_bare = not any(astuple(listing)[3:])  # nothing but venue, year and decision, as in most large files
    return replace(listing, venue=venue, **({} if is_bare else _tidy_fields(APPEARANCE_FIELDS, listing)))


def _check_size(what: str, size: int, limit: int, unit: str) -> None:
    if size > limit:
        raise BadRecord(f"its {what} has {size:,} {unit}; the limit is {limit:,}")


def _text(text: str) -> str:
    if not _LETTER_OR_DIGIT.search(text):
        return ""
    return (text if text.isprintable() else _cleaned(text)).strip()


def _one_line(text: str) -> str:
    return " ".join((text if text.isprintable() else _cleaned(text)).split())


def _cleaned(text: str) -> str:
    return storable(_TERMINAL_COLOUR.sub("", text), surrogate="")


def _distinct(texts: Iterable[str]) -> list[str]:
    return list(dict.fromkeys(filter(None, map(_one_line, filter(None, texts)))))
