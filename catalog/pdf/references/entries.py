"""A bibliography's lines as its entries, by their numbers, their hanging indent or the space between them."""

import re
from collections import Counter, defaultdict
from collections.abc import Container, Iterator, Sequence
from itertools import pairwise
from statistics import median
from typing import NamedTuple

from catalog.pdf.lines import Line, paragraph
from catalog.pdf.pages import BROKEN
from catalog.pdf.references.section import YEAR
from catalog.pdf.spelling import mended

_NUMBER = re.compile(r"\[(\d{1,4})\] ?|\(?(\d{1,3})[.)](?!\d) ?|(\d{1,3}) (?=[A-Z])")
_LABEL = re.compile(r"\[([^\[\]]{1,120})\] ?")
_SHORT_LABEL = re.compile(r"(?!(?:19|20)\d\d[a-z]?$)\d+|[^\W\d_]{1,8}(?: ?\+ ?)?\d\d[a-z]?|[A-Za-z]{2,6}")
_CITATION = re.compile(r"(?:et al\.|\w and \w+), (?:19|20)\d\d[a-z]?[;)]")
_UNDATED = re.compile(r"https?:|www\.|arXiv|\bIn [A-Z]|n\.d\.|[Ii]n press|[Ff]orthcoming|[Tt]o appear")
_CITING_PAGES = re.compile(r"(?<=\d{4})\. \d\d?(?:, \d\d?){0,30}$")  # which CVPR prints after an entry
_TOLERANCE = 2.0  # points, by which a letter may stand out into the margin
_LONGEST = 8000  # characters. Some entries name hundreds of authors
_MOST_ENTRIES = 3000


class Printed(NamedTuple):
    label: str
    text: str  # without the label
    source_starts: tuple[str, ...]  # the words with which italics begin, as a journal's do, or that follow a book's


def split_entries(lines: Sequence[Line], known: Container[str]) -> list[Printed]:
    if not lines:
        return []
    lines = lines[next((at for at, line in enumerate(lines[:20]) if line.text.startswith("[1] ")), 0) :]
    first = _NUMBER.match(lines[0].text)
    is_numbered = first is not None and int(first[first.lastindex or 0]) <= 1
    groups = _by_numbers(lines) if is_numbered else _by_indent(lines) or _by_spacing(lines)
    entries = [_printed(group, is_numbered, known) for group in groups[:_MOST_ENTRIES]]
    is_dated = [_is_dated(entry.text) for entry in entries]
    if is_numbered:
        return entries if sum(is_dated) >= 0.4 * len(entries) else []
    return list(_without_other_text(entries, is_dated))


def _by_numbers(lines: Sequence[Line]) -> list[list[Line]]:
    groups: list[list[Line]] = []
    last = -1
    is_bracketed = lines[0].text.startswith("[")
    for line in lines:
        found = _NUMBER.match(line.text) if line.text.startswith("[") == is_bracketed else None
        number = int(found[found.lastindex or 0]) if found else -1
        if not groups or last < number <= last + (3 if is_bracketed else 1):
            groups.append([line])
            last = number
        elif _goes_on(groups[-1], line):
            groups[-1].append(line)
    return groups


def _goes_on(group: list[Line], line: Line) -> bool:
    """Right below the entry's last line, or at the top of the next column if the entry has not ended."""
    last = group[-1]
    if line.is_next_after(last, 2.3 if len(group) == 1 or not last.text.endswith(".") else 1.5):
        return True
    is_new_column = 0 < line.page - last.page <= 2 or (line.page == last.page and line.left > last.right)
    return is_new_column and not (last.text.endswith(".") and YEAR.search(last.text[-30:]) and "URL" not in line.text)


