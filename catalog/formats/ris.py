"""RIS, as reference managers, databases and screening tools write it."""

import re
from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from catalog.formats import appearances, stamp, work_types
from catalog.formats.capitals import in_title_case
from catalog.formats.library.fields import add_from_ris, is_zotero_ris
from catalog.formats.record import Item, Record
from catalog.formats.source import Source
from catalog.formats.tagged import details
from catalog.formats.tagged.fields import Fields, table
from catalog.formats.tagged.reader import TaggedFormat
from catalog.formats.tagged.records import key_in, record_of
from catalog.formats.tagged.references import Syntax

_SYNTAX = Syntax(
    tag=re.compile(r"\s*([A-Z][A-Z0-9])\s{2,3}[-–](?:\s|$)"),
    # With one space it may be a line of the abstract: "AI - a study".
    sloppy_tag=re.compile(r"\s*([A-Z][A-Z0-9])\s[-–](?:\s|$)"),
    start="TY",
    end="ER",
)
# Y2 is the day on which someone looked at the paper.
_TAGS = table(
    type="TY",
    title="TI T1 CT ST",
    abstract="AB N2",
    authors="AU A1",
    venue="JF T2 JO BT C3 JA J2 J1",
    year="PY Y1 DA",
    date="DA Y1 PY",
    doi="DO DI",
    maybe_doi="L3 M3",
    links="UR L1 L2 LK",
    keywords="KW",
    volume="VL VO",
    issue="IS CP",
    pages="SP",
    last_page="EP",
    article_number="C7",
    publisher="PB",
    address="CY PP",
    editors="ED A2",
    series="T3",
    edition="ET",
    genre="M3",
    standard_numbers="SN",
)
RUN_ON_TAG = re.compile(r"(?<=\s\s)([A-Z][A-Z0-9])  - ")
_DATABASE_NUMBER = re.compile(r"(?i:pubmed|embase|cinahl|ictrp|ct\.?gov)\b|\S+ \S{0,12}\d{5}")
_PUBMED_NUMBER = re.compile(r"\bPUBMED (\d+)")


def recognises(source: Source) -> bool:
    return _FORMAT.recognises(source)


def read(source: Source) -> Iterator[Item]:
    return replace(_FORMAT, record=partial(_record, is_zotero=is_zotero_ris(source.head))).read(source)


def _record(fields: Fields, is_zotero: bool = False) -> Record:
    _split_run_on_tags(fields)
    own_line = " ".join(fields.peek("U1")).replace("\n", " ")
    is_own = own_line.startswith(f"{stamp.FIELD} ")
    work_type = details.work_type(fields.first("type"))
    _retag(fields, work_type)
    is_web_of_science = not is_own and any(number.startswith("WOS:") for number in fields.peek("AN"))
    if is_web_of_science:  # whose C3 holds the authors' institutions
        fields.retag(publisher="PB PU", address="CY PI", issue="IS", container="" if fields.peek("T2") else "C3 BT")
    if is_own:  # other programs have other uses for these
        fields.retag(container="T2", chapter="SE", note="N1", link="UR")
    if is_own or work_type == work_types.WEB_PAGE:
        fields.retag(accessed="Y2")
    record = record_of(fields, work_type, is_own)
    if is_own:
        fields.use("U1", "ID")
        return stamp.stamped(record, own_line)
    if _has_database_number(fields) and not any(map(fields.peek, ("JF", "T2", "JO", "BT"))):
        record.misread_listing = appearances.listing(" ".join(fields.peek("C3")), record.listings[0].year)
    if found := _PUBMED_NUMBER.search(" ".join(fields.peek("C3"))):
        record.identifiers.append(("pubmed", found[1]))
        fields.use("C3")
    if is_web_of_science:
        record.listings = [in_title_case(record.listings[0], [*fields.peek("JI"), *fields.peek("CP")])]
    record.citation_key = key_in(fields, "ID", may_be_number=True)
    add_from_ris(record, fields, is_zotero)
    return record


def _retag(fields: Fields, work_type: str) -> None:
    """C3 is the title of a conference's proceedings. Elsewhere each program has its own use for it."""
    if _has_database_number(fields):
        fields.retag(venue="JF T2 JO BT JA J2 J1")
    elif work_type == work_types.CONFERENCE_PAPER:
        fields.retag(container="C3 BT", address="C1 CY PP" if fields.peek("C3") else "CY PP")
    elif work_type == work_types.JOURNAL_ARTICLE:
        fields.retag(venue="JF T2 JO BT JA J2 J1 C3")
    if work_type == work_types.BOOK:
        fields.retag(editors="ED A3 A2")
        if not fields.filled("title"):
            fields.retag(title="BT", venue="T2")
    elif work_type == work_types.CHAPTER:
        fields.retag(container="BT")


def _has_database_number(fields: Fields) -> bool:
    return any(map(_DATABASE_NUMBER.match, fields.peek("C3")))


def _split_run_on_tags(fields: Fields) -> None:
    """Rayyan appends a tag that it does not know to the line before it."""
    for tag in ("DO", "UR", "L1", "L2", "LK"):
        values = fields.peek(tag)
        for at, value in enumerate(list(values)):
            first, *rest = RUN_ON_TAG.split(value)
            values[at] = first.strip()
            for other, text in zip(rest[::2], rest[1::2], strict=True):
                fields.add(other, text)


_FORMAT = TaggedFormat((r"[ \t]*TY\s{1,3}[-–]\s",), _SYNTAX, _TAGS, _record)
