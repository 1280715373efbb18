"""Follows docs/tutorial.md. With CLAIMBOOK_TEST_SCREENSHOTS=docs/images, it also rewrites the pictures."""

import io
import os
import re
from datetime import timedelta
from pathlib import Path

import pytest
from django.contrib.auth.models import User
from django.core.management import call_command
from django.db import connection
from PIL import Image
from playwright.sync_api import expect

from tests.admin.imports import work
from tests.conftest import REPOSITORY
from tests.embedding.conftest import model, model_folder  # noqa: F401

pytestmark = [pytest.mark.django_db(transaction=True), pytest.mark.any_database]

SCREENSHOTS = os.environ.get("CLAIMBOOK_TEST_SCREENSHOTS")
WIDTH = 1200


class Reader:
    """Does only what the tutorial says: it uses the labels that are printed in bold, and types what is in backticks."""

    def __init__(self, page):
        self.page = page
        self.text = (REPOSITORY / "docs/tutorial.md").read_text("utf-8")
        self.labels = re.findall(r"\*\*(.+?)\*\*", self.text)
        self.pictures = set(re.findall(r"\(images/(.+?)\.png\)", self.text))

    def label(self, label):
        assert self.labels.pop(0) == label
        return label

    def quoted(self, words):
        assert f"`{words}`" in self.text
        return words

    def control(self, label):
        """Its label may come after a key, and before a count."""
        words = re.compile(rf"^\s*((\w|Esc) )?{re.escape(label)}\s*\d*\s*$")
        return self.page.locator("a, button, summary").filter(has_text=words, visible=True).first

    def choose(self, *labels):
        for label in labels:
            self.control(self.label(label)).click()
            self.page.wait_for_load_state()

    def fill(self, label, *lines):
        self.page.get_by_label(self.label(label), exact=True).fill("\n".join(map(self.quoted, lines)))

    def files(self, folder):
        return sorted((REPOSITORY / self.quoted(folder)).iterdir())

    def download(self, label):
        with self.page.expect_download() as download:
            self.control(self.label(label)).click()
        return download.value.path().read_text("utf-8")

    def picture(self, name, height):
        self.pictures.remove(name)
        screenshot(self.page, name, height)


def screenshot(page, name, height):
    if SCREENSHOTS:
        page.wait_for_load_state("networkidle")
        page.mouse.move(0, 0)
        clip = {"x": 0, "y": 0, "width": WIDTH, "height": height}
        image = Image.open(io.BytesIO(page.screenshot(full_page=True, clip=clip, animations="disabled")))
        image.convert("RGB").quantize().save(Path(SCREENSHOTS, f"{name}.png"), optimize=True)


def wait_for_the_worker(page):
    page.locator("[data-under-way]").wait_for()
    work()
    connection.close()  # Playwright's event loop has one of its own
    page.reload()


def import_the_library(reader, page):
    reader.choose("Import papers")
    page.get_by_label(reader.label("Files")).set_input_files(reader.files("docs/sample/library"))
    reader.choose("Preview")
    wait_for_the_worker(page)
    expect(page.locator(".counts")).to_contain_text("6 to create")
    reader.picture("tutorial-import", 640)
    reader.choose("Confirm the import")
    wait_for_the_worker(page)
    reader.choose("Open the catalog")
    expect(page.locator("h1")).to_have_text("44 papers")


def ask_a_question(reader, page):
    if SCREENSHOTS:
        call_command("embed", verbosity=0)  # as a server does in the background
        connection.close()
    page.locator("#q").fill(reader.quoted("Which models can answer questions about long documents?"))
    reader.choose("Search")
    expect(page.locator(".row.paper h2").first).to_contain_text(re.compile("Kestrel|Heron|Plover"))
    reader.picture("tutorial-question", 680)
    reader.choose("Heron: Reading Comprehension with Patient Attention")
    expect(page.locator("#annotations")).to_contain_text("Our main baseline")
    screenshot(page, "paper", 1980)


