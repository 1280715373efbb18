"""EndNote's XML, which Mendeley and Zotero write too."""

import re
from collections.abc import Iterator
from xml.etree.ElementTree import Element

from catalog.formats import work_types, xml_stream
from catalog.formats.mathml import scripted
from catalog.formats.record import Item, Record
from catalog.formats.source import Source
from catalog.formats.tagged import details, xml_records
from catalog.formats.tagged.fields import Fields, table
from catalog.formats.tagged.records import key_in, record_of

_TAGS = table(
    title="title translated-title short-title",
    abstract="abstract",
    authors="authors",
    venue="secondary-title full-title alt-title abbr-1",
    year="year pub-dates",
    date="pub-dates",
    doi="electronic-resource-num",
    links="related-urls web-urls",
    keywords="keywords",
    volume="volume",
    issue="number issue",
    pages="pages",
    publisher="publisher",
    address="pub-location",
    editors="secondary-authors",
    series="tertiary-title",
    edition="edition",
    genre="work-type",
    standard_numbers="isbn",
)
_NAME_OF_A_FILE = re.compile(r"<([^<>]+)\.pdf>", re.IGNORECASE)  # the title of a PDF that EndNote could not identify
_GROUPS = ("contributors", "titles", "periodical", "alt-periodical", "dates", "urls")
_OF_THE_LIBRARY = ("database", "source-app", "rec-number", "foreign-keys")  # they say nothing of the work
# For a type without a name. Only EndNote leaves that out; other programs number the types in their own ways.
_TYPE_NUMBERS = {"5": "CHAP", "6": "BOOK", "10": "CONF", "17": "JOUR", "27": "RPRT", "32": "THES", "47": "CPAPER"}


def recognises(source: Source) -> bool:
    root = xml_stream.root_name(source)
    return (root == "xml" and "<records" in source.head) or (root == "records" and "<titles" in source.head)


def read(source: Source) -> Iterator[Item]:
    return xml_records.read(xml_stream.elements(source, "record"), _fields, _record)


def _fields(element: Element) -> Fields:
    return Fields(_values(element), _TAGS)


def _values(parent: Element) -> Iterator[tuple[str, str]]:
    for child in parent:
        if child.tag in _GROUPS:
            yield from _values(child)
        elif child.tag == "ref-type":
            yield child.tag, child.get("name") or _TYPE_NUMBERS.get(xml_stream.text(child), "")
        elif child.tag not in _OF_THE_LIBRARY:
            entries = [each for each in child if each.tag in ("author", "keyword", "url", "date")]
            yield from ((child.tag, _text(each)) for each in entries or [child])


def _text(element: Element) -> str:
    """A power must not run into its base, as "103" for a thousand."""
    pieces = [element.text or ""]
    for run in element:
        text, face = "".join(run.itertext()), run.get("face", "")
        if "script" in face and text.strip() and element.tag in ("title", "abstract"):
            text = scripted(pieces[-1], text, is_raised="superscript" in face)
        pieces.append(text + (run.tail or ""))
    return " ".join("".join(pieces).split())


def _record(fields: Fields) -> Record:
    work_type = details.work_type("".join(fields.of("ref-type")))
    if work_type == work_types.CONFERENCE_PAPER:
        fields.retag(venue="secondary-title custom3 full-title", container="custom3")
    elif work_type == work_types.BOOK:
        fields.retag(editors="tertiary-authors secondary-authors")
    record = record_of(fields, work_type)
    if {"nlm", "pubmed"} & {
        name.lower() for tag in ("provider", "name") for name in fields.peek(f"remote-database-{tag}")
    }:
        record.identifiers += [("pubmed", number) for number in fields.of("accession-num")]
    if named := _NAME_OF_A_FILE.fullmatch(record.title):
        record.title = named[1]
    record.citation_key = key_in(fields, "label")
    return record
