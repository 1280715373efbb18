"""Which column of a table holds what."""

import re
from collections.abc import Iterable, Mapping

from catalog.text.names import name_key

ColumnMap = Mapping[str, str]  # a field, by the key of a header or by a column's number

IGNORED = "ignore"
# Where a table has several for one field, the first that is filled in counts.
_HEADERS = {
    "title": "title, document title, paper title, article title, item title, primary title, paper name, titel, titre",
    "abstract": "abstract, abstract note, abstracts, paper abstract, abstract text",
    "authors": "authors, author, author s, author names, author full names, author list, creators, first author",
    "year": "year, publication year, pub year, year published, year of publication, jahr",
    "date": "date, publication date, published, date published, published date",
    "venue": "venue, source title, publication title, journal, conference, booktitle, journal book, journal name, "
    "conference name, published in, publication venue, conference journal, journal conference, proceedings title",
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
# Taken only where nothing better is there, and the user is told.
_GUESSES = {"paper": "title", "name": "title", "summary": "abstract", "description": "abstract", "source": "venue"}

FIELDS = tuple(_HEADERS)
_RANKED = [(name_key(header), field) for field, headers in _HEADERS.items() for header in headers.split(",")]
_FIELD_BY_KEY = dict(_RANKED)
_RANK = {key: rank for rank, (key, _) in enumerate(_RANKED)}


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


def guess_of(header: str) -> str:
    return _GUESSES.get(name_key(header), "") if len(header) < 100 else ""


def _pairs(text: str) -> list[str]:
    """A header may hold a comma itself."""
    return [pair.strip(" ,") for line in text.splitlines() for pair in re.findall(r"[^=]+=[^,]*|.+", line.strip())]


def _field_named(name: str) -> str:
    name = name.strip().lower()
    return name if name in (*FIELDS, IGNORED) else {"author": "authors", "link": "url"}.get(name, "")
