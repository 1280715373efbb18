"""Watches, the front page's news and the feed."""

import logging
import re
from datetime import UTC, datetime
from xml.etree import ElementTree

import numpy as np
import pytest
from django.test import Client

from catalog.models import LIVE, Benchmark, ChangeSet, Claim, Paper, SavedSearch, Watch
from catalog.queries.filtering.filtersets import ClaimFilter, InvalidFilter, PaperFilter
from catalog.queries.news import seen
from catalog.queries.news.searches import uses_vectors
from catalog.queries.news.watching import news_for
from catalog.services.history import change_set
from catalog.services.taxonomy.name_merging import merge_names
from catalog.services.team import accounts
from project.logs import Formatter
from tests.boards import add_paper, add_table, line
from tests.people import annotate, client_of, member, merge, titled, undo, watch
from tests.survey import claim, import_survey, paper, result

ATOM = "{http://www.w3.org/2005/Atom}"


def news(user):
    return {str(each): unseen.problem or [item.title for item in unseen[:]] for each, unseen in news_for(user)}


def watched(user, name, address):
    watch(user, search := SavedSearch.objects.create(name=name, address=address))
    return search


def shown(page):
    return dict(re.findall(r'name="(shown-\d+)" value="([^"]*)"', page.text))


def entries(address):
    feed = ElementTree.fromstring(Client().get(address).content)
    return {each.findtext(f"{ATOM}title"): each.findtext(f"{ATOM}id") for each in feed.iter(f"{ATOM}entry")}


def test_a_set_of_ids_survives_packing_and_damage_is_noticed():
    text = seen.packed(np.array([2**60, 3, 3, 1]))
    assert seen.unpacked(text).tolist() == [1, 3, 2**60]
    for damaged in (text[:-8], "abcd", "é"):
        with pytest.raises(ValueError):  # noqa: PT011
            seen.unpacked(damaged)


def test_only_questions_and_similar_papers_load_the_model():
    addresses = ["/claims/?ask=why", "/similar/?tag=ours", "/topics/multi-task/", "/papers/?q=similar+masks"]
    assert list(map(uses_vectors, addresses)) == [True, True, False, False]


def test_added_since(field):
    Paper.objects.update(created_at=datetime(2026, 2, 1, tzinfo=UTC))
    early = Paper.objects.order_by("pk")[1]  # later papers were added before it
    Paper.objects.filter(pk=early.pk).update(created_at=datetime(2026, 3, 1, 12, tzinfo=UTC))
    for since in ("2026-03-01", "2026-03-01T12:00Z", "2026-03-01 12:00", "2026-03-01T14:00:00+02:00"):
        assert PaperFilter.select(f"added_since={since}") == [early.pk], since
    assert PaperFilter.select("added_since=2026-03-01T12:00:01") == []
    assert ClaimFilter.of_query("added_since=2026-03-01").paper_ids == [early.pk]
    by_paper = Claim.objects.filter(status__in=LIVE).order_by("-paper_id", "start").values_list("pk", flat=True)
    assert ClaimFilter.of_query("sort=added").ordered[:] == list(by_paper)
    for wrong in ("yesterday", "2026-02-30", "0001-01-01T00:00%2B05:00"):
        with pytest.raises(InvalidFilter, match="is not a date"):
            PaperFilter.select(f"added_since={wrong}")


@pytest.mark.any_database
def test_news_stays_until_it_is_marked_and_nothing_is_missed(field, sana, curator):
    client = client_of(sana)
    client.post("/searches/", {"name": "Masks", "address": "/topics/segmentation/", "watch": ""})
    watched(sana, "Duels", "/claims/?q=duels")
    watched(sana, "Far", "/papers/?ask=how+do+robots+milk+nervous+goats%3F")
    watched(sana, "Asked", "/papers/?ask=how+can+robots+fold+wet+laundry%3F")
    assert news(sana) == {"Masks": [], "Duels": [], "Far": [], "Asked": []}

    quote = "Tern wins most duels."
    import_survey(
        paper("Slow", 2026, "It gets its topic later."),
        paper("Tern", 2026, "We cut masks.", claim(quote), topics=["Segmentation"]),
        paper("Folding Laundry", 2026, "Our robots fold wet laundry. Laundry is hard for robots to fold."),
        paper("Walking", 2026, "Robots walk."),
    )
    assert "Walking" in client.get(SavedSearch.objects.get(name="Far").address).text  # the closest, but not close
    page = client.get("/")
    assert "Tern" in client.get(Watch.objects.first().get_absolute_url()).text
    assert news(sana) == {"Masks": ["Tern"], "Duels": [quote], "Far": [], "Asked": ["Folding Laundry"]}
    assert client_of(curator).get(Watch.objects.first().get_absolute_url()).status_code == 404

    titled("Slow").topic_links.create(topic=titled("Tern").topic_links.get().topic)
    client.post("/news/seen/", shown(page) | {"only": Watch.objects.first().pk})
    assert news(sana) == {"Masks": ["Slow"], "Duels": [quote], "Far": [], "Asked": ["Folding Laundry"]}
    assert client.post("/news/seen/", dict.fromkeys(shown(page), "abcd")).status_code == 400

    SavedSearch.objects.filter(name="Asked").update(address="/papers/?column.gone=yes")
    client_of(curator).post(SavedSearch.objects.get(name="Masks").get_absolute_url())
    assert "There is no filter “column.gone”" in client.get("/").text
    assert list(news(sana)) == ["Duels", "Far", "Asked"]
    undo(curator)
    assert news(sana)["Masks"] == ["Slow"]
    assert not ChangeSet.seen_by(curator).filter(summary__in=["Began to watch", "Marked news as seen"]).exists()


