"""Large actions as tasks, with the real worker. tests/faults kills real ones."""

import sqlite3
from contextlib import closing, suppress
from datetime import timedelta

import pytest
from django.core.management import CommandError, call_command
from django.db import connection, transaction
from django.db.migrations.recorder import MigrationRecorder
from django.utils import timezone
from django_tasks_db.models import DBTaskResult

from catalog.backup.upgrading import migrate_to, scratch_database
from catalog.models import BackgroundJob, ChangeSet, Claim, Import, Paper, PaperBenchmark, PaperTag, Process, Tag
from catalog.schema import RETIRED_APP, known_migrations, schema_fault
from catalog.services.background import bulk_edits, queueing
from catalog.services.background.recovery import recover
from catalog.services.background.schedule import enqueue_recurring
from catalog.services.extracting import run as extracting
from catalog.services.importing import ImportOptions, jobs
from catalog.services.undoing import reverting, steps
from tests.admin.imports import work
from tests.pages import soup, texts
from tests.papers import LANTERN, command, conference, import_records, import_text
from tests.people import undo

pytestmark = pytest.mark.django_db(transaction=True)

PAPERS = 7
TAGGING = {"address": "/papers/", "total": PAPERS, "reach": "all", "action": "add tag", "name": "gates"}
FILE = [("one.jsonl", b'{"title": "One Paper"}')]


@pytest.fixture
def papers(monkeypatch):
    """More than are done at once, in four batches."""
    for module in ("admin.base", "admin.suggestions", "admin.paper_actions", "web.team.bulk"):
        monkeypatch.setattr(f"catalog.{module}.MAX_AT_ONCE", PAPERS - 1)
    monkeypatch.setattr("catalog.services.background.large_undos.MAX_AT_ONCE", PAPERS - 1)
    monkeypatch.setattr(bulk_edits, "_ROWS_A_TRANSACTION", 2)
    monkeypatch.setattr(steps, "_PAPERS_A_TRANSACTION", 1)
    import_text(conference(PAPERS), "gates.jsonl")


def act(client, model, action, **data):
    chosen = {"action": action, "_selected_action": list(model.objects.values_list("pk", flat=True))}
    return client.post(f"/admin/catalog/{model._meta.model_name}/", chosen | data)


def shown(client, address, selector="#job"):
    return " ".join(soup(client.get(address)).select_one(selector).get_text().split())


def work_until(monkeypatch, module, name, calls, error):
    """The function raises the error once it was called so often."""
    real, left = getattr(module, name), iter(range(calls))

    def breaking(*arguments, **options):
        if next(left, None) is None:
            raise error
        return real(*arguments, **options)

    with monkeypatch.context() as patch:
        patch.setattr(module, name, breaking)
        work()


def test_a_double_click_starts_one_job_which_is_one_action(papers, as_curator, curator):
    form = TAGGING | {"csrfmiddlewaretoken": "x" * 64}
    (address,) = {as_curator.post("/bulk/", form).url for _ in range(2)}
    assert (BackgroundJob.objects.count(), DBTaskResult.objects.count(), PaperTag.objects.count()) == (1, 1, 0)
    assert "No worker is running" in shown(as_curator, address)
    assert "Under way" in texts(as_curator.get("/activity/"), ".badge")
    work()
    assert "Finished Added the tag “gates” to 7 papers." in shown(as_curator, address)
    assert (ChangeSet.objects.count(), str(ChangeSet.objects.first())) == (2, "Added the tag “gates” to 7 papers")
    undo(curator)
    assert not Tag.objects.exists()


@pytest.mark.parametrize(
    ("model", "action", "data", "summary", "left"),
    [
        (Paper, "add_tag", {"tag": "new"}, "Added the tag “new” to 7 papers", {"paper__tag_links": None}),
        (Paper, "confirm_suggestions", {}, "Confirmed ", {"status": "suggested"}),
        (Claim, "reject", {}, "Rejected 7 suggestions", {"status": "suggested"}),
        (Paper, "delete_selected", {"post": "yes"}, "Deleted 7 papers", {}),
    ],
)
def test_the_admins_actions(papers, as_curator, curator, model, action, data, summary, left):
    address = act(as_curator, model, action, apply="yes", **data).url
    assert Claim.objects.filter(**left).count() == PAPERS
    work()
    assert (summary in shown(as_curator, address), Claim.objects.filter(**left).count()) == (True, 0)
    undo(curator)
    assert Claim.objects.filter(**left).count() == PAPERS


