"""How a candidate stands among the others once each has been judged alone, and against the title.

A name listed beside benchmarks is one too, and a name announced after the main method is mostly a part of it.
"""

import re
from collections.abc import Iterable, Sequence
from itertools import accumulate, pairwise
from math import log

from catalog.extraction.naming.candidates import NameCandidate
from catalog.extraction.naming.model import INTRODUCED, METHOD, NOTHING, USED, Probabilities
from catalog.extraction.naming.name_tokens import Tokens
from catalog.text.names import name_key

MAX_TITLE = 300
_MAX_GAP = 8  # tokens between two members of a list
_LIST_GAP = re.compile(r" ?(?:\([^()]*\) ?)?(?:,|/|,? ?(?:and|or|&)(?: the)?) ?")
_STEM = re.compile(r"[A-Z]?[a-z]{2,}|[A-Z]{2,}(?![a-z])")


def describe_standing(
    tokens: Tokens, candidates: Sequence[NameCandidate], probabilities: Probabilities, title: str
) -> list[list[float]]:
    """One row of numbers for each candidate."""
    columns = (
        _own(candidates, probabilities),
        _competitors(candidates, probabilities),
        _best_of(_overlapping(candidates), probabilities),
        _best_of(_listed_beside(tokens, candidates), probabilities),
        _best_of(_namesakes(candidates, probabilities), probabilities),
        _against_title(candidates, title[:MAX_TITLE]),
    )
    return [[value for part in parts for value in part] for parts in zip(*columns, strict=True)]


def _own(candidates: Sequence[NameCandidate], probabilities: Probabilities) -> Iterable[list[float]]:
    for candidate, own in zip(candidates, probabilities, strict=True):
        yield [
            *own,
            *(log(probability + 1e-4) / 4 for probability in own),
            min(len(candidate.mentions), 5) / 5,
            bool(candidate.long_form),
            bool(candidate.known),
            " " in candidate.written,
        ]


def _competitors(candidates: Sequence[NameCandidate], probabilities: Probabilities) -> Iterable[list[float]]:
    """The strongest claim, before and after each candidate, to be what the paper introduces."""
    method = [own[METHOD] for own in probabilities]
    repeated = [probability * min(len(c.mentions), 5) / 5 for c, probability in zip(candidates, method, strict=True)]
    claims = (method, repeated, [own[INTRODUCED] for own in probabilities], [own[USED] for own in probabilities])
    before = [list(accumulate(claim, max, initial=0.0)) for claim in claims]
    after = [list(accumulate(reversed(claim), max, initial=0.0))[::-1] for claim in claims]
    for i in range(len(candidates)):
        best_other = max(before[0][i], after[0][i + 1])
        yield [*(best[i] for best in before), *(best[i + 1] for best in after), best_other, method[i] > best_other]


def _best_of(related: list[set[int]], probabilities: Probabilities) -> Iterable[list[float]]:
    for i, others in enumerate(related):
        theirs = [probabilities[other] for other in others if other != i]
        yield (
            [max(own[kind] for own in theirs) for kind in (NOTHING, METHOD, USED, INTRODUCED)] if theirs else [0.0] * 4
        )


def _overlapping(candidates: Sequence[NameCandidate]) -> list[set[int]]:
    covering: dict[int, list[int]] = {}
    for i, candidate in enumerate(candidates):
        for mention in candidate.mentions:
            for token in range(mention.first, mention.stop):
                covering.setdefault(token, []).append(i)
    return [{i for m in c.mentions for token in range(m.first, m.stop) for i in covering[token]} for c in candidates]


def _listed_beside(tokens: Tokens, candidates: Sequence[NameCandidate]) -> list[set[int]]:
    places = sorted(
        (mention.outer.start, mention.outer.stop, i)
        for i, candidate in enumerate(candidates)
        for mention in candidate.mentions
        if mention.source in ("run", "defined")
    )
    beside: list[set[int]] = [set() for _ in candidates]
    for (_, stop, left), (first, _, right) in pairwise(places):
        if 0 < first - stop <= _MAX_GAP and _LIST_GAP.fullmatch(tokens.written(stop, first)):
            beside[left].add(right)
            beside[right].add(left)
    return beside


def _namesakes(candidates: Sequence[NameCandidate], probabilities: Probabilities) -> list[set[int]]:
    """The likeliest name that opens or ends as each does: "Orca" for "Orca-Lite"."""
    stems = [(found[0], found[-1]) if (found := _STEM.findall(c.written)) else () for c in candidates]
    likeliest: dict[str, int] = {}
    for i in sorted(range(len(candidates)), key=lambda i: probabilities[i][NOTHING]):
        for stem in stems[i]:
            likeliest.setdefault(stem, i)
    return [{likeliest[stem] for stem in own} for own in stems]


def _against_title(candidates: Sequence[NameCandidate], title: str) -> Iterable[list[float]]:
    whole, head = name_key(title), name_key(title.partition(":")[0])
    names = [{candidate.key, name_key(candidate.long_form)} - {""} for candidate in candidates]
    head_is_named = any(head in own for own in names)
    for own in names:
        in_title = any(len(key) > 3 and key in whole for key in own)
        yield [head in own, head_is_named and head not in own, in_title, bool(title) and not in_title]
