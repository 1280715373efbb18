"""From spellings to the rows that they name, many at a time."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import Generic, TypeVar

from django.db.models import Q

from catalog.batching import batches
from catalog.models import Named, Removal, Topic
from catalog.models.taxonomy import MAX_NAME_LENGTH
from catalog.services.history import Changes
from catalog.text.names import slug_key

N = TypeVar("N", bound=Named)

_MANY_KEYS = 500


class Aliases:
    """Which rows may have an alias. Kept through a long run, it reads only what is new or edited, not all again."""

    def __init__(self) -> None:
        self._ids: dict[tuple[type[Named], str], set[int]] = defaultdict(set)
        self._last_id: dict[type[Named], int] = defaultdict(int)

    def ids_for(self, model: type[Named], keys: Iterable[str]) -> set[int]:
        self.catch_up(model)
        return {pk for key in keys for pk in self._ids.get((model, key), ())}

    def catch_up(self, model: type[Named]) -> None:
        news = model.objects.filter(Q(pk__gt=self._last_id[model]) | Q(version__gt=1)).exclude(alias_keys="")
        for pk, alias_keys in news.order_by().values_list("pk", "alias_keys"):
            self._last_id[model] = max(self._last_id[model], pk)
            for key in alias_keys.strip("|").split("|"):
                self._ids[model, key].add(pk)

    def is_taken(self, model: type[Named], spelling: str) -> bool:
        """As `named` tells, without reading every row. Since `catch_up`, only new rows may have gained an alias."""
        if not (key := slug_key(spelling)):
            return False
        has_it = Q(alias_keys__contains=f"|{key}|")
        known, new = Q(pk__in=self._ids.get((model, key), ())), Q(pk__gt=self._last_id[model])
        return model.objects.filter(Q(key=key) | (known & has_it) | (new & has_it)).exists()


class NameIndex(Generic[N]):
    """Holds for one transaction. Names that a person deleted find nothing, and are not created again."""

    def __init__(self, model: type[N], spellings: Iterable[str], aliases: Aliases | None = None) -> None:
        self.model = model
        self._rows: dict[str, N] = {}
        self._new: list[N] = []
        keys = {slug_key(spelling) for spelling in set(spellings)} - {""}
        asked = keys
        if model is Topic and len(keys) > _MANY_KEYS:
            # Each import asks for every spelling of these few rows, and a query with all those takes long to build.
            asked = keys.intersection(Topic.objects.order_by().values_list("key", flat=True))
        for batch in batches(asked, 5000):
            self._rows |= {row.key: row for row in model.objects.filter(key__in=batch).order_by()}
        missing = keys - self._rows.keys()
        self._removed = Removal.keys_of(model) if missing else set()
        if missing and (ids := (aliases or Aliases()).ids_for(model, missing)):
            self._load(ids)

    def _load(self, ids: set[int]) -> None:
        for row in self.model.objects.filter(pk__in=ids).order_by("id"):
            row = self._rows.get(row.key, row)
            for key in row.keys:
                self._rows.setdefault(key, row)

    @property
    def rows(self) -> list[N]:
        return list(self._rows.values())

    def get(self, spelling: str) -> N | None:
        return self._rows.get(slug_key(spelling))

    def all_of(self, spellings: Iterable[str]) -> list[N]:
        return list({row.key: row for row in map(self.get, spellings) if row}.values())

    def add(self, name: str, aliases: Iterable[str] = (), **fields: object) -> N | None:
        """The row of this name, which is planned if there is none. All spellings must be known to the index."""
        key = slug_key(name)
        if key in self._rows or key in self._removed or not key or len(name) > MAX_NAME_LENGTH:
            return self._rows.get(key)
        taken = {"", key}
        free = {
            k: a for a in aliases if (k := slug_key(a)) not in taken and k not in self._rows and k not in self._removed
        }
        row = self.model(name=name, aliases=list(free.values()), **fields)
        row.derive()
        self._rows |= dict.fromkeys(row.keys, row)
        self._new.append(row)
        return row

    def is_free_for(self, row: N, spelling: str) -> bool:
        """Whether it names no other row, and no person deleted it."""
        key = slug_key(spelling)
        return self._rows.get(key, row) == row and key != row.key and (key in row.keys or key not in self._removed)

    def add_alias(self, changes: Changes, row: N, spelling: str) -> None:
        """Of a row that is saved. One that a person deleted finds the row in this index, but is not stored again."""
        key = slug_key(spelling)
        if key not in self._rows and key not in self._removed:
            changes.update(row, aliases=[*row.aliases, spelling])
        self._rows.setdefault(key, row)

    def save(self, changes: Changes) -> None:
        changes.create_many(self._new)
        self._new = []


def planned(
    model: type[N], named: Sequence[tuple[str, Sequence[str]]], known_aliases: Aliases | None = None
) -> NameIndex[N]:
    """From pairs of a name and its aliases, an index in which each has a row. The new ones wait for `save`."""
    index = NameIndex(model, (spelling for name, aliases in named for spelling in (name, *aliases)), known_aliases)
    for name, aliases in named:
        index.add(name, aliases)
    return index


def rows_named(changes: Changes, model: type[N], spellings: Iterable[str]) -> NameIndex[N]:
    """An index in which every spelling has its row, created if need be."""
    index = planned(model, [(spelling, ()) for spelling in dict.fromkeys(spellings)])
    index.save(changes)
    return index
