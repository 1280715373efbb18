"""A manuscript's title, authors and abstract."""

import re
from collections.abc import Iterator

from catalog.formats.manuscript.latex.nodes import Cursor, Group, Node, groups_in
from catalog.formats.manuscript.latex.text import Printer
from catalog.pdf.layout import Header
from catalog.pdf.person_names import is_name

_NEXT_AUTHOR = ("\\and", "\\And", "\\AND", "\\IEEEauthorblockN", "\\name")
_BETWEEN_NAMES = ("\\quad", "\\qquad", "\\hfill", "\\hspace", "\\enspace", "^", "\\textsuperscript")
_INSTITUTION = re.compile(
    r"(?i)\b(?:anonym|univ|institut|department|school|college|research|lab(?:s?\b|orat)|cent(?:er|re)|inc\b|ai\b)"
)
_MOST_AUTHORS = 200


def header_of(nodes: list[Node], printer: Printer) -> Header:
    title = abstract = ""
    authors: list[str] = []
    for group in (Group(nodes), *groups_in(nodes)):
        if group.name == "abstract":
            abstract = abstract or printer.line(group.nodes)
        for node in (cursor := Cursor(group.nodes)):
            if node in ("\\title", "\\icmltitle", "\\abstract", "\\author", "\\icmlauthor"):
                cursor.skip("so")
                argument = cursor.argument()
                if node == "\\abstract":
                    abstract = abstract or printer.line(argument)
                elif node in ("\\title", "\\icmltitle"):
                    title = title or printer.line(argument)
                elif len(authors) < _MOST_AUTHORS:
                    authors += _names(argument, printer)
    return Header(title[:1000], tuple(dict.fromkeys(authors))[:_MOST_AUTHORS], abstract[:20_000])


def _names(nodes: list[Node], printer: Printer) -> Iterator[str]:
    """Each block begins with names, and goes on with where they work."""
    blocks: list[list[Node]] = [[]]
    for node in nodes:
        if node in _NEXT_AUTHOR:
            blocks.append([])
        else:
            blocks[-1].append(node)
    for block in blocks:
        for at, line in enumerate(printer.lines(_with_commas(block))):
            pieces = [piece for each in re.split(r"[,;]| and |&", line) if (piece := each.strip(" *†‡"))]
            names = [piece for piece in pieces if is_name(piece) and not _INSTITUTION.search(piece)]
            if at and (len(names) < 2 or names != pieces):
                break
            yield from names


def _with_commas(nodes: list[Node]) -> list[Node]:
    found: list[Node] = []
    for node in (cursor := Cursor(nodes)):
        if node in _BETWEEN_NAMES:
            cursor.skip("" if node in _BETWEEN_NAMES[:3] or node == "\\enspace" else "sm")
            found.append(",")
        elif node == "\\addr":
            break
        else:
            found.append(Group(_with_commas(node.nodes), node.name) if isinstance(node, Group) else node)
    return found
