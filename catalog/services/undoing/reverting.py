"""Taking steps back, the last one first."""

import re
from collections.abc import Sequence
from itertools import groupby
from typing import Any
from urllib.parse import unquote

from django.core.exceptions import ValidationError
from django.db import IntegrityError, transaction

from catalog.index.ids import among
from catalog.models import (
    Annotation,
    Change,
    ChangeSet,
    Column,
    Document,
    DoubtfulPair,
    ImportedRecord,
    Named,
    Paper,
    Row,
    SavedSearch,
    Survey,
    TableResult,
    Topic,
)
from catalog.models.ownership import foreign_keys, path_to_paper
from catalog.services.history import Changes
from catalog.services.tables.removing import settle_documents
from catalog.services.team import annotating, exclusion_reasons
from catalog.services.undoing import records
from catalog.services.undoing.later_work import unused_since
from catalog.services.undoing.repair import repair
from catalog.services.undoing.steps import BETWEEN_PAPERS, Step, UndoBatch, as_recorded, as_stored, is_a_set
from catalog.services.undoing.undelete import BY_THE_HUNDRED, Undeleter
from catalog.text.names import slug_key

Action = Change.Action


class Reverter:
    def __init__(self, changes: Changes, change_set: ChangeSet) -> None:
        self.changes = changes
        self.change_set = change_set
        self.undeleter = Undeleter(changes)
        self.unchanged: list[Any] = []  # rows that could not be given their former values
        self._between_papers: list[Step] = []  # they wait until both of their papers are back

    def revert_papers(self, batch: UndoBatch, kept: set[int]) -> None:
        # A paper that the action made takes all its rows along, which is quicker than step by step.
        made = batch.created[Paper].keys() - kept - batch.bound.keys()
        self._delete(Paper, made)
        of_merged = records.records_of(batch.bound.keys() - kept)
        passed = kept | made
        steps = [step.of({pk: paper for pk, paper in step.rows.items() if paper not in passed}) for step in batch.steps]
        self.revert([step for step in steps if step.rows and step.model is not ImportedRecord])
        records.take_back(self.changes, [step for step in steps if step.rows and step.model is ImportedRecord])
        records.follow_merges(self.changes, of_merged)
        records.forget(self.changes, self.change_set, batch.papers - passed)
        repair(self.changes, batch.papers - passed)
        settle_documents(self.changes, {pk for step in steps if step.model is Document for pk in step.rows.values()})

    def take_up_links(self, batch: UndoBatch, papers: set[int]) -> None:
        """Of papers that an earlier undo brought back, perhaps without the paper at the other end."""
        deletions = (step for step in batch.steps if step.model in BETWEEN_PAPERS and step.action == Action.DELETE)
        self._between_papers += [step for step in deletions if step.rows[step.row_id] in papers]

    def revert(self, steps: Sequence[Step]) -> None:
        def kind(step: Step) -> tuple[str, Any]:
            return step.action, None if step.action == Action.DELETE else step.model

        for (action, model), group in groupby(reversed(steps), kind):
            alike = list(group)
            if action == Action.CREATE:
                self._delete(model, [pk for step in alike for pk in step.rows])
            elif action == Action.DELETE:
                self._between_papers += [step for step in alike if step.model in BETWEEN_PAPERS]
                self.undeleter.undelete(step for step in alike if step.model not in BETWEEN_PAPERS)
            else:
                found = model.objects.filter(pk__in=among(step.row_id for step in alike))
                # A join would read all of a table's cells again for each of its numbers.
                rows = (found.prefetch_related("table") if model is TableResult else found.select_related()).in_bulk()
                for step in alike:
                    if step.row_id in rows:
                        self._take_back(rows[step.row_id], step)

    def finish(self, shared_creations: Sequence[Step]) -> None:
        self.undeleter.undelete(self._between_papers)
        for step in reversed(shared_creations):
            self._delete(step.model, unused_since(self.change_set, step))

    @property
    def remarks(self) -> list[str]:
        lost = [row for row in self.undeleter.lost if isinstance(row, Row) and not isinstance(row, DoubtfulPair)]
        kinds = dict.fromkeys(str(row._meta.verbose_name_plural) for row in lost if not row.private_to)
        return [
            *(
                f"Some {kind} could not come back: others have their place, or what they belonged to is gone."
                for kind in kinds
            ),
            *dict.fromkeys(
                f"The {row._meta.verbose_name} “{row}” stays as it is, because of a later change."
                for row in self.unchanged
                if not row.private_to
            ),
        ]

    def _delete(self, model: Any, ids: Any) -> None:
        rows = model._base_manager.filter(pk__in=among(ids))
        self.changes.delete(list(rows if model in BY_THE_HUNDRED else rows.select_related()))

    def _take_back(self, row: Any, step: Step) -> None:
        values = {}
        for name, after in step.after.items():
            before = step.before[name]
            if name in (field.name for field in row._meta.many_to_many):
                manager = getattr(row, name)
                ids = _without(list(manager.values_list("pk", flat=True)), before, after)
                self.changes.set_related(row, name, manager.model.objects.filter(pk__in=ids))
            elif is_a_set(step.model, name):
                values[name] = _without(getattr(row, name), before, after)
            elif (now := as_recorded(getattr(row, name, before))) == after:
                values[name] = before
            elif now != before and not path_to_paper(step.model):
                self.unchanged.append(row)
                return
        try:
            self._write(row, as_stored(step.model, values))
        except (IntegrityError, ValidationError):
            row.refresh_from_db()
            self.unchanged.append(row)

    def _write(self, row: Any, values: dict[str, Any]) -> None:
        for key in foreign_keys(type(row)):
            target = values.get(key.attname)
            if target and not key.related_model._base_manager.filter(pk=target).exists():
                values[key.attname] = self.undeleter.successor(key.related_model, target)
        if isinstance(row, Topic) and "parent_id" in values:
            Topic(pk=row.pk, parent_id=values["parent_id"]).clean()  # the tree may have changed around it
        if isinstance(row, Column) and "choices" in values:
            Column(pk=row.pk, kind=row.kind, choices=values["choices"]).clean()  # papers may have a new one by now
        is_renamed = isinstance(row, Named) and slug_key(values.get("name", row.name)) != slug_key(row.name)
        if is_renamed and _is_in_a_saved_search(row):
            values["aliases"] = [*values.get("aliases", row.aliases), row.label]
        if isinstance(row, Survey) and "reasons" in values:  # votes may have been cast in the new words since
            exclusion_reasons.reword(
                self.changes, row, exclusion_reasons.evident_rewordings(row.reasons, values["reasons"])
            )
        with transaction.atomic():
            self.changes.update_fields(row, values)
        if isinstance(row, Annotation) and "is_private" in values:
            annotating.spread_privacy(self.changes, row)


def _is_in_a_saved_search(row: Named) -> bool:
    addresses = SavedSearch.objects.values_list("address", flat=True)
    return any(row.slug in re.split("[/?&=]", unquote(address)) for address in addresses)


def _without(now: list[Any], before: list[Any], after: list[Any]) -> list[Any]:
    """What a list would be had it not gone from `before` to `after`."""
    if now == after:
        return before
    remaining = [item for item in now if item in before or item not in after]
    return remaining + [item for item in before if item not in after and item not in remaining]
