import json
import os
import random
import threading
import zipfile
from pathlib import Path

import pytest
from django.apps import apps
from django.contrib.auth.models import User
from django.core.management import CommandError
from django.db import connection

from catalog.backup import archive, writing
from catalog.backup.loading import load
from catalog.backup.tables import TRANSIENT
from catalog.backup.upgrading import migrate_to, scratch_database
from catalog.models import Annotation, ChangeSet, Paper, Tag
from tests.backup.fixtures import fill_catalog
from tests.pages import texts
from tests.papers import MOSSGATE, command, exported, import_records, within
from tests.people import delete, titled, undo
from tests.processes import MANAGE, quickstart, run
from tests.survey import import_survey, paper, short

pytestmark = pytest.mark.django_db

ARCHIVES = sorted((Path(__file__).parent / "archives").glob("*.zip"))


@pytest.fixture(autouse=True)
def data(settings, tmp_path):
    settings.DATA_DIR = tmp_path / "data"
    (settings.DATA_DIR / "seeds").mkdir(parents=True)
    return settings.DATA_DIR


@pytest.fixture
def backup(tmp_path, data):
    fill_catalog()
    (tmp_path / "elsewhere").mkdir()
    (data / "seeds" / "ours").symlink_to(tmp_path / "elsewhere")
    (data / "seeds" / "circle").symlink_to(data)
    (data / "seeds" / "ours" / "nämes.tsv").write_text("Kerbs")
    command("backup", tmp_path / "backup.zip")
    return tmp_path / "backup.zip"


def everything():
    models = [model for model in apps.get_models(include_auto_created=True) if model._meta.db_table not in TRANSIENT]
    return {model._meta.db_table: list(model._base_manager.order_by("pk").values()) for model in models}


def rewritten(path, change):
    """With right checksums, so that only its sense is damaged."""
    with zipfile.ZipFile(path) as zipped:
        members = {name: zipped.read(name) for name in zipped.namelist()}
    manifest = json.loads(members["manifest.json"])
    change(members, manifest)
    with zipfile.ZipFile(copy := path.with_name("rewritten.zip"), "w") as zipped:
        for name, content in (members | {"manifest.json": json.dumps(manifest)}).items():
            zipped.writestr(name, content)
    return copy


def test_everything_comes_back(backup, data, client):
    before = everything()
    assert os.name == "nt" or backup.stat().st_mode & 0o077 == 0
    client.force_login(User.objects.get(username="ravi"))
    delete(None, titled("Heron"))
    import_records(MOSSGATE)
    assert short(texts(client.get("/papers/?q=heron OR mossgate"), ".row h2")) == ["Mossgate"]
    (data / "seeds" / "ours" / "nämes.tsv").write_text("Changed")
    replaced = everything()

    assert command("restore", "--replace", backup).startswith("Restored 5 papers")
    assert everything() == before
    assert (data / "seeds" / "ours" / "nämes.tsv").read_text() == "Kerbs"
    assert client.get("/team/").status_code == 302  # signed out
    assert short(texts(client.get("/papers/?q=heron OR mossgate"), ".row h2")) == ["Heron"]
    import_records(MOSSGATE)  # which must not get the id of the deleted paper
    undo(User.objects.get(username="cleo"), ChangeSet.objects.get(summary="Deleted"))
    assert short(texts(client.get("/papers/?q=lantern OR mossgate&sort=title"), ".row h2")) == ["Lantern", "Mossgate"]

    (safety,) = (data / "backups").iterdir()
    command("restore", "--replace", safety)
    assert everything() == replaced


def test_by_way_of_another_catalog_on_sqlite(backup, tmp_path):
    """With DATABASE_URL, this moves from PostgreSQL to SQLite and back."""
    before, other = everything(), tmp_path / "other"
    assert run(other, "restore", backup).returncode == 0
    assert list(map(json.loads, run(other, "export_catalog", "--format", "jsonl").stdout.splitlines())) == exported()
    assert run(other, "backup", tmp_path / "again.zip").returncode == 0
    command("restore", "--replace", tmp_path / "again.zip")
    assert everything() == before
    done = run(other, "backup", other / "claimbook.sqlite3")
    assert (done.returncode, "own database" in done.stderr) == (1, True)


def test_keys_that_were_given_since_are_kept(tmp_path):
    import_survey(paper("Gates", 2026), paper("Gates Again", 2026))
    command("backup", tmp_path / "backup.zip")
    command("export_catalog", "--format", "ris", "--filter", "q=again")
    command("restore", "--replace", tmp_path / "backup.zip")
    assert [each["citation_key"] for each in exported()] == [None, "gates2026"]


def test_only_an_empty_catalog_takes_it_unasked(data):
    (data / "seeds" / "ours.txt").write_text("Not the backup's")
    with pytest.raises(CommandError, match=r"ours\.txt is not the file"):
        command("restore", ARCHIVES[-1])
    (data / "seeds" / "ours.txt").unlink()
    Tag.objects.create(name="Mine")
    before = everything()
    with pytest.raises(CommandError, match="not empty"):
        command("restore", ARCHIVES[-1])
    assert (everything(), [path.name for path in data.rglob("*")]) == (before, ["seeds"])


