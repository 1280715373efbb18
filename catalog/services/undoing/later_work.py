"""What an undo must leave as it is, because what came afterwards depends on the action."""

from collections import defaultdict
from collections.abc import Iterator
from typing import Any, NamedTuple

from django.db.models import F, Q, QuerySet

from catalog.index.ids import among
from catalog.models import (
    Annotation,
    Change,
    ChangeSet,
    ClaimPart,
    DoubtfulPair,
    ImportedRecord,
    Origin,
    Paper,
    PaperTable,
    Reference,
    Row,
    Status,
    Suggestion,
    TableResult,
)
from catalog.models.ownership import keys_pointing_at, model_named, name_of_model
from catalog.services.undoing.steps import Step, UndoBatch, as_recorded, is_a_set

Action = Change.Action
# By model, row and field: what stood there before the action, and after it.
Updates = dict[Any, dict[int, dict[str, tuple[Any, Any]]]]

_UNTOUCHED: dict[str, Any] = {"origin": Origin.EXTRACTED, "status": Status.SUGGESTED, "edited_fields": []}


class _Later(NamedTuple):
    paper: int
    change_set: int
    undoes: int | None
    model: str
    row_ids: list[int]
    after: dict[str, Any]


def papers_to_keep(change_set: ChangeSet, batch: UndoBatch) -> set[int]:
    updates = _updates(batch)
    kept = batch.papers - {*batch.created[Paper], *batch.deleted[Paper]}
    kept -= set(Paper.objects.filter(pk__in=among(kept)).values_list("pk", flat=True))  # merged or deleted since
    kept.update(_worked_on(change_set, batch, updates))
    kept.update(_changed_since(batch, updates))
    kept.update(_pointed_at(change_set, batch, updates))
    shared = [pk for pk, fields in updates[Annotation].items() if fields.get("is_private") == (True, False)]
    answers = Annotation.objects.filter(reply_to__in=shared).exclude(author=F("reply_to__author"))
    kept.update(answers.values_list("paper", flat=True))  # an annotation that others answered cannot turn private again
    hidden = [pk for pk, fields in updates[Annotation].items() if fields.get("is_private") == (False, True)]
    later_replies = Annotation.objects.filter(reply_to__in=hidden, is_private=True).exclude(pk__in=hidden)
    kept.update(later_replies.values_list("paper", flat=True))  # which sharing their annotation again would publish
    return kept.union(*(batch.bound.get(paper, ()) for paper in kept))


def unused_since(change_set: ChangeSet, step: Step) -> set[int]:
    """Of the names, columns or surveys that a step made, those that nothing needs and nobody has edited."""
    rows = step.model.objects.filter(pk__in=among(step.rows)).order_by()
    unused = set(rows.values_list("pk", flat=True))
    if issubclass(step.model, Row) and rows.filter(version__gt=1).exists():
        edits = _standing(change_set, model=name_of_model(step.model), action=Action.UPDATE)
        unused -= {edit.row_ids[0] for edit in edits}
    for key in keys_pointing_at(step.model):
        if key.model._meta.auto_created is not step.model:
            using = key.model._base_manager.filter(**{f"{key.attname}__in": among(unused)})
            unused -= set(using.order_by().values_list(key.attname, flat=True).distinct())
    return unused


def _updates(batch: UndoBatch) -> Updates:
    updates: Updates = defaultdict(lambda: defaultdict(dict))
    for step in batch.steps:
        for name, value in step.after.items() if step.action == Action.UPDATE else ():
            is_set_by_software = name == "awaits_extraction" or (
                name == "confidence" and issubclass(step.model, Suggestion)
            )
            if not is_set_by_software and not is_a_set(step.model, name):
                fields = updates[step.model][step.row_id]
                fields[name] = (fields[name][0] if name in fields else step.before[name], value)
    return updates


