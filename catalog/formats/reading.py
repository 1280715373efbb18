"""Any supported file in, tidy records out. A file is recognised by its content, never by its name."""

from collections.abc import Iterator
from typing import Protocol

from catalog.formats import acl_anthology, arxiv_xml, bibtex, dblp_xml, documents, endnote_xml, ris, starter
from catalog.formats.cleaning import tidy
from catalog.formats.json_files import JsonFiles
from catalog.formats.library import better_bibtex, zotero_rdf
from catalog.formats.pdf_files import why_no_pdf
from catalog.formats.reading_lists.reader import ReadingLists
from catalog.formats.record import NO_PAPERS, BadFile, Item, Notice, Omission, Record, Refusal, attempt
from catalog.formats.source import Source
from catalog.formats.tables.columns import ColumnMap
from catalog.formats.tables.delimited import DelimitedTables
from catalog.formats.tables.workbook import Workbooks
from catalog.formats.tagged import endnote, medline, refworks, web_of_science
from catalog.formats.unused import UnreadDois

MAX_REFUSALS_IN_A_ROW = 5_000


class InputFormat(Protocol):
    def recognises(self, source: Source) -> bool: ...

    def read(self, source: Source) -> Iterator[Item]: ...


def read(source: Source, columns: ColumnMap | None = None, with_omissions: bool = False) -> Iterator[Item]:
    """A fault of the file as a whole ends it with a refusal that has no place."""
    is_empty, refusals_in_a_row, unread_dois = True, 0, UnreadDois()
    try:
        for item in _format_of(source, columns or {}).read(source):
            if isinstance(item, Omission):
                yield from [item] * with_omissions
                continue
            is_empty = False
            if isinstance(item, Record):
                given = item.identifiers
                item = attempt(item.place, tidy, item)
                if with_omissions and given and isinstance(item, Record):
                    yield from unread_dois.notices_of(item.place, given, item.identifiers)
            yield item
            refusals_in_a_row = refusals_in_a_row + 1 if isinstance(item, Refusal) else 0
            if refusals_in_a_row == MAX_REFUSALS_IN_A_ROW:
                raise BadFile(f"{MAX_REFUSALS_IN_A_ROW:,} records in a row were refused, so the rest was not read")
        if is_empty:
            raise BadFile(NO_PAPERS)
    except BadFile as error:
        yield Refusal("", str(error), error.in_admin)
    yield from unread_dois.notices()


def encoding_notice(source: Source) -> Notice | None:
    """None for Unicode, and for what is not text."""
    try:
        return source.charset.notice if source.head else None
    except BadFile:  # which `read` reports
        return None


def _format_of(source: Source, columns: ColumnMap) -> InputFormat:
    workbooks, tables, lists = Workbooks(columns), DelimitedTables(columns), ReadingLists(columns)
    if workbooks.recognises(source):
        return workbooks
    # The first that recognises a file reads it, so the least particular come last.
    formats: tuple[InputFormat, ...] = (
        starter,
        better_bibtex,
        JsonFiles(columns),
        zotero_rdf,
        arxiv_xml,
        acl_anthology,
        endnote_xml,
        dblp_xml,
        ris,
        medline.FORMAT,
        endnote.FORMAT,
        web_of_science.FORMAT,
        refworks.FORMAT,
        lists,
        bibtex,
        tables,
        documents,
    )
    for candidate in formats:
        if candidate is documents and source.name.lower().endswith(".pdf"):
            raise BadFile(why_no_pdf(source.first_bytes))  # a failed download's message would pass for an abstract
        if candidate.recognises(source):
            return tables if candidate is not lists and tables.holds_other_formats(source) else candidate
    raise BadFile("not in a format that Claimbook reads; docs/formats.md lists them")
