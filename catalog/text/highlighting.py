"""Where in a text the terms of a query stand, and which segment of it shows them best."""

import re
from bisect import bisect
from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import accumulate, chain

from catalog.text import search_words
from catalog.text.query import NameParts, Term
from catalog.text.quotes import Span

_PIECE = re.compile(
    r"((?:[^\W\d_][-_^](?=\d))?[^\W_\u3040-\u9fff]+(?:[+#]+(?![^\W\d])|\^?[*∗⋆](?![\w*]))?|[\u3040-\u9fff])"
)
_SNIPPET_LENGTH = 260
_LEAD_IN = 70


def hits(text: str, terms: Iterable[Term]) -> list[Span]:
    """In order, without overlaps."""
    if not (runs := [(run, term.is_prefix) for term in terms for run in term.wordings]):
        return []
    letters = text.encode("ascii", "replace").lower().decode()  # of the same length
    unknown = [] if text.isascii() else ["?"]
    if not (runs := [each for each in runs if any(sign in letters for sign in (_sign_of(each[0]), *unknown))]):
        return []
    signs = {*(_sign_of(run) for run, _ in runs), *unknown}
    # Splitting a text into words is slow. For single words, it is enough to split the places where they may stand.
    is_read_whole = "" in signs or any(len(run) > 1 for run, _ in runs)
    segments = [(0, len(text))] if is_read_whole else _between_spaces(letters, signs)
    pieces = [piece for segment in segments for piece in _PIECE.finditer(text, *segment)]
    by_piece = [_words(piece[0]) for piece in pieces]
    words, word_ends = list(chain.from_iterable(by_piece)), list(accumulate(map(len, by_piece)))
    spans = sorted(
        (pieces[bisect(word_ends, at)].start(), pieces[bisect(word_ends, at + len(run) - 1)].end())
        for run, is_prefix in runs
        for at in _places(words, run, is_prefix)
    )
    merged: list[Span] = []
    for start, end in spans:
        if merged and start <= merged[-1][1] + 1:
            merged[-1] = (merged[-1][0], max(end, merged[-1][1]))
        else:
            merged.append((start, end))
    return merged


def named_by(names: Sequence[str], terms: Iterable[Term]) -> list[int]:
    """The places of the names that hold all words of a term, in any order."""
    if not (wanted := [parts for term in terms if term.field in ("", "author") for parts in term.name_readings]):
        return []
    spellings = [(at, spelling) for at, name in enumerate(names) for spelling in search_words.name_spellings(name)]
    everyone = search_words.spelled(" ".join(spelling for _, spelling in spellings))
    wanted = [parts for parts in wanted if parts[0][0] in everyone]

    def holds(name: str, parts: NameParts) -> bool:
        words = search_words.spelled(name).split()
        return all(_places(words, [word], is_prefix) for word, is_prefix in parts)

    return sorted({at for at, spelling in spellings for parts in wanted if holds(spelling, parts)})


def snippet(text: str, spans: list[Span]) -> Span:
    """The segment with most of the different hits, or else the longest. It begins with a sentence if one is near."""

    def shown_from(first: Span) -> tuple[int, int]:
        limit = first[0] + _SNIPPET_LENGTH - _LEAD_IN
        shown = [_words(text[start:end]) for start, end in spans if first[0] <= start < limit]
        return len(set(chain.from_iterable(shown))), max(map(len, shown))

    hit = max(spans[:30], key=shown_from) if len(spans) > 1 else spans[0]
    earliest = max(hit[0] - _LEAD_IN, 0)
    if (full_stop := text.rfind(". ", earliest, hit[0])) >= 0:
        start = full_stop + 2
    else:
        start = earliest and (text.find(" ", earliest, hit[0]) + 1 or hit[0])
    end = start + _SNIPPET_LENGTH
    return start, len(text) if end + 20 > len(text) else max(text.rfind(" ", start, end), hit[1])


def _sign_of(run: list[str]) -> str:
    """Letters that any ASCII text with these words has, or none. A "y" may stand there as "ies"."""
    return max((word.removesuffix("y") for word in run if word.isascii() and word.isalpha()), key=len, default="")


def _between_spaces(text: str, signs: Iterable[str]) -> list[Span]:
    """In order, each segment without a space that holds one of the signs."""
    found = set()
    for sign in signs:
        end = 0
        while (at := text.find(sign, end)) >= 0:
            end = space if (space := text.find(" ", at)) >= 0 else len(text)
            found.add((text.rfind(" ", 0, at) + 1, end))
    return sorted(found)


@lru_cache(maxsize=50_000)
def _words(piece: str) -> list[str]:
    return search_words.singular(piece).split()


def _places(words: list[str], run: list[str], is_prefix: bool) -> list[int]:
    if is_prefix:
        ends = [at for at, word in enumerate(words) if word.startswith(run[-1])]
    else:
        ends = [at for at, word in enumerate(words) if word == run[-1]]
    before = len(run) - 1
    return [end - before for end in ends if end >= before and words[end - before : end] == run[:-1]]
