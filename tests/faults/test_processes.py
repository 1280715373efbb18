"""Processes that are killed, stopped or cut off from the database in the middle of an import."""

import subprocess
import sys

import pytest

from tests.conftest import REPOSITORY
from tests.faults.installation import Curator, eventually
from tests.papers import conference
from tests.processes import environment

PAPERS = 1200  # two transactions, and worth sharing out


def test_a_server_is_killed_with_its_worker_and_then_the_next_worker_is_stopped(install):
    site = install("sqlite")
    server = site.serve()
    Curator(server.address).begin(site, PAPERS)
    eventually(lambda: site.count("paper"))
    server.kill()
    server.wait()
    site.mourn()

    worker = site.start("worker")
    eventually(lambda: site.count("claim"))
    worker.terminate()
    assert worker.wait() == 0
    assert site.ask("SELECT state, holder, attempts FROM catalog_import") == [("queued", "", 1)]
    assert site.run("worker", "--until-idle").returncode == 0
    site.assert_whole(PAPERS)
    assert site.count("changeset") == 1  # so one undo takes all of it back


def test_extraction_does_not_wait_for_processes_that_die_as_they_start(tmp_path):
    (script := tmp_path / "dying.py").write_text(
        "from catalog.extraction.parallel import extract_batches\n"
        "from catalog.extraction.vocabulary import load_vocabulary\n"
        "assert __name__ == '__main__'\n"
        "list(extract_batches(load_vocabulary(), [[]] * 9, 2))"
    )
    options = {"env": environment(tmp_path, PYTHONPATH=str(REPOSITORY)), "capture_output": True, "text": True}
    done = subprocess.run([sys.executable, script], timeout=60, **options)
    assert "ChildProcessError: A process that extracts has died" in done.stderr


def test_postgresql_crashes_and_is_started_again(install, postgres):
    site = install("postgresql")
    server = site.serve()
    curator = Curator(server.address)
    curator.begin(site, PAPERS)
    eventually(lambda: site.count("paper"))
    postgres.crash()
    try:
        for path in ("/healthz", "/papers/?q=gate", "/admin/", "/api/v1/papers/"):
            reply = curator.get(path)
            assert (reply.status_code, "The database cannot be reached." in reply.text) == (503, True)
        assert "may not be saved" in curator.post("/people/", label="Noor", role="reader").text
        refused = site.run("extract")
        assert (refused.returncode, refused.stderr.count("\n")) == (1, 1)
        assert "The database cannot be reached." in refused.stderr
    finally:
        postgres.start()
    site.wait_for("finished")
    assert [f"{PAPERS:,} papers" in curator.reads("/papers/?q=gate", "h1") for _ in range(10)] == [True] * 10
    assert curator.get("/healthz").status_code == 200
    assert "Traceback" not in server.log()
    assert server.log().count("Import 1 begins") == 2
    site.assert_whole(PAPERS)


@pytest.mark.parametrize("database", ["sqlite", "postgresql"])
def test_one_file_is_imported_twice_and_rehearsed_at_once(install, tmp_path, database):
    site = install(database)
    (path := tmp_path / "gates.jsonl").write_text(conference(PAPERS))
    commands = [site.start("import_seeds", path, *options) for options in ([], [], ["--dry-run"])]
    assert [command.wait() for command in commands] == [0, 0, 0]
    site.assert_whole(PAPERS)
