"""Records of papers that were deleted: such a paper stays out, or comes back whole."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from typing import Any

from catalog.formats.entries import ImportEntry
from catalog.index.ids import among
from catalog.models import (
    Appearance,
    BlockingKey,
    Change,
    ChangeSet,
    DeletedPaperKey,
    Identifier,
    MergedPaper,
    Paper,
    TextVersion,
)
from catalog.models.ownership import name_of_model
from catalog.services import bulk
from catalog.services.importing.identity import Reason, Verdict
from catalog.services.importing.known_papers import KnownPaper
from catalog.services.importing.matching import Candidates, Matcher
from catalog.services.importing.report import Deletion
from catalog.services.undoing.steps import as_stored

_PARTS = (Identifier, Appearance, TextVersion, MergedPaper)  # in the order of Known's fields


class IfDeleted(StrEnum):
    """What an import does with a record of a paper that a person deleted."""

    COPY = "copy"
    KEEP_OUT = "keep out"
    BRING_BACK = "bring back"


@dataclass(slots=True)
class Recognised:
    """By digest."""

    deleted: dict[str, Deletion] = field(default_factory=dict)
    found_again: dict[str, int] = field(default_factory=dict)  # the papers of records that had lost theirs


def recognise(entries: Sequence[ImportEntry], without_paper: Collection[str], if_deleted: IfDeleted) -> Recognised:
    """`without_paper` has the digests that an earlier release kept of deleted papers, without saying of which."""
    recognised = Recognised()
    if not (without_paper or DeletedPaperKey.objects.exists()):
        return recognised
    deleted = _DeletedPapers(entries)
    if not (without_paper or deleted.deletions):
        return recognised
    suspects = [
        entry
        for entry in entries
        if entry.digest in without_paper or deleted.paper_of(entry) or _certain(deleted.verdicts(entry))
    ]
    living = Matcher(suspects, ())
    for entry in suspects:
        if deleted.paper_of(entry):
            paper_id = deleted.paper_of(entry)
        elif entry.digest in without_paper:
            paper_id = _former_paper([*living.verdicts(entry), *deleted.verdicts(entry)])
        else:
            paper_id = None if _certain(living.verdicts(entry)) else _certain(deleted.verdicts(entry))
        if deletion := deleted.deletions.get(paper_id or 0):
            # Nobody asked for a starter paper, so it stays out whoever deleted it, a script too.
            if entry.record.summary or (if_deleted != IfDeleted.COPY and deletion.change_set.actor_name):
                recognised.deleted[entry.digest] = deletion
        elif paper_id:
            recognised.found_again[entry.digest] = paper_id
    return recognised


class _DeletedPapers(Candidates):
    """Those that a batch of entries might be about, as the history has them."""

    def __init__(self, entries: Sequence[ImportEntry]) -> None:
        super().__init__()
        keyed = bulk.look_up(DeletedPaperKey, "key", {key for entry in entries for key in _keys_of(entry)})
        blocking_keys = defaultdict(list)
        for blocking_key, paper_id in bulk.look_up(
            BlockingKey, "key", {blocking_key for entry in entries for blocking_key in entry.blocking_keys}
        ):
            blocking_keys[paper_id].append(blocking_key)
        actions = _deleting_actions({*blocking_keys, *(paper_id for _, paper_id in keyed)})
        self.by_key: dict[str, int | None] = {key: pk for key, pk in sorted(keyed) if pk in actions}
        self.deletions: dict[int, Deletion] = {}
        for known in _as_they_were(actions):
            pk = known.paper.pk
            self.deletions[pk] = Deletion(pk, str(known.paper), actions[pk])
            self.learn(known, blocking_keys[pk])

    def paper_of(self, entry: ImportEntry) -> int | None:
        """The one that took the entry's record along."""
        return next(filter(None, map(self.by_key.get, entry.digests)), None)


def _keys_of(entry: ImportEntry) -> Iterable[str]:
    values = (value for _, value in entry.record.identifiers)
    return filter(None, (*entry.digests, entry.public_id, entry.title_key, entry.fingerprint, *values))


def _deleting_actions(papers: set[int]) -> dict[int, ChangeSet]:
    """For those that are deleted now. One that an undo removed is what it was before the action that was undone."""
    keys = DeletedPaperKey.objects.filter(paper_id__in=among(papers)).exclude(paper_id__in=Paper.objects.values("pk"))
    deletions = set(keys.values_list("paper_id", "change_set"))
    causes: dict[int, int] = {}
    before: dict[int, int] = {}
    removals = _removals(paper for paper, _ in deletions).order_by("-pk")
    for paper, action, undone in removals.values_list("paper_id", "change_set", "change_set__undoes"):
        if paper not in causes and (paper not in before or action < before[paper]):
            if undone:
                before[paper] = undone
            else:
                causes[paper] = action
    actions = ChangeSet.objects.in_bulk(set(causes.values()))
    return {paper: actions[action] for paper, action in causes.items() if (paper, action) in deletions}  # no merges


def _removals(papers: Iterable[int]) -> Any:
    return Change.objects.filter(paper_id__in=among(papers), model=name_of_model(Paper), action=Change.Action.DELETE)


def _as_they_were(actions: dict[int, ChangeSet]) -> Iterator[KnownPaper]:
    models = {name_of_model(model): model for model in (Paper, *_PARTS)}
    rows: dict[tuple[int, Any], list[Any]] = defaultdict(list)
    changes: Any = Change.objects.filter(paper_id__in=among(actions), model__in=models, action=Change.Action.DELETE)
    for paper, action, name, before in changes.values_list("paper_id", "change_set", "model", "before"):
        if action == actions[paper].pk:
            rows[paper, models[name]].append(models[name](**as_stored(models[name], before)))
    for paper in sorted(actions):
        parts: list[Any] = [rows[paper, part] for part in _PARTS]
        yield KnownPaper(rows[paper, Paper][0], *parts)


def _certain(verdicts: list[Verdict]) -> int | None:
    return next((verdict.known.paper.pk for verdict in verdicts if not verdict.doubt), None)


def _former_paper(verdicts: list[Verdict]) -> int | None:
    """Of a record whose paper is known to have been deleted once, which makes a title evidence enough."""
    once_deleted = set(_removals(verdict.known.paper.pk for verdict in verdicts).values_list("paper_id", flat=True))
    verdicts = [verdict for verdict in verdicts if verdict.known.paper.pk in once_deleted]
    by_title = (verdict.known.paper.pk for verdict in verdicts if verdict.doubt == Reason.TITLE_ALONE)
    return _certain(verdicts) or next(by_title, None)