def check_a_table(reader, page):
    reader.choose("Check its tables")
    expect(page.locator("#of-all")).to_contain_text("12 results")
    reader.picture("tutorial-check", 640)
    reader.choose("F1")
    expect(page.get_by_label("Benchmark")).to_have_value("SQuAD")
    reader.choose("Cancel", "Confirm table")
    expect(page.locator("h1")).not_to_contain_text("Heron")
    reader.choose("Benchmarks", "SQuAD")
    expect(page.locator(".board tr:has(.confirmed) .name")).to_contain_text(["Heron"])


def screen(reader, page):
    reader.choose("Papers", "related-work", "Screen")
    begin = reader.control(reader.label("Begin"))
    reader.fill("Name", "Question answering")
    reader.fill("Criteria", "Proposes a model for question answering, and reports results.")
    reader.fill("Reasons to exclude", "Off topic", "No experiments")
    begin.click()
    reader.choose("Screen your 6 papers")
    reader.picture("tutorial-screen", 490)
    exclusions = {"Lichen": reader.label("Off topic"), "What": reader.label("No experiments")}
    include = reader.label("Include")
    for left in range(6, 0, -1):
        expect(page.locator("#left")).to_have_text(f"{left} left for you")
        first_word = re.match(r"\w+", page.locator("h1").inner_text())[0]
        reader.control(exclusions.get(first_word, include)).press("Enter")  # such quick clicks would count as double
    reader.choose("See where the survey stands")
    expect(page.locator("#included")).to_have_text("4 included")


def build_the_table(reader, page):
    reader.choose("Build a table", "Add a column")
    reader.fill("Name", "Model size")
    reader.choose("Add the column", "Fill in our columns")
    for method, size in {"Egret": "12M", "Heron": "110M", "Plover": "95M", "Kestrel": "340M"}.items():
        page.get_by_label(f"Model size of {method}").fill(reader.quoted(size))
    reader.choose("Save the grid")
    expect(page.locator(".toasts")).to_contain_text("Changed 4 cells")
    reader.choose("Table")
    page.get_by_role("checkbox", name=reader.label("Venue")).uncheck()
    reader.choose("Update the table")
    heron = page.locator(".method-table tr", has_text="Heron")
    expect(heron).to_contain_text(re.compile("84.6.*110M.*2022", re.S))
    expect(heron).not_to_contain_text("†")
    reader.picture("tutorial-table", 650)
    reader.choose("Export")
    assert re.search(r"quill2022heron.*84\.6.*110M", reader.download("LaTeX"))
    assert reader.download("BibTeX").count("@inproceedings") == 4


def audit_the_manuscript(reader, page):
    reader.choose("Check a manuscript")
    page.locator("[type=file]").set_input_files(reader.files("docs/sample/manuscript"))
    reader.choose("Check it")
    expect(page.locator("#differs dd")).to_have_text([reader.quoted("83.6"), reader.quoted("84.6")])
    expect(page.locator("#stronger dd")).to_have_text([reader.quoted("87.2"), reader.quoted("89.4")])
    reader.picture("tutorial-audit", 770)


def test_the_tutorial(browse, request, monkeypatch):
    monkeypatch.setenv("DJANGO_ALLOW_ASYNC_UNSAFE", "1")  # the worker needs the main thread, where Playwright runs
    monkeypatch.setattr("catalog.web.team.double_clicks.SHORTEST_READING", timedelta())  # it votes without reading
    if SCREENSHOTS:
        request.getfixturevalue("model")
    call_command("import_seeds", *REPOSITORY.glob("seeds/starter-papers.toml"), verbosity=0)
    User.objects.update(is_active=False)  # a new user is alone
    User.objects.create_superuser("admin", password="printed once")
    with browse(signed_in=False, viewport={"width": WIDTH, "height": 800}) as page:
        reader = Reader(page)
        page.goto("/")
        reader.choose("Sign in")
        page.get_by_label("Username").fill(reader.quoted("admin"))
        page.get_by_label("Password").fill("printed once")
        page.keyboard.press("Enter")
        for step in (import_the_library, ask_a_question, check_a_table, screen, build_the_table, audit_the_manuscript):
            step(reader, page)
        assert (reader.labels, reader.pictures) == ([], set())
