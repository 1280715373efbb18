"""A worker that is killed in the middle of a large undo."""

from tests.faults.installation import Curator, eventually
from tests.papers import conference

PAPERS = 1200


def test_a_killed_workers_undo_is_finished_by_the_next(install, tmp_path):
    site = install("sqlite")
    (path := tmp_path / "gates.jsonl").write_text(conference(PAPERS))
    assert site.run("import_seeds", path, "--no-extract").returncode == 0
    curator = Curator(site.serve("--no-worker").address)
    page = curator.post("/activity/1/undo/").request.path_url
    worker = site.start("worker")
    eventually(lambda: site.count("paper") < PAPERS)
    worker.kill()
    worker.wait()
    assert site.count("paper") > 0
    assert f"of {PAPERS:,} done" in curator.reads(page, "#job")

    site.mourn()
    assert site.run("worker", "--until-idle").returncode == 0
    assert curator.reads(page, "#job").startswith("Undone ")
    assert (site.count("paper"), site.ask("SELECT extent FROM catalog_changeset WHERE id > 1")) == (0, [("whole",)])
