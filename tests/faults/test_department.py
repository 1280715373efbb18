"""Two servers and two workers, each with a data folder of its own, behind the nginx.conf of the docs."""

import re
import subprocess
from contextlib import contextmanager

import requests

from tests.conftest import REPOSITORY, installed
from tests.faults.installation import PASSWORD, Curator, eventually
from tests.faults.machines import free_port

SECRET_KEY = "Of the tests alone, and long enough for check --deploy: 8472910365"
PAPERS = 3000


def documented_variables():
    lines = (REPOSITORY / "docs/deploy/claimbook.env").read_text().splitlines()
    given = dict(line.split("=") for line in lines if not line.startswith("#"))
    del given["DATABASE_URL"], given["CLAIMBOOK_DATA_DIR"]
    return given | {"CLAIMBOOK_SECRET_KEY": SECRET_KEY}


@contextmanager
def nginx(folder, servers):
    port, site = free_port(), (REPOSITORY / "docs/deploy/nginx.conf").read_text()
    for theirs, ours in {
        "listen 80;": f"listen 127.0.0.1:{free_port()};",
        "listen 443 ssl;": f"listen 127.0.0.1:{port} ssl;",
        "/etc/ssl/claimbook": folder,
        "/var/log/nginx": folder,
        **{f"127.0.0.1:800{n};": f"{server.address.removeprefix('http://')};" for n, server in enumerate(servers, 1)},
    }.items():
        assert theirs in site
        site = site.replace(theirs, str(ours))
    scratch = "".join(f"{kind}_temp_path {kind};" for kind in ("client_body", "proxy", "fastcgi", "uwsgi", "scgi"))
    (folder / "nginx.conf").write_text(
        f"daemon off; master_process off; pid pid; events {{}} http {{{scratch}\n{site}}}"
    )
    certificate = "req -x509 -newkey rsa:2048 -nodes -subj /CN=test -addext subjectAltName=IP:127.0.0.1"
    files = ["-keyout", "privkey.pem", "-out", "fullchain.pem"]
    subprocess.run([installed("openssl"), *certificate.split(), *files], cwd=folder, check=True, capture_output=True)
    with subprocess.Popen([installed("nginx"), "-p", folder, "-c", "nginx.conf", "-e", "stderr"]) as proxy:
        try:
            eventually((folder / "pid").exists, 20)
            yield f"https://127.0.0.1:{port}"
        finally:
            proxy.terminate()


def test_whichever_process_answers(install, tmp_path):
    site = install("postgresql", **documented_variables())
    (seeds := tmp_path / "a" / "seeds").mkdir(parents=True)
    (seeds / "benchmarks.tsv").write_text("name\taliases\nKerbstones\tKerbs\n")
    workers = [site.start("worker", folder=tmp_path / name) for name in "cd"]
    servers = [site.serve("--no-worker", folder=tmp_path / name) for name in "ab"]
    checked = site.run("check", "--deploy", "--fail-level", "WARNING")
    assert checked.stdout == "System check identified no issues (0 silenced).\n", checked.stderr

    with nginx(tmp_path, servers) as address:
        curator = Curator(address, str(tmp_path / "fullchain.pem"))
        assert all(cookie.secure for cookie in curator.session.cookies)
        page = curator.begin(site, PAPERS)
        site.wait_for("finished")
        assert any(re.search(r"Helped with .*: extracted [1-9]", worker.log()) for worker in workers)

        ((paper,),) = site.ask("SELECT public_id FROM catalog_paper WHERE title = 'Gate 7'")
        curator.post(f"/papers/{paper}/tags/", names="chosen")
        for path, shown in {
            "/papers/?q=gate7&tag=chosen": "1 paper",
            "/papers/?benchmark=kerbstones": f"{PAPERS:,} papers",  # by the list of one machine
        }.items():
            assert [shown in curator.reads(path, "h1") for _ in servers] == [True, True]
            assert all(f"GET {path.split('?')[0]} 200" in server.log() for server in servers)
        assert f"{PAPERS:,} created" in curator.reads(page, "#account")

        headers = curator.get("/papers/").headers
        assert "max-age" in headers["Strict-Transport-Security"]
        assert "default-src 'self'" in headers["Content-Security-Policy"]
        assert curator.get("/healthz").text == "ok\n"
        link = re.search(
            r'"https://[^/]+(/join/([\w-]+)/)"', curator.post("/people/", label="Noor", role="reader").text
        )
        assert curator.post(link[1], username="noor").ok
        assert "/sign-in/" in curator.get("/papers/", cookies={"claimbook_session": "none"}).url

        direct = requests.Session()
        direct.trust_env = False
        direct.headers = {"X-Forwarded-For": "192.0.2.7", "X-Forwarded-Proto": "https"}  # as nginx would
        direct.get(f"{servers[0].address}/sign-in/")
        eventually(lambda: "192.0.2.7 - GET /sign-in/ 200" in servers[0].log(), 10)

        servers[0].kill()
        servers[0].wait()
        assert [curator.get(link[1]).status_code for _ in range(4)] == [200] * 4

    logs = "".join(path.read_text() for path in tmp_path.glob("*.log"))
    assert "cleo signed in from 127.0.0.1" in logs
    assert "Traceback" not in logs
    secrets = (link[2], PASSWORD, SECRET_KEY, "not-in-a-log", *(cookie.value for cookie in curator.session.cookies))
    assert [secret for secret in secrets if secret in logs] == []
    site.assert_whole(PAPERS)
