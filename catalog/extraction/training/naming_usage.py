"""Counting, over unlabelled abstracts, which words are ordinary and how many papers use each name."""

import re
from collections import ChainMap, Counter
from collections.abc import Iterable
from dataclasses import replace

from catalog.extraction.naming.candidates import CandidateFinder
from catalog.extraction.naming.cues import CLASS_OF
from catalog.extraction.naming.known import KnownNames
from catalog.extraction.naming.name_tokens import Tokens
from catalog.extraction.naming.usage import MIN_PAPERS, Usage
from catalog.text.names import name_key
from catalog.text.sentences import sentence_spans

MIN_ORDINARY = 5  # papers that write a word in lower case
MAX_COUNTED_WORDS = 4  # longer names would put segments of other people's sentences into the weights
_LOWER_CASE_WORD = re.compile(r"\b[a-z]+\b")


def count_usage(texts: Iterable[str], known: KnownNames) -> Usage:
    texts = list(texts)
    in_lower_case = Counter(word for text in texts for word in set(_LOWER_CASE_WORD.findall(text)))
    ordinary = frozenset(word for word, count in in_lower_case.items() if count >= MIN_ORDINARY)
    papers, as_data = Counter[str](), Counter[str]()
    for text in texts:
        names = _names_used(text, known, ordinary)
        papers.update(names.keys())
        as_data.update(key for key, is_data in names.items() if is_data)
    common = {key: count for key, count in papers.items() if count >= MIN_PAPERS}
    return Usage(ordinary, common, {key: as_data[key] for key in common})


def without_paper(usage: Usage, text: str, known: KnownNames) -> Usage:
    """The counts as they would be had this abstract not been counted, which is how an unseen one meets them."""
    papers, as_data = {}, {}
    for key, is_data in _names_used(text, known, usage.ordinary_words).items():
        count, data_count = usage.of(key)
        papers[key], as_data[key] = (count - 1, data_count - is_data) if count > MIN_PAPERS else (0, 0)
    return replace(usage, papers=ChainMap(papers, usage.papers), as_data=ChainMap(as_data, usage.as_data))


def _names_used(text: str, known: KnownNames, ordinary: frozenset[str]) -> dict[str, bool]:
    """Each name's key, and whether the words around it are those that surround a data set."""
    tokens = Tokens(text, sentence_spans(text))
    finder = CandidateFinder(tokens, known, ordinary)
    names = {}
    for candidate in finder.find():
        if len(candidate.written.split()) <= MAX_COUNTED_WORDS:
            names[candidate.key] = any(_is_beside_data(tokens, finder.named, m.outer) for m in candidate.mentions)
        if 0 < len(candidate.long_form.split()) <= MAX_COUNTED_WORDS:
            names.setdefault(name_key(candidate.long_form), False)
    return names


def _is_beside_data(tokens: Tokens, named: list[bool], place: range) -> bool:
    words = tokens.lower
    before, after = place.start - 1, place.stop
    while named[before] or words[before] in (",", "and", "the", "(", ":", "as", "such", "including", "e.g."):
        before -= 1
    while named[after] or words[after] in (",", "and"):
        after += 1
    return (
        (words[before] == "on" and words[before - 1] != "based")
        or CLASS_OF.get(words[before]) == "DATA"
        or CLASS_OF.get(words[after]) == "DATA"
    )
