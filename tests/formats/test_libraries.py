import io
import json
import zipfile

import pytest

from catalog.formats.library import archives
from catalog.formats.library.exports import unpacked
from catalog.formats.library.folders import DiskFolder
from catalog.formats.library.notes import MAX_NOTE_LENGTH, notes_of
from catalog.formats.reading import read
from catalog.formats.record import Notice, Record, Refusal
from catalog.formats.source import Source
from tests.zotero import attachment, collection, item, memo, people, rdf


def items(text, kind=Record):
    return [each for each in read(Source.of_bytes("export", text.encode()), None, True) if isinstance(each, kind)]


def bodies(record):
    return [note.body for note in record.notes if not note.is_arxiv_comment]


def test_rdf_gives_citations_notes_tags_and_files():
    journal = (
        '<bib:Journal rdf:about="urn:issn:1234-5678"><dc:title>Pond Letters</dc:title><prism:volume>6</prism:volume>'
        "<prism:number>4</prism:number><dc:identifier>DOI 10.5555/pond.6</dc:identifier></bib:Journal>"
    )
    in_journal = (
        '<dcterms:isPartOf rdf:resource="urn:issn:1234-5678"/><bib:pages>3–9</bib:pages><dc:date>2021-03-26</dc:date>'
        "<dc:subject><z:AutomaticTag><rdf:value>Ecology</rdf:value></z:AutomaticTag></dc:subject>"
        "<z:citationKey>Quill:ponds</z:citationKey><z:language>en</z:language>"
    )
    in_book = people("editors", "Bo Reed") + (
        "<dcterms:isPartOf><bib:Book><dcterms:isPartOf><bib:Series><dc:title>Small Books</dc:title></bib:Series>"
        "</dcterms:isPartOf><dc:title>All Ferns</dc:title></bib:Book></dcterms:isPartOf><dc:publisher>"
        "<foaf:Organization><vcard:adr><vcard:Address><vcard:locality>Eastmere</vcard:locality></vcard:Address>"
        "</vcard:adr><foaf:name>Harbour Press</foaf:name></foaf:Organization></dc:publisher>"
    )
    extra = "<dc:description>arXiv:2305.90001 [cs]\nCitation Key: moss23</dc:description>"
    notes = {2: "<h1>Idea</h1><p>Try <b>dusk</b>\x0b.</p>", 3: "Comment: 9 pages"}
    export = rdf(
        item(1, "Ponds", more=in_journal, tags=["to read"], notes=notes, files={4: "files/4/a.pdf"}),
        journal,
        item(5, "Ferns", "bookSection", in_book),
        item(6, "Moss", "preprint", extra),
        memo(7, "<p>Of moss</p>", '<dc:relation rdf:resource="#item_6"/>'),
        memo(8, "<p>Of nothing</p>"),
        attachment(9, "files/9/b.pdf"),
        collection(1, "Thesis", "collection_2"),
        collection(2, "Water", "item_1"),
    )
    ponds, ferns, moss = items(export)
    at = ponds.listings[0]
    assert (at.container, at.volume, at.issue, at.pages, at.year, at.month) == (
        "Pond Letters",
        "6",
        "4",
        "3-9",
        2021,
        3,
    )
    assert (ponds.identifiers, ponds.citation_key) == ([("doi", "10.5555/pond.6")], "Quill:ponds")
    assert (ponds.tags, ponds.keywords) == (["to read", "Thesis", "Water"], ["Ecology"])
    assert (bodies(ponds), ponds.attachments) == (["**Idea**\n\nTry **dusk** ."], ["files/4/a.pdf"])
    at = ferns.listings[0]
    assert (at.work_type, at.container, at.series) == ("chapter", "All Ferns", "Small Books")
    assert (at.publisher, at.address, at.editors[0].family) == ("Harbour Press", "Eastmere", "Reed")
    assert (moss.listings[0].venue, moss.identifiers) == ("arXiv", [("arxiv", "2305.90001")])
    assert (moss.citation_key, bodies(moss)) == ("moss23", ["Of moss"])
    loose, standalone, unused = items(export, Notice)
    assert loose.paths == ["files/9/b.pdf"]
    assert standalone.text.startswith("1 standalone note left out")
    assert unused.text.endswith("not used: language")

    cut = export[: export.index("Ferns")]
    assert [record.title for record in items(cut)] == ["Ponds"]
    assert "not valid XML" in items(cut, Refusal)[0].cause
    assert "entities" in items('<!DOCTYPE x [<!ENTITY a "b">]>' + export, Refusal)[0].cause


def test_better_bibtex_json():
    thesis = {
        "itemID": 7,
        "itemType": "thesis",
        "title": "Late Rewards",
        "university": "Eastmere",
        "citationKey": "late",
        "extra": "DOI: 10.5555/late",
        "creators": [{"creatorType": "author", "name": "Pond Team"}, {"creatorType": "translator", "lastName": "Reed"}],
        "tags": [{"tag": "mine"}, {"tag": "Learning", "type": 1}, "old style"],
        "notes": ["<p>One</p>", {"key": "AB12CD34", "note": "<p>Two\u0000</p>"}],
        "attachments": [{"path": "/z/storage/AB12CD35/late.pdf"}],
    }
    collections = {"AAAAAAAA": {"name": "Top", "items": []}, "B": {"name": "Low", "parent": "AAAAAAAA", "items": [7]}}
    export = json.dumps({"collections": collections, "config": {"label": "BetterBibTeX JSON"}, "items": [thesis, 3]})
    [record] = items(export)
    assert (record.listings[0].institution, record.authors[0].family) == ("Eastmere", "Pond Team")
    assert (record.citation_key, record.identifiers) == ("late", [("doi", "10.5555/late")])
    assert (record.tags, record.keywords) == (["mine", "old style", "Top", "Low"], ["Learning"])
    assert (bodies(record), record.attachments) == (["One", "Two"], ["/z/storage/AB12CD35/late.pdf"])
    assert items(export, Notice)[0].text.endswith("translator")
    assert items(export, Refusal)[0].place == "item 2"


