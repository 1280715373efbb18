"""arXiv subscriptions, against a local server."""

from dataclasses import replace
from datetime import timedelta
from types import SimpleNamespace

import pytest
from django.utils import timezone

from catalog.health.subscriptions import states
from catalog.models import ArxivSubscription, BackgroundJob, Change, ChangeSet, Import, Paper
from catalog.services.background.schedule import enqueue_recurring
from catalog.services.importing import jobs
from catalog.services.lookup import requests
from catalog.services.lookup.requests import LookupFailed
from catalog.services.subscriptions import paging, runs
from catalog.services.subscriptions.paging import Period, Search, TooMany
from catalog.text.arxiv_query import query_of
from tests.admin.imports import work
from tests.arxiv_server import Preprint, error, feed, serving_arxiv
from tests.papers import LANTERN
from tests.people import delete, undo

NOW = timezone.now().replace(second=0, microsecond=0)
MONTH = Period(NOW - timedelta(days=30), NOW)


def ago(days):
    return NOW - timedelta(days=days, seconds=17)


@pytest.fixture
def arxiv(db, settings, monkeypatch):
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    monkeypatch.setattr(requests, "ARXIV", replace(requests.ARXIV, pause=0))
    monkeypatch.setattr(paging, "PAGE_SIZE", 3)
    monkeypatch.setattr(paging, "MAX_RESULTS_A_PERIOD", 10)
    with serving_arxiv() as server:
        settings.ARXIV_API = server.address
        yield server


def search(known=None, limit=100):
    return Search("cat:cs.CL", MONTH.first, known or {}, limit, int)


@pytest.mark.parametrize(
    ("categories", "words", "query"),
    [
        ("cs.cl, quant-ph;stat cs.CL", "", "cat:cs.CL OR cat:quant-ph OR cat:stat.*"),
        ("cs.IR", "dense “late interaction”", 'cat:cs.IR AND (all:dense AND all:"late interaction")'),
        ("", "ti:(tide OR moss) NOT au:quill cs.LG", "(ti:tide OR ti:moss) ANDNOT au:quill AND cat:cs.LG"),
        ("", "cat:cond-mat.str-el+AND+abs:C++", "cat:cond-mat.str-el AND abs:C++"),
    ],
)
def test_a_query_is_spelled_out(categories, words, query):
    assert query_of(categories, words) == query


@pytest.mark.parametrize(
    "words",
    ["", "a) OR (b", "(a", 'ti:"a', "a AND", "OR a", "()", "ti:", "*", "-a", "cat:nlp", "submittedDate:[1 TO 2]"],
)
def test_a_query_that_arxiv_would_misread_is_refused(words):
    with pytest.raises(ValueError, match=r"\.$"):
        query_of("", words)


@pytest.mark.any_database
def test_no_fault_of_a_page_leaves_a_gap(arxiv):
    papers = [Preprint(n, ago(n)) for n in range(1, 9)]
    faults = {
        "nothing matches": lambda entries, total: feed([], 0),
        "empty": lambda entries, total: feed([], total),
        "short": lambda entries, total: feed(entries[:1], total),
        "lacks its first": lambda entries, total: feed(entries[1:], total),
        "blank": (200, {}, b""),
        "cut off": lambda entries, total: (200, {}, feed(entries, total)[2][:-200]),
        "busy": (503, {"Retry-After": "0"}, b""),
        "slow down": (429, {"Retry-After": "0"}, b"Rate exceeded."),
        "one leaves": lambda *page: arxiv.papers.remove(papers[0]),
        "one comes": lambda *page: arxiv.papers.append(Preprint(9, ago(1.5))),
    }
    for name, fault in faults.items():
        for sound_pages in (0, 1):
            arxiv.papers = list(papers)
            arxiv.fail(*[None] * sound_pages, fault)
            (found := search()).read(MONTH)
            assert ({paper.id for paper in arxiv.papers} - found.new.keys(), found.shortfall) == (set(), 0), name

    for fault, message in [
        (error("bad query"), "bad query"),
        (error("index is away", 200), "index is away"),
        (faults["empty"], "empty or incomplete"),
        ((200, {}, b"<html>Sign in to the hotel</html>"), "not its API's answer"),
        ((503, {}, b""), "HTTP 503"),
    ]:
        arxiv.fail(None, fault, fault, fault)
        with pytest.raises(LookupFailed, match=message):
            (found := search()).read(MONTH)
        assert len(found.new) == 3


@pytest.mark.any_database
def test_full_periods_are_halved_and_known_ones_only_counted(arxiv):
    arxiv.papers = [Preprint(n, ago(n * 0.7)) for n in range(1, 41)]
    (found := search()).read(MONTH)
    assert len(found.new) == 40
    assert max(int(asked["start"]) for asked in arxiv.asked) < 10
    known = {paper.id: paper.submitted for paper in arxiv.papers}

    arxiv.asked.clear()
    search(known).compare(MONTH)
    with pytest.raises(TooMany):
        search(limit=39).read(MONTH)
    assert len(arxiv.asked) == 2

    arxiv.papers.append(held := Preprint(99, ago(20.1)))
    (found := search(known)).compare(MONTH)
    assert list(found.new) == [held.id]
    arxiv.papers[-2:] = []
    (found := search(known)).compare(MONTH)
    assert found.corrected == {"2403.00040": None}


