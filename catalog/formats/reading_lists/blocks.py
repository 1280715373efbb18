"""Markdown, with the HTML in it, as a flat list of headings, items, paragraphs and table rows."""

import html
import re
from dataclasses import dataclass, field
from typing import Literal

from markdown_it import MarkdownIt
from markdown_it.token import Token

MAX_LINE_LENGTH = 5_000
MIN_ABSTRACT_WORDS = 30  # where one is expected

_TAG = re.compile(r"<(/?)([a-zA-Z][a-zA-Z0-9]{0,11})((?:\s[^<>]*)?)/?>")
_ATTRIBUTE = re.compile(r"""\s(href|src|data-line)\s?=\s?(?:"([^"]*)"|'([^']*)'|([^\s"']+))""", re.IGNORECASE)
_HEADINGS = {f"h{level}": level for level in range(1, 7)}
_STYLES = {"strong": "bold", "b": "bold", "em": "italic", "i": "italic", "code": "code"}
_BREAKS = frozenset({"br", "p", "div", "blockquote", "details", "summary", "hr", "center", "dt", "dd"})
_HIDDEN = frozenset({"pre", "script", "style"})
# Any other tag is the author's own text, as in "the <mask> token".
_WITHOUT_EFFECT = frozenset(
    {"span", "font", "sub", "sup", "u", "s", "del", "ins", "small", "big", "kbd", "mark", "thead", "tbody", "dl"}
    | {"picture", "source", "figure", "figcaption", "strike", "tt", "nobr", "col", "colgroup", "caption"}
)


@dataclass(frozen=True, slots=True)
class Span:
    text: str
    href: str = ""
    style: str = ""  # bold, italic or code
    image: str = ""  # its address


Line = list[Span]


@dataclass(slots=True)
class Block:
    kind: Literal["heading", "item", "paragraph", "row"]
    number: int  # of its first line in the file
    level: int = 0  # a heading's, how deep an item is nested, or the number of a row's table
    lines: list[Line] = field(default_factory=list)
    cells: list[list[Line]] = field(default_factory=list)


def text_of(*lines: Line) -> str:
    return " ".join(" ".join("".join(span.text for span in line) for line in lines).split())


def blocks_of(text: str) -> list[Block]:
    """By way of HTML, so that a link, list or table reads the same whichever of the two it is written in."""
    # Lists indent their lines as they please, and seldom mean code by it.
    markdown = MarkdownIt("commonmark", {"breaks": True}).enable(["table", "strikethrough"]).disable("code")
    tokens = markdown.parse(text)
    for token in tokens:
        if token.map and token.nesting == 1:
            token.attrSet("data-line", token.map[0] + 1)
        elif token.map and token.type == "html_block":
            token.content = f'<span data-line="{token.map[0] + 1}">{token.content}'
        elif token.type == "inline" and _is_prose(token.content):
            token.children = [Token("text", "", 0, content=token.content)]
    first, *commented = markdown.renderer.render(tokens, markdown.options, {}).split("<!--")
    page = first + "".join(part.partition("-->")[2] for part in commented)
    builder, end = _Builder(), 0
    for tag in _TAG.finditer(page):
        builder.add_text(page[end : tag.start()])
        if not builder.add_tag(tag[2].lower(), bool(tag[1]), tag[3]):
            builder.add_text(tag[0])
        end = tag.end()
    builder.add_text(page[end:])
    for block in builder.blocks:
        block.lines = [line for line in block.lines if any(span.href or span.image for span in line) or text_of(line)]
    return [block for block in builder.blocks if block.lines or block.cells]


def _is_prose(written: str) -> bool:
    """As an abstract is, which keeps its Markdown and TeX."""
    is_long = len(written.split()) >= MIN_ABSTRACT_WORDS and written.endswith(".")
    return is_long and not re.search(r"\][(\[]|<(?:a|br|img)\b|^[*_\"“]", written, re.MULTILINE)


class _Builder:
    def __init__(self) -> None:
        self.blocks: list[Block] = []
        self.lines: list[Line] | None = None  # of the open block or cell
        self.number, self.depth, self.tables = 1, 0, 0
        self.href, self.is_hidden = "", False
        self.styles: set[str] = set()

    def add_text(self, text: str) -> None:
        if not self.is_hidden and (self.lines is not None or text.strip()):
            style = min(self.styles, default="")
            self._add(Span(html.unescape(text[: MAX_LINE_LENGTH * 20]).replace("\n", " "), self.href, style))

    def add_tag(self, name: str, closes: bool, written_attributes: str) -> bool:
        """False if HTML has no such tag."""
        found = _ATTRIBUTE.findall(written_attributes)
        attributes = {key.lower(): html.unescape("".join(values)) for key, *values in found}
        if (number := attributes.get("data-line", "")).isdecimal() and len(number) < 10:
            self.number = int(number)
        if name in _HIDDEN:
            self.is_hidden = not closes
        elif name in _STYLES:
            (self.styles.discard if closes else self.styles.add)(_STYLES[name])
        elif name == "a":
            self.href = attributes.get("href", "").strip()
        elif name == "img":
            self._add(Span("", self.href, image=attributes.get("src", "")))
        elif name in _BREAKS:
            self._break(name)
        else:
            return self._add_structure(name, closes) or name in _WITHOUT_EFFECT
        return True

    def _add_structure(self, name: str, closes: bool) -> bool:
        is_in_row = bool(self.blocks) and self.blocks[-1].kind == "row"
        if name in ("ul", "ol", "li") and is_in_row and self.lines is not None:
            self.lines.append([])
            return True
        if name in ("ul", "ol"):
            self.depth = max(self.depth - 1, 0) if closes else self.depth + 1
        elif name == "table":
            self.tables += 1
        elif name not in ("li", "tr", "td", "th", *_HEADINGS):
            return False
        self.lines, self.href, self.styles = None, "", set()
        if closes:
            return True
        if name == "li":
            self._open(Block("item", self.number, max(self.depth, 1)))
        elif name in _HEADINGS:
            self._open(Block("heading", self.number, _HEADINGS[name]))
        elif name == "tr":
            self.blocks.append(Block("row", self.number, self.tables))
        elif name in ("td", "th") and is_in_row:
            self.lines = [[]]
            self.blocks[-1].cells.append(self.lines)
        return True

    def _break(self, name: str) -> None:
        if self.lines is not None and (name == "br" or self.blocks[-1].kind != "paragraph"):
            self.lines.append([])
        else:
            self.lines = None

    def _open(self, block: Block) -> list[Line]:
        self.blocks.append(block)
        self.lines = block.lines
        self.lines.append([])
        return self.lines

    def _add(self, span: Span) -> None:
        lines = self._open(Block("paragraph", self.number, self.depth)) if self.lines is None else self.lines
        lines[-1].append(span)
