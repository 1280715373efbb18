"""What one process makes of what another does to its work. tests/faults has the real processes."""

import pytest
from django.utils import timezone

from catalog.models import Claim, Import, Paper, Process, Share, Upload, VocabularyFile
from catalog.services.extracting import sharing
from catalog.services.history import Changes
from catalog.services.importing import ImportOptions, jobs, pipeline
from catalog.services.importing.runner import run_held_import
from tests.papers import LANTERN, command, conference, import_records, import_text
from tests.people import undo

pytestmark = pytest.mark.django_db


@pytest.fixture
def paper_ids(monkeypatch):
    monkeypatch.setattr(sharing, "BATCH_SIZE", 2)
    import_text(conference(41), "gates.jsonl", extract=False)
    Process.objects.create(name="owner", kind="command", heard_at=timezone.now())
    return list(Paper.objects.values_list("pk", flat=True))


def extract(paper_ids, after_the_first_share):
    """Gives how many changed, and the progress that was told."""
    told = []

    def on_progress(papers):
        told.append(papers)
        if len(told) == 1:
            after_the_first_share()

    return sharing.extract_with_help(Changes("Extracted"), paper_ids, "owner", on_progress), told


def test_a_helpers_papers_count_for_the_owner(paper_ids):
    changed, told = extract(paper_ids, lambda: sharing.help_out("helper", lambda: False))
    assert (changed, sum(told), told[0]) == (41, 41, 2)
    assert (Claim.objects.count(), Share.objects.count()) == (41, 0)


def test_the_shares_of_a_dead_helper_are_done_by_the_owner(paper_ids):
    changed, told = extract(paper_ids, lambda: Share.objects.update(is_taken=True))
    assert (changed, sum(told), Claim.objects.count()) == (41, 41, 41)


@pytest.mark.parametrize("hindrance", ["an import waits", "the owner is dead"])
def test_when_a_worker_does_not_help(paper_ids, hindrance):
    def ask_for_help():
        if hindrance == "the owner is dead":
            Process.objects.all().delete()
        sharing.help_out("helper", lambda: hindrance == "an import waits")
        assert Claim.objects.count() == 2

    assert extract(paper_ids, ask_for_help)[0] == 41


def test_an_owner_whose_shares_were_cleared_away_does_not_claim_success(paper_ids):
    with pytest.raises(ChildProcessError, match="Run it again"):
        extract(paper_ids, Share.objects.all().delete)


def test_a_worker_that_seemed_dead_leaves_the_import_to_its_successor(curator, monkeypatch):
    row = jobs.begin_import(curator, [("gates.jsonl", conference(3).encode())], [], ImportOptions())
    run_held_import(jobs.take("sleeper"))
    jobs.confirm(Import.objects.get(), curator)

    def sleep():
        monkeypatch.undo()
        jobs.resume_abandoned("successor")
        assert jobs.take("successor") == row

    monkeypatch.setattr(pipeline, "after_many_writes", sleep)
    run_held_import(jobs.take("sleeper"))
    row.refresh_from_db()
    assert (row.state, row.holder, Upload.objects.count(), Claim.objects.count()) == ("queued", "successor", 1, 0)
    run_held_import(row)
    assert Import.objects.values_list("state", "created", "unchanged").get() == ("finished", 3, 0)
    assert Claim.objects.count() == 3


def test_after_an_outage_a_worker_takes_up_only_its_own():
    for holder in ("this", "other"):
        Import.objects.create(holder=holder, options={"extract": True})
    jobs.resume_abandoned("this", only_own=True)
    assert list(Import.objects.order_by("pk").values_list("holder", flat=True)) == ["", "other"]


def test_an_import_that_failed_and_was_undone_begins_afresh(curator, monkeypatch):
    jobs.begin_import(curator, [("gates.jsonl", conference(3).encode())], [], ImportOptions())
    run_held_import(jobs.take("worker"))
    jobs.confirm(Import.objects.get(), curator)
    with monkeypatch.context() as patch:
        patch.setattr(pipeline, "after_many_writes", lambda: 1 / 0)
        patch.setattr("catalog.services.importing.runner.close_old_connections", list)
        run_held_import(jobs.take("worker"))
    undo(curator, Import.objects.get().change_set)
    jobs.try_again(Import.objects.get())
    run_held_import(jobs.take("worker"))
    row = Import.objects.get()
    assert (row.created, Paper.objects.count(), row.change_set.undo) == (3, 3, None)


def test_one_machines_list_of_names_holds_on_all_until_it_is_deleted_there(settings, tmp_path, client):
    def metric_after_extracting_on(machine):
        settings.DATA_DIR = tmp_path / machine
        (settings.DATA_DIR / "seeds").mkdir(parents=True, exist_ok=True)
        command("extract")
        return client.get("/claims/").text

    import_records(LANTERN)
    assert "WIN RATE" not in metric_after_extracting_on("a")
    (own := tmp_path / "a/seeds/metrics.tsv").write_text("name\nWIN RATE\n")
    assert "WIN RATE" in metric_after_extracting_on("a")
    own.unlink()
    assert "WIN RATE" in metric_after_extracting_on("b")
    assert "WIN RATE" not in metric_after_extracting_on("a")
    assert not VocabularyFile.objects.exists()
