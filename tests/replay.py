"""A local server that answers as arXiv and OpenAlex would, with their recorded replies."""

import threading
import time
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import unquote

from tests.samples import FOLDER

ARXIV_ID, DOI = "2202.12139", "10.1002/ijc.34742"


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        self.server.asked.append((time.monotonic(), unquote(self.path)))
        self.server.accepts.append(self.headers["Accept"])
        if self.server.script and (scripted := self.server.script(unquote(self.path))):
            status, headers, body = scripted
        elif self.server.answer:
            status, headers, body = self.server.answer
        elif self.path.startswith("/arxiv?"):
            status, headers, body = 200, {}, (FOLDER / "arxiv/atom-2026.xml").read_bytes()
        elif self.path.partition("?")[0] == f"/openalex/works/doi:{DOI}":
            status, headers, body = 200, {}, (FOLDER / "openalex/one-work.json").read_bytes()
        else:
            status, headers, body = 404, {}, b"{}"
        self.send_response(status)
        for header in headers.items():
            self.send_header(*header)
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *arguments):
        pass


@contextmanager
def replaying():
    """Set `answer` to a status, headers and a body, to get those in place of the recordings.

    Or set `script` to a function that gives them, or None, for a path.
    """
    with ThreadingHTTPServer(("127.0.0.1", 0), _Handler) as server:
        server.asked, server.answer, server.address = [], None, f"http://127.0.0.1:{server.server_port}"
        server.script, server.accepts = None, []
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        try:
            yield server
        finally:
            server.shutdown()
