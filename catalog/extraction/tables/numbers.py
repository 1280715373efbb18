"""The numbers in the text of a cell: "78.1 / 86.2", "0.91 ± 0.02", "3.7M", "45.0 (+1.2)"."""

import re
from typing import NamedTuple

_LONGEST_CELL = 80
_DIGITS = r"(?:[0-9]{1,3}(?:,[0-9]{3}){1,4}(?![0-9])|[0-9]{1,15})(?:\.[0-9]{1,15})?|\.[0-9]{1,15}"
_TIMES_TEN = r" ?[×·x] ?10\^"
_PLAIN = rf"(?:{_DIGITS})(?:(?:[eE]|{_TIMES_TEN})[-+]?[0-9]{{1,2}})?"
_UNIT = r"%|[×x]|(?:[KMGT]i?B|ms|sec|min|hrs?|dB|pp|[kKmMBGTsh])(?![A-Za-z])"
_MARKS = r"[*∗⋆★†‡§¶♦♢◇♠♣♡♥#↑↓▲▼△▽✓ ]"
_NUMBER = re.compile(
    rf"{_MARKS}*(?:[~∼≈] ?)?(?P<written>(?:[-+] ?)?{_PLAIN}) ?(?P<unit>{_UNIT})?{_MARKS}*"
    rf"(?:\(? ?± ?(?P<error>{_PLAIN}) ?(?P<late_unit>{_UNIT})? ?\)?)?{_MARKS}*"
)
# What follows a number without being a score: a gain, a rank, a deviation or an interval.
_REMARK = re.compile(rf"(?>\([^()]*\)|\[[^\[\]]*\]|[-+↑↓] ?{_PLAIN} ?%?|{_MARKS})+$")
_GAIN = re.compile(rf"[↑↓▲▼] ?{_PLAIN}")
_MISSING = re.compile(r"[-—_?×✗ ]*|n/?a|n\.a\.|oom|oot|nan|none", re.IGNORECASE)
_DECIMAL_COMMA = re.compile(r"^([0-9]{1,3}),([0-9]{1,2})(?= ?%?$)")
_SPACED_POINT = re.compile(r"(?<=[0-9]) ?\. (?=[0-9])|(?<=[0-9]) \.(?=[0-9])")
_SIGNS = str.maketrans({"−": "-", "–": "-", "‐": "-", "‑": "-", "\u2009": " ", "\xa0": " "})


class CellNumber(NamedTuple):
    value: float
    written: str  # without its unit, its marks and what follows a ±
    error: str = ""
    unit: str = ""
    part: int = 0  # its place in the cell, which counts gaps too: 1 for the number in "- / 86.2"

    @property
    def has_plus(self) -> bool:
        return self.written.startswith("+")


def numbers_in(text: str) -> list[CellNumber]:
    """Empty for words, a name such as "3-shot", a range or a bound. A remark in brackets is passed over."""
    if len(text) > _LONGEST_CELL or not any(map(str.isdigit, text)):
        return []
    text = _SPACED_POINT.sub(".", text.translate(_SIGNS).replace("+/-", "±").replace("+-", "±").strip())
    numbers = []
    for part, piece in enumerate(re.split(r"[/|](?![^()]*\))", re.sub(r"(?i)\bn/a\b", "-", text))):
        if number := _number(piece.strip(), part):
            numbers.append(number)
        elif not is_missing(piece):
            return []
    return numbers


def is_missing(text: str) -> bool:
    """It stands where a number would, as a dash or "n/a" does."""
    return bool(_MISSING.fullmatch(text.translate(_SIGNS).replace("/", "").strip()))


def _number(piece: str, part: int) -> CellNumber | None:
    if piece[:1] == "(" and piece[-1:] == ")":
        piece = piece[1:-1]
    found = _NUMBER.match(_DECIMAL_COMMA.sub(r"\1.\2", piece))
    if not found:
        return None
    written, rest = found["written"].replace(" ", ""), piece[found.end() :]
    is_range = rest.startswith("-") and "." not in written
    if is_range or (
        rest and not _REMARK.match(rest) and not _GAIN.match(piece[found.end() - 2 :].lstrip("0123456789%"))
    ):
        return None
    unit = found["unit"] or found["late_unit"] or ""
    value = float(re.sub(_TIMES_TEN, "e", written).replace(",", ""))
    return CellNumber(value, written, found["error"] or "", unit.replace("×", "x"), part)
