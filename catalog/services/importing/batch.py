"""One transaction's worth of records: match, then create or update."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace

from django.utils import timezone

from catalog.formats.entries import ImportBatch, ImportEntry
from catalog.models import Change, ChangeSet, Document, DoubtfulPair, ImportedRecord, Paper, Venue
from catalog.queries.review.history import describe
from catalog.services import bulk, undoing
from catalog.services.documents.versions import add_document
from catalog.services.history import Changes
from catalog.services.importing.citation_keys import keep_keys
from catalog.services.importing.creating import insert_papers, plan_paper
from catalog.services.importing.curation import restore_curation
from catalog.services.importing.deleted import IfDeleted, recognise
from catalog.services.importing.dry_run import between_dry_runs
from catalog.services.importing.former_readings import find_former_readings
from catalog.services.importing.from_pdfs import fields_given, for_gaps
from catalog.services.importing.identity import Reason, Verdict
from catalog.services.importing.kept_details import notices_of_kept_details
from catalog.services.importing.known_papers import KnownPaper
from catalog.services.importing.matching import Matcher
from catalog.services.importing.report import Deletion, Outcome
from catalog.services.importing.updating import Updater
from catalog.services.importing.venues import venues_named
from catalog.services.papers import duplicates
from catalog.services.papers.blocking_keys import store_blocking_keys
from catalog.services.papers.merging import merge_papers
from catalog.services.taxonomy.name_lookup import NameIndex
from catalog.services.taxonomy.vocabulary import plant_topics

_MAX_DOUBTS_A_RECORD = 2


@dataclass(slots=True)
class EntryOutcome:
    """What became of an entry."""

    outcome: Outcome
    paper_id: int | None = None
    title: str = ""  # of the paper that it was matched to
    changes: tuple[str, ...] = ()
    doubts: tuple[str, ...] = ()
    notices: tuple[str, ...] = ()
    kept_out: Deletion | None = None

    def followed_by(self, other: "EntryOutcome") -> "EntryOutcome":
        changes, notices = self.changes + other.changes, self.notices + other.notices
        return EntryOutcome(self.outcome, other.paper_id, self.title, changes, other.doubts, notices)


class Importer:
    """Takes the batches of one run, in their order."""

    def __init__(self, changes: Changes, if_deleted: IfDeleted = IfDeleted.COPY) -> None:
        self.changes = changes
        self.if_deleted = if_deleted
        self._papers_of_this_file: set[int] = set()

    @contextmanager
    def applying(self, batches: Sequence[ImportBatch]) -> Iterator[list[list[EntryOutcome]]]:
        """Its body is in the same transaction, for which it takes the write lock only if an entry is new."""
        sorted_out = [_sort_out(batch.entries) for batch in batches]
        if not any(news for _, news in sorted_out):
            yield [self._apply(batch, *each) for batch, each in zip(batches, sorted_out, strict=True)]
            return
        for entry in (entry for _, news in sorted_out for entry in news.values()):
            entry.prepare()  # before others have to wait for it
        with between_dry_runs(), self.changes.transaction():
            if not self.changes.change_set:
                plant_topics(self.changes)
            # Sorted out again, since another import may have been here meanwhile.
            yield [self._apply(batch, *_sort_out(batch.entries)) for batch in batches]

    def _apply(
        self, batch: ImportBatch, paper_ids: dict[str, int | None], news: dict[str, ImportEntry]
    ) -> list[EntryOutcome]:
        if batch.starts_file:
            self._papers_of_this_file = set()
        deleted = self._recognise(paper_ids, news)
        back: dict[str, EntryOutcome] = {}
        if deleted and self.if_deleted == IfDeleted.BRING_BACK:
            back = self._bring_back(deleted)
            paper_ids, news = _sort_out(batch.entries)  # their records have come back with them
            deleted = self._recognise(paper_ids, news)
        self._papers_of_this_file.update(filter(None, paper_ids.values()))
        done: dict[str, EntryOutcome] = {}
        if news:
            done = _News(self.changes, list(news.values()), self._papers_of_this_file).apply()
            rows = _rows_to_remember(news, done, paper_ids)
            change_set_id = self.changes.recorded().pk if self.changes.count else None
            bulk.insert_values(
                ImportedRecord, ["digest", "paper_id", "change_set_id"], [(*row, change_set_id) for row in rows]
            )
            self._papers_of_this_file.update(paper_id for _, paper_id in rows if paper_id)
            paper_ids |= dict(rows)
        for digest, each in back.items():
            done[digest] = each.followed_by(done[digest]) if digest in done else each
        return [
            done.pop(entry.digest)
            if entry.digest in done
            else _unchanged(entry, paper_ids.get(entry.digest), deleted.get(entry.digest))
            for entry in batch.entries
        ]

    def _recognise(self, paper_ids: dict[str, int | None], news: dict[str, ImportEntry]) -> dict[str, Deletion]:
        """Gives the entries of deleted papers. They leave the news, as do those that find their paper again."""
        if not news:
            return {}
        find_former_readings(list(news.values()))
        unplaced = [entry for entry in news.values() if not (entry.former and entry.former.paper_id)]
        without_paper = (news.keys() & paper_ids.keys()) | {entry.digest for entry in unplaced if entry.former}
        recognised = recognise(unplaced, without_paper, self.if_deleted)
        for digest, paper_id in recognised.found_again.items():
            ImportedRecord.objects.filter(digest__in=news[digest].digests).update(paper=paper_id)
            if former := news[digest].former:  # its details are still to be filled in
                news[digest].former = replace(former, paper_id=paper_id)
            else:
                paper_ids[digest] = paper_id
                del news[digest]
        for digest in recognised.deleted:
            del news[digest]
        return recognised.deleted

    def _bring_back(self, deleted: dict[str, Deletion]) -> dict[str, EntryOutcome]:
        """By the digest of each paper's first entry."""
        back: dict[str, EntryOutcome] = {}
        actions: dict[ChangeSet, dict[int, EntryOutcome]] = defaultdict(dict)
        for digest, deletion in deleted.items():
            if (pk := deletion.paper_id) not in (papers := actions[deletion.change_set]):
                back[digest] = papers[pk] = EntryOutcome(
                    Outcome.CREATED, pk, deletion.title, (f"brought back: {deletion}",)
                )
        # The latest first, since a link between two papers went with the one that was deleted earlier.
        for action in sorted(actions, key=lambda action: -action.pk):
            remarks = undoing.undelete_papers(self.changes, action, actions[action].keys())
            next(iter(actions[action].values())).notices = tuple(remarks)
        return back


