"""Papers, claims or results in memory. A table is never changed, so that requests can share it."""

from collections import defaultdict
from dataclasses import dataclass, field

import numpy as np
from django.utils.functional import cached_property

from catalog.index.ids import Array, Mask, mask_of
from catalog.index.relation import Relation


@dataclass(slots=True)
class Rows:
    """Rows on their way into a table, in pieces."""

    ids: list[Array] = field(default_factory=list)
    columns: dict[str, list[Array]] = field(default_factory=lambda: defaultdict(list))
    pairs: dict[str, list[Array]] = field(default_factory=lambda: defaultdict(list))

    def add(self, ids: Array, **columns: Array) -> None:
        self.ids.append(ids)
        for name, values in columns.items():
            self.columns[name].append(values)

    def relate(self, name: str, owners: Array, values: Array) -> None:
        self.pairs[name].append(np.stack([owners, values]).astype(np.int32))


@dataclass(frozen=True)
class Table:
    """Columns are indexed by id. The column `parent` is 0 where there is no row."""

    columns: dict[str, Array] = field(default_factory=lambda: {"parent": np.zeros(1, np.int64)})
    relations: dict[str, Relation] = field(default_factory=dict)

    @property
    def parent(self) -> Array:
        """The paper of a claim, the claim of a result, and a paper itself."""
        return self.columns["parent"]

    @property
    def size(self) -> int:
        return len(self.parent)

    @cached_property
    def everything(self) -> Mask:
        return self.parent > 0

    def having(self, relation: str, values: list[int]) -> Mask:
        return self.relations[relation].having(values, self.size)

    def replacing(self, old_ids: Array, rows: Rows) -> "Table":
        ids = np.concatenate(rows.ids)
        size = max(self.size, int(ids.max(initial=0)) + 1)
        if not len(ids) and not len(old_ids) and self.relations:
            return self
        replaced = np.concatenate([old_ids, ids[ids < self.size]])
        dropped = mask_of(replaced, size) if self.parent[replaced].any() else None  # most of an import only adds
        columns = {}
        for name, pieces in rows.columns.items():
            column = columns[name] = np.zeros(size, pieces[0].dtype)
            column[: self.size] = self.columns.get(name, 0)
            column[replaced] = 0
            column[ids] = np.concatenate(pieces)
        relations, is_new = {}, mask_of(ids, size)
        for name, pieces in rows.pairs.items():
            owners, values = np.concatenate(pieces, axis=1)
            # Within a caller's transaction on PostgreSQL, a later query can see rows that an earlier one did not.
            is_known = is_new.take(owners, mode="clip") & (owners < size)
            new = Relation.of(owners[is_known], values[is_known])
            relations[name] = self.relations[name].replacing(dropped, new) if name in self.relations else new
        return Table(columns, relations)
