"""Remembering what a function gives for each word."""

from collections.abc import Callable
from typing import Any, TypeVar
from weakref import WeakValueDictionary

T = TypeVar("T")

MAX_WORDS = 50_000
MAX_LETTERS = 40

_memos: WeakValueDictionary[int, dict[str, Any]] = WeakValueDictionary()


def by_word(function: Callable[[str], T]) -> Callable[[str], T]:
    """In place of `lru_cache`, whose upkeep of the order of use costs more than the look-up itself."""
    return _Memo(function).__getitem__


def forget_words() -> None:
    for reference in _memos.valuerefs():
        if memo := reference():
            memo.clear()


class _Memo(dict[str, T]):
    def __init__(self, function: Callable[[str], T]) -> None:
        self.function = function
        _memos[id(self)] = self

    def __missing__(self, word: str) -> T:
        if len(word) > MAX_LETTERS:
            return self.function(word)
        if len(self) >= MAX_WORDS:
            self.clear()  # the common words are back within a few texts
        value = self[word] = self.function(word)
        return value
