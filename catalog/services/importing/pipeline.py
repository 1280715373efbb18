"""An import from end to end: read, match and apply batch by batch, extract, report."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass, field
from pathlib import PurePath

from catalog.batching import batches as groups_of
from catalog.formats.entries import ImportBatch, Overrides
from catalog.formats.read_ahead import Reader
from catalog.formats.record import Notice, Refusal
from catalog.formats.source import Source
from catalog.index.indexer import Indexer
from catalog.index.upkeep import after_a_batch, after_many_writes
from catalog.models import ChangeSet, Import, ImportedRecord, Paper, Process
from catalog.seed_vocabulary import take_in_own_vocabulary
from catalog.services import bulk
from catalog.services.documents.extracting import extract_waiting
from catalog.services.extracting.sharing import extract_with_help
from catalog.services.heartbeat import heartbeat
from catalog.services.history import Changes
from catalog.services.importing.batch import EntryOutcome, Importer
from catalog.services.importing.deleted import IfDeleted
from catalog.services.importing.dry_run import between_dry_runs
from catalog.services.importing.dry_run_conflicts import dry_run_giving_way
from catalog.services.importing.library import Library
from catalog.services.importing.library_files import AttachedPdf
from catalog.services.importing.library_notes import STAND_IN, NoteImporter
from catalog.services.importing.listeners import ProgressListener, TellingOnce
from catalog.services.importing.pdfs import pdf_batches, read_pdfs, without_pdfs
from catalog.services.importing.progress import ProgressRecorder
from catalog.services.importing.report import ImportReport, Outcome, ReportLine
from catalog.services.importing.transactions import transactions
from catalog.visitors import pause_if_pages_queue

_PDFS_A_TRANSACTION = 8


@dataclass(frozen=True, slots=True)
class ImportOptions:
    venue: str = ""  # in place of what the files say
    year: int | None = None
    extract: bool = True
    dry_run: bool = False
    columns: dict[str, str] = field(default_factory=dict)  # from catalog.formats.tables.columns.parse_map
    if_deleted: IfDeleted = IfDeleted.COPY
    encoding: str = ""  # in place of the detected one; from catalog.formats.charsets.checked_encoding
    notes_by: str = ""  # the account whose annotations a library's notes become, if no person imports
    private_notes: bool = False
    tag: str = ""  # for the paper of each record, unless a person has taken it off


def import_sources(
    sources: Sequence[Source], options: ImportOptions | None = None, progress: ProgressListener | None = None
) -> ImportReport:
    """Each batch is a transaction, so an import that is cut short leaves whole papers, and running it again ends it."""
    names = [source.name for source in sources]
    options = options or ImportOptions()

    def run(listener: ProgressListener, holder: str = "") -> ImportReport:
        take_in_own_vocabulary()
        row = Import(summary=summary_of([PurePath(name).name for name in names]), sources=names, holder=holder)
        return run_import(row, sources, options, listener, ChangeSet.Entrance.COMMAND)

    if options.dry_run:
        once = TellingOnce(progress or ProgressListener())
        return dry_run_giving_way(lambda: run(once.from_the_start()))
    with heartbeat(Process.Kind.COMMAND) as holder:
        return run(progress or ProgressListener(), holder)


def run_import(
    row: Import, sources: Iterable[Source], options: ImportOptions, progress: ProgressListener, entrance: str
) -> ImportReport:
    """A dry run must be within `dry_run()`."""
    changes = Changes(f"Imported {row.summary}", row.actor, entrance, takes_turns=not options.dry_run)
    changes.change_set = row.change_set  # of an attempt that was cut short
    with bulk.long_run():
        return _Run(Import() if options.dry_run else row, changes, options, progress).run(sources)


def summary_of(names: Sequence[str]) -> str:
    return ", ".join(names[:3]) + (f" and {len(names) - 3} more" if len(names) > 3 else "")


class _Run:
    def __init__(self, row: Import, changes: Changes, options: ImportOptions, progress: ProgressListener) -> None:
        self.changes = changes
        self.options = options
        self.progress = progress
        self.report = ImportReport()
        self.importer = Importer(changes, options.if_deleted)
        notes = NoteImporter(changes, changes.actor, options.notes_by or STAND_IN, options.private_notes)
        self.library = Library(changes, notes, options.tag)
        self.recorder = ProgressRecorder(row, changes, self.report)
        self.paper_ids: set[int] = set()

    def run(self, sources: Iterable[Source]) -> ImportReport:
        self.recorder.write(state=Import.State.READING)
        options = self.options
        overrides = Overrides(options.venue, options.year, options.columns, options.encoding)
        pdfs: list[Source] = []
        reader = Reader(without_pdfs(self.library.sources(sources), pdfs), overrides)
        reader.finds_news = not ImportedRecord.objects.exists()
        with closing(reader.batches()) as batches, closing(Indexer()) as indexer:
            for group in transactions(batches):
                reader.finds_news = self._import(group)
                if reader.finds_news and not self.options.dry_run:
                    indexer.stored(records := sum(len(batch.entries) for batch in group))
                    after_a_batch()
                    pause_if_pages_queue(records)
            if self.library.files.pdfs:
                self._attach_pdfs(self.library.files.pdfs)
            if pdfs := self.library.files.others(pdfs):
                self._import_pdfs(pdfs, overrides)
            self.report.add_first(notices := list(self.library.notices()))
            for line in notices:
                self.progress.record_done(line)
            self._index()
        if self.options.extract and not self.options.dry_run:
            self._extract()
            self._index()
        self.recorder.close()
        return self.report

    def _import(self, batches: list[ImportBatch]) -> bool:
        """Whether it changed anything."""
        count_before = self.changes.count
        # The papers and their counts are stored together.
        with self.importer.applying(batches) as outcomes, self.library.applying(batches, outcomes):
            lines = [line for batch, each in zip(batches, outcomes, strict=True) for line in _lines(batch, each)]
            for line in lines:
                self.report.add(line)
            self.recorder.advance(sum(len(batch.entries) for batch in batches))
        for line in lines:
            self.progress.record_done(line)
        self.paper_ids.update(done.paper_id for each in outcomes for done in each if done.paper_id)
        return self.changes.count > count_before

    def _attach_pdfs(self, attached: list[AttachedPdf]) -> None:
        """They are not counted as records. But a record that brings nothing else new has updated its paper."""
        self.progress.pdfs_start(len(attached))
        updated: set[ReportLine] = set()
        sources, keeps_files = [pdf.source for pdf in attached], not self.options.dry_run
        with closing(read_pdfs(sources, keeps_files, keeps_scans=True)) as files:
            for group in groups_of(zip(attached, files, strict=True), _PDFS_A_TRANSACTION):
                lines = []
                with between_dry_runs(), self.changes.transaction():
                    for pdf, is_new, remark in self.library.files.attach(group):
                        if is_new and pdf.line.outcome == Outcome.UNCHANGED and pdf.line not in updated:
                            updated.add(pdf.line)
                            lines.append(pdf.line._replace(outcome=Outcome.UPDATED, changes=("Added a PDF",)))
                            self.report.count_as_updated(lines[-1])
                        if remark:
                            lines.append(_line_about(Notice("", remark), pdf.source.name))
                            self.report.add(lines[-1])
                    if self.changes.count:
                        self.changes.recorded()  # for the import's row, which is stored with its first change
                    self.recorder.write()
                for line in lines:
                    self.progress.record_done(line)
                self.progress.pdfs_attached(len(group))
                self.paper_ids.update(paper_ids := sorted({pdf.paper_id for pdf, _ in group}))
                if self.options.extract and keeps_files:
                    self._extract_pdfs(paper_ids)

    def _import_pdfs(self, sources: list[Source], overrides: Overrides) -> None:
        """Each few are extracted at once, while the other cores parse the next."""
        self.progress.pdfs_start(len(sources))
        earlier = self.paper_ids
        with closing(pdf_batches(sources, overrides, keeps_files=not self.options.dry_run)) as batches:
            for group in groups_of(batches, _PDFS_A_TRANSACTION):
                self.paper_ids = set()
                self._import(group)
                if self.options.extract and not self.options.dry_run:
                    self._extract_pdfs(sorted(self.paper_ids))
                earlier |= self.paper_ids
        self.paper_ids = earlier

    def _extract_pdfs(self, paper_ids: list[int]) -> None:
        for done in extract_waiting(self.changes, paper_ids):
            if done.failure:
                self.report.add(line := _line_about(Notice("", done.failure), done.document.name))
                self.progress.record_done(line)
        self.recorder.write()
        after_a_batch()

    def _index(self) -> None:
        if self.changes.count and not self.options.dry_run:
            after_many_writes()

    def _extract(self) -> None:
        def extracted(papers: int) -> None:
            self.recorder.advance(papers)
            self.progress.extracted(papers)

        waiting = Paper.objects.filter(awaits_extraction=True).order_by("pk").values_list("pk", flat=True)
        paper_ids = [pk for pk in waiting if pk in self.paper_ids]
        self.recorder.write(state=Import.State.EXTRACTING, steps=len(paper_ids), steps_done=0)
        self.progress.extraction_starts(len(paper_ids))
        extract_with_help(self.changes, paper_ids, self.recorder.row.holder, extracted)


def _lines(batch: ImportBatch, outcomes: list[EntryOutcome]) -> Iterator[ReportLine]:
    yield from (_line_about(message, batch.source) for message in batch.messages)
    for entry, done in zip(batch.entries, outcomes, strict=True):
        label = entry.record.title or done.title or entry.label
        yield ReportLine(
            done.outcome, batch.source, entry.record.place, label, done.changes, done.doubts, done.kept_out
        )
        yield from (_line_about(Notice(entry.record.place, text), batch.source) for text in done.notices)


def _line_about(item: Refusal | Notice, source: str) -> ReportLine:
    if isinstance(item, Refusal):
        return ReportLine(Outcome.REFUSED, source, item.place, item.cause, in_admin=item.in_admin)
    return ReportLine(None, source, item.place, item.text, in_admin=item.in_admin)
