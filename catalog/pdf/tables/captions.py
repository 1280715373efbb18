"""The captions of a page's tables and figures."""

import re
from dataclasses import dataclass
from itertools import pairwise

from catalog.pdf.pages import Word
from catalog.pdf.tables.phrases import Phrase, box_around
from catalog.pdf.tables.rules import Rules

_NUMBER = r"(?:[A-Z][.\-]?)?\d{1,3}(?:[.\-]\d{1,2})?[a-z]?|[IVXL]{1,6}|[A-Z]"
_TABLE = r"T ?(?:able|ABLE|ab\.|AB\.)"
_BEFORE = r"(?:(?:Supplementary|Supplemental|Appendix|Extended Data) )?"
_LABEL = re.compile(
    rf"{_BEFORE}(?:(?P<table>{_TABLE})|Figure|FIGURE|Fig\.|FIG\.|Algorithm|Listing) ?(?P<number>{_NUMBER})"
    r"(?: ?(?P<stop>[:|—–]|\.(?!\d)|- ) ?|$| (?![a-z]{2}|[,&;]))"
)
_IN_TEXT = re.compile(
    rf"(?:^|\x02) ?{_BEFORE}{_TABLE}\s{{0,2}}(?:{_NUMBER})\b(?! [a-z]{{2}}|[,;)])"
    rf"|{_TABLE} ?(?:{_NUMBER}) ?:|(?<![a-z,] ){_TABLE} ?(?:{_NUMBER})\. +[A-Z]",
    re.MULTILINE,
)
_MOST_LINES = 30


@dataclass(eq=False)
class Caption:
    number: str
    is_table: bool
    is_certain: bool  # it cannot be a sentence that begins with "Table 2"
    stop: str  # what follows the number
    lines: list[list[Word]]
    start: int  # this and the end are indexes of the page's phrases
    end: int
    left: float
    top: float
    right: float
    bottom: float


def may_have_caption(text: str) -> bool:
    """By a page's text alone, which costs far less than its words."""
    return bool(_IN_TEXT.search(text))


def without_label(caption: str) -> str:
    label = _LABEL.match(caption)
    return caption[label.end() :].strip() if label else caption


def find_captions(phrases: list[Phrase], rules: Rules) -> list[Caption]:
    captions: list[Caption] = []
    for start, phrase in enumerate(phrases):
        if phrase.angle or phrase.words[0].text[0] not in "TFALSE" or (captions and start < captions[-1].end):
            continue
        if not (label := _LABEL.match(phrase.text)):
            continue
        has_colon = label["stop"] in (":", "|")
        if _goes_on_from(phrases, start, rules, has_colon):
            continue
        lines, end = _lines(phrases, start, rules)
        is_certain = has_colon or (phrase.words[0].is_bold and label["stop"] == ".") or phrase.text.startswith("TABLE")
        box = box_around(phrases[start:end])
        captions.append(
            Caption(label["number"], bool(label["table"]), is_certain, label["stop"] or "", lines, start, end, *box)
        )
    return captions


def _goes_on_from(phrases: list[Phrase], at: int, rules: Rules, has_colon: bool) -> bool:
    """Whether it only continues the sentence before it."""
    if not at:
        return False
    before, phrase = phrases[at - 1], phrases[at]
    step = phrase.baseline - before.baseline
    if abs(step) < 0.3 * phrase.size:
        return not has_colon and 0 < phrase.left - before.right < 1.5 * phrase.size
    return (
        0 < step < 1.45 * phrase.size
        and abs(before.size - phrase.size) < 0.3
        and before.is_prose
        and phrase.left < before.left + 2
        and (before.text[-1].isalpha() if has_colon else before.text[-1] != ".")
        and not rules.across(before.baseline, phrase.top + 1, phrase.centre)
    )


def _lines(phrases: list[Phrase], start: int, rules: Rules) -> tuple[list[list[Word]], int]:
    end = _end_of_line(phrases, start)
    lines = [phrases[start:end]]
    left, right = phrases[start].left, phrases[end - 1].right
    while end < len(phrases) and len(lines) < _MOST_LINES:
        line, last = phrases[end : _end_of_line(phrases, end)], lines[-1]
        first, size = line[0], max(last[0].size, last[-1].size)
        is_label_alone = len(lines) == 1 and not without_label(" ".join(phrase.text for phrase in last))
        if first.angle or not 0.7 * size < first.baseline - last[0].baseline < (2 if is_label_alone else 1.5) * size:
            break
        if _LABEL.match(first.text) and ":" in first.text[:12] and last[-1].text.endswith("."):
            break
        over = rules.across(last[0].baseline, first.top + 1, first.centre)
        if any(rule.right - rule.left > 0.5 * (right - left) for rule in over):
            break
        is_flush = abs(first.left - left) < 2
        is_centred = abs(first.left + line[-1].right - left - right) < 6
        is_hanging = 0 < first.left - left < 6 * size and right - left > 15 * size
        following = phrases[end + len(line)] if end + len(line) < len(phrases) else None
        is_row = following and abs(following.baseline - first.baseline) < 1 and line[-1].right < following.left < right
        if is_row or not (is_flush or is_centred or is_hanging):
            break
        if not is_label_alone and (abs(first.size - size) > 0.22 * size or _ends_paragraph(last, line, left, right)):
            break
        lines.append(line)
        end += len(line)
        left, right = min(left, first.left), max(right, line[-1].right)
    return [[word for phrase in line for word in phrase.words] for line in lines], end


def _ends_paragraph(last: list[Phrase], line: list[Phrase], left: float, right: float) -> bool:
    """A sentence ends short of the margin, and what follows keeps its distance or is no prose."""
    is_short = last[-1].right < max(right, line[-1].right) - 4 * last[0].size
    is_apart = line[0].baseline - last[0].baseline > 1.3 * last[0].size
    return last[-1].text.endswith(".") and (
        (is_short and is_apart) or (len(line) > 1 and not any(one.is_prose for one in line) and _are_apart(line))
    )


def _are_apart(line: list[Phrase]) -> bool:
    """By gaps, as cells are, and not by an accent or a formula."""
    return all(after.left - before.right > 0.8 * before.size for before, after in pairwise(line))


def _end_of_line(phrases: list[Phrase], start: int) -> int:
    end, first, right = start + 1, phrases[start], phrases[start].right
    while end < len(phrases):
        phrase = phrases[end]
        if abs(phrase.baseline - first.baseline) > 0.75 * first.size or phrase.right < first.left:
            break
        gap, right = phrase.left - right, max(right, phrase.right)
        if gap > 1.7 * first.size or (gap > 0 and _LABEL.match(phrase.text) and ":" in phrase.text[:12]):
            break
        end += 1
    return end
