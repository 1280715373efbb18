"""A request that is too large is told the limit that it met, and leaves one line in the log."""

import io
import logging
from urllib.parse import urlencode

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client

from catalog.models import Annotation, Upload
from catalog.web.middleware.request_limits import MAX_ADDRESS_LENGTH
from tests.pages import texts

pytestmark = pytest.mark.django_db

IMPORT = "/admin/catalog/import/add/"
FORM = "application/x-www-form-urlencoded"
PASTE = "We weigh spoons. " * 200_000 + "Done."


@pytest.fixture
def log():
    """What the server would print."""
    (handler,) = (each for each in logging.getLogger().handlers if each.name == "stderr")
    before = handler.setStream(stream := io.StringIO())
    yield lambda: stream.getvalue().splitlines()
    handler.setStream(before)


def refusal(page):
    return page.status_code, texts(page, "main p")[0]


def test_a_curator_may_paste_megabytes(as_curator):
    assert as_curator.post(IMPORT, {"text": PASTE}).status_code == 302
    assert as_curator.post(IMPORT, urlencode({"text": PASTE}), FORM).status_code == 302
    assert [bytes(upload.content).decode("utf-8-sig") for upload in Upload.objects.all()] == [PASTE] * 2


def test_a_paste_beyond_the_limit(as_curator, settings):
    settings.DATA_UPLOAD_MAX_MEMORY_SIZE = 3_000_000
    assert refusal(as_curator.post(IMPORT, {"text": PASTE}))[1].startswith("A paste has at most 3 MB, and this has 3.4")


@pytest.mark.parametrize("path", [IMPORT, "/sign-in/", "/admin/login/", "/api/v1/annotations/", "/nowhere/"])
def test_nobody_elses_megabytes_are_read(as_reviewer, path):
    for client in (Client(enforce_csrf_checks=True), as_reviewer):
        page = client.post(path, {"text": PASTE})
        assert (page.status_code, "2.6 MB, and this has 3.4 MB" in page.text) == (400, True)
        assert not page.wsgi_request._read_started


def test_a_long_note(as_curator, lantern, log):
    page = as_curator.post(f"/papers/{lantern.public_id}/annotations/", {"body": PASTE})
    answer = as_curator.post("/api/v1/annotations/", {"body": PASTE}, "application/json")
    assert refusal(page) == (answer.status_code, answer.json()["detail"])
    assert "A note has at most 20,000 characters" in page.text
    assert (Annotation.objects.count(), len(log())) == (0, 2)


def test_too_many_files_or_fields(as_curator, log):
    files = [SimpleUploadedFile(f"{n}.txt", b"Words") for n in range(501)]
    assert refusal(as_curator.post(IMPORT, {"uploads": files}))[1].startswith("One upload takes 500 files.")
    too_many = "A form or an address has at most 10,000 fields."
    assert refusal(as_curator.post("/bulk/", "a&" * 10_001, FORM)) == (400, too_many)
    assert refusal(as_curator.get("/papers/?" + "&" * 10_001)) == (400, too_many)
    assert as_curator.get("/api/v1/papers/?" + "&" * 10_001).json() == {"detail": too_many}
    assert [" WARNING " in line for line in log()] == [True] * 4


def test_the_longest_address(client):
    address = "/papers/?find=".ljust(MAX_ADDRESS_LENGTH, "a")
    assert client.get(address).status_code == 200
    assert refusal(client.get(f"{address}a")) == (414, "An address has at most 16,000 characters, and this has 16,001.")


def test_only_a_wrong_host_is_blamed_on_the_hosts(as_curator, as_reviewer, log):
    assert "CLAIMBOOK_ALLOWED_HOSTS" in as_curator.get("/papers/", headers={"Host": "other.example"}).text
    damaged = as_curator.post(IMPORT, "words", "multipart/form-data; boundary=")
    assert refusal(damaged) == (400, "The form arrived damaged or cut off.")
    assert as_reviewer.get("/people/").status_code == 403
    assert [" WARNING " in line for line in log()] == [True] * 3
