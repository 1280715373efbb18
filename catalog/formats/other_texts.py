"""Texts that are no list of abstracts, and would be stored as papers if they were read as one."""

import re
from collections.abc import Sequence
from itertools import pairwise

_MIN_ABSTRACT_WORDS = 50
_LINE_START = 300  # a line shows its kind within so many characters

_LATEX = re.compile(r"^[ \t]*\\(?:documentclass|usepackage|begin\{(?:document|thebibliography)\}|bibitem)", re.M)
_HTML = re.compile(r"<(?:!doctype html|html|head|body)[ >]", re.IGNORECASE)
_LICENCE = re.compile(
    r"permission is hereby granted|permission to use, copy|redistribution and use in source"
    r"|general public license\s+ver|terms and conditions for (?:use|copying)|is provided (?:by [\w ]{1,50} )?[\"“]as is"
    r"|mozilla public license ver|by exercising the licensed rights|free and unencumbered software"
    r"|everyone is permitted to copy",
    re.IGNORECASE,
)
_LEGAL_WORD = re.compile(r"\b(?:licen[cs]e|copyright|terms|warrant|hereby|shall|holder|redistribut|liab)", re.I)
_SAYS_WHAT_WAS_DONE = re.compile(
    r"\b(?:we (?:\w+ )?(?:propose|present|show|study|find|introduce)|this (?:paper|study|article))", re.I
)
_CODE_SPAN = re.compile(r"(?<!`)`[^`\s][^`'\n]{0,80}`(?!`)")
_END_OF_SENTENCE = re.compile(r"[^\s.][.?!](?:\s|$)|。")
_MEETING = re.compile(
    r"^\W{0,5}(attendees|present|participants|apologies|absent|agenda|action items?|actions|next (?:steps|meeting)"
    r"|decisions|minutes|to-? ?dos?|(?:[\w-]+ ){0,2}meeting(?: notes| minutes)?)\b(?:\W{0,3}$|\**[:,]| [-–—\d(]| of )",
    re.IGNORECASE | re.MULTILINE,
)
_TAG = re.compile(r"(%\S|[A-Z][A-Z0-9]{1,3}|#[*@tc!%])(?: *[-:] |[ \t]|$)")
_ABSTRACT_LABEL = re.compile(r"^\W{0,4}abstract\b", re.IGNORECASE | re.MULTILINE)
_SPEAKS_TO_SOMEONE = re.compile(r"\b(?:[Yy]our?|[Pp]lease|I(?:['’](?:m|ll|ve)| am| have| think)|Dear|Thanks)\b")
_BULLET = re.compile(r"\s*(?:[-*+•]|\d{1,4}[.)]|\[\d{1,4}\])\s")
# Each with the share of lines that must be of its kind.
_KINDS_OF_LINES = {
    "a log": (
        0.5,
        re.compile(
            r"\W{0,2}(?:\d{4}[-/]\d\d[-/]\d\d|\d\d:\d\d:\d\d|[A-Z][a-z]{2} +\d\d? \d\d:|[IWE]\d{4} \d|\d+(?:\.\d+){3} "
            r"| *\d+\.\d+\]|(?:INFO|DEBUG|WARN|WARNING|ERROR|TRACE)\b|(?i:epoch|step|iter\w*)\W{1,3}\d|Traceback"
            r'| *File "|\s+at [\w.$]+\()'
        ),
    ),
    "LaTeX source": (0.4, re.compile(r"\s*(?:\\[a-zA-Z]+[{\[]|\\item\b|%)")),
    "HTML": (0.4, re.compile(r"\s*</?(?:div|p|li|ul|ol|tr|td|table|h[1-6]|a|span|script|meta|link)\b")),
    "source code": (
        0.3,
        re.compile(
            r"\s*(?:(?:def|class|function|func|fn) \w+ ?[(:{<]|import [\w.]+(?: as \w+)?$|from [\w.]+ import |#include"
            r"|#!|//|/\*|[\w.\[\]]+ ?(?:[+:-]?=|<-) ?\S|[\w.]+\(.*\)$|(?:if|for|while|with|else|elif|try)\b.*[:{]$"
            r"|(?:SELECT|FROM|WHERE|CREATE|INSERT) |(?:echo|export|cd|sudo|pip) [^ ]|.*(?:[{}]|\);)$)|\s+return\b"
        ),
    ),
}
_REFERENCE = re.compile(
    r"\s*(?:[-*•] |\[?\d{1,4}[\].)]\s*)?(?:[^\W\d][\w'’-]+(?: [\w'’-]+){0,2}, (?:[A-Z]\.|[A-Z][a-z]+(?:[,.]| and ))"
    r"|(?:[A-Z]\.[ -]?){1,3}[A-Z][\w'’-]+(?:[,.:]| and | et al)|[A-Z][\w'’-]+ [A-Z]{1,3}[,.] "
    r"|[A-Z][\w-]+(?: [A-Z][\w.-]*){1,2}(?:(?:,| and|, and) [A-Z][\w-]+ [A-Z]|\. \d{4}\.)"
    r"|[A-Z][\w-]+ et al\.,? \(?\d{4}\)?\.)"
)
_YEAR = re.compile(r"\b(?:19|20)\d\d[a-z]?(?:[).,;:]|$)")
_KEY_AND_VALUE = re.compile(r"\s*(?:- )?[\w.-]{1,30} ?[:=](?: |$)|\[[\w. -]+\]$")
_ADVICE = {
    "a list of formatted references": "; export them as BibTeX or RIS, or list their DOIs under the header “doi”",
    "a tagged format that Claimbook does not know": "; export it as RIS or BibTeX",
}


