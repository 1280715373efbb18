"""XML whose elements are read by a table of tags, as a tagged file's lines are."""

from collections.abc import Callable, Iterable, Iterator
from xml.etree.ElementTree import Element

from catalog.formats.record import Item, Record, Refusal, attempt
from catalog.formats.tagged.fields import Fields
from catalog.formats.unused import UnusedFields
from catalog.formats.xml_stream import Found


def read(
    elements: Iterable[Found | Refusal], fields_of: Callable[[Element], Fields], record: Callable[[Fields], Record]
) -> Iterator[Item]:
    unused, last_place, on_line = UnusedFields(), "", 0
    for found in elements:
        # EndNote writes a whole library on one line.
        on_line, last_place = on_line + 1 if found.place == last_place else 1, found.place
        place = f"{found.place}, record {on_line}" if on_line > 1 else found.place
        if isinstance(found, Refusal):
            yield Refusal(place, found.cause)
            continue
        fields = fields_of(found.element)
        item = attempt(place, record, fields)
        yield item
        if isinstance(item, Record):
            unused.add(fields.unused)
    yield from unused.notices()
