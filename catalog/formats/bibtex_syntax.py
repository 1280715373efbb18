"""The entries of a BibTeX file, one at a time, with their macros and `#` resolved."""

import logging
import re
from collections.abc import Iterator
from dataclasses import dataclass, field

import bibtexparser
from bibtexparser import model

from catalog.formats.details import month
from catalog.formats.record import BadFile, BadRecord, Notice, Refusal
from catalog.formats.source import MAX_PARSED_LENGTH, MAX_RECORD_LENGTH, TOO_LONG, Source

# Each block that it cannot parse becomes a refusal.
logging.getLogger("bibtexparser").setLevel(logging.ERROR)

BLOCK_START = re.compile(r"[ \t]*@[ \t]*([a-zA-Z]+)[ \t]*[{(]\s*([^\s,]*)")
_DELIMITER = re.compile(r'\\[\\{}"]|[{}"]')
_BARE = re.compile(r'[^\s#{}"=]+')
_JOINT = re.compile(r"\s*(?:#\s*|$|%[^\n]*\s*$)")
_WORDS_OF_A_COMMENT = 60
_MAX_MACRO_LENGTH = 100_000  # macros that double one another would fill the memory


@dataclass(slots=True)
class BibtexEntry:
    place: str
    kind: str
    key: str
    fields: dict[str, str] = field(default_factory=dict)
    undefined: dict[str, str] = field(default_factory=dict)  # the macro that is missing, by field
    written_key: str = ""  # `key` is in lower case, as BibTeX compares them
    repeated: list[tuple[str, str]] = field(default_factory=list)  # the later values of a field that stands twice


def chunks(source: Source) -> Iterator[tuple[int, str]]:
    """The text from each line that starts a block up to the next, without the lines that are commented out."""
    first, size, last = 1, 0, ""
    lines: list[str] = []
    for number, line in source.lines():
        if "@" in line and BLOCK_START.match(line):
            yield first, "\n".join(lines)
            first, lines, size = number, [], 0
        # Within a wrapped value, a line may well start with a percent sign.
        is_comment = line.lstrip().startswith("%") and (not last or last.endswith((",", "}", ")", '"')))
        last = last if is_comment else line.strip() or last
        lines.append("" if is_comment else line)
        size += len(line) + 50
        if size > MAX_RECORD_LENGTH:
            raise BadFile(f"the entry at line {first} is longer than {MAX_RECORD_LENGTH:,} characters, the limit")
    yield first, "\n".join(lines)


def entries(first_line: int, chunk: str, macros: dict[str, str]) -> Iterator[BibtexEntry | Refusal | Notice]:
    """Adds to `macros` those that the chunk defines."""
    if len(chunk) > MAX_PARSED_LENGTH:
        yield Refusal(f"line {first_line}", TOO_LONG)
        return
    chunk = re.sub(r"^[ \t]*@[ \t]+", "@", chunk)
    for block in bibtexparser.parse_string(chunk, parse_stack=[]).blocks:
        place = f"line {first_line + (block.start_line or 0)}"
        if isinstance(block, model.ParsingFailedBlock) and block.ignore_error_block:  # a repeated key or field
            block = block.ignore_error_block
        try:
            if isinstance(block, model.String):
                macros[block.key.lower()] = _resolved(block.value.rstrip(", \n"), macros)[0][:_MAX_MACRO_LENGTH]
            elif isinstance(block, model.Entry):
                yield _entry(place, block, macros)
            elif isinstance(block, model.ImplicitComment) and len(block.comment.split()) > _WORDS_OF_A_COMMENT:
                yield Notice(place, "text outside of the BibTeX entries was not read; import abstracts by themselves")
            elif isinstance(block, model.ParsingFailedBlock) and not chunk.lower().lstrip().startswith("@comment"):
                reason = str(getattr(block.error, "abort_reason", block.error))
                raise BadRecord("a brace or quotation mark is never closed" if "end of file" in reason else reason)
        except BadRecord as error:
            yield Refusal(place, f"not valid BibTeX: {error}")


def _entry(place: str, block: model.Entry, macros: dict[str, str]) -> BibtexEntry:
    entry = BibtexEntry(place, block.entry_type.lower(), block.key.lower(), written_key=block.key)
    for written in block.fields:
        name = written.key.rpartition("\n")[2].strip().lower()  # a comment may end the line before
        try:
            value, undefined = _resolved(written.value, macros)
        except BadRecord as error:
            raise BadRecord(f"{error} after its {name}") from error
        if undefined and not (name == "month" and month(undefined)):  # every style defines the months
            entry.undefined[name] = undefined
        elif value.strip() and name in entry.fields:
            entry.repeated.append((name, value.strip()))
        elif value.strip():
            entry.fields[name] = value.strip()
    return entry


def _resolved(written: str, macros: dict[str, str]) -> tuple[str, str]:
    """The value, and the name of a macro in it that is not defined."""
    if written[:1] not in '{"' and not re.search('[#={"]', written) and re.search(r"[\s/]", written):
        return written, ""  # BibTeX would want braces around it
    pieces, undefined, at, size = [], "", 0, 0
    while at < len(written):
        if written[at] in '{"':
            end = _closing(written, at)
            pieces.append(written[at + 1 : end])
            at = end + 1
        elif bare := _BARE.match(written, at):
            if not bare[0][0].isdigit() and bare[0].lower() not in macros:
                undefined = bare[0]
            pieces.append(macros.get(bare[0].lower(), bare[0]))
            at = bare.end()
        else:
            raise BadRecord(f"a stray {written[at]} stands")
        if not (joint := _JOINT.match(written, at)):
            raise BadRecord("a comma or brace is missing")
        at, size = joint.end(), size + len(pieces[-1])
        if size > MAX_PARSED_LENGTH:
            raise BadRecord("macros expand beyond the limit")
    return "".join(pieces), undefined


def _closing(written: str, opening: int) -> int:
    depth = 0
    for mark in _DELIMITER.finditer(written, opening + 1):
        if depth == 0 and mark[0] == {"{": "}", '"': '"'}[written[opening]]:
            return mark.start()
        depth += (mark[0] == "{") - (mark[0] == "}")
    raise BadRecord("a brace or quotation mark is never closed")
