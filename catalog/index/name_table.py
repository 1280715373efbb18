"""The venues, topics, benchmarks, methods, tags or metrics in memory."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np
from django.db.models import QuerySet
from django.utils.functional import cached_property

from catalog.index.columns import ColumnQuery
from catalog.index.ids import Array, among
from catalog.models import Method, Named, Qualified, Topic
from catalog.text.names import qualified, slug_key
from catalog.text.query import Term
from catalog.text.result_settings import resolution_in_name, without_resolution
from catalog.text.search_words import singular

_BY_ID = {"_words", "_all_keys", "_qualified", "_with_resolutions"}  # properties that go by each row alone


class Name(NamedTuple):
    pk: int
    name: str
    slug: str
    key: str
    alias_keys: str
    parent: int | None = None
    plain_key: str = ""  # of a namesake, whose `name` here has its qualifier
    is_model: bool = False

    def __str__(self) -> str:
        return self.name


@dataclass(frozen=True)
class Names:
    rows: dict[int, Name] = field(default_factory=dict)

    def reloading(self, model: type[Named], ids: list[int] | None) -> "Names":
        """None stands for all."""
        stored: QuerySet = model.objects.order_by()
        if ids is None:
            return Names({name.pk: name for name in _names(stored)})
        return self.replacing(ids, Names({name.pk: name for name in _names(stored.filter(pk__in=among(ids)))}))

    def replacing(self, ids: Iterable[int], new: "Names") -> "Names":
        """An import adds a few names several times a second, so what was worked out for the others is kept."""
        if not self.rows:
            return new
        gone = [pk for pk in ids if pk in self.rows and pk not in new.rows]
        changed = Names({pk: row for pk, row in new.rows.items() if self.rows.get(pk) != row})
        if not gone and not changed.rows:
            return self
        names = Names(self.rows | changed.rows)
        for pk in gone:
            del names.rows[pk]
        for each in vars(self).copy().keys() & _BY_ID:
            kept, fresh = getattr(self, each), getattr(changed, each)
            found = vars(names)[each] = kept | fresh
            for pk in (*gone, *changed.rows.keys() - fresh.keys()):
                found.pop(pk, None)
        only_adds = len(names.rows) == len(self.rows) + len(changed.rows)
        if only_adds and "_by_key" in vars(self) and self._by_key.keys().isdisjoint(changed._by_key):
            vars(names)["_by_key"] = self._by_key | changed._by_key
        return names

    def named(self, spelling: str) -> Name | None:
        """The row with this name, slug or alias."""
        return self._by_key.get(slug_key(spelling))

    def namesakes_of(self, name: Name) -> list[Name]:
        """The others of its name, apart from the plain row."""
        return [other for other in self._namesakes.get(name.plain_key or name.key, ()) if other.pk != name.pk]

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
    def models(self) -> list[int]:
        return [row.pk for row in self.rows.values() if row.is_model]

    @cached_property
    def shared(self) -> list[int]:
        """The plain rows that have namesakes."""
        return [name.pk for key in self._namesakes if (name := self._by_key.get(key))]

    @cached_property
    def resolutions(self) -> dict[int, dict[int, int]]:
        """Of benchmarks: the id of ImageNet-256, by that of ImageNet and by 256."""
        found: dict[int, dict[int, int]] = defaultdict(dict)
        for row, pixels in sorted(self._with_resolutions.values(), key=lambda each: each[0].key):
            if (stem := self.named(without_resolution(row.name))) and stem != row:
                found[stem.pk].setdefault(pixels, row.pk)
        return dict(found)

    @cached_property
    def _namesakes(self) -> dict[str, list[Name]]:
        namesakes = defaultdict(list)
        for row in sorted(self._qualified.values(), key=lambda row: row.key):
            namesakes[row.plain_key].append(row)
        return dict(namesakes)

    @cached_property
    def _with_resolutions(self) -> dict[int, tuple[Name, int]]:
        numbered = (row for row in self.rows.values() if row.name[-1:].isdigit())
        return {row.pk: (row, pixels) for row in numbered if (pixels := resolution_in_name(row.name))}

    @cached_property
    def _qualified(self) -> dict[int, Name]:
        return {pk: row for pk, row in self.rows.items() if row.plain_key}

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


def _names(stored: QuerySet) -> Iterator[Name]:
    fields = ("pk", "name", "slug", "key", "alias_keys")
    if not issubclass(stored.model, Qualified):
        return map(Name, *ColumnQuery(stored.values_list(*fields, *["parent"] * (stored.model is Topic))).read())
    query = ColumnQuery(stored.values_list(*fields, "qualifier", "plain_key", *["kind"] * (stored.model is Method)))
    return (
        Name(pk, qualified(name, qualifier), slug, key, alias_keys, None, plain_key, Method.Kind.MODEL in kind)
        for pk, name, slug, key, alias_keys, qualifier, plain_key, *kind in zip(*query.read(), strict=True)
    )
