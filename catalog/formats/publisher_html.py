"""The HTML and JATS that publishers leave in titles and abstracts, and that reference managers pass on."""

import html
import re

from catalog.formats.record import Record

_ATTRIBUTES = r"""(?:\s+[\w:-]+=(?:"[^"<>]*"|'[^'<>]*'))*\s*/?>"""
_INLINE = (
    "i|b|u|em|strong|sub|sup|inf|sc|scp|tt|span|italic|bold|(?:inline-)?formula|tex(?:-math)?|(?:mml|jats):[\\w-]+"
)
_BLOCK_TAG = re.compile(rf"</?(?:(?:jats:)?(?:p|title|sec)|br|h[1-6]|div|li|ul|ol){_ATTRIBUTES}", re.IGNORECASE)
_INLINE_TAG = re.compile(rf"</?(?:{_INLINE}){_ATTRIBUTES}", re.IGNORECASE)
_ENTITY = re.compile(r"&(?:[a-zA-Z]{2,8}|#\d{2,5}|#x[0-9a-fA-F]{2,4});")


def without_html(text: str) -> str:
    """Any other tag is the author's own text, as in "the <mask> token"."""
    if "<" in text:
        text = _INLINE_TAG.sub("", _BLOCK_TAG.sub(" ", text))
    return _ENTITY.sub(lambda entity: html.unescape(entity[0]), text) if "&" in text else text


def cleaned(record: Record) -> Record:
    record.title, record.abstract = without_html(record.title), without_html(record.abstract)
    return record