@pytest.mark.django_db(transaction=True)
def test_the_life_of_a_subscription(arxiv, as_curator, curator, monkeypatch):
    def press(button, **values):
        assert as_curator.post(f"/subscriptions/{row.pk}/", {button: "", **values}).status_code == 302
        work()
        row.refresh_from_db()

    def days_later(days):
        monkeypatch.setattr(runs, "timezone", SimpleNamespace(now=lambda: NOW + timedelta(days=days)))
        runs.run_due_subscriptions.call()
        runs.run_due_subscriptions.call()  # as another worker might
        assert BackgroundJob.under_way().count() <= 1
        work()
        row.refresh_from_db()

    def numbers():
        return sorted(int(title.split()[1]) for title in Paper.objects.values_list("title", flat=True))

    arxiv.papers = [Preprint(1, ago(1), abstract=LANTERN["abstract"]), Preprint(2, ago(2))]
    arxiv.papers += [Preprint(90, ago(9)), Preprint(91, ago(1), "cs.CV")]
    enqueue_recurring()
    work()
    assert "There are none" in as_curator.get("/subscriptions/").text
    assert arxiv.asked == []

    form = {"categories": "cs.CL", "tag": "from arXiv", "daily_limit": 2}
    assert [as_curator.post("/subscriptions/", form).status_code for _ in range(2)] == [302, 400]
    work()
    row = ArxivSubscription.objects.get()
    assert numbers() == [1, 2]
    first = Paper.objects.get(title="Study 1 of Tides & Gödel")
    assert first.claims.exists()
    assert (first.tag_links.get().tag.name, row.last_import.change_set.who) == ("from arXiv", "arXiv subscription")
    assert "2 added" in as_curator.get("/subscriptions/").text

    # An outage of weeks ends with a failure in mid-paging. Paper 3 was held, and is announced only then.
    delete(curator, first)
    arxiv.papers += [Preprint(n, ago(-3 * n)) for n in range(4, 9)]
    arxiv.fail(None, (500, {}, b""))
    days_later(30)
    assert numbers() == [2, 6, 7, 8]
    for text in (as_curator.get("/subscriptions/").text, as_curator.get("/admin/").text, next(states())[1]):
        assert "HTTP 500" in text
    days_later(31)
    arxiv.papers.append(Preprint(3, ago(3)))
    days_later(32.1)
    assert (numbers(), row.fault) == ([2, 3, 4, 5, 6, 7, 8], "")

    undo(curator, row.last_import.change_set)
    recorded, asked = Change.objects.count(), len(arxiv.asked)
    days_later(32.5)
    assert len(arxiv.asked) == asked
    press("run")
    assert (len(arxiv.asked) > asked, Change.objects.count(), row.last_found) == (True, recorded, 0)

    arxiv.papers += [Preprint(n, ago(-32)) for n in (10, 11, 12)]
    press("run")
    assert ("At least 3 new papers" in row.fault, len(numbers())) == (True, 6)
    press("pause")
    asked = len(arxiv.asked)
    press("save", daily_limit=3)
    press("run")
    days_later(40)
    assert len(arxiv.asked) == asked
    press("resume")
    assert (numbers()[-3:], row.fault) == ([10, 11, 12], "")

    as_curator.post(f"/subscriptions/{row.pk}/", {"delete": ""})
    assert (ArxivSubscription.objects.count(), len(numbers()), ChangeSet.objects.first().is_final) == (0, 9, True)
    as_curator.post("/subscriptions/", form)
    work()
    assert (1 in numbers(), Import.objects.first().kept_out) == (False, 1)


@pytest.mark.any_database
@pytest.mark.django_db(transaction=True)
def test_a_dead_worker_and_a_failed_import_leave_no_gap(arxiv, monkeypatch):
    def run():
        runs.start_run(row.pk)
        work()
        row.refresh_from_db()

    def lose_the_job(query, first, last, start, size):
        if start and BackgroundJob.objects.filter(attempts=1).update(holder="a dead worker"):
            assert not runs.start_run(row.pk)
        return page_of(query, first, last, start, size)

    arxiv.papers = [Preprint(n, ago(n / 2)) for n in range(1, 8)]
    row, page_of = ArxivSubscription.objects.create(query="cat:cs.CL"), paging.page_of
    with monkeypatch.context() as patched:
        patched.setattr(paging, "page_of", lose_the_job)
        patched.setattr("catalog.services.importing.runner.run_import", lambda *arguments: 1 / 0)
        run()
        assert (row.job.attempts, Import.objects.count(), row.fault[:17]) == (2, 1, "Its import failed")
        jobs.discard(row.last_import)
        run()
    run()
    assert (Paper.objects.count(), Import.objects.get().created, row.fault) == (7, 7, "")
