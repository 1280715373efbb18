"""A real disk, which fills up."""

from tests.faults.installation import Curator
from tests.papers import conference

PAPERS = 500


def test_during_a_commands_import_and_a_backup(disk, install, tmp_path):
    site = install("sqlite", disk)
    (path := tmp_path / "gates.jsonl").write_text(conference(PAPERS))
    disk.fill(but_for=1_000_000)
    refused = site.run("import_seeds", path)
    assert (refused.returncode, "Traceback" in refused.stderr) == (1, False)
    assert "The disk is full." in refused.stderr.splitlines()[-1]
    disk.make_room()
    assert site.run("import_seeds", path).returncode == 0

    backup = disk.folder / "backup.zip"
    assert site.run("backup", backup).returncode == 0
    before = backup.read_bytes()
    disk.fill(but_for=len(before) // 2)
    refused = site.run("backup", backup)
    assert (refused.returncode, refused.stderr.count("\n")) == (1, 1)
    assert "No space left on device" in refused.stderr
    assert backup.read_bytes() == before
    assert sorted(path.name for path in disk.folder.iterdir()) == ["backup.zip", "ballast", "data"]
    assert site.run("doctor").stdout.startswith("FAULT   This machine: The disk of the data folder is full.")
    disk.make_room()
    site.mourn()
    assert site.run("doctor").returncode == 0
    site.assert_whole(PAPERS)


def test_during_a_workers_import_on_postgresql(disk, install):
    site = install("postgresql", disk)
    curator = Curator(site.serve().address)
    page = curator.upload(conference(PAPERS))
    site.wait_for("previewed")
    disk.fill()
    curator.post(page, confirm="yes")
    site.wait_for("failed")
    assert "The disk is full." in curator.reads(page, "#account")
    disk.make_room()
    curator.post(page, again="yes")
    site.wait_for("finished")
    site.assert_whole(PAPERS)
