"""Comparing names and texts regardless of case, accents, spacing and punctuation."""

import hashlib
import re
import unicodedata
from functools import lru_cache

_WORD = re.compile(r"[^\W_]+")
_NAME_PART = re.compile(r"[^\W_]+|[+#]")
_ASCII_WORDS = bytes(ord(chr(code).lower() if code < 128 and chr(code).isalnum() else " ") for code in range(256))
_ASCII_LOWER = bytes(range(256)).lower()
_NO_PART_OF_NAME = bytes(code for code in range(128) if not _NAME_PART.match(chr(code)))
_PUNCTUATION = re.compile("[\u2010-\u201f]")  # dashes and quotes, all that most abstracts have beyond ASCII
# Latin accents only: in other scripts a combining mark makes a different letter.
_ACCENT = re.compile("[\u0300-\u036f]")

# Shorter texts, such as "Abstract unavailable", repeat across unrelated papers.
MIN_FINGERPRINT_WORDS = 30


def fold(text: str) -> str:
    """Lower case without accents."""
    if text.isascii():
        return text.lower()
    return unicodedata.normalize("NFC", _ACCENT.sub("", unicodedata.normalize("NFKD", text))).casefold()


def words(text: str) -> list[str]:
    if text.isascii():  # several times faster, and the same
        return text.encode().translate(_ASCII_WORDS).decode().split()
    folded = fold(_PUNCTUATION.sub(" ", text))
    return words(folded) if folded.isascii() else _WORD.findall(folded)


def name_key(name: str) -> str:
    """What two spellings of a name share: "Alpaca Eval" is "AlpacaEval", but "HumanEval+" is not "HumanEval"."""
    if name.isascii():  # several times faster, and the same
        return name.encode().translate(_ASCII_LOWER, _NO_PART_OF_NAME).decode()
    return "".join(_NAME_PART.findall(fold(name)))


def slug(name: str) -> str:
    spelled_out = {"+": "plus", "#": "sharp"}
    return "-".join(spelled_out.get(part, part) for part in _NAME_PART.findall(fold(name)))


@lru_cache(maxsize=20_000)
def slug_key(name: str) -> str:
    """What a name shares with its slug, so that either finds the same row."""
    return slug(name).replace("-", "")


def qualified(name: str, qualifier: str) -> str:
    """How a name is shown beside its namesakes."""
    return f"{name} ({qualifier})" if qualifier else name


def title_key(plain_title: str) -> str:
    """Equal for titles that differ only in case, accents, spacing and punctuation; sorts them as a reader would."""
    return "".join(words(plain_title))[:200]


def text_digest(title: str, abstract: str) -> int:
    """Fits a database's large integers, and is not 0."""
    return int(digest(f"{title}\0{abstract}".encode())[:15], 16) + 1


def digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()[:32]


def fingerprint(plain_text: str) -> str:
    """A digest of an abstract's letters and digits, or "" if it is too short to tell papers apart."""
    return fingerprint_of_words(words(plain_text))


def fingerprint_of_words(found: list[str]) -> str:
    return digest("".join(found).encode()) if len(found) >= MIN_FINGERPRINT_WORDS else ""
