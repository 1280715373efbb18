"""Whether one title is another after a small correction."""

import re
from difflib import SequenceMatcher

from catalog.text.names import words

_ARTICLES = frozenset({"a", "an", "the"})
_NUMBER = re.compile(r".*\d.*|[ivx]+|one|two|three|part")
_MISSPELT = 0.8  # the share of letters that two spellings of a word have in common
_MAX_WORD_LENGTH = 40


def is_corrected_title(one: str, other: str) -> bool:
    """They differ in a subtitle, in articles or in the spelling of one word, and in no number such as "Part II"."""
    ours, theirs = _telling_words(one), _telling_words(other)
    if not (ours and theirs) or any(map(_NUMBER.fullmatch, set(ours) ^ set(theirs))):
        return False
    if ours == _telling_words(other.partition(":")[0]) or theirs == _telling_words(one.partition(":")[0]):
        return True
    if len(ours) != len(theirs):
        return False
    differing = [pair for pair in zip(ours, theirs, strict=True) if pair[0] != pair[1]]
    return len(differing) < 2 and all(_is_misspelt(*pair) for pair in differing)


def _telling_words(title: str) -> list[str]:
    return [word for word in words(title) if word not in _ARTICLES]


def _is_misspelt(one: str, other: str) -> bool:
    """A prefix, as in "unsupervised", makes another word."""
    if one.endswith(other) or other.endswith(one) or max(len(one), len(other)) > _MAX_WORD_LENGTH:
        return False
    return SequenceMatcher(None, one, other).ratio() >= _MISSPELT
