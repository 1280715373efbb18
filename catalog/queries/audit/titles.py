"""The catalog's papers whose titles are written nearly as a given one."""

from bisect import bisect_left
from collections.abc import Collection

from catalog.batching import batches
from catalog.models import Paper
from catalog.queries.papers.citations import papers_titled
from catalog.text.corrected_titles import is_corrected_title
from catalog.text.names import words

_NEIGHBOURS = 3  # on each side
_MIN_SHARED = 4  # letters at the start or the end
_WORDS_OF_A_SUBTITLE = 4
_BATCH_SIZE = 5000


class TitleKeys:
    """One slip leaves a title's start or its end whole, so the right one is a neighbour, sorted from either end."""

    def __init__(self, wanted: Collection[str]) -> None:
        """Only titles that start or end as one of the `wanted` keys are sorted, and `near` takes no other."""
        self._all = set(Paper.objects.order_by().values_list("title_key", flat=True))
        starts, ends = {key[:_MIN_SHARED] for key in wanted}, {key[-_MIN_SHARED:] for key in wanted}
        self._forwards = sorted(key for key in self._all if key[:_MIN_SHARED] in starts)
        self._backwards = sorted(key[::-1] for key in self._all if key[-_MIN_SHARED:] in ends)

    def __contains__(self, key: str) -> bool:
        return key in self._all

    def near(self, key: str) -> set[str]:
        return {*_around(self._forwards, key), *(each[::-1] for each in _around(self._backwards, key[::-1]))}


def papers_by_title_key(keys: Collection[str]) -> dict[str, list[Paper]]:
    return {key: papers for batch in batches(keys, _BATCH_SIZE) for key, papers in papers_titled(set(batch)).items()}


def is_nearly(one: str, other: str) -> bool:
    """As after a correction, or with and without a name in front: "Lantern: Sparse Retrieval at Length"."""
    if words(one) == words(other) or is_corrected_title(one, other):
        return True
    for whole, part in ((one, other), (other, one)):
        name, _, subtitle = whole.partition(":")
        is_a_sequel = any(character.isdigit() for character in name)
        if not is_a_sequel and len(words(part)) >= _WORDS_OF_A_SUBTITLE and words(subtitle) == words(part):
            return True
    return False


def _around(keys: list[str], key: str) -> list[str]:
    at = bisect_left(keys, key)
    nearest = keys[max(at - _NEIGHBOURS, 0) : at + _NEIGHBOURS]
    return [each for each in nearest if each and each[:_MIN_SHARED] == key[:_MIN_SHARED]]
