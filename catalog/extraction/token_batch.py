"""The tokens of many texts at once. Three words in four recur within a batch, and each is worked on only once."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from itertools import chain, count, pairwise
from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray

T = TypeVar("T")
Ints = NDArray[np.intp]


class _AnyWord:
    def __contains__(self, _: object) -> bool:
        return True


ANY_WORD = _AnyWord()


class Numbering:
    """Gives strings the ids 0, 1, 2 as it meets them."""

    def __init__(self) -> None:
        self._ids: dict[str, int] = defaultdict(count().__next__)

    def ids(self, strings: Iterable[str]) -> Ints:
        return np.fromiter(map(self._ids.__getitem__, strings), np.intp)

    def strings(self) -> list[str]:
        return list(self._ids)


class TokenBatch:
    """Each text comes as chunks that no token reaches across, such as those of `str.split`."""

    def __init__(self, texts: Sequence[Sequence[str]], split: Callable[[str], Sequence[str]]) -> None:
        chunks, tokens = Numbering(), Numbering()
        chunk_ids = chunks.ids(chain.from_iterable(texts))
        pieces = list(map(split, chunks.strings()))
        sizes = lengths(pieces)
        owners, places = owners_and_places(sizes[chunk_ids])
        self._ids = tokens.ids(chain.from_iterable(pieces))[offsets(sizes)[chunk_ids[owners]] + places]
        self._distinct = tokens.strings()
        self._values: dict[Callable[[str], Any], list[Any]] = {}
        # Where each text's tokens start among all, and where the last end.
        self.bounds: list[int] = offsets(sizes[chunk_ids])[offsets(lengths(texts))].tolist()

    def each(self, function: Callable[[str], T]) -> list[T]:
        """Its value for every token of all the texts. The list is shared, so it must not be changed."""
        if function not in self._values:
            self._values[function] = np.fromiter(map(function, self._distinct), object)[self._ids].tolist()
        return self._values[function]

    def by_text(self, function: Callable[[str], T]) -> list[list[T]]:
        values = self.each(function)
        return [values[first:stop] for first, stop in pairwise(self.bounds)]


def places_of(wanted: str, words: list[str]) -> list[int]:
    places, place = [], -1
    for _ in range(words.count(wanted)):
        places.append(place := words.index(wanted, place + 1))
    return places


def lengths(lists: Iterable[Sequence[object]]) -> Ints:
    return np.fromiter(map(len, lists), np.intp)


def offsets(sizes: Ints) -> Ints:
    """Of lists of these sizes that are laid end to end: where each starts, and where the last ends."""
    return np.concatenate([[0], sizes.cumsum()], dtype=np.intp)


def owners_and_places(sizes: Ints) -> tuple[Ints, Ints]:
    """For each item of such lists, which list it is in, and where in that."""
    owners = np.arange(len(sizes)).repeat(sizes)
    return owners, np.arange(len(owners)) - offsets(sizes)[owners]
