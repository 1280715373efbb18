"""TeX's source as tokens, without comments and verbatim text.

pylatexenc's parser is not used: it expands no macros, and in real tables those hold names, rules and ampersands.
"""

import re
from collections.abc import Iterator

PARAGRAPH = "\\par"
BEGIN, END = "\\begin{", "\\end{"

_PATTERN = r"""
      (?P<comment>%[^\n]*+(?:\n[ \t]*+(?!\n))?)
    | (?P<space>\s+)
    | \\(?P<edge>begin|end)\s{0,20}\{(?P<environment>[\w*@ -]{1,60})\}
    | \\(?P<link>url|href|path|nolinkurl)\s?\{(?P<address>[^{}\n]{0,1000})\}
    | \\(?:verb\*?|lstinline)(?P<fence>[^\w\s{\[])(?P<code>[^\n]{0,300}?)(?P=fence)
    | (?P<word>\\[LETTERS]{1,100})[ \t]*+(?:\n[ \t]*+(?!\n))?
    | (?P<symbol>\\.)
    | \#[\#1-9]
    | [^\\%\s{}\[\]()&$^_~*\#]{1,100}
    | .
"""
_TOKEN = re.compile(_PATTERN.replace("LETTERS", "a-zA-Z"), re.VERBOSE | re.DOTALL)
_TOKEN_WITH_AT = re.compile(_PATTERN.replace("LETTERS", "a-zA-Z@"), re.VERBOSE | re.DOTALL)
_VERBATIM = re.compile(r"comment|[BL]?[Vv]erbatim\*?|lstlisting|minted|filecontents\*?|CCSXML|luacode\*?")
_WRITTEN_FILE = re.compile(r"\s{0,20}(?:\[[^\]]{0,100}\]\s{0,20})?\{([^{}]{1,200})\}")
# Nor the characters of private use with which text.py marks citations.
_UNPRINTED = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\xad\u200b\ufeff\ue000-\ue002]")


class Command(str):
    """A command where it stands in a file. One that a macro's parameters are put into is a plain string."""

    __slots__ = ("file", "line")
    file: str
    line: int


class Builtin(str):
    r"""What \let made of a command that the manuscript had not defined. A later definition does not change it."""


def placed(name: str, file: str, line: int) -> Command:
    command = Command(name)
    command.file, command.line = file, line
    return command


def tokenize(text: str, file: str, written_files: dict[str, str]) -> Iterator[str]:
    """Adds to `written_files` those of filecontents environments."""
    text = _UNPRINTED.sub("", text)
    pattern = _TOKEN_WITH_AT if file.endswith((".sty", ".cls")) else _TOKEN
    at, line, counted = 0, 1, 0
    while found := pattern.match(text, at):
        at, kind = found.end(), found.lastgroup
        if kind is None:
            yield found[0]
        elif kind == "space":
            yield PARAGRAPH if found[0].count("\n") > 1 else " "
        elif kind == "symbol":
            yield "\\ " if found[0][1].isspace() else found[0]
        elif kind == "address":
            yield from (f"\\{found['link']}", "{", *_address(found["address"]), "}")
        elif kind == "code":
            yield found["code"].replace("\\", "").strip("{}&$^_#") or " "
        elif kind == "environment" and found["edge"] == "begin" and _VERBATIM.fullmatch(found[kind]):
            end = text.find(f"{END}{found[kind]}}}", at) % (len(text) + 1)  # the text's end, if it is not found
            if found[kind].startswith("filecontents") and (written := _WRITTEN_FILE.match(text, at)):
                written_files[written[1].strip()] = text[written.end() : end]
            at = end
        elif kind != "comment":
            line, counted = line + text.count("\n", counted, found.start()), found.start()
            name = found["word"] or f"\\{found['edge']}{{{found['environment'].strip()}}}"
            pattern = {"\\makeatletter": _TOKEN_WITH_AT, "\\makeatother": _TOKEN}.get(name, pattern)
            yield placed(name, file, line)


def _address(written: str) -> list[str]:
    """In it, % and _ are ordinary characters."""
    return [piece for piece in re.split(r"(#[1-9]$)", written.replace("\\", "")) if piece]


def is_command(token: str) -> bool:
    return token[0] == "\\"


class Stream:
    """The tokens that wait to be read. What a macro expands to is put in front of them."""

    def __init__(self) -> None:
        self.stack: list[str] = []  # the next is last
        self.total = 0  # that were ever put

    def put(self, tokens: list[str]) -> None:
        self.total += len(tokens)
        self.stack += reversed(tokens)

    def peek(self) -> str:
        """The next that is no space, or an empty string."""
        return next((token for token in self.stack[:-4:-1] if token != " "), "")

    def take(self) -> str:
        while self.stack:
            if (token := self.stack.pop()) != " ":
                return token
        return ""

    def skip(self, token: str) -> bool:
        return self.peek() == token and bool(self.take())

    def argument(self) -> list[str]:
        """Without braces it is one command or character."""
        if self.peek() in ("}", ""):
            return []
        if (token := self.take()) == "{":
            return self.until("}")
        if len(token) > 1 and token[0] not in "\\#":
            self.stack.append(token[1:])
            return [token[0]]
        return [token] if token else []

    def optional(self) -> list[str] | None:
        return self.until("]") if self.skip("[") else None

    def name(self) -> str:
        return "".join(self.argument()).strip()

    def until(self, end: str) -> list[str]:
        """Up to that token outside of braces, which is passed over."""
        found: list[str] = []
        depth = 0
        while self.stack and ((token := self.stack.pop()) != end or depth > 0):
            depth += (token == "{") - (token == "}")
            found.append(token)
        return found
