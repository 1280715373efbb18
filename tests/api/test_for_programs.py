"""Adding papers, similar papers, evidence and the choice of fields."""

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from catalog.formats.record import Record
from catalog.models import Annotation, ChangeSet, Paper
from catalog.services.lookup import papers as lookup
from tests.api.test_api import Api
from tests.pages import texts
from tests.people import delete, titled, undo
from tests.survey import import_survey, short

pytestmark = [pytest.mark.django_db, pytest.mark.any_database]

TERN = {
    "title": "Tern: Rewards at Sea",
    "abstract": "We propose Tern. Tern improves accuracy on GSM8K by 4 points over DPO.",
    "authors": ["Ada Quill"],
    "url": "https://arxiv.org/abs/2403.99901",
}


def test_a_curator_adds_a_paper_once_and_nothing_of_others(curator, reviewer, settings):
    api, settings.ARXIV_API = Api(curator), ""
    Api()("post", "papers/", 401, **TERN)
    assert "role of curator" in Api(reviewer)("post", "papers/", 403, **TERN)["detail"]
    forged = {"format_version": 1, "annotations": [{"author": "ravi", "body": "Fine"}], "claims": []}
    assert set(api("post", "papers/", 400, **TERN, **forged)["field_errors"]) == set(forged)
    for bad in ({}, TERN | {"year": 3}, TERN | {"authors": 5}, {"doi": "n/a"}, {"identifier": "http://x.example/"}):
        api("post", "papers/", 400, **bad)
    assert "switched off" in api("post", "papers/", 502, identifier="2403.99901")["detail"]
    assert not Paper.objects.exists()

    added = api("post", "papers/", 201, **TERN)
    assert (added["identifiers"]["arxiv"], {each["status"] for each in added["claims"]}) == (
        "2403.99901",
        {"suggested"},
    )
    action = ChangeSet.objects.first()
    assert (action.actor, action.entrance, Annotation.objects.count()) == (curator, "api", 0)
    for again in (TERN, {"identifier": "arXiv:2403.99901v2"}):
        answer = api("post", "papers/", **again)
        assert (answer["id"], answer["outcome"]) == (added["id"], "unchanged")
    undo(curator, action)
    assert not Paper.objects.exists()
    api("post", "papers/", 201, **TERN)
    delete(curator, titled("Tern"))
    assert "deleted by" in api("post", "papers/", 409, **TERN)["detail"]


def test_a_link_is_looked_up_and_keeps_what_came_with_it(curator, monkeypatch):
    known = ("arxiv", "2403.99901")
    found = {known: Record(title=TERN["title"], abstract=TERN["abstract"], identifiers=[known])}
    monkeypatch.setattr(lookup, "look_up", lambda wanted: lookup.Answers(found))
    api = Api(curator)
    added = api("post", "papers/", 201, url=TERN["url"], venue="ICML", year=2025)
    assert (added["title"], added["venue"], Paper.objects.count()) == (TERN["title"], "ICML", 1)
    assert "knows no such paper" in api("post", "papers/", 400, identifier="2403.99902")["detail"]


def test_each_field_alone_is_as_in_the_whole_and_needs_fewer_queries(curator):
    import_survey()
    api, heron = Api(), titled("Heron").public_id
    for address in (f"papers/{heron}/", "claims/", "annotations/", "methods/dpo/"):
        whole = api("get", address)
        whole = whole.get("results", [whole])
        for name in whole[0]:
            part = api("get", f"{address}?fields={name}")
            assert part.get("results", [part]) == [{name: row[name]} for row in whole] or name == "results"
    counts = []
    for address in ("papers/", "papers/?fields=id, title"):
        with CaptureQueriesContext(connection) as queries:
            answer = api("get", address)
        counts.append(len(queries))
    assert list(answer["results"][0]) == ["id", "title"]
    assert counts[1] <= counts[0] - 12
    assert "The fields are id, title," in api("get", "papers/?q=nothing&fields=id,titel", 400)["detail"]


def test_evidence_and_similar_papers_are_those_of_the_pages(curator, client):
    import_survey()
    api, heron = Api(), titled("Heron")
    answer = api("get", "benchmarks/chatarena/evidence/")
    rows = [(row["rank"], row["system"], row["numbers"][0]) for row in answer["results"]]
    assert [(rank, system, number["value"], number["is_checked"]) for rank, system, number in rows] == [
        (1, "Heron", 87, True),
        (2, "Plover", 74, False),
        (3, "DPO", 61, False),
        (None, "Plover", 95, False),
    ]
    claim, best = heron.claims.get(), rows[0][2]
    assert (best["quote"], best["url"]) == (claim.quote, f"http://testserver{claim.get_absolute_url()}")
    key = answer["groups"][0]["group"]
    page = api("get", f"benchmarks/ChatArena/evidence/?group={key}&since=2025&page_size=1&page=2&fields=system")
    assert (page["count"], page["results"]) == (2, [{"system": "Plover"}])
    assert key in api("get", "benchmarks/chatarena/evidence/?group=none", 400)["detail"]
    api("get", "benchmarks/chatarena/evidence/?yaer=2025", 400)
    api("get", "benchmarks/none/evidence/", 404)

    compared = api("get", "methods/dpo/comparisons/?sort=oldest")["results"]
    assert [(row["outcome"], row["is_checked"]) for row in compared] == [("better", True), ("on par", False)]
    assert api("get", "methods/dpo/comparisons/?outcome=better")["count"] == 1

    similar = api("get", f"papers/{heron.public_id}/similar/")
    assert short(row["title"] for row in similar)[0] == "Plover"
    assert [row["title"] for row in similar] == texts(client.get(f"/similar/?paper={heron.public_id}"), ".row h2")
    assert api("get", "similar/?tag=shortlist&limit=1&fields=id") == [{"id": similar[0]["id"]}]
    api("get", "similar/", 400)
