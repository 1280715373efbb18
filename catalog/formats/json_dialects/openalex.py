"""OpenAlex works."""

from catalog.formats import appearances, authors, work_types
from catalog.formats.json_dialects.parts import Dialect, Json, keys, part, parts, prose, text
from catalog.formats.publisher_html import cleaned
from catalog.formats.record import AppearanceEntry, Author, Record
from catalog.text import identifiers
from catalog.text.markup import is_web_address

_TYPES = {"conference-paper": work_types.CONFERENCE_PAPER, "preprint": work_types.PREPRINT}
_TYPES_BY_SOURCE = {"journal": work_types.JOURNAL_ARTICLE, "conference": work_types.CONFERENCE_PAPER}
_ARTICLES = keys("article review letter editorial erratum retraction")  # wherever they appeared


class OpenAlex(Dialect):
    used_keys = keys(
        "id doi ids title display_name abstract abstract_inverted_index authorships publication_year primary_location "
        "host_venue locations biblio type type_crossref"
    )

    def recognises(self, value: Json) -> bool:
        return "openalex.org/W" in text(value.get("id")) or "authorships" in value or "abstract_inverted_index" in value

    def record(self, value: Json) -> Record:
        primary = part(value.get("primary_location"))
        pages = (text(location.get("landing_page_url")) for location in parts(value.get("locations")))
        preprints = [found for page in pages for found in identifiers.in_link(page) if found[0] == "arxiv"]
        record = Record(
            title=prose(value, "title") or prose(value, "display_name"),
            abstract=_abstract(part(value.get("abstract_inverted_index"))) or prose(value, "abstract"),
            authors=list(map(_author, parts(value.get("authorships")))),
            listings=[_listing(value, primary)],
            identifiers=[
                ("doi", text(value.get("doi"))),
                *preprints[:1],
                ("pubmed", text(part(value.get("ids")).get("pmid"))),
                ("openalex", text(value.get("id"))),
            ],
            links=[text(primary.get("landing_page_url")), text(primary.get("pdf_url"))],
        )
        return cleaned(record)


def _listing(work: Json, primary: Json) -> AppearanceEntry:
    source = part(primary.get("source")) or part(work.get("host_venue"))
    name, kind = text(source.get("display_name")), text(source.get("type"))
    printed = "" if is_web_address(raw := text(primary.get("raw_source_name"))) else raw
    listing = appearances.listing(name or printed, appearances.year(work.get("publication_year")))
    if listing.venue == appearances.PREPRINT_SERVER:
        return appearances.detailed(listing, work_type=work_types.PREPRINT)
    work_type = _work_type(work, primary, kind)
    if kind == "repository":  # which holds a copy, and did not publish it
        return appearances.detailed(listing, work_type=work_type)
    biblio, is_of_books = part(work.get("biblio")), kind in ("book series", "ebook platform")
    container = (printed if printed != name else "") if is_of_books else name or printed
    return appearances.detailed(
        listing,
        work_type=work_type,
        container=container if work_type != work_types.BOOK else "",
        series=name if kind == "book series" else "",
        volume=text(biblio.get("volume")),
        issue=text(biblio.get("issue")),
        pages="-".join(dict.fromkeys(text(biblio.get(key)) for key in ("first_page", "last_page"))),
        publisher=text(source.get("host_organization_name") or source.get("publisher")),
        issn=text(source.get("issn_l")),
    )


def _work_type(work: Json, primary: Json, kind_of_source: str) -> str:
    """OpenAlex's "article" does not say where it appeared. Crossref's type or the source's does."""
    own = text(work.get("type"))
    if own and own not in _ARTICLES:
        return _TYPES.get(own) or work_types.from_csl(own)
    registered = text(work.get("type_crossref") or primary.get("raw_type"))
    found = work_types.from_csl(registered) if registered not in _ARTICLES else ""
    return found or _TYPES_BY_SOURCE.get(kind_of_source, "")


def _abstract(inverted_index: Json) -> str:
    placed = [
        (position, word)
        for word, positions in inverted_index.items()
        for position in (positions if isinstance(positions, list) else [])
        if isinstance(position, int)
    ]
    return " ".join(word for _, word in sorted(placed))


def _author(authorship: Json) -> Author:
    """The name as printed, because OpenAlex sometimes resolves it to another person."""
    resolved = text(part(authorship.get("author")).get("display_name"))
    return authors.author(text(authorship.get("raw_author_name")) or resolved)
