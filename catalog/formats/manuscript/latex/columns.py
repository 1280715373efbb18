"""What the argument that declares a tabular's columns says about their text."""

import re
from collections.abc import Collection, Iterator
from dataclasses import dataclass

from catalog.formats.manuscript.latex.nodes import Cursor, Group, Node, source_of

MAX_COLUMNS = 200
_JOINTS = {".": ".", "\\pm": "±", "±": "±", "/": "/"}
_AROUND_A_JOINT = re.compile(r"[${} ~]|\\[,;! ]|\\(?:tiny|scriptsize|small)")


@dataclass
class Column:
    is_hidden: bool = False
    joint: str = ""  # by which it continues the column before, as in r@{$\pm$}l


def columns_of(nodes: list[Node], hidden: Collection[str]) -> list[Column]:
    columns: list[Column] = []
    joint, is_hidden = "", False
    for letter, argument in _declarations(nodes, 0):
        if letter in "@!":
            joint = _JOINTS.get(_AROUND_A_JOINT.sub("", argument), joint)
        elif letter == ">":
            is_hidden = "\\setbox" in argument
        elif letter.isalpha():
            columns.append(Column(is_hidden or letter in hidden, joint if columns else ""))
            joint, is_hidden = "", False
    return columns


def _declarations(nodes: list[Node], depth: int) -> list[tuple[str, str]]:
    """Each character with what follows it in braces, and *{3}{c} written out."""
    found: list[tuple[str, str]] = []
    cursor = Cursor(nodes)
    for node in cursor:
        if len(found) > 4 * MAX_COLUMNS:
            break
        if node == "*" and depth < 3:
            times = source_of(cursor.argument())
            found += _declarations(cursor.argument(), depth + 1) * (
                int(times) if re.fullmatch("[0-9]{1,2}", times) else 1
            )
        elif isinstance(node, str) and node[0] != "\\":
            cursor.optional()
            argument = source_of(cursor.argument()) if isinstance(cursor.peek(), Group) else ""
            found += [(letter, argument) for letter in node]
    return found[: 4 * MAX_COLUMNS]


def spans_in_options(options: str) -> Iterator[tuple[int, int, int, int]]:
    """tabularray's cell{1}{2,4} = {r=2,c=3}{} as a row and a column from 0, and how many of each it spans."""
    for rows, columns, span in re.findall(r"cell\{([0-9,]{1,40})\}\{([0-9,]{1,40})\} ?= ?\{([^{}]{1,30})\}", options)[
        :500
    ]:
        for row in filter(None, rows.split(",")):
            for column in filter(None, columns.split(",")):
                yield int(row) - 1, int(column) - 1, *span_in(span)


def span_in(options: str) -> tuple[int, int]:
    spans = {letter: int(count) for letter, count in re.findall(r"\b([rc]) ?= ?([0-9]{1,3})", options)}
    return spans.get("r", 1), spans.get("c", 1)


def rules_in_options(options: str) -> set[int]:
    """The rows beneath tabularray's hline{2,5} = {...}, unless it names columns."""
    found = re.findall(r"hline\{([\w,-]{1,60})\} ?= ?\{([^{}]{0,60})\}(\{)?", options)
    whole = (rows for rows, first, has_second in found if not has_second or first == "-")
    return {int(row) - 1 for rows in whole for row in re.findall("[0-9]+", rows)}
