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
    """Gives a page that is signed in. Fill the catalog first: Django refuses queries while Playwright runs."""

    @contextmanager
    def opened(**options):
        with sync_playwright() as playwright:
            browser = playwright.chromium.launch(executable_path=program)
            page, faults = browser.new_page(base_url=live_server.url, **options), []
            page.on("pageerror", lambda error: faults.append(error))
            page.on("response", lambda response: response.status >= 400 and faults.append(response.url))
            page.on("request", lambda sent: sent.url.startswith((live_server.url, "data:")) or faults.append(sent.url))
            page.goto("/papers/")
            page.get_by_role("link", name="Sign in").click()
            page.get_by_label("Username").fill("cleo")
            page.get_by_label("Password").fill("cleo's password")
            page.get_by_role("button", name="Sign in").click()
            expect(page.get_by_role("button", name="Sign out")).to_be_visible()
            page.wait_for_load_state()
            yield page
            browser.close()
        assert faults == []

    return opened
