"""Any supported file in, tidy records out. A file is recognised by its content, never by its name."""

from collections.abc import Iterator
from typing import Protocol

from catalog.formats import documents, json_lines, starter
from catalog.formats.record import BadFile, BadRecord, Record, Refusal
from catalog.formats.source import Source
from catalog.formats.tidying import tidy


class Format(Protocol):
    def recognises(self, source: Source) -> bool: ...

    def read(self, source: Source) -> Iterator[Record | Refusal]: ...


# The first that recognises a file reads it, so the least particular comes last.
_FORMATS: tuple[Format, ...] = (starter, json_lines, documents)


def read(source: Source) -> Iterator[Record | Refusal]:
    """A fault of the file as a whole ends it with a refusal that has no place."""
    is_empty = True
    try:
        for item in _format_of(source).read(source):
            is_empty = False
            try:
                yield tidy(item) if isinstance(item, Record) else item
            except BadRecord as error:
                yield Refusal(item.place, str(error))
        if is_empty:
            raise BadFile("it holds no papers")
    except BadFile as error:
        yield Refusal("", str(error))


def _format_of(source: Source) -> Format:
    for candidate in _FORMATS:
        if candidate.recognises(source):
            return candidate
    raise BadFile("not in a format that Claimbook reads; docs/importing.md lists them")
