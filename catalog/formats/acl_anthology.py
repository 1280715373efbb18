"""The ACL Anthology's XML: a collection of volumes, each with its year and venue before its papers."""

from collections.abc import Iterator
from xml.etree.ElementTree import Element

from catalog.formats import appearances, xml_stream
from catalog.formats.authors import author_of_parts
from catalog.formats.record import AppearanceEntry, Item, Record, Refusal, attempt
from catalog.formats.source import Source
from catalog.formats.xml_stream import text


def recognises(source: Source) -> bool:
    return xml_stream.root_name(source) in ("collection", "volume") and "<paper" in source.head


def read(source: Source) -> Iterator[Item]:
    collection, volume, listing = "", "", AppearanceEntry()
    for found in xml_stream.elements(source, "paper|meta", openings="collection|volume"):
        if isinstance(found, Refusal):
            yield found
            continue
        element = found.element
        if element.tag == "collection":
            collection = element.get("id", "")
        elif element.tag == "volume":
            volume, listing = element.get("id", ""), AppearanceEntry()
        elif element.tag == "meta":
            venue = text(element, "venue").upper() or text(element, "booktitle")
            listing = appearances.listing(venue, appearances.year_in(text(element, "year")))
        else:
            yield attempt(found.place, _record, element, _anthology_id(collection, volume, element), listing)


def _anthology_id(collection: str, volume: str, paper: Element) -> str:
    number = paper.get("id", "")
    if collection[:1].isdigit():
        return f"{collection}-{volume}.{number}"
    has_many_volumes = collection.startswith("W") or collection == "C69" or len(volume) > 1
    return f"{collection}-{volume:0>2}{number:0>2}" if has_many_volumes else f"{collection}-{volume}{number:0>3}"


def _record(paper: Element, anthology_id: str, listing: AppearanceEntry) -> Record:
    for formula in paper.iter("tex-math"):
        formula.text = f"${formula.text or ''}$"
    return Record(
        title=text(paper, "title"),
        abstract=text(paper, "abstract"),
        authors=[author_of_parts(text(name, "first"), text(name, "last")) for name in paper.findall("author")],
        listings=[listing],
        identifiers=[("acl", anthology_id), ("doi", text(paper, "doi"))],
        links=[text(paper, "url")],
        code_links=[code.get("url", "") for code in paper.findall("pwccode")],
    )
