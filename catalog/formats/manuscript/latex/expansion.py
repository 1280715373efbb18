"""A main file's tokens with its inputs put in, its macros expanded and its conditionals decided, all within limits."""

import posixpath
from dataclasses import dataclass
from itertools import islice

from catalog.formats.manuscript import limits
from catalog.formats.manuscript.content import BadManuscript
from catalog.formats.manuscript.files import Files, is_outside, shown
from catalog.formats.manuscript.latex.conditions import Conditions
from catalog.formats.manuscript.latex.macros import DEFINER, Macro, Macros
from catalog.formats.manuscript.latex.tokens import BEGIN, END, Builtin, Command, Stream, placed, tokenize

DOCUMENT, DOCUMENT_END = f"{BEGIN}document}}", f"{END}document}}"
_INPUTS = ("\\input", "\\include", "\\subfile", "\\subfileinclude", "\\expandableinput", "\\@@input", "\\@input")
_IMPORTS = ("\\import", "\\subimport", "\\inputfrom", "\\subinputfrom", "\\includefrom", "\\subincludefrom")
_COST_OF_A_SEARCH = 500  # for a file, in characters
_PICTURES = (".tikz", ".pgf", ".pdf_tex", ".pdf_t", ".eps_tex")
_OF_TEX_ITSELF = ("glyphtounicode", "epsf", "xy", "insbox")
_PREFIXES = ("\\global", "\\long", "\\protected", "\\expandafter", "\\noexpand", "\\makeatletter", "\\makeatother")


class Budget:
    """The work that is left, in characters."""

    def __init__(self) -> None:
        self.left = limits.MAX_TEX

    def spend(self, characters: int) -> None:
        self.left -= characters
        if self.left < 0:
            raise BadManuscript(
                f"With its inputs and macros, the LaTeX is longer than {limits.MAX_TEX:,} characters, "
                "which is the limit. Use its PDF."
            )


@dataclass
class _OpenFile:
    name: str
    folders: tuple[str, ...]  # where its inputs are looked for
    stream: Stream
    is_style: bool = False  # only its definitions count


