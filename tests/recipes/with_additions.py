"""Run by test_recipes.py, in a copy of the source to which it has added some fields and a facet."""

import json
import random

import pytest

from catalog.formats.cleaning import tidy
from catalog.formats.entries import Overrides, batches_of
from catalog.formats.record import AppearanceEntry, BadRecord, Record
from catalog.formats.source import Source
from catalog.index.facet_specs import FACETS
from catalog.models import Appearance, Identifier, Paper
from tests.pages import form_values, soup, texts
from tests.papers import exported, import_records
from tests.people import edit, merge, undo
from tests.queries.test_counts import LISTS, compare_declared, declared_papers, rewrite  # noqa: F401

BINDER = {"name": "Bo Reed Quill", "family": "Reed Quill"}
ADDED = {"shelf": "B 12", "copies": 3, "binders": [BINDER]}


def line(title="Sorting Snails", number=1, dialect=None, **appearance):
    at = {"venue": "ICLR", "year": 2026, **appearance}
    return {"format_version": 1, "title": title, "doi": f"10.1234/{number}", "dialect": dialect, "appearances": [at]}


def added(paper):
    (appearance,) = paper["appearances"]
    return paper["dialect"], {name: appearance[name] for name in ADDED}


def digest(fields):
    (batch,) = batches_of(Source.of_bytes("papers.jsonl", json.dumps(fields).encode()), Overrides())
    return batch.entries[0].digest


def test_a_field_counts_for_the_digest_once_it_is_filled():
    def claiming(**result):
        return line() | {"claims": [{"kind": "finding", "quote": "It holds.", "results": [{"value": 1, **result}]}]}

    lines = [line(), line(shelf="B"), line(copies=0), line(dialect="Scots"), claiming(), claiming(colour="red")]
    assert len(set(map(digest, lines))) == len(lines)
    assert digest({"title": "Plain", "shelf": 12, "dialect": "Scots"}) == digest({"title": "Plain"})


def test_importing_updating_json_lines_and_the_api(db, client):
    import_records(line(), line("Counting Herons", 2, "Scots", **ADDED))
    empty = None, {"shelf": None, "copies": None, "binders": []}
    assert list(map(added, exported())) == [empty, ("Scots", ADDED)]
    import_records(line(dialect="Scots", **ADDED | {"shelf": " B\x00\n12"}))
    import_records(line(dialect="Manx", shelf="C 1", copies=4))
    expected = [("Scots", ADDED | {"copies": 4}), ("Scots", ADDED)]
    assert list(map(added, exported())) == expected
    assert list(map(added, client.get("/api/v1/papers/?sort=oldest").json()["results"])) == expected
    assert "length <= 20 - at `appearances[0].shelf`" in str(import_records(line(shelf="B" * 21)).refusals)
    with pytest.raises(BadRecord, match="its shelf has 21 characters; the limit is 20"):  # from any other format
        tidy(Record(title="Sorting Snails", listings=[AppearanceEntry(year=2026, shelf="B" * 21)]))


def test_merging_and_undoing(curator):
    import_records(line(dialect="Manx"), line("Counting Herons", 2, **ADDED))
    kept, absorbed = Paper.objects.order_by("pk")
    edit(curator, absorbed, dialect="Scots")
    before = list(map(added, exported()))
    merge(kept, absorbed, curator)
    assert list(map(added, exported())) == [("Scots", ADDED)]
    undo(curator)
    assert list(map(added, exported())) == before


def test_the_admin(as_curator):
    import_records(line(**ADDED))
    address = f"/admin/catalog/paper/{Paper.objects.get().pk}/change/"
    values = form_values(as_curator.get(address))
    values |= {"dialect": "Scots", "appearances-0-copies": 5, "appearances-0-binders": "Bo Reed Quill\nAda Wren"}
    assert as_curator.post(address, values).status_code == 302
    import_records(line(copies=9))
    binders = [BINDER, {"name": "Ada Wren", "family": "Wren"}]
    assert list(map(added, exported())) == [("Scots", ADDED | {"copies": 5, "binders": binders})]
    assert Appearance.objects.get().edited_fields == ["binders", "copies"]


def test_a_facet(declared_papers, client):  # noqa: F811
    for page in ("papers", "claims"):
        assert texts(client.get(f"/{page}/"), "#facet-known_to h2") == ["Known to"]
    assert soup(client.get("/papers/")).select_one("#facet-known_to .count").text == "10"
    assert client.get("/api/v1/papers/?known_to=doi").json()["count"] == 10
    Identifier.objects.filter(value="10.1234/3").update(scheme="pubmed")
    assert [paper["title"] for paper in exported("--filter", "known_to=pubmed")] == ["Paper 3"]
    schema = client.get("/api/v1/schema/?format=json").json()
    (parameter,) = (p for p in schema["paths"]["/api/v1/claims/"]["get"]["parameters"] if p["name"] == "not_known_to")
    assert set(parameter["schema"]["items"]["enum"]) == {"doi", "arxiv", "pubmed"}
    assert ADDED.keys() <= schema["components"]["schemas"]["Appearance"]["properties"].keys()

    rng, spec = random.Random(0), FACETS["known_to"]
    rewrite(rng, spec, spec.sources[0])
    assert compare_declared(rng, spec) == set(LISTS)
