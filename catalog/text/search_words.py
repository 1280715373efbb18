"""The words by which a text is searched. Text and query both pass through here, so they agree.

"GPT-4o" and "GPT4o" are both `gpt 4o`, "C++" is `c ++`, "Łukasz" is `lukasz`, and "policies" is `policy`.
A single letter keeps its number, or "o1" would be O(1) and "A100" "a 100".
"""

import re
from functools import lru_cache
from hashlib import blake2b
from string import ascii_lowercase, digits

from catalog.text.names import fold

_KEPT = bytes(code if code > 127 or chr(code).isalnum() or chr(code) in "+#*" else 32 for code in range(256))
# Each letter as "a", each digit as "0" and each joiner as "-": a search in that tells if a pattern can match at all.
_SHAPES = bytes.maketrans(f"{ascii_lowercase}{digits}_^".encode(), b"a" * 26 + b"0" * 10 + b"--")
# Letters that Unicode does not take apart into a plain one and an accent.
_PLAIN = {"ø": "o", "ł": "l", "đ": "d", "ð": "d", "ħ": "h", "ı": "i", "æ": "ae", "œ": "oe", "þ": "th"}
_LOOKALIKES = {"∗": "*", "⋆": "*", "‐": "-", "‑": "-", "–": "-"}
_UMLAUTS = str.maketrans({"ä": "ae", "ö": "oe", "ü": "ue", "Ä": "Ae", "Ö": "Oe", "Ü": "Ue"})
_WITHIN_A_NAME = re.compile(r"['’ʼ`´‐‑-]")
_BEFORE_A_HOST = re.compile(r"^(?:https?://)?(?:www\.)?")
_BEYOND_ASCII = re.compile(r"[^\0-\x7f]")
# Each pattern begins with what is rare in a text, and then looks back: that is several times faster.
_SIGNS = re.compile(rb"[+#]+")
_STARS = re.compile(rb"\*+")
_STARRED_LETTER = re.compile(rb"(?<=[a-z])(?<![a-z0-9].)\*(?![a-z0-9*])")
_AFTER_A_LETTER = re.compile(rb"[-_^](?=[0-9*])(?<=[a-z].)(?:(?=\*)(?<=\^)|(?=[0-9])(?<![a-z0-9]..))")  # F-1, L_2, A^*
_NUMBER_AFTER_WORD = re.compile(rb"[0-9](?<=[a-z][a-z][0-9])")
_PLURAL_ES = re.compile(rb"es (?:(?<=sses )|(?<=[cs]hes )|(?<=[a-z]xes ))")
_PLURAL_S = re.compile(rb"s (?<=[a-z]{2}[a-rt-z]s )(?<!news )")  # not of "loss" or "GPS"
_PLURAL_IES = re.compile(rb"ies (?<=[a-z]{2}ies )")
# Singulars and plurals that these rules do not bring together, as the rules leave them.
_IRREGULAR = {
    **{"bia": "biase", "analysi": "analyse", "hypothesi": "hypothese", "corpu": "corpora", "criterion": "criteria"},
    **{"matrix": "matrice", "vertex": "vertice", "index": "indice", "cache": "cach", "niche": "nich", "movie": "movy"},
    **{"lm": "lms", "nn": "nns", "kg": "kgs", "ai": "ais"},
}
OTHER_FORM = _IRREGULAR | {plural: word for word, plural in _IRREGULAR.items()}


def spelled(text: str) -> str:
    """Its words with spaces between them, plurals as they are."""
    return _split(text).decode()


def singular(text: str) -> str:
    words = _PLURAL_IES.sub(b"y ", _split(text) + b" ")
    return _PLURAL_S.sub(b" ", _PLURAL_ES.sub(b" ", words)).decode()


def name_spellings(name: str) -> list[str]:
    """How else people write a person's name: OBrien for O'Brien, Weilin for Wei-Lin, Mueller for Müller."""
    if name.isascii() and not _WITHIN_A_NAME.search(name):
        return [name]
    return list(dict.fromkeys([name, _WITHIN_A_NAME.sub("", name), name.translate(_UMLAUTS)]))


def link_word(link: str) -> str:
    """A whole link as one word, which no text or query has."""
    address = _BEFORE_A_HOST.sub("", link.strip().lower(), count=1).rstrip("/")
    return "#" + blake2b(address.encode(errors="replace"), digest_size=8).hexdigest()


def _split(text: str) -> bytes:
    plain = text if text.isascii() else _BEYOND_ASCII.sub(lambda found: _folded(found[0]), text)
    words = plain.encode().lower()
    shapes = words.translate(_SHAPES)
    has_digit = b"0" in shapes
    if b"*" in words or (has_digit and b"a-0" in shapes):
        words = _AFTER_A_LETTER.sub(b"", words)
    words = words.translate(_KEPT)
    if b"*" in words:
        words = _STARS.sub(_star, words)
    if b"+" in words or b"#" in words:
        words = _SIGNS.sub(_sign, words)
    if has_digit and b"aa0" in shapes:
        words = _NUMBER_AFTER_WORD.sub(lambda found: b" " + found[0], words)
    return words


@lru_cache(maxsize=5000)
def _folded(character: str) -> str:
    if "\u3040" <= character <= "\u9fff":  # written without spaces, so each is a word
        return f" {character} "
    if character in _LOOKALIKES:
        return _LOOKALIKES[character]
    if not character.isalnum() and fold(character):
        return " "
    return "".join(_PLAIN.get(part, part) if part.isalnum() else " " for part in fold(character))


def _star(found: re.Match[bytes]) -> bytes:
    """A word after a single letter, as in "A*", but not in "x*y". After more letters, people mean a wildcard."""
    return b" * " if _STARRED_LETTER.match(found.string, found.start()) else b" "


def _sign(found: re.Match[bytes]) -> bytes:
    """A word where it ends a name, as in "HumanEval+" and "C++17", but not in "text+image"."""
    before, after = found.string[found.start() - 1 : found.start()], found.string[found.end() : found.end() + 1]
    return b" " + found[0] + b" " if before.isalnum() and (not after.isalnum() or found[0] == b"++") else b" "
