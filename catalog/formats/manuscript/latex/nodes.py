"""Tokens as a tree of groups and environments, and the arguments of a command in it."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import TypeAlias

from catalog.formats.manuscript.content import BadManuscript
from catalog.formats.manuscript.files import shown
from catalog.formats.manuscript.latex.tokens import BEGIN, END, Command
from catalog.formats.manuscript.limits import MAX_DEPTH

_LONGEST_OPTION = 300  # nodes
_LENGTH = re.compile(r"=|=?[-+]?[\d.]+(?:pt|em|ex|mm|cm|in|bp|mu)?|pt|em|ex|mm|cm")


@dataclass(slots=True, eq=False)
class Group:
    """What stands in braces, or in the environment of that name."""

    nodes: list["Node"] = field(default_factory=list)
    name: str = ""
    place: str = ""


Node: TypeAlias = str | Group


def tree_of(tokens: list[str]) -> list[Node]:
    """A stray closing is passed over, and a missing one is made up for by that of the environment around it."""
    opened = [Group(name="top")]
    for token in tokens:
        if token == "{" or token.startswith(BEGIN):
            group = Group(name=token[len(BEGIN) : -1])
            if isinstance(token, Command):
                group.place = f"{shown(token.file)}, line {token.line}"
            if len(opened) > MAX_DEPTH:
                where = next((f", after {each.place}" for each in reversed(opened) if each.place), "")
                raise BadManuscript(f"Braces or environments are nested more than {MAX_DEPTH} deep{where}.")
            opened[-1].nodes.append(group)
            opened.append(group)
        elif token == "}" or token.startswith(END):
            name = token[len(END) : -1]
            for at in range(len(opened) - 1, 0, -1):
                if opened[at].name == name:
                    del opened[at:]
                    break
        else:
            opened[-1].nodes.append(token)
    return opened[0].nodes


def source_of(nodes: list[Node]) -> str:
    """As it was written, for a key, a name or a list of options."""
    return "".join(node if isinstance(node, str) else f"{{{source_of(node.nodes)}}}" for node in nodes).strip()


def groups_in(nodes: list[Node]) -> Iterator[Group]:
    """At any depth."""
    waiting = [node for node in reversed(nodes) if isinstance(node, Group)]
    while waiting:
        yield (group := waiting.pop())
        waiting += (node for node in reversed(group.nodes) if isinstance(node, Group))


class Cursor:
    def __init__(self, nodes: list[Node]) -> None:
        self.nodes, self.at = nodes, 0
        self._rest = ""  # of a word whose first character was an argument

    def __iter__(self) -> Iterator[Node]:
        while self._rest or self.at < len(self.nodes):
            yield self.take()

    def take(self) -> Node:
        if rest := self._rest:
            self._rest = ""
            return rest
        self.at += 1
        return self.nodes[self.at - 1]

    def peek(self) -> Node:
        """The next that is no space, or an empty string."""
        return self._rest or next((node for node in self.nodes[self.at : self.at + 4] if node != " "), "")

    def take_next(self) -> Node:
        if found := self.peek():
            while self.take() is not found:
                pass
        return found

    def rest(self) -> list[Node]:
        return list(self)

    def argument(self) -> list[Node]:
        node = self.take_next()
        if isinstance(node, Group):
            return [node] if node.name else node.nodes
        if len(node) > 1 and node[0] != "\\":
            node, self._rest = node[0], node[1:]
        return [node] if node else []

    def optional(self, opening: str = "[", closing: str = "]") -> list[Node] | None:
        if self.peek() != opening:
            return None
        try:
            end = self.nodes.index(closing, self.at, self.at + _LONGEST_OPTION)
        except ValueError:
            return None
        self.take_next()
        found, self.at = self.nodes[self.at : end], end + 1
        return found

    def skip(self, arguments: str) -> None:
        """By the letters of commands.py."""
        for kind in arguments:
            if kind == "m":
                self.argument()
            elif kind != "s":
                self.optional(*"[]" if kind == "o" else "()")
            elif self.peek() == "*":
                self.take_next()

    def skip_length(self) -> None:
        for _ in range(3):
            if not isinstance(node := self.peek(), str) or not _LENGTH.fullmatch(node):
                return
            self.take_next()
            if node != "=":
                return

    def skip_after_line_break(self) -> None:
        """A bracket that holds no length begins the next line."""
        self.skip("s")
        before = self.at
        if (space := self.optional()) and not re.search(r"\d ?(?:pt|e[mx]|[mc]m|in)|\\", source_of(space)):
            self.at = before
