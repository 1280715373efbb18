"""The setting in which a number was measured: "with 8 shots", "under a fixed budget", "(7B)"."""

import re
from collections.abc import Sequence

from catalog.extraction.results.figures import Figure
from catalog.extraction.results.lexicon import TokenTag, word_set
from catalog.extraction.results.passage import NOUN_TAGS, Passage
from catalog.extraction.results.settings import Settings

_OPENERS = word_set("under when using with without at given after")
_PLACES = word_set("on in for across")
_SETTINGS = word_set(
    "setting settings regime regimes scenario scenarios task tasks split subset set backbone gpu gpus cpu cpus "
    "benchmarks datasets problems questions"
)
_INSIDE = NOUN_TAGS | {TokenTag.FILLER, TokenTag.NUMBER, TokenTag.MORE, TokenTag.BENCHMARK}
_SAYS_NOTHING = re.compile(
    r"\b(?:these|this|our)\b|^(?:when|after) (?:being )?\w+ed$|^when the \w+$|\bnegligible\b|^approx"
    r"|^with(?:out)? .*\b(?:impact|loss|degradation|drop|compromise)\b"
)
_MAX_TOKENS = 10


def full_condition(passage: Passage, figure: Figure, figures: Sequence[Figure], settings: Settings) -> str | None:
    """The phrase that `find_condition` gives, and the number's settings that it does not name."""
    rivals = [other.system for other in figures if other.system and other.role == "theirs"]
    own = [setting for setting in settings.of(figure) if setting.text not in rivals]
    phrase = find_condition(passage, figure, figures) or ""
    if settings.are_misplaced_by(phrase, own) or _SAYS_NOTHING.search(phrase):
        phrase = ""
    named = f"{phrase} {figure.system or ''}"
    return ", ".join(filter(None, [phrase, *(setting.text for setting in own if setting.text not in named)])) or None


def find_condition(passage: Passage, figure: Figure, figures: Sequence[Figure]) -> str | None:
    results = {other.index for other in figures}
    bracket_end = passage.after_brackets(figure.index + 1)
    if 2 < bracket_end - figure.index - 1 <= 5 and not figure.role:
        inside = range(figure.index + 2, bracket_end - 1)
        if not any(index in results or passage[index].tag in (TokenTag.BENCHMARK, TokenTag.METRIC) for index in inside):
            return passage.written(inside[0], inside[-1])
    for index in range(figure.last + 1, figure.stop):
        if passage[index].word in (",", ";", "while", "but", "—", ")"):
            break
        if condition := _condition_at(passage, index, results):
            return None if _opens_list(passage, figure, index, condition) else condition
    opening = 2 if passage[1].word == "," else 0
    return _condition_at(passage, opening, results) if opening < figure.first else None


def _opens_list(passage: Passage, figure: Figure, start: int, condition: str) -> bool:
    """In "3% and 5% on A and B", "on A" is not the second number's."""
    end = passage[start].start + len(condition)
    after = next((index for index in range(start, len(passage)) if passage[index].start >= end), len(passage))
    goes_on = passage[after].word in (",", "and", "/") and passage[after + 1].tag in (TokenTag.NAME, TokenTag.NUMBER)
    return goes_on and figure.series.count > 1 and figure.series.place > 0


def _condition_at(passage: Passage, start: int, results: set[int]) -> str | None:
    opener = passage[start].word
    if (opener not in _OPENERS and opener not in _PLACES) or passage[start - 1].word in ("compared", "par"):
        return None
    end = start + 1
    while passage[end].tag in _INSIDE or _joins(passage, end, opener):
        end += 1
    if end == start + 1 or end - start > _MAX_TOKENS or results.intersection(range(start, end + 1)):
        return None
    last = passage[end - 1]
    if last.tag in (TokenTag.FILLER, TokenTag.LINK, TokenTag.GAIN, TokenTag.VERB):
        return None
    if opener in _PLACES:
        names_benchmark = any(token.tag is TokenTag.BENCHMARK for token in passage.tokens[start:end])
        if names_benchmark or not (last.word in _SETTINGS or (last.tag is TokenTag.NAME and opener != "in")):
            return None
    return opener + passage.text[passage[start].end : last.end]


def _joins(passage: Passage, index: int, opener: str) -> bool:
    token = passage[index]
    if opener in ("when", "without", "after") and (token.tag is TokenTag.VERB or token.word in ("to", "with", "on")):
        return passage[index - 1].word == opener or passage[index - 1].tag is TokenTag.VERB
    if token.word == "and":
        return passage[index - 1].tag is passage[index + 1].tag is TokenTag.WORD
    return token.word in ("of", "no") and passage[index + 1].tag in _INSIDE
