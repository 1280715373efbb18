"""RIS, MEDLINE, EndNote, Web of Science, RefWorks and DBLP. Every reference here is invented."""

import pytest
from msgspec.structs import replace

from catalog.formats import reading, xml_stream
from catalog.formats.curation import Curation
from catalog.formats.record import AppearanceEntry, Author, Omission, Record
from catalog.formats.source import Source
from catalog.formats.writing.ris import write as write_ris
from tests.formats.reading import outline, read

MEDLINE = """\
PMID- 99100001
OWN - NLM
IS  - 1234-5679 (Electronic)
VI  - 9
IP  - 2
DP  - 2023 Mar 4
TI  - Lantern Routing for
      Sparse Experts.
PG  - 110-9
LID - S0000-0000(23)1 [pii]
LID - 10.5555/qc.2023.1 [doi]
AB  - Tokens crowd.
      AI - is no tag.
FAU - Quill, Mira
AU  - Quill M
FAU - van Tarn, Ole
AU  - van Tarn O
CN  - Lantern Study Group
LA  - eng
JT  - Quiet Computing
MH  - *routing
MH  - experts
"""
ENDNOTE = """\
%0 Journal Article
%A Quill, Mira
%A van Tarn, Ole
%A Lantern Study Group,
%T Lantern Routing for
Sparse Experts
%J Quiet Computing
%V 9
%N 2
%P 110-119
%@ 1234-5679
%D 2023
%8 March 4
%R https://doi.org/10.5555/qc.2023.1
%K routing, experts
%G eng
%X Tokens crowd.
AI - is no tag.
"""
WEB_OF_SCIENCE = """\
FN Clarivate Analytics Web of Science
VR 1.0
PT J
AU Quill, M
   van Tarn, O
AF Quill, Mira
   van Tarn, Ole
CA Lantern Study Group
TI Lantern Routing for
   Sparse Experts
SO Quiet Computing
LA English
DE routing;
   experts
AB Tokens crowd.
   AI - is no tag.
SN 1234-5679
PD MAR 4
PY 2023
VL 9
IS 2
BP 110
EP 119
DI 10.5555/qc.2023.1
ER

EF
"""
REFWORKS = """\
RT Journal Article
A1 Quill,Mira; van Tarn,Ole
A1 Lantern Study Group,
T1 Lantern Routing for Sparse Experts
JF Quiet Computing
YR 2023
FD Mar 4
VO 9
IS 2
SP 110
OP 119
K1 routing
K1 experts
AB Tokens crowd.
AI - is no tag.
SN 1234-5679
LA English
DO 10.5555/qc.2023.1
"""
RIS = """\
TY  - JOUR
AU  - Quill, Mira
AU  - van Tarn, Ole
AU  - Lantern Study Group,
T1  - Lantern Routing for Sparse Experts
JO  - Quiet Computing
JF  - Quiet Computing
Y1  - 2023/03/04/
VL  - 9
IS  - 2
SP  - 110
EP  - 119
SN  - 1234-5679 (ISSN)
KW  - routing
experts
AB  - Tokens crowd.
AI - is no tag.
LA  - English
L3  - 10.5555/qc.2023.1
ER  -
"""
ENDNOTE_RECORD = """\
<record><rec-number>4</rec-number><ref-type name="Journal Article">17</ref-type><contributors><authors>\
<author><style face="normal">Quill, Mira</style></author><author>van Tarn, Ole</author>\
<author>Lantern Study Group,</author></authors></contributors><titles><title><style>Lantern Routing for </style>\
<style face="italic">Sparse</style><style> Experts</style></title></titles>\
<periodical><full-title>Quiet Computing</full-title></periodical><pages>110-119</pages><volume>9</volume>\
<number>2</number><keywords><keyword>routing</keyword><keyword>experts</keyword></keywords>\
<dates><year>2023</year><pub-dates><date>Mar 4</date></pub-dates></dates><isbn>1234-5679</isbn>\
<abstract>Tokens crowd.&#xD;AI - is no tag.</abstract><language>eng</language>\
<electronic-resource-num>10.5555/qc.2023.1</electronic-resource-num></record>"""
TAGGED = {"medline": MEDLINE, "endnote": ENDNOTE, "wos": WEB_OF_SCIENCE, "refworks": REFWORKS, "ris": RIS}
TITLE = "Lantern Routing for Sparse Experts"


