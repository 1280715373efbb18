"""A sentence as the words that the model knows: numbers and names in general form, and its authors as "we"."""

import re
from collections.abc import Iterable

from catalog.extraction.kinds.cues import base_form
from catalog.extraction.memo import by_word
from catalog.extraction.token_batch import TokenBatch, places_of

NAME = "#name"

# A sentence has shown its kind long before this.
_MAX_CHARACTERS = 1000
_TOKEN = re.compile(r"https?://\S+|\d+(?:[.,]\d+)*(?: ?[%×]|x\b)?|\w+(?:[-‑]\w+)*|[,:;?(=^√≤≥©]")
_PAPER = "(?:paper|work|study|article|letter|note|manuscript|survey|thesis|report)"
_HERE = re.compile(rf"[Ii](?<!\w.)n (?:this|the present) {_PAPER}\b")
_AUTHORS = re.compile(
    rf"\b(?:[Tt]h(?:is|e|e present) (?:{_PAPER}|authors?|researchers)"
    # "It also proposes" and "They find" continue from "the paper" and "the authors".
    r"|^(?:It|They)(?=(?: also| then| further)? (?:propose|present|find|prove|conclude|argue|report|stud(?:y|ie))s?\b)"
    r"|I)(?= [a-z])"
)
# A pattern that opens with a fixed letter is searched for many times faster than those two.
_THE_PAPER = re.compile(rf"h(?:is|e|e present) (?:{_PAPER}|author|researcher)")
_HEADING = re.compile(r"(?:BACKGROUND|OBJECTIVE|PURPOSE|AIM|METHOD|RESULT|FINDING|CONCLUSION)S?\b:?")


def tokens_of(sentence: str) -> list[str]:
    return _TOKEN.findall(_reworded(sentence))


def words_of(tokens: list[str]) -> list[str]:
    return _in_context(tokens, list(map(_general_form, tokens)))


def tokens_and_words(sentences: Iterable[str]) -> tuple[list[list[str]], list[list[str]]]:
    """What `tokens_of` and `words_of` give for each, in less time."""
    chunks = [[each] if " %" in each or " ×" in each else each.split() for each in map(_reworded, sentences)]
    batch = TokenBatch(chunks, lambda chunk: (chunk,) if chunk.isalpha() else _TOKEN.findall(chunk))
    tokens = batch.by_text(str)
    return tokens, list(map(_in_context, tokens, batch.by_text(_general_form)))


def _reworded(sentence: str) -> str:
    sentence = sentence[:_MAX_CHARACTERS].lstrip()
    if heading := _HEADING.match(sentence):
        sentence = f"{heading[0].rstrip(':').title()}:{sentence[heading.end() :]}"
    if speaks_of_paper := _THE_PAPER.search(sentence):
        sentence = _HERE.sub("here", sentence)
    if (speaks_of_paper and _THE_PAPER.search(sentence)) or "I " in sentence or sentence.startswith(("It", "They")):
        sentence = _AUTHORS.sub("we", sentence)
    return sentence


def _in_context(tokens: list[str], words: list[str]) -> list[str]:
    if words and tokens[0].istitle() and tokens[0].replace("-", "").isalpha():
        words[0] = tokens[0].lower()
    for place in places_of("we", words):  # "the paper also proves" reads as "we also prove"
        words[place + 1 : place + 3] = map(base_form, words[place + 1 : place + 3])
    return words


@by_word
def _general_form(token: str) -> str:
    if token[0].isdigit():
        return "#%" if token[-1] in "%x×" else "#.#" if "." in token else "#"
    if "://" in token:
        return "#url"
    return token.lower() if token.islower() or len(token) == 1 or token in ("We", "Our") else NAME
