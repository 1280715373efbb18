"""The cited entries of .bib files, and of the .bbl that biblatex makes of them."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import chain, pairwise
from typing import NamedTuple

from catalog.formats import bibtex
from catalog.formats.cleaning import tidy
from catalog.formats.latex import plain_from_latex
from catalog.formats.manuscript.preprints import PREPRINT_SERVER, cites_preprint
from catalog.formats.record import BadFile, BadRecord
from catalog.formats.source import Source
from catalog.pdf.layout import ReferenceEntry
from catalog.text.markup import plain_text

_BLOCK = re.compile(r"@(?<!\w@)[ \t]{0,9}([a-zA-Z]{1,30})\s{0,9}[{(]\s{0,99}([^\s,={}]{0,300})\s{0,99}[,=]")
_PARENT = re.compile(r"(?:crossref|xdata)\s{0,30}=\s{0,9}[{\"]?([^\s{}\",]{1,300})", re.IGNORECASE)
_LONGEST_ENTRY = 200_000  # characters. Some name thousands of authors
_MOST_TEXT = 4_000_000  # characters of the entries that are parsed
_MOST_STRINGS = 10_000
_MOST_FAMILIES = 100
_VENUE_FIELDS = ("booktitle", "journal", "journaltitle", "eventtitle")
_BBL_ENTRY = re.compile(r"\\entry\{([^{}\s]{1,300})\}")
_BBL_FIELD = re.compile(r"\\field\{(title|year|booktitle|journaltitle|eprinttype|note)\}\{(.{0,1000})\}$", re.MULTILINE)
_BBL_VERBATIM = re.compile(r"\\verb\{(doi|eprint|url)\}\s{1,20}\\verb (\S{1,500})")
_BBL_FAMILY = re.compile(r"\bfamily=(\{.{1,100}\}),$", re.MULTILINE)


class Cited(NamedTuple):
    entry: ReferenceEntry
    is_preprint: bool


def cited_in_bib(texts: Sequence[str], keys: set[str]) -> dict[str, Cited]:
    """Keys are in lower case. Only their entries are parsed, since a .bib may hold the whole ACL Anthology."""
    strings, blocks = _blocks(texts, keys)
    if parents := {key.lower() for block in blocks for key in _PARENT.findall(block)} - keys:
        blocks += _blocks(texts, parents)[1]
    found: dict[str, Cited] = {}
    source = Source.of_bytes("", "\n".join(strings + blocks)[:_MOST_TEXT].encode()).with_encoding("utf-8")
    with suppress(BadFile):
        for entry, record in bibtex.keyed_records(source) if blocks else ():
            with suppress(BadRecord):
                record, fields = tidy(record), entry.fields
                identifiers = dict(reversed(record.identifiers))
                listing = next(iter(record.listings), None)
                title = plain_text(record.title)
                year = str(listing.year or "") if listing else ""
                venue = next(filter(None, map((entry.undefined | fields).get, _VENUE_FIELDS)), "")
                names = ", ".join(author.name for author in record.authors[:_MOST_FAMILIES])
                details = (plain_from_latex(each) for each in (venue, fields.get("note", ""), year))
                reference = ReferenceEntry(
                    text=". ".join(filter(None, (names, title, *details))) + ".",
                    title=title,
                    families=tuple(author.family for author in record.authors[:_MOST_FAMILIES]),
                    year=year,
                    arxiv=identifiers.get("arxiv", ""),
                    doi=identifiers.get("doi", ""),
                )
                names_venue = venue and not PREPRINT_SERVER.search(venue)
                found.setdefault(entry.key, Cited(reference, not names_venue and cites_preprint(reference)))
    return found


def _blocks(texts: Sequence[str], keys: set[str]) -> tuple[list[str], list[str]]:
    """All that define a string, and the first with each of these keys."""
    strings: list[str] = []
    found: dict[str, str] = {}
    for text in texts:
        for start, following in pairwise(chain(_BLOCK.finditer(text), [None])):
            assert start
            is_string, key = start[1].lower() == "string", start[2].lower()
            if (is_string and len(strings) < _MOST_STRINGS) or (not is_string and key in keys and key not in found):
                end = min(following.start() if following else len(text), start.start() + _LONGEST_ENTRY)
                if is_string:
                    strings.append(text[start.start() : end])
                elif not text.endswith(("%", "% "), 0, start.start()):
                    found[key] = text[start.start() : end]
    return strings, list(found.values())


def is_biblatex_bbl(text: str) -> bool:
    return "\\endentry" in text


def bbl_as_bib(text: str) -> str:
    return "\n".join(_bbl_entries(text))


def _bbl_entries(text: str) -> Iterator[str]:
    pieces = _BBL_ENTRY.split(text[:_MOST_TEXT])
    for key, entry in zip(pieces[1::2], pieces[2::2], strict=True):
        fields = dict(_BBL_FIELD.findall(entry) + _BBL_VERBATIM.findall(entry))
        authors = entry.partition("\\name{author}")[2].partition("\\name{")[0]
        fields["author"] = " and ".join(_BBL_FAMILY.findall(re.sub(r"\\bibnamedelim[a-z] ?", " ", authors)))
        yield f"@misc{{{key},\n" + "".join(f"{name} = {{{value}}},\n" for name, value in fields.items()) + "}"
