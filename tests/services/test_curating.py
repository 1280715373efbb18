import threading

import pytest
from django.db import connection

from catalog.models import Benchmark, ChangeSet, Claim, Paper, Status, Tag, Topic
from catalog.services import editing
from catalog.services.claims.decisions import decide
from catalog.services.history import EditConflict, change_set
from catalog.services.taxonomy import tagging
from tests.papers import LANTERN, command, exported, import_records


def test_extracting_again_changes_nothing(lantern, mossgate):
    before = exported(), ChangeSet.objects.count()
    assert command("extract") == "0 updated, 2 unchanged\n"
    assert (exported(), ChangeSet.objects.count()) == before


def test_extraction_replaces_only_what_nobody_touched(lantern, finding):
    contribution = lantern.claims.get(kind="contribution")
    Claim.objects.update(kind="theory")  # as an earlier release might have had it
    with change_set("Confirmed") as changes:
        decide(changes, [finding], Status.CONFIRMED)
    assert command("extract") == "1 updated, 0 unchanged\n"
    assert dict(lantern.claims.values_list("pk", "kind")) == {contribution.pk: "contribution", finding.pk: "theory"}


def test_a_rejection_survives_a_reworded_abstract(lantern, finding):
    with change_set("Rejected") as changes:
        decide(changes, [finding], Status.REJECTED)
    import_records(LANTERN | {"abstract": LANTERN["abstract"].replace("improves the win", "raises the win")})
    assert [claim.status for claim in lantern.claims.filter(quote__contains="4.5%")] == ["rejected"]


def test_a_confirmed_claim_whose_number_changed_is_back_in_review(lantern, finding):
    with change_set("Confirmed") as changes:
        decide(changes, [finding], Status.CONFIRMED)
    import_records(LANTERN | {"abstract": LANTERN["abstract"].replace("4.5", "2.5")})
    finding.refresh_from_db()
    assert (finding.status, finding.results.get().value) == ("suggested", 2.5)


def test_a_curators_topic_alias_and_benchmark_are_found_by_the_next_extract(db):
    abstract = (
        "We propose Wick, a method for candle trimming. Good candle trimming saves wax. Wick does well on tallow jars."
    )
    import_records({"title": "Wick", "abstract": abstract})
    with change_set("Named") as changes:
        editing.save(changes, Topic(name="Chandlery", aliases=["candle trimming"]))
        editing.save(changes, Benchmark(name="TallowJars", aliases=["tallow jars"]))
    command("extract")
    (paper,) = exported()
    assert "Chandlery" in [topic["name"] for topic in paper["topics"]]
    assert [benchmark["name"] for benchmark in paper["benchmarks"]] == ["TallowJars"]


def test_a_row_that_was_read_before_anothers_edit_cannot_be_saved(lantern):
    stale = Paper.objects.get()
    lantern.title, stale.title = "First", "Second"
    with change_set("First") as changes:
        editing.save(changes, lantern)
    with pytest.raises(EditConflict), change_set("Second") as changes:
        editing.save(changes, stale)
    assert (Paper.objects.get().title, ChangeSet.objects.first().summary) == ("First", "First")


def test_a_failed_action_leaves_neither_change_nor_history(db):
    def fail_halfway():
        with change_set("Failed") as changes:
            tagging.name_called(changes, Tag, "to-read")
            raise RuntimeError

    with pytest.raises(RuntimeError):
        fail_halfway()
    assert (Tag.objects.count(), ChangeSet.objects.count()) == (0, 0)


@pytest.mark.django_db(transaction=True)
def test_writers_at_the_same_moment_take_turns():
    start, failures = threading.Barrier(4), []

    def import_and_tag():
        try:
            start.wait()
            import_records(LANTERN)
            with change_set("Tagged") as changes:
                tagging.add_tag(changes, [Paper.objects.get().pk], tagging.name_called(changes, Tag, "to-read"))
        except Exception as error:
            failures.append(error)
        finally:
            connection.close()

    threads = [threading.Thread(target=import_and_tag) for _ in range(4)]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()
    assert failures == []
    assert [(paper["tags"], len(paper["claims"])) for paper in exported()] == [(["to-read"], 2)]
