import threading
import time
from concurrent.futures import ThreadPoolExecutor
from types import SimpleNamespace

import pytest

from catalog import visitors
from catalog.management import request_queue


@pytest.fixture
def site(settings, tmp_path):
    """Its page /slow ends only when told to."""
    settings.DATA_DIR = tmp_path
    (tmp_path / "cache").mkdir()

    class Site:
        def __init__(self):
            self.begun, self.has_begun, self.may_end = [], threading.Event(), threading.Event()
            self.application = request_queue.queue_requests(self.answer)

        def answer(self, environ, start_response):
            self.begun.append(path := environ["PATH_INFO"])
            if path == "/slow":
                self.has_begun.set()
                assert self.may_end.wait(20)
            if path == "/broken":
                raise ValueError
            return [b""]

        def ask(self, path, method="GET", **headers):
            return pool.submit(self.application, {"PATH_INFO": path, "REQUEST_METHOD": method, **headers}, None)

    with ThreadPoolExecutor(5) as pool:
        yield (made := Site())
        made.may_end.set()


def test_a_page_waits_for_the_one_before_it_but_a_write_a_file_or_a_check_does_not(site, monkeypatch):
    monkeypatch.setattr(request_queue, "MAX_SECONDS_ALONE", 60)
    with pytest.raises(ValueError):  # noqa: PT011
        site.ask("/broken").result(10)
    site.ask("/slow")
    assert site.has_begun.wait(10)
    page = site.ask("/page")
    time.sleep(0.05)
    for path, method in (("/write", "POST"), ("/static/a.css", "GET"), ("/healthz", "GET")):
        site.ask(path, method).result(10)
    site.may_end.set()
    page.result(10)
    assert site.begun == ["/broken", "/slow", "/write", "/static/a.css", "/healthz", "/page"]


def test_a_slow_page_holds_up_nobody(site):
    slow = site.ask("/slow")
    assert site.has_begun.wait(10)
    for page in [site.ask("/page") for _ in range(3)]:
        page.result(10)
    assert not slow.done()


def test_a_monitor_or_a_progress_bar_is_no_visitor(site):
    site.ask("/healthz").result(10)
    site.ask("/job", HTTP_X_REQUESTED_WITH="fetch").result(10)
    assert not visitors.has_visitors()
    site.ask("/page").result(10)
    assert visitors.has_visitors()


def test_an_import_pauses_only_while_pages_wait_for_each_other(site, monkeypatch):
    pauses = []
    monkeypatch.setattr(visitors, "time", SimpleNamespace(time=time.time, sleep=pauses.append))
    for _ in range(2):
        site.ask("/page").result(10)
    visitors.pause_if_pages_queue(100)
    assert pauses == []
    site.ask("/slow")
    assert site.has_begun.wait(10)
    site.ask("/page").result(10)
    visitors.pause_if_pages_queue(100)
    visitors.pause_if_pages_queue(1)
    assert len(pauses) == 1
