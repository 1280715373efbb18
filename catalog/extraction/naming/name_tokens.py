"""A text as tokens, cut so that names such as "GPT-4.1", "AIME'24" and "Hyper++" stay whole."""

import re
from bisect import bisect_right
from collections.abc import Callable, Iterable, Iterator, Sequence, Set
from itertools import accumulate, compress, count, pairwise
from typing import TypeVar

from catalog.extraction.findings import Span
from catalog.extraction.memo import by_word
from catalog.extraction.token_batch import TokenBatch

T = TypeVar("T")

EDGE = "¶"  # stands before and after every sentence
MAX_TOKEN = 48

_PART = rf"[^\W_]{{1,{MAX_TOKEN}}}"
_JOINT = r"[-‐‑–_^&@×∞]|-?['’](?=\d\d)|\.(?=\d)|(?<=\d)\+(?=[A-Z]\b)|(?<=\bDr)\.(?=[A-Z])"
_SIGN = r"\^?(?:\+{1,3}|(?<=[A-Z^])\*)(?!\w)"  # as in "UNet++" and "A*"
_TOKEN = re.compile(rf"https?://\S+|['’]s\b|e\.g\.|i\.e\.|∞?{_PART}(?:(?:{_JOINT}){_PART}){{0,7}}(?:{_SIGN})?|\S")
_SHAPE_RUN = re.compile(r"(.)\1+")


class Tokens:
    """Parallel lists, since a Python object for each token would cost more than all the rest."""

    def __init__(self, text: str, sentences: Iterable[Span], within: tuple[TokenBatch, int] | None = None) -> None:
        """`within` is for `tokenize_all`: a batch, and the number in it of this text's first piece."""
        self.text = text
        self._spans = list(sentences)
        self._batch, piece = within or (TokenBatch(_pieces(text, self._spans), split), 0)
        bounds = self._batch.bounds[piece : piece + len(self._spans) + 2]
        self._own = slice(bounds[0], bounds[-1])
        self._firsts = [bound - bounds[0] for bound in bounds[1:]]
        self._starts: dict[int, list[int]] = {}
        self.sentences = [range(first, following - 1) for first, following in pairwise(self._firsts)]
        self.words = self.each(str)
        self.lower = self.each(str.lower)

    def each(self, function: Callable[[str], T]) -> list[T]:
        """Its value for every token."""
        return self._batch.each(function)[self._own]

    def places_of(self, wanted: Set[str]) -> Iterator[int]:
        """Where any of these lower-case words stands."""
        return compress(count(), map(wanted.__contains__, self.lower if wanted else ()))

    def span(self, first: int, stop: int) -> Span:
        start = self._start(first)
        return start, (start if stop - first == 1 else self._start(stop - 1)) + len(self.words[stop - 1])

    def written(self, first: int, stop: int) -> str:
        if stop - first == 1:
            return self.words[first]
        start, end = self.span(first, stop)
        return self.text[start:end]

    def _start(self, place: int) -> int:
        """Worked out a sentence at a time, since many have no name. An edge ends where the sentence before it does."""
        if (number := bisect_right(self._firsts, place) - 1) < 0:
            return -len(EDGE)
        if number not in self._starts:
            sentence, (at, end) = self.sentences[number], self._spans[number]
            starts = self._starts[number] = []
            for word in self.words[sentence.start : sentence.stop]:
                starts.append(at := self.text.find(word, at))
                at += len(word)
            starts.append(end - len(EDGE))
        return self._starts[number][place - self._firsts[number]]


def tokenize_all(texts: Sequence[str], sentences: Sequence[Sequence[Span]]) -> list[Tokens]:
    pieces = list(map(_pieces, texts, sentences))
    batch = TokenBatch([piece for own in pieces for piece in own], split)
    firsts = accumulate(map(len, pieces), initial=0)
    return [Tokens(text, spans, (batch, first)) for text, spans, first in zip(texts, sentences, firsts, strict=False)]


def _pieces(text: str, sentences: Sequence[Span]) -> list[list[str]]:
    return [[EDGE], *([*text[start:end].split(), EDGE] for start, end in sentences)]


def split(text: str) -> list[str]:
    return [text] if text.isalpha() and len(text) <= MAX_TOKEN else _TOKEN.findall(text)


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