def _rows_to_remember(
    news: dict[str, ImportEntry], done: dict[str, EntryOutcome], paper_ids: dict[str, int | None]
) -> list[tuple[str, int | None]]:
    """By its core, a record is known again when a later export gives it other details, tags or notes."""
    rows = {digest: done[entry.digest].paper_id for entry in reversed(news.values()) for digest in entry.digests}
    returning = done.keys() & paper_ids.keys()
    for entry in news.values():
        if entry.former and entry.former.digest == entry.core_digest:
            if entry.former.paper_id:
                rows.pop(entry.core_digest, None)
            else:
                returning.add(entry.core_digest)
    if returning:
        ImportedRecord.objects.filter(digest__in=returning).delete()
    return sorted(rows.items())


def _unchanged(entry: ImportEntry, paper_id: int | None, kept_out: Deletion | None) -> EntryOutcome:
    done = EntryOutcome(Outcome.UNCHANGED, paper_id, kept_out=kept_out)
    if entry.pdf and not kept_out and not Document.objects.filter(sha256=entry.pdf.sha256).exists():
        done.notices = ("a curator removed this PDF, so it stays out; a paper's page takes it again",)
    return done


def _sort_out(entries: Sequence[ImportEntry]) -> tuple[dict[str, int | None], dict[str, ImportEntry]]:
    """By digest: the papers of the entries that were imported before, and the entries that are new."""
    paper_ids = dict(bulk.look_up(ImportedRecord, "digest", {entry.digest for entry in entries}))
    news: dict[str, ImportEntry] = {}
    for entry in entries:
        if paper_ids.get(entry.digest) is None:
            news.setdefault(entry.digest, entry)
    return paper_ids, news