def why_no_table(head: str) -> str:
    """For a text that was taken for a table only because its lines have as many commas or semicolons each."""
    return why_no_abstracts(head) if _kind_of(head) in (*_KINDS_OF_LINES, "a list of formatted references") else ""


def why_no_abstracts(head: str) -> str:
    """Empty if the start of a text may be a list of abstracts."""
    kind = _kind_of(head)
    return kind and f"it looks like {kind}, and not like a list of abstracts{_ADVICE.get(kind, '')}"


def _is_reference_list(head: str) -> bool:
    items = [item for paragraph in _paragraphs(head) for item in _items(paragraph)]
    cited = [item for item in items if _REFERENCE.match(item[:_LINE_START]) and _YEAR.search(item)]
    cited = [item for item in cited if len(item.split()) < 80 and not re.search(r"\b(?:[Ww]e|[Oo]ur) [a-z]", item)]
    return sum(map(len, cited)) > 0.6 * sum(map(len, items))


def _kind_of(head: str) -> str:
    lines = [line[:_LINE_START].rstrip() for line in head.split("\n") if line.strip()]
    paragraphs = _paragraphs(head)
    if _LATEX.search(head):
        return "LaTeX source"
    if _HTML.search(head[:1000]) and "</" in head:
        return "HTML"
    if _is_tagged(lines):
        return "a tagged format that Claimbook does not know"
    for kind, (share, pattern) in _KINDS_OF_LINES.items():
        found = [line for line in lines if pattern.match(line) and len(line) < _LINE_START - 1]
        if len(found) >= max(2, share * len(lines)):
            return kind
    if _is_licence(head):
        return "a licence"
    if _ABSTRACT_LABEL.search(head):
        return ""
    if _is_reference_list(head):
        return "a list of formatted references"
    in_abstracts = sum(len(" ".join(each)) for each in paragraphs if _is_long_prose(each))
    signs = {found.lower() for found in _MEETING.findall(head)}
    is_mostly_prose = in_abstracts > len(head) / 2
    if len(signs) > 2 * is_mostly_prose and (len(signs) > 1 or _MEETING.match(head)):
        return "notes of a meeting"
    return _kind_by_shape(lines, paragraphs, is_mostly_prose)


def _kind_by_shape(lines: Sequence[str], paragraphs: Sequence[Sequence[str]], is_mostly_prose: bool) -> str:
    texts = [text for each in paragraphs if len((text := " ".join(each)).split()) > 15]
    if sum(bool(_SPEAKS_TO_SOMEONE.search(text)) for text in texts) > max(1, len(texts) / 2):
        return "a letter or a manual"
    if kind := _kind_by_marks([line for each in paragraphs for line in each]):
        return kind
    if is_mostly_prose or len(lines) < 4:
        return ""
    unlabelled = [line for line in lines if not re.match(r"\W*(?:title|authors?)\b", line, re.IGNORECASE)]
    if sum(bool(_KEY_AND_VALUE.match(line)) for line in unlabelled) > 0.6 * len(lines):
        return "settings or labelled data"
    short_points = [line for line in lines if _BULLET.match(line) and len(line.split()) < 9]
    return "an outline or notes" if len(short_points) > len(lines) / 2 else ""


def _kind_by_marks(lines: Sequence[str]) -> str:
    text = "\n".join(lines)
    words = text.split()
    if len(lines) < 4:
        return ""
    if sum(one[0] == other[0] == "#" for one, other in pairwise(lines) if one and other) > 0.4 * len(lines):
        return "settings or source code"
    if len(_CODE_SPAN.findall(text)) > max(5, len(words) / 80):
        return "a manual"
    has_few_sentences = len(_END_OF_SENTENCE.findall(text)) < len(words) / 80
    has_many_figures = sum(bool(re.search(r"[\d/_=]", word)) for word in words) > len(words) / 5
    return "a log or other data" if has_few_sentences and has_many_figures else ""


def _is_licence(head: str) -> bool:
    """An abstract about licences says what its authors did."""
    if _SAYS_WHAT_WAS_DONE.search(head[:1500]):
        return False
    return bool(_LICENCE.search(head[:1500])) or len({word.lower() for word in _LEGAL_WORD.findall(head[:3000])}) > 3


def _is_tagged(lines: Sequence[str]) -> bool:
    """An abstract may begin with "AI" or "LLM" too, but several of its lines in a row do not."""
    unindented = [line for line in lines if line[:1].strip()]
    tags = [found[1] for line in unindented if (found := _TAG.match(line))]
    short = sum(len(line.split()) < 7 for line in unindented)
    return len(set(tags)) >= 3 and len(tags) > 0.6 * len(unindented) and short > 0.3 * len(unindented)


def _paragraphs(head: str) -> list[list[str]]:
    return [block.strip().split("\n") for block in re.split(r"\n[ \t]*\n", head) if block.strip()]


def _items(paragraph: Sequence[str]) -> list[str]:
    """References may stand one a line, or be wrapped."""
    items: list[list[str]] = []
    for line in paragraph:
        if (
            not items
            or _BULLET.match(line)
            or (_REFERENCE.match(line[:_LINE_START]) and not line[:1].isspace() and not items[-1][-1].endswith(","))
        ):
            items.append([])
        items[-1].append(line.strip())
    return [" ".join(item) for item in items]


def _is_long_prose(paragraph: Sequence[str]) -> bool:
    words = sum(len(line.split()) for line in paragraph)
    return words >= _MIN_ABSTRACT_WORDS * max(1, sum(bool(_BULLET.match(line)) for line in paragraph) // 2)