def endnote_xml(*records):
    return f'<?xml version="1.0"?><xml><records>{"".join(records)}</records></xml>'


def ris(kind, **tags):
    (record,) = read("\n".join([f"TY  - {kind}", *(f"{tag}  - {value}" for tag, value in tags.items()), "ER  - "]))
    return record


def details(record, names):
    return tuple(getattr(record.listings[0], name) for name in names.split())


@pytest.mark.parametrize(
    ("content", "unused"),
    [
        *zip(TAGGED.values(), ["OWN, LA", "%G", "LA", "LA", "LA"], strict=True),
        (endnote_xml(ENDNOTE_RECORD), "language"),
    ],
    ids=[*TAGGED, "endnote-xml"],
)
def test_one_article_reads_the_same_in_every_format(content, unused):
    record, omission = reading.read(Source.of_bytes("file", content.encode()), with_omissions=True)
    assert (record.title, record.abstract) == (TITLE, "Tokens crowd. AI - is no tag.")
    assert record.authors == [
        Author("Mira Quill", "Quill"),
        Author("Ole van Tarn", "van Tarn"),
        Author("Lantern Study Group", "Lantern Study Group"),
    ]
    assert (record.identifiers[0], record.keywords) == (("doi", "10.5555/qc.2023.1"), ["routing", "experts"])
    assert details(record, "venue year month work_type") == ("Quiet Computing", 2023, 3, "article-journal")
    assert details(record, "volume issue pages issn") == ("9", "2", "110-119", "1234-5679")
    assert isinstance(omission, Omission)
    assert omission.text.endswith(f"not used: {unused}")


@pytest.mark.parametrize("content", TAGGED.values(), ids=TAGGED)
def test_how_a_file_was_saved_or_joined_does_no_harm(content):
    expected = read(content) * 2
    assert read(content + content) == expected
    assert read(f"\ufeff\n\nSaved from a database\n\n{content}\n\ufeff{content}".replace("\n", "\r\n")) == expected
    assert read((content + content).replace("\n", "\n\n")) == expected


@pytest.mark.parametrize("content", TAGGED.values(), ids=TAGGED)
def test_a_broken_reference_gets_its_line(content):
    first = 3 if content is WEB_OF_SCIENCE else 1
    assert outline(content.replace("2023", "20x3").replace("Y1", "PY") + content) == [f"! line {first}", TITLE]
    cut = content.splitlines()[first - 1]
    assert outline(content + cut) == [TITLE, f"! line {len(content.splitlines()) + 1}"]


def test_references_without_their_first_or_last_tag():
    assert outline("%A Quill, M\n%T One\n\n%A Tarn, O\n%T Two\n%0 Book\n\n%T Three\n%0 Book") == ["One", "Two", "Three"]
    assert outline("OWN - ERIC\nTI  - One\n\nOWN - ERIC\nTI  - Two") == ["One", "Two"]
    assert outline("PT J\nTI One\nPT J\nTI Two\nAB It stops he") == ["One", "Two", "! line 3"]


def test_many_authors_do_not_make_a_table():
    assert len(read("%0 Book\n" + "%A Quill, Mira\n" * 50 + "%T One, two")[0].authors) == 50
    assert len(read("PT J\nAU Tarn, O\n" + "   Quill, M\n" * 49 + "TI One, two\nER")[0].authors) == 50


