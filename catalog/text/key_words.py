"""The words of a text that say what it is about."""

import re
from collections import Counter
from dataclasses import dataclass
from functools import lru_cache
from itertools import pairwise

from catalog.text import search_words

_WORD = re.compile(r"[^\W_]+|[.,;:()]")
_TITLE_WEIGHT = 2
# In a small catalog, counting cannot tell that these are common.
_EMPTY = frozenset(
    search_words.singular(
        """about above achieve achieves achieving across additionally address addressing after against all allow
        allowing along already also although among analysis and another any applied approach are art available based
        baseline because been before being benchmark best better between beyond both but call called can challenge
        challenging code com compared comprehensive consistently could crucial current demonstrate demonstrating design
        designed despite develop different does due during each effective effectively effectiveness either enable
        enabling end enhance even existing experiment experimental extensive finally find finding first for framework
        from further furthermore github given has have here high how however http https improve improved improvement
        improving including instead into introduce issue its key large lead less leverage leveraging like limitation
        limited made make making many may method might more moreover most much multiple must need new not novel offer
        often one only other our out outperform outperforming over paper particular perform performance potential
        present previous prior problem propose proposed provide rather recent recently rely remain require result same
        several should show showing shown significant significantly simple since some specific specifically state still
        strong study substantial substantially such superior than that the their them then there thereby therefore
        these they this those three through thus toward two typically under upon use used using various via was way
        well were what when where whether which while widely will with within without work would yet"""
    ).split()
)


@dataclass(frozen=True, slots=True)
class KeyWords:
    written: list[str]
    words: list[str]  # each as the text index has it, or empty if it says nothing
    counts: Counter[str]

    def spellings(self) -> dict[str, str]:
        """The abstract's wins, as a title has its words in capitals."""
        return dict(zip(self.words, self.written, strict=True))

    def pairs(self) -> set[tuple[str, str]]:
        """That stand next to each other."""
        return set(filter(all, pairwise(self.words)))


def key_words(title: str, abstract: str) -> KeyWords:
    written = _WORD.findall(f"{title}. " * _TITLE_WEIGHT + abstract)
    words = list(map(_key, written))
    return KeyWords(written, words, Counter(filter(None, words)))


@lru_cache(maxsize=50_000)
def _key(spelling: str) -> str:
    word = next(iter(search_words.singular(spelling).split()), "")
    is_too_short = len(word) < 3 and not (len(word) == 2 and spelling.isupper())
    return "" if is_too_short or word in _EMPTY or word.isdecimal() else word
