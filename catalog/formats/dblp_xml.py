"""DBLP's XML: single records, a person's page, a table of contents, search results and the whole dump."""

import re
from collections.abc import Iterator
from xml.etree.ElementTree import Element

from msgspec.structs import replace

from catalog.formats import appearances, authors, work_types, xml_stream
from catalog.formats.record import BadRecord, Item, Notice, Record, Refusal
from catalog.formats.source import Source
from catalog.formats.tagged import xml_records
from catalog.formats.tagged.fields import Fields, table
from catalog.formats.tagged.records import record_of, without_final_stop

# By a record's element, and by the type of a search result.
_TYPES = {
    "article": work_types.JOURNAL_ARTICLE,
    "inproceedings": work_types.CONFERENCE_PAPER,
    "incollection": work_types.CHAPTER,
    "book": work_types.BOOK,
    "phdthesis": work_types.THESIS,
    "mastersthesis": work_types.THESIS,
    "data": work_types.DATASET,
    "Journal Articles": work_types.JOURNAL_ARTICLE,
    "Conference and Workshop Papers": work_types.CONFERENCE_PAPER,
    "Parts in Books or Collections": work_types.CHAPTER,
    "Reference Works": work_types.CHAPTER,
    "Books and Theses": work_types.BOOK,
    "Data and Artifacts": work_types.DATASET,
}
_RECORDS = "article|inproceedings|incollection|book|phdthesis|mastersthesis|data|proceedings|hit"
_GENRES = {"phdthesis": work_types.PHD_THESIS, "mastersthesis": work_types.MASTERS_THESIS}
_TAGS = table(
    title="title",
    venue="journal booktitle venue",
    year="year",
    date="month",
    doi="doi",
    links="ee",
    volume="volume",
    issue="number",
    pages="pages",
    publisher="publisher",
    institution="school",
    address="address",
    editors="editor",
    series="series",
    genre="genre",
    standard_numbers="isbn",
)
_HOMONYM_NUMBER = re.compile(r" \d{4}$")
_PART = re.compile(r" \(\d+\)$")  # of proceedings in several volumes: "ACL (1)"


def recognises(source: Source) -> bool:
    root = xml_stream.root_name(source)
    return root in ("dblp", "dblpperson", "bht") or (root == "result" and "<hits" in source.head)


def read(source: Source) -> Iterator[Item]:
    volumes = 0

    def papers() -> Iterator[xml_stream.Found | Refusal]:
        nonlocal volumes
        for found in xml_stream.elements(source, _RECORDS, html_entities=True):
            if isinstance(found, xml_stream.Found) and _is_volume(found.element):
                volumes += 1
            else:
                yield found

    yield from xml_records.read(papers(), _fields, _record)
    yield from notices_of_volumes(volumes)


def notices_of_volumes(count: int) -> Iterator[Notice]:
    if count:
        yield Notice("", f"whole volumes of proceedings are no papers, and were left out: {count:,}")


def _is_volume(element: Element) -> bool:
    return element.tag == "proceedings" or xml_stream.text(element, "info/type") == "Editorship"


def _fields(element: Element) -> Fields:
    fields = Fields([], _TAGS)
    if element.tag != "hit":
        fields.add("type", element.tag)
        fields.add("key", element.get("key", ""))
        fields.add("genre", _GENRES.get(element.tag, ""))
    for child in element.iterfind("info/*") if element.tag == "hit" else element:
        for each in child if child.tag == "authors" else [child]:
            text = xml_stream.text(each)
            # A search result gives the series as a second venue.
            tag = "series" if each.tag == "venue" and fields.peek("venue") else each.tag
            fields.add(tag, _HOMONYM_NUMBER.sub("", text) if each.tag in ("author", "editor") else text)
    return fields


def _record(fields: Fields) -> Record:
    if not fields.peek("title"):
        raise BadRecord("it has no title; only a search for publications gives papers")
    work_type = _TYPES.get("".join(fields.of("type")), "")
    is_thesis = "".join(fields.peek("key")).startswith("phd/")  # a search result's type does not tell it from a book
    record = record_of(fields, work_types.THESIS if is_thesis else work_type)
    record.title = without_final_stop(record.title)
    record.authors = [authors.author(name, given_first=True) for name in fields.of("author")]
    (listing,) = record.listings
    record.listings = [replace(listing, venue=_PART.sub("", listing.venue))]
    if listing.venue == appearances.PREPRINT_SERVER:
        record.identifiers += [("arxiv", volume) for volume in fields.of("volume")]
    record.links += [f"https://dblp.org/rec/{key}" for key in fields.of("key")]
    fields.use("url")  # the same page, or the record's place in a table of contents
    return record
