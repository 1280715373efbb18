"""JSON and JSON Lines. Each object is read by the dialect that recognises it, however the file wraps it."""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import Any

from catalog.formats import json_lines, json_stream
from catalog.formats.json_dialects import DIALECTS, Dialect
from catalog.formats.json_dialects.parts import Json
from catalog.formats.record import Item, Record, Refusal, attempt
from catalog.formats.source import Source
from catalog.formats.tables.columns import IGNORED, ColumnMap, field_of
from catalog.formats.unused import UnusedFields, is_filled

_START = re.compile(r'\{\s*["}]|\[\s*(?:[{\["\]]|null\b)')
_MAX_WRAPPERS = 3
_PLAIN_FIELDS = ("title", "abstract", "authors", "venue", "year", "url", "doi", "arxiv", "openreview", "code")


class JsonFiles:
    def __init__(self, columns: ColumnMap) -> None:
        self.columns = columns

    def recognises(self, source: Source) -> bool:
        head = json_stream.without_remarks(source.head)
        lines = head.split("\n", 3)[:3]
        return bool(_START.match(head)) or any(re.match(r'\{\s*".*\}\s*$', line) for line in lines)

    def read(self, source: Source) -> Iterator[Item]:
        reader = _Reader(source, self.columns)
        return reader.unused.after(self._items(source, reader))

    def _items(self, source: Source, reader: "_Reader") -> Iterator[Item]:
        for value in json_stream.values(source):
            if isinstance(value, Refusal):
                yield value
            else:
                yield from reader.items(value.content, value.place)
        for dialect in reader.dialects:
            yield from dialect.finish()


class _Reader:
    def __init__(self, source: Source, columns: ColumnMap) -> None:
        self.dialects: list[Dialect] = [dialect(source) for dialect in DIALECTS]
        self.field_of = lru_cache(maxsize=1000)(lambda key: field_of(key, columns))
        self.unused = UnusedFields()

    def items(self, value: Any, place: str, depth: int = 0) -> Iterator[Item]:
        if value is None:  # how Semantic Scholar says that it found nothing
            return
        if not isinstance(value, dict):
            yield Refusal(place, "not a JSON object")
        elif "format_version" in value:
            yield attempt(place, json_lines.record_of, value)
        elif dialect := next((dialect for dialect in self.dialects if dialect.recognises(value)), None):
            dialect.name_unused(value, self.unused)
            yield from dialect.read(value, place)
        elif depth < _MAX_WRAPPERS and (wrapped := self._wrapped(value)):
            for inner in wrapped:
                yield from self.items(inner, place, depth + 1)
        else:
            yield attempt(place, self._plain_record, value)

    def _wrapped(self, value: Json) -> list[Any]:
        if self._looks_like_a_paper(value):
            return []
        lists = (part if isinstance(part, list) else [part] for part in value.values())
        return [inner for part in lists if any(map(self._holds_papers, part[:5])) for inner in part]

    def _holds_papers(self, value: Any) -> bool:
        if not isinstance(value, dict):
            return False
        return self._looks_like_a_paper(value) or not json_stream.WRAPPER_KEYS.union(["content"]).isdisjoint(value)

    def _looks_like_a_paper(self, value: Json) -> bool:
        return any(self.field_of(key) in ("title", "abstract") for key in value)

    def _plain_record(self, value: Json) -> Record:
        """Keys may be named as the columns of a table are."""
        renamed: Json = {}
        for key, item in value.items():
            if item and isinstance(item, str | int) and (field := self.field_of(key)) in _PLAIN_FIELDS:
                renamed.setdefault(field, item if field == "year" else str(item))
            elif isinstance(item, list) and self.field_of(key) == "authors":
                renamed["authors"] = item
        known = {key: item for key, item in value.items() if item is not None and item == item}  # NaN is unknown too
        if not json_lines.PLAIN_KEYS.issuperset(known):
            self.unused.add(self._unused_keys(known, renamed))
        return json_lines.record_of(renamed | known)

    def _unused_keys(self, known: Json, renamed: Json) -> Iterator[str]:
        """Of several keys for one field, such as "link" and "pdf", only one is read."""
        for key, item in known.items():
            if key.strip().lower() in json_lines.PLAIN_KEYS or (field := self.field_of(key)) == IGNORED:
                continue
            taken = known.get(field, renamed.get(field)) if field in renamed else None
            if item != taken and not (isinstance(item, int) and str(item) == taken) and is_filled(item):
                yield key
