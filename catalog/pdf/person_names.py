"""What a person's name looks like in print."""

import re

PARTICLES = frozenset(
    "van von der den de del della di da das do dos du la le el al ter ten te bin ben ibn af zu y e i".split()  # noqa: SIM905
)
INITIALS = re.compile(r"(?:[^\W\d_a-z]\.?-?(?:[a-z]\.)?){1,4}")
_PART = re.compile(r"(?:[^\W\d_]|[-.’'\u0300-\u036f])+")
_SMALL_WORDS = frozenset({"for", "of", "the", "with", "from", "via", "using", "towards"})


def is_name(text: str) -> bool:
    """Given names or initials, and a family name."""
    parts = text.split()
    return 2 <= len(parts) <= 6 and all(map(is_name_part, parts)) and parts[-1] not in PARTICLES and len(text) < 60


def is_name_part(word: str) -> bool:
    if word in PARTICLES:
        return True
    return bool(_PART.fullmatch(word)) and not word.islower() and word.lower() not in _SMALL_WORDS
