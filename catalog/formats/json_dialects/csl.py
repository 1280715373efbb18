"""CSL-JSON, as Zotero, Better BibTeX and Crossref write it."""

import re
from collections.abc import Iterator
from typing import Any

from catalog.formats import appearances, stamp, work_types
from catalog.formats.authors import author_of_parts
from catalog.formats.details import date_parts, iso_date
from catalog.formats.json_dialects.parts import Dialect, Json, part, parts, prose, text, texts
from catalog.formats.publisher_html import cleaned, without_html
from catalog.formats.record import AppearanceEntry, Author, Item, Record
from catalog.formats.source import Source
from catalog.formats.unused import UnusedFields
from catalog.text import identifiers

_OWN_KEYS = frozenset({"issued", "container-title", "citation-key", "accessed", "title-short"})
# The keys of each detail, of which the first that is filled counts.
_DETAILS = {
    "volume": ("volume",),
    "issue": ("issue", "number", "collection-number"),
    "pages": ("page", "article-number"),
    "publisher": ("publisher",),
    "address": ("publisher-place", "publisher-location", "event-place"),
    "series": ("collection-title",),
    "edition": ("edition", "edition-number", "version"),
    "genre": ("genre", "degree"),
    "isbn": ("ISBN",),
    "issn": ("ISSN",),
    "note": ("note",),
    "chapter": ("chapter-number",),
    "howpublished": ("medium",),
    "link": ("URL",),
}
_USED = frozenset(
    {key for keys in _DETAILS.values() for key in keys}
    | {"id", "citation-key", "type", "title", "subtitle", "abstract", "author", "editor", "issued", "accessed"}
    | {"container-title", "event-title", "event", "institution", "DOI", "PMID", "keyword", "custom"}
)
_KEY = re.compile(r"[^\W\d][\w:./+-]{1,199}")
_MADE_UP = re.compile(r"https?:|doi:|urn:|pmid:|(?i:item|temp_id|ref)[-_]?\d|[A-Z\d]{8}$|[\da-f]{8}-[\da-f]{4}-")
_EXTRA = re.compile(r"\s*[\w.-]+(?: [\w-]+){0,2}: ")


class Csl(Dialect):
    def __init__(self, source: Source) -> None:
        super().__init__(source)
        self.unused_fields = UnusedFields()

    def finish(self) -> Iterator[Item]:
        return self.unused_fields.notices()

    def recognises(self, value: Json) -> bool:
        if not _OWN_KEYS.isdisjoint(value) or ("type" in value and ("URL" in value or "DOI" in value)):
            return "authors" not in value
        return any("family" in name or "literal" in name for name in parts(value.get("author")))

    def record(self, value: Json) -> Record:
        venue = without_html(text(value.get("container-title") or value.get("event-title") or value.get("event")))
        preprints = identifiers.arxiv_in(" ".join(text(value.get(key)) for key in ("container-title", "number")))
        line = text(part(value.get("custom")).get(stamp.FIELD))
        self.unused_fields.add(key for key, item in value.items() if item and key not in _USED)
        listing = appearances.listing(
            venue or (appearances.PREPRINT_SERVER if preprints else ""), _year(value.get("issued"))
        )
        record = Record(
            title=_title(value),
            abstract=prose(value, "abstract"),
            authors=list(map(_author, parts(value.get("author")))),
            listings=[_detailed(listing, value, venue)],
            identifiers=[("doi", text(value.get("DOI"))), ("pubmed", text(value.get("PMID"))), *preprints],
            links=[text(value.get("URL"))],
            keywords=texts(value.get("keyword"), ";" if line else ";,"),
            citation_key="" if line else _key(value),
            former_title="" if line else without_html(prose(value, "title")),
        )
        return stamp.stamped(record, line) if line else cleaned(record)


def _title(value: Json) -> str:
    title, subtitle = prose(value, "title").strip(), text(value.get("subtitle")).strip()
    if not subtitle or title.lower().endswith(subtitle.lower()):
        return title or subtitle
    return f"{title}{'' if title.endswith((':', '?', '!', '.')) else ':'} {subtitle}" if title else subtitle


def _key(value: Json) -> str:
    """An id may as well be a number, an address or a DOI, which nobody cites by."""
    own_id = text(value.get("id"))
    return text(value.get("citation-key")) or (own_id if _KEY.fullmatch(own_id) and not _MADE_UP.match(own_id) else "")


def _detailed(listing: AppearanceEntry, value: Json, container: str) -> AppearanceEntry:
    details: Json = {
        name: without_html(next(filter(None, (text(value.get(key)) for key in keys)), ""))
        for name, keys in _DETAILS.items()
    }
    work_type = work_types.from_csl(text(value.get("type")))
    if identifiers.arxiv_in(details["issue"]):
        details["issue"] = ""
    if listing.venue == appearances.PREPRINT_SERVER and not container:
        work_type = work_type if work_type in (work_types.THESIS, work_types.BOOK) else work_types.PREPRINT
    if work_type in (work_types.THESIS, work_types.REPORT):
        school = text(next(iter(parts(value.get("institution"))), {}).get("name"))  # Crossref's
        details["institution"], details["publisher"] = school or details["publisher"], ""
    _, month, day = [*_date(value.get("issued")), None, None, None][:3]
    details |= {"month": month, "day": day, "accessed": iso_date(_date(value.get("accessed")))}
    # Zotero keeps its "Extra" field there, with lines such as "tex.ids: …".
    details["note"] = " ".join(line for line in details["note"].splitlines() if not _EXTRA.match(line))
    editors = list(map(_author, parts(value.get("editor"))))
    return appearances.detailed(listing, work_type=work_type, container=container, editors=editors, **details)


def _date(date: Any) -> list[int]:
    dates = part(date).get("date-parts")
    if isinstance(dates, list) and dates and isinstance(dates[0], list):
        return date_parts("-".join(map(text, dates[0][:3])))
    return date_parts(text(part(date).get("raw")) or text(date))


def _author(name: Json) -> Author:
    if whole := text(name.get("literal") or name.get("name")):  # an organisation, which has no family name
        return Author(whole, whole)
    keys = ("dropping-particle", "non-dropping-particle", "family")
    author = author_of_parts(text(name.get("given")), " ".join(text(name.get(key)) for key in keys).strip())
    return Author(f"{author.name} {text(name.get('suffix'))}".strip(), author.family)


def _year(issued: Any) -> int | None:
    dates = part(issued).get("date-parts")
    if isinstance(dates, list) and dates and isinstance(dates[0], list) and dates[0]:
        return appearances.year(dates[0][0])
    return appearances.year_in(part(issued).get("raw") or part(issued).get("literal") or text(issued))
