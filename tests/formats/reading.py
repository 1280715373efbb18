from catalog.formats import reading
from catalog.formats.record import Record
from catalog.formats.source import Source
from catalog.formats.tables.columns import parse_map


def read(content, name="file", columns=""):
    content = content if isinstance(content, bytes) else content.encode()
    return list(reading.read(Source.of_bytes(name, content), parse_map([columns])))


def outline(content, **options):
    """Each record's title, and the place of each refusal or notice."""
    return [item.title if isinstance(item, Record) else f"! {item.place}" for item in read(content, **options)]
