"""Tables, their numbers and references for programs and analysts."""

import re
import sqlite3
from contextlib import closing

import pytest

from catalog.models import PaperTable
from tests.conftest import REPOSITORY
from tests.papers import command
from tests.tables.readings import FIRST, SCORES, SECOND, annotate_cell, correct, judge, read, table


@pytest.fixture
def two_papers(lantern, mossgate, reviewer):
    scores = SCORES.replace("Kerbs", "SQuAD")
    read(lantern, table(scores), table(scores, "2", page=5))
    read(mossgate, table("System | SQuAD:F1\n BM25 | 30.5\n Ours | 35.5", "9"), digest=SECOND)
    correct(reviewer, {"written": "12.5"}, is_rejected=True)
    judge(reviewer, PaperTable.objects.get(number="2"), "rejected")
    judge(reviewer, PaperTable.objects.get(number="9"), "confirmed")


def test_the_api(two_papers, lantern, mossgate, reviewer, client):
    def get(address):
        return client.get(f"/api/v1/{address}").json()

    (shown,) = get(f"papers/{lantern.public_id}/tables/")
    assert (len(shown["results"]), shown["cells"][0]["text"], shown["document"]) == (5, "System", FIRST)
    assert [each["sha256"] for each in get(f"papers/{lantern.public_id}/documents/")] == [FIRST]
    assert [each["paper"] for each in get(f"papers/{lantern.public_id}/references/")] == [mossgate.public_id, None]
    assert "tables" not in get("papers/")["results"][0]
    annotate_cell(reviewer, "1", 3, 1)
    assert [(each["table"], each["place"]["row"]) for each in get("annotations/")["results"]] == [(shown["id"], 3)]

    for query, values in {
        "benchmark=squad&own=no": [31, 35.5, 30.5],
        "method=bm25&year=2025": [30.5],
        "system=lantern&metric=f1&metric=EM": [38.2],
        "status=confirmed&ablation=no&page_size=1&page=2": [35.5],
        f"paper={lantern.public_id}&benchmark=GSM8K": [14.25, 17],
        f"table={shown['id']}&ablation=yes": [],
    }.items():
        assert [each["value"] for each in get(f"table-results/?{query}")["results"]] == values, query
    first = get("table-results/")["results"][0]
    assert (first["url"], first["paper"]["id"]) == (f"{shown['url']}?cell=1-1#cell", lantern.public_id)
    for query, cause in {
        "benchmark=x": "no benchmark “x”",
        "own=2": "own",
        "hue=1": "no filter",
        "table=%00": "Null",
    }.items():
        assert cause in get(f"table-results/?{query}")["detail"]


def test_the_leaderboard_in_the_docs(two_papers, tmp_path):
    command("publish", f"sqlite:///{tmp_path}/analysis.db")
    query = re.search(r"```sql\n(.*?)```", (REPOSITORY / "docs" / "analysis.md").read_text(), re.DOTALL)[1]
    with closing(sqlite3.connect(tmp_path / "analysis.db")) as database:
        assert database.execute(query).fetchall() == [
            ("", "Lantern", 38.2, 38.2, 1),
            ("", "Mossgate", 35.5, 35.5, 2),
            ("", "BM25", 31.0, 30.5, 2),
        ]
        counts = ("paper_documents", "paper_tables", "table_results", "paper_references WHERE cited_paper_id > ''")
        assert [database.execute(f"SELECT count(*) FROM {each}").fetchone()[0] for each in counts] == [2, 2, 7, 1]
