"""PDFs, tables and references go out as JSON Lines, and come back whole."""

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from catalog.models import Annotation, Benchmark, Method, Paper, PaperTable
from catalog.services.history import change_set
from catalog.services.taxonomy.namesakes import split_off
from tests.papers import LANTERN, exported, import_records
from tests.people import titled
from tests.tables.readings import FIRST, SCORES, SECOND, annotate_cell, correct, judge, numbers, read, table


def empty_the_catalog():
    for model in (Annotation, Paper, Benchmark, Method):
        model.objects.all().delete()


def test_there_and_back(lantern, mossgate, reviewer):
    read(lantern)
    with CaptureQueriesContext(connection) as few:
        exported()
    correct(reviewer, {"column": 1}, metric="EM")
    correct(reviewer, {"written": "12.5"}, is_rejected=True)
    annotate_cell(reviewer, "1", 3, 1)
    judge(reviewer, PaperTable.objects.get(number="1"), "confirmed")
    judge(reviewer, PaperTable.objects.get(number="2"), "rejected")
    with change_set("Split", reviewer) as changes:
        split_off(changes, Benchmark.named("Kerbs"), "of streets", [lantern.pk])
        split_off(changes, Method.named("BM25"), "tuned", [lantern.pk])
    read(mossgate, table(), table(number="2", page=9), digest=SECOND)
    with CaptureQueriesContext(connection) as many:
        before = exported()
    assert len(many) <= len(few) + 1

    paper = before[0]
    (shown,), rejected = paper["tables"], paper["rejected"]
    assert {"sha256": FIRST, "name": "paper.pdf", "pages": 3}.items() <= paper["documents"][0].items()
    assert {"number": "1", "page": 2, "status": "confirmed"}.items() <= shown.items()
    own = {"value": 38.2, "written": "38.20", "system": "Lantern", "own": True, "benchmarks": ["Kerbs"], "metric": "EM"}
    assert own.items() <= shown["results"][3].items()
    assert [each["paper"] for each in paper["references"]] == [mossgate.public_id, None]
    assert ([each["number"] for each in rejected["tables"]], rejected["table_results"][0]["value"]) == (["2"], 12.5)
    assert (len(shown["results"]), len(paper["claims"])) == (5, 2)

    empty_the_catalog()
    import_records(*before)
    assert exported() == before
    assert read(titled("Lantern")) is None  # when its file arrives


@pytest.mark.any_database
def test_a_paper_that_is_here_takes_only_what_people_did(lantern, reviewer):
    read(lantern)
    correct(reviewer, {"column": 1}, metric="EM")
    annotate_cell(reviewer, "1", 3, 1)
    (theirs,) = exported()
    empty_the_catalog()
    import_records(LANTERN | {"keywords": ["ours"]})
    read(titled("Lantern"), table(SCORES.replace("BM25", "Candle | 1.5 | 2.5\n BM25"), "5"), digest=SECOND)
    ours = PaperTable.objects.get()
    import_records(theirs)
    assert list(PaperTable.objects.values_list("public_id", "document")) == [(ours.public_id, SECOND)]
    assert (numbers("metric", column=1), Annotation.objects.get().place["row"]) == (["EM"] * 4, 4)
    assert list(ours.paper.documents.values_list("sha256", "is_current")) == [(SECOND, True), (FIRST, False)]


@pytest.mark.any_database
@pytest.mark.django_db
def test_bad_shapes_are_refused_and_the_plainest_is_taken(client):
    def paper(results=({"value": 1.5, "benchmarks": ["Kerbs"]},), **more):
        fields = {"number": "1", "page": 1, "results": results} | more.pop("table", {})
        return {"format_version": 1, "title": "Wick", "tables": [fields], **more}

    cell = {"row": 0, "column": 0, "text": "1.5", "box": [0, 0, 1, 1]}
    bad = {
        "documents[0].sha256": paper(documents=[{"sha256": "../secret"}]),
        "tables[0].results[0].value": paper([{"value": "high"}]),
        "tables[0].cells[0].box": paper(table={"cells": [cell | {"box": [1]}]}),
        "none of its cells": paper(table={"cells": [cell]}),
        "no SHA-256": paper(table={"document": "../x"}),
        "too large": paper(table={"cells": [cell | {"row": 9000, "column": 9000}]}),
        "`reference` is not among": paper([{"value": 1, "reference": 0}]),
        "names no `table`": paper(rejected={"table_results": [{"value": 1}]}),
    }
    report = import_records(*bad.values(), paper())
    assert str(report) == f"1 created, 0 updated, 0 unchanged, {len(bad)} refused"
    causes = "\n".join(map(str, report.refusals))
    assert [cause for cause in bad if cause not in causes] == []
    assert numbers("written", "benchmark__paper_links__paper__title") == [("1.5", "Wick")]
    for row in (titled("Wick"), PaperTable.objects.get(), Benchmark.named("Kerbs")):
        assert client.get(row.get_absolute_url()).status_code == 200
