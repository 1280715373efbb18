"""JSON of any size, one value at a time, each with its line. A broken value costs only itself."""

import json
import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import IO, Any, cast

from catalog.formats.record import BadFile, BadRecord, Refusal
from catalog.formats.source import MAX_RECORD_LENGTH, Source
from catalog.text.storable import storable

# Where APIs and crawlers put their list of papers.
WRAPPER_KEYS = frozenset({"results", "data", "notes", "papers", "submissions", "items", "works", "records"})
_OWN_KEYS = frozenset({"title", "abstract", "content", "paperId", "task", "name"})

_CHUNK = 1 << 18
_DECODER = json.JSONDecoder(strict=False)
_REMARK = r"(?://|#|```)[^\n]*"  # people write these between records, though JSON has no comments
# Atomic, as Python before 3.11.5 keeps what the failed last round of a possessive group had read.
_BLANK = re.compile(rf"(?>[\s\ufeff]+|{_REMARK}\n)*+")
_KEY = re.compile(r'"((?:[^"\\]|\\.){0,500})"\s*:')
_UNSTORABLE = re.compile(r"\\u(?:0000|[dD][89a-fA-F])")
_NEXT_OBJECT = re.compile(r'\}\s*,?\s*(?=\{\s*")')
_TOO_DEEP = "the JSON is nested too deeply, or holds a number that is too long"


@dataclass(slots=True)
class Value:
    place: str
    content: Any


def without_remarks(head: str) -> str:
    return re.sub(rf"\A(?:\s*{_REMARK})*\s*", "", head)


def values(source: Source) -> Iterator[Value | Refusal]:
    """The lines of JSON Lines, the elements of a list, or the papers in an object that only wraps them."""
    if _is_json_lines(without_remarks(source.head)):
        yield from _lines(source)
    else:
        with source.text() as text:
            yield from _Scanner(text).document()


def _is_json_lines(head: str) -> bool:
    """Also if the first line is broken. A single line may be a whole document."""
    lines = [line.rstrip() for line in head.split("\n", 20)[:20] if line.strip()]
    if len(lines) < 2 or lines[0].startswith("[") or lines[0].endswith(("[", "{")):
        return False
    return any(line.startswith("{") and line.endswith("}") for line in lines[:3])


def _lines(source: Source) -> Iterator[Value | Refusal]:
    for number, line in source.lines():
        if line.strip() and not line.startswith(("#", "//")):
            try:
                yield Value(f"line {number}", _storable(_DECODER.decode(line), line))
            except json.JSONDecodeError as error:
                yield Refusal(f"line {number}", f"not valid JSON: {error.msg} (column {error.colno})")
            except (RecursionError, ValueError):
                yield Refusal(f"line {number}", _TOO_DEEP)


def _storable(value: Any, written: str) -> Any:
    """JSON can spell NUL and half a surrogate pair, which databases cannot hold."""

    def cleaned(part: Any) -> Any:
        if isinstance(part, str):
            return storable(part)
        if isinstance(part, dict):
            return {cleaned(key): cleaned(item) for key, item in part.items()}
        return [cleaned(item) for item in part] if isinstance(part, list) else part

    return cleaned(value) if "\0" in written or _UNSTORABLE.search(written) else value


