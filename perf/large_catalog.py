"""The whole corpus as a catalog, and a server on it, for the scripts that time pages."""

import argparse
import socket
import subprocess
import sys
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import IO
from urllib.error import URLError
from urllib.request import ProxyHandler, Request, build_opener

from django.apps import apps
from django.core.management import call_command
from django.core.management.color import no_style
from django.db import connection, transaction

from perf.data_folder import add_folder_arguments, django_on

MANAGE = [sys.executable, str(Path(__file__).resolve().parent.parent / "manage.py")]
_OPENER = build_opener(ProxyHandler({}))
_COPIED = (
    *("paper", "textversion", "appearance", "papertopic", "paperbenchmark", "papermethod", "claim"),
    *("claim_benchmarks", "comparison", "result", "result_benchmarks", "result_baselines"),
)


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_folder_arguments(parser)
    parser.add_argument("--copies", type=int, default=1, help="repeat every paper so often, under new ids")


@contextmanager
def large_catalog(arguments: argparse.Namespace) -> Iterator[int]:
    """Sets Django up on it, and gives its number of papers. With DATABASE_URL, it fills that database if empty."""
    with django_on(arguments.data):
        call_command("migrate", verbosity=0)
        papers = apps.get_model("catalog", "paper").objects
        if not papers.exists():
            corpus = arguments.shared / "corpus"
            files = [arguments.shared / "seeds", corpus / "iclr2026.csv.gz", corpus / "papercopilot"]
            subprocess.run([*MANAGE, "import_seeds", "-v0", *files], check=True)
            repeat_papers(arguments.copies)
        yield papers.count()


@transaction.atomic
def repeat_papers(copies: int, further_models: Sequence[str] = ()) -> None:
    models = [apps.all_models["catalog"][name] for name in (*_COPIED, *further_models)]
    last = {model: model._base_manager.order_by("-pk").values_list("pk", flat=True).first() or 0 for model in models}
    quoted = connection.ops.quote_name
    with connection.cursor() as cursor:
        for model in models:
            fields, table = model._meta.fields, model._meta.db_table
            columns = [quoted(str(field.column)) for field in fields]
            for copy in range(1, copies):
                values = [
                    f"{column} || '{copy}'"
                    if field.name == "public_id"
                    else f"{column} || '{' ' * copy}'"  # the same words, but a vector of its own
                    if field.name == "plain_title"
                    else f"{column} + {copy * last[target]}"
                    if (target := model if field.primary_key else field.related_model) in last
                    else column
                    for field, column in zip(fields, columns, strict=True)
                ]
                originals = f"SELECT {', '.join(values)} FROM {table} WHERE id <= {last[model]}"
                cursor.execute(f"INSERT INTO {table} ({', '.join(columns)}) {originals}")
        for statement in connection.ops.sequence_reset_sql(no_style(), models):
            cursor.execute(statement)


@contextmanager
def serving(
    command: Sequence[object] = (*MANAGE, "serve"), ready: str = "/papers/?q=ready", log: IO[str] | None = None
) -> Iterator[str]:
    """Gives the server's address once it has answered."""
    with server_process(command, ready, log) as (address, _):
        yield address


@contextmanager
def server_process(
    command: Sequence[object], ready: str = "/papers/?q=ready", log: IO[str] | None = None
) -> Iterator[tuple[str, int]]:
    """Also gives the id of its process."""
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    output = log or subprocess.DEVNULL
    with subprocess.Popen([*map(str, command), "--port", str(port)], stdout=output, stderr=output) as server:
        try:
            while server.poll() is None:
                try:
                    fetch(f"http://127.0.0.1:{port}{ready}")
                    break
                except URLError as error:
                    if not isinstance(error.reason, ConnectionRefusedError):
                        raise
                    time.sleep(0.2)
            time.sleep(10)  # for the processes that start beside it
            yield f"http://127.0.0.1:{port}", server.pid
        finally:
            server.terminate()


def fetch(address: str, cookie: str = "") -> tuple[float, str]:
    """Milliseconds, and the page."""
    request = Request(address, headers={"Cookie": cookie})
    started = time.perf_counter()
    with _OPENER.open(request) as reply:
        page = reply.read()
    return 1000 * (time.perf_counter() - started), page.decode()
