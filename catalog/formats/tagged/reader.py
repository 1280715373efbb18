"""The one reader of tagged files."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass

from catalog.formats.bibtex_syntax import BLOCK_START
from catalog.formats.record import Item, Notice, Record, Refusal, attempt
from catalog.formats.source import Source
from catalog.formats.tagged.fields import Fields, Table
from catalog.formats.tagged.references import Syntax, references
from catalog.formats.unused import UnusedFields


@dataclass(frozen=True, slots=True)
class TaggedFormat:
    signs: tuple[str, ...]  # patterns for the start of a line. A file in this format has them all
    syntax: Syntax
    tags: Table
    record: Callable[[Fields], Record]
    always_ends: bool = False  # no program leaves out its end tag, so a file without the last one was cut off

    def recognises(self, source: Source) -> bool:
        found = [re.search(f"^(?:{sign})", source.head, re.MULTILINE) for sign in self.signs]
        if not (found[0] and all(found)):
            return False
        before = source.head[: found[0].start()]
        is_in_bibtex = before.count("{") > before.count("}") and any(map(BLOCK_START.match, before.split("\n")))
        return not is_in_bibtex

    def read(self, source: Source) -> Iterator[Item]:
        unused = UnusedFields("tag")
        for reference in references(source, self.syntax):
            first, *others = reference.values
            if not (reference.is_ended or others or any(first.lines[1:])):
                yield Refusal(reference.place, "the reference is cut off")
                continue
            fields = Fields(((value.tag, "\n".join(value.lines)) for value in reference.values), self.tags)
            item = attempt(reference.place, self.record, fields)
            yield item
            if isinstance(item, Record):
                unused.add(fields.unused)
            if reference.is_last and self.always_ends:
                yield Notice(
                    reference.place, f"the file ends before this reference's {self.syntax.end}; it may be cut off"
                )
        yield from unused.notices()
