"""Whether a changed quantity rose or fell, be that good or bad."""

import re
from collections.abc import Iterable, Iterator
from typing import Literal

from catalog.extraction.results import lexicon
from catalog.extraction.results.figures import Figure, lead_in
from catalog.extraction.results.lexicon import TokenTag, inflected, word_set
from catalog.extraction.results.passage import NOUN_TAGS, Passage
from catalog.extraction.results.shares import is_difference, is_share
from catalog.extraction.vocabulary import KnownMetric

Direction = Literal["up", "down"]
_Wording = Literal["up", "down", "better", "worse"]

_WORDINGS: dict[str, _Wording] = {
    **dict.fromkeys(
        inflected("increase raise lift elevate rise extend double accelerate expand grow climb soar amplify add")
        | word_set("higher more greater larger longer faster speedup speedups speed-up speed-ups acceleration uplift")
        | word_set("surge jump speeds speeding quicker additional extra ↑"),
        "up",
    ),
    **dict.fromkeys(
        inflected("reduce cut decrease lower save shrink shorten slash drop narrow eliminate decline fall prune remove")
        | inflected("compress skip discard")
        | word_set("fewer less smaller shorter cheaper lighter narrower reduction reductions savings fell ↓"),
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
# These say which way only where nothing else in the phrase does: "2% overhead", but "2% less overhead".
_NOUNS: dict[str, _Wording] = {"overhead": "up", "loss": "worse", "slowdown": "down"}
_PHRASE = NOUN_TAGS | {TokenTag.FILLER, TokenTag.MORE, TokenTag.BENCHMARK}
_COSTS = re.compile(r"\b(?:errors?|loss|costs?|latenc\w+|memory|(?:run)?time|overhead|perplexity|distance|regret)\b")
_MERITS = re.compile(r"efficien|accura|perform|quality|reduction|saving|speed|throughput")
_SHARES_NOUN = re.compile(r"(?:on average )?(?:and|or) (?:on average|up to|at most|at least) N\b")
_WORD = re.compile(r"[\w-]+")


class DirectionReader:
    def __init__(self, metrics: Iterable[KnownMetric]) -> None:
        self.lower_is_better = {
            spelling
            for metric in metrics
            if metric.higher_is_better is False
            for spelling in (metric.name, *metric.aliases)
        }

    def direction(self, passage: Passage, figure: Figure, metric: str | None) -> Direction | None:
        quantity = figure.quantity
        is_factor = quantity.unit == "x"
        if quantity.sign in ("+", "-", "−") and passage[figure.index - 1].tag is not TokenTag.NUMBER:
            is_praise = "gain" in passage.words(0, figure.first) or "improv" in passage.words(0, figure.first)
            if quantity.sign == "+" and is_praise and self.is_cost(metric or ""):
                return None  # a gain of +5% in error may mean either
            return "up" if quantity.sign == "+" else "down"
        is_gap = passage[lead_in(passage, figure.first)].word == "within"
        if is_share(passage, figure) and (is_gap or not is_difference(passage, figure)):
            return "down" if quantity.value < 100 else "up"
        wording = next(_wordings(passage, figure), None)
        if wording == "better" or wording == "worse":
            is_cost = self.is_cost(metric or "")
            return "up" if (wording == "better") != is_cost else "down"
        return wording or ("up" if is_factor and quantity.value > 1 else None)

    def is_cost(self, metric: str) -> bool:
        if metric in self.lower_is_better:
            return True
        names_cost = _COSTS.search(metric.lower()) or any(
            word in self.lower_is_better for word in _WORD.findall(metric) if not word.islower()
        )
        return bool(names_cost) and not _MERITS.search(metric.lower())


def _wordings(passage: Passage, figure: Figure) -> Iterator[_Wording]:
    """The words of change that may govern a number, the likeliest first."""
    lead = lead_in(passage, figure.first)
    if passage[lead].word != "by":
        yield from _wordings_after(passage, passage.after_brackets(figure.last + 1))
        if _SHARES_NOUN.match(passage.words(figure.last + 1, figure.last + 6)):
            number = next(index for index in passage.indices(TokenTag.NUMBER) if index > figure.last)
            yield from _wordings_after(passage, number + 1)
    if passage[lead].word == "of" and passage[lead - 1].word in ("overhead", "slowdown"):
        yield _NOUNS[passage[lead - 1].word]
    if figure.leader:
        yield from _wordings(passage, figure.leader)
    earlier = [index for index in range(figure.first - 1, -1, -1) if _wording_at(passage, index)]
    if passage[lead].word == "by":  # "reduces the gain by 3%"
        earlier.sort(key=lambda index: passage[index].tag not in (TokenTag.VERB, TokenTag.MORE))
    later = range(figure.last + 1, figure.stop)
    near = [index for index in earlier if index >= figure.start]
    far = earlier if figure.quantity.unit != "x" else []
    yield from filter(None, (_wording_at(passage, index) for index in (*near, *later, *far)))


def _wordings_after(passage: Passage, start: int) -> Iterator[_Wording]:
    start += passage[start].word == "of"
    phrase = range(start, passage.skip(start, 1, _PHRASE | {TokenTag.GAIN}))
    yield from filter(None, (_wording_at(passage, index) for index in phrase))
    if passage[phrase.stop].word in ("improved", "reduced", "increased", "↑", "↓"):
        yield _WORDINGS[passage[phrase.stop].word]
    if phrase and passage[start - 1].word != "of" and (wording := _NOUNS.get(passage[phrase[-1]].word)):
        yield wording


def _wording_at(passage: Passage, index: int) -> _Wording | None:
    token = passage[index]
    is_bound = passage[index + 1].word == "than" and passage[index + 2].quantity
    if token.name or is_bound or "without" in passage.words(index - 3, index):
        return None
    if token.word == "speed" and passage[index + 1].word == "up":
        return "up"
    return _WORDINGS.get(token.word)