@pytest.mark.parametrize(
    "tags",
    [
        {"DO": "10.5555/a(1)     LK  - https://example.org/resolver"},
        {"DO": "S0000 [pii]\n10.5555/a(1) [doi]"},
        {"DO": "(doi: 10.5555/a(1))"},
        {"DO": "https://doi-org.proxy.example.org/10.5555/a%281%29"},
        {"M3": "doi:10.5555/a(1)"},
        {"DO": "n/a", "L3": "10.5555/a(1)"},
    ],
)
def test_a_doi_among_other_text(tags):
    assert ris("JOUR", TI="T", **tags).identifiers == [("doi", "10.5555/a(1)")]


def test_a_doi_with_a_space_is_not_cut_to_that_of_another_work():
    assert ris("CHAP", TI="T", DO="10.5555/978-3 -030").identifiers == []


def test_what_databases_put_into_spare_tags_is_no_part_of_a_citation():
    record = ris("JOUR", TI="T", JA="Wards", C3="PUBMED 99100002,EMBASE 1", A2="Cited, A., Work, B.", ET="2011/05/11")
    assert details(record, "venue editors edition") == ("Wards", (), "")
    assert record.identifiers == [("pubmed", "99100002")]
    assert record.misread_listing.venue == "PUBMED 99100002,EMBASE 1"


def test_the_details_of_each_type():
    paper = ris("CONF", TI="T", T2="QuietConf", C3="Proceedings of QuietConf", A2="Tarn, Ole", SN="978-3-16-148410-0")
    assert details(paper, "venue container isbn") == ("QuietConf", "Proceedings of QuietConf", "978-3-16-148410-0")
    assert paper.listings[0].editors == (Author("Ole Tarn", "Tarn"),)
    thesis = ris("THES", TI="T", PB="Eastmere", M3="PhD thesis", SP="212")
    assert details(thesis, "work_type institution publisher genre pages") == (
        "thesis",
        "Eastmere",
        "",
        "PhD thesis",
        "",
    )
    assert details(ris("RPRT", TI="T", SN="TR-7"), "issue isbn") == ("TR-7", "")
    assert ris("BOOK", BT="Slow Degrees").title == "Slow Degrees"


def test_a_key_is_kept_and_a_record_number_is_not():
    keys = ["Quill2023", "quill-2023-lantern", "tides", "Quill23:lantern", "QUILL2023"]
    numbers = ["369", "2021-94054-001", "ref12", "RN7", "EJ1234567", "doc:5f3a9c0de4b0aa", "10.5555/a", "to read"]
    assert [ris("JOUR", TI="T", ID=each).citation_key for each in keys + numbers] == keys + [""] * len(numbers)
    assert read(ENDNOTE + "%F ref12")[0].citation_key == "ref12"


def test_the_anthologys_endnote_file_has_its_proceedings_as_a_series():
    (record,) = read("%0 Conference Proceedings\n%T T\n%Y Tarn, Ole\n%S Proceedings of Quiet Translation\n%D 2023")
    assert details(record, "venue series") == ("Proceedings of Quiet Translation", "")
    assert record.listings[0].editors == (Author("Ole Tarn", "Tarn"),)


def test_an_old_medline_record_and_a_chapter():
    (record,) = read("PMID- 991\nTI  - Care in the U.S.\nBTI - Ward Notes\nAU  - de Tarn ABC\nAU  - Quill E Jr")
    assert (record.title, [author.family for author in record.authors]) == ("Care in the U.S.", ["de Tarn", "Quill"])
    assert details(record, "work_type venue") == ("chapter", "Ward Notes")


def test_a_broken_record_in_a_library_on_one_line():
    broken = ENDNOTE_RECORD.replace("Tokens", "R & D")
    assert outline(endnote_xml(ENDNOTE_RECORD, broken, ENDNOTE_RECORD)) == [TITLE, "! line 1, record 2", TITLE]


