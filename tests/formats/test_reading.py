import gzip
import json
import textwrap

import pytest

from catalog.formats.authors import authors
from catalog.formats.record import AppearanceEntry, Record, Refusal
from tests.formats.reading import read
from tests.papers import LANTERN, MOSSGATE

FIRST, SECOND = LANTERN["abstract"], f"{MOSSGATE['abstract']} It’s naïve."
DOCUMENT = f"ICLR 2026 Papers\n\n{FIRST}\n\n\n{SECOND}\n"


@pytest.mark.parametrize(
    "content",
    [
        DOCUMENT,
        DOCUMENT.encode("utf-8-sig"),
        DOCUMENT.encode("utf-16"),
        DOCUMENT.encode("cp1252"),
        gzip.compress(DOCUMENT.encode(), mtime=0),
        DOCUMENT.replace("\n", "\r\n"),
        DOCUMENT.replace("\n", "\r"),
        DOCUMENT.replace("\n\n", "\n \t\n"),
        f"# ICLR 2026 Papers\n\n1. {FIRST}\n2. {SECOND}",
        f"ICLR 2026\n\n{textwrap.fill(FIRST, 72)}\n\n---\n\n{textwrap.fill(SECOND, 72)}",
    ],
    ids=["plain", "bom", "utf-16", "cp1252", "gzip", "crlf", "cr", "spaces", "numbered", "wrapped"],
)
def test_a_document_reads_the_same_however_it_was_saved(content):
    assert read(content) == [
        Record(abstract=text, listings=[AppearanceEntry("ICLR", 2026)]) for text in (FIRST, SECOND)
    ]


def test_titles_authors_and_a_second_heading():
    records = read(
        f"ICLR 2026\n\n## A Lantern\n{FIRST}\n\nICML 2025 Papers\n\nTitle: Moss\nAuthors: A. Quill\nAbstract: {SECOND}"
    )
    assert [(r.title, r.listings[0].venue, len(r.authors)) for r in records] == [
        ("A Lantern", "ICLR", 0),
        ("Moss", "ICML", 1),
    ]


@pytest.mark.parametrize(
    ("line", "families"),
    [
        ("Ada Quill, Bo van der Reed and Cy Moss Jr.", ["Quill", "van der Reed", "Moss"]),
        ("Quill, Ada; Reed, Bo", ["Quill", "Reed"]),
        ("Quill, A., Reed, B. et al.", ["Quill", "Reed"]),
        ("Zheng S.", ["Zheng"]),
        ("Mei E and Bo Reed", ["E", "Reed"]),
        ("Zheng S, Quill AB, van der Reed B", ["Zheng", "Quill", "van der Reed"]),
    ],
)
def test_lists_of_authors(line, families):
    assert [author.family for author in authors(line)] == families


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ('{"title": "Cut off', "not valid JSON"),
        ("[1]", "not a JSON object"),
        ('{"title": 7}', "Expected `str`, got `int` - at `title`"),
        ('{"title": "T", "year": "soon"}', "year"),
        ('{"name": "T"}', "no title, abstract or link"),
        ('{"title": "T", "format_version": 99}', "format version 99"),
        (json.dumps({"title": "x" * 2001}), "the limit is 2,000"),
    ],
)
def test_a_bad_line_is_refused_alone(line, cause):
    first, refusal, last = read(f'{{"title": "One"}}\n{line}\n\n{{"title": "Two"}}')
    assert (first.title, refusal.place, last.title) == ("One", "line 2", "Two")
    assert cause in refusal.cause


def test_characters_that_no_database_holds_are_dropped():
    assert read(r'{"title": "a\u0000b"}')[0].title == "ab"


def test_a_cut_off_archive_is_refused():
    assert read(gzip.compress(DOCUMENT.encode())[:-40]) == [Refusal("", "the gzip archive is damaged or cut off")]


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: gzip.compress(b"Title,Year\n" + b"A,2020\n" * 6_000_000), "more than 250 times its size"),
        (lambda: "[" * 200_000, "nested too deeply"),
        (lambda: '{"a":' * 200_000, "nested too deeply"),
        (lambda: "<OAI-PMH><record>" + "<a>" * 5000 + "</a>" * 5000 + "</record></OAI-PMH>", "nested more than 100"),
        (lambda: '<!DOCTYPE a [<!ENTITY b "c">]><OAI-PMH><record>&b;</record></OAI-PMH>', "declares entities"),
        (lambda: json.dumps({"title": "T", "abstract": "word " * 30_000}), "the limit is 100,000"),
        (lambda: json.dumps({"title": "T", "authors": ["a" * 20_000]}), "the limit is 10,000"),
        (lambda: '{"x": 1}\n' * 6000, "5,000 records in a row"),
        (lambda: "@misc{a, title={" + "{a} " * 1_100_000 + "}}", "longer than 4,000,000"),
        (lambda: "title,year\n" + "a, " * 1_400_000, "longer than 4,000,000"),
        (lambda: "word\n" * 100_002, "no blank line"),
        (lambda: '@string{a="xx"}' + "\n@string{a=a#a}" * 60 + "\n@misc{k, title=a}", "the limit is 2,000"),
    ],
    ids=[
        "bomb",
        "lists",
        "objects",
        "elements",
        "entities",
        "abstract",
        "name",
        "refusals",
        "entry",
        "row",
        "lines",
        "macros",
    ],
)
def test_what_is_beyond_a_limit_is_refused(make, cause):
    items = read(make())
    assert cause in items[-1].cause
    assert not any(isinstance(item, Record) for item in items)


def test_prose_that_lists_what_a_header_would_is_no_table():
    (record,) = read(
        "We index papers for search, and for each we keep its\ntitle, abstract, authors, and venue\nin one file."
    )
    assert record.abstract.endswith("its title, abstract, authors, and venue in one file.")


def test_abstracts_above_bibtex_are_not_dropped_in_silence():
    notice, record = read(f"{FIRST}\n\n{SECOND}\n\n@misc{{a, title={{One}}}}")
    assert ("was not read" in notice.text, record.title) == (True, "One")
