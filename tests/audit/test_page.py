import io
import json
import logging
from base64 import b64decode
from threading import BoundedSemaphore

import pytest
from bs4 import BeautifulSoup
from django.apps import apps
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import CommandError
from django.test import Client
from markdown_it import MarkdownIt
from waitress.adjustments import Adjustments

from catalog.exports.audit import as_json, as_markdown
from catalog.extraction.memo import by_word
from catalog.management.http_server import _Parser
from catalog.queries.audit import outline
from catalog.queries.audit.findings import Finding
from catalog.queries.audit.report import KINDS, Coverage, Report
from catalog.text.system_names import system_name
from catalog.web.manuscript_uploads import MAX_MANUSCRIPTS
from catalog.web.views import audit as view
from tests.documents.files import import_pdfs
from tests.pages import soup, texts
from tests.papers import command
from tests.pdfs import paper_pdf
from tests.people import annotate, client_of, titled

pytestmark = pytest.mark.any_database

EGRET = paper_pdf(
    title="Egret: Standing Still for Answers",
    authors=("Ed Cedar",),
    abstract="We propose Egret, a reader that stands still until an answer swims by. It is quick and it is quiet.",
    tables=[
        (
            "Results on the SQuAD dev set.",
            [["Model", "EM", "F1"], ["BiDAF [1]", "67.7", "77.3"], ["Egret (ours)", "71.2", "81.0"]],
        )
    ],
)
HERON = paper_pdf()  # which gives 80.1 for Egret's F1
HOSTILE = "<img src=x onerror=a()> [b](http://c.example) | **d** `e` www.f.example\n# g\x1b[2J"


def send(client, content=HERON, name="heron-draft.pdf", **fields):
    return client.post("/audit/", {"file": SimpleUploadedFile(name, content), **fields})


@pytest.fixture
def log(monkeypatch):
    """What the server's own handler writes."""
    (handler,) = (each for each in logging.root.handlers if each.name == "stderr")
    monkeypatch.setattr(handler, "stream", stream := io.StringIO())
    return stream


def test_the_page_and_the_command_give_one_report(client, reviewer, tmp_path, settings):
    import_pdfs(EGRET, HERON)
    annotate(reviewer, titled("Egret"), "Our run stood still", kind="failed to reproduce", is_private=True)
    page = send(client)
    assert texts(page, "#summary")[0].startswith("1 number differs from its source, 1 number agrees and 2 numbers")
    assert "3 references, of which the catalog has 1. The catalog’s copy" in texts(page, "#read")[0]
    assert texts(page, "#differs .values dd") == ["80.1", "81.0"]
    assert texts(page, "#differs .badge") == ["Not checked by a person"]
    assert texts(page, "details#agrees:not([open]) td.number") == ["71.2", "71.2"]
    assert texts(page, "#unchecked .reason summary") == ["The cited paper is not in the catalog 2"]
    assert "Perhaps nobody has tried" in texts(page, "#nothing")[0]
    assert "Our run stood still" in texts(send(client_of(reviewer)), "#not-reproduced")[0]

    settings.SITE_URL = "http://testserver"
    (path := tmp_path / "heron.pdf").write_bytes(HERON)
    markdown, as_data = (b64decode(a["href"].partition(",")[2]).decode() for a in soup(page).select("a[download]"))
    assert command("audit", str(path)) == markdown
    assert command("audit", str(path), "--format", "json") == as_data == send(client, format="json").text
    differs = json.loads(as_data)["findings"][0]
    assert [differs[key] for key in ("kind", "key", "value", "catalog_value")] == ["differs", None, 80.1, 81]
    assert differs["url"].startswith("http://testserver/tables/")
    assert client.get(differs["url"]).status_code == 200
    with pytest.raises(CommandError, match=r"absent\.pdf"):
        command("audit", str(tmp_path / "absent.pdf"))


