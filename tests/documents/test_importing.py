import gzip
import io
import sys

import pytest
from django.core.management import CommandError, call_command
from reportlab.lib.pdfencrypt import StandardEncryption

from catalog.formats.pdf_files import PdfFile
from catalog.models import ChangeSet, Document, DoubtfulPair, Paper, PaperTable
from catalog.pdf import limits
from catalog.pdf.children import Children
from catalog.pdf.layout import BadPdf, Header
from catalog.services.documents.versions import remove_document
from catalog.services.history import change_set
from catalog.services.importing.attaching import attach_pdf
from tests.documents.files import digest, drawing, import_pdfs, scan, stored
from tests.papers import command, import_records
from tests.pdfs import ABSTRACT, AUTHORS, TITLE, paper_pdf
from tests.people import edit, merge, undo

pytestmark = pytest.mark.django_db

V1, V2, V3 = (paper_pdf(stamp=f"1802.99901v{version}") for version in (1, 2, 3))


def main_pdf():
    return Document.objects.get(is_current=True).sha256


def test_a_pdf_becomes_a_paper_once_and_that_can_be_undone(store, curator):
    assert str(import_pdfs(V1, dry_run=True)) == "1 created, 0 updated, 0 unchanged, 0 refused"
    assert (Paper.objects.count(), stored(store)) == (0, [])

    assert str(import_pdfs(V1, gzip.compress(V1))) == "1 created, 0 updated, 1 unchanged, 0 refused"
    paper, action = Paper.objects.get(), ChangeSet.objects.first()
    assert (paper.title, paper.abstract, [author["name"] for author in paper.authors]) == (TITLE, ABSTRACT, [*AUTHORS])
    assert (str(paper.identifiers.get()), str(paper.venue), paper.year) == ("arXiv 1802.99901", "arXiv", 2018)
    own = paper.tables.get(number="1").results.get(written="84.6")
    assert (own.is_own, str(own.benchmark), stored(store)) == (True, "SQuAD", [digest(V1)])

    assert str(import_pdfs(V1)) == "0 created, 0 updated, 1 unchanged, 0 refused"
    assert ChangeSet.objects.first() == action
    undo(curator, action)
    assert (Paper.objects.count(), Document.objects.count(), PaperTable.objects.count()) == (0, 0, 0)

    import_pdfs(V1, extract=False)
    assert not PaperTable.objects.exists()
    assert "PDFs: 1 updated, 0 unchanged" in command("extract")
    assert PaperTable.objects.count() == 2


@pytest.mark.parametrize(
    "record",
    [
        {"title": "An Earlier Name", "authors": ["A. Quill"], "url": "arxiv.org/abs/1802.99901", "year": 2019},
        {"title": TITLE.lower()},
        {"title": "An Earlier Name", "abstract": ABSTRACT.replace("single", "rainy"), "venue": "ACL", "year": 2019},
    ],
    ids=["stamp", "title", "abstract"],
)
def test_a_pdf_finds_its_paper_and_only_fills_gaps(record):
    import_records(record, extract=False)
    assert str(import_pdfs(V1, extract=False)) == "0 created, 1 updated, 0 unchanged, 0 refused"
    paper = Paper.objects.get()
    assert (paper.title, paper.year, paper.texts.count()) == (record["title"], record.get("year", 2018), 1)
    assert paper.abstract == record.get("abstract", ABSTRACT)
    assert [author["name"] for author in paper.authors] == record.get("authors", [*AUTHORS])


def test_another_paper_of_the_same_title_is_left_to_a_curator():
    import_records({"title": TITLE, "authors": ["Cy Alder"], "abstract": "Wading birds are counted."}, extract=False)
    import_pdfs(V1, extract=False)
    assert (Paper.objects.count(), DoubtfulPair.objects.count()) == (2, 1)


def test_what_was_read_off_a_pdf_gives_way_to_one_record_but_a_persons_edit_does_not(curator):
    import_pdfs(V1, extract=False)
    edit(curator, Paper.objects.get(), authors=[{"name": "Ada Q. Quill", "family": "Quill"}])
    # Neither is of the leading appearance, and a title in other letters would be no news.
    better = {"title": TITLE.lower(), "abstract": f"{ABSTRACT} Try it.", "authors": ["A. Quill"], "venue": "X"}
    import_records(better | {"year": 2001}, better | {"title": TITLE.title(), "year": 2002}, extract=False)
    paper = Paper.objects.get()
    assert (paper.title, paper.abstract) == (better["title"], better["abstract"])
    assert paper.authors[0]["name"] == "Ada Q. Quill"


@pytest.mark.parametrize(
    ("listings", "venues"),
    [
        ([{"venue": "ACL"}, {"venue": "TACL"}], ["ACL 2019", "TACL 2019"]),
        ([{"venue": "arXiv"}], ["ICLR 2021", "arXiv 2019"]),
        ([{"venue": "ACL", "decision": "rejected"}], ["ICLR 2021", "ACL 2019"]),
    ],
)
def test_a_record_corrects_a_pdfs_venue_once_but_a_preprint_or_a_rejection_stands_beside_it(listings, venues):
    import_pdfs(paper_pdf(imprint="Published as a conference paper at ICLR 2021"), extract=False)
    import_records(*({"title": TITLE, "abstract": ABSTRACT, "year": 2019, **at} for at in listings), extract=False)
    assert [f"{at.venue} {at.year}" for at in Paper.objects.get().appearances.order_by("pk")] == venues


