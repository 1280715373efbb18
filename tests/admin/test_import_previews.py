import json
import re

import pytest

from catalog.models import Import, Paper
from tests.admin.imports import begin, press, shown, work
from tests.formats.test_json import COPILOT
from tests.pages import soup
from tests.papers import LANTERN
from tests.people import annotate, delete

pytestmark = pytest.mark.django_db(transaction=True)

FILE = {"papers.jsonl": json.dumps(LANTERN)}


def test_what_is_typed_before_confirming_is_previewed_or_shown_again(as_curator):
    address = begin(as_curator, FILE)
    (form,) = soup(as_curator.get(address)).select("#account form")
    assert form.select_one("button")["name"] == "preview"  # which Enter presses
    assert len(form.select("[name=venue], [name=confirm]")) == 2

    refused = soup(as_curator.post(address, {"confirm": "yes", "venue": "COLM", "year": "20x4"}))
    assert [field["value"] for field in refused.select("details[open] :is([name=venue], [name=year])")] == [
        "COLM",
        "20x4",
    ]
    typed = {"venue": "COLM", "year": "2024", "columns": "Wann (Jahr)=year"}
    assert "Nothing is imported yet" in as_curator.post(address, {"confirm": "yes"} | typed, follow=True).text
    work()
    assert (Import.objects.get().state, Paper.objects.count()) == ("previewed", 0)
    fields = soup(as_curator.get(address)).select("details input")
    press(as_curator, address, "confirm", **{field["name"]: field["value"] for field in fields})
    assert Paper.objects.values_list("venue__name", "year").get() == ("COLM", 2024)
    assert "Venue: “ICML”" in as_curator.post(address, {"confirm": "yes", "venue": "ICML"}, follow=True).text


def test_a_deleted_paper_is_named_and_can_be_brought_back(as_curator, curator, lantern):
    note = annotate(curator, lantern)
    delete(curator, lantern)
    address = begin(as_curator, FILE)
    assert f"{LANTERN['title']} Deleted by cleo on" in shown(as_curator, address)
    assert "0 to create 0 to update 1 unchanged 1 kept out" in shown(as_curator, address)
    for button in ("bring_back", "keep_out", "bring_back", "preview"):
        press(as_curator, address, button)
    assert ("Brought back: deleted by cleo" in shown(as_curator, address), Paper.objects.count()) == (True, 0)
    press(as_curator, address, "confirm")
    assert Paper.objects.get(pk=lantern.pk).annotations.get() == note


def test_advice_names_the_pages_fields(as_curator):
    files = {
        "guessed.csv": "Paper,Year\nOn --map and other flags,2020",
        "untitled.csv": "Werk,DOI\nTiny Gates,10.5555/gate.1",
        "download.json": json.dumps([COPILOT]),
    }
    page = shown(as_curator, begin(as_curator, files))
    assert re.findall(r"\w+ --\w+", page) == ["On --map"]
    for advice in ("“Paper=ignore” under “Column map”", "“Column map”, as in “Werk=title”", "“Venue” and “Year”"):
        assert advice in page


@pytest.mark.parametrize("header", ["Werk", "Das Werk --map = wie es auf dem Umschlag steht"])
def test_the_column_map_in_a_refusal_works_as_it_stands(as_curator, header):
    address = begin(as_curator, {"sheet.csv": f"{header},Wann\nTiny Gates,2020\nWide Gates,2021"})
    page = shown(as_curator, address)
    assert f"its first row has: {header[:30]}" in page
    press(as_curator, address, "preview", columns=re.search("under “Column map”, as in “(.+?)”", page)[1])
    assert "2 to create" in shown(as_curator, address)
