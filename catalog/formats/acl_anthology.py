"""The ACL Anthology's XML: a collection of volumes, each with its year and venue before its papers."""

import re
from collections.abc import Iterator
from typing import NamedTuple
from xml.etree.ElementTree import Element

from catalog.formats import appearances, work_types, xml_stream
from catalog.formats.authors import author_of_parts
from catalog.formats.record import AppearanceEntry, Author, Item, Record, Refusal, attempt
from catalog.formats.source import Source
from catalog.formats.unused import UnusedFields, unused_children
from catalog.formats.xml_stream import text

_USED_OF_A_VOLUME = frozenset(
    {"booktitle", "venue", "year", "month", "editor", "publisher", "address", "isbn"}
    | {"journal-title", "journal-volume", "journal-issue"}
)
_USED_OF_A_PAPER = frozenset(
    {"title", "abstract", "author", "doi", "url", "pwccode", "bibkey", "pages", "issue", "journal", "month", "note"}
)
_USED_OF_A_NAME = frozenset({"first", "last"})
_JOURNALS = {"cl": "Computational Linguistics", "tacl": "Transactions of the Association for Computational Linguistics"}
_ANY_WORKSHOP = "ws"
_VOLUME = re.compile(r"\bVol(?:ume|\.) ?(\d+)", re.IGNORECASE)
_ISSUE = re.compile(r"\b(?:Numbers?|Issues?|No\.) ?(\d+(?:-\d+)?)", re.IGNORECASE)
_CONFERENCE_OF_FINDINGS = re.compile(r": ([A-Za-z-]{2,30}) \d{4}")


class _Volume(NamedTuple):
    listing: AppearanceEntry = AppearanceEntry()
    misread: AppearanceEntry | None = None


def recognises(source: Source) -> bool:
    return xml_stream.root_name(source) in ("collection", "volume") and "<paper" in source.head


def read(source: Source) -> Iterator[Item]:
    unused = UnusedFields()
    return unused.after(_items(source, unused))


def _items(source: Source, unused: UnusedFields) -> Iterator[Item]:
    collection, number, kind, volume = "", "", "", _Volume()
    for found in xml_stream.elements(source, "paper|meta", openings="collection|volume"):
        if isinstance(found, Refusal):
            yield found
            continue
        element = found.element
        if element.tag == "collection":
            collection = element.get("id", "")
        elif element.tag == "volume":
            number, kind, volume = element.get("id", ""), element.get("type", ""), _Volume()
        elif element.tag == "meta":
            unused.add(unused_children(element, _USED_OF_A_VOLUME, "meta/"))
            volume = _volume(element, number, kind)
        else:
            unused.add(unused_children(element, _USED_OF_A_PAPER))
            for name in element.findall("author"):
                unused.add(unused_children(name, _USED_OF_A_NAME, "author/"))
            yield attempt(found.place, _record, element, _anthology_id(collection, number, element), volume)


def _volume(meta: Element, number: str, kind: str) -> _Volume:
    """A <venue> is the slug of an address. In capitals it names a conference, but no journal and no Findings."""
    title, year = text(meta, "booktitle"), appearances.year_in(text(meta, "year"))
    slugs = [slug for venue in meta.findall("venue") if (slug := text(venue).lower()) not in ("", _ANY_WORKSHOP)]
    slug = next(iter(slugs), "")
    if kind == "journal" or (not kind and (slug in _JOURNALS or text(meta, "journal-volume"))):
        name = text(meta, "journal-title") or _JOURNALS.get(slug) or _journal_in(title) or slug.upper()
        listing = appearances.detailed(
            appearances.listing(name, year),
            work_type=work_types.JOURNAL_ARTICLE,
            container=name,
            volume=text(meta, "journal-volume") or _number_in(title, _VOLUME),
            issue=text(meta, "journal-issue") or _number_in(title, _ISSUE),
        )
    else:
        name = _findings(title, number) if "findings" in slugs else slug.upper() or title
        work_type = work_types.CONFERENCE_PAPER if name or kind else ""
        listing = appearances.detailed(appearances.listing(name, year), work_type=work_type, container=title)
    details = {tag: text(meta, tag) for tag in ("month", "publisher", "address", "isbn")}
    by_slug = appearances.listing(text(meta, "venue").upper() or title, year)
    return _Volume(
        appearances.detailed(listing, editors=_people(meta, "editor"), **details),
        by_slug if by_slug.venue != listing.venue else None,
    )


def _journal_in(title: str) -> str:
    """From "Dialogue & Discourse, Volume 9" and the like."""
    return re.split(r"\b(?:Vol(?:ume|\.) ?\d|(?:19|20)\d\d\b)", title, maxsplit=1)[0].strip(" ,:-(")


def _number_in(title: str, pattern: re.Pattern[str]) -> str:
    return found[1] if (found := pattern.search(title)) else ""


def _findings(title: str, number: str) -> str:
    found = _CONFERENCE_OF_FINDINGS.search(title)
    conference = found[1] if found else number.upper() if number.isalpha() else ""
    return f"Findings of {conference}" if conference else title or "Findings"


def _people(element: Element, role: str) -> list[Author]:
    return [author_of_parts(text(name, "first"), text(name, "last")) for name in element.findall(role)]


def _anthology_id(collection: str, volume: str, paper: Element) -> str:
    number = paper.get("id", "")
    if collection[:1].isdigit():
        return f"{collection}-{volume}.{number}"
    has_many_volumes = collection.startswith("W") or collection == "C69" or len(volume) > 1
    return f"{collection}-{volume:0>2}{number:0>2}" if has_many_volumes else f"{collection}-{volume}{number:0>3}"


def _record(paper: Element, anthology_id: str, volume: _Volume) -> Record:
    for formula in paper.iter("tex-math"):
        formula.text = f"${formula.text or ''}$"
    details = {tag: text(paper, tag) for tag in ("pages", "issue", "month", "note")}
    return Record(
        title=text(paper, "title"),
        abstract=text(paper, "abstract"),
        authors=_people(paper, "author"),
        listings=[appearances.detailed(volume.listing, container=text(paper, "journal"), **details)],
        identifiers=[("acl", anthology_id), ("doi", text(paper, "doi"))],
        links=[text(paper, "url")],
        code_links=[code.get("url", "") for code in paper.findall("pwccode")],
        citation_key=text(paper, "bibkey"),
        misread_listing=volume.misread,
    )
