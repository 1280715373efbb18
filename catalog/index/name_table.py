"""The venues, topics, benchmarks, methods, tags or metrics in memory."""

import re
from collections import defaultdict
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np
from django.db.models import QuerySet
from django.utils.functional import cached_property

from catalog.index.ids import Array, among
from catalog.models import Named, Topic
from catalog.text.names import slug_key
from catalog.text.query import Term
from catalog.text.search_words import singular


class Name(NamedTuple):
    pk: int
    name: str
    slug: str
    key: str
    alias_keys: str
    parent: int | None = None

    def __str__(self) -> str:
        return self.name


@dataclass(frozen=True)
class Names:
    rows: dict[int, Name] = field(default_factory=dict)

    def reloading(self, model: type[Named], ids: list[int] | None) -> "Names":
        """None stands for all."""
        stored: QuerySet = model.objects.order_by()
        rows = self.rows.copy()
        if ids is not None:
            stored = stored.filter(pk__in=among(ids))
            for pk in ids:
                rows.pop(pk, None)
        fields = Name._fields if model is Topic else Name._fields[:-1]
        return Names(rows | {values[0]: Name(*values) for values in stored.values_list(*fields)})

    def named(self, spelling: str) -> Name | None:
        """The row with this name, slug or alias."""
        return self._by_key.get(slug_key(spelling))

    def containing(self, text: str) -> list[int]:
        if not (key := slug_key(text)):
            return [row.pk for row in self.rows.values() if text in row.name]
        return [pk for pk, keys in self._all_keys.items() if key in keys]

    def containing_any(self, texts: list[str], ids: list[int]) -> list[int]:
        """Those of the ids. One pass over them, however many texts there are."""
        by_key = re.compile("|".join(re.escape(key) for text in texts if (key := slug_key(text))) or "(?!)").search
        by_name = {pk for text in texts if not slug_key(text) for pk in self.containing(text)}
        return [pk for pk in ids if by_key(self._all_keys[pk]) or pk in by_name] if texts else []

    def saying(self, term: Term) -> list[Name]:
        """Those whose name has the term's words."""
        runs = [f" {' '.join(run)}{'' if term.is_prefix else ' '}" for run in term.wordings]
        return [self.rows[pk] for pk, words in self._words.items() if any(run in words for run in runs)]

    def lineage(self, pk: int) -> list[int]:
        """From this one up to the top of the tree."""
        found: list[int] = []
        while pk in self.rows and pk not in found:
            found.append(pk)
            pk = self.rows[pk].parent or 0
        return found

    @cached_property
    def children(self) -> dict[int | None, list[int]]:
        children = defaultdict(list)
        for row in self.rows.values():
            children[row.parent].append(row.pk)
        return dict(children)

    @cached_property
    def size(self) -> int:
        """Of an array that is indexed by their ids."""
        return max(self.rows, default=0) + 1

    @cached_property
    def alphabetical(self) -> Array:
        return np.array([row.pk for row in sorted(self.rows.values(), key=lambda row: row.key)], np.int64)

    @cached_property
    def _words(self) -> dict[int, str]:
        return {row.pk: f" {' '.join(singular(row.name).split())} " for row in self.rows.values()}

    @cached_property
    def _all_keys(self) -> dict[int, str]:
        return {row.pk: row.key + row.alias_keys for row in self.rows.values()}

    @cached_property
    def _by_key(self) -> dict[str, Name]:
        rows = self.rows.values()
        by_alias = {key: row for row in rows if row.alias_keys for key in row.alias_keys.strip("|").split("|") if key}
        return by_alias | {row.key: row for row in rows}
