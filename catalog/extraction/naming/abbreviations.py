"""Pairs of a short name and its long form: "Wasserstein Policy Regularization (WPR)" and the reverse."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from catalog.extraction.naming.cues import CLASS_OF, CONNECTORS, FUNCTION_WORDS
from catalog.extraction.naming.name_tokens import EDGE, Tokens
from catalog.extraction.token_batch import places_of

MAX_LONG_FORM = 14  # tokens
_LETTERS = re.compile(r"[^\W\d_]+")
_QUOTES = frozenset("\"“”'‘’")


@dataclass(frozen=True, slots=True)
class Definition:
    short: range
    long: range
    whole: range  # both, with the brackets


def find_definitions(tokens: Tokens) -> Iterator[Definition]:
    words = tokens.words
    for opening in places_of("(", words) if "(" in tokens.text else ():
        ahead = words[opening + 1 : opening + MAX_LONG_FORM + 2]
        if ")" not in ahead or EDGE in ahead[: ahead.index(")")]:
            continue
        inside = range(opening + 1, opening + 1 + ahead.index(")"))
        if inside and (found := _short_in_brackets(tokens, inside) or _long_in_brackets(tokens, inside)):
            yield found


def abbreviates(short: str, long: str) -> bool:
    """Whether the letters of the short name come, in order, from the long one, and most of its words give one."""
    letters, words = _letters(short), _content_words(long)
    if len(words) < 2 or len(letters) < 2:
        return False
    return _shared(letters, _letters(long)) == len(letters) and _shared(letters, _initials(words)) >= 0.65 * len(words)


def _short_in_brackets(tokens: Tokens, inside: range) -> Definition | None:
    words = tokens.words
    first = inside.start
    while first < inside.stop - 1 and (CLASS_OF.get(words[first]) == "CALL" or words[first] in ("as", "or", "to")):
        first += 1
    stop = next((i for i in range(first, inside.stop) if words[i] in ",;"), inside.stop)
    if not 0 < stop - first <= 2 or not all(word[0].isalnum() for word in words[first:stop]):
        return None
    short = tokens.written(first, stop)
    letters = _letters(short)
    if short.islower() or not letters or len(letters) > 20 or (stop - first == 2 and words[first].istitle()):
        return None
    end = inside.start - 1 - (words[inside.start - 2] in _QUOTES)
    fits = [(_fit(letters, tokens, start, end), start) for start in _possible_starts(words, end)]
    fit, start = max(fits, default=(0.0, 0))
    if fit < 0.55 or _letters(tokens.written(start, end)) == letters:
        return None
    return Definition(range(first, stop), range(start, end), range(start, inside.stop + 1))


def _possible_starts(words: list[str], end: int) -> Iterator[int]:
    for start in range(end - 1, max(end - MAX_LONG_FORM, 0), -1):
        word = words[start]
        if word[0].isalnum():
            if CLASS_OF.get(word) in ("PROPOSE", "CALL"):
                return
            if word not in FUNCTION_WORDS and (words[start - 1] != EDGE or word.lower() not in FUNCTION_WORDS):
                yield start
        elif start == end - 1 or not (word == "'s" or _parts_capitalised_list(words, start)):
            return


def _parts_capitalised_list(words: list[str], at: int) -> bool:
    """As the commas do in "Plan, Act, and Check (PAC)"."""
    return words[at] in ",/" and words[at - 1][0].isupper() and (words[at + 1] == "and" or not words[at + 1].islower())


def _fit(letters: str, tokens: Tokens, start: int, end: int) -> float:
    """About 1 for a long form whose initials spell the letters."""
    long = tokens.written(start, end)
    words = _content_words(long)
    if not words or len(words) > len(letters) + 3:
        return 0.0
    capitalised = CONNECTORS.issuperset([word for word in tokens.words[start:end] if word.islower()])
    if not capitalised and words[0][0] != letters[0]:
        return 0.0
    by_initials = _shared(letters, _initials(words))
    covered = _shared(letters, _letters(long)) / len(letters)
    whole_run = capitalised and not tokens.words[start - 1][0].isupper()
    bonus = 0.1 * (words[0][0] == letters[0]) + 0.15 * whole_run + 0.02 * by_initials
    return covered**2 * (0.3 + 0.7 * by_initials / len(words)) * (len(words) > 1 or len(letters) < 5) + bonus


def _long_in_brackets(tokens: Tokens, inside: range) -> Definition | None:
    at = inside.start - 2
    short = tokens.words[at]
    letters = _letters(short)
    if short.islower() or not 1 < len(letters) <= 20 or tokens.lower[inside.start] in ("e.g.", "i.e."):
        return None
    long = tokens.written(inside.start, inside.stop)
    words = _content_words(long)
    if len(words) < 2 or "%" in long or _shared(letters, _initials(words)) < 0.4 * len(words):
        return None
    if _shared(letters, _letters(long)) < 0.8 * len(letters) or ("," in long and not abbreviates(short, long)):
        return None
    return Definition(range(at, at + 1), inside, range(at, inside.stop + 1))


def _letters(text: str) -> str:
    return "".join(_LETTERS.findall(text.lower()))


def _content_words(text: str) -> list[str]:
    return [word for word in _LETTERS.findall(text.lower()) if word not in CONNECTORS]


def _initials(words: list[str]) -> str:
    return "".join([word[0] for word in words])


def _shared(short: str, long: str) -> int:
    """The length of the longest common subsequence, by the bit-vector method."""
    places: dict[str, int] = {}
    for place, letter in enumerate(short):
        places[letter] = places.get(letter, 0) | 1 << place
    unmatched = everything = (1 << len(short)) - 1
    for letter in long:
        if matches := unmatched & places.get(letter, 0):
            unmatched = ((unmatched + matches) | (unmatched - matches)) & everything
    return len(short) - unmatched.bit_count()
