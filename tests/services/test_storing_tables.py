"""What was read from a PDF is stored once, and what people did to it outlives every later reading."""

import pytest

from catalog.models import Benchmark, DocumentPage, Method, PaperTable
from catalog.queries.papers.tables import live_results
from tests.papers import import_records
from tests.people import delete, edit, titled
from tests.tables.readings import (
    FIRST,
    SCORES,
    SECOND,
    SIZES,
    annotate_cell,
    correct,
    judge,
    numbers,
    read,
    table,
)

REVISED = """
    System       | MMLU:accuracy | Kerbs:F1 | GSM8K:accuracy
    Candle       | 50.5          | 29.0     | 11.0
    Lantern      | 60.5          | 39.10    | 17.0 ± 0.4
    Mossgate [2] | 55.5          | 35.5     | 14.25
"""


def test_numbers_get_their_benchmarks_and_methods(lantern, mossgate, curator):
    others = "System | Kerbs:F1\n Nul\0l\ud800 | 1\n Mossgate [2] | 2\n Müller et al. [1] | 3\n SAM | 4\n Ours | 5.0"
    tables = table(), table(others, "2", "Others.", 3)
    text = "We train with Sharpness-Aware Minimization (SAM).\0"
    read(lantern, *tables, text=text)
    assert numbers("system", "written", "error", "benchmark__name", "method__name", table__number="1", column=2) == [
        ("BM25", "12.5", "", "GSM8K", "BM25"),
        ("Mossgate", "14.25", "", "GSM8K", "Mossgate"),
        ("Lantern", "17.0", "0.4", "GSM8K", "Lantern"),
    ]
    # An unknown label makes no method, and a row that cites another paper means another Mossgate.
    assert numbers("system", "method__slug", table__number="2") == [
        ("Null?", None),
        ("Mossgate", None),
        ("Müller et al.", "mossgate"),
        ("SAM", "sam-sharpness-aware-minimization"),
        ("Ours", "lantern"),
    ]
    links = lantern.benchmark_links.values_list("benchmark__name", "mention", "extractor", "document")
    assert set(links.exclude(document="")) == {("Kerbs", "Kerbs", "tables", FIRST), ("GSM8K", "GSM8K", "tables", FIRST)}
    assert (DocumentPage.objects.get().text[-2:], lantern.documents.get().awaits_extraction) == (").", False)
    assert read(lantern, *tables, text=text) is None

    kerbs = lantern.benchmark_links.get(benchmark__name="Kerbs")
    judge(curator, kerbs, "rejected")
    delete(curator, Benchmark.named("GSM8K"), Method.named("BM25"))
    read(lantern, table(SCORES + "Candle | 1.5 | 2.5"))
    assert (set(numbers("benchmark")), Method.named("BM25")) == ({None}, None)
    judge(curator, kerbs, "suggested")
    assert numbers("written", benchmark__name="Kerbs") == ["31.0", "35.5", "38.20", "1.5"]
    edit(curator, kerbs, benchmark_id=Benchmark.named("CIFAR-10").pk)
    read(lantern, table(SCORES + "Candle | 1.5 | 2.5"))
    assert numbers("benchmark__name", column=1) == ["CIFAR-10"] * 4


@pytest.mark.any_database
def test_a_paper_gets_its_method_from_its_tables_and_rows_that_cite_it_follow(lantern, curator):
    read(lantern, table("System | Kerbs:F1\n Rime [2] | 3.5"))
    import_records({"title": "Moss on Frozen Layers", "authors": ["Al Fern"]})
    read(titled("Moss on"), table("System | Kerbs:F1\n Ours | 3.5"), digest=SECOND, own=("Rime",))
    assert list(titled("Moss on").method_links.values_list("method__name", "extractor")) == [("Rime", "tables")]
    assert numbers("method__name") == ["Rime", "Rime"]

    # A namesake arrives, and the row stays with the paper that it cites.
    import_records({"title": "Rime: Verse for Machines", "abstract": "We propose Rime, a method that writes verse."})
    own = titled("Moss on").method_links.get()
    assert (numbers("method"), bool(own.method.qualifier)) == ([own.method_id] * 2, True)
    judge(curator, own, "rejected")
    assert numbers("method", is_own=True) == [None]


