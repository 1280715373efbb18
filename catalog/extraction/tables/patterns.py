"""How the lists of words are matched."""

import re


def any_word(alternatives: str) -> re.Pattern[str]:
    """In any case, and not within a longer word. An underscore parts words, as in "dev_F1"."""
    return re.compile(rf"(?<![^\W_])(?:{alternatives})(?![^\W_])", re.IGNORECASE)
