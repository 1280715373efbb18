"""Sets of ids as short text, for a watch's row and for the form that adds to it."""

import base64
import zlib

import numpy as np

from catalog.index.ids import Array

_TYPE = np.dtype("<i8")
_MAX_BYTES = 5_000_000 * _TYPE.itemsize


def packed(ids: Array) -> str:
    """The gaps between ids are small and alike, so they compress well."""
    gaps = np.diff(np.unique(ids), prepend=0).astype(_TYPE)
    return base64.urlsafe_b64encode(zlib.compress(gaps.tobytes(), 3)).decode()


def unpacked(text: str) -> Array:
    """Raises ValueError."""
    stream = zlib.decompressobj()
    try:
        gaps = stream.decompress(base64.urlsafe_b64decode(text), _MAX_BYTES)
    except zlib.error as error:
        raise ValueError("not a set of ids") from error
    if text and not stream.eof:
        raise ValueError("cut short, or too long")
    return np.frombuffer(gaps, _TYPE).cumsum()
