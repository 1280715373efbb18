"""What each process of `serve` does with the listening socket that they share."""

import socket
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from django.conf import settings
from django.core.wsgi import get_wsgi_application
from django.db import connections
from django.urls import reverse
from waitress.server import TcpWSGIServer

from catalog.garbage_collection import tune_for_serving
from catalog.index.upkeep import follow_in_the_background
from catalog.management.checkpoints import checkpoints_in_the_background
from catalog.management.http_server import create_server
from catalog.management.request_queue import queue_requests
from catalog.memory import limit_memory_of_threads
from catalog.models import Process
from catalog.processes import stopping_on_sigterm
from catalog.queries.access import is_loopback
from catalog.queries.reports.leaderboard.loading_ahead import LargeBenchmarks
from catalog.services.heartbeat import heartbeat
from catalog.web.views.download_limit import limit_downloads

# Python's 5 ms would be a write's wait after each of its queries, while a page is being built.
_SECONDS_BEFORE_A_THREAD_SWITCH = 0.001


def host_in_url(host: str) -> str:
    return f"[{host}]" if ":" in host else host


def adapt_settings(host: str) -> None:
    settings.ALLOWED_HOSTS = [*settings.ALLOWED_HOSTS, host_in_url(host)]
    if not is_loopback(host):
        settings.ALLOWED_HOSTS += [socket.gethostname()]
        settings.PUBLIC_READING = bool(settings.PUBLIC_READING)  # closed to this machine too, unless opened


@contextmanager
def prepared_server(listener: socket.socket) -> Iterator[TcpWSGIServer]:
    """It accepts no connection until it is run."""
    limit_memory_of_threads()
    connections.close_all()
    server = create_server(queue_requests(limit_downloads(get_wsgi_application())), listener, **_trust())
    tune_for_serving()
    sys.setswitchinterval(_SECONDS_BEFORE_A_THREAD_SWITCH)
    follow_in_the_background(LargeBenchmarks().load)
    reverse("papers")  # which loads every view while the indexes are read, and before a visitor has to wait for it
    with stopping_on_sigterm(), heartbeat(Process.Kind.SERVER), checkpoints_in_the_background():
        yield server


def _trust() -> dict[str, Any]:
    """Waitress drops these headers from anyone else."""
    headers = {"x-forwarded-for", "x-forwarded-proto"}
    return {"trusted_proxy": settings.PROXY, "trusted_proxy_headers": headers} if settings.PROXY else {}
