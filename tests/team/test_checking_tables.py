import pytest
from django.test import Client

from catalog.models import Annotation, ChangeSet, PaperTable, TableResult
from catalog.services.claims.decisions import decide
from catalog.services.history import change_set
from tests.checked_tables import paper_with_tables, read_again
from tests.pages import form_values, soup, texts
from tests.people import client_of, delete


@pytest.fixture
def heron(db):
    return paper_with_tables()


def address(number, query=""):
    return PaperTable.objects.get(number=number).get_absolute_url() + query


def correct(client, number, region, /, **typed):
    at = address(number, f"?edit={region}")
    return client.post(at, form_values(client.get(at), "#correction") | typed, follow=True)


def press(client, number, **button):
    return client.post(address(number), form_values(client.get(address(number)), "#decision") | button, follow=True)


def read(number, *fields):
    results = TableResult.objects.filter(table__number=number, is_rejected=False)
    return list(results.values_list(*fields, flat=len(fields) == 1))


def test_corrections_reach_their_numbers_outlive_extraction_and_are_undone(heron, as_reviewer):
    fields = ("written", "system", "is_own", "is_ablation", "benchmark__name", "metric", "condition")
    as_extracted = read("1", *fields)
    answer = correct(as_reviewer, "1", "c2-2", benchmark="Marsh <QA>", condition="test")
    assert texts(answer, ".toasts p") == [
        "In Table 1, set the benchmark to “Marsh <QA>”, setting to “test” for the column “F1”."
    ]
    assert texts(answer, ".readings a") == ["SQuAD", "Marsh <QA>", "EM dev", "F1 test"]
    assert texts(answer, "tbody .reading-of-row") == ["baselinesmall", "baselinesmall", "ownlarge"]
    assert heron.benchmark_links.get(benchmark__name="Marsh <QA>").status == "confirmed"
    correct(as_reviewer, "1", "r2-2", system="Heron without waiting", role="ablation")
    press(as_reviewer, "1", _own="r1-1")
    correct(as_reviewer, "1", "r3-3c2-2", number="84.8 ± 0.1")
    answer = correct(as_reviewer, "1", "c1-1", _strike="c1-1")
    assert texts(answer, ".as-read del") == ["67.7", "71.2", "76.4", "84.6"]
    assert texts(as_reviewer.get(heron.get_absolute_url()), ".as-read ins") == ["84.8"]
    assert not heron.benchmark_links.filter(benchmark__name="SQuAD").exists()
    corrected = [
        ("77.3", "BiDAF", True, False, "Marsh <QA>", "F1", "small, test"),
        ("80.1", "Heron without waiting", True, True, "Marsh <QA>", "F1", "small, test"),
        ("84.8", "Heron", True, False, "Marsh <QA>", "F1", "large, test"),
    ]
    assert read("1", *fields) == corrected
    assert read("1", "method__name") == ["Heron"] * 3
    for _ in range(5):
        as_reviewer.post(address("1"), {"undo": ""})
    assert (read("1", *fields), heron.benchmark_links.get().benchmark.name) == (as_extracted, "SQuAD")

    correct(as_reviewer, "1", "all", metric="-")
    correct(as_reviewer, "1", "c1-1", _strike="c1-1")
    read_again(heron)
    assert read("1", "written", "metric") == [("77.3", ""), ("80.1", ""), ("84.6", "")]
    correct(as_reviewer, "1", "c1-1", metric="EM")
    assert read("1", "metric") == ["EM", ""] * 3


def test_a_mistyped_benchmark_leaves_the_paper_with_its_last_number(heron, as_reviewer):
    def linked():
        return sorted(heron.benchmark_links.values_list("benchmark__name", flat=True))

    correct(as_reviewer, "3", "all", benchmark="Fneland")
    correct(as_reviewer, "3", "c1-1", benchmark="Fenland")
    assert linked() == ["Fenland", "Fneland", "SQuAD"]
    correct(as_reviewer, "3", "c2-2", benchmark="Fenland")
    assert linked() == ["Fenland", "SQuAD"]
    as_reviewer.post(address("3"), {"undo": ""})
    assert linked() == ["Fenland", "Fneland", "SQuAD"]


def test_a_table_changes_its_kind_and_its_direction(heron, as_reviewer):
    press(as_reviewer, "2", _kind="results")
    assert read("2", "value", "system", "metric")[:2] == [(87599, "Train", "Questions"), (18896, "Train", "Passages")]
    correct(as_reviewer, "3", "all", systems_are_columns="True", metric="accuracy")
    correct(as_reviewer, "3", "r1-2", benchmark="Fenland")
    answer = press(as_reviewer, "3", _own="c2-2")
    assert texts(answer, ".readings .role") == ["baseline", "own"]
    read_again(heron)
    assert len(read("2", "value")) == 4
    assert read("3", "system", "is_own", "benchmark__name", "metric")[2:] == [
        ("Egret", False, "Fenland", "accuracy"),
        ("Heron", True, "Fenland", "accuracy"),
        ("Egret", False, None, "accuracy"),
        ("Heron", True, None, "accuracy"),
    ]


