"""RIS, as EndNote, Scopus, Zotero and Rayyan write it."""

import re
from collections.abc import Iterator

import rispy

from catalog.formats import appearances, authors, stamp
from catalog.formats.bibtex_syntax import BLOCK_START
from catalog.formats.publisher_html import cleaned
from catalog.formats.record import BadFile, Item, Record, Refusal, attempt
from catalog.formats.source import MAX_RECORD_LENGTH, Source
from catalog.text import identifiers

_TAG = re.compile(r"([A-Z][A-Z0-9])\s{1,3}[-–](?:\s|$)")
_FIRST_TAG = re.compile(r"^[ \t]*TY\s{1,3}[-–]\s", re.MULTILINE)
# In the order in which they are preferred. Y2 is the day on which someone looked at the paper.
_TAGS = {
    "title": ("TI", "T1", "CT", "ST"),
    "abstract": ("AB", "N2"),
    "authors": ("AU", "A1"),
    "venue": ("JF", "T2", "JO", "BT", "C3", "JA", "J2", "J1"),
    "year": ("PY", "Y1", "DA"),
    "doi": ("DO", "DI"),
    "links": ("UR", "L1", "L2", "LK"),
    "keywords": ("KW",),
    "stamp": ("U1",),
}
_READ = [tag for tags in _TAGS.values() for tag in tags]
# Every tag as a list, or the library would drop a repeated one.
_PARSER = rispy.RisParser(mapping={tag: tag for tag in ("TY", *_READ)}, list_tags=_READ, skip_unknown_tags=True)

_Tags = dict[str, list[str]]


def recognises(source: Source) -> bool:
    if not (first := _FIRST_TAG.search(source.head)):
        return False
    before = source.head[: first.start()]
    is_in_bibtex = before.count("{") > before.count("}") and any(map(BLOCK_START.match, before.split("\n")))
    return not is_in_bibtex


def read(source: Source) -> Iterator[Item]:
    for number, lines, is_ended in _references(source):
        if is_ended or len(lines) > 1:
            (tags,) = _PARSER.parse_lines(iter(["TY  - ", *lines[lines[0].startswith("TY") :], "ER  - "]))
            yield attempt(f"line {number}", _record, tags)
        else:
            yield Refusal(f"line {number}", "the reference is cut off")


def _references(source: Source) -> Iterator[tuple[int, list[str], bool]]:
    """The lines of each, spaced as the standard says. One that lacks its TY or ER is a reference all the same."""
    first, size, has_begun = 0, 0, False
    lines: list[str] = []
    for number, line in source.lines():
        found = _TAG.match(line.lstrip())
        # With one space it may be a line of the abstract: "AI - a study".
        tag = found[1] if found and (found[0][3].isspace() or found[1] in ("TY", "ER") or _is_narrow(lines)) else ""
        has_begun = has_begun or tag == "TY"
        if lines and tag in ("TY", "ER"):
            yield first, [_spaced(each, _is_narrow(lines)) for each in lines], tag == "ER"
            lines = []
        if has_begun and tag != "ER" and (tag or (lines and line.strip())):
            first, size = (first, size + len(line) + 50) if lines else (number, 0)
            lines.append(line.strip())
        if size > MAX_RECORD_LENGTH:
            raise BadFile(f"the reference at line {first} is longer than {MAX_RECORD_LENGTH:,} characters, the limit")
    if lines:
        yield first, [_spaced(each, _is_narrow(lines)) for each in lines], False


def _is_narrow(lines: list[str]) -> bool:
    return bool(lines) and lines[0].startswith("TY -")


def _spaced(line: str, is_narrow: bool) -> str:
    found = _TAG.match(line)
    return f"{found[1]}  - {line[found.end() :]}" if found and (is_narrow or found[0][3].isspace()) else line


def _record(tags: _Tags) -> Record:
    def lines(field: str) -> list[str]:
        return next((found for tag in _TAGS[field] if (found := list(filter(None, tags.get(tag, []))))), [])

    def joined(field: str) -> str:
        return " ".join(dict.fromkeys(lines(field)))

    years = (appearances.year_in(line) for tag in _TAGS["year"] for line in tags.get(tag, []))
    year = next(filter(None, years), None) or appearances.year("".join(tags.get("PY", [])).strip("/"))
    record = Record(
        title=joined("title"),
        abstract=joined("abstract"),
        authors=[authors.author(name) for name in lines("authors")],
        listings=[appearances.listing(joined("venue"), year)],
        identifiers=[*(("doi", doi) for doi in lines("doi")[:1]), *identifiers.arxiv_in(joined("venue"))],
        links=[link for tag in _TAGS["links"] for line in tags.get(tag, []) for link in line.split(";")],
        keywords=[keyword for line in lines("keywords") for keyword in line.split(";")],
    )
    if not joined("stamp").startswith(f"{stamp.FIELD} "):
        return cleaned(record)
    record.authors = [authors.author_or_organisation(name) for name in lines("authors")]
    return stamp.stamped(record, joined("stamp"))
