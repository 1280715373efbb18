"""Claimbook in processes of its own, as a user starts it."""

import json
import os
import re
import shutil
import sqlite3
import subprocess
import sys
import zipfile
from contextlib import closing

import pytest

from tests.conftest import REPOSITORY
from tests.papers import LANTERN
from tests.processes import environment, quickstart, run


@pytest.fixture(scope="module")
def migrated(migrated_folder, tmp_path_factory):
    folder = shutil.copytree(migrated_folder, tmp_path_factory.mktemp("data"), dirs_exist_ok=True)
    assert run(folder, "migrate").returncode == 0
    return folder


def stored(folder):
    with closing(sqlite3.connect(folder / "claimbook.sqlite3")) as database:
        return list(database.iterdump())


@pytest.mark.parametrize(
    ("content", "cause"),
    [(None, "no such file or folder"), (b"", "the file is empty"), (bytes(range(256)) * 9, "a binary file, not text")],
    ids=["missing", "empty", "binary"],
)
def test_a_bad_file_gets_one_line_and_changes_nothing(migrated, tmp_path, content, cause):
    path, before = tmp_path / "papers.txt", stored(migrated)
    if content is not None:
        path.write_bytes(content)
    result = run(migrated, "import_seeds", path)
    assert (result.returncode, result.stdout, result.stderr) == (1, "", f"{path}: {cause}\n")
    assert stored(migrated) == before


def test_a_terminal_that_shows_only_ascii(migrated, tmp_path):
    (tmp_path / "one.jsonl").write_text(json.dumps({"title": "Naïve Gates", "abstract": "We study gates."}))
    done = run(migrated, "import_seeds", "--dry-run", tmp_path / "one.jsonl", PYTHONIOENCODING="ascii")
    assert done.returncode == 0, done.stderr
    assert r"Na\xefve Gates" in done.stdout


def test_many_papers_are_extracted_by_several_processes(migrated, tmp_path):
    path = tmp_path / "many.jsonl"
    path.write_text("\n".join(json.dumps({**LANTERN, "title": f"Lantern {n}", "url": ""}) for n in range(600)))
    result = run(migrated, "import_seeds", path)
    assert (result.returncode, result.stdout) == (0, "600 created, 0 updated, 0 unchanged, 0 refused\n")
    assert "Extracting" in result.stderr
    papers = map(json.loads, run(migrated, "export_catalog", "--format", "jsonl").stdout.splitlines())
    assert [(paper["title"], len(paper["claims"])) for paper in papers] == [(f"Lantern {n}", 2) for n in range(600)]


@pytest.mark.parametrize(
    ("variables", "cause"),
    [
        ({}, "Run `claimbook migrate` first"),
        ({"CLAIMBOOK_DEBUG": "perhaps"}, 'CLAIMBOOK_DEBUG must be "true" or "false"'),
        ({"DATABASE_URL": "mysql://ada:secret@db.example/x"}, "DATABASE_URL must start with postgresql://"),
    ],
)
def test_a_bad_set_up_gets_one_line(tmp_path, variables, cause):
    result = run(tmp_path, "extract", **variables)
    assert (result.returncode, result.stderr.count("\n")) == (1, 1)
    assert cause in result.stderr
    assert "secret" not in result.stderr


def test_quickstart_from_a_wheel_outside_the_checkout(tmp_path):
    build = [sys.executable, "-m", "build", "--wheel", "--no-isolation", "--outdir", tmp_path, REPOSITORY]
    subprocess.run(build, check=True, capture_output=True)
    with zipfile.ZipFile(next(tmp_path.glob("*.whl"))) as wheel:
        wheel.extractall(tmp_path / "installed")
    (entry_points,) = tmp_path.glob("installed/*.dist-info/entry_points.txt")
    assert "claimbook = project.cli:main" in entry_points.read_text()
    program = [sys.executable, "-c", "from project.cli import main; main()"]

    with quickstart(program, tmp_path, PYTHONPATH=str(tmp_path / "installed")) as (printed, fetch):
        assert str(tmp_path / "installed" / "catalog" / "seeds") in printed
        assert re.search(r"password: \S{16}", printed)
        assert "38 papers" in fetch("/papers/")
        assert "--accent" in fetch("/static/catalog/base.css")
    with quickstart(program, tmp_path, PYTHONPATH=str(tmp_path / "installed")) as (printed, fetch):
        assert len(printed.splitlines()) == 1  # no second import, and the password is not shown again
    options = {"cwd": tmp_path, "env": environment(tmp_path / "data", PYTHONPATH=str(tmp_path / "installed"))}
    assert b"Published 38 papers" in subprocess.check_output([*program, "publish", "sqlite:///analysis.db"], **options)
    assert not (tmp_path / "data" / "backups").exists()  # there was nothing to migrate
    with closing(sqlite3.connect(tmp_path / "data" / "claimbook.sqlite3")) as database:
        assert database.execute("PRAGMA journal_mode").fetchone() == ("wal",)
    assert os.name == "nt" or (tmp_path / "data" / "secret-key").stat().st_mode & 0o077 == 0
