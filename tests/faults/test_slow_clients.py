"""Clients that read or send slowly, or not at all, on real sockets."""

import socket
from contextlib import ExitStack, closing
from http.client import HTTPConnection, HTTPResponse, IncompleteRead
from itertools import repeat
from threading import Thread

import pytest
from django.core.wsgi import get_wsgi_application
from waitress import wasyncore

from catalog import exports
from catalog.management import http_server
from catalog.web.views.download_limit import MAX_DOWNLOADS, limit_downloads
from tests.faults.installation import eventually

pytestmark = [pytest.mark.django_db(transaction=True), pytest.mark.any_database]

ENDLESS, SHORT, FAILING = "/export/papers.jsonl", "/export/papers.ris", "/export/papers.bib"


class Site:
    def __init__(self, port, stack):
        self.port, self.stack = port, stack

    def send(self, text):
        connection = self.stack.enter_context(socket.create_connection(("127.0.0.1", self.port), timeout=20))
        connection.sendall(text.encode())
        return connection

    def begin(self, path):
        """Reads the headers and no more."""
        connection = self.send(f"GET {path} HTTP/1.1\r\nHost: 127.0.0.1\r\n\r\n")
        response = self.stack.enter_context(HTTPResponse(connection))
        response.begin()
        return connection, response

    def status(self, path, method="GET"):
        with closing(HTTPConnection("127.0.0.1", self.port, timeout=20)) as connection:
            connection.request(method, path)
            response = connection.getresponse()
            response.read()
            return response.status

    def take_all_places(self):
        def begun():
            connection, response = self.begin(ENDLESS)
            return response.status == 200 and (connection, response)

        return [eventually(begun, 20) for _ in range(MAX_DOWNLOADS)]


def failing(ids):
    yield "x" * 100_000
    raise ValueError("as a bug would")


def close(server):
    """A half-sent file that is left to the garbage collector would close some thread's database connection."""
    for channel in list(server.active_channels.values()):
        channel.handle_close()
    wasyncore.close_all(server._map)


@pytest.fixture
def site(monkeypatch, lantern):
    """The server of `serve`, with smaller buffers and an export that outgrows any."""
    monkeypatch.setitem(exports.PAPER_WRITERS, "jsonl", lambda ids: repeat("x" * 100_000))
    monkeypatch.setitem(exports.PAPER_WRITERS, "bibtex", failing)
    monkeypatch.setattr(http_server, "MAX_CONNECTIONS", 40)
    monkeypatch.setattr(http_server, "MAX_BYTES_AHEAD", 100_000)
    listener, application = socket.create_server(("127.0.0.1", 0)), limit_downloads(get_wsgi_application())
    server = http_server.create_server(application, listener)
    (thread := Thread(target=server.run)).start()
    with ExitStack() as stack:
        yield Site(listener.getsockname()[1], stack)
    server.task_dispatcher.shutdown()
    server.trigger.pull_trigger(lambda: close(server))
    thread.join()


def test_further_downloads_are_told_to_try_again_and_pages_answer(site):
    downloads = site.take_all_places()
    refused = [site.begin(ENDLESS)[1] for _ in range(12)]
    assert {(each.status, each.headers["Retry-After"]) for each in refused} == {(503, "30")}
    assert b"The server sends 4 downloads at a time" in refused[0].read()
    assert [site.status("/healthz"), site.status("/papers/"), site.status(SHORT, "HEAD")] == [200] * 3
    for part in downloads[0]:
        part.close()
    eventually(lambda: site.status(SHORT) == 200, 20)


def test_a_place_is_given_back_however_a_download_ends(site):
    assert [site.status(SHORT), site.status(SHORT, "HEAD"), site.status("/export/comparison.csv")] == [200, 200, 400]
    with pytest.raises(IncompleteRead):
        site.status(FAILING)
    site.take_all_places()
    assert site.status(SHORT) == 503


def test_a_stalled_download_is_cut_off_and_does_not_look_whole(site, monkeypatch):
    (_, stalled), *_ = site.take_all_places()
    monkeypatch.setattr(http_server, "MAX_STALLED_SECONDS", 0.2)
    site.take_all_places()
    with pytest.raises((IncompleteRead, ConnectionError)):
        stalled.read()


@pytest.mark.parametrize(
    "text",
    [
        "GET /papers/ HT",
        "POST /sign-in/ HTTP/1.1\r\nHost: 127.0.0.1\r\nContent-Length: 1000\r\n\r\nuser",
        "GET /static/drf_spectacular_sidecar/swagger-ui-dist/swagger-ui-bundle.js HTTP/1.1\r\nHost: 127.0.0.1\r\n\r\n"
        * 5,
    ],
    ids=["half a request", "half an upload", "answers that nobody reads"],
)
def test_more_silent_clients_than_there_are_connections(site, text):
    for _ in range(60):
        site.send(text)
    assert site.status("/healthz") == 200
