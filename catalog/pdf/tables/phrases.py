"""Words that belong together on a line. A phrase grows into a cell, a line of a caption or a line of prose."""

import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass

from catalog.pdf.layout import Box
from catalog.pdf.pages import Word

_VALUE = re.compile(
    r"[(<>≤≥~∼≈+\-−–±$↑↓ ]{0,4}\.?\d[\d.,]*+\s?(?:[%kKmMBGTx×sh]|ms|[KMG]B)?(?![\w@]|-[A-Za-z]| [A-Za-z]{2})"
)
_PROSE_WORD = re.compile(r"[a-z]{2}")


class Boxed:
    __slots__ = ()
    left: float
    top: float
    right: float
    bottom: float

    @property
    def centre(self) -> float:
        return (self.left + self.right) / 2

    @property
    def middle(self) -> float:
        return (self.top + self.bottom) / 2


@dataclass(slots=True, eq=False)
class Phrase(Boxed):
    words: list[Word]
    order: int  # in which it is drawn
    left: float
    top: float
    right: float
    bottom: float
    baseline: float  # this and the size are those of its largest word
    size: float
    angle: int

    @classmethod
    def of(cls, word: Word, order: int) -> "Phrase":
        return cls([word], order, word.left, word.top, word.right, word.bottom, word.baseline, word.size, word.angle)

    def add(self, word: Word) -> None:
        self.words.append(word)
        if word.left < self.left:
            self.left = word.left
        if word.right > self.right:
            self.right = word.right
        if self.angle:
            self.top, self.bottom = min(self.top, word.top), max(self.bottom, word.bottom)
        elif word.size > 1.1 * self.size and (word.text[0].isalnum() or not self.words[0].text[0].isalnum()):
            self.top, self.bottom, self.baseline, self.size = word.top, word.bottom, word.baseline, word.size

    @property
    def text(self) -> str:
        """Roughly, to tell what kind of phrase it is."""
        parts, right = [], self.left
        for word in self.words:
            parts.append(" " + word.text if word.left - right > 0.12 * self.size else word.text)
            right = word.right
        return "".join(parts)

    @property
    def is_prose(self) -> bool:
        plain = sum(1 for word in self.words if _PROSE_WORD.match(word.text))
        return plain >= 4 and self.right - self.left > 14 * self.size


def is_value(text: str) -> bool:
    """It begins with a number that is no part of a name."""
    return bool(_VALUE.match(text))


def join_words(
    words: Iterable[Word], widest_gap: float, are_parted: Callable[[Phrase, Word], bool] | None = None
) -> list[Phrase]:
    """Joins words that are drawn one after the other. `widest_gap` is in ems."""
    phrases: list[Phrase] = []
    last = None
    for order, word in enumerate(words):
        if last and _continues(last, word, widest_gap) and not (are_parted and are_parted(last, word)):
            last.add(word)
        else:
            phrases.append(last := Phrase.of(word, order))
    return phrases


def _continues(phrase: Phrase, word: Word, widest_gap: float) -> bool:
    if word.angle != phrase.angle:
        return False
    size = word.size if word.size > phrase.size else phrase.size
    if word.angle:
        last = phrase.words[-1]
        across = max(word.left - last.right, last.left - word.right)
        up = max(word.top - last.bottom, last.top - word.bottom)
        if word.angle in (90, 270):
            is_next_line = across < 0.4 * size and word.top < phrase.bottom and word.bottom > phrase.top
            return up < widest_gap * size if across < -0.3 * size else is_next_line
        return across < 0.3 * size and up < 0.3 * size and (word.top + word.bottom != last.top + last.bottom)
    if word.left - phrase.right > widest_gap * size or word.left < phrase.words[-1].left - 3 * size:
        return False
    shift = abs(word.baseline - phrase.baseline)
    if shift < 0.25 * size:
        return word.right > phrase.left
    is_script = min(word.size, phrase.size) < 0.9 * size or len(word.text) == 1 or len(phrase.words[-1].text) == 1
    return is_script and shift < 0.62 * size and word.right > phrase.left and word.left - phrase.right < 0.45 * size


def on_lines(phrases: Iterable[Phrase]) -> list[list[Phrase]]:
    """Those that share a baseline, from the top and from the left."""
    lines: list[list[Phrase]] = []
    for phrase in sorted(phrases, key=lambda each: each.middle):
        if lines and phrase.middle - lines[-1][0].middle < 0.33 * max(phrase.size, lines[-1][0].size):
            lines[-1].append(phrase)
        else:
            lines.append([phrase])
    return [sorted(line, key=lambda each: each.left) for line in lines]


def box_around(things: Iterable[Phrase | Word]) -> Box:
    lefts, tops, rights, bottoms = zip(*((one.left, one.top, one.right, one.bottom) for one in things), strict=True)
    return min(lefts), min(tops), max(rights), max(bottoms)