class _Scanner:
    """Walks the outer lists and objects itself, and leaves each value in them to the standard decoder."""

    def __init__(self, text: IO[str]) -> None:
        self._text = text
        self._buffer = ""
        self._at = 0
        self._line, self._counted_to = 1, 0

    def document(self) -> Iterator[Value | Refusal]:
        try:
            while opener := self._peek():
                if opener not in "[{":
                    raise BadRecord(f"not valid JSON: unexpected {opener}")
                yield from self._elements() if opener == "[" else self._members()
        except BadRecord as error:
            yield Refusal(f"line {self._current_line()}", f"{error}; the rest of the file was not read")

    def _elements(self) -> Iterator[Value | Refusal]:
        self._at += 1
        number, last_line = 0, self._current_line()
        usual_keys: set[str] = set()
        while self._peek(skipping=",") != "]":
            number, line = number + 1, self._current_line()
            place = f"line {line}, record {number}" if line == last_line else f"line {line}"
            last_line = line
            try:
                content = self._value()
            except BadRecord as error:
                if not self._skip_broken_object(usual_keys):
                    raise
                yield Refusal(place, str(error))
                continue
            usual_keys = set(content) if isinstance(content, dict) else usual_keys
            yield Value(place, content)
        self._at += 1

    def _members(self) -> Iterator[Value | Refusal]:
        place, is_wrapper = f"line {self._current_line()}", False
        own: dict[str, Any] = {}
        self._at += 1
        while self._peek(skipping=",") != "}":
            key = self._value()
            if not isinstance(key, str) or self._peek() != ":":
                raise BadRecord("not valid JSON: Expecting a name and ':'")
            self._at += 1
            may_wrap = _OWN_KEYS.isdisjoint(own) and key not in _OWN_KEYS
            if self._peek() == "[" and may_wrap and key in WRAPPER_KEYS:
                is_wrapper = True
                yield from self._elements()
                continue
            line, content = self._current_line(), self._value()
            if may_wrap and _is_keyed_paper(key, content):
                is_wrapper = True
                yield Value(f"line {line}", content)
            else:
                own[key] = content
                if len(own) > 1_000_000:
                    raise BadFile("an object has more than a million members, and they are no papers")
        self._at += 1
        if not is_wrapper:
            yield Value(place, own)

    def _value(self) -> Any:
        while True:
            if len(self._buffer) - self._at < _CHUNK // 2:
                self._read_more(_CHUNK)
            try:
                content, end = _DECODER.raw_decode(self._buffer, self._at)
                content = _storable(content, self._buffer[self._at : end])
            except json.JSONDecodeError as error:
                may_go_on = error.pos > len(self._buffer) - 20 or error.msg.startswith("Unterminated")
                if may_go_on and self._read_more(len(self._buffer) - self._at):
                    continue
                cause = "the file is cut off" if may_go_on else error.msg
                raise BadRecord(f"not valid JSON: {cause}") from error
            except (RecursionError, ValueError) as error:
                raise BadRecord(_TOO_DEEP) from error
            self._at = end
            return content

    def _skip_broken_object(self, usual_keys: set[str]) -> bool:
        """To the next object that is indented like this one, or else that has the keys of its neighbours."""
        if len(self._buffer) - self._at < 4 * _CHUNK:
            self._read_more(4 * _CHUNK)
        indent = self._indent_of(self._at)
        keys = usual_keys or set(_KEY.findall(self._buffer, self._at, self._at + 300)[:3])
        for number, candidate in enumerate(_NEXT_OBJECT.finditer(self._buffer, self._at)):
            start = candidate.end()
            if (self._indent_of(start) == indent) if indent else self._has_keys(start, keys):
                self._at = start
                return True
            if number > 20_000:
                break
        return False

    def _has_keys(self, start: int, keys: set[str]) -> bool:
        try:
            return 2 * len(keys & _DECODER.raw_decode(self._buffer, start)[0].keys()) > len(keys)
        except (ValueError, RecursionError):  # broken too, and reported in its turn
            return self._indent_of(start) is not None

    def _indent_of(self, position: int) -> str | None:
        """None for what does not start its line."""
        _, line_end, indent = self._buffer[max(position - 40, 0) : position].rpartition("\n")
        return indent if line_end and not indent.strip() else None

    def _peek(self, skipping: str = "") -> str:
        """The next character that matters, or "" at the end of the file."""
        while True:
            self._at = cast(re.Match[str], _BLANK.match(self._buffer, self._at)).end()
            found = self._buffer[self._at : self._at + 1]
            if found in "/#`":  # the end of the buffer, or a remark that it cuts off
                if not self._read_more(_CHUNK):
                    return ""
            elif found == skipping:
                self._at += 1
            else:
                return found

    def _read_more(self, size: int) -> bool:
        if len(self._buffer) - self._at > MAX_RECORD_LENGTH:
            limit = f"{MAX_RECORD_LENGTH:,} characters, which is the limit"
            raise BadFile(f"the JSON value at line {self._current_line()} is longer than {limit}")
        more = self._text.read(max(size, _CHUNK))
        if more:
            self._current_line()
            kept = min(self._at, 40)  # for the indent
            self._buffer = self._buffer[self._at - kept :] + more
            self._at = self._counted_to = kept
        return bool(more)

    def _current_line(self) -> int:
        self._line += self._buffer.count("\n", self._counted_to, self._at)
        self._counted_to = self._at
        return self._line


def _is_keyed_paper(key: str, content: Any) -> bool:
    """As in {"Syx4wnEtvH": {"content": ...}}, and unlike the "meta" of an API's reply."""
    if not isinstance(content, dict) or content.keys().isdisjoint(("title", "abstract", "content")):
        return False
    return not re.fullmatch("meta(?:data)?|info|query|paper|source_link", key)
