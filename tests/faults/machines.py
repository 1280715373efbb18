"""What an installation runs on, for tests that break it: a PostgreSQL server, and a small disk."""

import os
import shutil
import socket
import subprocess
import tempfile
from contextlib import contextmanager
from pathlib import Path

import psycopg
import pytest

from tests.conftest import skip_for_want_of


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


class Postgres:
    def __init__(self):
        found = [*Path("/usr/lib/postgresql").glob("*/bin/initdb"), *filter(None, [shutil.which("initdb")])]
        self.programs = Path(found[0]).parent if found else skip_for_want_of("PostgreSQL's initdb")
        self.port, self.folder = free_port(), self.owned(Path(tempfile.mkdtemp(prefix="claimbook-postgres-")))
        self._run("initdb", "--no-sync", "--username=claimbook", "--auth=trust", "--encoding=UTF8", "--no-locale")
        self.start()

    def start(self):
        options = f"-p {self.port} -k {self.folder} -c listen_addresses=127.0.0.1 -c fsync=off"
        self._run("pg_ctl", "start", "--wait", "--log", self.folder / "log", "-o", options)

    def crash(self):
        self._run("pg_ctl", "stop", "--mode=immediate")

    def url(self, name):
        return f"postgresql://claimbook:not-in-a-log@127.0.0.1:{self.port}/{name}"

    def execute(self, statement):
        with psycopg.connect(self.url("postgres"), autocommit=True) as database:
            database.execute(statement)

    @staticmethod
    def owned(folder):
        if os.geteuid() == 0:  # as which PostgreSQL refuses to run
            shutil.chown(folder, "postgres")
        return folder

    def _run(self, program, *arguments):
        owner = {"user": "postgres"} if os.geteuid() == 0 else {}
        command = [self.programs / program, "--pgdata", self.folder / "data", *arguments]
        subprocess.run(command, cwd=self.folder, check=True, stdout=subprocess.DEVNULL, **owner)


class Disk:
    def __init__(self, folder):
        self.folder, self._ballast = folder, folder / "ballast"

    def fill(self, but_for=0):
        with self._ballast.open("ab") as file:
            file.write(bytes(shutil.disk_usage(self.folder).free - but_for))

    def make_room(self):
        self._ballast.unlink()


@contextmanager
def small_disk():
    folder = Path(tempfile.mkdtemp(prefix="claimbook-disk-"))
    try:
        if subprocess.run(["mount", "-t", "tmpfs", "-o", "size=80m", "tmpfs", folder], capture_output=True).returncode:
            pytest.skip("needs the right to mount a tmpfs")
        try:
            yield Disk(folder)
        finally:
            subprocess.run(["umount", "--lazy", folder], check=True)
    finally:
        folder.rmdir()
