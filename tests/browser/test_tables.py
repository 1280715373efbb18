import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from catalog.models import Annotation, TableResult
from tests.checked_tables import paper_with_tables

pytestmark = [pytest.mark.django_db(transaction=True), pytest.mark.any_database]


def test_a_reviewer_checks_a_table_by_keys_and_annotates_words(browse):
    heron = paper_with_tables()
    first_page = f"/pdfs/{heron.documents.get().sha256}/pages/1/"
    with browse() as page:
        page.goto(heron.get_absolute_url())
        page.get_by_role("link", name="84.6").click()
        expect(page.locator("#cell")).to_be_in_viewport()
        expect(page.locator("#reading")).to_be_in_viewport()
        page.get_by_role("link", name="EM", exact=True).first.click()
        expect(page.get_by_label("Benchmark")).to_be_focused()
        assert Axe().run(page).response["violations"] == []
        page.keyboard.type("Fenland\n")
        expect(page.locator("thead")).to_contain_text("Fenland")
        expect(page.get_by_role("link", name="EM", exact=True).first).to_be_focused()
        for key in ("ArrowDown", "ArrowDown", "ArrowDown", "ArrowLeft", "ArrowLeft", "ArrowLeft"):
            page.keyboard.press(key)
        page.keyboard.press("Enter")
        expect(page.locator("tbody tr:first-child button.own")).to_be_focused()
        page.keyboard.press("a")
        expect(page.get_by_label("Annotation", exact=True)).to_be_focused()
        expect(page.get_by_label("Annotation", exact=True)).to_be_empty()
        page.locator("h1").click(position={"x": 5, "y": 5})
        page.keyboard.press("y")
        expect(page.locator("h1")).to_contain_text("Table 3")

        page.goto(first_page)
        page.locator("tspan", has_text="Marshland").dblclick()
        page.get_by_role("button", name="Annotate this").click()
        page.keyboard.type("Which ones?")
        page.get_by_role("button", name="Save annotation").click()
        expect(page.locator(".sheet .annotated")).to_be_in_viewport()
    assert TableResult.objects.filter(table__status="confirmed", benchmark__name="Fenland").count() == 3
    assert Annotation.objects.get().quote == "Marshland"
