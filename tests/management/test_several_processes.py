import shutil
import signal
import socket
import sqlite3
import subprocess
import sys
from contextlib import closing

import pytest
import requests

from tests.faults.installation import eventually
from tests.faults.machines import free_port
from tests.processes import MANAGE, environment


@pytest.mark.skipif(sys.platform == "win32", reason="it suspends a process")
def test_a_further_process_answers_under_the_same_rules_and_ends_with_the_first(migrated_folder, tmp_path):
    folder, port, log = shutil.copytree(migrated_folder, tmp_path / "data"), free_port(), tmp_path / "log"
    command = [*MANAGE, "serve", "--no-worker", "--processes", "2", "--host", "0.0.0.0", "--port", str(port)]
    session = requests.Session()
    session.trust_env = False
    with (
        log.open("w") as output,
        subprocess.Popen(command, env=environment(folder), stdout=output, stderr=output) as first,
    ):
        try:
            eventually(lambda: "Claimbook is at" in log.read_text(), 60)
            with closing(sqlite3.connect(folder / "claimbook.sqlite3")) as database:
                eventually(lambda: database.execute("SELECT count(*) FROM catalog_process").fetchone() == (2,), 60)
            first.send_signal(signal.SIGSTOP)
            answer = session.get(f"http://127.0.0.1:{port}/papers/", timeout=60)
        finally:
            first.send_signal(signal.SIGCONT)
            first.terminate()
    assert (answer.status_code, "/sign-in/" in answer.url) == (200, True)
    assert "Traceback" not in log.read_text()
    with pytest.raises(ConnectionRefusedError):
        socket.create_connection(("127.0.0.1", port))
