"""Lookups at services that refuse, or are busy. Against a local server."""

import re
from dataclasses import replace

import pytest

from catalog.services.lookup import papers as lookup
from catalog.services.lookup.requests import LookupFailed
from tests.admin.imports import begin, press, shown
from tests.replay import replaying

pytestmark = [pytest.mark.django_db, pytest.mark.any_database]

IDS = [f"2403.9990{n}" for n in range(8)]
WANTED = [("arxiv", each) for each in IDS]


def feed(path):
    entries = (f"<entry><id>http://arxiv.org/abs/{n}</id><title>On {n}</title></entry>" for n in IDS if n in path)
    return 200, {}, f"<feed>arxiv{''.join(entries)}</feed>".encode()


@pytest.fixture
def server(settings, monkeypatch):
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    monkeypatch.setattr(lookup, "ARXIV", replace(lookup.ARXIV, pause=0))
    monkeypatch.setattr(lookup, "OPENALEX", replace(lookup.OPENALEX, pause=0))
    with replaying() as server:
        settings.ARXIV_API, settings.OPENALEX_API = f"{server.address}/arxiv", f"{server.address}/openalex"
        yield server


@pytest.mark.parametrize(("status", "is_named", "requests"), [(400, True, 2), (200, True, 2), (400, False, 7)])
def test_a_malformed_id_costs_only_itself(server, status, is_named, requests):
    error = f"<feed><entry><id>http://arxiv.org/api/errors#incorrect_id_format_for_{IDS[2]}</id></entry></feed>"
    server.script = lambda path: (status, {}, error.encode() * is_named) if IDS[2] in path else feed(path)
    answers = lookup.look_up(WANTED)
    assert (set(WANTED) - set(answers.found), len(server.asked)) == ({WANTED[2]}, requests)
    assert "malformed" in answers.why_not(WANTED[2])
    assert all(accept.startswith("application/atom+xml") for accept in server.accepts)


def test_a_busy_service_is_asked_again_when_it_says(server):
    server.script = lambda path: (503, {"Retry-After": "1"}, b"") if len(server.asked) == 1 else feed(path)
    assert list(lookup.find(WANTED)) == WANTED
    assert server.asked[1][0] - server.asked[0][0] >= 1
    server.script = lambda path: (429, {"Retry-After": "3600"}, b"")
    with pytest.raises(LookupFailed, match="has asked us to wait"):
        lookup.find(WANTED)
    assert len(server.asked) == 3


def test_a_401_names_the_setting_but_not_the_key(server, settings):
    settings.OPENALEX_KEY, server.answer = "our-key", (401, {}, b"")
    with pytest.raises(LookupFailed, match="CLAIMBOOK_OPENALEX_KEY") as failure:
        lookup.find([("doi", "10.5555/a")])
    assert "our-key" not in str(failure.value)


@pytest.mark.django_db(transaction=True)
def test_the_answers_already_had_are_kept(as_curator, server):
    work = b'{"id": "https://openalex.org/W12345", "doi": "10.5555/a", "title": "On Moss", "language": "en"}'
    server.script = lambda path: feed(path) if "id_list" in path else None
    server.answer = (429, {}, b"")
    address = begin(as_curator, text=f"{IDS[0]}\n10.5555/a")
    assert re.search("1 to create.*Not looked up: OpenAlex asks us to slow down", shown(as_curator, address))
    server.answer = (200, {}, work)
    press(as_curator, address, "again")
    page = shown(as_curator, address)
    assert re.search("2 to create.* 0 refused", page)
    assert ("not used" in page, "Try again" in page) == (False, False)
    assert sum("id_list" in path for _, path in server.asked) == 1
