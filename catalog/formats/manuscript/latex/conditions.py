"""Which branch of a conditional is read. Where that is not known without running TeX, it is the first."""

import operator
import re

from catalog.formats.manuscript.latex import commands
from catalog.formats.manuscript.latex.macros import NO_VALUE, TRUE, Macro, Macros
from catalog.formats.manuscript.latex.tokens import Builtin, Stream, is_command

# These take their branches in braces, after so many arguments, and have no \fi.
_WITH_BRACES = {
    **dict.fromkeys(("ifthenelse", "iftoggle", "ifbool", "ifdef", "ifundef", "ifcsdef", "@ifundefined"), 1),
    **dict.fromkeys(("ifblank", "ifstrempty", "ifdefempty", "IfFileExists", "ifboolexpr", "@ifpackageloaded"), 1),
    **dict.fromkeys(("IfValueTF", "IfValueT", "IfNoValueTF", "IfNoValueF", "IfBooleanTF", "IfBooleanT"), 1),
    **dict.fromkeys(("ifstrequal", "ifdefstring", "ifnumequal", "ifnumgreater", "ifnumless"), 2),
    **dict.fromkeys(("ifnumcomp", "ifdimcomp"), 3),
}
_SETTERS = ("\\newif", "\\toggletrue", "\\togglefalse", "\\booltrue", "\\boolfalse", "\\setboolean", "\\settoggle")
_NEVER = ("\\iffalse", "\\ifmmode", "\\ifvmode", "\\ifxetex", "\\ifluatex")
_COMPARISON = re.compile(r"(-?\d{0,9}\.?\d{1,9})(?:pt)?([<=>])(-?\d{0,9}\.?\d{1,9})(?:pt)?")
_OPERATORS = {"<": operator.lt, "=": operator.eq, ">": operator.gt}
_LONGEST_VALUE = 40  # tokens


class Conditions:
    def __init__(self, macros: Macros) -> None:
        self._macros = macros
        self._flags: dict[str, bool] = {}
        self.is_unclosed = False  # a branch was passed over up to the end of its file

    def follow(self, token: str, stream: Stream) -> bool:
        """Whether it was a conditional or a part of one."""
        name = token[1:]
        if name in _WITH_BRACES:
            holds = self._holds_for(name, ["".join(stream.argument()).strip() for _ in range(_WITH_BRACES[name])])
            has_one = name in ("IfValueT", "IfNoValueF", "IfBooleanT")
            first, second = stream.argument(), [] if has_one else stream.argument()
            stream.put(first if holds else second)
        elif token in _SETTERS:
            flag = stream.name().removeprefix("\\if")
            self._flags[flag] = token.endswith("true") or (token.startswith("\\set") and stream.name() == "true")
        elif name.endswith(("true", "false")) and (flag := re.sub("(?:true|false)$", "", name)) in self._flags:
            self._flags[flag] = name.endswith("true")
        elif token == "\\else":
            self._skip(stream, ("\\fi",))
        elif self._opens(token, stream):
            if not self._holds(token, stream):
                self._skip(stream, ("\\else", "\\fi"))
        else:
            return token == "\\fi"
        return True

    def _opens(self, token: str, stream: Stream) -> bool:
        if not token.startswith("\\if") or token == "\\iff" or token[1:] in _WITH_BRACES:
            return False
        if macro := self._macros.defined.get(token):
            return macro.body in (("\\iftrue",), ("\\iffalse",))
        return token in ("\\iffalse", "\\iftrue") or token[3:] in self._flags or stream.peek() != "{"

    def _skip(self, stream: Stream, ends: tuple[str, ...]) -> None:
        depth = 0
        while (token := stream.take()) and (depth or token not in ends):
            depth += self._opens(token, stream) - (token == "\\fi")
        self.is_unclosed |= not token

    def _holds(self, token: str, stream: Stream) -> bool:
        defined = self._macros.defined
        if token == "\\ifdefined":
            return self._is_defined(stream.take())
        if token == "\\ifx":
            one, other = stream.name(), stream.name()
            return self._meaning(one) == self._meaning(other)
        if token == "\\if":
            pair = self._value(stream.name())
            pair += "" if len(pair) > 1 or stream.stack[-1:] == [" "] else self._value(stream.name())
            return len(pair) > 1 and pair[0] == pair[1]
        if token in ("\\ifnum", "\\ifdim"):
            written = ""
            for _ in range(6):
                if re.search(r"[<=>].", written := written + self._value(stream.take())):
                    break
            compared = _COMPARISON.fullmatch(written)
            return not compared or _OPERATORS[compared[2]](float(compared[1]), float(compared[3]))
        return self._flags.get(token[3:], token not in _NEVER and token not in defined)

    def _holds_for(self, name: str, arguments: list[str]) -> bool:
        first = arguments[0]
        if name == "ifthenelse":
            if flag := re.fullmatch(r"\\boolean\{(.*)\}", first):
                return self._flags.get(flag[1], False)
            if equal := re.fullmatch(r"\\equal\{([^{}]*)\}\{([^{}]*)\}", first):
                return self._value(equal[1]) == self._value(equal[2])
            return not first.startswith("\\isempty") or first == "\\isempty{}"
        if name in ("iftoggle", "ifbool"):
            return self._flags.get(first, False)
        if name in ("ifblank", "ifstrempty", "ifdefempty"):
            return not self._value(first)
        if name in ("ifdef", "ifundef", "ifcsdef", "@ifundefined"):
            return self._is_defined("\\" + first.removeprefix("\\")) != ("undef" in name)
        if name.startswith(("IfValue", "IfNoValue")):
            return (first == NO_VALUE) == (name == "IfNoValueTF")
        if name in ("ifstrequal", "ifdefstring", "ifnumequal"):
            return self._value(first) == self._value(arguments[1])
        return first == TRUE or not name.startswith("IfBoolean")

    def _is_defined(self, name: str) -> bool:
        return name in self._macros.defined or commands.is_known(name)

    def _meaning(self, token: str) -> tuple[str, ...] | None:
        if token in self._macros.defined:
            return self._macros.defined[token].body[:_LONGEST_VALUE]
        is_undefined = token and is_command(token) and not self._is_defined(token)
        return () if token == "\\empty" else None if is_undefined else (Builtin(token),)

    def _value(self, token: str) -> str:
        return "".join(self._macros.defined.get(token, Macro((token,))).body[:_LONGEST_VALUE]).strip()
