"""One paper that a person adds, by its identifier or its fields. It is matched and extracted as in any import."""

from copy import deepcopy
from dataclasses import dataclass

from catalog.formats.cleaning import tidy
from catalog.formats.entries import ImportBatch, ImportEntry, entry_of
from catalog.formats.record import Record
from catalog.models import ImportedRecord, Paper
from catalog.services.extracting import extract_paper
from catalog.services.history import Changes
from catalog.services.importing.batch import Importer
from catalog.services.importing.deleted import IfDeleted, recognise
from catalog.services.importing.matching import Matcher
from catalog.services.importing.report import Deletion, Outcome
from catalog.services.lookup import papers as lookup
from catalog.services.lookup.requests import waiting_at_most
from catalog.text.identifiers import Identifier

_MAX_SIMILAR = 3
_SECONDS_FOR_A_TURN = 12


class UnknownPaper(Exception):
    """The service has answered, and knows no paper with that identifier."""


@dataclass(frozen=True, slots=True)
class Added:
    outcome: Outcome  # created, updated or unchanged
    paper: Paper | None  # None if it was kept out
    kept_out: Deletion | None = None
    changes: tuple[str, ...] = ()  # to a paper that was there, in words
    doubts: tuple[str, ...] = ()  # papers that it may be the same as, in words. They wait in the duplicates queue


@dataclass(frozen=True, slots=True)
class Match:
    """What the catalog has of a record."""

    paper: Paper | None = None
    deletion: Deletion | None = None
    similar: tuple[Paper, ...] = ()  # which may be the same


def looked_up(identifier: Identifier) -> Record:
    """For one from `lookup.papers.identifier_in`. Raises UnknownPaper or LookupFailed.

    It waits for the service, so call it outside a transaction.
    """
    with waiting_at_most(_SECONDS_FOR_A_TURN):
        answers = lookup.look_up([identifier])
    if answers.failure:
        raise answers.failure
    if identifier not in answers.found:
        raise UnknownPaper(f"{answers.why_not(identifier)}.")
    return answers.found[identifier]


def match_of(record: Record) -> Match:
    """Changes nothing. Raises BadRecord."""
    entry = _entry(record)
    entry.prepare()
    if read_before := ImportedRecord.objects.filter(digest__in=entry.digests).exclude(paper=None).first():
        return Match(read_before.paper)
    if deletion := recognise([entry], (), IfDeleted.KEEP_OUT).deleted.get(entry.digest):
        return Match(deletion=deletion)
    verdicts = Matcher([entry], ()).verdicts(entry)
    if certain := next((verdict for verdict in verdicts if not verdict.doubt), None):
        return Match(certain.known.paper)
    return Match(similar=tuple(verdict.known.paper for verdict in verdicts[:_MAX_SIMILAR]))


def add_paper(changes: Changes, record: Record, if_deleted: IfDeleted = IfDeleted.KEEP_OUT) -> Added:
    """Raises BadRecord. Adding the same paper again changes nothing. The record's tags and notes are not read."""
    batch = ImportBatch("", starts_file=True, size=1, entries=[_entry(record)])
    with Importer(changes, if_deleted).applying([batch]) as ((done,),):
        paper = Paper.objects.filter(pk=done.paper_id).first() if done.paper_id and not done.kept_out else None
        if paper and paper.awaits_extraction and done.outcome != Outcome.UNCHANGED:
            extract_paper(changes, paper)
    return Added(done.outcome, paper, done.kept_out, done.changes, done.doubts)


def _entry(record: Record) -> ImportEntry:
    return entry_of(tidy(deepcopy(record)))
