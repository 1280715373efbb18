import errno
import os
import threading
from pathlib import Path
from types import SimpleNamespace

import numpy as np
import pytest
from django.db import connection, transaction

from catalog.health import derived
from catalog.index import array_file, comparing_files, facet_file, facet_index, journal, triggers, vector_index
from catalog.index.array_file import ArrayFile
from catalog.index.columns import ColumnQuery
from catalog.index.comparing_files import same_facets
from catalog.index.facet_index import current_facet_index, read_whole, stored_facet_index
from catalog.index.name_table import Name, Names
from catalog.index.upkeep import after_many_writes
from catalog.models import Embedding, Paper, Result, VocabularyFile
from tests.survey import claim, import_survey, paper, result

with_commits = pytest.mark.django_db(transaction=True)


@pytest.fixture
def restart(monkeypatch):
    """Gives a new process's index, and whether it read every paper for that."""
    monkeypatch.setattr(array_file, "MIN_PAPERS", 1)
    monkeypatch.setattr(facet_index, "_latest", None)
    whole_reads = []
    monkeypatch.setattr(facet_index, "read_whole", lambda: whole_reads.append(1) or read_whole())

    def restart():
        whole_reads.clear()
        facet_index._latest = None
        index = current_facet_index()
        assert same_facets(index, read_whole())
        return index, bool(whole_reads)

    yield restart
    facet_file.FILE.delete()


@with_commits
def test_a_start_catches_up_from_the_file_that_an_import_left(restart, monkeypatch):
    import_survey()
    assert facet_index._latest is None
    written = facet_file.position()
    Paper.objects.filter(title__startswith="DPO").delete()
    Result.objects.filter(value=87).update(metric="tidiness")
    import_survey(paper("Late: A Method", 1999, "", claim("It has 3% on Moor-256.", result(3, "lag", ["Moor-256"]))))
    assert facet_file.position() == written != journal.head()
    index, read_all = restart()
    assert not read_all
    assert index.results.having("metric", [index.names["metric"].named("tidiness").pk]).sum() == 1

    monkeypatch.setattr(journal, "_KEPT_ENTRIES", 1)
    monkeypatch.setattr(journal, "_QUICK_TO_CATCH_UP", 1)
    Paper.objects.update(year=2001)
    after_many_writes()
    assert not journal.reaches(written)
    assert not restart()[1]


@with_commits
def test_a_file_that_does_not_fit_is_passed_over_and_replaced(restart, monkeypatch):
    def of_a_rolled_back_write():
        with transaction.atomic():
            Paper.objects.update(year=1999)
            facet_file.write(current_facet_index())
            transaction.set_rollback(True)
        Paper.objects.update(year=2001)  # on SQLite, its entries get the same ids

    def of_another_history():
        with transaction.atomic(), triggers.lifted():
            Paper.objects.update(year=2002)

    import_survey()
    path = facet_file.FILE.path
    for spoil in (
        lambda: path.write_bytes(path.read_bytes().replace(b"Heron", b"Egret")),
        lambda: monkeypatch.setattr(array_file, "_CODE_VERSION", "the next"),
        lambda: VocabularyFile.objects.create(name="notes.txt", text="", origin="here"),
        of_a_rolled_back_write,
        of_another_history,
    ):
        spoil()
        assert [restart()[1], restart()[1]] == [True, False]


@with_commits
def test_doctor_finds_a_file_that_missed_a_write(restart):
    import_survey()
    assert derived.stored_arrays(repairs=False) == 0
    with transaction.atomic():
        seen = journal.head()[0]
        Paper.objects.update(year=1999)
        connection.cursor().execute("DELETE FROM catalog_touch WHERE id > %s", [seen])
    assert [derived.stored_arrays(repairs) for repairs in (False, True, False)] == [1, 1, 0]
    assert stored_facet_index().papers.having("year", [1999]).sum() == Paper.objects.count()


@with_commits
def test_readers_who_have_waited_share_one_update(monkeypatch):
    """Each sees what was committed before it asked, and does not chase what came while it waited."""

    def read():
        found.append(current_facet_index())
        connection.close()

    def head():
        position = real_head()
        if threading.current_thread() in readers:
            asked.release()
        return position

    def update_and_write(old):
        updated = real_update(old)
        Paper.objects.update(year=2000 + len(found))
        return updated

    import_survey()
    current_facet_index()
    found, asked, real_head, real_update = [], threading.Semaphore(0), journal.head, facet_index._current
    readers = [threading.Thread(target=read) for _ in range(3)]
    monkeypatch.setattr(journal, "head", head)
    monkeypatch.setattr(facet_index, "_current", update_and_write)
    with facet_index._updating:
        for year, reader in enumerate(readers, 1997):
            Paper.objects.update(year=year)
            reader.start()
            asked.acquire()
    for reader in readers:
        reader.join()
    assert [set(each.papers.relations["year"].values.tolist()) for each in found] == [{1999}] * 3


