"""Finding the rows of many features in a model's weights, without spelling out those that are pairs of words."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import repeat
from typing import NamedTuple

import numpy as np

from catalog.extraction.token_batch import Ints, Numbering

UNKNOWN = -1
_SHIFT = 31  # two ids or rows share one number


class Singles(NamedTuple):
    """Features, as ids of strings, and the sentence or paper that has each."""

    owners: Ints
    ids: Ints


class Pairs(NamedTuple):
    """Features that are two strings with a joint between them, which neither of the two holds."""

    owners: Ints
    firsts: Ints
    joint: str
    seconds: Ints


class FeatureBatch(NamedTuple):
    size: int  # how many owners there are
    strings: Sequence[str]
    singles: Sequence[Singles]
    pairs: Sequence[Pairs]

    def spelled_out(self) -> list[list[str]]:
        """Each owner's features, with their repeats."""
        found: list[list[str]] = [[] for _ in range(self.size)]
        for owners, ids in self.singles:
            for owner, single in zip(owners.tolist(), ids.tolist(), strict=True):
                found[owner].append(self.strings[single])
        for owners, firsts, joint, seconds in self.pairs:
            for owner, first, second in zip(owners.tolist(), firsts.tolist(), seconds.tolist(), strict=True):
                found[owner].append(self.strings[first] + joint + self.strings[second])
        return found


class CountedRows(NamedTuple):
    rows: Ints  # by owner, and ascending for each
    counts: Ints
    bounds: list[int]  # where each owner's rows start, and where the last end


class FeatureRows:
    def __init__(self, rows: Mapping[str, int], joints: Iterable[str]) -> None:
        numbering = Numbering()
        numbering.ids(rows)
        self._pairs: dict[str, tuple[Ints, Ints]] = {}
        for joint in joints:
            pairs = [feature for feature in rows if feature.count(joint) == 1]
            halves = numbering.ids(half for feature in pairs for half in feature.split(joint))
            # The last is larger than any other, so that a search never ends beyond it.
            keys = np.append(halves[::2] << _SHIFT | halves[1::2], np.iinfo(np.intp).max)
            order = keys.argsort()
            self._pairs[joint] = keys[order], np.array([*map(rows.__getitem__, pairs), UNKNOWN], np.intp)[order]
        self._ids = {string: number for number, string in enumerate(numbering.strings())}
        self._rows = np.array([*map(rows.get, self._ids, repeat(UNKNOWN)), UNKNOWN], np.intp)

    def count(self, batch: FeatureBatch) -> CountedRows:
        """Of the features that the model knows."""
        ids = np.fromiter(map(self._ids.get, batch.strings, repeat(UNKNOWN)), np.intp)
        found = [(each.owners, self._rows[ids[each.ids]]) for each in batch.singles]
        found += [
            (each.owners, self._pair_rows(ids[each.firsts], each.joint, ids[each.seconds])) for each in batch.pairs
        ]
        owners, rows = map(np.concatenate, zip(*found, strict=True))
        keys, counts = np.unique((owners << _SHIFT | rows)[rows != UNKNOWN], return_counts=True)
        bounds = keys.searchsorted(np.arange(batch.size + 1) << _SHIFT)
        return CountedRows(keys & (1 << _SHIFT) - 1, counts, bounds.tolist())

    def _pair_rows(self, firsts: Ints, joint: str, seconds: Ints) -> Ints:
        keys, rows = self._pairs[joint]
        wanted, order = np.unique(firsts << _SHIFT | seconds, return_inverse=True)  # searched for faster in order
        places = keys.searchsorted(wanted)
        return np.where(keys[places] == wanted, rows[places], UNKNOWN)[order]
