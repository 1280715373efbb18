"""Adding, fetching, opening and removing PDFs, by the pages and the admin."""

from dataclasses import replace
from itertools import pairwise

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client

from catalog.models import BackgroundJob, Document, Paper, PaperTable
from catalog.pdf import limits
from catalog.services.lookup import pdfs
from tests.admin.imports import press, shown, work
from tests.documents.files import add_on_page, digest, import_pdfs, scan, stored
from tests.pages import form_values, texts
from tests.papers import conference, import_text
from tests.pdfs import paper_pdf
from tests.people import client_of, member, undo
from tests.replay import replaying

pytestmark = [pytest.mark.django_db(transaction=True), pytest.mark.any_database]

HERON = paper_pdf(stamp="1802.99901v1")


def told(client, reply):
    work()
    return " ".join(texts(client.get(reply.url), "#pdf-job, .toasts"))


def test_a_reviewer_adds_a_pdf_and_a_curator_removes_it(lantern, mossgate, as_reviewer, as_curator, curator, store):
    large = HERON.replace(b"startxref", b"\n" * 3_000_000 + b"startxref")  # more than any other form may send
    assert add_on_page(client_of(member("rita", "reader")), lantern, large).status_code == 400
    token = form_values(as_reviewer.get(lantern.get_absolute_url()), "[data-takes-dropped]")["csrfmiddlewaretoken"]
    replies = [add_on_page(as_reviewer, lantern, large, csrfmiddlewaretoken=token) for _ in range(2)]
    assert (BackgroundJob.objects.count(), replies[0].url) == (1, replies[1].url)
    assert "Reading the PDF" in as_reviewer.get(lantern.get_absolute_url()).text
    assert "its first page has another title" in told(as_reviewer, replies[0])
    assert texts(as_reviewer.get(replies[0].url), "#pdf-job a") == ["Undo"]
    assert (lantern.tables.count(), lantern.identifiers.count(), Paper.objects.count()) == (2, 1, 2)

    assert "already the PDF of “Lantern" in told(as_reviewer, add_on_page(as_reviewer, mossgate, large))
    assert "not a PDF" in told(as_reviewer, add_on_page(as_reviewer, mossgate, b"Notes"))
    assert "encrypted" in told(as_reviewer, add_on_page(as_reviewer, mossgate, paper_pdf(password="secret")))
    assert "people can open it" in told(as_reviewer, add_on_page(as_reviewer, lantern, scan()))
    assert lantern.documents.get(is_current=True).sha256 == digest(large)
    assert stored(store) == sorted([digest(large), digest(scan())])

    removal = (f"{lantern.get_absolute_url()}pdfs/", {"remove": digest(large)})
    assert as_reviewer.post(*removal).status_code == 403
    as_curator.post(*removal)
    assert (lantern.documents.count(), lantern.tables.count(), lantern.references.count()) == (1, 0, 0)
    undo(curator)
    assert (lantern.documents.get(is_current=True).sha256, lantern.tables.count()) == (digest(large), 2)


def test_only_members_open_a_pdf_unless_that_is_opened(as_reviewer, settings, store):
    import_pdfs(HERON, extract=False)
    Document.objects.update(name='a"\r\nb.html')
    address, settings.PUBLIC_READING = f"/pdfs/{digest(HERON)}.pdf", True
    assert Client().get(address).url.startswith("/sign-in/")
    reply = as_reviewer.get(address)
    assert (b"".join(reply.streaming_content), reply["Content-Type"]) == (HERON, "application/pdf")
    assert reply["Content-Disposition"] == r'inline; filename="a\"__b.html.pdf"'
    assert (reply["X-Content-Type-Options"], reply["Cache-Control"]) == ("nosniff", "private, no-cache")
    settings.PUBLIC_PDFS = True
    assert Client().get(address, headers={"If-None-Match": reply["ETag"]}).status_code == 304
    next(store.rglob("*.pdf")).unlink()
    assert "missing from the storage" in as_reviewer.get(address).text


def test_the_admin_previews_pdfs_and_keeps_only_what_is_confirmed(as_curator, store):
    def preview():
        uploads = [SimpleUploadedFile("heron.pdf", HERON), SimpleUploadedFile("scan.pdf", scan())]
        address = as_curator.post("/admin/catalog/import/add/", {"uploads": uploads}).url
        work()
        return address

    address = preview()
    assert "is a scan" in shown(as_curator, address)
    press(as_curator, address, "discard")
    assert (Paper.objects.count(), stored(store)) == (0, [])
    press(as_curator, preview(), "confirm")
    assert (Document.objects.get().name, PaperTable.objects.count()) == ("heron.pdf", 2)
    assert stored(store) == [digest(HERON)]


class Answers(list):
    """For the local server, which unpacks its `answer` once for each request."""

    def __iter__(self):
        return iter(self.pop(0))


def test_fetching_keeps_the_pace_and_goes_on_after_a_bad_answer(as_curator, settings, monkeypatch):
    import_text(conference(6), "papers.jsonl", extract=False)
    papers = list(Paper.objects.order_by("pk"))
    bulk = {"address": "/papers/", "total": 6, "reach": "all", "fetch": "arxiv"}
    assert "switched off" in as_curator.post("/bulk/", bulk).text
    monkeypatch.setattr(pdfs, "ARXIV_PDF", replace(pdfs.ARXIV_PDF, pause=0.1))
    with replaying() as server:
        settings.ARXIV_PDF = f"{server.address}/pdf"
        server.answer = Answers()
        server.answer += [(404, {}, b""), (200, {}, b"<html>Not yet</html>"), (503, {"Retry-After": "1"}, b"")]
        server.answer += [(200, {"Content-Length": limits.MAX_SIZE + 1}, b""), (200, {"Content-Length": 9999}, HERON)]
        server.answer += [(500, {}, b""), (200, {}, HERON), (429, {"Retry-After": "3600"}, b"")]
        address = as_curator.post("/bulk/", bulk).url
        work()
        assert "HTTP 500" in as_curator.get(address).text
        as_curator.post(address)
        work()
    times, paths = zip(*server.asked, strict=True)
    assert paths == tuple(f"/pdf/2403.9000{number}" for number in (0, 1, 2, 2, 3, 4, 4, 5))
    gaps = [later - earlier for earlier, later in pairwise(times)]
    assert (min(gaps) >= 0.1, gaps[2] >= 1) == (True, True)
    page = as_curator.get(address)
    causes = ("HTTP 404", "a web page", "larger than", "broke off", "another title")
    assert [line for cause, line in zip(causes, texts(page, "#job li"), strict=True) if cause not in line] == []
    assert "has asked us to wait" in page.text
    assert (Document.objects.get().paper, papers[4].tables.count()) == (papers[4], 2)
