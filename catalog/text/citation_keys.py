"""What a citation key is made of."""

import re

from catalog.text.names import words

MAX_LENGTH = 200
# What BibTeX takes for a key, and LaTeX within \cite. To TeX, ^^ spells any character.
PATTERN = rf'\A(?!.*\^\^)[^\s\x00-\x1f\x7f-\x9f\ud800-\udfff,{{}}\\%#~"]{{1,{MAX_LENGTH}}}\Z'
_KEY = re.compile(PATTERN)

_SPELLED_OUT = str.maketrans({"ø": "o", "ł": "l", "đ": "d", "ð": "d", "ı": "i", "æ": "ae", "œ": "oe", "þ": "th"})
_SMALL_WORDS = frozenset(
    {"a", "an", "the", "on", "of", "in", "to", "for", "from", "with", "and", "or", "at", "by", "is", "are", "do"}
    | {"does", "can", "how", "what", "when", "why", "we", "toward", "towards"}
)
_MAX_PART_LENGTH = 24


def fault_in(key: str) -> str:
    """Empty if it can be a key."""
    if len(key.lower()) > MAX_LENGTH:  # which can be longer than the key
        return f"a key has at most {MAX_LENGTH} characters"
    if not (_KEY.match(key) and key.isprintable()):
        return 'LaTeX cannot cite a key with a space, a comma or any of { } \\ % # ~ " ^^'
    return ""


def stem(family_name: str, year: int | None, plain_title: str) -> str:
    """Such as "quill2026lantern". What is unknown is left out, and with a year alone it is empty."""
    family = "".join(_ascii_words(family_name))[:_MAX_PART_LENGTH]
    telling = (word for word in _ascii_words(plain_title) if word not in _SMALL_WORDS and not word.isdigit())
    word = next(telling, "")[:_MAX_PART_LENGTH]
    return f"{family}{year or ''}{word}" if family else f"{word}{year or ''}" if word else ""


def _ascii_words(text: str) -> list[str]:
    found = words(text)
    if text.isascii():
        return found
    return list(filter(None, (word.translate(_SPELLED_OUT).encode("ascii", "ignore").decode() for word in found)))
