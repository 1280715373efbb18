"""Behind the nginx.conf of the docs."""

import requests

from catalog.web.middleware.request_limits import MAX_ADDRESS_LENGTH
from tests.faults.test_department import documented_variables, nginx


def test_an_address_is_served_or_refused_with_the_limit(install, tmp_path):
    server = install("sqlite", **documented_variables()).serve("--no-worker")
    with nginx(tmp_path, [server, server]) as site, requests.Session() as stranger:
        stranger.trust_env, stranger.verify = False, str(tmp_path / "fullchain.pem")
        for start in ("/papers/?find=", "/admin/catalog/paper/?q="):
            for length in (3600, 5400, MAX_ADDRESS_LENGTH):
                address = site + start.ljust(length, "=")  # which the redirect spells with three characters
                page = stranger.get(address, headers={"Referer": address})
                assert (page.status_code, "?next=" in page.url) == (200, length < MAX_ADDRESS_LENGTH)
                assert 'type="password"' in page.text
        for length in (MAX_ADDRESS_LENGTH + 1, 70_000):
            page = stranger.get(site + "/papers/?find=".ljust(length, "a"))
            assert (page.status_code, "An address has at most 16,000 characters" in page.text) == (414, True)
        page = stranger.post(f"{site}/papers/any/pdfs/", bytes(106_000_000))
        assert (page.status_code, "at most 100 MB" in page.text) == (413, True)
    assert "Traceback" not in server.log()
