"""A PDF as a record: what its first page says of its paper, and what the catalog keeps of the file."""

import re
from contextlib import suppress
from dataclasses import dataclass
from pathlib import PurePath

from catalog.formats import appearances
from catalog.formats.authors import author
from catalog.formats.cleaning import MAX_ABSTRACT_LENGTH, MAX_TITLE_LENGTH, tidy
from catalog.formats.record import AppearanceEntry, BadFile, BadRecord, Record
from catalog.formats.source import Source
from catalog.pdf.layout import Header, Layout

SCAN = "it is a scan, without text to read"
HEAD_SIZE = 1024  # within which viewers look for the signature

# After other bytes, such as a mail's headers, it must be more than a mention.
_SIGNATURE = re.compile(rb"\A(?:\xef\xbb\xbf)?\s*%PDF-|%PDF-\d\.\d\s+(?:%[^\r\n]{0,200}\s+){0,3}\d+ \d+ obj")
_YEAR_IN_BRACKETS = re.compile(r"(?<=\w)[ ,-]{1,3}(?:19|20)\d\d\)$")  # after an acronym
_SUPPLEMENT = (
    r"(?:supplement(?:ary|al)? (?:materials?|information|document|appendix|file)|(?:technical |online )?appendix"
    r"|supplement(?:ary)?)"
)
_SUPPLEMENT_IN_TITLE = re.compile(
    rf"^\W{{0,3}}{_SUPPLEMENT}(?: (?:for|to|of)\b(?: the paper)?|\s?[:–—-]|$)"
    rf"|[\s:(\[*–—-]{{1,4}}{_SUPPLEMENT}\W{{0,3}}$",
    re.IGNORECASE,
)
_SUPPLEMENT_AS_LINE = re.compile(rf"^\W{{0,3}}{_SUPPLEMENT}\W{{0,3}}$", re.IGNORECASE | re.MULTILINE)
_TOP_OF_A_PAGE = 300  # characters
_WIDEST_PAPER = 900  # points. A3 is narrower, and a poster wider
_MAX_AUTHORS = 2000
_CONTROLS = re.compile(r"[\x00-\x1f\x7f-\x9f]+")


@dataclass(frozen=True, slots=True)
class PdfFile:
    sha256: str
    name: str
    size: int
    pages: int
    header: Header
    is_supplement: bool = False  # slides and posters too
    failure: str = ""  # why only a person can read it
    faults: tuple[str, ...] = ()  # the parts that could not be read
    is_bare: bool = False  # it has neither tables nor references

    @classmethod
    def of_layout(cls, sha256: str, name: str, size: int, layout: Layout) -> "PdfFile":
        return cls(
            sha256,
            _CONTROLS.sub(" ", PurePath(name).name),
            size,
            len(layout.pages),
            layout.header,
            is_supplement=_is_supplement(layout),
            failure=SCAN if layout.is_scan else "",
            faults=layout.faults,
            is_bare=not (layout.tables or layout.references),
        )

    def record(self) -> Record:
        """It may be empty."""
        header = self.header
        title = _SUPPLEMENT_IN_TITLE.sub("", header.title).strip(' :“”"') if self.is_supplement else header.title
        record = Record(
            title=title[:MAX_TITLE_LENGTH],
            abstract="" if self.is_supplement else header.abstract[:MAX_ABSTRACT_LENGTH],
            authors=[author(name[:200], given_first=True) for name in header.authors[:_MAX_AUTHORS]],
            listings=[_listing(header)],
            identifiers=[("arxiv", header.arxiv), ("doi", header.doi)],
        )
        with suppress(BadRecord):
            return tidy(record)
        return Record()


def starts_a_pdf(head: bytes) -> bool:
    return bool(_SIGNATURE.search(head[:HEAD_SIZE]))


def why_no_pdf(head: bytes) -> str:
    if not head:
        return "the file is empty"
    return "it is a web page, not a PDF" if head.lstrip().startswith(b"<") else "it is not a PDF"


def is_pdf(source: Source) -> bool:
    try:
        with source.binary() as content:
            return starts_a_pdf(content.read(HEAD_SIZE))
    except BadFile:  # which reading it reports
        return False


def _is_supplement(layout: Layout) -> bool:
    header, first = layout.header, layout.pages[0]
    if _SUPPLEMENT_IN_TITLE.search(header.title):
        return True
    if not header.abstract and _SUPPLEMENT_AS_LINE.search(first.text[:_TOP_OF_A_PAGE]):
        return True
    is_slide_or_poster = first.width > min(first.height, _WIDEST_PAPER)
    # A paper may be set wide too, but then it has more pages, and both of these.
    return (
        is_slide_or_poster and not layout.is_scan and not (header.abstract and layout.references and layout.pages[1:])
    )


def _listing(header: Header) -> AppearanceEntry:
    year = appearances.year_in(header.year)
    if header.venue or not header.arxiv:
        return appearances.listing(_YEAR_IN_BRACKETS.sub(")", header.venue), year)
    first_version = re.match(r"(\d\d)\d\d\.", header.arxiv)
    return AppearanceEntry(appearances.PREPRINT_SERVER, 2000 + int(first_version[1]) if first_version else year)
