"""A paper that a curator deleted stays out of later imports, until someone asks for it."""

import io
import json
from importlib import import_module

import pytest
from django.apps import apps
from django.core.management import call_command
from django.db import connection

from catalog.models import Change, ChangeSet, ClaimLink, DeletedPaperKey, ImportedRecord, Paper
from catalog.schema import applied_migrations
from catalog.services import editing
from catalog.services.history import change_set
from catalog.services.importing import IfDeleted
from tests.papers import LANTERN, MOSSGATE, import_records
from tests.people import annotate, delete, edit, merge, titled, undo
from tests.team.test_undo import everything
from tests.team.test_undo_and_imports import BARE, FINAL

pytestmark = pytest.mark.django_db


def keeping_out(*records):
    return import_records(*records, if_deleted=IfDeleted.KEEP_OUT)


def bringing_back(*records):
    return import_records(*records, if_deleted=IfDeleted.BRING_BACK)


def test_the_command_names_it_and_brings_it_back_whole(lantern, mossgate, finding, curator, tmp_path):
    def run(*flags):
        streams = {"stdout": io.StringIO(), "stderr": io.StringIO()}
        call_command("import_seeds", path, *flags, **streams)
        return [stream.getvalue() for stream in streams.values()]

    (path := tmp_path / "papers.jsonl").write_text(json.dumps(LANTERN))
    annotate(curator, lantern)
    edit(curator, finding, status="confirmed")
    with change_set("Linked", curator) as changes:
        editing.save(changes, ClaimLink(first=mossgate.claims.first(), second=finding, relation="supports", reason="x"))
    whole = everything()
    delete(curator, lantern)
    without = everything()

    printed, told = run()
    assert printed == "0 created, 0 updated, 1 unchanged, 0 refused\n"
    assert f"{LANTERN['title']} (kept out: deleted by cleo on " in told
    assert "--bring-back" in told
    assert "kept out: deleted by cleo" in run("--dry-run")[0]
    assert "brought back: deleted by cleo" in run("--dry-run", "--bring-back")[0]
    assert everything() == without

    assert run("--bring-back")[0] == "1 created, 0 updated, 0 unchanged, 0 refused\n"
    assert everything() == whole
    undo(curator)
    assert (everything(), "deleted by cleo" in run()[1]) == (without, True)
    run("--bring-back")
    assert everything() == whole


@pytest.mark.parametrize(
    ("record", "is_kept_out"),
    [
        (FINAL, True),
        ({"url": LANTERN["url"]}, True),
        ({"title": LANTERN["title"].upper(), "authors": LANTERN["authors"]}, True),
        ({"abstract": LANTERN["abstract"].replace("remain", "are")}, True),
        ({"title": LANTERN["title"], "authors": ["Someone Else"]}, False),
        (MOSSGATE | {"url": LANTERN["url"]}, False),
    ],
)
def test_another_record_is_kept_out_if_it_is_certainly_that_paper(lantern, curator, record, is_kept_out):
    delete(curator, lantern)
    assert (len(keeping_out(record).kept_out), Paper.objects.count()) == (is_kept_out, not is_kept_out)
    assert (bringing_back(record).kept_out, Paper.objects.get().pk == lantern.pk) == ({}, is_kept_out)


def test_only_the_files_papers_come_back_and_take_its_news(lantern, mossgate, curator):
    delete(curator, lantern, mossgate)
    assert str(bringing_back(FINAL, LANTERN, BARE)) == "2 created, 0 updated, 1 unchanged, 0 refused"
    assert (titled(FINAL["title"]).pk, Paper.objects.count()) == (lantern.pk, 2)


def test_a_bare_title_and_a_merged_paper_stay_out_too(curator):
    import_records(LANTERN, MOSSGATE, BARE)
    merge(titled("Moss"), titled("Lantern"))
    delete(curator, *Paper.objects.all())
    assert (len(keeping_out(FINAL, MOSSGATE, BARE, BARE | {"year": None, "title": "Other"}).kept_out)) == 2
    assert Paper.objects.get().title == "Other"


def test_a_deletion_counts_while_it_stands(lantern, curator):
    imported = ChangeSet.objects.get()
    undo(curator, delete(curator, lantern))
    undo(curator)
    assert keeping_out(LANTERN).kept_out
    undo(curator)
    undo(curator, imported)
    assert str(keeping_out(LANTERN)).startswith("1 created")


class TestDeletedByAnEarlierRelease:
    @pytest.fixture
    def deletion(self, curator):
        """It left the records without their papers, and the history without the records."""
        import_records(LANTERN, BARE)
        import_records(FINAL)
        records = list(ImportedRecord.objects.values("digest", "change_set_id"))
        deletion = delete(curator, *Paper.objects.all())
        Change.objects.filter(model="importedrecord").delete()
        DeletedPaperKey.objects.all().delete()
        ImportedRecord.objects.bulk_create(ImportedRecord(**values) for values in records)
        (name,) = [name for name in migration_names() if name.endswith("deleted_papers_and_unfinished_undos")]
        import_module(f"catalog.migrations.{name}").fill(apps, connection.schema_editor())
        return deletion

    def test_it_stays_out_or_comes_back_as_it_was(self, deletion):
        assert (len(keeping_out(LANTERN, BARE).kept_out), Paper.objects.count()) == (2, 0)
        assert str(bringing_back(LANTERN, BARE)).startswith("2 created")
        assert sorted(Paper.objects.values_list("title", flat=True)) == [BARE["title"], FINAL["title"]]

    def test_after_an_undo_its_records_find_it_again(self, deletion, curator):
        undo(curator, deletion)
        assert str(import_records(LANTERN, BARE, FINAL)) == "0 created, 0 updated, 3 unchanged, 0 refused"
        assert not ImportedRecord.objects.filter(paper=None).exists()


def migration_names():
    return [name for app, name in applied_migrations() if app == "catalog"]
