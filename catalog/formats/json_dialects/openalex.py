"""OpenAlex works."""

from catalog.formats import appearances, authors
from catalog.formats.json_dialects.parts import Dialect, Json, part, parts, prose, text
from catalog.formats.publisher_html import cleaned
from catalog.formats.record import Author, Record
from catalog.text import identifiers


class OpenAlex(Dialect):
    def recognises(self, value: Json) -> bool:
        return "openalex.org/W" in text(value.get("id")) or "authorships" in value or "abstract_inverted_index" in value

    def record(self, value: Json) -> Record:
        primary = part(value.get("primary_location"))
        venue = text((part(primary.get("source")) or part(value.get("host_venue"))).get("display_name"))
        pages = (text(location.get("landing_page_url")) for location in parts(value.get("locations")))
        preprints = [found for page in pages for found in identifiers.in_link(page) if found[0] == "arxiv"]
        record = Record(
            title=prose(value, "title") or prose(value, "display_name"),
            abstract=_abstract(part(value.get("abstract_inverted_index"))) or prose(value, "abstract"),
            authors=list(map(_author, parts(value.get("authorships")))),
            listings=[appearances.listing(venue, appearances.year(value.get("publication_year")))],
            identifiers=[
                ("doi", text(value.get("doi"))),
                *preprints[:1],
                ("pubmed", text(part(value.get("ids")).get("pmid"))),
                ("openalex", text(value.get("id"))),
            ],
            links=[text(primary.get("landing_page_url")), text(primary.get("pdf_url"))],
        )
        return cleaned(record)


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
