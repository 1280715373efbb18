"""XML of any size, one record at a time, each with its line. A broken record costs only itself."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from html.entities import name2codepoint
from xml.etree.ElementTree import Element, ParseError
from xml.parsers.expat import ErrorString

from defusedxml import ElementTree

from catalog.formats.record import BadFile, Refusal
from catalog.formats.source import MAX_PARSED_LENGTH, MAX_RECORD_LENGTH, TOO_LONG, Source

MAX_DEPTH = 100
_PIECE_LENGTH = 1_000_000

_ROOT = re.compile(r"<(?:[\w.-]+:)?([\w.-]+)")
_COMMENT = re.compile(r"<!--.*?-->", re.DOTALL)
_ENTITY = re.compile(r"&(\w{2,8});")
_PREFIX = re.compile(r"[<\s]([a-zA-Z][\w.-]{0,40}):[a-zA-Z]")


@dataclass(slots=True)
class Found:
    place: str
    element: Element  # its tags have no namespace


def root_name(source: Source) -> str:
    found = _ROOT.search(_COMMENT.sub("", source.head[:10_000])) if source.head.startswith("<") else None
    return found[1] if found else ""


def elements(
    source: Source, names: str, openings: str = "(?!)", html_entities: bool = False
) -> Iterator[Found | Refusal]:
    """Those whose name matches `names`. Of those that match `openings` only the attributes are read.

    `html_entities` is for a format whose DTD, which is never fetched, declares "&uuml;" and the like.
    """
    if "<!ENTITY" in source.head:
        raise BadFile("the XML declares entities of its own, which Claimbook does not expand")
    mark = re.compile(rf"<!--|-->|<(/?)(?:\w+:)?(?:({names})|({openings}))(?=[\s>/]|$)([^<>]*>)?")
    first, name, size, in_comment, last_line = 0, "", 0, False, ""
    pieces: list[str] = []
    for number, written in _lines(source):
        line = _ENTITY.sub(_by_number, written) if html_entities else written
        taken, last_line = 0, line.strip() if line.strip() and not line.startswith("```") else last_line
        for found in mark.finditer(line):
            if in_comment or found[0] in ("<!--", "-->"):
                in_comment = found[0] != "-->"
            elif found[3]:
                if not found[1] and not name:
                    yield _parsed(number, found[0].rstrip("/>") + "/>")
            elif not found[1] and name in ("", found[2]) and not found[0].endswith("/>"):
                if name:
                    yield Refusal(f"line {first}", f"not valid XML: <{name}> is never closed")
                first, name, pieces, size, taken = number, found[2], [], 0, found.start()
            elif found[1] and found[2] == name:
                yield _parsed(first, "".join([*pieces, line[taken : found.end()]]))
                name = ""
        if name:
            pieces.append(line[taken:])
            size += len(line) + 50
            if size > MAX_RECORD_LENGTH:
                raise BadFile(f"the record at line {first} is longer than {MAX_RECORD_LENGTH:,} characters, the limit")
    if name:
        yield Refusal(f"line {first}", f"not valid XML: <{name}> is never closed; the file may be cut off")
    elif not re.search(rf"{root_name(source)}\s*>$|/>$|-->$", last_line):
        raise BadFile("the XML ends before its root element does; the file may be cut off")


def text(element: Element | None, path: str = ".") -> str:
    found = element.find(path) if element is not None else None
    return " ".join("".join(found.itertext()).split()) if found is not None else ""


def _lines(source: Source) -> Iterator[tuple[int, str]]:
    """With their ends. A long one, such as a whole library of EndNote's, comes in pieces that end before a tag."""
    number, rest = 1, ""
    with source.text() as content:
        while piece := content.readline(_PIECE_LENGTH):
            line = rest + piece
            if piece.endswith("\n"):
                yield number, line
                number, rest = number + 1, ""
                continue
            cut = max(line.rfind("<"), 0) if len(piece) == _PIECE_LENGTH else len(line)
            yield number, line[:cut]
            if len(rest := line[cut:]) > MAX_RECORD_LENGTH:
                raise BadFile(f"line {number} is longer than {MAX_RECORD_LENGTH:,} characters, which is the limit")
    yield number, rest


def _by_number(entity: re.Match[str]) -> str:
    return f"&#{name2codepoint[entity[1]]};" if entity[1] in name2codepoint else entity[0]


def _parsed(line: int, written: str) -> Found | Refusal:
    if len(written) > MAX_PARSED_LENGTH:
        return Refusal(f"line {line}", TOO_LONG)
    # The namespaces were declared outside of the record, and none of them matters here.
    prefixes = set(_PREFIX.findall(written)) - {"xml", "xmlns"}
    declarations = "".join(f' xmlns:{prefix}="{prefix}"' for prefix in prefixes)
    try:
        element = ElementTree.fromstring(f"<record{declarations}>{written}</record>")[0]
    except ParseError as error:
        return Refusal(f"line {line + error.position[0] - 1}", f"not valid XML: {ErrorString(error.code)}")
    level = [element]
    for _ in range(MAX_DEPTH):
        for each in level:
            each.tag = each.tag.rpartition("}")[2]
        if not (level := [child for parent in level for child in parent]):
            return Found(f"line {line}", element)
    return Refusal(f"line {line}", f"the XML is nested more than {MAX_DEPTH} deep, which is the limit")