def test_no_damage_to_a_file_goes_unnoticed(settings, tmp_path):
    settings.DATA_DIR, file = tmp_path, ArrayFile("some.zip")
    file.write({"name": "Wren"}, {"ids": np.arange(700)})
    whole = file.path.read_bytes()
    file.path.write_bytes(whole.replace(b"(700,)", b"(100,)"))
    assert file.read() is None
    for place in range(0, len(whole), 23):
        file.path.write_bytes(whole[:place])
        assert file.read() is None
        file.path.write_bytes(whole[:place] + bytes([whole[place] ^ 0x55]) + whole[place + 1 :])
        found = file.read()  # some bytes, such as a date's, mean nothing
        assert not found or (found[0]["name"], found[1]["ids"].tolist()) == ("Wren", list(range(700)))


@pytest.mark.parametrize("failing", [(np.lib.format, "write_array"), (Path, "replace")], ids=["full", "in use"])
def test_a_write_that_fails_leaves_the_earlier_file_and_no_draft(settings, tmp_path, monkeypatch, failing):
    def fail(*args, **options):
        raise OSError(errno.ENOSPC, "No room")

    settings.DATA_DIR, file = tmp_path, ArrayFile("some.zip")
    file.write({"name": "Wren"}, {})
    (killed := file.path.with_name(".some.zip.1.part")).touch()
    os.utime(killed, (0, 0))
    monkeypatch.setattr(*failing, fail)
    file.write({"name": "Stork"}, {"ids": np.arange(3)})
    assert file.header()["name"] == "Wren"
    assert list(file.path.parent.iterdir()) == [file.path]


def test_columns_keep_every_digit(db):
    import_survey()
    Result.objects.update(value=0.1 + 0.2, high=None)
    values, highs = ColumnQuery(Result.objects.values_list("value", "high")).read()
    assert (set(np.array(values, float).tolist()), set(highs)) == ({0.1 + 0.2}, {None})


def test_names_that_were_changed_answer_like_new_ones():
    def answers(names):
        found = [names.named(each) for each in ("moor", "fen", "moor-256", "heath")]
        return found, names.resolutions, names.shared, sorted(names.containing("o")), names._words

    names = Names({1: Name(1, "Moor", "moor", "moor", "|fen|")})
    for gone, *rows in (
        ([], Name(2, "Moor-256", "moor-256", "moor256", ""), Name(3, "Moor (b)", "b", "moorb", "", None, "moor")),
        ([], Name(4, "Bog", "bog", "bog", "|moor|")),
        ([3], Name(2, "Heath", "heath", "heath", "")),
    ):
        answers(names)
        names = names.replacing(gone, Names({row.pk: row for row in rows}))
        assert answers(names) == answers(Names(names.rows))
    assert list(names.rows) == [1, 2, 4]


@with_commits
def test_vectors_come_from_their_file_while_the_table_has_its_rows(settings, tmp_path, monkeypatch):
    def embed(number):
        Embedding.objects.create(model=encoder.key, text_digest=number, vector=bytes([number, 1]), phrases=b"")

    def after_a_restart():
        vector_index._latest = None
        stored = vector_index.current_vector_index().stored
        return stored.matrix[: len(stored.digests), 0].tolist()

    settings.DATA_DIR, encoder = tmp_path, SimpleNamespace(key="small", dimensions=2)
    monkeypatch.setattr(array_file, "MIN_PAPERS", 1)
    monkeypatch.setattr(vector_index, "_latest", None)
    monkeypatch.setattr(vector_index, "model_files", lambda: SimpleNamespace(stamp=lambda: 1))
    for module in (vector_index, comparing_files):
        monkeypatch.setattr(module, "current_encoder", lambda: encoder)
    embed(1), embed(2)
    assert after_a_restart() == [1, 2]
    Embedding.objects.update(vector=bytes([9, 1]))  # which no code does, and so shows where they come from
    embed(3)
    assert after_a_restart() == [1, 2, 3]
    assert comparing_files.files_amiss() == [vector_index.FILE]
    Embedding.objects.filter(text_digest=1).delete()
    assert after_a_restart() == [9, 3]
    encoder.key = "large"
    assert after_a_restart() == []
