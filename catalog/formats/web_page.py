"""The paper that a web page is about, from its address and its `citation_*` meta tags."""

import re
from collections.abc import Mapping, Sequence
from urllib.parse import unquote

from catalog.formats import appearances, authors, details, work_types
from catalog.formats.cleaning import tidy
from catalog.formats.record import AppearanceEntry, Author, Record
from catalog.text import identifiers
from catalog.text.identifiers import Identifier
from catalog.text.storable import storable

# Without "citation_". Of each group, the first that a page has counts.
_DATES = ("publication_date", "date", "cover_date", "year", "online_date")
_CONTAINERS = {
    "conference_title": work_types.CONFERENCE_PAPER,
    "conference": work_types.CONFERENCE_PAPER,
    "journal_title": work_types.JOURNAL_ARTICLE,
    "inbook_title": work_types.CHAPTER,
}
_INSTITUTIONS = {"dissertation_institution": work_types.THESIS, "technical_report_institution": work_types.REPORT}
_SCHEMES = {"doi": "doi", "arxiv_id": "arxiv", "pmid": "pubmed"}
_DETAILS = ("volume", "issue", "publisher", "isbn", "issn")
TAGS = (
    *("title", "author", "authors", "abstract", "firstpage", "lastpage"),
    *(*_DATES, *_CONTAINERS, *_INSTITUTIONS, *_SCHEMES, *_DETAILS),
)

_DOI_IN_ADDRESS = re.compile(r"[/=](10\.\d{4,9}/[^\s?#&]+)")
_VIEW = re.compile(r"(?:[./](?:full|abstract|meta|html|e?pdf|full-text))+$")
_BIORXIV_VERSION = re.compile(r"^(10\.1101/[\d.]+)v\d+$")


def record_of(address: str, tags: Mapping[str, Sequence[str]], has_more_authors: bool = False) -> Record | None:
    """None if the page names no paper. `address` may also be a bare DOI or arXiv id. Raises BadRecord."""
    values = {name: [text for each in tags.get(name, ()) if (text := storable(each).strip())] for name in TAGS}
    first = {name: each[0] for name, each in values.items() if each}
    address = storable(address).strip()
    found = _identifiers(address, first)
    if not (found or "title" in first):
        return None
    record = Record(
        title=first.get("title", ""),
        abstract=first.get("abstract", ""),
        authors=_authors(values),
        has_more_authors=has_more_authors,
        listings=[_listing(first, is_on_arxiv=any(scheme == "arxiv" for scheme, _ in found))],
        identifiers=found,
        links=[] if found else [address.partition("#")[0]],
    )
    return tidy(record)


def _identifiers(address: str, first: Mapping[str, str]) -> list[Identifier]:
    """One of each scheme. A page that loads papers in place may still have the tags of the one before."""
    in_address = identifiers.in_link(address) or _spelled(address, "arxiv") or _spelled(address, "doi")
    tagged = [each for name, scheme in _SCHEMES.items() for each in _spelled(first.get(name, ""), scheme)]
    found = dict(tagged) | dict(in_address)
    if doi := dict(tagged).get("doi"):  # a publisher's address may go on after the DOI
        found["doi"] = doi if found["doi"].startswith(doi) else found["doi"]
    elif "doi" in found and "://" in address and "doi.org/" not in address:
        found["doi"] = _without_view(found["doi"])
    elif not (found or "title" in first) and (guess := _DOI_IN_ADDRESS.search(unquote(address))):
        return _spelled(_without_view(guess[1]), "doi")
    return list(found.items())


def _without_view(doi: str) -> str:
    return _BIORXIV_VERSION.sub(r"\1", _VIEW.sub("", doi)) if len(doi) <= identifiers.MAX_LENGTH else doi


def _spelled(text: str, scheme: str) -> list[Identifier]:
    value = identifiers.normalise(scheme, text)
    return identifiers.with_implied((scheme, value)) if value else []


def _authors(values: Mapping[str, list[str]]) -> list[Author]:
    names = values["author"] or [name for line in values["authors"][:1] for name in line.split(";") if name.strip()]
    return [authors.author(name) for name in names]


def _listing(first: Mapping[str, str], is_on_arxiv: bool) -> AppearanceEntry:
    date = next((first[name] for name in _DATES if name in first), "").replace("/", "-")
    year = appearances.year_in(date)
    container, work_type = next(((first[name], kind) for name, kind in _CONTAINERS.items() if name in first), ("", ""))
    institution, kind = next(((first[name], kind) for name, kind in _INSTITUTIONS.items() if name in first), ("", ""))
    if is_on_arxiv and not container:
        return AppearanceEntry(appearances.PREPRINT_SERVER, year, work_type=work_types.PREPRINT)
    is_preprint = appearances.is_preprint(container)
    return appearances.detailed(
        appearances.listing(container, year),
        work_type=work_types.PREPRINT if is_preprint else work_type or kind,
        container="" if is_preprint else container,
        institution=institution,
        pages="-".join(dict.fromkeys(first[name] for name in ("firstpage", "lastpage") if name in first)),
        month=next(iter(details.date_parts(re.sub(r"-(\d)(?!\d)", r"-0\1", date))[1:]), None),
        **{name: first.get(name) for name in _DETAILS},
    )
