"""Finding an abstract again after it was edited."""

from collections.abc import Sequence
from itertools import pairwise
from zlib import crc32

from catalog.text.names import MIN_FINGERPRINT_WORDS

_PHRASE_LENGTH = 8  # words; shorter ones are stock phrases too often
_LONG_WORD = 7
_SAMPLES = 4
_MAX_WORDS = 1000


def likeness(first: Sequence[str], second: Sequence[str]) -> float:
    """The share of their pairs of neighbouring words that two texts have in common."""
    ours, theirs = set(pairwise(first)), set(pairwise(second))
    return 2 * len(ours & theirs) / (len(ours) + len(theirs)) if ours and theirs else 0


def blocking_keys_of(words: Sequence[str], links: Sequence[str], is_untitled: bool) -> list[int]:
    """A few samples do for a titled paper, since the untitled one that it must meet brings all its phrases."""
    phrases = _all_blocking_keys(words) if is_untitled else _sample_blocking_keys(words)
    return [*phrases, *(_hash(link_key(link)) for link in links[:1])]


def _sample_blocking_keys(words: Sequence[str]) -> list[int]:
    """The phrase at the longest word of each quarter. An edit spoils one of them, or moves none."""
    if len(words) < MIN_FINGERPRINT_WORDS:
        return []
    lengths = list(map(len, words[: len(words) - _PHRASE_LENGTH + 1][:_MAX_WORDS]))
    bounds = [len(lengths) * part // _SAMPLES for part in range(_SAMPLES + 1)]
    return [_phrase(words, lengths.index(max(lengths[start:end]), start)) for start, end in pairwise(bounds)]


def _all_blocking_keys(words: Sequence[str]) -> list[int]:
    """The phrase at every long word, and so the samples of any text that is nearly the same."""
    if len(words) < MIN_FINGERPRINT_WORDS:
        return []
    starts = range(min(len(words) - _PHRASE_LENGTH + 1, _MAX_WORDS))
    return list({*_sample_blocking_keys(words), *(_phrase(words, at) for at in starts if len(words[at]) >= _LONG_WORD)})


def link_key(link: str) -> str:
    return link.partition("://")[2].removeprefix("www.").rstrip("/")


def _phrase(words: Sequence[str], start: int) -> int:
    return _hash(" ".join(words[start : start + _PHRASE_LENGTH]))


def _hash(text: str) -> int:
    """Fits a database's smallest index. A chance match costs one comparison."""
    return crc32(text.encode()) - 2**31
