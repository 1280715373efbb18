import json

import pytest
from django.core.management import CommandError

from catalog.models import ChangeSet, Import, Paper
from tests.papers import LANTERN, MOSSGATE, command, exported

pytestmark = pytest.mark.django_db


@pytest.fixture
def file(tmp_path):
    path = tmp_path / "papers.jsonl"
    path.write_text(f"{json.dumps(LANTERN)}\n{json.dumps(MOSSGATE)}\n")
    return path


def test_venue_and_year_override_the_file(file):
    command("import_seeds", file, "--venue", "COLM", "--year", "2024")
    assert {(paper["venue"], paper["year"]) for paper in exported()} == {("COLM", 2024)}


@pytest.mark.django_db(transaction=True)
def test_a_dry_run_prints_the_plan_and_changes_nothing(file):
    lines = command("import_seeds", file, "--dry-run").splitlines()
    assert lines[0] == f"created\t{file}, line 1: {LANTERN['title']}"
    assert lines[-1] == "Dry run, nothing was changed: 2 created, 0 updated, 0 unchanged, 0 refused"
    assert (Paper.objects.count(), ChangeSet.objects.count()) == (0, 0)


def test_extraction_can_wait(file):
    command("import_seeds", file, "--no-extract")
    assert [paper["claims"] for paper in exported()] == [[], []]
    command("extract", "--filter", "venue=icml")
    assert [bool(paper["claims"]) for paper in exported()] == [False, True]


def test_a_refused_record_fails_the_command_and_spares_the_rest(file):
    file.write_text(f"{file.read_text()}{{broken\n")
    with pytest.raises(CommandError, match="line 3: not valid JSON"):
        command("import_seeds", file)
    run = Import.objects.get()
    assert (Paper.objects.count(), run.created, run.refused, len(run.refusals)) == (2, 2, 1, 1)


def test_export_takes_the_filters_of_the_papers_page(file, tmp_path):
    command("import_seeds", file)
    assert [paper["title"] for paper in exported("--filter", "benchmark=cifar-10")] == [MOSSGATE["title"]]
    assert len(exported("--filter", "http://127.0.0.1:8000/papers/?year=2026&page=2")) == 1
    command("export_catalog", "--format", "jsonl", "--output", tmp_path / "out.jsonl")
    assert [json.loads(line) for line in (tmp_path / "out.jsonl").read_text("utf-8").splitlines()] == exported()


@pytest.mark.parametrize(("query", "cause"), [("yaer=2026", 'There is no filter "yaer"'), ("year=x", "is not a year")])
def test_a_bad_filter_is_an_error_and_leaves_the_output_alone(file, query, cause):
    before = file.read_text()
    with pytest.raises(CommandError, match=cause):
        command("export_catalog", "--format", "jsonl", "--filter", query, "--output", file)
    assert file.read_text() == before


def test_a_broken_vocabulary_file_is_named(file, settings, tmp_path):
    settings.DATA_DIR = tmp_path
    (tmp_path / "seeds").mkdir()
    (tmp_path / "seeds" / "topics.toml").write_text("[broken")
    with pytest.raises(CommandError, match=r"topics\.toml: not valid TOML"):
        command("import_seeds", file)
    assert not Paper.objects.exists()
