import shutil
import subprocess
import sys
import threading

import pytest
from django.core.management import call_command
from django.db import connection, transaction

from catalog.index import journal, text_store
from catalog.index.facet_index import current_facet_index
from catalog.models import Claim, JournalEntry, Paper
from catalog.services import editing
from catalog.services.history import change_set
from tests.pages import texts
from tests.survey import import_survey, paper, short

pytestmark = pytest.mark.django_db(transaction=True)


def titles(client, query):
    return short(texts(client.get(f"/papers/?{query}"), ".row h2"))


def in_another_process(statement):
    database = connection.settings_dict
    if connection.vendor == "sqlite":
        connect = f"import sqlite3; database = sqlite3.connect({str(database['NAME'])!r})"
    else:
        options = {name.lower(): database[name] for name in ("HOST", "PORT", "USER", "PASSWORD")}
        connect = f"import psycopg; database = psycopg.connect(dbname={database['NAME']!r}, **{options!r})"
    subprocess.run([sys.executable, "-c", f"{connect}; database.execute({statement!r}); database.commit()"], check=True)


def test_the_next_request_shows_what_another_program_wrote(client):
    import_survey()
    assert titles(client, "year=2024") == ["Stork"]
    assert titles(client, "q=albatross") == []
    in_another_process("UPDATE catalog_paper SET year = 2024, plain_title = 'Albatross' WHERE year = 2023")
    assert titles(client, "year=2024") == ["DPO", "Stork"]
    assert titles(client, "q=albatross") == ["DPO"]


def test_search_follows_edits_and_deletions(client):
    import_survey()
    assert titles(client, "q=phones") == ["Stork"]
    with change_set("Edited") as changes:
        editing.set_abstract(changes, Paper.objects.get(title__startswith="Wren"), "Now on phones.")
        editing.delete(changes, [Paper.objects.get(title__startswith="Stork")])
    assert titles(client, "q=phones") == ["Wren"]
    assert titles(client, "q=mislead") == []
    Claim.objects.filter(quote__contains="cheap").update(quote="It is frugal.", paper=Paper.objects.first())
    assert [client.get(f"/claims/?q={word}").context["count"] for word in ("cheap", "frugal")] == [0, 1]


@pytest.mark.parametrize(
    "damage",
    [
        lambda path: shutil.rmtree(path.parent),
        lambda path: path.write_bytes(b"no database" * 1000),
        lambda path: path.write_bytes(path.read_bytes()[:8192]),
    ],
    ids=["deleted", "overwritten", "cut off"],
)
def test_a_damaged_text_index_is_made_anew(client, damage):
    import_survey()
    damage(text_store.path())
    assert titles(client, "q=phones") == ["Stork"]


def test_an_index_that_the_journal_has_left_behind_starts_afresh(client, monkeypatch):
    import_survey()
    assert titles(client, "q=phones") == ["Stork"]
    Paper.objects.filter(title__startswith="Stork").delete()
    Paper.objects.filter(title__startswith="Wren").update(plain_title="Phones")
    monkeypatch.setattr(journal, "_KEPT_ENTRIES", 1)
    journal.prune()
    assert JournalEntry.objects.count() == 1
    assert titles(client, "q=phones") == ["Wren"]
    assert client.get("/papers/").context["count"] == 5


def test_a_slow_commit_is_not_overtaken():
    import_survey()
    first, second = Paper.objects.all()[:2]
    has_written, may_commit = threading.Event(), threading.Event()

    def write(row, is_slow):
        with transaction.atomic():
            Paper.objects.filter(pk=row.pk).update(year=1999)
            has_written.set()
            may_commit.wait(30 if is_slow else 0)
        connection.close()

    slow, quick = (threading.Thread(target=write, args=each) for each in ((first, True), (second, False)))
    slow.start()
    has_written.wait()
    quick.start()
    quick.join(0.3)
    current_facet_index()
    may_commit.set()
    slow.join()
    quick.join()
    assert current_facet_index().papers.having("year", [1999]).sum() == 2


def test_papers_stored_before_the_indexes_are_found_and_followed(client):
    import_survey()
    assert titles(client, "year=1999") == []
    call_command("migrate", "catalog", "0001", verbosity=0)
    Paper.objects.filter(title__startswith="Wren").update(year=1999)
    call_command("migrate", verbosity=0)
    import_survey(paper("Late", 1999))
    assert titles(client, "year=1999") == ["Wren", "Late"]
