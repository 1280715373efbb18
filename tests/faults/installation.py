"""Claimbook's processes on one database, and a curator who uses them over HTTP."""

import sqlite3
import subprocess
import time
from contextlib import closing

import psycopg
import requests
from bs4 import BeautifulSoup

from tests.faults.machines import free_port
from tests.papers import conference
from tests.processes import MANAGE, environment, run

PASSWORD = "a curator's long password"


def eventually(condition, seconds=120):
    deadline = time.monotonic() + seconds
    while not (found := condition()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.05)
    return found


class Installation:
    def __init__(self, folder, logs, **variables):
        self.folder, self.logs, self.variables, self.processes = folder, logs, variables, []

    def run(self, *arguments):
        return run(self.folder, *arguments, **self.variables)

    def start(self, *arguments, folder=None):
        """Another folder makes it another machine."""
        log = self.logs / f"{len(self.processes)}.log"
        with log.open("w") as file:
            options = {"env": environment(folder or self.folder, **self.variables), "stdout": file, "stderr": file}
            self.processes.append(process := subprocess.Popen([*MANAGE, *arguments], **options))
        process.log = log.read_text
        return process

    def serve(self, *arguments, folder=None):
        port = free_port()
        server = self.start("serve", "--port", str(port), *arguments, folder=folder)
        server.address = f"http://127.0.0.1:{port}"
        eventually(lambda: "Claimbook is at" in server.log() or server.poll() is not None)
        assert server.poll() is None, server.log()
        return server

    def stop(self):
        for process in self.processes:
            process.kill()
            process.wait()
            print(process.args[2:], process.log()[-3000:])

    def ask(self, sql):
        url = self.variables.get("DATABASE_URL")
        with closing(
            psycopg.connect(url) if url else sqlite3.connect(self.folder / "claimbook.sqlite3", 60)
        ) as database:
            cursor = database.execute(sql)
            rows = cursor.fetchall() if cursor.description else []
            database.commit()
            return rows

    def count(self, rows):
        return self.ask(f"SELECT count(*) FROM catalog_{rows}")[0][0]

    def wait_for(self, state):
        ((found,),) = eventually(
            lambda: self.ask(f"SELECT state FROM catalog_import WHERE state IN ('{state}', 'failed')")
        )
        assert found == state, self.ask("SELECT failure FROM catalog_import")

    def mourn(self):
        """In place of waiting for the half minute of silence."""
        self.ask("UPDATE catalog_process SET heard_at = '2020-01-01 00:00:00'")

    def assert_whole(self, papers):
        """Nothing lost, nothing doubled, nothing stuck."""
        assert [self.count(rows) for rows in ("paper", "identifier", "claim")] == [papers] * 3
        assert self.ask("SELECT count(DISTINCT paper_id) FROM catalog_claim") == [(papers,)]
        assert self.ask("SELECT sum(created) FROM catalog_import") == [(papers,)]
        left = ("paper WHERE awaits_extraction", "import WHERE holder > ''", "upload", "doubtfulpair")
        assert [self.count(rows) for rows in left] == [0] * len(left)
        checked = self.run("doctor", "--dry-run")
        assert checked.returncode == 0, checked.stdout + checked.stderr


class Curator:
    def __init__(self, address, verify=True):
        self.address, self.session = address, requests.Session()
        self.session.trust_env, self.session.verify = False, verify
        self.get("/sign-in/")
        assert "Sign out" in self.post("/sign-in/", username="cleo", password=PASSWORD).text

    def get(self, path, **options):
        return self.session.get(self.address + path, timeout=60, **options)

    def post(self, path, files=None, **fields):
        headers = {"Origin": self.address, "X-CSRFToken": self.session.cookies["csrftoken"]}
        return self.session.post(self.address + path, fields, files=files, headers=headers, timeout=60)

    def reads(self, path, selector="main"):
        return " ".join(BeautifulSoup(self.get(path).text, "html.parser").select_one(selector).get_text().split())

    def upload(self, text):
        """Gives the path of the import's page."""
        return self.post("/admin/catalog/import/add/", {"uploads": ("gates.jsonl", text)}).request.path_url

    def begin(self, installation, papers):
        page = self.upload(conference(papers))
        installation.wait_for("previewed")
        self.post(page, confirm="yes")
        return page
