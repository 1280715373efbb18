"""Double clicks, drafts and an expired sign-in."""

from datetime import datetime

import pytest
from playwright.sync_api import expect

from catalog.models import Annotation, Cell, Column, Paper, Result

pytestmark = pytest.mark.any_database


def click_twice(page, button):
    page.clock.set_fixed_time(datetime.now())  # so that it is a double click on a slow machine too
    button.scroll_into_view_if_needed()
    box = button.bounding_box()
    for _ in range(2):
        page.mouse.click(box["x"] + 10, box["y"] + 10)
        page.wait_for_timeout(150)


def test_drafts_outlast_other_forms_and_a_double_click_saves_once(lantern, browse):
    Column.objects.create(name="Size", slug="size")
    with browse() as page:
        page.goto(lantern.get_absolute_url())
        note, size = page.get_by_label("Annotation", exact=True), page.get_by_label("Size")
        note.fill("Half a thought")
        page.get_by_label("Private: only you see it").check()
        size.fill("7B")
        page.get_by_role("button", name="Confirm").first.click()
        expect(page.get_by_text("The claim is confirmed")).to_be_visible()
        expect(size).to_have_value("7B")
        page.get_by_role("button", name="Save columns").click()
        expect(page.get_by_text("Changed 1 cell.")).to_be_visible()
        expect(note).to_have_value("Half a thought")
        expect(page.locator(".draft")).to_have_count(1)

        click_twice(page, page.get_by_role("button", name="Save annotation"))
        expect(page.locator("article.note")).to_have_count(1)
        expect(note).to_have_value("")
        note.fill("Never mind")
        page.reload()
        page.get_by_role("link", name="Discard it").click()
        expect(note).to_have_value("")
    assert (Annotation.objects.values_list("body", "is_private").get(), Cell.objects.get().value) == (
        ("Half a thought", True),
        "7B",
    )


def test_the_queue_keeps_a_form_through_a_click_elsewhere_and_an_expired_sign_in(lantern, browse):
    with browse(worst_status=403) as page:
        page.goto("/check/")
        click_twice(page, page.get_by_role("button", name="y Confirm"))
        expect(page.locator(".item.confirmed")).to_have_count(1)

        page.get_by_role("link", name="Result or claim").click()
        page.get_by_label("Page or table").fill("Table 4")
        page.get_by_label("Number", exact=True).press_sequentially("71,5")
        page.locator("a[data-moves]").first.click()
        page.get_by_role("link", name="Go back to it").click()
        expect(page.get_by_label("Number", exact=True)).to_have_value("71,5")

        page.context.clear_cookies(name="claimbook_session")
        page.get_by_role("button", name="Save and confirm").click()
        page.get_by_label("Username").fill("cleo")
        page.get_by_label("Password").fill("cleo's password")
        page.get_by_role("button", name="Sign in").click()
        page.get_by_role("button", name="Save it now").click()
        expect(page.get_by_text("Saved and confirmed.")).to_be_visible()
    assert Result.objects.get(claim__source="Table 4").value == 71.5


def test_a_double_click_in_the_admin(db, browse):
    with browse() as page:
        page.goto("/admin/catalog/paper/add/")
        page.locator("#id_title").fill("Typed once")
        click_twice(page, page.locator("[name=_save]"))
        expect(page.get_by_text("was added successfully")).to_be_visible()
    assert Paper.objects.count() == 1


def test_a_draft_tells_of_a_value_whose_column_is_gone(lantern, browse):
    _, judge = (Column.objects.create(name=name, slug=name) for name in ("size", "judge"))
    with browse() as page:
        page.goto(lantern.get_absolute_url())
        page.get_by_label("judge").fill("Owl")
        page.goto(f"/admin/catalog/column/{judge.pk}/delete/")
        page.locator("#content form [type=submit]").click()
        expect(page.get_by_text("was deleted successfully")).to_be_visible()
        page.goto("/grid/")
        expect(page.locator(".draft")).to_contain_text("Its field is gone for “Owl”")
        page.get_by_role("link", name="Discard it").click()
        expect(page.locator(".draft")).to_have_count(0)
