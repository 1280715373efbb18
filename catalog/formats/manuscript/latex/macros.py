"""The macros and environments that a manuscript defines."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from catalog.formats.manuscript.latex import commands
from catalog.formats.manuscript.latex.tokens import BEGIN, END, Builtin, Stream, is_command

NO_VALUE = "\\NoValue"
TRUE, FALSE = "\\BooleanTrue", "\\BooleanFalse"

_PARAMETER = re.compile(r"#[1-9]")
_INTERNAL = re.compile(r"\\(?:\w*@|futurelet|expandafter|csname)")
_OWN_ENVIRONMENT = re.compile(r"abstract|document|thebibliography|table\*?|figure\*?|tabular")
_COMMAND = re.compile(r"\\(?:(?:new|renew|provide)(?:command|robustcmd)|DeclareRobustCommand|DeclareMathOperator)")
_DOCUMENT_COMMAND = re.compile(r"\\(?:New|Renew|Provide|Declare)(?:Expandable)?DocumentCommand")
_DEF = re.compile(r"\\[gex]?def")
DEFINER = re.compile(
    rf"{_COMMAND.pattern}|{_DOCUMENT_COMMAND.pattern}|{_DEF.pattern}|\\(?:let|(?:re)?newenvironment|newcolumntype)"
)


@dataclass(frozen=True)
class Parameter:
    kind: str = "m"  # mandatory, optional, a star, or up to a delimiter
    tokens: tuple[str, ...] = ()  # its default or its delimiter


@dataclass(frozen=True)
class Macro:
    body: tuple[str, ...]
    parameters: tuple[Parameter, ...] = ()
    opening: tuple[str, ...] = ()  # what must follow its name, as the slash of \def\name/{...}

    def arguments(self, stream: Stream) -> dict[str, list[str]]:
        for token in self.opening:
            if stream.peek().startswith(token) and (rest := stream.take()[len(token) :]):
                stream.put([rest])
        return {f"#{at}": _argument(each, stream) for at, each in enumerate(self.parameters, 1)}

    def expanded(self, arguments: dict[str, list[str]]) -> Iterator[str]:
        inner = False  # ##1 belongs to a definition within this one
        for token in self.body:
            if inner:
                yield from filter(None, (f"#{token[0]}", token[1:]))
            elif token != "##":
                yield from arguments.get(token, (token,))
            inner = token == "##" and not inner


def _argument(parameter: Parameter, stream: Stream) -> list[str]:
    if parameter.kind == "o":
        return list(parameter.tokens) if (given := stream.optional()) is None else given
    if parameter.kind == "s":
        return [TRUE if stream.skip("*") else FALSE]
    return stream.until(parameter.tokens[0]) if parameter.kind == "u" else stream.argument()


class Macros:
    """A definition holds from where it stands to the end, whatever group it is in."""

    def __init__(self) -> None:
        self.defined: dict[str, Macro] = {}
        self.hidden_columns: set[str] = set()
        self.in_style_file = False

    def read_definition(self, definer: str, stream: Stream) -> str:
        """Gives the name that was defined."""
        stream.skip("*")
        name = stream.name()
        if name == "\\csname":
            name = "\\" + "".join(stream.until("\\endcsname"))
        if definer == "\\let":
            stream.skip("=")
            other = "".join(stream.argument()[:1]) or "\\relax"
            self._define(name, self.defined.get(other) or Macro((Builtin(other),)))
        elif _DEF.fullmatch(definer):
            self._read_def(name, stream, expands=definer in ("\\edef", "\\xdef"))
        elif definer.startswith(("\\provide", "\\Provide")) and (name in self.defined or commands.is_known(name)):
            self._read_command("", definer, stream)
        else:
            self._read_command(name, definer, stream)
        return name

    def _read_command(self, name: str, definer: str, stream: Stream) -> None:
        is_xparse = _DOCUMENT_COMMAND.fullmatch(definer)
        parameters = _specified(stream.argument()) if is_xparse else _counted(stream)
        body = stream.argument()
        if definer == "\\newcolumntype":
            if "\\setbox" in body or f"{BEGIN}lrbox}}" in body:
                self.hidden_columns.add(name)
        elif definer.endswith("environment"):
            closing = stream.argument()
            if not _OWN_ENVIRONMENT.fullmatch(name) and name not in commands.ENVIRONMENT_ARGUMENTS:
                self._define(f"{BEGIN}{name}}}", Macro(("{", *map(str, body)), parameters))
                self._define(f"{END}{name}}}", Macro((*map(str, closing), "}")))
        else:
            self._define(name, Macro(tuple(map(str, body) if parameters else body), parameters))

    def _read_def(self, name: str, stream: Stream, expands: bool) -> None:
        opening: list[str] = []
        parameters: list[Parameter] = []
        for token in stream.until("{"):
            if _PARAMETER.fullmatch(token):
                parameters.append(Parameter())
            elif not parameters:
                opening.append(token)
            elif parameters[-1].kind == "m":
                parameters[-1] = Parameter("u", (token,))
        body = stream.until("}")
        if not (expands and name in body):  # \edef\a{\a b} means the former \a
            self._define(
                name, Macro(tuple(map(str, body) if parameters else body), tuple(parameters[:9]), tuple(opening[:9]))
            )

    def _define(self, name: str, macro: Macro) -> None:
        if not name or not is_command(name) or name in commands.KEPT:
            return
        # A conference's style does its work in TeX's internals, which mean nothing here.
        if self.in_style_file and (commands.is_known(name) or any(map(_INTERNAL.match, (name, *macro.body)))):
            return
        self.defined[name] = macro


def _counted(stream: Stream) -> tuple[Parameter, ...]:
    written = "".join(stream.optional() or ()).strip()
    count = int(written) if re.fullmatch("[1-9]", written) else 0
    if count and (default := stream.optional()) is not None:
        return (Parameter("o", tuple(default)), *[Parameter()] * (count - 1))
    return (Parameter(),) * count


def _specified(tokens: list[str]) -> tuple[Parameter, ...]:
    """From the letters of \\NewDocumentCommand."""
    stream = Stream()
    stream.put(tokens)
    found: list[Parameter] = []
    while len(found) < 9 and (letter := stream.name()):
        if letter in ("m", "s"):
            found.append(Parameter(letter))
        elif letter in ("o", "O"):
            found.append(Parameter("o", tuple(stream.argument()) if letter == "O" else (NO_VALUE,)))
    return tuple(found)
