"""Finding a quote in a text, also after the text was edited."""

import re
from difflib import SequenceMatcher

from catalog.text.markup import plain_text
from catalog.text.names import fold, words
from catalog.text.sentences import sentence_spans

Span = tuple[int, int]

_MIN_SHARED_WORDS = 0.6
_INSIDE_A_NUMBER = re.compile(r"(?<=\d)[.,]?\d|(?<=\d[.,])\d")
_WORD_OR_SIGN = re.compile(r"[^\W_]+|[%+<>≤≥±]|(?<!\S)-(?=\d)")


def locate(quote: str, text: str, near: int = 0) -> Span | None:
    """The occurrence that starts nearest to `near`. The quote may have been copied with its markup."""
    for wording in filter(None, dict.fromkeys((quote.strip(), plain_text(quote)))):
        spans = [
            found.span() for found in re.finditer(re.escape(wording), text) if not cuts_a_number(found.span(), text)
        ]
        if spans:
            return min(spans, key=lambda span: abs(span[0] - near))
    return None


def cuts_a_number(span: Span, text: str) -> bool:
    """As "79%" does in "3.79%"."""
    return any(_INSIDE_A_NUMBER.match(text, edge) for edge in span)


def locate_reworded(quote: str, text: str) -> Span | None:
    """The sentence that the quote has most likely become."""
    matcher = SequenceMatcher(None, [], words(quote), autojunk=False)
    best, best_ratio = None, _MIN_SHARED_WORDS
    for start, end in sentence_spans(text):
        matcher.set_seq1(words(text[start:end]))
        if matcher.quick_ratio() > best_ratio and (ratio := matcher.ratio()) > best_ratio:
            best, best_ratio = (start, end), ratio
    return best


def wording_around(span: Span, text: str) -> list[str]:
    """The words and signs of the sentences that a span touches, without what differs between two typists."""
    touched = (text[start:end] for start, end in sentence_spans(text) if start < span[1] and end > span[0])
    return _WORD_OR_SIGN.findall(fold(" ".join(touched)).replace("−", "-"))


def is_same_place(first: Span, second: Span) -> bool:
    """Whether half or more of the shorter span lies in the other."""
    shared = min(first[1], second[1]) - max(first[0], second[0])
    return 2 * shared >= max(min(first[1] - first[0], second[1] - second[0]), 1)


def is_same_passage(first: Span, second: Span) -> bool:
    """Whether they share four fifths of the longer. A clause of a sentence can be a claim of its own."""
    shared = min(first[1], second[1]) - max(first[0], second[0])
    return 5 * shared >= 4 * max(first[1] - first[0], second[1] - second[0], 1)
