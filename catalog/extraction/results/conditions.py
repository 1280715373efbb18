"""The setting in which a number was measured: "with 8 shots", "under a fixed budget", "(7B)"."""

from collections.abc import Sequence

from catalog.extraction.results.figures import Figure
from catalog.extraction.results.lexicon import TokenTag, word_set
from catalog.extraction.results.passage import NOUN_TAGS, Passage

_OPENERS = word_set("under when using with without at given after")
_PLACES = word_set("on in for across")
_SETTINGS = word_set(
    "setting settings regime regimes scenario scenarios task tasks split subset set backbone gpu gpus cpu cpus "
    "benchmarks datasets problems questions"
)
_INSIDE = NOUN_TAGS | {TokenTag.FILLER, TokenTag.NUMBER, TokenTag.MORE, TokenTag.BENCHMARK}
_MAX_TOKENS = 10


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
            return condition
    opening = 2 if passage[1].word == "," else 0
    return _condition_at(passage, opening, results) if opening < figure.first else None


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
