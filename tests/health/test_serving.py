"""What a server tells of itself: /healthz, its headers and its log."""

import logging
import sys

import pytest
from django.db import connection
from django.db.migrations.recorder import MigrationRecorder
from django.utils import timezone

from catalog.models import Process
from project.logs import Formatter

pytestmark = pytest.mark.django_db


def health(client):
    reply = client.get("/healthz")
    return reply.status_code, reply.text


def test_the_other_processes_are_remarked_on(client):
    assert health(client) == (200, "ok\nNo worker is running, so imports from the admin will wait.\n")
    for name, kind in (("a", "worker"), ("b", "server")):
        Process.objects.create(name=name, kind=kind, key_digest=name, heard_at=timezone.now())
    assert health(client) == (200, "ok\n")
    Process.objects.create(name="c", kind="server", key_digest="c", heard_at=timezone.now())
    assert "different secret keys" in health(client)[1]


def test_a_schema_of_another_release(client):
    applied = MigrationRecorder(connection).migration_qs
    applied.filter(app="sessions").delete()
    assert health(client) == (503, "The database is not set up for this release. Run `claimbook migrate` first.\n")
    applied.create(app="catalog", name="9999_later")
    assert health(client) == (503, "A later release has migrated this database. Use that release.\n")


def test_a_data_folder_that_is_gone(client, settings, tmp_path):
    settings.DATA_DIR = tmp_path / "unmounted"
    assert health(client) == (503, "The data folder is missing, or cannot be written.\n")


@pytest.mark.skipif(connection.vendor != "postgresql", reason="of a standby")
def test_a_read_only_database(client):
    connection.cursor().execute("SET TRANSACTION READ ONLY")
    assert health(client) == (503, "The database is read-only.\n")


@pytest.mark.parametrize("path", ["/papers/", "/nowhere/", "/admin/", "/api/v1/docs/"])
def test_no_page_may_run_an_inline_script(as_curator, path):
    rules = dict(rule.split(" ", 1) for rule in as_curator.get(path)["Content-Security-Policy"].split("; "))
    assert rules.get("script-src", rules["default-src"]) == ("'self' 'unsafe-eval'" if path == "/admin/" else "'self'")


@pytest.mark.parametrize(
    "text",
    [
        "Not Found: /join/{}/",
        "the key {}",
        "Bearer claimbook_{}",
        "postgresql://ada:{}@db.example/x",
        "pbkdf2_sha256$1000000$salt${}",
        "duplicate key\nDETAIL:  Key (session_key)=({}) already exists.",
    ],
)
def test_a_secret_is_kept_out_of_messages_and_tracebacks(text):
    secret = "0123456789" * 4
    try:
        raise ValueError(text.format(secret))
    except ValueError as error:
        record = logging.makeLogRecord({"msg": "%s", "args": (error,), "exc_info": sys.exc_info()})
    line = Formatter([secret] if text.startswith("the key") else []).format(record)
    assert (secret in line, line.count("[hidden]")) == (False, 2)


def test_a_name_cannot_forge_a_line():
    record = logging.makeLogRecord({"msg": "Import 1 begins: %s", "args": ("a\nERROR \x1b[31mb.txt",)})
    assert Formatter().format(record).endswith(r"Import 1 begins: a\nERROR \x1b[31mb.txt")