class Expansion:
    def __init__(self, files: Files, main: str, budget: Budget) -> None:
        self.files, self.main, self.budget = files, main, budget
        self.folders = tuple(dict.fromkeys((posixpath.dirname(main), "")))
        self.macros = Macros()
        self.notices: dict[str, None] = {}
        self.written_files: dict[str, str] = {}
        self.read_files: set[str] = set()
        self._conditions = Conditions(self.macros)
        self._open: list[_OpenFile] = []
        self._excluded: set[str] = set()
        self._out: list[str] = []
        self._place = main, 1
        self._inputs = 0
        self._has_begun = False
        self._macro_work = 0  # since a token of a file was last read
        self.tokens = self.read(main)

    def read(self, name: str) -> list[str]:
        """With the macros that are defined so far."""
        self._out = []
        self._enter(name, self.folders)
        while self._open:
            self._read_on(self._open[-1])
        return self._out

    def find(self, written: str, suffix: str, folders: tuple[str, ...] = ()) -> str | None:
        """Leaves a notice if there is no such file."""
        written = written.strip().strip('"')
        for name in (written, written + suffix):
            if name in self.written_files:
                return name
        written = written.replace("\\jobname", posixpath.basename(self.main).rpartition(".")[0])
        folders = folders or self.folders
        if found := self.files.find(written, folders, suffix):
            return found
        name = shown(written if "." in posixpath.basename(written) else written + suffix)
        if is_outside(posixpath.join(folders[0], written)):
            self.notices[f"{name} was not read: it is outside of the manuscript's folder."] = None
        else:
            self.notices[f"{name} was not read: it is not among the manuscript's files."] = None
        return None

    def text(self, name: str) -> str:
        return self.written_files[name] if name in self.written_files else self.files.text(name)

    def _enter(self, name: str, folders: tuple[str, ...], is_style: bool = False) -> None:
        self._inputs += 1
        if self._inputs > limits.MAX_INPUTS:
            raise BadManuscript(f"The LaTeX has more than {limits.MAX_INPUTS:,} inputs, which is the limit.")
        if any(each.name == name for each in self._open):
            self.notices[f"{shown(name)} inputs itself, and was read once."] = None
            return
        self.budget.spend(len(text := self.text(name)))
        self.read_files.add(name)
        tokens = list(tokenize(text, name, self.written_files))
        if self._has_begun and DOCUMENT in tokens:  # a subfile, whose own preamble is not read
            tokens = tokens[tokens.index(DOCUMENT) + 1 :]
            tokens = tokens[: tokens.index(DOCUMENT_END)] if DOCUMENT_END in tokens else tokens
        self._open.append(_OpenFile(name, folders, stream := Stream(), is_style))
        stream.put(tokens)

    def _read_on(self, file: _OpenFile) -> None:
        """Until it ends or inputs another."""
        stack, out = file.stream.stack, [] if file.is_style else self._out
        self.macros.in_style_file = file.is_style
        unread = len(stack)  # of the file's own tokens, which lie beneath those that macros gave
        outermost, printed = "", len(out)
        while stack and self._open and self._open[-1] is file:
            token = stack.pop()
            if len(stack) < unread:
                unread, outermost, printed, self._macro_work = len(stack), token, len(out), 0
            if token[0] != "\\":
                out.append(token)
                continue
            if isinstance(token, Command):
                self._place = token.file, token.line
            macro = None if isinstance(token, Builtin) else self.macros.defined.get(token)
            if not macro:
                before = file.stream.total
                self._follow(token, file, out)
                self.budget.spend(file.stream.total - before)  # nested conditionals are read once for each level
                continue
            if file.is_style:
                continue
            arguments = macro.arguments(file.stream)
            unread = min(unread, len(stack))
            if not self._expand(macro, arguments, file.stream):
                del stack[unread:], out[printed:]
                self.macros.defined.pop(outermost if outermost in self.macros.defined else token, None)
                self.notices[f"The macro {shown(outermost)} expands without end, and was left out."] = None
        if not stack and self._open and self._open[-1] is file:
            self._open.pop()
        if self._conditions.is_unclosed and not file.is_style:
            self.notices[f"The end of {shown(file.name)} was not read: an \\if has no \\fi."] = None
        self._conditions.is_unclosed = False

    def _expand(self, macro: Macro, arguments: dict[str, list[str]], stream: Stream) -> bool:
        tokens = list(islice(macro.expanded(arguments), limits.MAX_MACRO))
        work = sum(map(len, tokens)) + len(macro.body) // 4 + sum(map(len, arguments.values())) + 10
        self._macro_work += work
        self.budget.spend(min(work, limits.MAX_MACRO))
        stream.put(tokens)
        return self._macro_work < limits.MAX_MACRO

    def _follow(self, token: str, file: _OpenFile, out: list[str]) -> None:
        stream = file.stream
        if token.startswith(BEGIN):
            self._has_begun |= token == DOCUMENT
            if token in self._excluded:
                end = END + token.removeprefix(BEGIN)
                while stream.take() not in (end, ""):
                    pass
            else:
                out.append(placed(token, *self._place))
        elif token == DOCUMENT_END and not file.is_style:
            self._open.clear()
        elif token == "\\endinput":
            stream.stack.clear()
        elif DEFINER.fullmatch(token):
            if self.macros.read_definition(token, stream) == "\\thetable":
                form = "".join(self.macros.defined.get("\\thetable", Macro(())).body[:20])
                prefix = "A" if "section" in form else form.partition("\\")[0].strip("{} ")
                out += ("\\tableprefix", "{", prefix or " ", "}")
        elif token in _INPUTS or token in _IMPORTS:
            self._input(token, file)
        elif token in ("\\usepackage", "\\RequirePackage", "\\documentclass"):
            stream.optional()
            suffix = ".cls" if token == "\\documentclass" else ".sty"
            for package in reversed(stream.name().split(",")[:50]):
                self.budget.spend(_COST_OF_A_SEARCH)
                name = self.files.find(package.strip() + suffix, file.folders, suffix)
                if name and name not in self.read_files:
                    self._enter(name, file.folders, is_style=True)
        elif token == "\\excludecomment":
            self._excluded.add(f"{BEGIN}{stream.name()}}}")
        elif token == "\\csname":
            stream.put(["\\" + (self._spelled(stream.until("\\endcsname")) or "relax")])
        elif token == "\\xspace":
            following = next((each for each in stream.stack[:-5:-1] if each != "}"), ".")
            out += " " if following[0].isalnum() or following[0] in "\\([$" else ""
        elif token not in _PREFIXES and not self._conditions.follow(token, stream):
            out.append(token)

    def _input(self, command: str, file: _OpenFile) -> None:
        stream, folders = file.stream, file.folders
        if command in _IMPORTS:
            stream.skip("*")
            folder = posixpath.join(
                folders[0] if "sub" in command else self.folders[0], self._spelled(stream.argument())
            )
            folders = (folder, *folders[:5])
        if stream.peek() == "{":
            written = self._spelled(stream.argument())
        else:
            written = stream.take()
            while stream.stack and stream.stack[-1][0] not in " \\{}" and len(written) < 300:
                written += stream.take()
        if not written or written.endswith(_PICTURES) or written.removesuffix(".tex") in _OF_TEX_ITSELF:
            return
        folders = tuple(dict.fromkeys((*folders, posixpath.dirname(file.name))))
        self.budget.spend(_COST_OF_A_SEARCH)
        name = self.files.find(written, folders, ".tex") if file.is_style else self.find(written, ".tex", folders)
        if name:
            own = (posixpath.dirname(name),) if command.startswith("\\subfile") else ()
            self._enter(name, (*own, *folders[:5]), file.is_style)

    def _spelled(self, tokens: list[str]) -> str:
        """A name, in which a macro may stand for a folder."""
        bodies = (self.macros.defined.get(token, Macro((token,))).body[:50] for token in tokens[:100])
        return "".join(piece for body in bodies for piece in body).replace("\\_", "_").strip()[:1000]
