"""arXiv's XML: the Atom feed of its API, and OAI-PMH in the arXiv, arXivRaw and Dublin Core formats."""

import re
from collections.abc import Iterator
from xml.etree.ElementTree import Element

from catalog.formats import appearances, authors, xml_stream
from catalog.formats.latex import from_latex
from catalog.formats.record import NO_PAPERS, AppearanceEntry, Author, BadFile, Item, Record, Refusal, attempt
from catalog.formats.source import Source
from catalog.formats.xml_stream import text
from catalog.text import identifiers


def recognises(source: Source) -> bool:
    root = xml_stream.root_name(source)
    return root in ("OAI-PMH", "ListRecords", "record") or (
        root in ("feed", "entry") and "arxiv" in source.head.lower()
    )


def read(source: Source) -> Iterator[Item]:
    for found in xml_stream.elements(source, "entry|record|error"):
        if isinstance(found, Refusal):
            yield found
            continue
        element = found.element
        if element.tag == "error" or "/api/errors" in text(element, "id"):
            raise BadFile(f"{NO_PAPERS} but arXiv's error message: {text(element, 'summary') or text(element)}")
        if element.tag == "entry":
            yield attempt(found.place, _entry, element)
        elif element.find("header[@status='deleted']") is None:
            yield attempt(found.place, _harvested, element)


def arxiv_record(arxiv_id: str, title: str, abstract: str, names: list[Author], year: int | None, dois: str) -> Record:
    preprint = identifiers.normalise("arxiv", arxiv_id)
    return Record(
        title=" ".join(title.split()),
        abstract=" ".join(abstract.split()),
        authors=names,
        listings=[AppearanceEntry(appearances.PREPRINT_SERVER if preprint else "", year)],
        # After the paper's own DOI may stand that of its erratum.
        identifiers=[("arxiv", preprint or ""), *(("doi", doi) for doi in dois.split()[:1])],
    )


def printed_authors(line: str) -> list[Author]:
    """As submitters type them, with affiliations in brackets."""
    for _ in range(3):
        line = re.sub(r"\([^()]*\)", "", line)
    return authors.authors(from_latex(line), given_first=True)


def _entry(entry: Element) -> Record:
    names = [authors.author(text(author, "name"), given_first=True) for author in entry.findall("author")]
    year = appearances.year_in(text(entry, "published"))
    return arxiv_record(
        text(entry, "id"), text(entry, "title"), text(entry, "summary"), names, year, text(entry, "doi")
    )


def _harvested(record: Element) -> Record:
    names = [_author(author) for author in record.findall("metadata/*/authors/author")]
    names += [authors.author(text(creator)) for creator in record.findall("metadata/*/creator")]
    paper = record.find("metadata/*")
    dois = [value for each in record.iter("identifier") if (value := identifiers.normalise("doi", text(each)))]
    return arxiv_record(
        text(paper, "id") or text(record, "header/identifier").removeprefix("oai:arXiv.org:"),
        text(paper, "title"),
        text(paper, "abstract") or text(paper, "description"),
        names or printed_authors(text(paper, "authors")),
        appearances.year_in(text(paper, "created") or text(paper, "version/date") or text(paper, "date")),
        text(paper, "doi") or " ".join(dois),
    )


def _author(author: Element) -> Author:
    family = text(author, "keyname")
    return Author(f"{text(author, 'forenames')} {family} {text(author, 'suffix')}".strip(), family)
