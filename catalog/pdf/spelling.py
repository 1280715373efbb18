"""A PDF's characters as ordinary text: ligatures, accents that are drawn apart, and words that a line's end broke."""

import re
import unicodedata
from collections.abc import Container, Iterable, Sequence

from msgspec.structs import replace

from catalog.pdf.hyphens import without_breaks
from catalog.pdf.ligatures import with_ligatures
from catalog.pdf.pages import Word

_COMBINING = {
    "´": "\u0301", "ˊ": "\u0301", "`": "\u0300", "ˋ": "\u0300", "¨": "\u0308", "ˆ": "\u0302", "˜": "\u0303",
    "¯": "\u0304", "ˉ": "\u0304", "˘": "\u0306", "˙": "\u0307", "˚": "\u030a", "˝": "\u030b", "ˇ": "\u030c",
    "¸": "\u0327", "˛": "\u0328",
}  # fmt: skip
_ACCENTS = "".join(_COMBINING)
_ANY_ACCENT = re.compile(f"[{_ACCENTS}]")
# A cedilla follows its letter, and the others go before it. A ` that begins a word is a quote.
_ACCENTED = re.compile(rf"([cCsStT]) ?(¸)|(?!(?<!\w)`)([{_ACCENTS}])([A-Za-zı])")
_LIGATURES = {"ﬀ": "ff", "ﬁ": "fi", "ﬂ": "fl", "ﬃ": "ffi", "ﬄ": "ffl", "ﬅ": "st", "ﬆ": "st"}
_REPLACED = _LIGATURES | {"\t": " ", "\xa0": " ", "\u2010": "-", "\u2011": "-"}
_UNWANTED = re.compile("[\0\1\3-\t\v-\x1f\x7f-\xa0\xad\u200b\u2010\u2011\ud800-\uf8ff\ufb00-\ufb06\ufeff\ufffd-\uffff]")
_WORDS_TO_LETTER = 30  # how far from its letter PDFium may put an accent: to the end of the line
_LONGEST_WORD = 60


def mended(text: str, known: Container[str] = ()) -> str:
    """Fit to be stored and searched. It keeps line feeds, and no other control character.

    `known` is the paper's `hyphens.vocabulary`, which tells a true hyphen at a line's end from a break.
    """
    if _UNWANTED.search(text):
        text = _UNWANTED.sub(lambda found: _REPLACED.get(found[0], ""), with_ligatures(text))
    if _ANY_ACCENT.search(text):
        text = _ACCENTED.sub(lambda found: _accented(found[1] or found[4], found[2] or found[3]) or found[0], text)
    return without_breaks(text, known)


def joined(words: Iterable[Word], known: Container[str] = ()) -> str:
    """The mended text of words that are read one after another, on one line or several."""
    return mended(spaced(with_accents(list(words))), known).strip()


def spaced(words: Iterable[Word]) -> str:
    """Their text as it is drawn."""
    return "".join([word.text if word.is_joined else f" {word.text}" for word in words]).lstrip(" ")


def with_accents(words: Sequence[Word]) -> list[Word]:
    """Puts each accent that is a word of its own on the letter below it, and closes the gap that it leaves."""
    result = list(words)
    if not _ANY_ACCENT.search("".join([word.text for word in words])):
        return result
    placed = {at for at, word in enumerate(words) if word.text in _COMBINING and _place_accent(result, at)}
    kept: list[Word] = []
    for at, word in enumerate(result):
        if at in placed:
            continue
        if kept and (at - 1 in placed or word.text[0] in _COMBINING or words[at - 1].text[-1] in _COMBINING):
            word = replace(word, is_joined=touches(kept[-1], word))
        kept.append(word)
    return kept


def touches(before: Word, word: Word) -> bool:
    size = max(before.size, word.size)
    return -0.6 * size < word.left - before.right < 0.14 * size and abs(word.baseline - before.baseline) < 0.6 * size


def _place_accent(words: list[Word], at: int) -> bool:
    accent = words[at]
    middle, choices = (accent.left + accent.right) / 2, []
    for index in range(max(at - _WORDS_TO_LETTER, 0), min(at + 3, len(words))):
        word = words[index]
        is_below = word.left <= middle <= word.right and abs(word.baseline - accent.baseline) < 0.5 * word.size
        if is_below and len(word.text) <= _LONGEST_WORD:
            # Only the word has a box, so a letter's place in it is an estimate.
            widths = [_width(letter) for letter in word.text]
            scale, x = (word.right - word.left) / sum(widths), word.left
            for place, (letter, width) in enumerate(zip(word.text, widths, strict=True)):
                distance = abs(x + scale * width / 2 - middle)
                if distance < 0.4 * word.size and letter.isalpha():
                    choices.append((not _accented(letter, accent.text), distance, index, place))
                x += scale * width
    if not choices:
        return False
    *_, index, place = min(choices)
    text = words[index].text
    letter = _accented(text[place], accent.text) or text[place] + _COMBINING[accent.text]
    words[index] = replace(words[index], text=text[:place] + letter + text[place + 1 :])
    return True


def _width(letter: str) -> float:
    return 0.3 if letter in "iıjlftr.,;:-I" else 0.75 if letter.isupper() or letter in "mw" else 0.48


def _accented(letter: str, accent: str) -> str:
    """Empty if there is no such letter."""
    whole = unicodedata.normalize("NFC", letter.replace("ı", "i") + _COMBINING[accent])
    return whole if len(whole) == 1 else ""
