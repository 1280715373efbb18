"""An import from end to end: read, match and apply batch by batch, extract, report."""

from collections.abc import Iterator, Sequence
from contextlib import nullcontext
from dataclasses import dataclass, replace
from pathlib import PurePath

from django.contrib.auth.models import User
from django.utils import timezone

from catalog.batching import batches
from catalog.formats import reading
from catalog.formats.record import Listing, Record, Refusal
from catalog.formats.source import Source
from catalog.models import ChangeSet, Import, Paper
from catalog.services.extracting import extract_papers
from catalog.services.history import Changes
from catalog.services.importing.batch import import_batch
from catalog.services.importing.entries import Entry, EntryMaker
from catalog.services.importing.rehearsal import rehearsal
from catalog.services.importing.report import Line, Outcome, Report
from catalog.services.vocabulary import plant_topics

# Small enough that an editor never waits long for the database.
_BATCH_SIZE = 250


@dataclass(frozen=True, slots=True)
class Options:
    venue: str = ""  # in place of what the files say
    year: int | None = None
    extract: bool = True
    dry_run: bool = False


class Progress:
    """Told what happens while it happens. This one keeps quiet."""

    def record_done(self, line: Line) -> None:
        pass

    def extraction_starts(self, papers: int) -> None:
        pass

    def extracted(self, papers: int) -> None:
        pass


def import_sources(
    sources: Sequence[Source],
    options: Options | None = None,
    progress: Progress | None = None,
    actor: User | None = None,
    entrance: str = ChangeSet.Entrance.COMMAND,
) -> Report:
    """Each batch is a transaction, so an import that is cut short leaves whole papers, and running it again ends it."""
    options = options or Options()
    changes = Changes(_summary(sources), actor, entrance, takes_turns=not options.dry_run)
    with rehearsal() if options.dry_run else nullcontext():
        return _Run(changes, sources, options, progress or Progress()).run()


class _Run:
    def __init__(self, changes: Changes, sources: Sequence[Source], options: Options, progress: Progress) -> None:
        self.changes = changes
        self.sources = sources
        self.options = options
        self.progress = progress
        self.report = Report()
        self.paper_ids: set[int] = set()
        self.started_at = timezone.now()

    def run(self) -> Report:
        for source in self.sources:
            for entries in batches(self._entries(source), _BATCH_SIZE):
                self._import(source, entries)
        if self.options.extract and not self.options.dry_run:
            waiting = Paper.objects.filter(awaits_extraction=True).order_by("pk").values_list("pk", flat=True)
            paper_ids = [pk for pk in waiting if pk in self.paper_ids]
            self.progress.extraction_starts(len(paper_ids))
            extract_papers(self.changes, paper_ids, self.progress.extracted)
        self._keep_account(is_finished=True)
        return self.report

    def _entries(self, source: Source) -> Iterator[Entry]:
        maker = EntryMaker()
        for item in reading.read(source):
            if isinstance(item, Refusal):
                self._tell(Line(Outcome.REFUSED, source.name, item.place, item.cause))
            else:
                yield maker.entry(self._with_options(item))

    def _with_options(self, record: Record) -> Record:
        venue, year = self.options.venue, self.options.year
        if (venue or year) and not record.summary:
            listing, *others = record.listings or [Listing()]
            record.listings = [replace(listing, venue=venue or listing.venue, year=year or listing.year), *others]
        return record

    def _import(self, source: Source, entries: list[Entry]) -> None:
        with self.changes.transaction():
            if not self.paper_ids:
                plant_topics(self.changes)
            outcomes = import_batch(self.changes, entries)
        for entry, (outcome, paper_id) in zip(entries, outcomes, strict=True):
            record = entry.record
            self._tell(Line(outcome, source.name, record.place, record.title or f"{record.abstract[:60]}…"))
            if paper_id:
                self.paper_ids.add(paper_id)
        self._keep_account(is_finished=False)

    def _tell(self, line: Line) -> None:
        self.report.add(line)
        self.progress.record_done(line)

    def _keep_account(self, is_finished: bool) -> None:
        if self.changes.change_set:
            Import.objects.update_or_create(
                change_set=self.changes.change_set,
                defaults={
                    "sources": [source.name for source in self.sources],
                    "started_at": self.started_at,
                    "finished_at": timezone.now() if is_finished else None,
                    "refusals": [str(line) for line in self.report.refusals],
                    **{str(outcome): self.report.counts[outcome] for outcome in Outcome},
                },
            )


def _summary(sources: Sequence[Source]) -> str:
    names = [PurePath(source.name).name for source in sources]
    return f"Imported {', '.join(names[:3])}" + (f" and {len(names) - 3} more" if len(names) > 3 else "")