def test_a_header_follows_the_main_pdf_until_a_record_or_a_merge_gives_a_better_one():
    revised = ABSTRACT.replace("84.6", "85.1")
    second = paper_pdf(abstract=revised, authors=[*AUTHORS, "Cy Alder"], stamp="1802.99901v2")
    poster = paper_pdf(authors=AUTHORS[:1], tables=(), references=(), size=(1200, 842))
    import_pdfs(V1, second, paper_pdf(abstract=f"{ABSTRACT} Old.", stamp="1802.99901v1"), poster, extract=False)
    paper = Paper.objects.get()
    assert (paper.abstract, len(paper.authors), paper.documents.count()) == (revised, 3, 4)
    assert main_pdf() == digest(second)

    import_records({"title": "Its Final Name", "abstract": "Wading birds are counted."}, extract=False)
    merge(paper, Paper.objects.exclude(pk=paper.pk).get())
    import_pdfs(V3, extract=False)
    paper = Paper.objects.get()
    assert (paper.title, paper.abstract, len(paper.authors)) == ("Its Final Name", "Wading birds are counted.", 2)


def test_a_file_without_tables_and_references_gets_a_notice():
    [notice] = import_pdfs(paper_pdf(tables=(), references=()), dry_run=True).notices
    assert "may be no paper" in str(notice)


def test_only_a_newer_version_displaces_the_main_pdf(curator):
    supplement = paper_pdf(title=f"Supplementary Material for {TITLE}", abstract="More of it.")
    import_pdfs(supplement, V2, V1, paper_pdf(title=f"{TITLE}: Appendix"), extract=False)
    assert (Paper.objects.get().title, Document.objects.count(), main_pdf()) == (TITLE, 4, digest(V2))
    import_pdfs(V3, extract=False)
    assert main_pdf() == digest(V3)
    undo(curator)
    assert main_pdf() == digest(V2)


@pytest.mark.any_database
def test_each_bad_file_gets_a_line_and_the_rest_go_on(tmp_path, store, monkeypatch):
    monkeypatch.setattr(limits, "MAX_SIZE", 100_000)
    good = paper_pdf(password=StandardEncryption("", "owner", canCopy=0))
    bad = {
        "cut off": V1[:-300],
        "damaged": b"%PDF-1.4 startxref",
        "encrypted": paper_pdf(password="secret"),
        "larger than": V1 + b" " * 100_000,
        "501 pages": drawing(b"", pages=501),
        "a scan": scan(),
        "a web page": b"<!DOCTYPE html>\n<html><body><p>Please sign in to download this article.</p></body></html>",
    }
    (folder := tmp_path / "papers").mkdir()
    for number, content in enumerate(bad.values()):
        (folder / f"{number}.pdf").write_bytes(content)
    (folder / "no extension").write_bytes(good)
    output, errors = io.StringIO(), io.StringIO()
    with pytest.raises(CommandError):
        call_command("import_seeds", folder, "--no-extract", "-v0", stdout=output, stderr=errors)
    lines = sorted(errors.getvalue().splitlines())
    assert [line for cause, line in zip(bad, lines, strict=True) if cause not in line] == []
    assert (Paper.objects.get().title, stored(store)) == (TITLE, [digest(good)])


@pytest.mark.any_database
@pytest.mark.skipif(sys.platform != "linux", reason="only Linux limits a process's memory")
def test_a_child_is_held_to_its_time_and_memory_and_then_replaced(tmp_path, monkeypatch):
    (heavy := tmp_path / "heavy.pdf").write_bytes(drawing(b"0 0 9 9 re f " * 1_000_000))
    (good := tmp_path / "good.pdf").write_bytes(V1)
    children = Children(1)
    monkeypatch.setattr(limits, "MAX_MEMORY", 200_000_000)
    with pytest.raises(BadPdf, match="memory"):
        children.ask("layout", heavy)
    (long := tmp_path / "long.pdf").write_bytes(drawing(b"0 0 9 9 re f " * 2000, pages=200))
    assert children.ask("layout", long)  # whose pages would not all fit at once
    monkeypatch.setattr(limits, "SECONDS_TO_READ", 0.02)
    with pytest.raises(BadPdf, match=r"takes more than 0\.02 s"):
        children.ask("layout", heavy)
    assert children.ask("picture", good, 2).startswith(b"\x89PNG")
    with pytest.raises(BadPdf, match="no page 4"):
        children.ask("words", good, 4)
    children.close_idle()


def test_a_removed_pdf_stays_out_and_an_undo_does_not_take_it_from_its_new_paper(lantern, curator):
    import_pdfs(V1, extract=False)
    with change_set("Removed", curator) as removal:
        remove_document(removal, Document.objects.get())
    assert "a curator removed this PDF" in str(import_pdfs(V1, extract=False).notices[0])
    with change_set("Added", curator) as changes:
        attach_pdf(changes, lantern, PdfFile(digest(V1), "heron.pdf", len(V1), 3, Header()))
    undo(curator, removal.change_set)
    assert Document.objects.get().paper == lantern


def test_a_venue_loses_its_year_but_keeps_its_bracket():
    header = Header("Herons Wait", venue="4th Marsh Workshop (MW-IV 2024)", year=2024)
    [listing] = PdfFile("0" * 64, "heron.pdf", 1, 1, header).record().listings
    assert (listing.venue, listing.year) == ("4th Marsh Workshop (MW-IV)", 2024)
