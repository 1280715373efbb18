"""What Claimbook's commands share."""

import io
import sqlite3
import sys
from typing import Any

from django.core.management.base import BaseCommand, CommandError, CommandParser, OutputWrapper
from django.db import Error
from tqdm import tqdm

from catalog.backup.archive import BackupError
from catalog.extraction.vocabulary import VocabularyError
from catalog.outages import in_one_line, outage_behind
from catalog.processes import lower_priority
from catalog.queries.filtering.filtersets import InvalidFilter
from catalog.schema import schema_fault
from catalog.seed_vocabulary import take_in_own_vocabulary


class Refused(CommandError):
    """Each refusal has had its line already, so on the command line this only sets the exit status."""


class CatalogCommand(BaseCommand):
    """Data goes to stdout and progress to stderr. What a user can repair is one line, not a traceback."""

    needs_tables = True
    has_low_priority = False  # for bulk work, which leaves the cores to a server's pages
    requires_system_checks: Any = []

    def run_from_argv(self, argv: list[str]) -> None:
        # A title must not stop a command on a terminal that cannot show it.
        if isinstance(sys.stdout, io.TextIOWrapper):
            sys.stdout.reconfigure(errors="backslashreplace")
        if self.has_low_priority:
            lower_priority(holds_locks=True)
        super().run_from_argv(argv)

    def execute(self, *args: Any, **options: Any) -> Any:
        self.verbosity = options["verbosity"]
        try:
            if self.needs_tables and (fault := schema_fault()):
                raise CommandError(fault)
            return super().execute(*args, **options)
        except Refused:
            if getattr(self, "_called_from_command_line", False):
                sys.exit(1)
            raise
        except (VocabularyError, InvalidFilter, BackupError, ChildProcessError) as error:
            raise CommandError(str(error)) from error
        except (Error, sqlite3.Error, OSError) as error:
            if outage_behind(error):
                raise CommandError(
                    f"{in_one_line(error)} Nothing is lost: run it again once that is mended."
                ) from error
            if isinstance(error, OSError):
                raise
            advice = ". Restore a backup into a new data folder." if "malformed" in str(error) else ""
            raise CommandError(f"Database error: {in_one_line(error)}{advice}") from error
        except KeyboardInterrupt:
            raise CommandError("Interrupted. Run it again to finish.", returncode=130) from None

    def tell(self, message: str) -> None:
        if self.verbosity:
            self.stderr.write(message, style_func=str)

    def offer_own_vocabulary(self) -> None:
        """For a command that has other work to do, which a slip in one of those files must not stop."""
        try:
            take_in_own_vocabulary()
        except VocabularyError as error:
            self.stderr.write(f"{error}. The lists of names stay as they were.")

    def progress_bar(self, description: str, unit: str, total: int | None = None) -> tqdm:
        """In a log, where a bar cannot redraw itself, only a long wait is reported, and seldom."""
        pace: dict[str, Any] = {"delay": 0.5} if self.stderr.isatty() else {"delay": 10, "mininterval": 10}
        # Django's wrapper would end every redraw with a line feed.
        stream: Any = self.stderr._out if self.stderr.isatty() else _Log(self.stderr)
        return tqdm(
            desc=description, unit=unit, total=total, file=stream, leave=False, disable=not self.verbosity, **pace
        )


class _Log:
    """Takes each redraw of a bar for a line."""

    def __init__(self, stream: OutputWrapper) -> None:
        self.stream = stream

    def write(self, text: str) -> None:
        if text.strip():
            self.stream.write(text.strip(), style_func=str)

    def flush(self) -> None:
        self.stream.flush()


def add_filter_argument(parser: CommandParser, page: str = "/papers/") -> None:
    parser.add_argument(
        "--filter", default="", metavar="QUERY", help=f'a query string of {page}, such as "year=2026&tag=to-read"'
    )
