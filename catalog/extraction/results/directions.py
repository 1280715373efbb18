"""Whether a changed quantity rose or fell, be that good or bad."""

import re
from collections.abc import Iterator
from typing import Literal

from catalog.extraction.results import lexicon
from catalog.extraction.results.figures import Figure
from catalog.extraction.results.lexicon import TokenTag, inflected, word_set
from catalog.extraction.results.passage import NOUN_TAGS, Passage

Direction = Literal["up", "down"]
Wording = Literal["up", "down", "better", "worse"]

_WORDINGS: dict[str, Wording] = {
    **dict.fromkeys(
        inflected("increase raise lift elevate rise extend double accelerate expand grow climb soar amplify add")
        | word_set("higher more greater larger longer faster speedup speedups speed-up speed-ups acceleration uplift")
        | word_set("surge jump speeds speeding quicker additional extra ↑"),
        "up",
    ),
    **dict.fromkeys(
        inflected("reduce cut decrease lower save shrink shorten slash drop narrow eliminate decline fall prune remove")
        | word_set("fewer less smaller shorter cheaper lighter reduction reductions savings fell ↓"),
        "down",
    ),
    **dict.fromkeys(
        lexicon.BEATING
        | inflected("improve boost enhance gain advance")
        | word_set("better superior stronger improvement improvements enhancement enhancements advantage margin"),
        "better",
    ),
    **dict.fromkeys(
        lexicon.TRAILING | inflected("degrade sacrifice") | word_set("worse degradation deterioration behind"), "worse"
    ),
}
_PHRASE = NOUN_TAGS | {TokenTag.FILLER, TokenTag.MORE, TokenTag.BENCHMARK}
_LOWER_IS_BETTER = re.compile(
    r"error|\bloss|cost|latenc|memory|\btime|runtime|overhead|perplex|\b(?:\w?f[iv]d|ppl|\w?r?mse|ma[ep]e?|[wc]er|ece)\b"
)


def find_direction(passage: Passage, figure: Figure, metric: str | None) -> Direction | None:
    quantity = figure.quantity
    if quantity.sign in ("+", "-", "−"):
        return "up" if quantity.sign == "+" else "down"
    wording = next(_wordings(passage, figure), None)
    if wording == "better" or wording == "worse":
        is_cost = quantity.unit != "x" and bool(_LOWER_IS_BETTER.search((metric or "").lower()))
        return "up" if (wording == "better") != is_cost else "down"
    return wording


def _wordings(passage: Passage, figure: Figure) -> Iterator[Wording]:
    """The words of change that may govern a number, the likeliest first."""
    tail = passage.after_brackets(figure.last + 1)
    after = range(tail, passage.skip(tail, 1, _PHRASE) + 1)
    for index in (*after[:-1], *range(figure.first - 1, -1, -1)):
        if not passage[index].name and (wording := _WORDINGS.get(passage[index].word)):
            yield wording
