"""A PDF's characters as ordinary text: ligatures, accents that are drawn apart, and words that a line's end broke."""

import re
import unicodedata
from collections.abc import Iterable

from catalog.pdf.pages import BROKEN, Word

_ACCENTS = {
    "´": "\u0301", "ˊ": "\u0301", "`": "\u0300", "ˋ": "\u0300", "¨": "\u0308", "ˆ": "\u0302", "˜": "\u0303",
    "¯": "\u0304", "ˉ": "\u0304", "˘": "\u0306", "˙": "\u0307", "˚": "\u030a", "˝": "\u030b", "ˇ": "\u030c",
    "¸": "\u0327", "˛": "\u0328",
}  # fmt: skip
_ACCENTED = re.compile(rf"([cCsStT]) ?(¸)|([{''.join(_ACCENTS)}])([A-Za-zı])")
_ANY_ACCENT = re.compile(f"[{''.join(_ACCENTS)}]")
_LIGATURES = {"ﬀ": "ff", "ﬁ": "fi", "ﬂ": "fl", "ﬃ": "ffi", "ﬄ": "ffl", "ﬅ": "st", "ﬆ": "st"}
_REPLACED = _LIGATURES | {"\t": " ", "\xa0": " ", "\u2010": "-", "\u2011": "-"}
_UNWANTED = re.compile("[\0\1\3-\t\v-\x1f\x7f-\xa0\xad\u200b\u2010\u2011\ud800-\uf8ff\ufb00-\ufb06\ufeff\ufffd-\uffff]")
_BREAK = re.compile(rf"{BROKEN}\s*")


def mended(text: str) -> str:
    """Fit to be stored and searched. It keeps line feeds, and no other control character."""
    text = _UNWANTED.sub(lambda found: _REPLACED.get(found[0], ""), text)
    if _ANY_ACCENT.search(text):
        text = _ACCENTED.sub(_with_accent, text)
    return _BREAK.sub(_hyphen_or_none, text)


def joined(words: Iterable[Word]) -> str:
    """The mended text of words that are read one after another, on one line or several."""
    return mended("".join(word.text if word.is_joined else f" {word.text}" for word in words)).strip()


def _with_accent(found: re.Match[str]) -> str:
    letter, accent = found[1] or found[4], found[2] or found[3]
    whole = unicodedata.normalize("NFC", letter.replace("ı", "i") + _ACCENTS[accent])
    return whole if len(whole) == 1 else found[0]


def _hyphen_or_none(found: re.Match[str]) -> str:
    before, after = found.string[found.start() - 1 : found.start()], found.string[found.end() : found.end() + 1]
    return "" if before.isalpha() and after.islower() else "-"