def test_a_stopped_or_failed_job_goes_on_where_it_was(papers, as_curator, as_reviewer, monkeypatch):
    address = act(as_curator, Paper, "delete_selected", post="yes").url
    work_until(monkeypatch, bulk_edits, "save_progress", 1, KeyboardInterrupt)
    assert BackgroundJob.objects.values_list("state", "holder", "attempts", "steps_done").get() == ("queued", "", 0, 2)
    deletion = ChangeSet.objects.first()
    assert as_curator.post(f"{deletion.get_absolute_url()}undo/").status_code == 409
    work_until(monkeypatch, bulk_edits, "save_progress", 1, ZeroDivisionError)
    assert "(ZeroDivisionError). The worker's log has the details. Deleted 4 papers so" in shown(as_curator, address)
    assert as_reviewer.post(address).status_code == 404
    as_curator.post(address)
    work()
    assert (Paper.objects.count(), ChangeSet.objects.first()) == (0, deletion)
    assert str(ChangeSet.objects.first()) == "Deleted 7 papers"


def test_a_failed_job_that_was_undone_is_not_tried_again(papers, as_curator, curator, monkeypatch):
    address = act(as_curator, Paper, "delete_selected", post="yes").url
    work_until(monkeypatch, bulk_edits, "save_progress", 1, ZeroDivisionError)
    assert "Failed" in texts(as_curator.get("/activity/"), ".badge")
    assert undo(curator).revived == 2
    as_curator.post(address)
    work()
    assert (Paper.objects.count(), texts(as_curator.get("/activity/"), ".badge")) == (PAPERS, ["Undone"])


def test_nor_is_one_whose_undo_waits(papers, as_curator, monkeypatch):
    address = as_curator.post("/bulk/", TAGGING).url
    work_until(monkeypatch, bulk_edits, "save_progress", 1, ZeroDivisionError)
    monkeypatch.setattr("catalog.services.background.large_undos.MAX_AT_ONCE", 1)
    as_curator.post(f"{ChangeSet.objects.first().get_absolute_url()}undo/")
    as_curator.post(address)
    work()
    assert not PaperTag.objects.exists()


def test_a_job_of_an_unknown_kind_holds_up_no_other(papers, as_curator):
    BackgroundJob.objects.create(summary="Polish", task_path="catalog.gone.polish")
    address = act(as_curator, Claim, "delete_selected", post="yes").url
    work()
    assert "no such kind of job" in BackgroundJob.objects.get(summary="Polish").failure
    assert "is kept as rejected" in shown(as_curator, address)


def test_a_worker_that_lost_its_job_stores_nothing(papers, as_curator, monkeypatch):
    def hold_and_lose(*arguments):
        job = real(*arguments)
        Process.objects.create(name="successor", kind="worker", heard_at=timezone.now())
        BackgroundJob.objects.update(holder="successor")
        return job

    real = queueing.hold
    monkeypatch.setattr(queueing, "hold", hold_and_lose)
    act(as_curator, Paper, "delete_selected", post="yes")
    work()
    assert (Paper.objects.count(), BackgroundJob.objects.get().state) == (PAPERS, "queued")


def test_an_undo_says_that_it_is_under_way(papers, as_curator, monkeypatch):
    imported = ChangeSet.objects.get()
    page = imported.get_absolute_url()
    (address,) = {as_curator.post(f"{page}undo/").url for _ in range(2)}
    work_until(monkeypatch, reverting, "repair", 3, KeyboardInterrupt)
    assert Paper.objects.count() == 4
    imports = ("/admin/catalog/import/", imported.import_run.get_absolute_url())
    for each in ("/activity/", page, imported.undo.get_absolute_url(), *imports):
        text = soup(as_curator.get(each)).get_text().lower()
        assert ("under way" in text, "cut short" in text) == (True, False), each
    work()
    assert "Undone 4 papers that it added are removed" in shown(as_curator, address)
    assert (Paper.objects.count(), imported.undone, imported.undone_by.count()) == (0, "whole", 1)


