"""What programs really write, beyond what their formats promise. Every reference here is invented."""

import json

import pytest

from catalog.formats.capitals import in_title_case
from catalog.formats.record import AppearanceEntry
from catalog.formats.writing.citation import citation_of
from tests.formats.reading import omissions, read


@pytest.mark.parametrize(
    "name",
    [
        "IEEE Transactions on Moss and Fern Growth",
        "Quiet Review A",
        "Ferns & Mosses Section A-Growth of Spores",
        "Proceedings of the 17th Conference on 3D Moss (COMO 2022), Pt II",
        "Moss: The Children's Journal",
        "BMC Lanterns",
        "QuiCo Letters",
    ],
)
def test_a_name_in_capitals(name):
    assert in_title_case(AppearanceEntry(container=name.upper()), ["QuiCo Lett."]).container == name


@pytest.mark.parametrize(
    "content",
    [
        "PT B\nAF Quill, M., V\nTI Spores\nSO THE BOOK OF MOSS\nDT Article; Book Chapter\nPU FERN PRESS\nER",
        "PT\tAF\tTI\tSO\tDT\tPU\nB\tQuill, M., V\tSpores\tTHE BOOK OF MOSS\tArticle; Book Chapter\tFERN PRESS",
    ],
)
def test_a_chapter_at_web_of_science(content):
    (record,) = read(content)
    at = citation_of(record).details
    assert (at.work_type, at.container, at.publisher) == ("chapter", "The Book of Moss", "Fern Press")
    assert [(author.name, author.family) for author in record.authors] == [("M. V Quill", "Quill")]


@pytest.mark.parametrize(
    ("venue", "volume", "issue", "work_type"),
    [
        ("Quiet Reports", "", "", "article-journal"),
        ("Proceedings of the Moss Society", "3", "2", "article-journal"),
        ("Proceedings of Moss Days", "3", "", "paper-conference"),
        ("Advances in neural information processing systems", "30", "", "paper-conference"),
        ("MOSS", "", "", "paper-conference"),
    ],
)
def test_a_table_without_types(venue, volume, issue, work_type):
    (record,) = read(f"Title,Journal,Volume,Issue,Covidence #\nSpores,{venue},{volume},{issue},#1")
    assert (record.listings[0].work_type, citation_of(record).details.work_type) == ("", work_type)


def test_web_of_sciences_ris_has_institutions_in_c3():
    (record,) = read("TY  - CPAPER\nTI  - Spores\nT2  - MOSS DAYS\nC3  - Eastmere\nPU  - IEEE\nAN  - WOS:1\nER  -")
    assert (record.listings[0].container, record.listings[0].publisher) == ("Moss Days", "IEEE")


def test_rayyan_leaves_tags_and_lists_in_its_cells():
    (record,) = read(
        "key,title,journal,issn,authors,location,doi\n"
        'rayyan-1,Spores,Moss,"[""1234-5679"", ""2345-6787""]",,"M. Quill, Eastmere",10.5555/a     LK  - https://a.org/b'
    )
    assert (record.identifiers, record.links) == ([("doi", "10.5555/a")], [])
    assert (record.listings[0].issn, record.listings[0].address) == ("1234-5679, 2345-6787", "")


def test_names_from_refworks():
    (record,) = read("Authors, Primary\tTitle Primary\nvan den Tarn,null;van Quill,Mira,D.\tSpores")
    assert [(author.name, author.family) for author in record.authors] == [
        ("van den Tarn", "van den Tarn"),
        ("Mira D. van Quill", "van Quill"),
    ]


def test_dblps_json_leaves_out_whole_volumes():
    infos = [{"title": "Moss Days 2023", "type": "Editorship"}, {"title": "Spores.", "type": "Journal Articles"}]
    paper, notice = read(json.dumps({"result": {"hits": {"hit": [{"info": info} for info in infos]}}}))
    assert (paper.title, notice.text) == ("Spores", "whole volumes of proceedings are no papers, and were left out: 1")


def test_titles_in_endnotes_xml():
    titles = ['<style>A 10</style><style face="superscript">3</style><style> Gain</style>', "&lt;On Moss.pdf&gt;"]
    records = "".join(f"<record><titles><title>{title}</title></titles></record>" for title in titles)
    assert [record.title for record in read(f"<xml><records>{records}</records></xml>")] == ["A 10³ Gain", "On Moss"]


def test_zoteros_dates_and_extra():
    common = {"title": "Spores", "date": "2023-05-04", "accessDate": "2024-01-02T09:00:00Z"}
    link = {"linkMode": "linked_url", "url": "https://arxiv.org/abs/2305.90001"}
    article = {"itemType": "journalArticle", "extra": "Publisher: Fern Press", "attachments": [link]}
    content = json.dumps({"items": [common | {"itemType": "webpage"}, common | article]})
    found = [(at.day, at.accessed, at.publisher) for record in read(content) for at in record.listings]
    assert found == [(4, "2024-01-02", ""), (None, "", "Fern Press")]
    assert omissions(content) == ["these fields were not used: accessDate, attached links to pages of papers"]