def test_nothing_of_a_manuscript_is_kept(lantern, as_reviewer, settings, monkeypatch, log):
    def state():
        files = (each for each in settings.DATA_DIR.rglob("*") if each.is_file() and ".sqlite3" not in each.name)
        rows = [list(model._base_manager.order_by("pk").values_list()) for model in apps.get_models()]
        return rows, {each: each.stat().st_mtime_ns for each in files}

    def fail(manuscript, *others):
        logging.getLogger("a library").warning("Cannot parse %s", manuscript.layout.header.title)
        raise KeyError(manuscript.layout.header.title)

    monkeypatch.setattr("django.core.files.uploadhandler.TemporaryUploadedFile", None)
    large = HERON + b"\n" * 3_000_000 + HERON[HERON.rindex(b"startxref") :]
    (remembered := by_word(str.upper))("heron")
    token, before = {"csrfmiddlewaretoken": "a" * 64}, state()
    answers = [send(as_reviewer, large, **token), send(as_reviewer, b"%PDF-1.4 Heron"), as_reviewer.post("/audit/")]
    assert system_name.cache_info().currsize == 0
    assert not remembered.__self__
    monkeypatch.setattr(view, "audit", fail)
    answers.append(send(as_reviewer))
    monkeypatch.setattr(view, "_turns", BoundedSemaphore(0))
    monkeypatch.setattr(view, "_SECONDS_TO_WAIT", 0)
    answers.append(send(as_reviewer))
    assert view._places._value == MAX_MANUSCRIPTS
    assert [each.status_code for each in answers] == [200, 400, 400, 500, 503]
    assert "heron-draft.pdf cannot be read" in texts(answers[1], "#problem")[0]
    assert all("no-store" in each["Cache-Control"] for each in answers)
    assert {texts(each, "title")[0] for each in answers} == {"Check a manuscript · Claimbook"}

    monkeypatch.setattr("catalog.web.middleware.request_limits.MAX_MANUSCRIPT_SIZE", 0)
    assert "A manuscript has at most" in send(as_reviewer, large).text
    settings.PUBLIC_READING = False
    assert send(Client()).url == send(Client(), large).url == "/sign-in/?next=/audit/"
    answers.append(expired := send(Client(), **token))
    assert "heron" not in expired.text.lower()

    assert state() == before
    assert "An audit failed with KeyError" in log.getvalue()
    assert "heron" not in (log.getvalue() + "".join(str(each.cookies) for each in answers)).lower()


@pytest.mark.parametrize(("path", "is_in_memory"), [("/audit/", True), ("/papers/", False)])
def test_the_server_puts_no_manuscript_into_a_file(path, is_in_memory):
    parser = _Parser(Adjustments())
    parser.received(f"POST {path} HTTP/1.1\r\nContent-Length: 600000\r\n\r\n".encode())
    parser.received(bytes(600_000))
    assert isinstance(parser.get_body_stream(), io.BytesIO) == is_in_memory
    parser.close()
    assert parser not in _Parser.manuscripts


def test_a_manuscripts_text_stays_text(db, client, monkeypatch):
    fields = dict.fromkeys(("key", "place", "system", "benchmark", "written", "setting", "reason"), HOSTILE)
    findings = [Finding(kind, HOSTILE, url="/papers/a/", catalog_written="1", **fields) for kind in KINDS]
    report = Report(HOSTILE, tuple(findings), Coverage(1, 1, 1, 1, 1, 1), (HOSTILE, "1. a", "- b"))
    markdown = as_markdown(report, "http://here")
    rendered = BeautifulSoup(MarkdownIt("commonmark").enable("table").render(markdown), "html.parser")
    assert {a["href"] for a in rendered.select("a")} == {"http://here/papers/a/"}
    assert [len(rendered.select(each)) for each in ("img, code, ol, li li", "h1", "strong")] == [0, 1, 1]
    assert all(row.select("td")[3].text == "1" for row in rendered.select("tbody tr"))
    assert not any(each in markdown for each in ("\x1b", "http://c", "www.f"))
    assert json.loads(as_json(report, ""))["title"] == HOSTILE

    monkeypatch.setattr(view, "read_uploads", dict)
    monkeypatch.setattr(view, "audit", lambda *given: report)
    page = send(client)
    assert len(soup(page).select("main section[id], main details[id]")) == len(KINDS)
    assert not soup(page).select("main img")


def test_a_report_without_findings_is_not_called_clean():
    def reasons(*counts):
        return {each.why_empty for each in outline.sections(Report("", (), Coverage(*counts)))}

    assert "no number could be compared" in outline.summary(Report("", (), Coverage(0, 0, 0, 0, 0, 0))).lower()
    assert {"No table was read.", "No reference was read."} < reasons(0, 0, 0, 0, 0, 0)
    assert {"No results were read from its tables.", "None of its references was found in the catalog."} < reasons(
        2, 0, 0, 5, 0, 0
    )
