import json
import random
import shutil
import sqlite3
import subprocess
import time
from contextlib import closing

import pytest

from tests.papers import LANTERN
from tests.processes import MANAGE, environment, run

PAPERS = 1100
WORDS = LANTERN["abstract"].split()[:16]


@pytest.fixture(scope="module")
def file(tmp_path_factory):
    """Late records repeat early ones at another venue, or give their abstract another title."""
    rng = random.Random(4)
    records = [
        {
            "title": f"Gate {number}",
            "authors": [f"Ada Quill{number}"],
            "abstract": f"{' '.join(rng.choices(WORDS, k=30))}. We propose Gate{number}, which beats DPO.",
            "venue": "ICLR",
            "year": 2020,
        }
        for number in range(PAPERS)
    ]
    records += [record | {"venue": "ICML", "year": 2021} for record in records[::40]]
    records += [record | {"title": f"Renamed {record['title']}"} for record in records[5:PAPERS:100]]
    path = tmp_path_factory.mktemp("files") / "papers.json"
    path.write_text(json.dumps(records))
    return path


def query(folder, sql):
    with closing(sqlite3.connect(folder / "claimbook.sqlite3")) as database:
        return database.execute(sql).fetchall()


def catalog(folder):
    papers = list(map(json.loads, run(folder, "export_catalog", "--format", "jsonl").stdout.splitlines()))
    for paper in papers:
        for part in (paper, *paper["claims"]):
            del part["id"]  # drawn by chance
    return papers, query(folder, "SELECT first_id, second_id, reason FROM catalog_doubtfulpair ORDER BY id")


def test_an_import_that_is_killed_and_run_again_equals_a_clean_one(file, migrated_folder, tmp_path):
    clean, killed = (shutil.copytree(migrated_folder, tmp_path / name) for name in ("clean", "killed"))
    assert run(clean, "import_seeds", file).returncode == 0

    for table in ("catalog_paper", "catalog_claim"):  # while it reads, then while it extracts
        with subprocess.Popen([*MANAGE, "import_seeds", file, "-v0"], env=environment(killed)) as process:
            while process.poll() is None and not query(killed, f"SELECT 1 FROM {table} LIMIT 1"):
                time.sleep(0.02)
            process.kill()
        assert query(killed, "SELECT count(*) > 0 FROM catalog_paper WHERE awaits_extraction") == [(1,)]
        halves = """SELECT id FROM catalog_paper WHERE text_id IS NULL
            OR id NOT IN (SELECT paper_id FROM catalog_appearance)
            OR awaits_extraction = (id IN (SELECT paper_id FROM catalog_claim))"""
        assert query(killed, halves) == []

    assert run(killed, "import_seeds", file).returncode == 0
    papers, pairs = catalog(clean)
    assert (len(papers), len(pairs)) == (PAPERS + 11, 11)
    assert catalog(killed) == (papers, pairs)
