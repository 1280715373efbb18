"""arXiv's XML: the Atom feed of its API, and OAI-PMH in the arXiv, arXivRaw and Dublin Core formats."""

import re
from collections.abc import Iterator
from xml.etree.ElementTree import Element

from catalog.formats import appearances, authors, details, work_types, xml_stream
from catalog.formats.latex import from_latex
from catalog.formats.record import NO_PAPERS, AppearanceEntry, Author, BadFile, Item, Record, Refusal, attempt
from catalog.formats.source import Source
from catalog.formats.unused import UnusedFields, unused_children
from catalog.formats.xml_stream import text
from catalog.text import identifiers

_USED_OF_AN_ENTRY = frozenset({"id", "title", "summary", "author", "published", "doi", "link"})  # links repeat the ids
_USED_OF_A_HARVEST = frozenset(
    {"id", "identifier", "title", "abstract", "description", "authors", "creator", "created", "version", "date", "doi"}
)
_USED_OF_AN_AUTHOR = frozenset({"name", "keyname", "forenames", "suffix"})


def recognises(source: Source) -> bool:
    root = xml_stream.root_name(source)
    return root in ("OAI-PMH", "ListRecords", "record") or (
        root in ("feed", "entry") and "arxiv" in source.head.lower()
    )


def read(source: Source) -> Iterator[Item]:
    unused = UnusedFields()
    return unused.after(_items(source, unused))


def _items(source: Source, unused: UnusedFields) -> Iterator[Item]:
    for found in xml_stream.elements(source, "entry|record|error"):
        if isinstance(found, Refusal):
            yield found
            continue
        element = found.element
        if element.tag == "error" or "/api/errors" in text(element, "id"):
            raise BadFile(f"{NO_PAPERS} but arXiv's error message: {text(element, 'summary') or text(element)}")
        if element.tag == "entry":
            _name_unused(element, _USED_OF_AN_ENTRY, unused)
            yield attempt(found.place, _entry, element)
        elif element.find("header[@status='deleted']") is None:
            for paper in element.findall("metadata/*"):
                _name_unused(paper, _USED_OF_A_HARVEST, unused)
            yield attempt(found.place, _harvested, element)


def arxiv_record(arxiv_id: str, title: str, abstract: str, names: list[Author], year: int | None, dois: str) -> Record:
    preprint = identifiers.normalise("arxiv", arxiv_id)
    return Record(
        title=" ".join(title.split()),
        abstract=" ".join(abstract.split()),
        authors=names,
        listings=[_listing(year) if preprint else AppearanceEntry(year=year)],
        # After the paper's own DOI may stand that of its erratum.
        identifiers=[("arxiv", preprint or ""), *(("doi", doi) for doi in dois.split()[:1])],
    )


def printed_authors(line: str) -> list[Author]:
    """As submitters type them, with affiliations in brackets."""
    for _ in range(3):
        line = re.sub(r"\([^()]*\)", "", line)
    return authors.authors(from_latex(line), given_first=True)


def _listing(year: int | None) -> AppearanceEntry:
    """A journal-ref is free text, which no rule reads safely, so it gives no second appearance."""
    return AppearanceEntry(appearances.PREPRINT_SERVER, year, work_type=work_types.PREPRINT)


def _name_unused(paper: Element, used: frozenset[str], unused: UnusedFields) -> None:
    unused.add(unused_children(paper, used))
    for author in paper.iter("author"):
        unused.add(unused_children(author, _USED_OF_AN_AUTHOR, "author/"))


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
    arxiv_id = text(paper, "id") or text(record, "header/identifier").removeprefix("oai:arXiv.org:")
    date = text(paper, "created") or text(paper, "version/date") or text(paper, "date")
    dated = appearances.year_in(date)
    year = dated if dated and text(paper, "version/date") else _first_year(arxiv_id, date)
    found = arxiv_record(
        arxiv_id,
        text(paper, "title"),
        text(paper, "abstract") or text(paper, "description"),
        names or printed_authors(text(paper, "authors")),
        year,
        text(paper, "doi") or " ".join(dois),
    )
    if year != dated:
        found.misread_listing = AppearanceEntry(appearances.PREPRINT_SERVER, dated)
    return found


def _first_year(arxiv_id: str, date: str) -> int | None:
    """The date may be the latest version's, while an id begins with the year and month of the first."""
    dated = appearances.year_in(date)
    if not (preprint := identifiers.normalise("arxiv", arxiv_id)):
        return dated
    digits = preprint.rpartition("/")[2]
    year = int(digits[:2]) + (1900 if "/" in preprint and digits[:2] >= "91" else 2000)
    # What is sent in late in December is numbered in January. arXiv's other formats give the earlier year.
    return dated if (dated, details.month(date), digits[2:4]) == (year - 1, 12, "01") else year


def _author(author: Element) -> Author:
    family = text(author, "keyname")
    return Author(f"{text(author, 'forenames')} {family} {text(author, 'suffix')}".strip(), family)
