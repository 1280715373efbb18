"""The phrases of a sentence that could say what was measured."""

import re
from collections.abc import Iterator

from catalog.extraction.results import lexicon
from catalog.extraction.results.lexicon import TokenTag, word_set
from catalog.extraction.results.passage import Listed, Passage

_PARTS = frozenset({TokenTag.WORD, TokenTag.METRIC, TokenTag.NAME, TokenTag.SYSTEM})
_SPEEDS = word_set("faster slower cheaper smaller longer shorter larger")
_AMOUNTS = word_set("number fraction proportion amount percentage")
_NO_METRICS = word_set(
    "benchmark benchmarks dataset datasets experiments experiment results evaluation evaluations terms instance "
    "example setting settings points point factor order orders magnitude analysis percent"
)
_MODEL_NAME = re.compile(r"\d[BM]\b|[a-zA-Z]{3}[ -]?\d\.\d|GPT")
_MAX_WORDS = 4


def find_metric_phrases(passage: Passage) -> list[Listed]:
    def joins(last: int, first: int) -> bool:
        return passage.separates(last, first, lambda token: token.tag is TokenTag.FILLER)

    return passage.lists(list(_runs(passage)), joins)


def metric_text(passage: Passage, phrase: Listed) -> str:
    written = passage.written(phrase.first, phrase.last)
    if phrase.first == 0 and written[1:].islower():
        written = written.lower()
    verb = passage[phrase.first - 1 - (passage[phrase.first - 1].word == "up")]
    is_hastened = verb.word in lexicon.HASTENING and passage[phrase.last].tag is not TokenTag.METRIC
    return f"{written} speedup" if is_hastened else written


def _runs(passage: Passage) -> Iterator[tuple[int, int]]:
    index = 0
    while index < len(passage):
        start = index + (passage[index].word in _SPEEDS)
        end = passage.skip(start, 1, _PARTS)
        if passage[end - 1].word in _AMOUNTS and passage[end].word == "of" and passage[end + 1].tag in _PARTS:
            yield end - 1, min(passage.skip(end + 1, 1, _PARTS) - 1, end + _MAX_WORDS)
            end = passage.skip(end + 1, 1, _PARTS)
        elif end > index:
            metrics = [place for place in range(start, end) if passage[place].tag is TokenTag.METRIC]
            last = metrics[-1] if metrics and passage[end - 1].tag is not TokenTag.WORD else end - 1
            first = max(start if metrics else index, last - _MAX_WORDS + 1)
            while first < last and (passage[first].word == "state-of-the-art" or _owns(passage, first)):
                first += 1
            is_model = passage[last].tag is TokenTag.NAME and _MODEL_NAME.search(passage[last].name)
            if passage[last].tag is not TokenTag.SYSTEM and not is_model and passage[last].word not in _NO_METRICS:
                yield first, last
            elif metrics:
                yield min(first, metrics[-1]), metrics[-1]
        index = max(end, index + 1)


def _owns(passage: Passage, index: int) -> bool:
    return passage.is_possessive(index) or passage[index].word == "sota"
