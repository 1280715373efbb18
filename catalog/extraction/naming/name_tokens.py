"""A text as tokens, cut so that names such as "GPT-4.1", "AIME'24" and "Hyper++" stay whole."""

import re
from collections.abc import Iterable, Iterator, Set
from itertools import accumulate, compress, count

from catalog.extraction.findings import Span
from catalog.extraction.memo import by_word

EDGE = "¶"  # stands before and after every sentence
MAX_TOKEN = 48

_PART = rf"[^\W_]{{1,{MAX_TOKEN}}}"
_JOINT = r"[-‐‑–_^&@×∞]|-?['’](?=\d\d)|\.(?=\d)|(?<=\d)\+(?=[A-Z]\b)|(?<=\bDr)\.(?=[A-Z])"
_SIGN = r"\^?(?:\+{1,3}|(?<=[A-Z^])\*)(?!\w)"  # as in "UNet++" and "A*"
_TOKEN = re.compile(
    rf"[a-z]{{1,{MAX_TOKEN}}}(?= )|https?://\S+|['’]s\b|e\.g\.|i\.e\."
    rf"|∞?{_PART}(?:(?:{_JOINT}){_PART}){{0,7}}(?:{_SIGN})?|\S"
)
_SPACED_TOKEN = re.compile(rf"\s*(?:{_TOKEN.pattern})")
_SHAPE_RUN = re.compile(r"(.)\1+")


class Tokens:
    """Parallel lists, since a Python object for each token would cost more than all the rest."""

    def __init__(self, text: str, sentences: Iterable[Span]) -> None:
        self.text = text
        self.words = [EDGE]
        self._ends = [0]
        self.sentences: list[range] = []
        for start, end in sentences:
            first = len(self.words)
            # With their spaces the tokens add up to the sentence, so their lengths give their places without the
            # cost of a match object for each.
            spaced = _SPACED_TOKEN.findall(text, start, start + len(text[start:end].rstrip()))
            self.words += map(str.lstrip, spaced)
            self._ends += list(accumulate(map(len, spaced), initial=start))[1:]
            self.sentences.append(range(first, len(self.words)))
            self.words.append(EDGE)
            self._ends.append(end)
        self.lower = list(map(str.lower, self.words))

    def places_of(self, wanted: Set[str]) -> Iterator[int]:
        """Where any of these lower-case words stands."""
        return compress(count(), map(wanted.__contains__, self.lower if wanted else ()))

    def span(self, first: int, stop: int) -> Span:
        return self._ends[first] - len(self.words[first]), self._ends[stop - 1]

    def written(self, first: int, stop: int) -> str:
        start, end = self.span(first, stop)
        return self.text[start:end]


def split(text: str) -> list[str]:
    return _TOKEN.findall(text)


@by_word
def is_coined(word: str) -> bool:
    """Whether spelling alone makes the word a name: "LoRA", "GSM8k" and "t-SNE", but not "Self-Play"."""
    if word.islower() or word.istitle():
        return word[0].isalpha() and (word.endswith(("+", "*")) or any(map(str.isdigit, word)))
    return any(part[1:] != part[1:].lower() for part in word.split("-"))


@by_word
def shape(word: str) -> str:
    """The kinds of its characters: "GSM8k" has the shape "A0a"."""
    classes = ("A" if c.isupper() else "a" if c.isalpha() else "0" if c.isdigit() else c for c in word)
    return _SHAPE_RUN.sub(r"\1", "".join(classes))[:7]
