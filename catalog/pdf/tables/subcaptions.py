"""The captions of a table's parts, such as "(a) Depth"."""

import re

from catalog.pdf.tables.phrases import Phrase, is_value
from catalog.pdf.tables.rules import Rules

_LABEL = re.compile(r"\([a-l]\)|[a-h]\) [A-Z]|Panel [A-H]\b")


def begins_subcaption(phrase: Phrase) -> bool:
    return bool(_LABEL.match(phrase.text))


def find_subcaptions(phrases: list[Phrase], rules: Rules) -> list[list[Phrase]]:
    """The phrases of each."""
    found: list[list[Phrase]] = []
    is_open = False
    for phrase in sorted(phrases, key=lambda phrase: phrase.order):
        if begins_subcaption(phrase):
            found.append([phrase])
            is_open = True
        elif is_open := is_open and _goes_on(found[-1], phrase, rules):
            found[-1].append(phrase)
    return found


def _goes_on(caption: list[Phrase], phrase: Phrase, rules: Rules) -> bool:
    last = caption[-1]
    step = phrase.baseline - last.baseline
    if abs(step) < 0.5 * last.size:
        return phrase.left - last.right < 1.6 * last.size and not is_value(phrase.text)
    is_full = last.right - caption[0].left > 8 * last.size
    is_beneath = 0 < step < 1.4 * last.size and caption[0].left - 3 * last.size < phrase.left < last.right
    return is_full and is_beneath and not rules.across(last.bottom, phrase.middle, phrase.centre)
