"""Run in a checkout of a release, as `python PATH/make_catalog.py VERSION`. Never remake what a release has made."""

import json
import os
import shutil
import socket
import sys
import tempfile
import zipfile
from pathlib import Path

import django

HERE = Path(__file__).resolve().parent
IN_ORDER = ["draft.csv", "final.bib", "library.ris", "library.json", "titles.tsv", "abstracts.txt"]
IN_ORDER += ["leaderboard.json", "export.jsonl"]


def fill():
    from django.contrib.auth.models import User

    from catalog.models import Annotation, Claim, Import, Paper
    from catalog.services.importing import ImportOptions, jobs
    from tests.backup.fixtures import fill_catalog
    from tests.papers import command
    from tests.people import annotate, client_of, delete, titled, undo, vote
    from tests.team.test_checking import Checker

    fill_catalog()
    cleo, ravi = (User.objects.get(username=name) for name in ("cleo", "ravi"))
    for name in IN_ORDER:
        command("import_seeds", name)
    newts, client = titled("Counting Newts"), client_of(ravi)
    for source, number in (
        ("Table 2", {"value": "92.48", "metric": "accuracy", "benchmark_names": "Kerbs"}),
        ("Table 9", {"value": "79"}),
    ):
        typed = {f"result-new-{name}": value for name, value in (number | {"unit": "%"}).items()}
        Checker(client, f"/check/?at={newts.public_id}&edit=claim").save(source=source, **typed)
    claim = Claim.objects.get(source="Table 2")
    editor = Checker(client, f"/check/?at={newts.public_id}&item=claim-{claim.pk}&edit=item")
    editor.save(**{f"result-{claim.results.get().pk}-value": "82.48"})
    Checker(client, f"/check/?at={newts.public_id}&edit=claim").save(source="p. 4", quote="Newts hide at noon.")
    note = annotate(ravi, newts, "Which ponds?", kind="question", quote="counts newts")
    client_of(cleo).post(f"/annotations/{note.pk}/replies/", {"body": "Murky ones."})
    assert Annotation.objects.filter(reply_to=note).exists()
    vote(cleo, titled("Heron"), "exclude")
    undo(cleo, delete(cleo, titled("Wren")))
    delete(cleo, Paper.objects.get(title__startswith="Sorting Snails"))
    Import.objects.filter(summary="papers.bin").update(state=Import.State.FAILED, failure="It is no list of papers.")
    waiting = jobs.begin_import(
        cleo, [("queued.txt", b"Title: Frogs in a Queue\nAbstract: They wait.")], [], ImportOptions()
    )
    Import.objects.filter(pk=waiting.pk).update(state=Import.State.QUEUED, is_confirmed=True)


def write(target, data):
    from django.contrib.sessions.models import Session
    from django.db import connection

    from catalog.formats.entries import Overrides, batches_of
    from catalog.formats.source import Source
    from catalog.models import VocabularyFile
    from tests.papers import command

    Session.objects.all().delete()
    VocabularyFile.objects.update(origin="lab-pc:/srv/claimbook/seeds")
    (target / "papers.jsonl").write_text(command("export_catalog", "--format", "jsonl"))
    command("backup", target / "backup.zip")
    digests = {
        name: [entry.digest for batch in batches_of(Source.of_path(Path(name)), Overrides()) for entry in batch.entries]
        for name in IN_ORDER
    }
    (target / "digests.json").write_text(json.dumps(digests, indent=1) + "\n")
    connection.cursor().execute("VACUUM")
    connection.close()
    with zipfile.ZipFile(target / "data-folder.zip", "w", zipfile.ZIP_DEFLATED, compresslevel=9) as folder:
        for path in sorted(data.rglob("*")):
            if path.is_file() and path.name != "secret-key":
                folder.write(path, path.relative_to(data))


if __name__ == "__main__":
    target, data = HERE / sys.argv[1], Path(tempfile.mkdtemp())
    target.mkdir()
    (data / "seeds").mkdir()
    (data / "seeds" / "benchmarks.tsv").write_text("name\taliases\nKerbs\tCurbstones\n")
    sys.path[0] = str(Path.cwd())
    os.chdir(HERE / "files")
    os.environ |= {"DJANGO_SETTINGS_MODULE": "project.settings", "CLAIMBOOK_DATA_DIR": str(data)}
    os.environ["CLAIMBOOK_ALLOWED_HOSTS"] = "testserver"
    socket.gethostname = lambda: "lab-pc"
    django.setup()
    django.core.management.call_command("migrate", verbosity=0)
    fill()
    write(target, data)
    shutil.rmtree(data)
