import json

import pytest

from catalog.formats.record import AppearanceEntry
from tests.formats.reading import outline, read

PAPERS = [
    {"title": title, "authors": [{"name": "Ada Quill"}, {"name": "Bo Reed"}]} for title in ("One", "Two", "Three")
]
COPILOT = {
    "id": "paper722",
    "title": "T",
    "status": "Reject",
    "site": "",
    "author": "A. Quill;B. Reed;A. Quill;B. Reed",
}


@pytest.mark.parametrize("indent", [None, 2])
@pytest.mark.parametrize(
    "document",
    [
        PAPERS,
        {"meta": {"title": "A search"}, "results": PAPERS},
        {"2024": PAPERS},
        dict(zip("abc", PAPERS, strict=True)),
    ],
    ids=["list", "reply", "unknown wrapper", "keyed"],
)
def test_papers_are_found_however_they_are_wrapped(document, indent):
    assert outline(json.dumps(document, indent=indent)) == ["One", "Two", "Three"]


@pytest.mark.parametrize(("indent", "place"), [(None, "line 1, record 2"), (2, "line 13")])
@pytest.mark.parametrize("fault", ['"Two', '"Two" oops', "{", '"T"wo"'])
def test_a_broken_element_is_refused_alone(fault, indent, place):
    assert outline(json.dumps(PAPERS, indent=indent).replace('"Two"', fault)) == ["One", f"! {place}", "Three"]


NAMES = ["Mei DU", "Kit NG", "Arjun K", "Praveen AP"]


@pytest.mark.parametrize(
    ("paper", "families"),
    [
        (COPILOT | {"author": ";".join(NAMES)}, ["DU", "NG", "Arjun", "Praveen"]),
        ({"cdate": 1, "content": {"title": "T", "authors": NAMES}}, ["DU", "NG", "Arjun", "Praveen"]),
        ({"name": "T", "eventtype": "Poster", "authors": NAMES}, ["DU", "NG", "Arjun", "Praveen"]),
        ({"title": "T", "authors": ["Zheng SL", "Quill AE"]}, ["Zheng", "Quill"]),
    ],
    ids=["Paper Copilot", "OpenReview", "programme", "plain"],
)
def test_two_capitals_are_a_family_name_where_given_names_come_first(paper, families):
    assert [author.family for author in read(json.dumps([paper]))[0].authors] == families


def test_a_file_that_is_cut_off_gives_what_it_has():
    *records, refusal = read(json.dumps(PAPERS, indent=1)[:-40])
    assert ([record.title for record in records], "cut off" in refusal.cause) == (["One", "Two"], True)
    assert "cut off" in read(json.dumps(PAPERS)[:-1])[-1].cause


def test_values_larger_than_the_buffer_and_two_thousand_authors():
    crowd = {"title": "Crowd", "authors": [{"name": f"Ada Quill{n}", "note": "x" * 300} for n in range(2000)]}
    for content in (json.dumps([crowd, PAPERS[0]], indent=1), f"{json.dumps(crowd)}\n{json.dumps(PAPERS[0])}"):
        assert [len(record.authors) for record in read(content)] == [2000, 2]


def test_paper_copilot_takes_its_edition_from_the_name_of_the_file():
    (record,) = read(json.dumps([COPILOT | {"rating": "3;5"}]), name="lists/nips2018.json.gz")
    assert record.listings == [AppearanceEntry("NeurIPS", 2018, "rejected", (3, 5))]
    assert ([author.family for author in record.authors], record.identifiers) == (["Quill", "Reed"], [])
    assert "--venue" in read(json.dumps([COPILOT]), name="download.json")[-1].text


def test_a_chapters_doi_with_a_stray_space():
    (record,) = read(
        json.dumps([COPILOT | {"doi": "https://books.example/chapter/10.5555/978-3-031-00000-4 _39"}]), "a2020"
    )[:1]
    assert record.identifiers == [("doi", "10.5555/978-3-031-00000-4_39")]


@pytest.mark.parametrize(
    ("venue", "venueid", "decision"),
    [
        ("ICLR 2025 Spotlight", "ICLR.cc/2025/Conference", "spotlight"),
        ("Submitted to ICLR 2025", "ICLR.cc/2025/Conference/Rejected_Submission", "rejected"),
        ("ICLR 2025 Conference Withdrawn Submission", "ICLR.cc/2025/Conference/Withdrawn_Submission", "withdrawn"),
        ("ICLR 2025 Conference Submission", "ICLR.cc/2025/Conference/Submission", ""),
    ],
)
def test_an_openreview_note_without_its_replies(venue, venueid, decision):
    content = {name: {"value": value} for name, value in {"title": "T", "venue": venue, "venueid": venueid}.items()}
    (record,) = read(json.dumps({"notes": [{"id": "AbC123xyz0", "forum": "AbC123xyz0", "content": content}]}))
    assert (record.listings, record.identifiers) == (
        [AppearanceEntry("ICLR", 2025, decision)],
        [("openreview", "AbC123xyz0")],
    )


def test_a_publishers_tags_go_and_an_authors_stay():
    item = {
        "type": "article",
        "DOI": "10.5555/a",
        "title": "<i>E. coli</i> &amp; the <mask> token",
        "abstract": "<jats:p>Hi</jats:p>",
    }
    (record,) = read(json.dumps([item]))
    assert (record.title, record.abstract) == ("E. coli & the <mask> token", "Hi")


@pytest.mark.parametrize("frame", ["```json\n{}\n```", "// exported today\n{}", "# papers\n{}\n# end"])
def test_remarks_around_the_json(frame):
    for content in (json.dumps({"results": PAPERS}, indent=1), "\n".join(map(json.dumps, PAPERS))):
        assert outline(frame.format(content)) == ["One", "Two", "Three"]


def test_json_under_a_line_of_prose_is_never_taken_for_abstracts():
    assert outline(f"Here are the papers that you asked for.\n{json.dumps(PAPERS, indent=1)}") == ["! "]


@pytest.mark.parametrize(
    ("link", "date", "years"),
    [
        ("https://arxiv.org/pdf/1708.04896v2.pdf", None, [2017]),
        ("https://arxiv.org/abs/1708.04896", "2018-02-01", [2018]),
        ("https://arxiv.org/abs/cs/0309136", None, []),
        ("https://papers.example/1708.04896", None, []),
    ],
)
def test_an_undated_row_of_an_evaluation_table_takes_the_year_of_its_arxiv_id(link, date, years):
    row = {"paper_title": "Heron", "paper_url": link, "paper_date": date, "metrics": {"Accuracy": "91%"}}
    (record,) = read(json.dumps([{"task": "Wading", "datasets": [{"dataset": "Marsh", "sota": {"rows": [row]}}]}]))
    assert [listing.year for listing in record.listings] == years
