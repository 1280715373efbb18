"""Following an annotated phrase through changes to its text, by the words on either side of it."""

import re
from itertools import takewhile
from operator import eq
from typing import Any

from catalog.text.markup import plain_text
from catalog.text.quotes import Span

_CONTEXT = 40  # characters on each side
_LEAST_AGREEMENT = 8


def surroundings_of(quote: str, text: str, near: int = 0) -> dict[str, Any]:
    """What tells the occurrence nearest to `near` from the others. Empty if the text lacks the phrase."""
    if not (span := nearest(quote, text, near)):
        return {}
    before, after = text[: span[0]][-_CONTEXT:], text[span[1] :][:_CONTEXT]
    return {"before": before, "after": after, "occurrences": len(_occurrences(quote, text))}


def nearest(quote: str, text: str, near: int = 0) -> Span | None:
    return min(_occurrences(quote, text), key=lambda span: abs(span[0] - near), default=None)


def follow(quote: str, surroundings: dict[str, Any], text: str) -> Span | None:
    """None if the phrase is gone, or if only its twins from elsewhere in the text are left."""
    before, after = surroundings.get("before", ""), surroundings.get("after", "")

    def agreement(span: Span) -> int:
        leading = text[max(span[0] - _CONTEXT, 0) : span[0]]
        return _shared_start(before[::-1], leading[::-1]) + _shared_start(after, text[span[1] :])

    if not (spans := _occurrences(quote, text)):
        return None
    best = max(spans, key=agreement)
    has_lost_some = len(spans) < surroundings.get("occurrences", 0)
    return None if has_lost_some and agreement(best) < _LEAST_AGREEMENT else best


def _shared_start(one: str, other: str) -> int:
    return sum(takewhile(bool, map(eq, one, other)))


def _occurrences(quote: str, text: str) -> list[Span]:
    """Whatever their case and spacing. The phrase may have been pasted with its markup."""
    for words in filter(None, (quote.split(), plain_text(quote).split())):
        pattern = r"\s+".join(map(re.escape, words))
        if spans := [found.span() for found in re.finditer(pattern, text, re.IGNORECASE)]:
            return spans
    return []
