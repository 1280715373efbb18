"""The HTML and JATS that publishers leave in titles and abstracts, and that reference managers pass on."""

import html
import re
from html.entities import html5

from msgspec.structs import replace

from catalog.formats.mathml import scripted, without_mathml
from catalog.formats.record import Record

_ATTRIBUTES = r"""(?:\s+[\w:-]+=(?:"[^"<>]*"|'[^'<>]*'))*\s*/?>"""
_INLINE = (
    "i|b|u|em|strong|sub|sup|inf|sc|scp|tt|span|italic|bold|(?:inline-)?formula|tex(?:-math)?|(?:mml|jats):[\\w-]+"
)
_BLOCK_TAG = re.compile(rf"</?(?:(?:jats:)?(?:p|title|sec)|br|h[1-6]|div|li|ul|ol){_ATTRIBUTES}", re.IGNORECASE)
_INLINE_TAG = re.compile(rf"</?(?:{_INLINE}){_ATTRIBUTES}", re.IGNORECASE)
_ENTITY = re.compile(r"&(?:[a-zA-Z]{2,8}|#\d{2,5}|#x[0-9a-fA-F]{2,4});")
_TAG = re.compile(
    rf"(?<!`)<(?P<closes>/?)(?P<name>{_INLINE}|p|title|div|h[1-6]|small|sans-serif|roman){_ATTRIBUTES}", re.IGNORECASE
)
_SCRIPT = re.compile(r"( ?)<(?:jats:)?(sub|sup|inf)>([^<>]{1,40})</(?:jats:)?\2>", re.IGNORECASE)
_LINE_BREAK = re.compile(r"(?<=\w)<br>(?=\w)|<br ?/>", re.IGNORECASE)
# How Crossref's BibTeX has spelled the signs of HTML.
_TEX_SIGNS = {r"$\less$": "<", r"$\greater$": ">", r"$\mathsemicolon$": ";"}
_NAMES_OF_A_LISTING = ("venue", "container", "series", "publisher", "institution")


def without_html(text: str) -> str:
    """Any other tag is the author's own text, as in "the <mask> token"."""
    if "<" in text:
        text = _INLINE_TAG.sub("", _BLOCK_TAG.sub(" ", text))
    return _ENTITY.sub(lambda entity: html.unescape(entity[0]), text) if "&" in text else text


def line_without_html(text: str) -> str:
    """For a title or a venue from any file. A tag that is never closed is text, as in "the <b> element"."""
    for spelling, sign in _TEX_SIGNS.items() if "$\\" in text else ():
        text = text.replace(spelling, sign)
    for _ in range(2 * ("&" in text)):  # some are escaped twice
        text = _ENTITY.sub(_character, text)
    if "<" not in text:
        return text
    text = _LINE_BREAK.sub(" ", without_mathml(" ".join(text.split())))
    closed = {tag["name"].lower() for tag in _TAG.finditer(text) if tag["closes"]}
    closed &= {tag["name"].lower() for tag in _TAG.finditer(text) if not tag["closes"]}
    text = _TAG.sub(lambda tag: "" if tag["name"].lower() in closed and not _is_script(tag) else tag[0], text)
    text = _SCRIPT.sub(_script, text)
    return _TAG.sub(lambda tag: "" if tag["name"].lower() in closed else tag[0], text)


def _character(entity: re.Match[str]) -> str:
    return html.unescape(entity[0]) if entity[0][1] == "#" else html5.get(entity[0][1:], entity[0])


def _is_script(tag: re.Match[str]) -> bool:
    return tag["name"].lower().removeprefix("jats:") in ("sub", "sup", "inf")


def _script(found: re.Match[str]) -> str:
    """A space before a subscript comes from indented XML. One before a superscript may be meant, as for an isotope."""
    space, is_raised = found[1], found[2].lower() == "sup"
    before = space or found.string[found.start() - 1 : found.start()]
    return space * is_raised + scripted(before, found[3].strip(), is_raised)


def read_markup(record: Record) -> None:
    """In its title, and in the names of where it appeared."""
    record.title = line_without_html(record.title)
    for at, listing in enumerate(record.listings):
        written = {name: text for name in _NAMES_OF_A_LISTING if "<" in (text := getattr(listing, name)) or "&" in text}
        if written:
            record.listings[at] = replace(listing, **{name: line_without_html(text) for name, text in written.items()})


def cleaned(record: Record) -> Record:
    """For a format that is known to hold HTML, in abstracts too."""
    bare = without_html(record.title)
    record.title = line_without_html(record.title) if "</" in record.title else bare
    record.abstract = without_html(record.abstract)
    if record.title != bare:
        record.former_title = record.former_title or bare
    return record
