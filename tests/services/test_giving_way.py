"""Imports and their previews keep people waiting as little as they can."""

import json
import os
import sqlite3
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest
from django.db import connection

from catalog.formats.source import Source
from catalog.index import text_store
from catalog.index.sqlite_locks import begin_promptly
from catalog.models import Paper
from catalog.services.extracting import sharing, turns
from catalog.services.history import Changes, change_set
from catalog.services.importing import ImportOptions, ProgressListener, import_sources, transactions
from tests.papers import LANTERN, MOSSGATE, import_records


def source_of(*records):
    return Source.of_bytes("papers.jsonl", "\n".join(map(json.dumps, records)).encode())


def edit(pk, **values):
    try:
        with change_set("Edited a paper") as changes:
            changes.update(Paper.objects.get(pk=pk), **values)
    finally:
        connection.close()


@pytest.mark.django_db(transaction=True)
def test_an_edit_does_not_wait_for_a_preview_that_has_updated_its_paper():
    import_records(LANTERN)
    pk, lines = Paper.objects.get().pk, []

    class EditingMeanwhile(ProgressListener):
        def record_done(self, line):
            if not lines:
                pool.submit(edit, pk, keywords=["ours"]).result(20)
            lines.append(line.outcome)

    source = source_of(LANTERN | {"title": "A Better Title"}, MOSSGATE)
    with ThreadPoolExecutor(1) as pool:
        import_sources([source], ImportOptions(dry_run=True), EditingMeanwhile())
    assert lines == ["updated", "created"]
    assert list(Paper.objects.values_list("title", "keywords")) == [(LANTERN["title"], ["ours"])]


@pytest.mark.django_db(transaction=True)
def test_among_visitors_an_import_stores_and_indexes_a_few_records_at_a_time(monkeypatch):
    monkeypatch.setattr(transactions, "_RECORDS_AMONG_VISITORS", 2)
    for module in ("services.importing.transactions", "index.upkeep"):
        monkeypatch.setattr(f"catalog.{module}.has_visitors", lambda: True)
    text_store.update()
    seen = []

    class Watching(ProgressListener):
        def record_done(self, line):
            with closing(sqlite3.connect(text_store.path())) as store:
                seen.append((Paper.objects.count(), store.execute("SELECT count(*) FROM papers").fetchone()[0]))

    source = source_of(*({"title": f"On the {word} of moss"} for word in ("age", "colour", "price", "smell", "taste")))
    import_sources([source], ImportOptions(extract=False), Watching())
    assert seen == [(2, 0), (2, 0), (4, 2), (4, 2), (5, 4)]


@pytest.mark.django_db
def test_among_visitors_a_share_is_stored_in_parts(monkeypatch):
    titles = ({"title": f"On the {word} of moss"} for word in ("age", "colour", "price", "smell", "taste"))
    import_sources([source_of(*titles)], ImportOptions(extract=False))
    monkeypatch.setattr(turns, "has_visitors", lambda: True)
    monkeypatch.setattr(turns, "_FEWEST_PAPERS", 2)
    monkeypatch.setattr(turns, "_SECONDS_OF_A_TURN", 0)
    monkeypatch.setattr(sharing, "_SHARES_WORTH_HELP", 0)
    monkeypatch.setattr(sharing, "outcomes_of", lambda batches, count: (ids for ids in batches))
    monkeypatch.setattr(sharing, "batches", lambda ids, size: [ids])
    stored, ids = [], list(Paper.objects.order_by("pk").values_list("pk", flat=True))
    monkeypatch.setattr(sharing, "store", lambda changes, part, aliases: stored.append(part) or len(part))
    assert sharing.extract_with_help(Changes("Extracted"), ids, "owner", int) == 5
    assert stored == [ids[:2], ids[2:4], ids[4:]]


def test_a_lock_is_tried_again_until_the_connections_timeout(tmp_path):
    holder, waiter = (sqlite3.connect(tmp_path / "db", 0.05, isolation_level=None) for _ in range(2))
    with closing(holder), closing(waiter):
        holder.execute("BEGIN IMMEDIATE")
        with pytest.raises(sqlite3.OperationalError, match="locked"):
            begin_promptly(waiter, lambda: waiter.execute("BEGIN IMMEDIATE"))
        assert waiter.execute("PRAGMA busy_timeout").fetchone() == (50,)

        waiter.execute("PRAGMA busy_timeout = 20000")
        steps = iter(["SELECT 1", "SELECT 1", "COMMIT"])
        begin_promptly(waiter, lambda: (holder.execute(next(steps)), waiter.execute("BEGIN IMMEDIATE")))
        assert waiter.in_transaction


@pytest.mark.skipif(sys.platform == "win32", reason="has classes of priority")
def test_a_process_that_holds_locks_keeps_more_priority_than_its_helpers():
    lower = "lower_priority({}); print(os.nice(0))"
    program = f"import os; from catalog.processes import *; {lower.format(True)}; {lower.format(False)}"
    printed = subprocess.run([sys.executable, "-c", program], capture_output=True, check=True).stdout
    assert list(map(int, printed.split())) == [min(os.nice(0) + more, 19) for more in (5, 15)]
