"""What users stored with a release opens whole. `make_catalog.py` made these catalogs with that release's own code."""

import json
import sqlite3
import zipfile
from contextlib import closing
from pathlib import Path

import pytest
from django.conf import global_settings
from django.contrib.auth.models import User

from catalog.formats.entries import Overrides, batches_of
from catalog.formats.source import Source
from catalog.models import Annotation, ChangeSet, Claim, Paper
from tests.papers import command, exported, within
from tests.people import undo
from tests.processes import run
from tests.release.make_catalog import IN_ORDER

RELEASE = Path(__file__).parent / "0.1.0"
FILES = [RELEASE.parent / "files" / name for name in IN_ORDER]
# The only stored values that have changed, by the source of their claim: words that were never the paper's.
CORRECTED = {
    "Table 2": {"quote": "82.48% accuracy on Kerbs", "quoted_from": "generated"},
    "Table 9": {"quoted_from": "generated"},
    "Papers with Code: Wading": {"quoted_from": "generated"},
}


def assert_whole(papers):
    released = list(map(json.loads, (RELEASE / "papers.jsonl").read_text().splitlines()))
    for claim in (claim for paper in released for claim in paper["claims"]):
        claim |= CORRECTED.get(claim["source"], {})
    for paper in released:
        paper["claims"].sort(key=lambda claim: claim["id"])
    for paper in papers:
        paper["claims"].sort(key=lambda claim: claim["id"])
    assert within(papers, released) == released


def rows_of(path):
    with closing(sqlite3.connect(path)) as database:
        database.row_factory = sqlite3.Row
        tables = database.execute("SELECT name FROM sqlite_master WHERE type = 'table'").fetchall()
        return {name: list(map(dict, database.execute(f"SELECT * FROM {name} ORDER BY 1"))) for (name,) in tables}


@pytest.mark.parametrize("path", FILES, ids=IN_ORDER)
def test_a_record_keeps_its_digest(path):
    """With another, an old file would count as new, and overwrite what newer ones said."""
    entries = [entry for batch in batches_of(Source.of_path(path), Overrides()) for entry in batch.entries]
    digests = [entry.core_digest or entry.digest for entry in entries]
    assert digests == json.loads((RELEASE / "digests.json").read_text())[path.name]


def test_its_data_folder(tmp_path):
    zipfile.ZipFile(RELEASE / "data-folder.zip").extractall(tmp_path)
    then = rows_of(tmp_path / "claimbook.sqlite3")
    assert run(tmp_path, "migrate").returncode == 0
    now = rows_of(tmp_path / "claimbook.sqlite3")
    for table in then.keys() - {"catalog_touch", "catalog_process", "catalog_share", "sqlite_sequence"}:
        kept = [row for row in then[table] if row.get("source") not in CORRECTED]
        present = [{name: row[name] for name in then[table][0]} for row in now[table]] if kept else []
        assert [row for row in kept if row not in present] == [], table

    assert_whole(list(map(json.loads, run(tmp_path, "export_catalog", "--format", "jsonl").stdout.splitlines())))
    assert run(tmp_path, "doctor", "--dry-run").returncode == 0
    assert run(tmp_path, "worker", "--until-idle").returncode == 0
    assert "Frogs in a Queue" in run(tmp_path, "export_catalog", "--format", "jsonl", "--filter", "q=frogs").stdout


def test_its_backup(db, settings, tmp_path, client):
    settings.DATA_DIR = tmp_path
    (tmp_path / "seeds").mkdir()
    settings.PASSWORD_HASHERS = global_settings.PASSWORD_HASHERS
    command("restore", RELEASE / "backup.zip")
    assert_whole(exported())
    assert Claim.objects.get(source="Table 9").text is None
    assert client.login(username="ravi", password="ravi's password")
    assert Annotation.objects.get(is_private=True).author.username == "ravi"
    assert {client.get(row.get_absolute_url()).status_code for row in Paper.objects.all()} == {200}

    assert command("import_seeds", *FILES).startswith("0 created")  # they fill in the details of citations
    assert any(at.get("container") for paper in exported() for at in paper["appearances"])
    assert command("import_seeds", *FILES).startswith("0 created, 0 updated")
    papers = exported()
    for key in ("early2024newts", "pike2021"):  # the file's own, which the release dropped
        next(paper for paper in papers if paper["citation_key"] == key)["citation_key"] = None
    assert_whole(papers)
    undo(User.objects.get(username="cleo"), ChangeSet.objects.filter(summary="Deleted").first())
    assert Paper.objects.filter(title__startswith="Sorting Snails").exists()
