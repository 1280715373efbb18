"""Whether the hyphen at a line's end belongs to the word. The paper's other words are the best evidence."""

import re
from collections.abc import Container
from itertools import pairwise

from catalog.pdf.pages import BROKEN

_WORD = re.compile(r"[^\W\d_]+(?:-[^\W\d_]+)*")
_HALVES = re.compile(rf"{BROKEN}\s*")
_LONGEST_HALF = 80
_FIRST_PARTS = re.compile(
    r"self|cross|few|zero|well|fine|coarse|real|open|task|large|long|human|semi|two|three|single|fully|fixed|pseudo"
)
_SECOND_PARTS = re.compile(
    r"based|level|aware|specific|scale|shot|grained|driven|free|agnostic|oriented|dependent|independent|supervised"
    r"|augmented|guided|enhanced|efficient|dimensional|quality|world|domain|tuning|tuned|order|rank|context|resource"
    r"|layer|stage|purpose|lingual|structured|resolution|invariant|decoder"
)
_PREFIXES = re.compile(r"un|in|re|de|pre|dis|sub|up|down|over|under|inter|multi|hyper|more|co|bi")
_ENDINGS = re.compile(r"ing|ings|ed|er|ers|est|ly|ness|ish|ity|ities|ize[sd]?|izing|ization|istic|nal|nar|nars|n?ist")


def vocabulary(text: str) -> set[str]:
    """The whole words of the text in lower case, and each two that a hyphen joins."""
    without_broken = " ".join(part.partition(" ")[2].rpartition(" ")[0] for part in f" {text} ".split(BROKEN))
    known = set(_WORD.findall(without_broken.lower()))
    for compound in [word for word in known if "-" in word]:
        parts = compound.split("-")
        known.update(parts, map("-".join, pairwise(parts)))
    return known


def without_breaks(text: str, known: Container[str] = ()) -> str:
    if BROKEN not in text:
        return text
    first, *others = _HALVES.split(text)
    pieces = [first]
    for piece in others:
        before = pieces[-1][-_LONGEST_HALF:].rpartition(" ")[2].rpartition("\n")[2]
        after = piece[:_LONGEST_HALF].partition(" ")[0].partition("\n")[0]
        pieces += [_hyphen(before, after, known), piece]
    return "".join(pieces)


def _hyphen(before: str, after: str, known: Container[str]) -> str:
    """What stands between the two halves: a hyphen or nothing."""
    left, right = _WORD.match(before[::-1]), _WORD.match(after)
    if not left or not right or "://" in before or before.startswith("10."):
        return "-"
    start, end = left[0][::-1].rpartition("-")[2], right[0].partition("-")[0]
    first, second = start.lower(), end.lower()
    if first + second in known:
        return ""
    if f"{first}-{second}" in known:
        return "-"
    if second in ("and", "or") and second == after and len(first) > 2:  # as in "word- and sentence-level"
        return "- "
    if start.isupper() and end.isupper() and "-" not in left[0] + right[0]:  # two acronyms, or one word in capitals
        return "-" if first in known or second in known else ""
    if end[0].isupper() or start.isupper() or len(start) == 1:
        return "-"
    if _ENDINGS.fullmatch(second) or _PREFIXES.fullmatch(first):
        return ""
    is_compound = "-" in left[0] or "-" in right[0]  # TeX breaks these only at their hyphens
    are_words = len(first) > 3 and len(second) > 3 and first in known and second in known
    return "-" if is_compound or are_words or _FIRST_PARTS.fullmatch(first) or _SECOND_PARTS.fullmatch(second) else ""
