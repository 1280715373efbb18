"""What the dialects share. Dumps are loose about types, so a minor field of the wrong one counts as absent."""

import re
from collections.abc import Iterator
from typing import Any

from catalog.formats import authors
from catalog.formats.record import Author, BadRecord, Item, Record, attempt
from catalog.formats.source import Source
from catalog.formats.unused import UnusedFields

Json = dict[str, Any]


class Dialect:
    """Made for one file."""

    used_keys: frozenset[str] = frozenset()  # if it gives these, the user is told of an object's other filled keys

    def __init__(self, source: Source) -> None:
        self.source = source

    def recognises(self, value: Json) -> bool:
        raise NotImplementedError

    def read(self, value: Json, place: str) -> Iterator[Item]:
        yield attempt(place, self.record, value)

    def record(self, value: Json) -> Record:
        raise NotImplementedError

    def name_unused(self, value: Json, unused: UnusedFields) -> None:
        if self.used_keys:
            unused.add_filled(value, self.used_keys)

    def finish(self) -> Iterator[Item]:
        """What remains to be said at the end of the file."""
        return iter(())


def keys(listed: str) -> frozenset[str]:
    return frozenset(listed.split())


def prose(value: Json, key: str) -> str:
    """A title or abstract, which must not be passed over in silence."""
    found = value.get(key)
    if isinstance(found, list):
        found = found[0] if found else None
    if found is None or found != found or isinstance(found, str):  # pandas writes NaN for nothing
        return found if isinstance(found, str) else ""
    raise BadRecord(f"its {key} is not text")


def text(value: Any) -> str:
    if isinstance(value, str):
        return value
    if isinstance(value, list):
        return next(iter(texts(value)), "")
    return str(value) if type(value) is int else ""


def texts(value: Any, separators: str = ";") -> list[str]:
    if isinstance(value, str):
        return re.split(f"[{separators}]", value) if value else []
    return [item for item in value if isinstance(item, str)] if isinstance(value, list) else []


def part(value: Any) -> Json:
    return value if isinstance(value, dict) else {}


def parts(value: Any) -> list[Json]:
    return [item for item in value if isinstance(item, dict)] if isinstance(value, list) else []


def people(value: Any, *name_keys: str, given_first: bool = False) -> list[Author]:
    """From one line of names, a list of names, or a list of objects with a name."""
    if isinstance(value, str):
        return authors.authors(value, given_first)
    entries = value if isinstance(value, list) else []
    names = (text(next(filter(None, map(e.get, name_keys)), "") if isinstance(e, dict) else e) for e in entries)
    return [authors.author(name, given_first) for name in names]
