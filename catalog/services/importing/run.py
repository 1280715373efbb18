"""An import from end to end: read, match and apply batch by batch, extract, report."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import nullcontext
from dataclasses import dataclass, field, replace
from pathlib import PurePath

from django.utils import timezone

from catalog.formats import listings, reading
from catalog.formats.record import Listing, Notice, Record, Refusal
from catalog.formats.source import Source
from catalog.models import ChangeSet, Import, Paper
from catalog.services import bulk
from catalog.services.extracting import extract_papers
from catalog.services.history import Changes
from catalog.services.importing.account import Account
from catalog.services.importing.batch import import_batch
from catalog.services.importing.entries import Entry, EntryMaker
from catalog.services.importing.rehearsal import rehearsal
from catalog.services.importing.report import Line, Outcome, Report

# Small enough that an editor never waits long for the database.
_BATCH_SIZE = 500


@dataclass(frozen=True, slots=True)
class Options:
    venue: str = ""  # in place of what the files say
    year: int | None = None
    extract: bool = True
    dry_run: bool = False
    columns: dict[str, str] = field(default_factory=dict)  # from catalog.formats.tables.columns.parse_map


class Progress:
    """Told what happens while it happens. This one keeps quiet."""

    def record_done(self, line: Line) -> None:
        pass

    def extraction_starts(self, papers: int) -> None:
        pass

    def extracted(self, papers: int) -> None:
        pass


def import_sources(
    sources: Sequence[Source], options: Options | None = None, progress: Progress | None = None
) -> Report:
    """Each batch is a transaction, so an import that is cut short leaves whole papers, and running it again ends it."""
    names = [source.name for source in sources]
    row = Import(summary=summary_of([PurePath(name).name for name in names]), sources=names)
    return run_import(row, sources, options or Options(), progress, ChangeSet.Entrance.COMMAND)


def run_import(
    row: Import, sources: Iterable[Source], options: Options, progress: Progress | None, entrance: str
) -> Report:
    changes = Changes(f"Imported {row.summary}", row.actor, entrance, takes_turns=not options.dry_run)
    changes.change_set = row.change_set  # of an attempt that was cut short
    with rehearsal() if options.dry_run else nullcontext(), bulk.long_run():
        return _Run(Import() if options.dry_run else row, changes, options, progress or Progress()).run(sources)


def summary_of(names: Sequence[str]) -> str:
    return ", ".join(names[:3]) + (f" and {len(names) - 3} more" if len(names) > 3 else "")


class _Run:
    def __init__(self, row: Import, changes: Changes, options: Options, progress: Progress) -> None:
        self.changes = changes
        self.options = options
        self.progress = progress
        self.report = Report()
        self.account = Account(row, changes, self.report)
        self.paper_ids: set[int] = set()

    def run(self, sources: Iterable[Source]) -> Report:
        for source in sources:
            papers_of_this_file: set[int] = set()
            for entries in self._batches(source):
                self._import(source, entries, papers_of_this_file)
            self.paper_ids |= papers_of_this_file
        if self.options.extract and not self.options.dry_run:
            self._extract()
        self.account.write(state=Import.State.FINISHED, finished_at=timezone.now())
        return self.report

    def _batches(self, source: Source) -> Iterator[list[Entry]]:
        maker, entries, size = EntryMaker(), [], 0
        for item in reading.read(source, self.options.columns):
            if not isinstance(item, Record):
                self._tell(_line_about(item, source))
                continue
            entries.append(maker.entry(self._with_options(item)))
            # What a record brings beyond the usual takes as long as further records would.
            size += 1 + len(item.abstract) // 5000 + (len(item.curation.claims) // 2 if item.curation else 0)
            if size >= _BATCH_SIZE:
                yield entries
                entries, size = [], 0
        if entries:
            yield entries

    def _with_options(self, record: Record) -> Record:
        venue, year = self.options.venue, self.options.year
        if (venue or year) and not record.summary:
            given = listings.listing(venue, year)
            listing, *others = record.listings or [Listing()]
            listing = replace(listing, venue=given.venue or listing.venue, year=given.year or listing.year)
            record.listings = [listing, *others]
        return record

    def _import(self, source: Source, entries: list[Entry], papers_of_this_file: set[int]) -> None:
        for entry, done in zip(entries, import_batch(self.changes, entries, papers_of_this_file), strict=True):
            place = entry.record.place
            self._tell(Line(done.outcome, source.name, place, entry.label, (*done.changes,), (*done.doubts,)))
        self.account.advance(len(entries))

    def _extract(self) -> None:
        def extracted(papers: int) -> None:
            self.account.advance(papers)
            self.progress.extracted(papers)

        waiting = Paper.objects.filter(awaits_extraction=True).order_by("pk").values_list("pk", flat=True)
        paper_ids = [pk for pk in waiting if pk in self.paper_ids]
        self.account.write(state=Import.State.EXTRACTING, steps=len(paper_ids), steps_done=0)
        self.progress.extraction_starts(len(paper_ids))
        extract_papers(self.changes, paper_ids, extracted)

    def _tell(self, line: Line) -> None:
        self.report.add(line)
        self.progress.record_done(line)


def _line_about(item: Refusal | Notice, source: Source) -> Line:
    if isinstance(item, Refusal):
        return Line(Outcome.REFUSED, source.name, item.place, item.cause)
    return Line(None, source.name, item.place, item.text)
