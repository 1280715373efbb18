"""The heading that a table stands under, from the pages' text alone."""

import re
from collections.abc import Sequence

from catalog.pdf.pages import Page
from catalog.pdf.spelling import mended

_HEADING = re.compile(
    r"^(?P<number>(?:\d{1,2}|[A-H])(?:\.\d{1,2}){0,3})\.? (?P<title>[A-Z](?:[^\r\n.,;=\x02]|\.(?=\w)){2,70})\r?$",
    re.MULTILINE,
)
_ROW_END = re.compile(r" [\d.\-–]+ [\d.\-–]+$| \d+(?:\.\d\d+)?$| \d\d\.\d$")
_MENTION = re.compile(r"(?<![\r\n])\bTab(?:les?|\.)\s{1,2}([A-Z]?[\d.]{0,5}\d|[IVX]{1,5})\b(?! ?:)|\bTable (\d+) [a-z]")


class Sections:
    """A line counts as a heading only if its number follows on from the last, which rows and footnotes seldom do."""

    def __init__(self, pages: Sequence[Page]) -> None:
        self._headings: list[tuple[int, int, str]] = []  # page, place in its text, title
        self._mentions: dict[tuple[str, int], int] = {}  # where a page first speaks of a table
        last: tuple[int, ...] = (0,)
        for page in pages:
            for found in _MENTION.finditer(page.text):
                self._mentions.setdefault((found[1] or found[2], page.number), found.start())
            for found in _HEADING.finditer(page.text):
                first, *others = found["number"].split(".")
                number = (int(first) if first.isdigit() else ord(first), *map(int, others))
                is_sentence = len(found["title"].split()) > 8 or (first == "A" and not others and page.number < 5)
                if _follows(number, last) and not is_sentence and not _ROW_END.search(found["title"]):
                    self._headings.append((page.number, found.start(), mended(found["title"]).strip()))
                    last = number

    def of(self, number: str, page: int, place: int) -> str:
        """Tables float away from their text, so a mention nearby counts for more than the table's own place."""
        for near in (page, page - 1, page + 1):
            if (number, near) in self._mentions:
                page, place = near, self._mentions[number, near]
                break
        return next((title for *start, title in reversed(self._headings) if start <= [page, place]), "")


def _follows(number: tuple[int, ...], last: tuple[int, ...]) -> bool:
    """One heading between them may have been missed."""
    if number == (ord("A"),):
        return 3 < last[0] < ord("A")
    for depth, (own, before) in enumerate(zip(number, (*last, 0, 0, 0), strict=False)):
        if own != before:
            return 0 < own - before <= 2 and all(part <= 1 for part in number[depth + 1 :])
    return False