@pytest.mark.any_database
def test_any_saved_page_can_be_watched(field, sana, curator):
    pages = ["/annotations/", "/benchmarks/", "/methods/dpo/", "/table/?column=year", "/similar/?q=pairs"]
    for address in pages:
        watched(sana, address, address)
    text, beats = titled("DPO").abstract.replace("pairs", "couples"), claim("It beats DPO.", beats=["DPO"])
    import_survey(paper("Twin", 2026, text, beats, uses=["Verges"]))
    annotate(curator, titled("Twin"), "Shared")
    for user in (sana, curator):
        annotate(user, titled("Twin"), "Private", is_private=True)
    assert list(news(sana).values()) == [["Shared"], ["Verges"], ["It beats DPO."], ["Twin"], ["Twin"]]


@pytest.mark.any_database
def test_the_feed(field, sana, curator, settings):
    settings.PUBLIC_READING = False
    client = client_of(sana)

    def renew():
        return re.search(r'id="secret" value="([^"]+)"', client.post("/news/").text)[1]

    for user in (sana, curator):
        watched(user, "Noted \x0b", "/papers/?note=odd")
    watched(sana, "All", "/papers/?since=2020")
    import_survey(paper("New", 2026, "Text."))
    annotate(sana, titled("New"), "odd", is_private=True)
    annotate(curator, titled("Heron"), "odd", is_private=True)
    Paper.objects.filter(title="New").update(plain_title="A <b> & ]]> \x08\uffff.")
    old = renew()
    first, address = entries(old), renew()
    assert list(first) == ["A <b> & ]]>   ."]
    assert entries(address) == first

    key, stranger = address.partition("=")[2], Client()
    assert stranger.get(old).status_code == 403
    assert stranger.get(f"/papers/?key={key}").status_code == 302
    assert stranger.get("/api/v1/papers/", headers={"Authorization": f"Bearer {key}"}).status_code == 401
    assert key not in Formatter().format(logging.makeLogRecord({"msg": f"GET {address}"}))
    for role in ("", "reader"):
        with change_set("Changed a role", curator) as changes:
            accounts.set_role(changes, sana, role)
        assert stranger.get(address).status_code == 403


@pytest.mark.any_database
def test_a_new_best_result(db):
    reader, metrics = member("rhea", "reader"), ("accuracy", "perplexity")
    client, old = client_of(reader), add_paper("Old: Without a PDF", 2020)
    add_table(add_paper("Ash: First", 2021), line("Ash", "80.1", "20.1", own=True), metrics=metrics)
    client.post("/watches/", {"benchmark": "kerbs"})
    assert "Stop watching" in client.get("/benchmarks/kerbs/").text

    def adds(title, *lines, **fields):
        add_table(add_paper(title, 2022), *lines, **{"metrics": metrics} | fields)

    adds("Birch: Worse", line("Birch", "79.0", "25.0", own=True), line("Human", "99.0", None))
    adds("Cedar: Another Split", line("Cedar", "95.0", None, own=True), line("Pine", "9.5", None), condition="dev")
    adds("Dogwood: Another Setting", line("Dogwood", "96.0", None, own=True), condition="test, 5-shot")
    adds("Elm: The Same, Less Rounded", line("Elm", "80.13", None, own=True))
    assert news(reader) == {"Kerbs": []}

    add_table(old, line("Old", "70.0", "18.5", own=True), metrics=metrics, status="confirmed")
    adds("Fir: Better", line("Fir", "85.0", None, own=True), line("Fir-small", "82.0", None, own=True))
    adds("Gum: Too Late", line("Gum", "84.0", None, own=True))
    items = news_for(reader)[0][1][:]
    assert [(item.title, item.detail, item.is_checked) for item in items] == [
        ("Accuracy on Kerbs (test): 85.0 by Fir", "The former best was 80.13 by Elm.", False),
        ("Perplexity on Kerbs (test): 18.5 by Old", "The former best was 20.1 by Ash.", True),
    ]
    assert items[1].url.startswith(old.tables.get().get_absolute_url())
    client.post("/news/seen/", shown(client.get("/")))

    for title, value in (("Hazel", 50), ("Ivy", 60)):
        score = result(value, "accuracy", ["Verges"])
        add_paper(f"{title}: An Abstract", 2023, claim(f"{title} reaches {value}% accuracy.", score), on="Verges")
        watch(reader, Benchmark.named("Verges"))
    assert news(reader) == {"Kerbs": [], "Verges": ["Accuracy on Verges: 60% by Ivy"]}
    with change_set("Merged") as changes:
        merge_names(changes, changes.create(Benchmark(name="Edges")), Benchmark.named("Verges"))
    assert news(reader)["Edges"] == ["Accuracy on Edges: 60% by Ivy"]


@pytest.mark.any_database
def test_a_merge_makes_no_news_of_what_was_seen(db):
    reader, copy = member("rhea", "reader"), add_paper("Copy: Without a PDF", 2020)
    for name, value in (("Ash", "80.1"), ("Fir", "85.1")):
        add_table(add_paper(f"{name}: A Model", 2021), line(name, value, own=True), metrics=("accuracy",))
    edges = Benchmark.objects.create(name="Edges")
    for subject in (edges, Benchmark.named("Kerbs")):
        watch(reader, subject)
    watched(reader, "Recent", "/papers/?since=2021")
    merge(copy, titled("Fir"))
    assert copy.pk in PaperFilter.select("since=2021")
    assert news(reader) == {"Edges": [], "Kerbs": [], "Recent": []}
    with change_set("Merged") as changes:
        merge_names(changes, edges, Benchmark.named("Kerbs"))
    assert news(reader) == {"Edges": [], "Recent": []}
