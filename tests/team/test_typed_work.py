"""What was typed is applied, or shown again with the reason."""

import pytest
from django.contrib.sessions.models import Session
from django.test import Client

from catalog.models import Annotation, Cell, Column, Paper
from catalog.services import editing
from catalog.services.history import change_set
from catalog.services.team import accounts
from tests.pages import form_values, soup, texts
from tests.people import delete, titled, undo

OURS = {"Origin": "http://testserver"}


@pytest.fixture
def browser(curator):
    client = Client(enforce_csrf_checks=True)
    client.force_login(curator)
    return client


def send(client, page, selector, **typed):
    form = soup(page).select_one(selector)
    return client.post(form["action"], form_values(page, selector) | typed, headers=OURS)


def sign_in(client, page, password="cleo's password"):
    return send(client, page, "main form", username="cleo", password=password)


@pytest.mark.parametrize("expiry", ["session", "all cookies"])
def test_a_note_is_carried_through_signing_in(lantern, browser, expiry):
    page = browser.get(lantern.get_absolute_url())
    Session.objects.all().delete() if expiry == "session" else browser.cookies.clear()
    asked = send(browser, page, "#annotate", body="Two\r\n<b>lines</b>", is_private="on")
    assert ("sign-in has expired" in asked.text, texts(asked, ".typed textarea")) == (True, ["Two <b>lines</b>"])
    assert not Session.objects.filter(session_data__contains="lines").exists()

    send(browser, sign_in(browser, sign_in(browser, asked, "a slip")), "main form")
    assert Annotation.objects.values_list("body", "is_private").get() == ("Two\r\n<b>lines</b>", True)


def test_so_is_an_admin_form(lantern, browser):
    address = f"/admin/catalog/paper/{lantern.pk}/change/"
    values = form_values(browser.get(address)) | {"keywords": "mine"}
    Session.objects.all().delete()
    asked = browser.post(address, values, headers=OURS)
    assert texts(asked, ".typed > p, .typed textarea") == ["Keywords mine"]
    send(browser, sign_in(browser, asked), "main form")
    assert Paper.objects.get().keywords == ["mine"]


def test_after_signing_in_anew_in_another_tab(lantern, browser):
    page = browser.get(lantern.get_absolute_url())
    sign_in(browser, browser.get("/sign-in/"))
    send(browser, send(browser, page, "#annotate", body="Still here"), "main form")
    assert Annotation.objects.get().body == "Still here"


@pytest.mark.parametrize("headers", [{}, {"Origin": "http://elsewhere.example"}])
def test_another_sites_form_is_not_offered_again(lantern, browser, headers):
    values = {"body": "Forged", "csrfmiddlewaretoken": "a" * 64}
    page = browser.post(f"{lantern.get_absolute_url()}annotations/", values, headers=headers)
    assert (page.status_code, soup(page).select("main form")) == (403, [])


def test_no_password_comes_back(browser):
    page = browser.get("/password/")
    Session.objects.all().delete()
    answer = browser.post("/password/", form_values(page, "main form") | {"old_password": "hush"}, follow=True)
    assert ("hush" in answer.text, soup(answer).select("[name=unsaved]")) == (False, [])


def test_a_role_that_was_taken_away(lantern, as_reviewer, reviewer):
    with change_set("Demoted") as changes:
        accounts.set_role(changes, reviewer, "reader")
    page = as_reviewer.post(f"{lantern.get_absolute_url()}annotations/", {"body": "My thoughts"})
    assert (page.status_code, texts(page, ".typed textarea")) == (403, ["My thoughts"])


def test_an_admin_form_whose_paper_was_deleted(lantern, browser, curator):
    address = f"/admin/catalog/paper/{lantern.pk}/change/"
    values = form_values(browser.get(address)) | {"title": "A better title"}
    deletion = delete(curator, lantern)
    page = browser.post(address, values, headers=OURS)
    assert texts(page, "h1, .typed textarea") == ["That paper is not here any more", "A better title"]
    assert soup(page).select_one(".notice a")["href"] == f"{deletion.get_absolute_url()}undo/"
    undo(curator, deletion)
    send(browser, page, "main form")
    assert Paper.objects.get().title == "A better title"


def test_a_grid_shows_the_values_whose_column_or_paper_was_deleted(field, curator, as_reviewer):
    size, judge = Column(name="Size"), Column(name="Judge")
    with change_set("Defined", curator) as changes:
        for column in (size, judge):
            editing.save(changes, column)
    dpo, wren = titled("DPO"), titled("Wren")
    typed = {f"{dpo.public_id}-{size.pk}": "7B", f"{dpo.public_id}-{judge.pk}": "Owl"}
    typed |= {f"{wren.public_id}-{size.pk}": "1B", "paper": [dpo.public_id, wren.public_id]}
    values = form_values(as_reviewer.get("/grid/"), "[data-grid]") | typed
    delete(curator, judge)
    delete(curator, wren)

    page = as_reviewer.post("/grid/cells/", values)
    assert texts(page, "#left-out td") == [
        *(dpo.title, "Judge", "Owl", "The column was deleted."),
        *(wren.title, "Size", "1B", "The paper was deleted."),
    ]
    as_reviewer.post("/grid/cells/", form_values(page, "[data-grid]"))
    assert Cell.objects.get().value == "7B"


def test_a_box_that_finds_a_paper_or_claim_says_why_it_refuses(finding, as_reviewer):
    for address in ("/compare/", f"{finding.get_absolute_url()}links/"):
        assert "300 characters" in as_reviewer.get(address, {"find": "long " * 100}).text
