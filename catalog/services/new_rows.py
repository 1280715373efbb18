"""Suggestions and claims that wait to be inserted together."""

from collections import defaultdict
from collections.abc import Iterable

from django.db import models

from catalog.models import Claim, Row
from catalog.services import bulk
from catalog.services.history import Changes


class NewRows:
    def __init__(self) -> None:
        # Claims go first, because results and comparisons need their ids.
        self._rows: dict[type[Row], list[Row]] = defaultdict(list, {Claim: []})
        self._related: list[tuple[Row, str, Iterable[models.Model]]] = []

    def __len__(self) -> int:
        return sum(map(len, self._rows.values()))

    def add(self, row: Row, **many_to_many: Iterable[models.Model]) -> None:
        self._rows[type(row)].append(row)
        self._related += [(row, field, related) for field, related in many_to_many.items() if related]

    def save(self, changes: Changes) -> None:
        for rows in self._rows.values():
            changes.create_many(rows)
        pairs: dict[type, list[models.Model]] = defaultdict(list)
        for row, field, related in self._related:
            through = getattr(type(row), field).through
            pairs[through] += [through(None, row.pk, other.pk) for other in related]
        for links in pairs.values():
            bulk.insert(links)
