import io
import os
import sqlite3
from contextlib import closing, suppress
from datetime import timedelta

import pytest
from django.contrib.sessions.models import Session
from django.core.management import CommandError, call_command
from django.db import connection
from django.db.models import F
from django.utils import timezone

from catalog.index import text_store, triggers
from catalog.models import Annotation, Benchmark, BlockingKey, Claim, Import, Paper, Topic
from tests.papers import command, exported
from tests.people import annotate

pytestmark = pytest.mark.django_db


def doctor(*options):
    """Whether it succeeded, and what it found."""
    output, has_succeeded = io.StringIO(), False
    with suppress(CommandError):
        call_command("doctor", *options, stdout=output)
        has_succeeded = True
    return has_succeeded, [line for line in output.getvalue().splitlines() if line.startswith(("FAULT", "mended"))]


def in_the_text_index(statement):
    with closing(sqlite3.connect(text_store.path())) as store, store:
        store.execute(statement)


DERIVED = {
    "Keys for sorting and searching: 1 row": lambda: Benchmark.objects.filter(name="CIFAR-10").update(slug="wrong"),
    "Keys for sorting and searching: 3 rows": lambda: (
        Paper.objects.update(title_key=""),
        Annotation.objects.update(search_text=""),
    ),
    "Each paper's venue, year and decision: 2 papers": lambda: Paper.objects.update(year=1999),
    "Clues to duplicates: 2 papers": lambda: BlockingKey.objects.all().delete(),
    "This machine's text index: 1 paper": lambda: in_the_text_index(
        "DELETE FROM quotes WHERE rowid = (SELECT min(id) FROM quotes_seen)"
    ),
    "This machine's text index: 2 papers": lambda: in_the_text_index("DELETE FROM papers_data WHERE id > 10"),
    "The journal's triggers": lambda: triggers.before_migrating("default", ["a plan"]),
    "Imports under way: 1 abandoned import": lambda: Import.objects.create(state="reading", holder="killed"),
}


@pytest.mark.parametrize("fault", DERIVED)
def test_what_is_derived_is_found_wrong_and_rebuilt(lantern, mossgate, reviewer, fault):
    annotate(reviewer, lantern, "A doubt")
    before = exported()
    assert doctor() == (True, [])
    DERIVED[fault]()
    has_succeeded, (found,) = doctor("--dry-run")
    assert (has_succeeded, found.startswith(f"FAULT   {fault}")) == (False, True)
    has_succeeded, (found,) = doctor()
    assert (has_succeeded, found.startswith(f"mended  {fault}")) == (True, True)
    assert doctor("--dry-run") == (True, [])
    assert exported("--filter", "q=lantern OR mossgate") == before


def test_a_text_index_of_an_unknown_format_is_made_anew(lantern):
    with text_store.path().open("r+b") as file:
        file.seek(47)
        file.write(b"\x09")
    assert len(exported("--filter", "q=lantern")) == 1


def test_a_deleted_text_index_is_no_fault_but_is_built(lantern):
    text_store.path().unlink()
    assert doctor("--dry-run") == (True, [])
    assert doctor() == (True, ["mended  This machine's text index: 1 paper"])
    assert text_store.path().exists()


def test_what_only_a_person_can_settle_is_named_and_left(lantern, mossgate, finding, reviewer):
    annotate(reviewer, lantern, "A doubt")
    Annotation.objects.update(claim=mossgate.claims.first())
    Claim.objects.filter(pk=finding.pk).update(quote="Words that it never had")
    Topic.objects.filter(pk=Topic.objects.exclude(parent=None).first().pk).update(parent=F("pk"))
    has_succeeded, found = doctor()
    assert not has_succeeded
    assert [line.split(": ")[1] for line in found] == [
        "1 claim whose quote is not the words that it points at",
        "1 annotation on another paper's claim",
        "1 topic that stands under itself",
    ]
    assert f"/admin/catalog/claim/{finding.pk}/change/" in found[0]
    assert Claim.objects.get(pk=finding.pk).quote == "Words that it never had"


@pytest.mark.skipif(connection.vendor != "sqlite", reason="PostgreSQL lets no program break a foreign key")
def test_a_row_whose_parent_is_gone(finding):
    finding.results.update(claim=10**6)
    assert doctor() == (False, ["FAULT   The database: 1 row of catalog_result: missing from catalog_claim"])
    finding.results.model.objects.update(claim=finding)


def test_it_clears_away_only_what_is_old(settings, tmp_path):
    settings.DATA_DIR = tmp_path
    for name, days in (("old", -1), ("new", 1)):
        Session.objects.create(session_key=name, expire_date=timezone.now() + timedelta(days))
        (tmp_path / f"dry-run-{name}").mkdir()
    os.utime(tmp_path / "dry-run-old", (0, 0))
    command("doctor")
    assert [Session.objects.get().pk, *(path.name for path in tmp_path.glob("dry-*"))] == ["new", "dry-run-new"]
