"""The tabulars of a document, each with its caption and number."""

import re
from dataclasses import dataclass, field

from catalog.formats.manuscript.latex import commands
from catalog.formats.manuscript.latex.nodes import Cursor, Group, Node, groups_in, source_of

_SUBFLOATS = ("\\subfloat", "\\subtable", "\\subfigure")
_NO_TABLES = ("\\author", "\\title", "\\todo", "\\phantom", "\\thanks")
_OUTER_OPTION = re.compile(r"\b(caption|label)\s*=\s*$")


@dataclass(eq=False)
class Caption:
    nodes: list[Node]
    number: str = ""
    of: str = "table"  # or a figure, or a part of either
    notes: list[Node] = field(default_factory=list)  # what else its float says


@dataclass(eq=False)
class Tabular:
    group: Group
    heading: list[Node]  # that it stands under
    caption: Caption | None = None
    part: Caption | None = None  # its own, as part (a) of a table


class Floats:
    """It takes the tabulars and their captions out of the tree, which leaves the running text."""

    def __init__(self, nodes: list[Node]) -> None:
        self._heading: list[Node] = []
        self._last: Caption | None = None
        self._labels: dict[str, Caption] = {}
        self._count, self._prefix = 0, ""
        self._highest: dict[str, int] = {}  # by prefix
        found = self._take_from(nodes, "")
        _pair(found, is_loose=True)
        tabulars = [each for each in found if isinstance(each, Tabular)]
        for each in tabulars:
            if each.part and each.caption:
                each.part.number = each.caption.number
        self.tabulars = [each for each in tabulars if not each.caption or each.caption.of == "table"]
        self.numbers = {label: caption.number for label, caption in self._labels.items() if caption.number}

    def _take_from(self, nodes: list[Node], within: str) -> list[Caption | Tabular]:
        """`within` is what a caption here would be of. Captions that have found their tabulars are not passed up."""
        found: list[Caption | Tabular] = []
        kept: list[Node] = []
        cursor = Cursor(nodes)
        for node in cursor:
            start = cursor.at
            if isinstance(node, Group):
                if node.name in commands.TABULAR_ARGUMENTS and not _holds_tables(node):
                    found.append(self._tabular(node))
                else:
                    found += self._take_from_group(node, within)
                    kept.append(node)
            elif node in ("\\caption", "\\captionof", "\\subcaption", "\\tabcaption", "\\tbl"):
                found.append(caption := self._caption(node, cursor, within))
                kept += [Group(caption.nodes, "caption")] if caption.of == "figure" else []
            elif node in _SUBFLOATS or node == "\\subcaptionbox":
                found += self._subfloat(node, cursor)
            else:
                self._note(node, cursor)
                kept += [node, *nodes[start : cursor.at]]
        nodes[:] = kept
        return found

    def _note(self, node: str, cursor: Cursor) -> None:
        if node in commands.HEADINGS:
            cursor.skip("so")
            self._heading, self._last = _braced(cursor), None
        elif node == "\\label":
            label = source_of(_braced(cursor))
            if self._last:
                self._labels.setdefault(label, self._last)
        elif node == "\\tableprefix":
            self._prefix = source_of(_braced(cursor))[:3]
        elif node == "\\setcounter" and source_of(_braced(cursor)) == "table":
            if re.fullmatch("[0-9]{1,3}", value := source_of(_braced(cursor))):
                self._count = int(value)
        elif node in _NO_TABLES:
            cursor.skip("so")
            _braced(cursor)

    def _take_from_group(self, group: Group, within: str) -> list[Caption | Tabular]:
        name = group.name
        if commands.NO_TEXT.fullmatch(name) or name == "thebibliography":
            return []
        if name in ("subtable", "subfigure"):
            return _as_part(self._take_from(group.nodes, "part"))
        own = (
            "table"
            if commands.TABLE_FLOAT.fullmatch(name)
            else "figure"
            if commands.FIGURE_FLOAT.fullmatch(name)
            else ""
        )
        found = self._take_from(group.nodes, own or within)
        if name == "minipage":
            found = _as_part(found)
        captions = [each for each in found if isinstance(each, Caption) and each.of != "part"]
        has_tabulars = any(isinstance(each, Tabular) and not each.caption for each in found)
        if own or (captions and has_tabulars and name != "document"):
            _pair(found, is_loose=not (own or within))
            found = [each for each in found if isinstance(each, Tabular)]
        if own:
            self._last = None
            for each in found:
                if isinstance(each, Tabular) and not each.caption:
                    each.caption = Caption([], of=own)
        if (
            own == "table"
            and len(captions := list({each.caption for each in found if isinstance(each, Tabular) and each.caption}))
            == 1
        ):
            captions[0].notes, group.nodes = [Group(group.nodes, name)], []
        return found

    def _caption(self, command: str, cursor: Cursor, within: str) -> Caption:
        is_numbered = cursor.peek() != "*"
        cursor.skip("s")
        of = {"\\subcaption": "part", "\\tabcaption": "table"}.get(command, within or "table")
        if command == "\\captionof":
            of = {"table": "table", "subtable": "part"}.get(source_of(cursor.argument()), "figure")
        cursor.skip("o")
        return self._new_caption(cursor.argument(), of if is_numbered or of != "table" else "note")

    def _new_caption(self, nodes: list[Node], of: str) -> Caption:
        self._last = caption = Caption(nodes, of=of)
        if of == "table":
            # No two tables may share a number, or the text about one would be taken for the other's.
            self._count = self._highest[self._prefix] = max(self._count, self._highest.get(self._prefix, 0)) + 1
            caption.number = f"{self._prefix}{self._count}"
        self._note_labels(nodes)
        return caption

    def _note_labels(self, nodes: list[Node]) -> None:
        for each in (nodes, *(group.nodes for group in groups_in(nodes))):
            for node in (cursor := Cursor(each)) if "\\label" in each else ():
                if node == "\\label":
                    self._note("\\label", cursor)

    def _subfloat(self, command: str, cursor: Cursor) -> list[Caption | Tabular]:
        if command == "\\subcaptionbox":
            nodes = cursor.argument()
            cursor.skip("oo")
        else:
            first, second = cursor.optional(), cursor.optional()
            nodes = second or first or []
        return _as_part([self._new_caption(nodes, "part"), *self._take_from(cursor.argument(), "part")])

    def _tabular(self, group: Group) -> Tabular:
        """A long table has its caption in a row, and tabularray's among its options."""
        tabular = Tabular(group, self._heading)
        cursor = Cursor(group.nodes)
        options = cursor.optional() or []
        for at, node in enumerate(options):
            if isinstance(node, Group) and (option := _OUTER_OPTION.search(source_of(options[max(at - 4, 0) : at]))):
                if option[1] == "caption":
                    tabular.caption = self._new_caption(node.nodes, "table")
                elif self._last:
                    self._labels.setdefault(source_of(node.nodes), self._last)
        for node in cursor if "\\caption" in group.nodes else ():
            if node == "\\caption" and not tabular.caption:
                cursor.skip("so")
                tabular.caption = self._new_caption(cursor.argument(), "table")
        self._note_labels(group.nodes)
        return tabular