@pytest.mark.parametrize("length", [7, 64, 1000])
def test_a_library_on_one_line_may_be_longer_than_a_record_may(monkeypatch, length):
    content = endnote_xml(*[ENDNOTE_RECORD] * 20)
    expected = read(content)
    monkeypatch.setattr(xml_stream, "_PIECE_LENGTH", length)
    monkeypatch.setattr(xml_stream, "MAX_RECORD_LENGTH", len(content) // 2)
    assert (len(expected), read(content)) == (20, expected)


def test_a_persons_page_at_dblp():
    paper, preprint, notice = read("""<?xml version="1.0"?><!DOCTYPE dblp SYSTEM "dblp.dtd">
<dblpperson name="Mira Quill 0002"><person key="homepages/1/1"><author>Mira Quill 0002</author></person>
<r><inproceedings key="conf/qc/Q23"><author pid="1/1">Mira Quill 0002</author><author>J&ouml;rg M&uuml;hl</author>
<title>Ferns &amp; <i>Moss</i>.</title><pages>1-9</pages><year>2023</year><booktitle>QC (1)</booktitle>
<ee type="oa">https://doi.org/10.5555/QC.1</ee><url>db/conf/qc/qc2023.html#Q23</url></inproceedings></r>
<r><article publtype="informal" key="journals/corr/abs-2203-90002"><title>Frozen?</title><year>2022</year>
<volume>abs/2203.90002</volume><journal>CoRR</journal></article></r>
<r><proceedings key="conf/qc/2023"><title>Proceedings</title></proceedings></r>
</dblpperson>""")
    assert (paper.title, paper.authors) == (
        "Ferns & Moss",
        [Author("Mira Quill", "Quill"), Author("Jörg Mühl", "Mühl")],
    )
    assert details(paper, "venue work_type pages") == ("QC", "paper-conference", "1-9")
    assert (paper.identifiers, paper.links) == ([("doi", "10.5555/qc.1")], ["https://dblp.org/rec/conf/qc/Q23"])
    assert (preprint.identifiers, details(preprint, "venue volume")) == ([("arxiv", "2203.90002")], ("arXiv", ""))
    assert notice.text.endswith("left out: 1")


def test_a_search_at_dblp():
    (record,) = read("""<result><query>q</query><hits total="1"><hit id="1"><info>
<authors><author pid="1/1">Mira Quill 0002</author></authors><title>Tides.</title><venue>Harb. Sci.</venue>
<volume>9</volume><year>2021</year><type>Journal Articles</type><doi>10.5555/HS.7</doi></info>
<url>URL#1</url></hit></hits></result>""")
    assert (record.title, record.authors[0].name, record.identifiers) == (
        "Tides",
        "Mira Quill",
        [("doi", "10.5555/hs.7")],
    )
    assert details(record, "venue year work_type volume") == ("Harb. Sci.", 2021, "article-journal", "9")


@pytest.mark.parametrize(
    ("work_type", "more"),
    [
        (
            "article-journal",
            {"publisher": "Harbour Press", "issn": "1234-5679 (print)", "link": "https://example.org/a"},
        ),
        ("paper-conference", {"series": "Quiet Notes", "address": "Eastmere", "isbn": "0 521 00000 1"}),
        ("chapter", {"chapter": "3", "edition": "2nd", "note": "In Dutch"}),
        ("book", {"publisher": "Harbour Press"}),
        ("thesis", {"institution": "Eastmere", "genre": "PhD thesis"}),
        ("webpage", {"accessed": "2024-05-06"}),
    ],
)
def test_the_ris_that_we_write_reads_back_whole(work_type, more):
    listing = AppearanceEntry("QC", 2023, work_type=work_type, container="Quiet Computing", volume="9", issue="2")
    listing = replace(listing, pages="110-9", month=3, day=4, editors=(Author("Ole Tarn", "Tarn"),), **more)
    record = Record(title="T", authors=[Author("Mira Quill", "Quill")], listings=[listing], has_more_authors=True)
    record.curation = Curation(id="k3f9x2", citation_key="quill23")
    (again,) = read("".join(write_ris([record])))
    assert (again.listings, again.authors, again.has_more_authors) == ([listing], record.authors, True)
