"""A table that is set sideways is read on a page turned to suit it."""

from collections.abc import Iterable

from catalog.pdf.layout import Box
from catalog.pdf.pages import Rule, Word
from catalog.pdf.tables.rules import Rules


def turned(box: Box, angle: int) -> Box:
    """Where the box is once text at that angle stands upright. The opposite angle turns it back."""
    left, top, right, bottom = box
    if angle % 360 == 90:
        return -bottom, left, -top, right
    if angle % 360 == 270:
        return top, -right, bottom, -left
    if angle % 360 == 180:
        return -right, -bottom, -left, -top
    return box


def turned_rules(rules: Iterable[Rule], angle: int) -> Rules:
    return Rules.joined([Rule(*turned(rule, angle)) for rule in rules] if angle else list(rules))


def turned_word(word: Word, angle: int) -> Word:
    left, top, right, bottom = turned((word.left, word.top, word.right, word.bottom), angle)
    style = word.size, word.is_bold, word.is_italic, word.is_joined
    return Word(word.text, left, top, right, bottom, bottom - 0.22 * word.size, *style, (word.angle - angle) % 360)
