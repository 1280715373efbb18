"""Telling a reading list from a Markdown file of abstracts, by the start of its text."""

import re

from catalog.formats.reading_lists import links
from catalog.formats.tables import lookalikes
from catalog.formats.tables.delimited import has_header

_MIN_ABSTRACT_WORDS = 60
_TABLE_RULE = re.compile(r"^ {0,8}(?=[^\n]*\|)\|? *+:?-++:? *+(?>\| *+:?-++:? *+)*+\|? *+$", re.MULTILINE)
_LINK = re.compile(
    r"\[([^\[\]\n]{0,300})\]{1,2}(?:\(<?(https?://[^\s)]+)|\[[^\[\]\n]{1,50}\])"
    r"""|<a [^<>]{0,200}?href=["'](https?://[^"']+)"""
)
_LINK_FIRST = re.compile(r"\s*(?:\d{1,4}[.)]|[-*+]) [*_]{0,3}\[[^\[\]]{15,300}\]\(|\|")
_DEFINITION = re.compile(r" {0,3}\[[^\]\n]{1,300}\]: *<?(https?://[^\s>]+)")
_ADDRESS = re.compile(r"https?://[^\s)>\]]+")
_BULLET = re.compile(r"\s*(?:[-*+]|\d{1,4}[.)])\s|\s*<li")
_VENUE = re.compile(r"\b(?:[A-Z][a-z]{0,4}[A-Z]{2,6}|ar[Xx]iv),? ?(?:(?:19|20)\d\d|['’]\d\d)\b")
_MARKDOWN_START = re.compile(r"#{1,6} |[-*+] |<")
_OTHER_RECORD = re.compile(r"^[ \t]*(?:@[a-zA-Z]+ ?\{|TY  -)", re.MULTILINE)
_OTHER_LANGUAGE = re.compile(r"<(?:!doctype|html|\?xml)|\\documentclass|#!", re.IGNORECASE)


def is_reading_list(head: str) -> bool:
    if _OTHER_LANGUAGE.match(head):
        return False
    if _has_table_of_papers(head):
        return True
    is_markdown = _MARKDOWN_START.match(head) or _TABLE_RULE.search(head)
    if not is_markdown and has_header(lookalikes.row_lines(head)):  # a CSV file with links in its cells
        return False
    entries = bullets = abstracts = 0
    for block in re.split(r"\n[ \t]*\n", head):
        words = 0
        for line in block.split("\n"):
            length = len(line.split())
            if (length < _MIN_ABSTRACT_WORDS or _LINK_FIRST.match(line)) and _is_entry(line[:3000]):
                entries += 1
                bullets += bool(_BULLET.match(line))
            elif _BULLET.match(line):
                abstracts, words = abstracts + (words >= _MIN_ABSTRACT_WORDS), length
            elif not line.lstrip().startswith(("<", "|", "[!")):
                words += length
        abstracts += words >= _MIN_ABSTRACT_WORDS
    # A list may end with its own BibTeX, and a BibTeX file may have a link in a comment.
    return entries > len(_OTHER_RECORD.findall(head)) and (
        entries >= 0.8 * abstracts or (bullets >= 3 and 2 * bullets >= abstracts)
    )


def _has_table_of_papers(head: str) -> bool:
    """And not only one of results, in a file of abstracts."""
    for rule in _TABLE_RULE.finditer(head):
        header = head[head.rfind("\n", 0, max(rule.start() - 1, 0)) + 1 : rule.start()]
        if re.search(r"\b(?:title|paper)", header, re.IGNORECASE) and not header.lstrip().startswith('"'):
            return True
    return False


def _is_entry(line: str) -> bool:
    is_bullet = bool(_BULLET.match(line))
    if defined := _DEFINITION.match(line):
        return links.is_paper(defined[1])
    for label, address, in_html in _LINK.findall(line):
        if (address or in_html) and links.is_paper(address or in_html, label):
            is_in_sentence = re.search(r"[a-z] $", line.partition(f"[{label}]")[0]) and line.rstrip().endswith(".")
            return not is_in_sentence or (is_bullet and len(line.split()) < 25)
        if address and len(label.split()) > 2 and _LINK_FIRST.match(line):
            return True
    if not is_bullet or len(line.split()) > 40:
        return False
    is_markdown = line.lstrip()[0] in "-*+" or "**" in line
    has_venue = (_VENUE.search(line) and not line.rstrip().endswith(".")) or ("**" in line and _VENUE.search(line))
    return is_markdown and bool(has_venue or any(map(links.is_scholarly, _ADDRESS.findall(line))))
