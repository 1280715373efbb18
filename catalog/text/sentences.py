"""Splitting plain text into sentences."""

import re

_SENTENCE_END = re.compile(r"""[.?!]["”’')\]]{0,3}(?P<gap> ?)(?=\S)""")
_ABBREVIATION = re.compile(
    r"(?:(?<![\w-])(?:e\.g|i\.e|vs|v\.s|cf|viz|al|figs?|eqs?|sec|approx|resp|incl|avg|w\.r\.t|a\.k\.a|i\.i\.d|dr|prof|st|U\.S)"
    r"|(?-i:(?:^|[ (])[A-Z]\. ?[A-Z]))$",
    re.IGNORECASE,
)
_LIST_NUMBER = re.compile(r"(?:^|[:;.] )\d$")
# A capital, a name such as mR3 or t-SNE, a number, or a list marker.
_SENTENCE_START = re.compile(r"""["“‘(\[]?(?:[^\W\d_a-z]|[a-z]{1,6}-?[A-Z0-9]|\d)|\(?[ivx]{1,3}\) [A-Z]|[•-] """)
_MISSING_SPACE = re.compile(r"(?<=[a-z)]{2})\.(?:We|The|This|In|To|Our|However|Experiments|Extensive|These|It)[ ,]")


def sentence_spans(text: str) -> list[tuple[int, int]]:
    """The start and end of each sentence of a text from `markup.plain_text`."""
    spans, start = [], 0
    for end in _SENTENCE_END.finditer(text):
        if _ends_sentence(text, end):
            spans.append((start, end.start("gap")))
            start = end.end()
    if text[start:].strip():
        spans.append((start, len(text)))
    return spans


def _ends_sentence(text: str, end: re.Match[str]) -> bool:
    if not end["gap"]:
        return bool(_MISSING_SPACE.match(text, end.start()))
    before = text[max(0, end.start() - 12) : end.start()]
    is_long_word = len(before) >= 7 and before[-7:].isalpha()  # longer than any abbreviation, and quicker to tell
    if end[0][0] == "." and not is_long_word and (_ABBREVIATION.search(before) or _LIST_NUMBER.search(before)):
        return False
    return bool(_SENTENCE_START.match(text, end.end()))
