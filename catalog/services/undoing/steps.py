"""An action's changes, sorted by the papers that they belong to."""

import json
from collections import defaultdict
from dataclasses import dataclass, field
from typing import Any

from django.db import models
from django.utils.functional import cached_property

from catalog.models import Change, ChangeSet, MergedPaper, Paper, Vote
from catalog.models.history import ExactEncoder
from catalog.models.ownership import model_named, papers_of, path_to_paper

# Few enough that an editor never waits long for the database.
_PAPERS_A_TRANSACTION = 200
# Undoing takes out what the action put in and puts back what it took out, whatever else has come since.
_SETS = ("aliases", "edited_fields", "links", "code_links", "keywords")

Rows = dict[Any, dict[int, int]]  # by model, the paper of each row's id


@dataclass(slots=True)
class Step:
    action: str
    model: Any
    rows: dict[int, int]  # the paper of each row's id, or 0
    before: dict[str, Any]
    after: dict[str, Any]

    @property
    def row_id(self) -> int:
        """Only a creation is of several."""
        return next(iter(self.rows))

    def of(self, rows: dict[int, int]) -> "Step":
        return Step(self.action, self.model, rows, self.before, self.after)


@dataclass
class Batch:
    """Read it only once it is filled, since it keeps what it works out."""

    steps: list[Step] = field(default_factory=list)  # in the order in which they were taken
    # By paper, all that merges have tied it to, itself included. They are undone together or not at all.
    bound: dict[int, set[int]] = field(default_factory=dict)

    @cached_property
    def papers(self) -> set[int]:
        return {paper for step in self.steps for paper in step.rows.values()}.union(self.bound)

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


def steps_of(change_set: ChangeSet) -> tuple[list[Step], list[Batch]]:
    """Those on what papers share, such as names, and the rest in batches."""
    shared: list[Step] = []
    owned: list[Step] = []
    changes = change_set.changes.values_list("action", "model", "row_ids", "paper_id", "before", "after")
    for action, name, row_ids, paper_id, before, after in changes.iterator():
        model = model_named(name)
        if not path_to_paper(model):
            shared.append(Step(action, model, dict.fromkeys(row_ids, 0), before, after))
            continue
        rows = dict.fromkeys(row_ids, paper_id) if paper_id else papers_of(model, row_ids)
        owned.append(Step(action, model, rows, before, after))
    return shared, _in_batches(Batch(owned, _bound_by_merges(owned)))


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


def _in_batches(whole: Batch) -> list[Batch]:
    places = {paper: at // _PAPERS_A_TRANSACTION for at, paper in enumerate(sorted(whole.papers))}
    batches: dict[int, Batch] = defaultdict(Batch)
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
