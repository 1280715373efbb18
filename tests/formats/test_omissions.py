"""An import names the fields that it did not use, and the DOIs that it could not read."""

import json

import pytest

from catalog.formats import json_lines
from catalog.formats.unused import MAX_DOIS
from tests.formats.reading import omissions, outline, read


def lines(*objects):
    return "\n".join(map(json.dumps, objects))


@pytest.mark.parametrize(
    ("paper", "names"),
    [
        (
            {"Paper Title": "T", "Year": 2020, "grant": "X", "cited": 0, "a": " ", "b": [], "c": {"d": None}},
            "grant, cited",
        ),
        ({"title": "T", "link": "https://a.example", "pdf": "https://b.example", "summary": "S"}, "pdf, summary"),
        ({"id": "1", "content": {"title": "T", "tldr": "Short", "demo_url": ""}}, "content.tldr, id"),
        (
            {"id": "AbC123", "number": 4, "content": {"title": {"value": "T"}, "TLDR": {"value": "S"}}},
            "content.TLDR, number",
        ),
        ({"name": "T", "eventtype": "Poster", "room_name": "A", "topic": "B"}, "room_name, topic"),
        (
            {"id": "2403.99901", "title": "T", "categories": "cs", "submitter": "A", "doi": None},
            "categories, submitter",
        ),
        ({"paperId": "a" * 40, "title": "T", "citationCount": 3, "tldr": {"text": "S"}}, "citationCount, tldr"),
        ({"title": "T", "authorships": [], "language": "en", "is_retracted": True}, "language, is_retracted"),
        ({"title": "T", "url_abs": "https://a.example", "tasks": ["A"], "methods": [{"name": "B"}]}, "tasks, methods"),
        ({"title": "T", "track": "main", "status": "Poster", "venue": "ICLR", "aff": "A"}, "track, aff"),
    ],
)
def test_filled_fields_are_named_once(paper, names):
    assert omissions(lines(paper, paper)) == [f"these fields were not used: {names}"]
    assert outline(lines(paper, paper)) == ["T", "T"]


def test_a_field_that_only_a_late_record_fills():
    papers = [{"paperId": "a" * 40, "title": "T", "tldr": tldr} for tldr in (None, None, "S")]
    assert omissions(lines(*papers)) == ["this field was not used: tldr"]


def test_what_the_user_ignores_and_our_own_export_are_not_named():
    content = lines({"title": "T", "grant": "X"})
    assert omissions(content, columns="grant=ignore") == []
    assert omissions("".join(json_lines.write(read(content)))) == []


def test_the_notice_stays_short_and_printable():
    (notice,) = omissions(lines(*({"title": "T", f"\x1b[2J{n}" + "x" * 200: 1} for n in range(500))))
    assert (len(notice) < 1000, notice.isprintable(), notice.endswith("… and more")) == (True, True, True)


def test_xml():
    author = "<author><name>A B</name><affiliation>C</affiliation></author>"
    atom = f'<feed><entry><id>arxiv.org/abs/2403.99901</id><category term="cs"/><comment/>{author}</entry></feed>'
    assert omissions(atom) == ["these fields were not used: category, author/affiliation"]
    paper = '<paper id="1"><title>T</title><pages>1-2</pages><award>Best</award></paper>'
    acl = f'<collection id="2024.a"><volume id="1"><meta><doi>10.5555/a</doi></meta>{paper}</volume></collection>'
    assert omissions(acl) == ["these fields were not used: meta/doi, award"]
    assert omissions(acl.removesuffix("</volume></collection>")) == omissions(acl)


def test_a_doi_that_cannot_be_read():
    dois = ["https://doi.org/10.5555/A", "10.55/short", "N/A", "-"]
    assert omissions(lines(*({"title": "T", "doi": doi} for doi in dois))) == [
        'line 2: the DOI "10.55/short" could not be read, and was left out'
    ]
    many = omissions(lines(*[{"title": "T", "doi": "see page 4"}] * 100))
    assert many[MAX_DOIS:] == ["80 more DOIs could not be read"]