@pytest.mark.parametrize("action", ["extract_again", "reopen"])
def test_extraction_computes_outside_any_transaction(as_curator, monkeypatch, action):
    import_records(*({"title": f"Lamp {n}", "abstract": f"Lamp{n} is tested on CIFAR-10."} for n in range(6)))
    act(as_curator, PaperBenchmark, "reject")
    real, seen = extracting._jobs, []
    monkeypatch.setattr(
        extracting, "_jobs", lambda ids: seen.append((len(ids), connection.in_atomic_block)) or real(ids)
    )
    address = act(as_curator, Paper if action == "extract_again" else PaperBenchmark, action).url
    assert seen == []
    work()
    assert (seen, "Finished" in shown(as_curator, address)) == ([(6, False)], True)


def test_extracting_again_finds_what_is_missing_and_else_leaves_no_action(as_curator):
    import_records(LANTERN, extract=False)
    for expected in ("1 updated, 0 unchanged", "0 updated, 1 unchanged"):
        address = act(as_curator, Paper, "extract_again").url
        work()
        assert (expected in shown(as_curator, address), ChangeSet.objects.count()) == (True, 2)


def test_a_task_is_enqueued_with_its_row_or_not_at_all(curator):
    with suppress(ZeroDivisionError), transaction.atomic():
        jobs.begin_import(curator, FILE, [], ImportOptions())
        assert DBTaskResult.objects.count() == 1
        raise ZeroDivisionError
    assert not DBTaskResult.objects.exists()


@pytest.mark.parametrize("loss", ["its worker died", "it has moved", "a restore", "it was doubled"])
def test_an_import_is_carried_out_once_whatever_became_of_its_task(curator, tmp_path, settings, loss):
    row = jobs.begin_import(curator, FILE, [], ImportOptions())
    if loss == "its worker died":
        DBTaskResult.objects.get().claim("dead")
    elif loss == "it has moved":
        DBTaskResult.objects.update(task_path="catalog.gone.task", status="FAILED")
    elif loss == "it was doubled":
        queueing.enqueue(row)
    else:
        settings.DATA_DIR = tmp_path
        command("backup", tmp_path / "backup.zip")
        command("restore", "--replace", tmp_path / "backup.zip")
        assert not DBTaskResult.objects.exists()
    work()
    assert Import.objects.values_list("state", "attempts").get() == ("previewed", 1)
    assert not DBTaskResult.objects.running().exists()


def test_another_backend(papers, as_curator, settings):
    immediate = {"BACKEND": "django_tasks.backends.immediate.ImmediateBackend"}
    settings.TASKS, settings.JOB_BACKEND = settings.TASKS | {"jobs": immediate}, "jobs"
    as_curator.post("/bulk/", TAGGING)
    assert (PaperTag.objects.count(), DBTaskResult.objects.count()) == (PAPERS, 0)
    jobs.begin_import(None, FILE, [], ImportOptions())
    Import.objects.filter(state="previewed").update(state="reading", is_confirmed=True, holder="dead")
    recover()
    assert Paper.objects.filter(title="One Paper").exists()


def test_a_worker_names_a_backend_that_does_not_exist(settings):
    settings.TASKS, settings.JOB_BACKEND = settings.TASKS | {"jobs": {"BACKEND": "django_tasks.Missing"}}, "jobs"
    with pytest.raises(CommandError, match=r"CLAIMBOOK_TASK_BACKEND: .*django_tasks\.Missing"):
        work()


def test_housekeeping_recurs_and_prunes_finished_tasks(curator):
    jobs.begin_import(curator, FILE, [], ImportOptions())
    work()
    DBTaskResult.objects.update(finished_at=timezone.now() - timedelta(days=8))
    for _ in range(3):
        enqueue_recurring()
        work()
    done, delayed = DBTaskResult.objects.order_by("enqueued_at")
    assert (done.status, delayed.status) == ("SUCCESSFUL", "READY")
    assert delayed.run_after - done.finished_at == timedelta(hours=1)


@pytest.mark.any_database
def test_a_catalog_that_once_had_the_task_table_gets_it_back(tmp_path):
    known = sorted(known_migrations())
    with scratch_database(path := tmp_path / "catalog.sqlite3"):
        migrate_to([(app, name) for app, name in known if app != RETIRED_APP and (app != "catalog" or name < "0007")])
        for migration in (each for each in known if each[0] == RETIRED_APP):
            MigrationRecorder(connection).record_applied(*migration)
        call_command("migrate", verbosity=0)
        assert schema_fault() == ""
    with closing(sqlite3.connect(path)) as database:
        assert database.execute(f"SELECT count(*) FROM {DBTaskResult._meta.db_table}").fetchone() == (0,)
