"""Remembering what a function gives for each word."""

from collections.abc import Callable
from typing import TypeVar

T = TypeVar("T")

MAX_WORDS = 50_000
MAX_LETTERS = 40


def by_word(function: Callable[[str], T]) -> Callable[[str], T]:
    """In place of `lru_cache`, whose upkeep of the order of use costs more than the look-up itself."""
    return _Memo(function).__getitem__


class _Memo(dict[str, T]):
    def __init__(self, function: Callable[[str], T]) -> None:
        self.function = function

    def __missing__(self, word: str) -> T:
        if len(word) > MAX_LETTERS:
            return self.function(word)
        if len(self) >= MAX_WORDS:
            self.clear()  # the common words are back within a few texts
        value = self[word] = self.function(word)
        return value