def test_tables_take_one_line_of_the_queue_and_one_key_each(heron, as_reviewer, client):
    queue = f"/check/?at={heron.public_id}"
    items = texts(as_reviewer.get(queue), ".item .words")
    assert items[-1] == "Check 2 tables of results"
    assert "SQuAD" not in items
    with change_set("Checked") as changes:
        decide(changes, [*heron.claims.all(), *heron.method_links.all(), *heron.topic_links.all()], "confirmed")
    assert texts(as_reviewer.get("/team/"), ".wide .recent-note a") == ["Check 2 tables of results"]
    assert as_reviewer.get("/check/tables/").url == address("1")
    assert press(as_reviewer, "1", status="confirmed").redirect_chain[-1][0] == address("3")
    assert heron.benchmark_links.get().status == "confirmed"
    assert "Checked by ravi" in texts(client.get(address("1", "?cell=3-2")), "#reading")[0]
    assert texts(press(as_reviewer, "3", status="rejected"), "h1") == ["No table of results is left to check"]
    assert as_reviewer.post("/check/tables/", {"undo": ""}).url == address("3")
    assert list(heron.tables.values_list("status", flat=True)) == ["confirmed", "suggested", "suggested"]


def test_forms_apply_once_keep_what_was_typed_and_respect_a_colleague(heron, as_reviewer, sana):
    at = address("1", "?edit=c1-1")
    mine = form_values(as_reviewer.get(at), "#correction")
    decision = form_values(as_reviewer.get(address("1")), "#decision")
    correct(client_of(sana), "1", "c1-1", metric="exact match", benchmark="Fenland")
    correct(client_of(sana), "1", "r1-1", system="Bittern")
    refused = as_reviewer.post(at, mine | {"metric": "accuracy", "system": "Crane"})
    assert [error.split(". ")[0] for error in texts(refused, ".errorlist")] == [
        "While you were editing, this became “exact match”",
        "While you were editing, these became “Bittern, Egret, Heron”",
    ]
    again, actions = form_values(refused, "#correction"), ChangeSet.objects.count()
    assert as_reviewer.post(at, again).url == as_reviewer.post(at, again).url
    assert ChangeSet.objects.count() == actions + 1
    assert read("1", "system", "benchmark__name", "metric")[0] == ("Crane", "Fenland", "accuracy")
    outdated = as_reviewer.post(address("1"), decision | {"status": "confirmed"}, follow=True)
    assert "changed this table a moment ago" in outdated.text
    assert not heron.tables.filter(status="confirmed")

    refused = correct(as_reviewer, "1", "r1-1c1-1", number="high", metric="kept")
    assert (refused.status_code, form_values(refused, "#correction")["metric"]) == (400, "kept")
    assert "Sedge" in Client().post(at, mine | {"system": "Sedge"}).text  # signed out meanwhile
    assert as_reviewer.post(address("1"), {"_own": "r9-1"}).status_code == 400
    for query in ("?edit=r0-999999", "?edit=r9-9c9-9", "?edit=c0-0&cell=x", "?cell=99-99"):
        assert as_reviewer.get(address("1", query)).status_code == 200


def test_annotations_in_a_pdf_lead_back_to_their_place(heron, as_reviewer, reviewer, sana):
    theirs, page = client_of(sana), f"/pdfs/{heron.documents.get().sha256}/pages/1/"
    note = {"kind": "note", "body": "Hm"}
    as_reviewer.post(address("1", "annotations/"), note)
    as_reviewer.post(address("1", "annotations/?cell=3-2"), note | {"body": "Which seed?"})
    as_reviewer.post(address("1", "annotations/?cell=1-1"), note | {"body": "Secret", "is_private": "on"})
    as_reviewer.post(f"{page}annotations/", note | {"quote": "squad", "near": 9999})
    refused = as_reviewer.post(f"{page}annotations/", note | {"quote": "not printed"})
    assert "not on this page" in refused.text
    assert form_values(refused, "#annotate")["body"] == "Hm"

    _, on_cell, _, on_words = Annotation.objects.all()
    places = [address("1"), address("1", "?cell=3-2#cell"), f"{page}#place-{on_words.pk}"]
    for listing in (heron.get_absolute_url(), "/annotations/"):
        shown = theirs.get(listing)
        assert sorted(link["href"] for link in soup(shown).select(".note > .meta a")) == sorted(places)
        assert "Detached" not in shown.text
        assert "Secret" not in shown.text
    for extension in ("csv", "md"):
        exported = b"".join(theirs.get(f"/export/annotations.{extension}").streaming_content).decode()
        assert all(place in exported for place in places)
        assert "Secret" not in exported
    assert texts(theirs.get(address("1")), ".as-read .annotated") == [on_cell.quote] == ["84.6"]
    assert len(soup(as_reviewer.get(address("1"))).select(".sheet .annotated")) == 2
    assert soup(theirs.get(page)).select_one(f"#place-{on_words.pk}")
    assert on_words.place["boxes"][0][1] > 200  # the body's "SQuAD", and not the abstract's

    answer = theirs.post(f"/annotations/{on_cell.pk}/replies/", {"body": "Three", "back": "place"})
    assert answer.url.startswith(address("1", "?cell=3-2#note-"))
    edited = f"/annotations/{on_cell.pk}/"
    as_reviewer.post(edited, form_values(as_reviewer.get(edited), "form.card") | {"body": "Which seeds?"})
    assert Annotation.objects.get(body="Which seeds?").quote == "84.6"
    delete(reviewer, on_cell)
    assert Annotation.objects.get(body="Three").place_url == places[1]