def _worked_on(change_set: ChangeSet, batch: UndoBatch, updates: Updates) -> Iterator[int]:
    # All work on a paper rests on its being there, and on its text.
    founded = {*batch.created[Paper], *(pk for pk, fields in updates[Paper].items() if "text_id" in fields)}
    altered, read_again = _tables_altered(batch)
    papers_read_again = set(read_again.values())
    for later in _standing(change_set, paper_id__in=among(batch.papers)):
        model, row_id = model_named(later.model), later.row_ids[0]
        is_same_field = later.after.keys() & updates[model].get(row_id, {}).keys()
        # A deleted row can have changed since only if the action was undone before.
        is_same_row = row_id in batch.created[model] or row_id in batch.deleted[model]
        # A decision on a table is about all its numbers. Corrections and annotations go by its rows and columns.
        is_decided = model is PaperTable and row_id in altered and "status" in later.after
        is_on_new_grid = later.after.get("table_id") in read_again or (
            model in (PaperTable, TableResult) and later.paper in papers_read_again
        )
        if later.paper in founded or is_same_row or is_same_field or is_decided or is_on_new_grid:
            yield later.paper


def _tables_altered(batch: UndoBatch) -> tuple[set[int], dict[int, int]]:
    """Those whose reading the action changed, and with their papers those that it gave other cells."""
    altered: set[int] = set()
    numbers: set[int] = set()
    read_again: dict[int, int] = {}
    for step in batch.steps:
        if step.model is TableResult:
            numbers.update(step.rows)
            altered.add(step.before.get("table_id", 0))
        elif step.model is PaperTable and step.action == Action.UPDATE and step.after.keys() != {"paper_id"}:
            altered.add(step.row_id)
            if step.after.keys() & {"cells", "document"}:
                read_again |= step.rows
    if numbers:
        altered.update(TableResult.objects.filter(pk__in=among(numbers)).order_by().values_list("table", flat=True))
    return altered, read_again


def _standing(change_set: ChangeSet, **conditions: Any) -> Iterator[_Later]:
    """By people and by imports, without what was undone again. An extraction can be run once more."""
    changes = Change.objects.filter(change_set__gt=change_set.pk, **conditions)
    changes = changes.filter(~Q(change_set__actor_name="") | Q(change_set__import_run__isnull=False))
    fields = ("paper_id", "change_set", "change_set__undoes", "model", "row_ids", "after")
    undone = set()
    for later in map(_Later._make, changes.order_by("-change_set_id").values_list(*fields)):
        subject = later.paper or later.row_ids[0]  # an undo can leave out some of an action's papers
        if (subject, later.change_set) in undone:
            continue
        if later.undoes and later.undoes >= change_set.pk:
            undone.add((subject, later.undoes))
        else:
            yield later


def _changed_since(batch: UndoBatch, updates: Updates) -> Iterator[int]:
    for model, rows in updates.items():
        older = among(rows.keys() - batch.created[model].keys())
        for stored in model.objects.filter(pk__in=older).order_by().values():
            if any(
                name in stored and as_recorded(stored[name]) not in ends for name, ends in rows[stored["id"]].items()
            ):
                yield batch.updated[model][stored["id"]]


def _pointed_at(change_set: ChangeSet, batch: UndoBatch, updates: Updates) -> Iterator[int]:
    """Rows that the action made, and that rows of other actions need."""
    for model, rows in list(batch.created.items()):
        for key in keys_pointing_at(model) if rows else ():
            other, column = key.model, key.attname
            pointing = _worth_keeping(other._base_manager.filter(**{f"{column}__in": among(rows)}), change_set)
            for pk, target in pointing.order_by().values_list("pk", column):
                if pk not in batch.created[other] and column not in updates[other].get(pk, {}):
                    yield rows[target]


def _worth_keeping(rows: QuerySet, change_set: ChangeSet) -> QuerySet:
    if rows.model._meta.auto_created or rows.model is Reference:
        return rows.none()
    if rows.model is TableResult:
        return rows.exclude(edited_fields=[])
    if issubclass(rows.model, Suggestion):
        return rows.exclude(**_UNTOUCHED)
    if issubclass(rows.model, ClaimPart):
        return rows.exclude(**{f"claim__{name}": value for name, value in _UNTOUCHED.items()})
    if rows.model is DoubtfulPair:
        return rows.filter(are_different=True)
    if rows.model is ImportedRecord:  # of another import that has the paper too
        return rows.exclude(change_set=change_set).exclude(change_set=None)
    return rows
