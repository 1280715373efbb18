"""Editing a topic, tag, benchmark, method or venue."""

from collections.abc import Sequence
from typing import TypeVar

from django.core.exceptions import ValidationError

from catalog.models import Benchmark, Named, Qualified
from catalog.services.claims.generated_quotes import refresh_quotes_on
from catalog.services.editing.rules import Rules, Values
from catalog.services.taxonomy.vocabulary import benchmark_family
from catalog.text.names import slug_key

N = TypeVar("N", bound=Named)
Q = TypeVar("Q", bound=Qualified)


class NameRules(Rules[N]):
    def consequences(self, row: N, former: N, edited: Values) -> Values:
        """The old name goes on finding the row, in links and in imports."""
        if not {"name", "qualifier"} & edited.keys():
            return {}
        own = (slug_key(row.name), slug_key(row.label))
        aliases = {slug_key(alias): alias for alias in (*row.aliases, former.name, former.label)}
        return {"aliases": [alias for key, alias in aliases.items() if key not in own]}


class QualifiedRules(NameRules[Q]):
    """A name that has namesakes keeps its plain row: new papers are filed there first, and old addresses lead there."""

    def after_edit(self, row: Q, former: Q, edited: Values) -> None:
        if row.plain_key == former.key:
            plain = type(row)(name=row.name)
            self.before_add(plain)
            self.changes.create(plain)

    def before_delete(self, rows: Sequence[Q]) -> Sequence[Q]:
        if rows and (left := type(rows[0]).namesakes_left_by(rows)):
            raise ValidationError(f"“{left[0].name}” cannot be deleted while it has namesakes, such as “{left[0]}”.")
        return rows


class BenchmarkRules(QualifiedRules[Benchmark]):
    def before_add(self, row: Benchmark) -> None:
        row.family = row.family or benchmark_family(row.name)

    def after_edit(self, row: Benchmark, former: Benchmark, edited: Values) -> None:
        super().after_edit(row, former, edited)
        refresh_quotes_on(self.changes, row)

    def before_delete(self, rows: Sequence[Benchmark]) -> Sequence[Benchmark]:
        for row in super().before_delete(rows):
            refresh_quotes_on(self.changes, row, takes_it_off=True)
        return rows
