"""Whether a number is a maximum, a minimum, a rough figure or an average."""

import re
from collections.abc import Sequence

from catalog.extraction.findings import Bound
from catalog.extraction.results.figures import Figure
from catalog.extraction.results.lexicon import TokenTag
from catalog.extraction.results.passage import Passage

_ROUGHLY = r"about|around|approximate(?:ly)?|approx \.|nearly|roughly|almost|close to|near|approach(?:ing)?|[~∼～≈]"
_WORDING: dict[Bound, str] = {
    "up to": (
        r"up ?to|as (?:much|high|large|many) as|at most"
        r"|(?:max|maximum|maximal|peaks?)(?: \S+){0,3} (?:of|at|was|is|reach\w*)"
    ),
    "under": r"(?:less|fewer|lower|no more) than|under|below|within|<|≤",
    "at least": r"over|(?:more|greater|higher|better) than|at least|exceed\w*|surpass\w*|above|beyond|>|≥",
    "about": f"{_ROUGHLY}|near -|estimated",
}
_BEFORE = {bound: re.compile(rf"(?:^| )(?:{words})(?: (?:an?|the|{_ROUGHLY}))*$") for bound, words in _WORDING.items()}
_AVERAGE_BEFORE = re.compile(r"\b(?:average|averaging|averages|avg|(?<!harmonic )mean(?! \w+ error))\b")
_AVERAGE_AFTER = re.compile(r"^(?:[^,(]* )?(?:on average|averaged)\b|^(?:\S+ )?(?:average|mean|avg)\b")
_NOBODY = re.compile(r"\b(?:none|no (?:\S+ ){0,2}(?:models?|llms?|methods?|systems?|agents?)|(?:fail|struggle)s? to)\b")


def find_bounds(passage: Passage, figures: Sequence[Figure]) -> list[Bound | None]:
    bounds: list[Bound | None] = []
    for place, figure in enumerate(figures):
        bound = _stated(passage, figure.index)
        if bound is None and not figure.role:
            bound = _stated(passage, figure.first)
        if bound == "at least" and _NOBODY.search(passage.words(figure.start, figure.index)):
            bound = "under"
        if bound is None and _is_average(passage, figure):
            bound = "average"
        if bound is None and place and bounds[-1] in ("up to", "at least", "under", "average"):
            bound = bounds[-1] if _continues(passage, figures[place - 1], figure, bounds[-1]) else None
        bounds.append(bound)
    return bounds


def _stated(passage: Passage, index: int) -> Bound | None:
    before = passage.words(index - 6, index)
    stated = next((bound for bound, pattern in _BEFORE.items() if pattern.search(before)), None)
    return stated or ("at least" if passage[index + 1].word == "+" else None)


def _is_average(passage: Passage, figure: Figure) -> bool:
    start = max(figure.start, figure.first - 8)
    if passage[figure.index].depth:
        start = max(start, passage.opening_bracket(figure.index))
    before = passage.words(start, figure.first).rpartition(" , ")[2]
    after = passage.words(figure.last + 1, min(figure.stop, figure.last + 9))
    opens_with_average = passage.words(0, 3) == "on average ," and figure.start == 0
    return bool(opens_with_average or _AVERAGE_BEFORE.search(before) or _AVERAGE_AFTER.search(after))


def _continues(passage: Passage, earlier: Figure, figure: Figure, bound: Bound | None) -> bool:
    """In "up to 3% on A and 5% on B", the bound holds for both."""
    if earlier.is_change != figure.is_change or any(
        token.tag is TokenTag.VERB and token.word not in ("using", "compared")
        for token in passage.tokens[earlier.index : figure.index]
    ):
        return False
    before = passage[figure.first - 1].word
    if bound in ("at least", "under") and earlier.quantity.unit != figure.quantity.unit:
        return False
    if before in ("a", "an"):
        return False
    return before in ("and", ",") or (
        bound == "average" and before == "of" and passage[figure.first - 2].tag is TokenTag.GAIN
    )
