from argparse import ArgumentTypeError
from pathlib import Path
from typing import Any

from django.core.management.base import CommandError, CommandParser

from catalog.formats.charsets import UnknownEncoding, checked_encoding
from catalog.formats.cleaning import MAX_VENUE_LENGTH
from catalog.formats.record import MAX_YEAR, MIN_YEAR
from catalog.formats.tables.columns import FIELDS, BadMapping, parse_map
from catalog.management.base import CatalogCommand, Refused
from catalog.services.importing import IfDeleted, ImportOptions, Outcome, ProgressListener, find_sources, import_sources
from catalog.services.importing.library_notes import STAND_IN
from catalog.services.importing.report import ReportLine
from catalog.text.names import slug_key
from catalog.text.plurals import counted


class Command(CatalogCommand):
    help = "Imports papers from files or folders. With no path, imports seeds/."
    has_low_priority = True

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("paths", nargs="*", type=Path, metavar="PATH")
        parser.add_argument("--venue", default="", type=_venue, help="in place of what the files say")
        parser.add_argument("--year", type=_year, help="in place of what the files say")
        parser.add_argument(
            "--map",
            action="append",
            default=[],
            metavar="HEADER=FIELD",
            help=f"what a table's column holds, by its header or number; may be repeated. Fields: {', '.join(FIELDS)}",
        )
        parser.add_argument(
            "--encoding", default="", metavar="NAME", help="in place of the detected one, such as Windows-1250"
        )
        parser.add_argument("--dry-run", action="store_true", help="print what would happen, and change nothing")
        parser.add_argument(
            "--no-extract", action="store_true", help="leave claims, benchmarks, topics and tables for `extract`"
        )
        parser.add_argument(
            "--bring-back", action="store_true", help="restore the files' papers that a curator deleted"
        )
        parser.add_argument(
            "--notes-by",
            default="",
            type=_account,
            metavar="NAME",
            help=f"the account whose annotations a library's notes become; by default {STAND_IN}. "
            "An unknown name becomes a stand-in that cannot sign in",
        )

    def handle(self, *args: Any, **options: Any) -> None:
        try:
            columns = parse_map(options["map"])
        except BadMapping as error:
            raise CommandError(f"--map: {error}") from error
        try:
            encoding = checked_encoding(options["encoding"])
        except UnknownEncoding as error:
            raise CommandError(f"--encoding: {error}") from error
        if_deleted = IfDeleted.BRING_BACK if options["bring_back"] else IfDeleted.KEEP_OUT
        chosen = ImportOptions(
            options["venue"],
            options["year"],
            not options["no_extract"],
            options["dry_run"],
            columns,
            if_deleted,
            encoding,
            options["notes_by"],
        )
        progress = _TerminalProgress(self, lists_plan=chosen.dry_run or self.verbosity > 1)
        try:
            report = import_sources(find_sources([Path(path) for path in options["paths"]]), chosen, progress)
        finally:
            progress.bar.close()
        if report.has_read_records:
            self.stdout.write(f"Dry run, nothing was changed: {report}" if chosen.dry_run else str(report))
        if report.kept_out:
            self.stderr.write(
                f"Kept out {counted(len(report.kept_out), 'deleted paper')}, counted as unchanged. "
                "`import_seeds --bring-back` restores such papers with their notes and decisions."
            )
        if report.doubtful and not chosen.dry_run:
            self.tell(f"Possible duplicates that wait in the admin: {report.doubtful:,} more")
        if report.counts[Outcome.REFUSED]:
            raise Refused(" ".join(map(str, report.refusals[:10])))


class _TerminalProgress(ProgressListener):
    def __init__(self, command: CatalogCommand, lists_plan: bool) -> None:
        self.command = command
        self.lists_plan = lists_plan
        self.source = ""
        self.bar = command.progress_bar("Reading", " records")

    def record_done(self, line: ReportLine) -> None:
        if line.place and line.source != self.source:
            self.source = line.source
            self._tell(f"Importing {line.source}")
        if line.outcome in (Outcome.REFUSED, None) or (line.kept_out and not self.lists_plan):
            self._clear_bar()
            self.command.stderr.write(str(line))
        elif self.lists_plan and (line.outcome != Outcome.UNCHANGED or line.remarks):
            self.command.stdout.write(f"{line.outcome}\t{line}")
        self.bar.update()

    def pdfs_start(self, files: int) -> None:
        self._tell(f"Reading {counted(files, 'PDF')}")
        self.bar.close()
        self.bar = self.command.progress_bar("Reading", " PDFs", files)

    def pdfs_attached(self, files: int) -> None:
        self.bar.update(files)

    def extraction_starts(self, papers: int) -> None:
        if papers:
            self._tell(f"Extracting claims, benchmarks and topics from {papers:,} paper{'s' * (papers != 1)}")
            self.bar.close()
            self.bar = self.command.progress_bar("Extracting", " papers", papers)

    def extracted(self, papers: int) -> None:
        self.bar.update(papers)

    def _tell(self, message: str) -> None:
        self._clear_bar()
        self.command.tell(message)

    def _clear_bar(self) -> None:
        if self.command.stderr.isatty():
            self.bar.clear()


def _year(text: str) -> int:
    if not text.isdecimal() or not MIN_YEAR <= int(text) <= MAX_YEAR:
        raise ArgumentTypeError(f'"{text}" is not a year')
    return int(text)


def _account(name: str) -> str:
    if name and not (len(name) <= 150 and name.isprintable() and name.strip()):
        raise ArgumentTypeError("an account's name is one line of at most 150 characters")
    return name.strip()


def _venue(text: str) -> str:
    if text and (not slug_key(text) or len(text) > MAX_VENUE_LENGTH):
        raise ArgumentTypeError(f"a venue needs a letter or digit, and has at most {MAX_VENUE_LENGTH} characters")
    return " ".join(text.split())