def test_long_and_deep_notes_lose_no_words():
    parts = notes_of("<p>a few words</p>" * 3000, "7")
    assert [note.key for note in parts] == ["7", "7 1"]
    assert max(len(note.body) for note in parts) <= MAX_NOTE_LENGTH
    assert sum(note.body.count("a few words") for note in parts) == 3000
    assert notes_of("<div>" * 2000 + "deep")[0].body == "deep"


def test_no_path_leaves_the_folder(tmp_path):
    root = tmp_path / "library"
    (root / "files").mkdir(parents=True)
    for path in (root / "files" / "a b.pdf", tmp_path / "secret.pdf"):
        path.write_bytes(b"x")
    (root / "link.pdf").symlink_to(tmp_path / "secret.pdf")
    (root / "up").symlink_to(tmp_path)
    folder = DiskFolder((), root)
    for path in ("files/a b.pdf", r"C:\ada\files\a b.pdf", "file:///home/files/a%20b.pdf", f"{root}/files/a b.pdf"):
        assert folder.find(path).source.path == root / "files" / "a b.pdf"
    for path in ("../secret.pdf", "files/../../secret.pdf", "%2e%2e/secret.pdf", "link.pdf", "up/secret.pdf"):
        assert folder.find(path)[1:] == (None, True)
    for path in (str(tmp_path / "secret.pdf"), "files", "a\0.pdf", "x" * 999):
        assert not folder.find(path).source


def test_a_zip_is_read_within_limits(monkeypatch):
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("L/L.rdf", rdf(item(1, "Ponds", files={2: "files/2/page.html"})))
        for name in ("L/files/2/page.html", "L/files/2/style.css", "__MACOSX/L/._L.rdf", "../up.pdf"):
            archive.writestr(name, "x")
    source = Source.of_bytes("L.zip", content.getvalue())
    outside, export = unpacked(source)
    assert (export.name, next(read(outside)).cause) == ("L.zip/L/L.rdf", "its path leads out of the zip")
    monkeypatch.setattr(archives, "MAX_MEMBERS", 4)
    assert "more than 4 files" in next(read(unpacked(source)[0])).cause


def test_zoteros_csv_and_ris():
    [row] = items(
        '"Item Type","Title","Publication Title","Notes","File Attachments","Manual Tags"\n'
        '"book","Ponds","","<p>One; or so</p>; <p>Two</p>","C:\\z\\a; b.pdf; C:\\z\\c.html; ","mine; to read"\n'
    )
    assert (bodies(row), row.tags) == (["One; or so", "Two"], ["mine", "to read"])
    assert row.attachments == ["C:\\z\\a; b.pdf", "C:\\z\\c.html"]
    [own] = items(
        "TY  - JOUR\nTI  - Ponds\nL1  - files/4/a.pdf\nN1  - <p>One</p>\nN1  - Comment: 9 pages\nKW  - mine\nER  -"
    )
    assert (bodies(own), own.tags, own.attachments) == (["One"], ["mine"], ["files/4/a.pdf"])
    [found] = items(
        "TY  - JOUR\nTI  - Ponds\nL1  - https://example.org/a.pdf\nN1  - Lore\nKW  - ponds\nDB  - Index\nER  -"
    )
    assert (found.notes, found.tags, found.attachments) == ([], [], [])


@pytest.mark.parametrize(
    ("written", "paths"),
    [
        (
            "Text: full:files/1/a.pdf:application/pdf;Snapshot:files/2/b.html:text/html",
            ["files/1/a.pdf", "files/2/b.html"],
        ),
        (r"PDF:C\:\\ada\\a\; b.pdf:application/pdf", [r"C:\ada\a; b.pdf"]),
        (r":pdfs/a_b.pdf:PDF:https\://example.org/a.pdf;:https\://example.org/b.pdf:URL", ["pdfs/a_b.pdf"]),
        (r":C$\backslash$:/ada/M{\"{u}}ller{\_}1.pdf:pdf", ["C:/ada/Müller_1.pdf"]),
        (r"/ada/a.pdf;C:\ada\b.pdf", ["/ada/a.pdf", r"C:\ada\b.pdf"]),
    ],
)
def test_the_spellings_of_files_in_bibtex(written, paths):
    assert items(f"@misc{{a, title = {{Ponds}}, file = {{{written}}}}}")[0].attachments == paths


def test_notes_and_groups_in_bibtex():
    export = r"""@misc{a, title = {Ponds}, groups = {Thesis, To read}, annote = {Gains 5\% only},
        annote = {Comment: 9 pages}, annote = {Ask Bo}, comment = {See *table 2*}}"""
    [record] = items(export)
    assert (bodies(record), record.tags) == (["Gains 5% only", "Ask Bo", "See *table 2*"], ["Thesis", "To read"])
    assert items(export, Notice) == []
