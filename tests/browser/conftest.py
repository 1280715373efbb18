import os
import shutil
from contextlib import contextmanager

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.conftest import skip_for_want_of


@pytest.fixture
def program():
    names = (os.environ.get("CLAIMBOOK_TEST_BROWSER", "chromium"), "chromium-browser", "google-chrome")
    found = next(filter(None, map(shutil.which, names)), None)
    return found or skip_for_want_of("Chromium on the PATH, or named by CLAIMBOOK_TEST_BROWSER")


@pytest.fixture
def browse(live_server, curator, program):
    """Gives a page that is signed in, whose `another(name)` gives someone else's.

    Fill the catalog first: Django refuses queries while Playwright runs.
    """

    @contextmanager
    def opened(worst_status=399, signed_in=True, **options):
        with sync_playwright() as playwright:
            browser = playwright.chromium.launch(executable_path=program)
            faults = []

            def window(name=None):
                page = browser.new_page(base_url=live_server.url, **options)
                page.on("pageerror", lambda error: faults.append(error))
                page.on("console", lambda said: "Content Security Policy" in said.text and faults.append(said.text))
                page.on("response", lambda answer: answer.status > worst_status and faults.append(answer.url))
                page.on(
                    "request", lambda sent: sent.url.startswith((live_server.url, "data:")) or faults.append(sent.url)
                )
                page.on("dialog", lambda dialog: dialog.accept())
                if name:
                    page.goto("/papers/")
                    page.get_by_role("link", name="Sign in").click()
                    page.get_by_label("Username").fill(name)
                    page.get_by_label("Password").fill(f"{name}'s password")
                    page.get_by_role("button", name="Sign in").click()
                    expect(page.get_by_role("button", name="Sign out")).to_be_visible()
                    page.wait_for_load_state()
                return page

            first = window("cleo" if signed_in else None)
            first.another = window
            yield first
            browser.close()
        assert faults == []

    return opened
