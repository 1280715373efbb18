"""Finding phrases in a text whatever their case, hyphens, number and spelling."""

import re
import sys
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from catalog.extraction.memo import by_word
from catalog.text.names import fold

BREAK = "."  # stands for any punctuation that ends a phrase
# Taking the space before a token, and trying a plain word first, only saves time.
_TOKEN = re.compile(r" ?([a-z]+(?= )|[^\W_]+|[+#]|[.,;:?!](?!\S))")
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
    # Interned, as the tables' keys are, so that a look-up need not compare letters.
    return sys.intern(stem.replace("modelling", "modeling"))


class PhraseFinder:
    def __init__(self, phrases: Iterable[str]) -> None:
        keyed = [(phrase_key(phrase), phrase) for phrase in phrases]
        self.keys = {key for key, _ in keyed if key}
        self.acronyms = self.keys - {key for key, phrase in keyed if not _ACRONYM.fullmatch(phrase)}
        self.prefixes = {key[:length] for key in self.keys for length in range(1, len(key) + 1)}

    def find(self, tokens: StemmedTokens) -> Iterator[Match]:
        covered_to = 0
        for start in self._possible_starts(tokens.stems):
            for key, end in reversed(self._starting_at(start, tokens.stems)):
                # The acronym "ART" is not the word "art".
                if key not in self.acronyms or not tokens.written[start][1:].islower():
                    yield Match(key, start, end, end <= covered_to)
                    covered_to = max(covered_to, end)

    def _possible_starts(self, stems: Sequence[str]) -> list[int]:
        """Many words open some phrase, but few still do together with the next."""
        keys, prefixes = self.keys, self.prefixes
        return [
            start
            for start, (stem, following) in enumerate(pairwise([*stems, ""]))
            if stem in prefixes and (stem in keys or stem + following in prefixes)
        ]

    def _starting_at(self, start: int, stems: Sequence[str]) -> list[tuple[str, int]]:
        found, key = [], ""
        for index in range(start, len(stems)):
            key += stems[index]
            if key not in self.prefixes or not stems[index]:
                break
            if key in self.keys:
                found.append((key, index + 1))
        return found
