"""What a killed backup or export leaves behind."""

import os
import subprocess
import sys

import pytest
from django.core.management import call_command

from catalog.services.housekeeping import clear_away
from tests.conftest import REPOSITORY
from tests.processes import environment

pytestmark = [pytest.mark.django_db(transaction=True), pytest.mark.any_database]

WRITER = """
import django, pathlib, sys
django.setup()
from catalog.management.files import written_whole
with written_whole(pathlib.Path(sys.argv[1])):
    print(flush=True)
    sys.stdin.read()
"""
NO_PROCESS = 999_999_999


def test_it_is_cleared_away_anywhere_but_not_while_its_writer_lives(settings, tmp_path):
    settings.DATA_DIR = tmp_path / "data"
    variables = environment(settings.DATA_DIR, DJANGO_SETTINGS_MODULE="project.settings")
    options = {"env": variables, "cwd": REPOSITORY, "stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen([sys.executable, "-c", WRITER, tmp_path / "catalog.zip"], **options) as writer:
        writer.stdout.readline()
        (part,) = tmp_path.glob("*.part")
        clear_away()
        os.utime(part, (0, 0))  # as if it had been suspended for years
        clear_away()
        assert part.exists()
        part.touch()
        writer.kill()
    clear_away()
    assert not part.exists()


def test_those_that_no_note_names(settings, tmp_path):
    settings.DATA_DIR = tmp_path / "data"
    (backups := tmp_path / "data" / "backups").mkdir(parents=True)
    abandoned = [backups / f".day-1.zip.{NO_PROCESS}.part", tmp_path / f".all[1].csv.{NO_PROCESS}.part"]
    kept = [backups / f".day-2.zip.{os.getppid()}.part", tmp_path / f".film.{NO_PROCESS}.part", backups / "a.part"]
    for path in (*abandoned, *kept):
        path.touch()
    call_command("export_catalog", format="csv", output=tmp_path / "all[1].csv")
    assert set(tmp_path.rglob("*.part")) == set(kept)
    assert list((tmp_path / "data" / "partial-files").iterdir()) == []
