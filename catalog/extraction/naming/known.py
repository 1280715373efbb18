"""Looking up benchmarks in the vocabulary, whatever their case, spacing and punctuation."""

import re
from collections.abc import Container, Iterable
from dataclasses import dataclass

from catalog.extraction.naming.name_tokens import split
from catalog.extraction.token_batch import ANY_WORD
from catalog.extraction.vocabulary import KnownBenchmark
from catalog.text.names import name_key

CURATOR = ("curator",)
_POINT_ZERO = re.compile(r"(?<=\d)\.0$")
_QUALIFIER = re.compile(r"[-_ ][^-_ ]+$|['’]?\d[\d.x×]*[kKmM]?$|\++$")


def key_of(written: str) -> str:
    """Signs are spelled out, so that "V* Bench" is not taken for VBench, nor every "Bench" for ∞Bench."""
    return name_key(written.replace("*", "star").replace("∞", "infinite"))


@dataclass(frozen=True, slots=True)
class Spelling:
    written: str
    benchmark: KnownBenchmark

    @property
    def doubts(self) -> tuple[str, ...]:
        """Why this spelling alone is no proof."""
        if self.written == self.benchmark.name:
            return self.benchmark.ambiguous
        return ("alias",) if self.written in self.benchmark.ambiguous_aliases else ()

    @property
    def is_curators(self) -> bool:
        return self.benchmark.origins == CURATOR


class KnownNames:
    def __init__(self, benchmarks: Iterable[KnownBenchmark]) -> None:
        # Later spellings win: names over aliases, and a curator's over the shipped list's.
        spellings = [Spelling(written, entry) for entry in benchmarks for written in (*entry.aliases, entry.name)]
        spellings.sort(key=lambda spelling: (spelling.is_curators, spelling.written == spelling.benchmark.name))
        self.by_key = {key_of(spelling.written): spelling for spelling in spellings}
        self.by_key.pop("", None)
        for spelling in spellings:
            if spelling.written.endswith(".0"):
                self.by_key.setdefault(key_of(_POINT_ZERO.sub("", spelling.written)), spelling)
        self.second_words: dict[str, set[str]] = {}  # of the spellings with several, by their first
        for spelling in spellings:
            if len(words := spelling.written.lower().replace("'s", " 's").split()) > 1:
                self.second_words.setdefault(words[0], set()).add(words[1])
        self.curators_words: dict[str, list[list[str]]] = {}  # each spelling's tokens, by the first
        for spelling in spellings:
            if spelling.is_curators and (words := split(spelling.written)):
                self.curators_words.setdefault(words[0], []).append(words)

    def may_open(self, word: str) -> bool:
        """Whether a word in lower case is a spelling, or the first word of one."""
        return word in self.second_words or (word if word.isascii() and word.isalpha() else key_of(word)) in self.by_key

    def may_follow(self, word: str) -> Container[str]:
        """The lower-case words before which this one may open a spelling, even if nothing marks it as a name."""
        if not self.may_open(lower := word.lower()):
            return ()
        spelling = self.get(key_of(lower))
        return ANY_WORD if spelling and (word.istitle() or not spelling.doubts) else self.second_words.get(lower, ())

    def get(self, key: str) -> Spelling | None:
        return self.by_key.get(key)

    def relative_of(self, name: str) -> Spelling | None:
        """The known name that is left when a version, a size or a last word is taken off."""
        for _ in range(2):
            name, removed = _QUALIFIER.subn("", name, count=1)
            if removed and (spelling := self.get(key_of(name))):
                return spelling
        return None
