"""Whose number a result is, and whether the text says so or we assume it."""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

from catalog.index.ids import among
from catalog.models import LIVE, PaperMethod
from catalog.queries.whole_rows import values_of
from catalog.text.amounts import digits

THE_PAPERS_OWN = "the paper’s own"
_CONTRAST = re.compile(r"\b(?:vs|versus|compared|whereas|while|unlike|enabl\w+|than(?!\s*$))\b", re.IGNORECASE)
_NOT_A_SUBJECT = re.compile(r"\b(?:than|over|vs\.?|versus|against|without|unlike|of|on|upon|to|from) (?:the )?$")
_SOMEONE_ELSES = re.compile(
    r"\b(?:(?:vs\.?|versus|compared (?:to|with))[^,;()]{0,40}|than [^,;()]{1,40}\([^,;()]{0,20})$"
)


class System(NamedTuple):
    name: str  # empty if the number seems to be somebody else's, whom we did not find
    is_assumed: bool = False

    def __str__(self) -> str:
        return f"{self.name} (assumed)" if self.is_assumed else self.name


def introduced_methods(paper_ids: Iterable[int]) -> dict[int, list[str]]:
    """Their names, by the id of a paper."""
    names = defaultdict(list)
    for paper, name, status in values_of(PaperMethod, "paper", among(paper_ids), "paper", "method__name", "status"):
        if status in LIVE:
            names[paper].append(name)
    return names


def system_of(result: Any, quote: str, methods: Sequence[str]) -> System:
    """Of a result, stored or in a file. `methods` are those that its paper introduces."""
    if result.system:
        return System(result.system)
    offset = quote.find(digits(result.value, result.written)) if result.offset is None else result.offset
    before = quote[:offset] if offset >= 0 else quote
    if result.type == "level" and offset >= 0 and _SOMEONE_ELSES.search(before):
        return System("")
    if name := _subject(before, methods):
        return System(name)
    return System(methods[0] if len(methods) == 1 else THE_PAPERS_OWN, is_assumed=True)


def _subject(before: str, methods: Sequence[str]) -> str:
    """The last of the methods in these words, with its size or variant, unless another may have taken over since."""
    names = "|".join(map(re.escape, sorted(methods, key=len, reverse=True)))
    mentions = re.finditer(rf"(?<![\w-])(?:{names})(?:[-@][A-Z\d]\w*(?:\.\d\w*)?)*(?!\w)", before) if methods else ()
    subjects = [each for each in mentions if not _NOT_A_SUBJECT.search(before[: each.start()])]
    return subjects[-1][0] if subjects and not _CONTRAST.search(before[subjects[-1].end() :]) else ""
