"""Splitting a tagged file into references, and each into its tags and values."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from catalog.formats.record import BadFile
from catalog.formats.source import MAX_RECORD_LENGTH, Source


@dataclass(frozen=True, slots=True)
class Syntax:
    tag: re.Pattern[str]  # matches the start of a line up to its value; the first group is the tag
    start: str
    end: str = ""
    # Where there is no end tag, the start tag may be missing too. A second title then shows a second reference.
    title: str = ""
    outside: tuple[str, ...] = ()  # tags of the file, not of a reference
    sloppy_tag: re.Pattern[str] | None = None  # holds in a reference whose first line needs it


@dataclass(slots=True)
class TaggedValue:
    tag: str
    line: int
    lines: list[str]  # an empty one is a break between paragraphs


@dataclass(slots=True)
class Reference:
    values: list[TaggedValue] = field(default_factory=list)
    is_ended: bool = False
    is_last: bool = False

    @property
    def place(self) -> str:
        return f"line {self.values[0].line}"


def references(source: Source, syntax: Syntax) -> Iterator[Reference]:
    """One that lacks its start or end tag is a reference all the same. Text between references is passed over."""
    values: list[TaggedValue] = []
    seen: dict[str, int] = {}  # where each tag last stands in `values`
    size, gap, is_after_blank, is_sloppy, has_begun = 0, 0, False, False, not syntax.end
    for number, line in source.lines():
        found = syntax.tag.match(line)
        if not found and syntax.sloppy_tag and (sloppy := syntax.sloppy_tag.match(line)):
            found = sloppy if is_sloppy or sloppy[1] in (syntax.start, syntax.end) else None
        if not found:
            if values:
                values[-1].lines.append(line.strip())
        elif (tag := found[1]) == syntax.end or tag in syntax.outside:
            if values:
                yield Reference(values, is_ended=True)
            values, seen, gap, is_sloppy = [], {}, 0, False
        elif has_begun := has_begun or tag == syntax.start:
            gap = len(values) if is_after_blank else gap
            if cut := _start_of_next(syntax, tag, values, seen, gap):
                yield Reference(values[:cut])
                values, gap, size = values[cut:], 0, 0
                seen = {value.tag: at for at, value in enumerate(values)}
            if not values:
                size, is_sloppy = 0, found.re is syntax.sloppy_tag
            seen[tag] = len(values)
            values.append(TaggedValue(tag, number, [line[found.end() :].strip()]))
        is_after_blank = not line.strip()
        size += len(line) + 50
        if values and size > MAX_RECORD_LENGTH:
            limit = f"{MAX_RECORD_LENGTH:,} characters, the limit"
            raise BadFile(f"the reference at line {values[0].line} is longer than {limit}")
    if values:
        yield Reference(values, is_last=True)


def _start_of_next(syntax: Syntax, tag: str, values: list[TaggedValue], seen: dict[str, int], gap: int) -> int:
    """Where in `values` another reference begins, now that `tag` follows them, or 0. `gap` is the last blank line."""
    if tag == syntax.start and (syntax.end or seen.get(tag) == 0):
        return len(values)
    if tag in (syntax.start, syntax.title) and tag in seen:
        return gap if gap > seen[tag] else len(values) if tag == syntax.start else 0
    return gap if tag == syntax.start and gap == len(values) and syntax.title in seen else 0
