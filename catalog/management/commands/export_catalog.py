import io
import os
import sys
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from django.core.management.base import CommandError, CommandParser

from catalog.formats import json_lines
from catalog.management.base import CatalogCommand, add_filter_argument
from catalog.queries.filtersets import PaperFilter
from catalog.queries.records import records

_WRITERS = {"jsonl": json_lines.write}


class Command(CatalogCommand):
    help = "Writes papers in the order of their first import."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--format", required=True, choices=sorted(_WRITERS))
        add_filter_argument(parser)
        parser.add_argument("--output", type=Path, metavar="FILE", help="in place of stdout")

    def handle(self, *args: Any, **options: Any) -> None:
        pieces = _WRITERS[options["format"]](records(PaperFilter.select(options["filter"])))
        if options["output"]:
            try:
                _write_whole(Path(options["output"]), pieces)
            except OSError as error:
                raise CommandError(f"{options['output']}: cannot be written: {error.strerror}") from error
        else:
            self._print(pieces)

    def _print(self, pieces: Iterable[str]) -> None:
        if isinstance(sys.stdout, io.TextIOWrapper):
            sys.stdout.reconfigure(encoding="utf-8")
        try:
            for piece in pieces:
                self.stdout.write(piece, ending="")
            self.stdout.flush()
        except BrokenPipeError:  # piped into `head`; Python would complain again as it closes stdout
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


def _write_whole(path: Path, pieces: Iterable[str]) -> None:
    """An export that fails leaves the file that was there."""
    is_stream = path.exists() and not path.is_file()
    path = path if is_stream else path.resolve()
    draft = path if is_stream else path.with_name(f".{path.name}.{os.getpid()}")
    try:
        with draft.open("w", encoding="utf-8", newline="") as file:
            file.writelines(pieces)
        if not is_stream:
            draft.replace(path)
    finally:
        if not is_stream:
            draft.unlink(missing_ok=True)
