"""Claimbook in processes of its own, on SQLite, as a user starts it."""

import os
import re
import subprocess
import sys
from contextlib import contextmanager
from urllib.request import ProxyHandler, build_opener

from tests.conftest import REPOSITORY

MANAGE = [sys.executable, str(REPOSITORY / "manage.py")]


def environment(folder, **more):
    inherited = {name: value for name, value in os.environ.items() if name != "DATABASE_URL"}
    offline = {"CLAIMBOOK_ARXIV_API": "off", "CLAIMBOOK_OPENALEX_API": "off"}
    return inherited | offline | {"CLAIMBOOK_DATA_DIR": str(folder), **more}


def run(folder, *arguments, **variables):
    return subprocess.run([*MANAGE, *arguments], env=environment(folder, **variables), capture_output=True, text=True)


@contextmanager
def quickstart(program, folder, **variables):
    """Gives what it printed, and a function that fetches a page."""
    options = {"env": environment(folder / "data", **variables), "cwd": folder, "stdout": subprocess.PIPE, "text": True}
    with subprocess.Popen([*program, "quickstart", "--port", "0"], stderr=subprocess.STDOUT, **options) as server:
        try:
            printed = ""
            while not (address := re.search(r"http://127\.0\.0\.1:\d+", printed)):
                line = server.stdout.readline()
                assert line, printed
                printed += line
            yield printed, lambda path: build_opener(ProxyHandler({})).open(address[0] + path).read().decode()
        finally:
            server.terminate()
