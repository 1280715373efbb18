"""Grouping rows that are held as arrays of whole numbers, none of them negative."""

import numpy as np

from catalog.index.ids import Array

_LARGEST = 2**62


def grouped(*columns: Array) -> tuple[Array, Array]:
    """Numbers the distinct combinations, in their sorted order. Gives the first place of each, and each place's.

    A column may also hold any fractions.
    """
    count = len(columns[0])
    keys, size = np.zeros(count, np.int64), 1
    for column in columns:
        values = np.unique(column, return_inverse=True)[1] if column.dtype.kind == "f" else column
        span = int(values.max(initial=0)) + 1
        if size > 1 and size * span * count * 2 >= _LARGEST:
            firsts, keys = _by_key(keys)
            size = len(firsts)
        keys, size = keys * span + values, size * span
    return _by_key(keys)


def _by_key(keys: Array) -> tuple[Array, Array]:
    """As np.unique does, but sorting keys with their places in the low bits is several times as fast as argsort."""
    bits = len(keys).bit_length()
    if int(keys.max(initial=0)) << bits >= _LARGEST:
        return np.unique(keys, return_index=True, return_inverse=True)[1:]
    packed = np.sort(keys << bits | np.arange(len(keys)))
    places, is_first = packed & (2**bits - 1), np.diff(packed >> bits, prepend=-1) != 0
    groups = np.empty(len(keys), np.int64)
    groups[places] = np.cumsum(is_first) - 1
    return places[is_first], groups


def best_of_each(groups: Array, scores: Array) -> Array:
    """The place of the highest score of each group, the first of equals. Scores are whole and not negative."""
    count = len(groups)
    best = np.zeros(int(groups.max(initial=-1)) + 1, np.int64)
    np.maximum.at(best, groups, scores.astype(np.int64) * count + np.arange(count - 1, -1, -1))
    return count - 1 - best % max(count, 1)
