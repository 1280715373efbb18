"""Finding phrases in a text whatever their case, hyphens, number and spelling."""

import re
from bisect import bisect_left
from collections.abc import Container, Iterable, Iterator, Sequence
from itertools import compress, count
from operator import contains
from typing import NamedTuple

from catalog.extraction.memo import by_word
from catalog.extraction.token_batch import ANY_WORD, TokenBatch
from catalog.text.names import fold

BREAK = "."  # stands for any punctuation that ends a phrase
_TOKEN = re.compile(r"[^\W_]+|[+#]|[.,;:?!](?!\S)")
_BRITISH_ISE = re.compile(r"(?<=\w{3})is(?=(?:ation|e|ed|er|ing)$)")
_BRITISH_OUR = re.compile(r"(?<=\w{3})our(?=(?:al|hood)?$)")
_ACRONYM = re.compile(r"[A-Z]{2,5}s?")
_LONGEST_WORD = 40


class StemmedTokens(NamedTuple):
    written: list[str]
    stems: list[str]


class Match(NamedTuple):
    key: str
    start: int  # in tokens
    end: int
    nested: bool  # lies inside a longer phrase, as "alignment" does in "cross-modal alignment"


def tokenize(text: str) -> StemmedTokens:
    written = _TOKEN.findall(text)
    return StemmedTokens(written, list(map(_stem, written)))


def tokenize_all(texts: Sequence[str]) -> list[StemmedTokens]:
    """What `tokenize` gives for each, in less time."""
    batch = TokenBatch(
        list(map(str.split, texts)), lambda chunk: (chunk,) if chunk.isalpha() else _TOKEN.findall(chunk)
    )
    return list(map(StemmedTokens, batch.by_text(str), batch.by_text(_stem)))


def phrase_key(phrase: str) -> str:
    """What "Fine-tuned models" and "finetuned model" share."""
    return "".join(tokenize(phrase).stems).strip(BREAK)


@by_word
def _stem(word: str) -> str:
    if len(word) > _LONGEST_WORD:
        return fold(word)
    if word in ".,;:?!":
        return BREAK
    if word.endswith("s") and word[:-1].isupper() and len(word) > 2:
        return fold(word[:-1])
    stem = fold(word)
    if len(stem) > 4 and stem.endswith("ies"):
        stem = stem[:-3] + "y"
    elif stem.endswith(("sses", "ches", "shes", "xes", "biases")) and not stem.endswith("caches"):
        stem = stem[:-2]
    elif len(stem) > 3 and stem.endswith("s") and not stem.endswith(("ss", "bias")):
        stem = stem[:-1]
    if "is" in stem or "our" in stem:
        stem = _BRITISH_OUR.sub("or", _BRITISH_ISE.sub("iz", stem))
    return stem.replace("modelling", "modeling")


class PhraseFinder:
    def __init__(self, phrases: Iterable[str]) -> None:
        keyed = [(phrase_key(phrase), phrase) for phrase in phrases]
        self.keys = {key for key, _ in keyed if key}
        self.acronyms = self.keys - {key for key, phrase in keyed if not _ACRONYM.fullmatch(phrase)}
        self.prefixes = {key[:length] for key in self.keys for length in range(1, len(key) + 1)}
        self._in_order = sorted(self.prefixes)
        self._followers = by_word(self._may_follow)

    def find(self, tokens: StemmedTokens) -> Iterator[Match]:
        covered_to = 0
        for start in self._possible_starts(tokens.stems):
            for key, end in reversed(self._starting_at(start, tokens.stems)):
                # The acronym "ART" is not the word "art".
                if key not in self.acronyms or not tokens.written[start][1:].islower():
                    yield Match(key, start, end, end <= covered_to)
                    covered_to = max(covered_to, end)

    def _possible_starts(self, stems: Sequence[str]) -> Iterator[int]:
        """Many words open some phrase, but few still do together with the next."""
        return compress(count(), map(contains, map(self._followers, stems), [*stems[1:], ""]))

    def _may_follow(self, stem: str) -> Container[str]:
        if stem in self.keys:
            return ANY_WORD
        if stem not in self.prefixes:
            return ()
        longer = self._in_order[bisect_left(self._in_order, stem) : bisect_left(self._in_order, stem + "\U0010ffff")]
        return {prefix[len(stem) :] for prefix in longer}

    def _starting_at(self, start: int, stems: Sequence[str]) -> list[tuple[str, int]]:
        found, key = [], ""
        for index in range(start, len(stems)):
            key += stems[index]
            if key not in self.prefixes or not stems[index]:
                break
            if key in self.keys:
                found.append((key, index + 1))
        return found