class _News:
    def __init__(self, changes: Changes, entries: list[ImportEntry], papers_of_this_file: set[int]) -> None:
        for entry in entries:
            entry.prepare()
        self.changes = changes
        self.entries = entries
        self.now = timezone.now()
        self.venues = _venues(changes, entries)
        self.matcher = Matcher(entries, papers_of_this_file)
        self.updater = Updater(changes, self.matcher, self.venues)
        self.planned: list[tuple[KnownPaper, ImportEntry]] = []
        self.merged_into: dict[int, int] = {}

    def apply(self) -> dict[str, EntryOutcome]:
        applied = [(entry, *self._apply(entry)) for entry in self.entries]
        self._insert_planned()
        for entry, done, known, others in applied:
            for verdict in others:
                self._settle(entry, done, known, verdict)
        for _, done, known, _ in applied:
            done.paper_id = self._survivor(known.paper.pk)
        _adopt_keys([(entry, done) for entry, done, _, _ in applied])
        return {entry.digest: done for entry, done, _, _ in applied}

    def _apply(self, entry: ImportEntry) -> tuple[EntryOutcome, KnownPaper, list[Verdict]]:
        """Also gives the other papers that the entry may be about."""
        if entry.former and (known := self.matcher.by_id.get(entry.former.paper_id or 0)):
            known.is_in_this_file = True
            return self._update(known, entry), known, []
        verdicts = self.matcher.verdicts(entry)
        match = next((verdict for verdict in verdicts if not verdict.doubt), None)
        if match:
            known, done = match.known, self._update(match.known, entry)
        else:
            free = [identifier for identifier in entry.record.identifiers if not self.matcher.is_taken(identifier)]
            known, done = plan_paper(entry, self.venues, free, self.now), EntryOutcome(Outcome.CREATED)
            self.planned.append((known, entry))
            if entry.pdf:
                self._insert_planned()
                self._add_pdf(known, entry)
        known.is_in_this_file = True
        self.matcher.learn(known, entry.blocking_keys)
        return done, known, [verdict for verdict in verdicts if verdict is not match][:_MAX_DOUBTS_A_RECORD]

    def _update(self, known: KnownPaper, entry: ImportEntry) -> EntryOutcome:
        if known.paper.pk is None:
            self._insert_planned()
        count_before = self.changes.count
        if entry.pdf and entry.pdf.sha256 in known.digests and not entry.is_listed_by_user:
            return EntryOutcome(Outcome.UNCHANGED, title=known.paper.own_title)
        if entry.pdf:
            entry = for_gaps(entry, known)
        self.updater.update(known, entry)
        self._add_pdf(known, entry)
        if not entry.former:
            restore_curation(self.changes, [(known, entry.record.curation)], are_new=False)
        made = self.changes.since(count_before)
        # Suggestions that go with an old text are extracted again, so their going is no news.
        told = (change for change in made if (change.model, change.action) != ("claim", Change.Action.DELETE))
        described = tuple(dict.fromkeys(filter(None, map(describe, told))))
        return EntryOutcome(
            Outcome.UPDATED if made else Outcome.UNCHANGED,
            changes=described,
            title=known.paper.own_title,
            notices=notices_of_kept_details(known, entry),
        )

    def _add_pdf(self, known: KnownPaper, entry: ImportEntry) -> None:
        if entry.pdf and entry.pdf.sha256 not in known.digests:
            filled = fields_given(entry, known.paper.edited_fields)
            known.add_pdf(add_document(self.changes, known.paper, entry.pdf, filled))

    def _insert_planned(self) -> None:
        insert_papers(self.changes, [known for known, _ in self.planned])
        store_blocking_keys((known.paper.pk, entry.blocking_keys) for known, entry in self.planned)
        restore_curation(self.changes, [(known, entry.record.curation) for known, entry in self.planned], are_new=True)
        self.planned.clear()

    def _settle(self, entry: ImportEntry, done: EntryOutcome, known: KnownPaper, verdict: Verdict) -> None:
        """A record can show that two papers are one, as with the DOI of the first and the arXiv id of the second."""
        ids = sorted({self._survivor(known.paper.pk), self._survivor(verdict.known.paper.pk)})
        if len(ids) == 1:
            return
        older, newer = Paper(pk=ids[0]), Paper(pk=ids[1])
        titles = {paper.title_key for paper in (known.paper, verdict.known.paper) if paper.own_title}
        is_proven = not verdict.doubt and len(titles) < 2 and bool(verdict.is_by_identifier or entry.title_key)
        pair = duplicates.pair_of(older, newer) if is_proven else None
        if is_proven and not entry.public_id and not (pair and pair.are_different):
            merge_papers(self.changes, older, newer)
            self.merged_into[newer.pk] = older.pk
            done.outcome = Outcome.UPDATED
            done.changes += ("Merged two papers that it shows to be one",)
            return
        reason = verdict.doubt or (Reason.SHARED_IDENTIFIER if verdict.is_by_identifier else Reason.SIMILAR_ABSTRACT)
        if duplicates.doubt(self.changes, older, newer, reason):
            done.doubts += (f"may be “{verdict.known.paper}”: {DoubtfulPair.Reason(reason).label.lower()}",)

    def _survivor(self, paper_id: int) -> int:
        while paper_id in self.merged_into:
            paper_id = self.merged_into[paper_id]
        return paper_id


def _adopt_keys(applied: list[tuple[ImportEntry, EntryOutcome]]) -> None:
    told = keep_keys([(entry, done.paper_id) for entry, done in applied if done.paper_id])
    for entry, done in applied:
        if keys := told.get(entry.digest):
            done.notices += keys.notices
            if keys.changes and done.outcome != Outcome.CREATED:
                done.outcome, done.changes = Outcome.UPDATED, done.changes + keys.changes


def _has_its_venue(entry: ImportEntry) -> bool:
    """From when it was imported before. A venue that a person has since deleted or renamed must not come back."""
    if not (entry.former and entry.former.paper_id) or entry.record.misread_listing:
        return False
    return any(at.venue for at in entry.former.record.listings)


def _venues(changes: Changes, entries: list[ImportEntry]) -> NameIndex[Venue]:
    listed = [
        (entry, listing.venue) for entry in entries for listing in entry.record.listings if not _has_its_venue(entry)
    ]
    return venues_named(changes, (name for _, name in listed), {name for entry, name in listed if entry.public_id})
