import socket
import sys
from argparse import ArgumentTypeError
from contextlib import nullcontext
from typing import Any

from django.conf import settings
from django.core.management.base import CommandError, CommandParser
from django.core.wsgi import get_wsgi_application
from django.db import connections
from django.urls import reverse

from catalog.garbage_collection import tune_for_serving
from catalog.index.upkeep import follow_in_the_background
from catalog.management.background import worker_alongside
from catalog.management.base import CatalogCommand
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

DEFAULT_HOST = "127.0.0.1"

# Python's 5 ms would be a write's wait after each of its queries, while a page is being built.
_SECONDS_BEFORE_A_THREAD_SWITCH = 0.001


class Command(CatalogCommand):
    help = "Serves the catalog."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--host", default=DEFAULT_HOST, help="the address to listen on (default: %(default)s)")
        add_port_argument(parser)
        parser.add_argument("--no-worker", action="store_true", help="where `worker` runs as a service of its own")

    def handle(self, *args: Any, **options: Any) -> None:
        serve(self, options["host"], options["port"], with_worker=not options["no_worker"])


def add_port_argument(parser: CommandParser) -> None:
    parser.add_argument("--port", type=_port, default=8000, help="(default: %(default)s)")


def serve(command: CatalogCommand, host: str, port: int, with_worker: bool = True) -> None:
    limit_memory_of_threads()
    command.offer_own_vocabulary()
    in_url = f"[{host}]" if ":" in host else host
    settings.ALLOWED_HOSTS = [*settings.ALLOWED_HOSTS, in_url]
    if not is_loopback(host):
        settings.ALLOWED_HOSTS += [socket.gethostname()]
        settings.PUBLIC_READING = bool(settings.PUBLIC_READING)  # closed to this machine too, unless opened
    try:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        listener = socket.create_server((host, port), family=family)
    except OSError as error:
        cause = (error.strerror or str(error)).split(" (while")[0]
        raise CommandError(f"Cannot listen on {in_url}:{port}: {cause}. Choose another with --port.") from error
    connections.close_all()
    server = create_server(queue_requests(limit_downloads(get_wsgi_application())), listener, **_trust())
    tune_for_serving()
    sys.setswitchinterval(_SECONDS_BEFORE_A_THREAD_SWITCH)
    follow_in_the_background(LargeBenchmarks().load)
    reverse("papers")  # which loads every view while the indexes are read, and before a visitor has to wait for it
    command.tell(f"Claimbook is at http://{in_url}:{listener.getsockname()[1]}/ (Ctrl-C stops it)")
    with (
        stopping_on_sigterm(),
        heartbeat(Process.Kind.SERVER),
        checkpoints_in_the_background(),
        worker_alongside() if with_worker else nullcontext(),
    ):
        server.run()


def _trust() -> dict[str, Any]:
    """Waitress drops these headers from anyone else."""
    headers = {"x-forwarded-for", "x-forwarded-proto"}
    return {"trusted_proxy": settings.PROXY, "trusted_proxy_headers": headers} if settings.PROXY else {}


def _port(text: str) -> int:
    if not text.isdecimal() or int(text) > 65535:
        raise ArgumentTypeError(f'"{text}" is not a port: give a number up to 65535')
    return int(text)
