"""A form that is sent twice is applied once."""

import threading

import pytest
from django.db import connection
from django.test import Client

from catalog.models import Annotation, ApiToken, ChangeSet, ClaimLink, Import, Invitation, Paper, SavedSearch
from tests.pages import form_values, soup, texts
from tests.people import annotate, titled


def forms(user):
    """By name: the page, its form, what is typed, and the kind of row that it makes."""
    dpo, heron = titled("DPO"), titled("Heron")
    link = f"{dpo.claims.get().get_absolute_url()}links/?other={heron.claims.get().public_id}"
    annotate(user, dpo)
    return {
        "annotation": (dpo.get_absolute_url(), "#annotate", {"body": "Hm"}, Annotation),
        "reply": (dpo.get_absolute_url(), ".replying form", {"body": "Yes"}, Annotation),
        "link": (link, "main form", {"relation": "supports", "reason": "Alike"}, ClaimLink),
        "search": ("/papers/?year=2026", "[action='/searches/']", {"name": "New"}, SavedSearch),
        "token": ("/tokens/", "main form", {"name": "Notebook"}, ApiToken),
        "invitation": ("/people/", "main form", {"label": "Ada"}, Invitation),
        "paper": ("/admin/catalog/paper/add/", "#paper_form", {"title": "Typed"}, Paper),
        "import": ("/admin/catalog/import/add/", "form.question", {"text": "Some words."}, Import),
    }


def drawn(client, address, selector):
    page = client.get(address)
    return (soup(page).select_one(selector).get("action") or address).split("#")[0], form_values(page, selector)


@pytest.mark.parametrize("name", ["annotation", "reply", "link", "search", "token", "invitation", "paper", "import"])
def test_a_repeat_leads_where_the_first_did(field, curator, as_curator, name):
    address, selector, typed, model = forms(curator)[name]
    action, values = drawn(as_curator, address, selector)
    before = model.objects.count()
    first, second = (as_curator.post(action, values | typed) for _ in range(2))
    assert model.objects.count() == before + 1
    assert second.url == first.get("Location", action)
    assert "saved already" in as_curator.get(second.url).text


def test_other_words_a_new_page_and_a_script_are_no_repeats(lantern, as_reviewer):
    action, values = drawn(as_reviewer, lantern.get_absolute_url(), "#annotate")
    _, again = drawn(as_reviewer, lantern.get_absolute_url(), "#annotate")
    scripted = {"kind": "note", "csrfmiddlewaretoken": as_reviewer.cookies["csrftoken"].value}
    for sent, body in ((values, "One"), (values, "Two"), (again, "Two"), (scripted, "Two"), (scripted, "Two")):
        as_reviewer.post(action, sent | {"body": body})
    assert Annotation.objects.count() == 5


def test_a_refused_form_can_be_sent_again(lantern, as_reviewer):
    action, values = drawn(as_reviewer, lantern.get_absolute_url(), "#annotate")
    assert [texts(as_reviewer.post(action, values), ".errorlist") for _ in range(2)] == [["Write something first."]] * 2


def test_undo_in_the_queue_takes_back_one_step(lantern, as_reviewer):
    for claim in lantern.claims.all():
        as_reviewer.post(f"/check/?at={lantern.public_id}&item=claim-{claim.pk}", {"status": "confirmed"})
    action, values = drawn(as_reviewer, f"/check/?at={lantern.public_id}", ".toolbar form")
    for _ in range(2):
        as_reviewer.post(action, values | {"undo": ""})
    assert [claim.status for claim in lantern.claims.all()] == ["confirmed", "suggested"]


@pytest.mark.django_db(transaction=True)
def test_at_the_same_moment(lantern, as_reviewer):
    action, values = drawn(as_reviewer, lantern.get_absolute_url(), "#annotate")
    start, locations, before = threading.Barrier(4), [], ChangeSet.objects.count()

    def send():
        client = Client()
        client.cookies.update(as_reviewer.cookies)
        start.wait()
        locations.append(client.post(action, values | {"body": "Once"}).url)
        connection.close()

    threads = [threading.Thread(target=send) for _ in range(4)]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()
    assert locations == [Annotation.objects.get().get_absolute_url()] * 4
    assert ChangeSet.objects.count() == before + 1
