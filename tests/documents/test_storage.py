"""The stored files: sharing, backing up, checking and clearing them."""

import os
import zipfile

import pytest
from django.core.exceptions import ImproperlyConfigured
from django.core.management import CommandError

from catalog.models import ChangeSet, Paper
from catalog.services.documents import files
from catalog.services.documents.pictures import page_picture, page_words
from project import environment
from tests.documents.files import digest, import_pdfs, scan, stored
from tests.papers import command
from tests.pdfs import paper_pdf
from tests.people import undo

pytestmark = pytest.mark.django_db

V1, V2 = (paper_pdf(stamp=f"1802.99901v{version}") for version in (1, 2))


@pytest.mark.any_database
def test_two_servers_share_a_folder(settings, tmp_path, monkeypatch, as_reviewer):
    monkeypatch.setenv("CLAIMBOOK_PDFS", str(share := tmp_path / "share"))
    with pytest.raises(ImproperlyConfigured, match="Create or mount it"):
        environment.storage("CLAIMBOOK_PDFS", tmp_path)
    share.mkdir()

    def be_server(name):
        settings.DATA_DIR = tmp_path / name
        settings.DATA_DIR.mkdir()
        pdfs = environment.storage("CLAIMBOOK_PDFS", settings.DATA_DIR / "pdfs")
        settings.STORAGES = settings.STORAGES | {"pdfs": pdfs}

    be_server("first")
    import_pdfs(V1, extract=False)
    be_server("second")
    assert b"".join(as_reviewer.get(f"/pdfs/{digest(V1)}.pdf").streaming_content) == V1
    assert page_picture(digest(V1), 2).is_relative_to(tmp_path / "second")
    assert "84.6" in [word.text for word in page_words(digest(V1), 2)]
    assert [path.relative_to(tmp_path).parts[0] for path in tmp_path.rglob("*.pdf")] == ["share"]


def test_a_backup_holds_the_files_of_papers_and_of_the_history(tmp_path, store, settings, curator):
    import_pdfs(V1, extract=False)
    import_pdfs(V2, extract=False)
    undo(curator)
    files.keep_chunks([scan()])
    command("backup", backup := tmp_path / "backup.zip")
    for path in store.rglob("*.pdf"):
        path.unlink()

    with zipfile.ZipFile(backup) as whole, zipfile.ZipFile(tmp_path / "forged.zip", "w") as forged:
        for name in whole.namelist():
            forged.writestr(name, V2 if name.startswith("pdfs/") else whole.read(name))
    with pytest.raises(CommandError, match="not the file of that digest"):
        command("restore", tmp_path / "forged.zip", "--replace")
    assert stored(store) == []
    command("restore", backup, "--replace")  # whose own backup has to do without the files
    assert (stored(store), Paper.objects.count()) == (sorted(map(digest, (V1, V2))), 1)


def test_doctor_tells_of_missing_files_and_clears_unused_ones(store, curator):
    def age_files():
        for path in store.rglob("*.pdf"):
            os.utime(path, (0, 0))

    files.keep_chunks([scan()])
    age_files()
    assert "Nothing here refers to 1 stored PDF" in command("doctor")  # as under the wrong database

    import_pdfs(V1, extract=False)
    import_pdfs(V2, extract=False)
    undo(curator, ChangeSet.objects.first())
    age_files()
    young = files.keep_chunks([V1, b"\n"])
    command("doctor")
    assert stored(store) == sorted([digest(V1), digest(V2), young.sha256])

    files.local_path(digest(V1)).write_bytes(V1[:100])
    with pytest.raises(CommandError, match="1 file missing or cut short"):
        command("doctor")
    import_pdfs(V1, extract=False)
    assert files.local_path(digest(V1)).read_bytes() == V1
