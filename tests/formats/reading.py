from catalog.formats import reading
from catalog.formats.record import Omission, Record
from catalog.formats.source import Source
from catalog.formats.tables.columns import parse_map


def read(content, name="file", columns=""):
    content = content if isinstance(content, bytes) else content.encode()
    return list(reading.read(Source.of_bytes(name, content), parse_map([columns])))


def outline(content, **options):
    """Each record's title, and the place of each refusal or notice."""
    return [item.title if isinstance(item, Record) else f"! {item.place}" for item in read(content, **options)]


def omissions(content, name="file", columns=""):
    """What an import says that it passed over."""
    source = Source.of_bytes(name, content.encode() if isinstance(content, str) else content)
    items = reading.read(source, parse_map([columns]), with_omissions=True)
    return [f"{item.place}: {item.text}".removeprefix(": ") for item in items if isinstance(item, Omission)]
