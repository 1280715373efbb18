"""Tables through merges, deletions and undo, and what the history says of it."""

import pytest

from catalog.admin.deleting import deleted_objects
from catalog.models import Annotation, Benchmark, Document, Method, Paper, PaperTable, Reference
from catalog.queries.review.history import paper_history
from catalog.services.history import change_set
from catalog.services.tables.removing import drop_what_was_read
from catalog.services.taxonomy.name_merging import merge_names
from tests.papers import LANTERN, exported, import_records
from tests.people import delete, merge, undo
from tests.tables.readings import FIRST, SCORES, SECOND, annotate_cell, correct, judge, numbers, read, table

LONGER = SCORES.replace("BM25", "Candle | 1.5 | 2.5\n BM25")


def test_merging_deleting_and_undoing(lantern, mossgate, curator):
    read(lantern, table(LONGER, "3"), digest=SECOND)
    read(mossgate)
    correct(curator, {"table__paper": mossgate, "column": 1}, metric="EM")
    correct(curator, {"table__paper": lantern, "written": "31.0"}, metric="recall")
    annotate_cell(curator, "1", 3, 1)
    before = exported()

    merge(lantern, mossgate, curator)
    assert list(Document.objects.values_list("sha256", "is_current")) == [(SECOND, True), (FIRST, False)]
    assert (PaperTable.objects.get().number, numbers("metric", column=1)) == ("3", ["EM", "recall", "EM", "EM"])
    assert (Annotation.objects.get().place["row"], Reference.objects.count()) == (4, 2)
    undo(curator)
    assert exported() == before

    counts = deleted_objects(Paper, [mossgate])[1]
    assert (counts["PDFs"], counts["tables"]) == (1, 2)
    assert "7 numbers in tables" in deleted_objects(Benchmark, [Benchmark.named("Kerbs")])[0][0]
    for row in (mossgate, Benchmark.named("Kerbs"), Method.named("BM25")):
        undo(curator, delete(curator, row))
        assert sorted(numbers("written", benchmark__name="Kerbs", method__name="BM25")) == ["31.0", "31.0"]
    assert exported() == before

    with change_set("Merged", curator) as changes:
        merge_names(changes, Benchmark.named("GSM8K"), Benchmark.named("Kerbs"))
    assert set(numbers("benchmark__name")) == {"GSM8K"}
    assert read(lantern, table(LONGER, "3"), digest=SECOND) is None


def test_an_undo_leaves_a_table_that_was_checked_since(lantern, curator):
    before = exported()
    undo(curator, read(lantern))
    assert exported() == before

    first = read(lantern, table())
    one, other = (correct(curator, {"column": column}, metric="EM") for column in (1, 2))
    assert (undo(curator, first).kept, undo(curator, one).kept) == ({lantern.pk}, set())
    assert numbers("metric", row=1) == ["F1", "EM"]
    before = exported()
    second = read(lantern, table(LONGER), digest=SECOND)
    confirmation = judge(curator, PaperTable.objects.get(), "confirmed")
    assert undo(curator, second).kept == undo(curator, other).kept == {lantern.pk}
    undo(curator, confirmation)
    assert (undo(curator, second).kept, exported()) == (set(), before)


@pytest.mark.any_database
def test_what_was_read_goes_with_its_pdf(lantern, curator):
    with change_set("Added a PDF", curator) as changes:
        changes.create(Document(paper=lantern, sha256=FIRST, name="paper.pdf"))
    read(lantern)
    undo(curator, changes.change_set)
    assert (PaperTable.objects.count(), Reference.objects.count(), lantern.benchmark_links.count()) == (0, 0, 1)

    read(lantern)
    judge(curator, PaperTable.objects.get(number="1"), "confirmed")
    with change_set("Removed a PDF", curator) as changes:
        drop_what_was_read(changes, document := Document.objects.get())
        changes.delete([document])
    assert (PaperTable.objects.get().number, Reference.objects.count(), lantern.benchmark_links.count()) == ("1", 0, 3)


@pytest.mark.any_database
def test_a_benchmark_stays_while_the_abstract_or_a_table_has_it(lantern):
    def links():
        return dict(lantern.benchmark_links.values_list("benchmark__name", "extractor"))

    read(lantern, table(SCORES.replace("Kerbs", "AlpacaEval 2.0")))
    assert links() == {"AlpacaEval 2.0": "abstract", "GSM8K": "tables"}
    import_records(LANTERN | {"abstract": LANTERN["abstract"].replace("AlpacaEval 2.0", "GSM8K")})
    assert links() == {"AlpacaEval 2.0": "tables", "GSM8K": "abstract"}
    read(lantern, table("Split | Items\n train | 9000"))
    assert links() == {"GSM8K": "abstract"}


def test_the_history_has_one_line_for_many_numbers(lantern, curator, as_curator):
    long = SCORES + "".join(f"Gate {at} | {at}.5 | {at}.25\n" for at in range(220))
    read(lantern, table(long))
    correction = correct(curator, {"column": 1}, metric="EM")
    correct(curator, {"row": 1}, is_rejected=True)
    judge(curator, PaperTable.objects.get(), "confirmed")
    read(lantern, table(LONGER), digest=SECOND)
    lines = [line[:2] for event in paper_history(lantern, curator) for line in event.lines]
    assert [words for words, _ in lines[:-1]] == [
        "Made PDF “paper.pdf” an earlier version",
        "Added PDF “paper.pdf”",
        "Read Table 1 from another PDF. Its numbers differ, so it waits to be checked",
        "Deleted 440 numbers in Table 1",
        "Confirmed Table 1",
        "Rejected 2 numbers in Table 1",
        "Changed the metric of 223 numbers in Table 1",
        "Added PDF “paper.pdf”",
    ]
    assert lines[6][1] == [("metric", "F1", "EM")]
    assert as_curator.get(correction.get_absolute_url()).text.count("Changed the metric") == 1
