"""Which rows have which values, such as papers and their topics."""

from collections.abc import Iterable
from dataclasses import dataclass
from itertools import pairwise

import numpy as np
from django.utils.functional import cached_property

from catalog.index.ids import Array, Mask, first_by

_FEW_PLACES = 500


@dataclass(frozen=True, slots=True)
class Tally:
    values: Array  # ascending
    counts: Array

    def __getitem__(self, value: int) -> int:
        place = np.searchsorted(self.values, value)
        return int(self.counts[place]) if place < len(self.values) and self.values[place] == value else 0

    def __len__(self) -> int:
        return int(np.count_nonzero(self.counts))

    def as_dict(self) -> dict[int, int]:
        found = self.counts > 0
        return dict(zip(self.values[found].tolist(), self.counts[found].tolist(), strict=True))

    def most(self, limit: int) -> dict[int, int]:
        found = np.flatnonzero(self.counts)
        top = found[first_by(-self.counts[found], limit)]
        return dict(zip(self.values[top].tolist(), self.counts[top].tolist(), strict=True))

    def only(self, values: Iterable[int]) -> "Tally":
        kept = np.isin(self.values, list(values))
        return Tally(self.values[kept], self.counts[kept])


@dataclass(frozen=True)
class Relation:
    """Distinct pairs in order of value, so that a filter is a slice and a count is a sum over one."""

    values: Array
    owners: Array

    @classmethod
    def of(cls, owners: Array, values: Array) -> "Relation":
        keys = np.sort(values.astype(np.int64) << 32 | owners)
        keys = keys[_differs_from_the_last(keys)]
        return cls((keys >> 32).astype(np.int32), keys & 0xFFFFFFFF)

    @classmethod
    def of_pairs(cls, pairs: list[tuple[int, int]]) -> "Relation":
        """Each is an owner and a value."""
        return cls.of(*np.array(pairs, np.int64).reshape(-1, 2).T)

    def replacing(self, dropped: Mask | None, new: "Relation") -> "Relation":
        """Without the pairs of the dropped owners, and with the new ones."""
        old = np.flatnonzero(dropped.take(self.owners) if dropped is not None else ())
        if np.array_equal(np.sort(self._keys(old)), new._keys(slice(None))):  # as after most edits, for most relations
            return self
        values, owners = _deleted(self.values, old), _deleted(self.owners, old)
        places = np.searchsorted(values, new.values, "right")
        return Relation(_inserted(values, places, new.values), _inserted(owners, places, new.owners))

    def of_parents(self, owners: Mask, parents: Array) -> "Relation":
        """The values of these owners, as those of their parents."""
        kept = owners.take(self.owners)
        return Relation.of(parents[self.owners[kept]], self.values[kept])

    def owners_of(self, value: int) -> Array:
        start, end = np.searchsorted(self.values, np.array([value, value + 1], np.int32))
        return self.owners[start:end]

    def having(self, values: Iterable[int], size: int) -> Mask:
        """The owners that have any of the values."""
        mask = np.zeros(size, bool)
        for value in values:
            mask[self.owners_of(value)] = True
        return mask

    def tally(self, weights: Array) -> Tally:
        """For each value, the sum of its owners' weights. With a mask, that is how many of them it holds."""
        starts = self._starts
        return Tally(self.values[starts], np.add.reduceat(weights.take(self.owners), starts, dtype=np.int32))

    def _keys(self, places: Array | slice) -> Array:
        return self.values[places].astype(np.int64) << 32 | self.owners[places]

    @cached_property
    def _starts(self) -> Array:
        return np.flatnonzero(_differs_from_the_last(self.values))


def _deleted(array: Array, places: Array) -> Array:
    """As `np.delete`, which goes through a mask. For a few ascending places, copying the pieces is much quicker."""
    if len(places) > _FEW_PLACES:
        return np.delete(array, places)
    edges = [-1, *places.tolist(), len(array)]
    return np.concatenate([array[start + 1 : end] for start, end in pairwise(edges)]) if len(places) else array


def _inserted(array: Array, places: Array, new: Array) -> Array:
    """The same for `np.insert`."""
    if len(places) > _FEW_PLACES:
        return np.insert(array, places, new)
    edges = enumerate(pairwise([0, *places.tolist(), len(array)]))
    pieces = [piece for at, (start, end) in edges for piece in (array[start:end], new[at : at + 1])]
    return np.concatenate(pieces, dtype=array.dtype)


def _differs_from_the_last(values: Array) -> Mask:
    differs = np.ones(len(values), bool)
    np.not_equal(values[1:], values[:-1], out=differs[1:])
    return differs
