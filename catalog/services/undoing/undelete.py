"""Bringing deleted rows back, with their old ids, into a catalog that has moved on."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import Any

from django.db import IntegrityError, models, transaction

from catalog.index.ids import among
from catalog.models import (
    Annotation,
    Change,
    ClaimLink,
    DoubtfulPair,
    Identifier,
    Named,
    Paper,
    Reference,
    Row,
    Slugged,
    TableResult,
)
from catalog.models.ownership import foreign_keys
from catalog.services.history import Changes
from catalog.services.papers import duplicates
from catalog.services.undoing.steps import Step, as_stored
from catalog.text.names import qualified

BY_THE_HUNDRED = (TableResult, Reference)  # they come back in bulk, as they were made


class Undeleter:
    def __init__(self, changes: Changes) -> None:
        self.changes = changes
        self.lost: list[models.Model] = []  # their place is taken, or what they belong to is gone
        self._successors: dict[tuple[Any, int], int | None] = {}

    def undelete(self, steps: Iterable[Step]) -> None:
        """Rows wait for those that they point at."""
        pending = {(step.model, step.row_id): step.model(**as_stored(step.model, step.before)) for step in steps}
        while pending:
            ready = defaultdict(list)
            for (model, _), row in pending.items():
                if not any((key.related_model, getattr(row, key.attname)) in pending for key in _keys(model)):
                    ready[model].append(row)
            assert ready, "rows that point at each other"
            for model, rows in ready.items():
                present = _present(model, [row.pk for row in rows])
                self._insert(self._repointed(model, [row for row in rows if row.pk not in present]))
                for row in rows:
                    del pending[model, row.pk]

    def successor(self, model: Any, pk: int) -> int | None:
        """Of a row that is gone: the name that it was merged into, or that was made in its place."""
        if (model, pk) not in self._successors:
            self._successors[model, pk] = None
            heir = self._heir(model, pk) if issubclass(model, Named) else None
            self._successors[model, pk] = heir.pk if heir else None
        return self._successors[model, pk]

    def _heir(self, model: Any, pk: int) -> Any:
        """A name that an undo cleared away, because nothing used it then, comes back itself."""
        if not (deletion := Change.last_deletion(model, pk)):
            return None
        name = qualified(deletion.before.get("name", ""), deletion.before.get("qualifier", ""))
        if not model.named(name) and deletion.change_set.takes_back:
            self.undelete([Step(deletion.action, model, {pk: 0}, deletion.before, {})])
        return model.named(name)

    def _repointed(self, model: Any, rows: list[Any]) -> list[Any]:
        for key in _keys(model):
            present = _present(key.related_model, {getattr(row, key.attname) for row in rows} - {None})
            for row in rows:
                if (target := getattr(row, key.attname)) and target not in present:
                    setattr(row, key.attname, self.successor(key.related_model, target))
            if not key.null:
                self.lost += [row for row in rows if getattr(row, key.attname) is None]
                rows = [row for row in rows if getattr(row, key.attname) is not None]
        if issubclass(model, Named):
            rows = [row for row in rows if not model.named(row.label)]
        if model is Annotation:  # a reply's annotation may have turned private since
            for reply in (row for row in rows if row.reply_to and row.reply_to.is_private):
                reply.is_private = True
        if model is ClaimLink:  # someone may have linked the two anew
            self.lost += [row for row in rows if row.twin()]
            rows = [row for row in rows if row not in self.lost]
        if issubclass(model, Slugged):
            for row in rows:
                while model.objects.filter(slug=row.slug).exists():
                    row.name, row.slug = f"{row.name[:85]} (restored)", f"{row.slug}-restored"
        return rows

    def _insert(self, rows: Sequence[Any]) -> None:
        try:
            with transaction.atomic():
                if rows and isinstance(rows[0], Row) and not isinstance(rows[0], BY_THE_HUNDRED):
                    self.changes.create_each(rows)
                else:
                    self.changes.create_many(rows)
        except IntegrityError:
            if len(rows) == 1:
                self._give_up(rows[0])
            for half in (rows[: len(rows) // 2], rows[len(rows) // 2 :]) if len(rows) > 1 else ():
                self._insert(half)

    def _give_up(self, row: models.Model) -> None:
        self.lost.append(row)
        if isinstance(row, Identifier):  # the paper was imported again after it was deleted
            holder = Identifier.objects.get(scheme=row.scheme, value=row.value).paper
            if holder.pk != row.paper_id:
                duplicates.doubt(self.changes, holder, row.paper, DoubtfulPair.Reason.SHARED_IDENTIFIER)


def _keys(model: Any) -> list[models.ForeignKey]:
    """A paper and its text point at each other, and come back together."""
    return [key for key in foreign_keys(model) if (model, key.name) != (Paper, "text")]


def _present(model: Any, ids: Iterable[int]) -> set[int]:
    return set(model._base_manager.filter(pk__in=among(ids)).values_list("pk", flat=True))
