import socket
from argparse import ArgumentTypeError
from contextlib import ExitStack
from typing import Any

from django.core.management.base import CommandError, CommandParser

from catalog.management.background import server_alongside, worker_alongside
from catalog.management.base import CatalogCommand
from catalog.management.serving import adapt_settings, host_in_url, prepared_server
from catalog.models import Paper
from catalog.processes import usable_cores

DEFAULT_HOST = "127.0.0.1"

_PAPERS_WORTH_A_SECOND_PROCESS = 20_000  # with fewer, pages are too quick to queue
_MAX_PROCESSES = 16


class Command(CatalogCommand):
    help = "Serves the catalog."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--host", default=DEFAULT_HOST, help="the address to listen on (default: %(default)s)")
        add_port_argument(parser)
        parser.add_argument("--no-worker", action="store_true", help="where `worker` runs as a service of its own")
        parser.add_argument(
            "--processes",
            type=int,
            choices=range(1, _MAX_PROCESSES + 1),
            metavar="N",
            help=f"that build pages (default: 1, or 2 from {_PAPERS_WORTH_A_SECOND_PROCESS:,} papers on)",
        )

    def handle(self, *args: Any, **options: Any) -> None:
        serve(self, options["host"], options["port"], not options["no_worker"], options["processes"])


def add_port_argument(parser: CommandParser) -> None:
    parser.add_argument("--port", type=_port, default=8000, help="(default: %(default)s)")


def serve(
    command: CatalogCommand, host: str, port: int, with_worker: bool = True, processes: int | None = None
) -> None:
    command.offer_own_vocabulary()
    adapt_settings(host)
    processes = processes or _usual_processes()
    try:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        listener = socket.create_server((host, port), family=family)
    except OSError as error:
        cause = (error.strerror or str(error)).split(" (while")[0]
        raise CommandError(
            f"Cannot listen on {host_in_url(host)}:{port}: {cause}. Choose another with --port."
        ) from error
    with prepared_server(listener) as server, ExitStack() as others:
        if with_worker:
            others.enter_context(worker_alongside())
        for _ in range(1, processes):
            others.enter_context(server_alongside(host, listener))
        command.tell(f"Claimbook is at http://{host_in_url(host)}:{listener.getsockname()[1]}/ (Ctrl-C stops it)")
        server.run()


def _usual_processes() -> int:
    is_large = Paper.objects.order_by()[_PAPERS_WORTH_A_SECOND_PROCESS - 1 :].exists()
    return 2 if is_large and usable_cores() > 1 else 1


def _port(text: str) -> int:
    if not text.isdecimal() or int(text) > 65535:
        raise ArgumentTypeError(f'"{text}" is not a port: give a number up to 65535')
    return int(text)
