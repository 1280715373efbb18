from concurrent.futures import ThreadPoolExecutor
from types import SimpleNamespace

import pytest
from django.db import connection
from playwright.sync_api import expect

from catalog.models import BackgroundJob, Document
from catalog.services.background.pdf_jobs import attach_upload
from tests.papers import import_records
from tests.pdfs import TITLE, paper_pdf
from tests.people import titled

pytestmark = [pytest.mark.django_db(transaction=True), pytest.mark.any_database]

DROPPED = """(bytes) => {
  const transfer = new DataTransfer();
  transfer.items.add(new File([new Uint8Array(bytes)], "heron.pdf"));
  return transfer;
}"""


def test_a_dropped_pdf_is_read_while_the_page_waits(browse):
    import_records({"title": TITLE}, extract=False)
    address = titled("Heron").get_absolute_url()
    with browse() as page:
        page.goto(address)
        transfer = {"dataTransfer": page.evaluate_handle(DROPPED, list(paper_pdf()))}
        page.dispatch_event("h1", "dragover", transfer)
        expect(page.locator("body.takes-drop")).to_be_visible()
        page.dispatch_event("h1", "drop", transfer)
        expect(page.locator("#pdf-job progress")).to_be_visible()
        with ThreadPoolExecutor() as pool:  # Django refuses queries in Playwright's thread
            pool.submit(run_waiting_job).result()
        expect(page.locator("#pdf-job")).to_contain_text("heron.pdf: added and read.")
        expect(page.locator(".authors")).to_contain_text("Ada Quill")
    assert Document.objects.get().paper.tables.count() == 2


def run_waiting_job():
    """The worker itself runs only in the main thread."""
    job, started = BackgroundJob.objects.get(), SimpleNamespace(task_result=SimpleNamespace(worker_ids=[]))
    attach_upload.call(started, job.pk)
    connection.close()
