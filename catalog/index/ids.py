"""Sets of rows, as arrays of ids and as masks. A mask holds True at the id of each member."""

import json
from collections.abc import Iterable
from typing import Any

import numpy as np
from django.db import connection
from django.db.models.expressions import RawSQL
from numpy.typing import NDArray

Array = NDArray[Any]
Mask = NDArray[np.bool_]


def mask_of(ids: Iterable[int] | Array, size: int) -> Mask:
    """Ids beyond `size` are of rows that came later, and are left out."""
    given = ids if isinstance(ids, np.ndarray) else np.fromiter(ids, np.int64)
    mask = np.zeros(size, bool)
    mask[given[given < size]] = True
    return mask


def among(ids: Iterable[int] | Array) -> RawSQL:
    """For `filter(pk__in=among(ids))`, with any number of ids."""
    listed = json.dumps(ids.tolist() if isinstance(ids, np.ndarray) else list(ids))
    if connection.vendor == "postgresql":
        return RawSQL("SELECT unnest(%s::bigint[])", [f"{{{listed[1:-1]}}}"])
    return RawSQL("SELECT value FROM json_each(%s)", [listed])


def first_by(keys: Array, count: int) -> Array:
    """The places of the `count` smallest keys, in order, without sorting the rest. Ties keep their order."""
    if count >= len(keys):
        return np.argsort(keys, kind="stable")
    places = np.flatnonzero(keys <= np.partition(keys, count)[count])
    return places[np.argsort(keys[places], kind="stable")][:count]
