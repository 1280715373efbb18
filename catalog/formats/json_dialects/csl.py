"""CSL-JSON, as Zotero, Better BibTeX and Crossref write it."""

from typing import Any

from catalog.formats import appearances, stamp
from catalog.formats.authors import author_of_parts
from catalog.formats.json_dialects.parts import Dialect, Json, part, parts, prose, text, texts
from catalog.formats.publisher_html import cleaned, without_html
from catalog.formats.record import Author, Record
from catalog.text import identifiers

_OWN_KEYS = frozenset({"issued", "container-title", "citation-key", "accessed", "title-short"})


class Csl(Dialect):
    def recognises(self, value: Json) -> bool:
        if not _OWN_KEYS.isdisjoint(value) or ("type" in value and ("URL" in value or "DOI" in value)):
            return "authors" not in value
        return any("family" in name or "literal" in name for name in parts(value.get("author")))

    def record(self, value: Json) -> Record:
        venue = without_html(text(value.get("container-title") or value.get("event-title") or value.get("event")))
        preprints = identifiers.arxiv_in(" ".join(text(value.get(key)) for key in ("container-title", "number")))
        line = text(part(value.get("custom")).get(stamp.FIELD))
        record = Record(
            title=prose(value, "title"),
            abstract=prose(value, "abstract"),
            authors=list(map(_author, parts(value.get("author")))),
            listings=[
                appearances.listing(
                    venue or (appearances.PREPRINT_SERVER if preprints else ""), _year(value.get("issued"))
                )
            ],
            identifiers=[("doi", text(value.get("DOI"))), ("pubmed", text(value.get("PMID"))), *preprints],
            links=[text(value.get("URL"))],
            keywords=texts(value.get("keyword"), ";" if line else ";,"),
        )
        return stamp.stamped(record, line) if line else cleaned(record)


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
