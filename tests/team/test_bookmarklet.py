"""The page that the bookmarklet opens."""

import re
from dataclasses import replace
from datetime import timedelta
from urllib.parse import urlencode

import pytest
from django.utils import timezone

from catalog.formats.web_page import record_of
from catalog.models import Change, Paper, RateLimit
from catalog.services.importing import one_paper
from catalog.services.lookup import papers as lookup
from tests.people import delete
from tests.replay import ARXIV_ID, DOI, replaying


@pytest.mark.parametrize(
    ("address", "tags", "expected"),
    [
        *((f"https://arxiv.org/{page}/2403.99901v2", {}, {"arxiv": "2403.99901"}) for page in ("abs", "pdf", "html")),
        ("https://arxiv.org/abs/2403.99901", {"arxiv_id": ["2403.99902"]}, {"arxiv": "2403.99901"}),
        ("https://openreview.net/forum?id=AbC123xyz0&noteId=Zz9", {}, {"openreview": "AbC123xyz0"}),
        ("https://aclanthology.org/2024.acl-long.999.pdf", {}, {"acl": "2024.acl-long.999"}),
        ("doi:10.5555/Tide.v2", {}, {"doi": "10.5555/tide.v2"}),
        ("https://press.example/doi/10.5555/tide/figures", {"doi": ["10.5555/tide"]}, {"doi": "10.5555/tide"}),
        ("https://press.example/content/10.1101/2024.01.02.999v2.full.pdf", {}, {"doi": "10.1101/2024.01.02.999"}),
        ("https://press.example/news", {"author": ["Ada Quill"]}, None),
    ],
)
def test_the_identifiers_of_a_page(address, tags, expected):
    record = record_of(address, tags)
    assert (record and dict(record.identifiers)) == expected


def test_the_tags_of_a_page():
    tags = {"title": ["On\0 Tides"], "authors": ["Quill, Ada; Reed, Bo;"], "publication_date": ["2024/7/3"]}
    tags |= {"conference_title": ["The Twelfth International Conference on Learning Representations"]}
    record = record_of("javascript:alert(1)", tags | {"firstpage": ["3"], "lastpage": ["9"]})
    (at,) = record.listings
    assert (record.title, [each.name for each in record.authors]) == ("On Tides", ["Ada Quill", "Bo Reed"])
    assert (at.venue[:11], at.year, at.month, at.decision, record.links) == ("The Twelfth", 2024, 7, "", [])
    assert re.fullmatch(r"3\D+9", at.pages)


@pytest.mark.any_database
def test_a_paper_is_shown_and_then_added_once(as_curator, curator, settings, monkeypatch):
    def opened(**query):
        recorded = Change.objects.count()
        page = as_curator.get(f"/add/?{urlencode(query)}")
        assert Change.objects.count() == recorded
        return page

    def confirm(page, **button):
        address = page.wsgi_request.get_full_path()
        return as_curator.post(address, {"shown": page.context["signed"], **button}, follow=True).text

    monkeypatch.setenv("no_proxy", "127.0.0.1")
    monkeypatch.setattr(lookup, "ARXIV", replace(lookup.ARXIV, pause=0))
    with replaying() as server:
        settings.ARXIV_API, settings.OPENALEX_API = f"{server.address}/arxiv", f"{server.address}/openalex"
        page = opened(url=f"https://arxiv.org/pdf/{ARXIV_ID}v1")
        assert "Looked up at arXiv" in page.text
        assert ("Undo" in confirm(page), "has this paper already" in confirm(page)) == (True, True)
        assert "has this paper already" in opened(url=f"https://arxiv.org/abs/{ARXIV_ID}").text
        delete(curator, paper := Paper.objects.get())
        assert "deleted by cleo" in confirm(page)
        confirm(page, bring_back="")
        assert Paper.objects.get().public_id == paper.public_id

        page = opened(url=f"{server.address}/page", doi=DOI, title="Ours", journal_title="Tides")
        assert (page.context["record"].title, bool(page.context["record"].authors)) == ("Ours", True)
        assert "<button" not in opened(url="10.5555/none").text.partition("<main")[2].partition("</main")[0]
        assert "No paper found" in opened(url=f"{server.address}/page").text
        assert [path for _, path in server.asked if not path.startswith(("/arxiv?", "/openalex/works/"))] == []

        server.answer = 500, {}, b""
        page = opened(url="https://arxiv.org/abs/2403.99901", title="Tides <script>alert(1)</script>", author="<img>")
        assert ("HTTP 500" in page.text, "<script>alert" in page.text, "<img>" in page.text) == (True, False, False)
        assert "<script>alert" not in confirm(page)
        assert "no longer valid" in as_curator.post("/add/", {"shown": "forged"}, follow=True).text
        assert Paper.objects.count() == 2

        monkeypatch.setattr(one_paper, "_SECONDS_FOR_A_TURN", 0)
        RateLimit.objects.update(not_before=timezone.now() + timedelta(minutes=4))
        assert "arXiv is busy" in opened(url="2403.99902").text


@pytest.mark.any_database
def test_signing_in_leads_back_to_a_long_address_of_this_site_alone(client, curator):
    def led_to(address):
        return client.post("/sign-in/", {"username": "cleo", "password": "cleo's password", "next": address}).url

    query = "?abstract=" + "tide+" * 1000
    assert led_to(f"/add/{query}") == f"/add/{query}"
    assert led_to(f"//other.example/{query}") == led_to(f"https://other.example{query}") == "/"
