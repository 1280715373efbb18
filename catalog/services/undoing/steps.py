"""An action's changes, sorted by the papers that they belong to."""

import json
from collections import defaultdict
from collections.abc import Collection, Iterator
from dataclasses import dataclass, field
from typing import Any

from django.db import models
from django.db.models import Q, QuerySet
from django.utils.functional import cached_property

from catalog.formats.bibliographic import APPEARANCE_FIELDS, PAPER_FIELDS
from catalog.index.ids import among
from catalog.models import Change, ChangeSet, ClaimLink, DoubtfulPair, ImportedRecord, MergedPaper, Paper, Vote
from catalog.models.history import ExactEncoder
from catalog.models.ownership import foreign_keys, model_named, name_of_model, papers_of, path_to_paper

# Few enough that an editor never waits long for the database.
_PAPERS_A_TRANSACTION = 200
# Undoing takes out what the action put in and puts back what it took out, whatever else has come since.
_SETS = ("aliases", "edited_fields", *(each.name for each in (*PAPER_FIELDS, *APPEARANCE_FIELDS) if each.is_set))

BETWEEN_PAPERS = (ClaimLink, DoubtfulPair)

Rows = dict[Any, dict[Any, int]]  # by model, the paper of each row's id


@dataclass(slots=True)
class Step:
    action: str
    model: Any
    rows: dict[Any, int]  # the paper of each row's id, or 0
    before: dict[str, Any]
    after: dict[str, Any]

    @property
    def row_id(self) -> int:
        """Only a creation is of several."""
        return next(iter(self.rows))

    @property
    def imports(self) -> dict[str, int | None]:
        """Of a step on imported records: by digest, the import that read each."""
        return self.before or self.after

    def of(self, rows: dict[int, int]) -> "Step":
        return Step(self.action, self.model, rows, self.before, self.after)


@dataclass
class UndoBatch:
    """Read it only once it is filled, since it keeps what it works out."""

    steps: list[Step] = field(default_factory=list)  # in the order in which they were taken
    # By paper, all that merges have tied it to, itself included. They are undone together or not at all.
    bound: dict[int, set[int]] = field(default_factory=dict)

    @cached_property
    def papers(self) -> set[int]:
        """Not those of which only the imported records changed."""
        steps = (step for step in self.steps if step.model is not ImportedRecord)
        return {paper for step in steps for paper in step.rows.values()}.union(self.bound)

    @cached_property
    def hidden(self) -> set[int]:
        """The papers of which only votes changed. To count or list them would tell how someone voted."""
        others = (paper for step in self.steps if step.model is not Vote for paper in step.rows.values())
        return self.papers.difference(others, self.bound)

    @cached_property
    def created(self) -> Rows:
        return self._rows(Change.Action.CREATE)

    @cached_property
    def updated(self) -> Rows:
        return self._rows(Change.Action.UPDATE)

    @cached_property
    def deleted(self) -> Rows:
        return self._rows(Change.Action.DELETE)

    def _rows(self, action: str) -> Rows:
        by_model: Rows = defaultdict(dict)
        for step in self.steps:
            if step.action == action:
                by_model[step.model] |= step.rows
        return by_model


def steps_of(change_set: ChangeSet) -> tuple[list[Step], list[UndoBatch]]:
    """Those on what papers share, such as names, and the rest in batches."""
    shared: list[Step] = []
    owned: list[Step] = []
    for step in _steps(change_set.changes.all()):
        (owned if path_to_paper(step.model) else shared).append(step)
    if gone := _imported_and_gone(owned):
        owned = [step.of({pk: paper for pk, paper in step.rows.items() if paper not in gone}) for step in owned]
        owned = [step for step in owned if step.rows]
    return shared, _in_batches(UndoBatch(owned, _bound_by_merges(owned)))


def has_more_papers(change_set: ChangeSet, limit: int) -> bool:
    """It reads no further than it must."""
    papers = {0}
    for step in _steps(change_set.changes.all()):
        papers.update(step.rows.values())
        if len(papers) - 1 > limit:
            return True
    return False


