"""A sentence as the words that the model knows: numbers and names in general form, and its authors as "we"."""

import re

from catalog.extraction.kinds.cues import base_form

# A sentence has shown its kind long before this.
_MAX_CHARACTERS = 1000
_TOKEN = re.compile(r"https?://\S+|\d+(?:[.,]\d+)*(?: ?[%×]|x\b)?|\w+(?:[-‑]\w+)*|[,:;?(=^√≤≥]")
_PAPER = "(?:paper|work|study|article|letter|note|manuscript|survey|thesis|report)"
_HERE = re.compile(rf"\b[Ii]n (?:this|the present) {_PAPER}\b")
_AUTHORS = re.compile(rf"\b(?:[Tt]h(?:is|e|e present) (?:{_PAPER}|authors?)|I)(?= [a-z])")

NAME = "#name"


def tokens_of(sentence: str) -> list[str]:
    sentence = _HERE.sub("here", sentence[:_MAX_CHARACTERS])
    return _TOKEN.findall(_AUTHORS.sub("we", sentence))


def words_of(tokens: list[str]) -> list[str]:
    words = [token if token.islower() and token.isalpha() else _general_form(token) for token in tokens]
    if words and tokens[0].istitle() and tokens[0].replace("-", "").isalpha():
        words[0] = tokens[0].lower()
    for place, word in enumerate(words):
        if word == "we":  # "the paper also proves" reads as "we also prove"
            words[place + 1 : place + 3] = map(base_form, words[place + 1 : place + 3])
    return words


def _general_form(token: str) -> str:
    if token[0].isdigit():
        return "#%" if token[-1] in "%x×" else "#.#" if "." in token else "#"
    if "://" in token:
        return "#url"
    return token.lower() if token.islower() or len(token) == 1 or token in ("We", "Our") else NAME
