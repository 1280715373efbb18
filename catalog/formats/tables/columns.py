"""Which column of a table holds what."""

import re
from collections.abc import Iterable, Mapping

from catalog.formats.tables.known_exports import by_key
from catalog.text.names import name_key

ColumnMap = Mapping[str, str]  # a field, by the key of a header or by a column's number

IGNORED = "ignore"
# Where a table has several for one field, the first that is filled in counts.
_HEADERS = {
    "title": "title, document title, paper title, article title, item title, primary title, paper name, titel, titre",
    "abstract": "abstract, abstract note, abstracts, paper abstract, abstract text",
    "authors": "authors, author, author s, author names, author full names, author list, creators, first author",
    "year": "year, publication year, pub year, year published, year of publication, jahr, published year",
    "date": "date, publication date, published, date published, published date",
    "venue": "venue, source title, publication title, journal, conference, booktitle, journal book, journal name, "
    "conference name, published in, publication venue, conference journal, journal conference, proceedings title, "
    "journal title",
    "decision": "decision, acceptance, acceptance type, presentation type",
    "doi": "doi, item doi, doi link, doi url",
    "arxiv": "arxiv, arxiv id, arxiv url, arxiv link, eprint",
    "openreview": "openreview, openreview id, openreview url, openreview link, forum id, forum url",
    "pubmed": "pmid, pubmed id",
    "url": "url, link, paper url, paper link, pdf, pdf link, pdf url, links",
    "code": "code, official code, code url, code link, github, repository, repo",
    "keywords": "keywords, author keywords, manual tags, keyword, key words, tags",
    "scores": "ratings, scores, review scores",
    "mean_score": "avg rating, average rating, mean rating, mean score, avg score",
}
# These say nothing of whether a row is a header. "Notes", "Address" and "Institution" mean other things too often.
_DETAIL_HEADERS = {
    "citation_key": "citation key, cite key, bibtex key, bib key",
    "type": "work type, item type, document type, reference type, entry type, publication type, type",
    "container": "container, container title",
    "volume": "volume, vol",
    "issue": "issue, issue number",
    "pages": "pages, page range, page numbers",
    "first_page": "start page, page start, first page, art no, article number",
    "last_page": "end page, page end, last page",
    "month": "month, published month, publication month",
    "publisher": "publisher",
    "institution": "school",
    "address": "place of publication, publisher address, publisher place",
    "editors": "editors, editor",
    "series": "series, series title",
    "edition": "edition",
    "genre": "thesis type, report type",
    "isbn": "isbn, isbns",
    "issn": "issn, issns, eissn",
    "note": "citation note",
}
# Taken only where nothing better is there, and the user is told.
_GUESSES = {"paper": "title", "name": "title", "summary": "abstract", "description": "abstract", "source": "venue"}

DETAIL_FIELDS = tuple(_DETAIL_HEADERS)
FIELDS = (*_HEADERS, *DETAIL_FIELDS)
_FIELD_BY_KEY = by_key(_HEADERS)
_RANK = {key: rank for rank, key in enumerate(_FIELD_BY_KEY)}
_DETAILS = {key: (rank, field) for rank, (key, field) in enumerate(by_key(_DETAIL_HEADERS).items())}


class BadMapping(ValueError):
    pass


def parse_map(pairs: Iterable[str]) -> dict[str, str]:
    """From "HEADER=FIELD", several of which may stand in one text with commas or line ends between them."""
    mapping = {}
    for pair in (pair for text in pairs for pair in _pairs(text)):
        header, _, field = pair.rpartition("=")
        if not _field_named(field) and _field_named(header):  # written the other way round
            header, field = field, header
        if not name_key(header) or not _field_named(field):
            raise BadMapping(f'"{pair.strip()}" is not HEADER=FIELD, with one of {", ".join(FIELDS)} or {IGNORED}')
        mapping[name_key(header)] = _field_named(field)
    return mapping


def field_of(header: str, mapping: ColumnMap) -> str:
    key = name_key(header) if len(header) < 100 else ""
    return mapping.get(key) or _FIELD_BY_KEY.get(key, "")


def rank_of(header: str, mapping: ColumnMap) -> int:
    key = name_key(header)
    return -1 if key in mapping else _RANK.get(key, len(_RANK))


def detail_of(key: str) -> tuple[int, str] | None:
    """The rank and the field of a header that gives a detail of the citation."""
    return _DETAILS.get(key)


def guess_of(header: str) -> str:
    return _GUESSES.get(name_key(header), "") if len(header) < 100 else ""


def _pairs(text: str) -> list[str]:
    """A header may hold a comma itself."""
    return [pair.strip(" ,") for line in text.splitlines() for pair in re.findall(r"[^=]+=[^,]*|.+", line.strip())]


def _field_named(name: str) -> str:
    name = name.strip().lower().replace(" ", "_")
    other_names = {"author": "authors", "link": "url", "editor": "editors", "work_type": "type", "key": "citation_key"}
    return name if name in (*FIELDS, IGNORED) else other_names.get(name, "")
