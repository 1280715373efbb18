"""What an edit means for one model, beyond storing its values. `actions.py` lists the rules of each."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from catalog.models import Origin, Row, Status, Suggestion
from catalog.services.claims.decisions import decide, decision
from catalog.services.history import Changes

R = TypeVar("R", bound=Row)
S = TypeVar("S", bound=Suggestion)
Values = dict[str, Any]  # by field


@dataclass(frozen=True)
class Rules(Generic[R]):
    """These do nothing. A model's own override what they need."""

    changes: Changes

    def before_add(self, row: R) -> None:
        """Fills in what the person did not give."""

    def consequences(self, row: R, former: R, edited: Values) -> Values:
        """The fields that change along with those that were edited."""
        return {}

    def after_edit(self, row: R, former: R, edited: Values) -> None:
        pass

    def set_status(self, row: R, status: str) -> None:
        """Only a suggestion has one. To change it is a decision, and no edit."""

    def after_set_related(self, row: R, field: str, before: list[Any], after: list[Any]) -> None:
        pass

    def before_delete(self, rows: Sequence[R]) -> Sequence[R]:
        """Gives those that are really to be deleted."""
        return rows

    def update_owner(self, row: R) -> None:
        """After it was added, edited or deleted."""


class SuggestionRules(Rules[S]):
    def before_add(self, row: S) -> None:
        for name, value in decision(self.changes, row.status).items():
            setattr(row, name, value)

    def after_edit(self, row: S, former: S, edited: Values) -> None:
        """Pointing a suggestion at something else says that the first target was wrong."""
        if former.origin != Origin.PERSON and self.is_replaced(row, former):
            names = [field.attname for field in former._meta.fields if field.name not in ("id", "public_id", "version")]
            rejection = type(former)(**{name: getattr(former, name) for name in names})
            for name, value in decision(self.changes, Status.REJECTED).items():
                setattr(rejection, name, value)
            self.changes.create(rejection)

    def is_replaced(self, row: S, former: S) -> bool:
        raise NotImplementedError

    def set_status(self, row: S, status: str) -> None:
        decide(self.changes, [row], status)

    def before_delete(self, rows: Sequence[S]) -> Sequence[S]:
        """One that software made is rejected instead, or it would only be made again."""
        decide(self.changes, [row for row in rows if row.origin != Origin.PERSON], Status.REJECTED)
        return [row for row in rows if row.origin == Origin.PERSON]