def _braced(cursor: Cursor) -> list[Node]:
    return cursor.argument() if isinstance(cursor.peek(), Group) else []


def _holds_tables(group: Group) -> bool:
    """It only sets other tables side by side. A tabular that breaks a cell's text into lines has one column."""
    return any(
        inner.name in commands.TABULAR_ARGUMENTS and inner.nodes.count("&") > 2 and inner.nodes.count("\\\\") > 1
        for inner in groups_in(group.nodes)
    )


def _as_part(found: list[Caption | Tabular]) -> list[Caption | Tabular]:
    parts = [each for each in found if isinstance(each, Caption) and each.of == "part"]
    if len(parts) != 1:
        return found
    for each in found:
        if isinstance(each, Tabular):
            each.part = each.part or parts[0]
    return [each for each in found if each is not parts[0]]


def _pair(found: list[Caption | Tabular], is_loose: bool) -> None:
    """Captions stand all above their tabulars or all below. Outside of a float, a caption has only the nearest."""
    waiting = [each for each in found if (each.of != "part" if isinstance(each, Caption) else not each.caption)]
    numbered = [each for each in waiting if isinstance(each, Caption) and each.of == "table"]
    if len(numbered) == 1:
        numbered[0].nodes = numbered[0].nodes + [
            Group(each.nodes, "caption") for each in waiting if isinstance(each, Caption) and each.of == "note"
        ]
        if not is_loose:
            waiting = [numbered[0], *(each for each in waiting if isinstance(each, Tabular))]
    waiting = [each for each in waiting if isinstance(each, Tabular) or each.of != "note"]
    caption = None
    for each in waiting if waiting and isinstance(waiting[0], Caption) else reversed(waiting):
        if isinstance(each, Caption):
            caption = each
        else:
            each.caption, caption = caption, None if is_loose else caption
