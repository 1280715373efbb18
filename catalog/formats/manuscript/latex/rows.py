"""A tabular's rows, with their rules and the place and spans of each cell."""

import re
from collections.abc import Collection, Iterator
from dataclasses import dataclass, field
from itertools import islice

from catalog.formats.manuscript.latex import commands
from catalog.formats.manuscript.latex.columns import (
    MAX_COLUMNS,
    Column,
    columns_of,
    rules_in_options,
    span_in,
    spans_in_options,
)
from catalog.formats.manuscript.latex.nodes import Cursor, Group, Node, source_of

MAX_ROWS = 1000
_ENDS_OF_PARTS = ("\\endfirsthead", "\\endhead", "\\endfoot", "\\endlastfoot")
_COUNT = re.compile(r"-?[0-9]{1,3}(?:\.[0-9]{1,3})?")
_RANGE = re.compile(r"([0-9]{1,3}) ?- ?([0-9]{1,3})")


@dataclass
class Slot:
    nodes: list[Node]
    column: int
    column_span: int = 1
    row_span: int = 1  # upwards if it is negative
    taken: int = 1  # columns. Other spans than a \multicolumn's leave the ampersands that they cover


@dataclass
class Row:
    slots: list[Slot] = field(default_factory=list)
    has_rule: bool = False  # above it
    longest_line: int = 0  # the most columns that a partial rule above it crosses


def rows_of(tabular: Group, hidden: Collection[str]) -> tuple[list[Row], list[Column]]:
    cursor = Cursor(tabular.nodes)
    cursor.skip(commands.TABULAR_ARGUMENTS[tabular.name])
    declared = cursor.argument()
    if tabular.name.startswith("Nice"):
        cursor.optional()
    rows = list(islice(_rows(Cursor(_printed_once(cursor.rest()))), MAX_ROWS))
    if not tabular.name.endswith(("tblr", "booktabs")):
        return rows, columns_of(declared, hidden)
    options = source_of(declared)
    for at in rules_in_options(options) & set(range(len(rows))):
        rows[at].has_rule = True
    for at, column, row_span, column_span in spans_in_options(options):
        if 0 <= at < len(rows) and 0 <= column < len(rows[at].slots):
            rows[at].slots[column].row_span, rows[at].slots[column].column_span = row_span, column_span
    return rows, []


def _printed_once(nodes: list[Node]) -> list[Node]:
    """Without a long table's repeated head and its foot, and the drawing instructions of a NiceTabular."""
    if "\\Body" in nodes:
        nodes = nodes[nodes.index("\\Body") + 1 :]
    if "\\CodeAfter" in nodes:
        nodes = nodes[: nodes.index("\\CodeAfter")]
    parts: dict[Node, list[Node]] = {}
    start = 0
    for at, node in enumerate(nodes):
        if node in _ENDS_OF_PARTS:
            parts[node], start = nodes[start:at], at + 1
    head = parts.get("\\endfirsthead") or parts.get("\\endhead")
    return [*head, "\\\\", *nodes[start:]] if head else nodes[start:]


def _rows(cursor: Cursor) -> Iterator[Row]:
    row = Row()
    nodes: list[Node] = []
    for node in cursor:
        if node == "&" or node in commands.ROW_ENDS:
            _add_slot(row, nodes)
            nodes = []
            if node != "&":
                cursor.skip_after_line_break()
                yield row
                row = Row()
        elif node == "\\caption":
            cursor.skip("som")
        elif node == "\\noalign":
            row.has_rule |= "rule" in source_of(cursor.argument())
        elif node in commands.FULL_RULES:
            cursor.skip(commands.UNPRINTED_ARGUMENTS.get(str(node), ""))
            row.has_rule = True
        elif node in commands.PARTIAL_RULES:
            cursor.skip("op")
            drawn = source_of(cursor.argument())
            cursor.skip({"\\Xcline": "m", "\\cdashline": "o"}.get(str(node), ""))
            crossed = int(found[2]) - int(found[1]) + 1 if (found := _RANGE.search(drawn)) else 0
            row.has_rule |= node == "\\hhline" and "~" not in drawn
            row.longest_line = max(row.longest_line, crossed)
        else:
            nodes.append(node)
    _add_slot(row, nodes)
    yield row


def _add_slot(row: Row, nodes: list[Node]) -> None:
    last = row.slots[-1] if row.slots else None
    slot = Slot([], last.column + last.taken if last else 0)
    slot.nodes = _without_spans(nodes, slot)
    if slot.column < MAX_COLUMNS:
        row.slots.append(slot)


def _without_spans(nodes: list[Node], slot: Slot) -> list[Node]:
    """A cell's content, which may have a \\multirow within a \\multicolumn, a box or bold type."""
    kept: list[Node] = []
    cursor = Cursor(nodes)
    for node in cursor:
        if isinstance(node, Group):
            kept.append(node if node.name else Group(_without_spans(node.nodes, slot)))
        elif node == "\\multicolumn":
            slot.column_span = slot.taken = max(_count(cursor.argument()), 1)
            cursor.argument()
        elif node in ("\\multirow", "\\multirowcell", "\\multirowthead"):
            cursor.optional()
            slot.row_span = _count(cursor.argument())
            cursor.skip("omo" if node == "\\multirow" else "oo")
        elif node == "\\SetCell":
            slot.row_span, slot.column_span = span_in(source_of(cursor.optional() or []))
            cursor.argument()
        elif node == "\\Block":
            cursor.optional()
            rows, _, columns = source_of(cursor.argument()).partition("-")
            slot.row_span, slot.column_span = (MAX_COLUMNS if n == "*" else _count([n]) for n in (rows, columns))
        else:
            kept.append(node)
    return kept


def _count(nodes: list[Node]) -> int:
    written = source_of(nodes)
    return (int(float(written)) if _COUNT.fullmatch(written) else 1) or 1
