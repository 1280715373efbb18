"""A record from the fields that reference managers and databases have in common."""

import re
from collections.abc import Iterable
from urllib.parse import unquote

from catalog.formats.publisher_html import cleaned
from catalog.formats.record import Author, Record
from catalog.formats.tagged import details
from catalog.formats.tagged.fields import Fields, lines_of
from catalog.text import identifiers

_DOI = re.compile(r"(?<![\w.])10\.\d{4,9}/\S+")
_REST_OF_DOI = re.compile(r"\s+(?!10\.)[\d._/-]")  # after a space that broke it
_BETWEEN_LINKS = re.compile(r";|\s(?=https?://)")
_KEY = re.compile(r"[^\W\d_][^\s,{}\\%#\"]{0,99}")
_RECORD_NUMBER = re.compile(
    r"\d{5}|^[^a-z]*\d{3}[^a-z]*$(?<!19\d\d)(?<!20\d\d)|^(?i:ref|rn|rec|record|item|id|doc|cit|rayyan)[\W_]?\d+$|[\da-f]{12}"
)
_FINAL_STOP = re.compile(r"(?<!\.)(?<!\.[A-Za-z])(?<!\bal)(?<!\betc)(?<!\bsp)(?<!\bspp)(?<!\bInc)\.$")


def record_of(fields: Fields, work_type: str, is_own: bool = False) -> Record:
    """`is_own` is for what Claimbook wrote, where every value is meant as it stands."""
    venue = fields.text("venue")
    record = Record(
        title=fields.text("title"),
        abstract=fields.text("abstract"),
        authors=[
            *(details.person(name, is_own) for name in fields.lines("authors")),
            *(Author(name, name) for name in fields.lines("groups")),
        ],
        listings=[details.listing(fields, venue, work_type, is_own)],
        identifiers=[*_doi(fields), *identifiers.arxiv_in(venue), *(("pubmed", n) for n in fields.lines("pubmed")[:1])],
        links=[link for line in fields.all_lines("links") for link in _BETWEEN_LINKS.split(line)],
        keywords=[keyword for line in fields.lines("keywords") for keyword in line.split(";")],
    )
    return record if is_own else cleaned(record)


def key_in(fields: Fields, tag: str, may_be_number: bool = False) -> str:
    """The user's citation key. `may_be_number` is for a tag in which most programs put a record's number."""
    key = "".join(lines_of(fields.peek(tag))[:1])
    if not _KEY.fullmatch(key) or (may_be_number and _RECORD_NUMBER.search(key)):
        return ""
    fields.use(tag)
    return key


def split_authors(names: Iterable[str]) -> list[Author]:
    """Where some programs put all on one line, between semicolons."""
    return [details.person(name.strip()) for line in names for name in line.split(";") if name.strip()]


def split_keywords(keywords: list[str]) -> list[str]:
    """One line alone is a list with commas. Among several, a comma belongs to its keyword: "Child, Preschool"."""
    return keywords[0].split(",") if len(keywords) == 1 else keywords


def without_final_stop(title: str) -> str:
    """PubMed and DBLP end every title with one."""
    return _FINAL_STOP.sub("", title)


def _doi(fields: Fields) -> list[identifiers.Identifier]:
    """What cannot be read is passed on as it stands, and gets its notice later."""
    for tag in (*fields.filled("doi"), *fields.filled("maybe_doi")):
        for line in lines_of(fields.peek(tag)):
            if found := _identifier_in(line):
                fields.use(*(each for each in (tag, *fields.filled("doi")) if fields.peek(each) == fields.peek(tag)))
                return found
    return [("doi", line) for line in fields.lines("doi")[:1]]


def _identifier_in(line: str) -> list[identifiers.Identifier]:
    if identifiers.normalise("doi", line):
        return [("doi", line)]
    line = unquote(line.partition("?")[0]) if line.startswith("http") else line
    if (found := _DOI.search(line)) and not _REST_OF_DOI.match(line, found.end()):
        is_bracketed = line[: found.start()].count("(") > line[: found.start()].count(")")
        return [("doi", found[0].rstrip(".,;\"']").removesuffix(")" * is_bracketed))]
    return identifiers.arxiv_in(line)
