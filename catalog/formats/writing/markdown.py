"""Markdown tables as GitHub and pandoc read them, with pandoc's citations."""

import re
from collections.abc import Iterable, Iterator
from typing import Any

from markdown_it import MarkdownIt

from catalog.formats.writing.tables import (
    UNCHECKED_MEANS,
    Cell,
    Cite,
    Marked,
    Piece,
    PrintedTable,
    Unchecked,
    has_unchecked,
    sources_in_words,
)
from catalog.text.markup import is_web_address, plain_text

_SPECIAL = re.compile(r"[\\`*_\[\]<>|$@~^&#{}]")


class _Lenient(MarkdownIt):
    def validateLink(self, url: str) -> bool:
        return True


_ANY_READER = _Lenient("commonmark")


def citation(key: str) -> str:
    """As pandoc reads it. What would be HTML, a link or the end of a cell to other programs is escaped."""
    if re.fullmatch(r"\w+(?:[:.$&+?/-]\w+)*", key):
        return f"[@{key}]"
    return "[@{" + re.sub(r"[<>\[\]|`]", r"\\\g<0>", key) + "}]"


def write(tables: Iterable[PrintedTable]) -> Iterator[str]:
    for table in tables:
        yield f"**{escaped(table.caption)}**\n\n{_line(heading.cell for heading in table.headings)}\n"
        # By the number of dashes, pandoc shares out the width.
        yield f"|{'|'.join('-' * max(round(80 * share), 3) for share in table.shares)}|\n"
        is_marked = False
        for row in table.rows:
            is_marked = is_marked or has_unchecked(row)
            sources = sources_in_words(row.claim_ids, row.cell_urls)
            comment = sources and f" <!-- {sources} -->"
            yield f"{_line(row.cells)[:-2]}{comment} |\n"
        yield f"\n† {UNCHECKED_MEANS}\n\n" if is_marked else "\n"


def escaped(text: str) -> str:
    return _SPECIAL.sub(r"\\\g<0>", text if text.isprintable() else " ".join(text.split()))


def quoted(markdown: str) -> str:
    """Someone's own Markdown. If it does more than the pages let it, with HTML or an image, it is shown as typed."""
    lines = re.split(r"\r\n?|\n", markdown)
    if _does_more_than_text(_as_a_quote(lines)):
        fence = "`" * max(3, 1 + max(map(len, re.findall("`*", markdown))))
        lines = [fence, *lines, fence]
    return _as_a_quote(lines)


def _as_a_quote(lines: list[str]) -> str:
    return "".join(f"> {line}\n" if line else ">\n" for line in lines)


def _does_more_than_text(markdown: str) -> bool:
    defined: dict[str, Any] = {}
    tokens = [token for block in _ANY_READER.parse(markdown, defined) for token in (block, *(block.children or ()))]
    has_odd_link = any(not is_web_address(str(each.attrs["href"])) for each in tokens if each.type == "link_open")
    is_raw = "{=" in markdown or any(each.type in ("html_block", "html_inline", "image") for each in tokens)
    return is_raw or has_odd_link or bool(defined.get("references"))


def _line(cells: Iterable[Cell]) -> str:
    return f"| {' | '.join(''.join(map(_piece, cell)) for cell in cells)} |"


def _piece(piece: Piece) -> str:
    if isinstance(piece, str):
        return escaped(piece)
    if isinstance(piece, Marked):
        return escaped(plain_text(piece.source))
    if isinstance(piece, Cite):
        return f" {citation(piece.key)}"
    return "†" if isinstance(piece, Unchecked) else "; "
