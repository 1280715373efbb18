"""What a library's records bring beyond their papers: tags, notes and files.

They are compared with the paper at each import, also if the record was read before: a file may have been missing then.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager

from catalog.formats.entries import ImportBatch
from catalog.formats.library.exports import unpacked
from catalog.formats.library.folders import Folder, folder_of
from catalog.formats.library.notes import own_notes
from catalog.formats.record import LooseFiles, Note, Record
from catalog.formats.source import Source
from catalog.formats.unused import shortened
from catalog.index.ids import among
from catalog.models import Paper, PaperTag, Tag
from catalog.models.taxonomy import MAX_NAME_LENGTH
from catalog.services.history import Changes
from catalog.services.importing.batch import EntryOutcome
from catalog.services.importing.dry_run import between_dry_runs
from catalog.services.importing.library_files import AttachedFiles
from catalog.services.importing.library_notes import Fate, NoteImporter
from catalog.services.importing.removed_parts import removed_from, survivors
from catalog.services.importing.report import NOTES, Outcome, ReportLine
from catalog.services.taxonomy.name_lookup import rows_named
from catalog.text.names import slug_key
from catalog.text.plurals import counted


class Library:
    """For one run."""

    def __init__(self, changes: Changes, notes: NoteImporter, tag: str = "") -> None:
        self.changes = changes
        self.notes = notes
        self.tags_for_all = [tag] if tag else []
        self.files = AttachedFiles(changes)
        self._folders: dict[str, Folder] = {}
        self._wordless_tags: dict[str, None] = {}
        self._arxiv_comments = 0

    def sources(self, given: Iterable[Source]) -> Iterable[Source]:
        """With a zip's files in its place."""

        def each() -> Iterator[Source]:
            for source in (member for file in given for member in unpacked(file)):
                self._folders[source.name] = folder_of(source)
                yield source

        return list(each()) if isinstance(given, Sequence) else each()

    @contextmanager
    def applying(self, batches: Sequence[ImportBatch], outcomes: list[list[EntryOutcome]]) -> Iterator[None]:
        """Adds to the outcomes. Its body is in the same transaction, if there is anything to write."""
        wanted = [
            (entry.record, done)
            for batch, each in zip(batches, outcomes, strict=True)
            for entry, done in zip(batch.entries, each, strict=True)
            if (self.tags_for_all or entry.record.tags or entry.record.notes) and done.paper_id and not done.kept_out
        ]
        if wanted:
            with between_dry_runs(), self.changes.transaction():
                self._apply(wanted)
                if self.changes.count:
                    self.changes.recorded()  # for the import's row, which the body stores
                yield
        else:
            yield
        for batch, each in zip(batches, outcomes, strict=True):
            self._collect_files(batch, each)

    def notices(self) -> Iterator[ReportLine]:
        if notice := self.notes.notice():
            yield ReportLine(None, NOTES, "", notice.text, in_admin=notice.in_admin)
        if self._arxiv_comments:
            text = f"{counted(self._arxiv_comments, 'note')} such as “Comment: 9 pages” left out, as saved from arXiv"
            yield ReportLine(None, "arXiv's comments", "", text)
        if names := list(self._wordless_tags):
            yield ReportLine(None, "Tags", "", f"left out, since a tag needs a letter or digit: {' '.join(names[:20])}")
        yield from self.files.notices()

    def _apply(self, wanted: list[tuple[Record, EntryOutcome]]) -> None:
        now = survivors({done.paper_id or 0 for _, done in wanted})
        present = set(Paper.objects.filter(pk__in=among(now.values())).values_list("pk", flat=True))
        tags: dict[int, list[str]] = defaultdict(list)
        notes: dict[int, list[Note]] = defaultdict(list)
        first: dict[int, EntryOutcome] = {}
        for record, done in wanted:
            if (pk := now[done.paper_id or 0]) in present:
                first.setdefault(pk, done)
                tags[pk] += [shortened(name, MAX_NAME_LENGTH) for name in (*record.tags, *self.tags_for_all)]
                if own := own_notes(record):
                    notes[pk] += own
                self._arxiv_comments += len(record.notes) - len(own)
        for pk, names in self._add_tags(tags).items():
            _tell(first[pk], f"Tagged {shortened(', '.join(names), 200)}")
        # Notes are counted and never quoted, because other curators see an import's page.
        for pk, fates in self.notes.apply(notes).items() if notes else ():
            for fate, verb in ((Fate.ADDED, "Added"), (Fate.UPDATED, "Updated")):
                if fate in fates:
                    _tell(first[pk], f"{verb} {counted(fates.count(fate), 'note')}")
            if Fate.EDITED_HERE in fates:
                first[pk].notices += ("a note has changed in the library, but its annotation stays as written here",)

    def _add_tags(self, wanted: dict[int, list[str]]) -> dict[int, list[str]]:
        """Gives those that are new to each paper."""
        names = [name for own in wanted.values() for name in own]
        self._wordless_tags |= dict.fromkeys(name for name in names if name and not slug_key(name))
        index = rows_named(self.changes, Tag, names)
        settled = set(PaperTag.objects.filter(paper__in=among(wanted)).values_list("paper", "tag"))
        settled |= {(pk, row["tag_id"]) for pk, rows in removed_from(PaperTag, wanted.keys()).items() for row in rows}
        new = {pk: [tag for tag in index.all_of(own) if (pk, tag.pk) not in settled] for pk, own in wanted.items()}
        if links := [PaperTag(paper_id=pk, tag=tag) for pk, tags in new.items() for tag in tags]:
            self.changes.create_each(links)
        return {pk: [tag.name for tag in tags] for pk, tags in new.items() if tags}

    def _collect_files(self, batch: ImportBatch, outcomes: list[EntryOutcome]) -> None:
        for entry, done in zip(batch.entries, outcomes, strict=True):
            if paths := entry.record.attachments:
                line = ReportLine(done.outcome, batch.source, entry.record.place, entry.label)
                self.files.add(self._folders[batch.source], paths, line, None if done.kept_out else done.paper_id)
        for message in batch.messages:
            if isinstance(message, LooseFiles):
                self.files.add_loose(self._folders[batch.source], message.paths, ReportLine(None, batch.source, "", ""))


def _tell(done: EntryOutcome, change: str) -> None:
    done.changes += (change,)
    if done.outcome == Outcome.UNCHANGED:
        done.outcome = Outcome.UPDATED
