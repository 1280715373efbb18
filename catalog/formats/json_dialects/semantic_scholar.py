"""Replies of Semantic Scholar's Graph API, and its bulk data sets, whose keys are in lower case."""

from catalog.formats import appearances
from catalog.formats.json_dialects.parts import Dialect, Json, part, people, prose, text
from catalog.formats.publisher_html import cleaned
from catalog.formats.record import Record

_SCHEMES = {"DOI": "doi", "ArXiv": "arxiv", "ACL": "acl", "PubMed": "pubmed"}


class SemanticScholar(Dialect):
    def recognises(self, value: Json) -> bool:
        return not value.keys().isdisjoint(("paperId", "corpusId", "corpusid"))

    def record(self, value: Json) -> Record:
        value = {key.lower(): item for key, item in value.items()}
        external = part(value.get("externalids"))
        venue = text(value.get("venue")) or text(part(value.get("journal")).get("name"))
        year = appearances.year(value.get("year")) or appearances.year_in(value.get("publicationdate"))
        record = Record(
            title=prose(value, "title"),
            abstract=prose(value, "abstract"),
            authors=people(value.get("authors"), "name"),
            listings=[appearances.listing(venue, year)],
            identifiers=[
                *((scheme, text(external.get(key) or value.get(scheme))) for key, scheme in _SCHEMES.items()),
                ("arxiv", text(value.get("arxivid"))),
                ("semantic_scholar", text(value.get("paperid"))),
            ],
            links=[text(value.get("url")), text(part(value.get("openaccesspdf")).get("url"))],
        )
        return cleaned(record)