def test_a_damaged_archive_changes_nothing(backup, data, tmp_path):
    import_records(MOSSGATE)
    (seed := data / "seeds" / "ours" / "nämes.tsv").write_text("Changed")
    before, whole, claims = everything(), backup.read_bytes(), "tables/catalog_claim.jsonl"

    def replacing(name, old, new):
        return lambda members, _: members.update({name: members[name].replace(old, new, 1)})

    for change, cause in (
        (lambda members, _: members.pop(claims), "is damaged"),
        (lambda members, _: members.update({claims: members[claims].partition(b"\n")[2]}), "does not have its"),
        (lambda _, manifest: manifest["tables"].pop("catalog_vote"), "not those of its migrations"),
        (lambda _, manifest: manifest.update(format_version=2), "format version 2"),
        (lambda _, manifest: manifest["migrations"].append(["catalog", "9999_later"]), "from a later release"),
        (lambda _, manifest: manifest["files"].append("../secret-key"), "outside seeds/"),
        (replacing(claims, b"[", b"{"), "is damaged"),
        (replacing(claims, b"[", b"[0,"), "does not fit"),
        (replacing("tables/catalog_tag.jsonl", b"[", b"[7"), "foreign key"),
    ):
        with pytest.raises(CommandError, match=cause):
            command("restore", "--replace", rewritten(backup, change))
    for content in (b"", b"Not an archive", whole[: len(whole) // 2], whole[:300] + bytes(9000) + whole[9300:]):
        (tmp_path / "bad.zip").write_bytes(content)
        with pytest.raises(CommandError, match="is damaged, or is no backup"):
            command("restore", "--replace", tmp_path / "bad.zip")
    assert (everything(), seed.read_text()) == (before, "Changed")
    delete(None, titled("Mossgate"))  # the triggers are still there
    assert exported("--filter", "q=mossgate") == []


def test_a_flipped_bit_is_refused_or_does_no_harm(tmp_path):
    def contents(path):
        with archive.opened(path) as found:
            return found.manifest, [list(found.rows(name)) for name in found.manifest.tables]

    whole, rng, refused = ARCHIVES[-1].read_bytes(), random.Random(3), 0
    expected = contents(ARCHIVES[-1])
    for _ in range(150):
        flipped = bytearray(whole)
        flipped[rng.randrange(len(whole))] ^= 1 << rng.randrange(8)
        (tmp_path / "flipped.zip").write_bytes(flipped)
        try:
            assert contents(tmp_path / "flipped.zip") == expected
        except archive.BackupError:
            refused += 1
    assert refused > 100


@pytest.mark.django_db(transaction=True)
def test_a_backup_is_of_one_moment_and_keeps_nobody_waiting(tmp_path, monkeypatch):
    fill_catalog()
    before, write_table = everything(), writing._write_table

    def meanwhile():
        import_records(MOSSGATE)
        connection.close()

    def with_an_import_midway(zipped, model):
        if model._meta.db_table == "catalog_paper":
            (thread := threading.Thread(target=meanwhile)).start()
            thread.join()
        return write_table(zipped, model)

    with monkeypatch.context() as patch:
        patch.setattr(writing, "_write_table", with_an_import_midway)
        command("backup", tmp_path / "backup.zip")
    assert titled("Mossgate")
    command("restore", "--replace", tmp_path / "backup.zip")
    assert everything() == before


@pytest.mark.parametrize("path", ARCHIVES, ids=lambda path: path.stem)
def test_archives_of_earlier_releases(path, data, client):
    """Add an archive when the format or the schema changes, and never remake one."""
    command("restore", path)
    for then, now in zip(
        map(json.loads, path.with_name("papers.jsonl").read_text().splitlines()), exported(), strict=True
    ):
        assert within(now, then) == then
    assert client.login(username="ravi", password="ravi's password")
    assert Annotation.objects.get(is_private=True).body == "A private\u2028doubt 🙂\r\n\t\\N"
    assert titled("Heron").candidacies.get().votes.get(decision="include").reviewer.username == "ravi"
    assert short(texts(client.get("/papers/?paper=muller2025heron&q=annotators"), ".row h2")) == ["Heron"]
    assert (data / "seeds" / "ours.txt").read_text() == "Ours"
    undo(User.objects.get(username="cleo"), ChangeSet.objects.get(summary="Deleted"))
    assert Paper.objects.get(title__startswith="Lantern").claims.count() == 2


@pytest.mark.any_database
def test_quickstart_backs_up_before_it_migrates(data, tmp_path):
    with archive.opened(ARCHIVES[0]) as old, scratch_database(data / "claimbook.sqlite3"):
        migrate_to(old.manifest.migrations)
        load(old)
    with quickstart(MANAGE, tmp_path) as (printed, fetch):
        assert "5 papers" in fetch("/papers/")
    (path,) = (data / "backups").iterdir()
    assert printed.index(str(path)) < printed.index("Setting up")
    with archive.opened(path) as made:
        assert (made.manifest.migrations, made.manifest.tables) == (old.manifest.migrations, old.manifest.tables)
