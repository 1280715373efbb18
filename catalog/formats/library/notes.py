"""A library's notes, as Markdown."""

import re
from collections.abc import Iterator
from functools import cache
from typing import Any

from catalog.formats.publisher_html import without_html
from catalog.formats.record import BadRecord, Note, Record
from catalog.formats.source import MAX_PARSED_LENGTH
from catalog.text.storable import storable

MAX_NOTE_LENGTH = 20_000  # of an annotation

HTML = re.compile(r"\s*<(?:p|div|h[1-6]|ul|ol|blockquote|pre|table|span)[\s>]|.*?</(?:p|div|b|i|em|strong|a)>", re.S)
# Beyond these a note keeps only its words, because converting it would take too long.
_MAX_TAGS, _MAX_ROWS = 20_000, 1000
_EMBEDDED_FILE = re.compile(r'"data:[^"]*"')
_ANY_TAG = re.compile(r"<[^<>]*>")
# What Zotero saves of a paper's page as a note: the remarks of Scopus, and arXiv's comment. A person may begin a note
# with "Comment:" too, so one that is in doubt is kept.
_BY_A_DATABASE = re.compile(r"Cited By ?: ?\d+(?:$|;)|Export Date: ")
_ARXIV_COMMENT = re.compile(
    r"Comment: (?:\d+ (?:pages|figures)|(?:accepted|published|to appear|submitted|camera.ready|preprint)\b"
    r"|(?-i:[A-Z][A-Za-z]{1,6}[A-Z]) ?'?\d\d)",
    re.IGNORECASE,
)


def notes_of(written: str, key: str = "", is_html: bool = False) -> list[Note]:
    """None for one that is empty or not the owner's, and several for one that is too long for an annotation."""
    text = storable(written, surrogate="")
    body = (_markdown(text) if is_html or HTML.match(text) else text).strip()
    if not body or (_BY_A_DATABASE.match(body) and "\n\n" not in body):
        return []
    if _ARXIV_COMMENT.match(body) and "\n\n" not in body:
        return [Note(body[:MAX_NOTE_LENGTH], is_arxiv_comment=True)]
    return [Note(part, key=f"{key} {at}" if key and at else key) for at, part in enumerate(_parts(body))]


def own_notes(record: Record) -> list[Note]:
    """Without arXiv's comments, which on a paper of arXiv may say anything."""
    is_on_arxiv = any(scheme == "arxiv" for scheme, _ in record.identifiers)
    return [
        note
        for note in record.notes
        if not (note.is_arxiv_comment or (is_on_arxiv and note.body.startswith("Comment: ") and "\n" not in note.body))
    ]


def _parts(body: str) -> Iterator[str]:
    start = 0
    while len(body) - start > MAX_NOTE_LENGTH:
        limit = start + MAX_NOTE_LENGTH
        breaks = (body.rfind(gap, limit - MAX_NOTE_LENGTH // 2, limit) for gap in ("\n\n", "\n", " "))
        end = next((at for at in breaks if at > 0), limit)
        if part := body[start:end].strip():
            yield part
        start = end
    yield body[start:].strip()


def _markdown(html: str) -> str:
    html = _EMBEDDED_FILE.sub('""', html)
    if len(html) > MAX_PARSED_LENGTH:
        raise BadRecord(f"one of its notes is longer than {MAX_PARSED_LENGTH:,} characters, which is the limit")
    if html.count("<") <= _MAX_TAGS and html.count("<li") + html.count("<tr") <= _MAX_ROWS:
        try:
            # Within a tag, or the parser would warn that a note of one link looks like an address to fetch.
            return str(_converter().convert(f"<div>{html}</div>"))
        except (RecursionError, ValueError):  # nested too deeply, or a number in an attribute that is none
            pass
    return without_html(_ANY_TAG.sub(" ", html))


@cache
def _converter() -> Any:
    from markdownify import MarkdownConverter  # slow to load, and seldom needed

    class Converter(MarkdownConverter):
        """Annotations show neither headings nor images."""

        def convert_hN(self, level: int, element: Any, text: str, parent_tags: Any) -> str:
            heading = " ".join(text.replace("**", "").split())
            return f"\n\n**{heading}**\n\n" if heading else ""

        def convert_img(self, element: Any, text: str, parent_tags: Any) -> str:
            return "(image)"

    return Converter(bullets="-", table_infer_header=True)
