"""The tables that databases and reference managers export, and the headers that mean something only in each."""

from collections.abc import Sequence
from dataclasses import dataclass

from catalog.text.names import name_key


def by_key(headers: dict[str, str]) -> dict[str, str]:
    """From each field's headers, with commas between them, to each header's field."""
    return {name_key(header): field for field, listed in headers.items() for header in listed.split(",")}


@dataclass(frozen=True, slots=True)
class KnownExport:
    signs: tuple[frozenset[str], ...]  # it has all the headers of one of these
    fields: dict[str, str]  # by the key of a header, the best first


def _export(*signs: str, **headers: str) -> KnownExport:
    return KnownExport(tuple(frozenset(map(name_key, sign.split(","))) for sign in signs), by_key(headers))


ZOTERO = _export("item type, publication title", address="place", genre="type", issue="number", extra="extra")
PUBMED = _export("pmid, citation, journal book", citation="citation")
OPENALEX = _export(
    "authorships.author.display_name",
    "authorships.raw_author_name",
    "display_name, publication_year",
    "work id, title",
    title="display_name",
    authors="authorships.author.display_name, authorships.raw_author_name",
    venue="primary_location.source.display_name, primary_location_display_name, host_venue_display_name, source",
    pubmed="ids.pmid",
    url="id, work id, primary_location.landing_page_url",
    keywords="keywords.display_name",
    source_type="primary_location.source.type, source type",
    volume="biblio.volume",
    issue="biblio.issue",
    first_page="biblio.first_page",
    last_page="biblio.last_page",
    publisher="primary_location.source.host_organization_name",
    issn="primary_location.source.issn_l",
)
WEB_OF_SCIENCE_TAGS = _export(
    "PT, TI",
    "AU, TI, SO",
    title="TI",
    abstract="AB",
    authors="AF, AU, CA",
    year="PY",
    date="EA",
    venue="SO, CT",
    doi="DI",
    pubmed="PM",
    keywords="DE",
    type="DT, PT",
    volume="VL",
    issue="IS",
    first_page="BP, AR",
    last_page="EP",
    month="PD",
    publisher="PU",
    address="PI",
    editors="BE",
    series="SE",
    isbn="BN",
    issn="SN, EI",
)
WEB_OF_SCIENCE = _export(
    "article title, source title",
    authors="group authors",
    date="early access date",
    address="publisher city",
    editors="book editors",
    series="book series title",
)
_SCOPUS = _export("source title, eid", "source title, cited by")
_IEEE = _export("document title, publication title", type="document identifier")
_COVIDENCE = _export("covidence #", "published year, published month")
_GOOGLE_SCHOLAR = _export("title, publication, volume, number", venue="publication", issue="number")
_PUBLISH_OR_PERISH = _export("cites, gsrank", "cites, articleurl", venue="source", url="articleurl, fulltexturl")
_EBSCO = _export(
    "plink",
    "longdbname",
    "contributors, publicationdate, source",
    authors="contributors",
    date="coverdate",
    venue="source",
    url="plink",
    keywords="subjects",
    type="doctypes, doctype, pubtypes",
    edition="bookedition",
    address="publisherlocations",
)
RAYYAN = _export("key, title, journal, authors, location")  # whose location is mostly an author's address
_REFWORKS = _export(
    "title primary",
    "authors primary",
    title="title primary",
    authors="authors primary",
    date="pub date free form, pub date free from",
    venue="periodical full, periodical abbrev, title secondary",
    last_page="other pages",
    editors="authors secondary",
    issn="issn isbn",
)
_REFWORKS_TAGS = _export(
    "RT, T1",
    title="T1",
    abstract="AB",
    authors="A1",
    year="YR",
    date="FD",
    venue="JF, JO, T2",
    doi="DO",
    url="UL, LK",
    keywords="K1",
    type="RT",
    volume="VO",
    issue="IS",
    first_page="SP",
    last_page="OP",
    publisher="PB",
    address="PP",
    editors="A2",
    edition="ED",
    issn="SN",
)
OWN = _export("claimbook_id")
# A BibTeX file that a script made into a table.
_OF_BIBTEX = _export("entrytype, id", citation_key="id", issue="number", address="address", institution="institution")

_EXPORTS = (
    *(OWN, ZOTERO, PUBMED, OPENALEX, WEB_OF_SCIENCE_TAGS, WEB_OF_SCIENCE, _SCOPUS, _IEEE),
    *(_COVIDENCE, _GOOGLE_SCHOLAR, _PUBLISH_OR_PERISH, _EBSCO, RAYYAN, _REFWORKS, _REFWORKS_TAGS, _OF_BIBTEX),
)


def export_with(keys: Sequence[str]) -> KnownExport | None:
    present = set(keys)
    return next((export for export in _EXPORTS if any(sign <= present for sign in export.signs)), None)