def test_corrections_and_annotations_outlive_a_new_version(lantern, reviewer):
    read(lantern, table(), table(SIZES, "2", "Sizes.", 3), table("A | Kerbs:F1\n Wick | 7.5", "3", "Dropped later."))
    first = PaperTable.objects.get(number="1")
    correct(reviewer, {"table": first, "column": 1}, metric="EM")
    correct(reviewer, {"system": "Mossgate"}, system="Mossgate-XL")
    correct(reviewer, {"written": "38.20"}, value=3.82, written="3.82")
    correct(reviewer, {"written": "14.25"}, value=1.425, written="1.425")
    correct(reviewer, {"written": "17.0"}, is_rejected=True)
    notes = annotate_cell(reviewer, "1", 3, 1), annotate_cell(reviewer, "1", 1, 1)
    judge(reviewer, first, "confirmed")
    judge(reviewer, PaperTable.objects.get(number="3"), "confirmed")

    revised = table(REVISED, "4", "Quality of long answers, on three sets.", page=5, top=300)
    read(lantern, revised, digest=SECOND)
    assert list(PaperTable.objects.values_list("number", "status", "document")) == [
        ("3", "confirmed", FIRST),
        ("4", "suggested", SECOND),
    ]
    assert PaperTable.objects.get(number="4").public_id == first.public_id
    assert list(live_results().filter(table=first).values_list("system", "metric", "written")) == [
        *(("Candle", "accuracy", "50.5"), ("Candle", "EM", "29.0"), ("Candle", "accuracy", "11.0")),
        *(("Lantern", "accuracy", "60.5"), ("Lantern", "EM", "39.10")),
        *(("Mossgate-XL", "accuracy", "55.5"), ("Mossgate-XL", "EM", "35.5"), ("Mossgate-XL", "accuracy", "1.425")),
    ]
    for note in notes:
        note.refresh_from_db()
    assert [note.place for note in notes] == [
        {"document": SECOND, "page": 5, "boxes": [[230, 328, 290, 338]], "row": 2, "column": 2},
        {"document": FIRST, "page": 2, "boxes": [[140, 114, 200, 124]]},
    ]
    assert read(lantern, revised, digest=SECOND) is None


@pytest.mark.any_database
def test_a_confirmed_table_stays_as_it_was_checked(lantern, reviewer):
    read(lantern, table())
    judge(reviewer, PaperTable.objects.get(), "confirmed")
    checked = numbers("pk", "metric", "written")
    grid, _ = table()
    assert read(lantern, (grid, table(SCORES.replace("F1", "BLEU"))[1])) is None  # another reader
    assert read(lantern, table(SCORES.strip().rpartition("\n")[0])) is None  # a grid that misses a row
    read(lantern, table(SCORES.replace("accuracy", "accuracy\n Sparse | | "), "7", page=4), digest=SECOND)
    assert list(PaperTable.objects.values_list("number", "status")) == [("7", "confirmed")]
    assert (numbers("pk", "metric", "written"), set(numbers("row"))) == (checked, {2, 3, 4})


@pytest.mark.any_database
def test_a_column_that_only_a_person_read_gains_the_new_rows(lantern, reviewer):
    read(lantern, table())
    correct(reviewer, {"column": 2}, metric="recall")
    unread = SCORES.replace("GSM8K:accuracy", "GSM8K accuracy")
    assert read(lantern, (table()[0], table(unread)[1])) is None
    read(lantern, (table(SCORES + "Candle | 1.5 | 2.5")[0], table(unread + "Candle | 1.5 | 2.5")[1]), digest=SECOND)
    assert numbers("system", "written", metric="recall")[2:] == [("Lantern", "17.0"), ("Candle", "2.5")]


def test_a_repeated_baseline_and_a_name_of_the_title_become_methods(lantern, mossgate):
    read(lantern, table("System | Kerbs:F1\n r-ime | 3.5\n WickNet | 1.5\n Best Model [1] | 2.5"))
    repeated = table("System | Kerbs:F1\n R-IME [2] | 3.5\n WickNet | 1.5\n Best Model [1] | 2.5")
    read(mossgate, repeated, digest=SECOND)
    assert numbers("method__name") == ["R-IME"] * 2 + [None] * 4
    assert (read(mossgate, repeated, digest=SECOND), Method.named("R-IME").qualifier) == (None, "")

    import_records({"title": "Lantern-XL Reads at Night", "methods": [{"name": "Candle"}]})
    night = titled("Lantern-XL Reads")
    rows = table("System | Kerbs:F1\n Lantern-XL with a wick | 4.5\n Lantern-XL (deep) | 5.5")
    read(night, rows, digest="c" * 64, own=("Candle",))
    assert numbers("method__name", table__paper=night) == ["Lantern-XL"] * 2
    assert read(night, rows, digest="c" * 64, own=("Candle",)) is None


def test_a_link_keeps_the_spelling_of_the_table(lantern):
    read(lantern, table(caption="Scores on Grade School Maths."), spellings={"GSM8K": ("Grade School Maths",)})
    assert lantern.benchmark_links.get(benchmark__name="GSM8K").mention == "Grade School Maths"
