import json
import re
import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.papers import LANTERN, MOSSGATE, import_records
from tests.processes import MANAGE, quickstart

pytestmark = [pytest.mark.django_db(transaction=True), pytest.mark.any_database]


@pytest.fixture
def page(browse):
    import_records(LANTERN, MOSSGATE)
    with browse() as page:
        yield page


def test_filter_tag_annotate_and_reload(page):
    page.get_by_role("navigation", name="Benchmark").get_by_role("link", name="AlpacaEval 2.0 1").click()
    expect(page.get_by_role("heading", name="1 paper")).to_be_visible()
    page.get_by_role("link", name=LANTERN["title"]).click()

    page.get_by_label("Add tags").fill("to-read")
    page.keyboard.press("Enter")
    expect(page.get_by_role("status")).to_have_text("Tagged “to-read”.")

    page.wait_for_load_state()
    page.locator("#abstract .in-number").select_text()
    page.get_by_role("button", name="Annotate this").click()
    page.keyboard.type("Which judge model?")
    page.get_by_role("button", name="Save annotation").click()
    expect(page.get_by_role("status")).to_have_text("Your annotation is saved.")

    page.reload()
    expect(page.locator(".note .prose")).to_have_text("Which judge model?")
    expect(page.locator("#abstract .in-note")).to_have_text("4.5%")
    page.get_by_role("link", name="to-read").click()
    expect(page.locator(".row")).to_have_count(1)
    expect(page.locator(".row")).to_contain_text("1 annotation")


def test_curating_in_the_admin(page):
    page.goto("/admin/catalog/paper/")
    page.locator("#action-toggle").check()
    page.select_option("select[name=action]", "add_topic")
    page.get_by_role("button", name="Run").click()
    page.locator(".question .select2-selection").click()
    page.keyboard.type("unlearn")
    page.get_by_role("option", name="Machine unlearning").click()
    page.get_by_role("button", name="Add a topic").click()
    expect(page.get_by_text("Added the topic “Machine unlearning” to 2 papers.")).to_be_visible()

    page.get_by_role("link", name=LANTERN["title"]).click()
    page.locator("a[href='#claims']").click()
    page.select_option("[name=claims-1-status]", "confirmed")
    page.locator("a[href='#annotations']").click()
    page.get_by_text("Add another Annotation").first.click()
    page.fill("[name=annotations-0-body]", "Reproduced at 7B.")
    page.locator("[name=_continue]").click()
    page.get_by_role("link", name="View on site").first.wait_for()

    page.goto("/claims/?status=confirmed&topic=machine-unlearning")
    page.get_by_role("link", name=LANTERN["title"]).click()
    expect(page.locator(".note")).to_contain_text("Reproduced at 7B.")


def test_an_upload_runs_in_the_worker_that_quickstart_starts(program, migrated_folder, tmp_path):
    shutil.copytree(migrated_folder, tmp_path / "data")
    path = tmp_path / "two.json"
    path.write_text(json.dumps([LANTERN, LANTERN | {"title": "Judging by the Paragraph", "url": ""}]))
    with quickstart(MANAGE, tmp_path) as (printed, _), sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=program)
        page = browser.new_page(base_url=re.search(r"http://\S+:\d+", printed)[0])
        page.set_default_timeout(90_000)
        page.goto("/sign-in/?next=/admin/")
        page.get_by_label("Username").fill("admin")
        page.get_by_label("Password").fill(re.search(r"password: (\S+)", printed)[1])
        page.get_by_role("button", name="Sign in").click()

        page.get_by_role("link", name="Import papers").click()
        page.get_by_label("Files").set_input_files(path)
        expect(page.get_by_label("Venue")).to_be_empty()
        page.get_by_role("button", name="Preview").click()
        page.get_by_role("button", name="Confirm the import").click()
        page.get_by_role("heading", name="Finished").wait_for()
        expect(page.locator(".counts")).to_contain_text("2 created")

        page.get_by_role("link", name="Look at the duplicates").click()
        page.get_by_role("link", name="Judging by the Paragraph").click()
        old_address = page.get_by_role("link", name="Judging by the Paragraph").get_attribute("href")
        page.get_by_role("button", name="Merge into this one").first.click()
        page.get_by_text("Merged “Judging by the Paragraph”").wait_for()
        page.goto(old_address)
        expect(page.get_by_role("heading", level=1)).to_have_text(LANTERN["title"])
        browser.close()