def steps_of_deleted(deletion: ChangeSet, papers: Collection[int]) -> UndoBatch:
    """What a deletion took from some of its papers, with the links and pairs that others had to them."""
    of_several = Q(model__in=map(name_of_model, (ImportedRecord, *BETWEEN_PAPERS)))
    every = UndoBatch(list(_steps(deletion.changes.filter(of_several | Q(paper_id__in=among(papers))))))
    steps = []
    for step in every.steps:
        if step.model not in BETWEEN_PAPERS:
            steps.append(step.of({pk: paper for pk, paper in step.rows.items() if paper in papers}))
        elif any(step.before.get(key.attname) in every.deleted[key.related_model] for key in foreign_keys(step.model)):
            steps.append(step)
    return UndoBatch(steps)


def _steps(changes: QuerySet[Change]) -> Iterator[Step]:
    recorded = changes.values_list("action", "model", "row_ids", "paper_id", "before", "after")
    for action, name, row_ids, paper_id, before, after in recorded.iterator():
        model = model_named(name)
        if model is ImportedRecord:
            rows = dict(zip(row_ids, (before or after)["papers"], strict=True))
            before, after = (each and dict(zip(row_ids, each["imports"], strict=True)) for each in (before, after))
        elif paper_id or not path_to_paper(model):
            rows = dict.fromkeys(row_ids, paper_id or 0)
        else:
            rows = {pk: pk for pk in row_ids} if model is Paper else papers_of(model, row_ids)
        yield Step(action, model, rows, before, after)


def _imported_and_gone(steps: list[Step]) -> set[int]:
    """Papers that were made in bulk, and that another action has removed. Nothing of them is left to undo or keep."""
    of_papers = [step for step in steps if step.model is Paper]
    made = {pk for step in of_papers if step.action == Change.Action.CREATE and not step.after for pk in step.rows}
    made -= {step.row_id for step in of_papers if step.action == Change.Action.DELETE}
    return made - papers_of(Paper, made).keys()


def _bound_by_merges(steps: list[Step]) -> dict[int, set[int]]:
    bound: dict[int, set[int]] = {}
    came_or_went = {
        pk for step in steps if step.model is Paper and step.action != Change.Action.UPDATE for pk in step.rows
    }
    for step in steps:
        former = step.before.get("paper_id") if step.action == Change.Action.UPDATE else None
        if step.model is MergedPaper and (merged := (step.after or step.before).get("former_pk")) in came_or_went:
            former = merged
        if former:
            paper = step.rows[step.row_id]
            group = bound.get(paper, {paper}) | bound.get(former, {former})
            bound |= dict.fromkeys(group, group)
    return bound


def _in_batches(whole: UndoBatch) -> list[UndoBatch]:
    papers = {paper for step in whole.steps for paper in step.rows.values()}.union(whole.bound)
    places = {paper: at // _PAPERS_A_TRANSACTION for at, paper in enumerate(sorted(papers))}
    batches: dict[int, UndoBatch] = defaultdict(UndoBatch)
    for paper, group in whole.bound.items():
        places[paper] = places[min(group)]
        batches[places[paper]].bound[paper] = group
    for step in whole.steps:
        parts: dict[int, dict[int, int]] = defaultdict(dict)
        for pk, paper in step.rows.items():
            parts[places[paper]][pk] = paper
        for place, rows in parts.items():
            batches[place].steps.append(step.of(rows))
    return [batches[place] for place in sorted(batches)]


def is_a_set(model: type[models.Model], name: str) -> bool:
    return name in _SETS or any(field.name == name for field in model._meta.many_to_many)


def as_recorded(value: Any) -> Any:
    return json.loads(json.dumps(value, cls=ExactEncoder))


def as_stored(model: type[models.Model], values: dict[str, Any]) -> dict[str, Any]:
    """Without the fields that the model has lost since."""
    return {each.attname: each.to_python(values[each.attname]) for each in model._meta.fields if each.attname in values}