def _by_indent(lines: Sequence[Line]) -> list[list[Line]]:
    """Empty if the entries have no indent. Each column of each page may have a margin of its own."""
    pairs = [(a, b, b.left - a.left) for a, b in pairwise(lines) if b.is_next_after(a, 3)]
    inwards = [(above, step) for above, _, step in pairs if 3 < step < 90]
    if len(inwards) < 0.08 * len(lines):
        return []
    indent = Counter(round(step) for _, step in inwards).most_common(1)[0][0]
    margins: defaultdict[int, set[int]] = defaultdict(set)
    for above, line, step in pairs:
        if abs(abs(step) - indent) < _TOLERANCE:
            margins[line.page].add(round(min(above.left, line.left)))
    everywhere = set().union(*margins.values())
    levels = [_level(line, margins[line.page], indent) or _level(line, everywhere, indent) for line in lines]
    # A few styles indent an entry's first line instead.
    follows_ends = sum(above.text.endswith(".") for above, _ in inwards) > 0.7 * len(inwards)
    start = "indent" if levels[0] == "indent" and follows_ends else "margin"
    groups: list[list[Line]] = []
    for line, level in zip(lines, levels, strict=True):
        if level == start:
            groups.append([line])
        elif groups and (level or line.is_next_after(groups[-1][-1], 1.4)):
            groups[-1].append(line)
    return groups


def _level(line: Line, margins: set[int], indent: int) -> str:
    for level, left in (("margin", line.left), ("indent", line.left - indent)):
        if any(round(left) + off in margins for off in (0, -1, 1, -2, 2)):
            return level
    return ""


def _by_spacing(lines: Sequence[Line]) -> list[list[Line]]:
    """Where there is no space between entries either, one ends with a full stop on a short line."""
    distances = sorted(b.baseline - a.baseline for a, b in pairwise(lines) if b.is_next_after(a, 4)) or [0.0]
    usual = distances[len(distances) // 5]
    is_spaced = distances[-1 - len(distances) // 10] > usual + 1.5
    width = median(sorted(line.right - line.left for line in lines)[len(lines) // 2 :])
    groups = [[lines[0]]]
    for above, line in pairwise(lines):
        if _LABEL.match(lines[0].text):
            begins = bool(_LABEL.match(line.text))
        elif is_spaced and line.is_next_after(above, 4):
            begins = line.baseline - above.baseline > usual + 1.5
        else:
            is_short = above.right - above.left < 0.93 * width
            begins = above.text.endswith(".") and is_short and not line.text[0].islower()
        if begins:
            groups.append([])
        groups[-1].append(line)
    return groups


def _printed(lines: list[Line], is_numbered: bool, known: Container[str]) -> Printed:
    text, label = paragraph((line.text for line in lines), known)[:_LONGEST], ""
    if found := (_NUMBER if is_numbered else _LABEL).match(text):
        text, printed = text[found.end() :], found[found.lastindex or 0]
        label = printed.replace(" ", "") if _SHORT_LABEL.fullmatch(printed) else ""
    starts = (
        mended(word.text.rstrip(BROKEN))
        for before, word in pairwise(word for line in lines for word in line.words)
        if word.is_italic != before.is_italic and (word.is_italic or before.text[-1] in "?!")
    )
    return Printed(label, _CITING_PAGES.sub(".", text), tuple(start for start in starts if len(start) > 1))


def _is_dated(text: str) -> bool:
    return bool(YEAR.search(text) or _UNDATED.search(text)) and not _CITATION.search(text) and len(text) > 15


def _without_other_text(entries: list[Printed], is_dated: list[bool]) -> Iterator[Printed]:
    """An entry without a year counts only next to others. A long run of them is no longer the bibliography."""
    misses = 0
    for at, entry in enumerate(entries):
        is_among_others = any(is_dated[max(at - 2, 0) : at] or [True]) and any(is_dated[at + 1 : at + 3])
        if is_dated[at] or (is_among_others and entry.text.endswith(".") and ". " in entry.text):
            misses = 0
            yield entry
        elif (misses := misses + 1) > (20 if at > misses else 4):
            return
