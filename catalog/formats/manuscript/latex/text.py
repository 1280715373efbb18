"""The text that nodes print, spelled as the reader of PDFs would spell it."""

import re
import unicodedata
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field

from catalog.formats.latex import from_latex
from catalog.formats.manuscript.latex import commands
from catalog.formats.manuscript.latex.nodes import Cursor, Group, Node, source_of
from catalog.pdf.tables.cell_text import subscript_text, superscript_text

# Characters of private use, until a text is whole: around a citation's numbers, and where the type gets smaller.
CITATION, CITATION_END, _SMALLER = "\ue000", "\ue001", "\ue002"

_MOST_KEYS = 200  # of one citation
_TYPOGRAPHY = {"---": "—", "--": "–", "``": "“", "''": "”"}
_TYPOGRAPHIC = re.compile("|".join(_TYPOGRAPHY))
_SMALL_AMOUNT = re.compile(rf"(?<=[\d%]) ?{_SMALLER}[ {_SMALLER}]{{0,4}}(\d{{0,12}}\.?\d{{1,12}}%?)(?![\w.])")
# These would be taken for citations, which are numbered here in an order of our own.
_BRACKETED_NUMBERS = re.compile(r"\[( ?\d{1,3}(?: ?[,;–-] ?\d{1,3}){0,9} ?)\]")
_IN_OWN_BRACKETS = re.compile(rf"[(\[] ?({CITATION}[\d, ]+{CITATION_END}) ?[)\]]")
_ONLY_A_CITATION = re.compile(r"\[\d+\]")
_TWICE = re.compile(rf"({CITATION}[\d, ]+{CITATION_END})[ ,]{{0,3}}\1")


@dataclass
class Style:
    """What was met in a cell."""

    marks: list[str] = field(default_factory=list)
    keys: list[str] = field(default_factory=list)  # that it cites
    is_bold: bool = False
    is_underlined: bool = False
    unknown: str = ""  # the last command without a known meaning


class Printer:
    def __init__(self, cite: Callable[[list[str], bool], str], table_numbers: dict[str, str]) -> None:
        self._cite, self._table_numbers = cite, table_numbers
        self.footnotes: list[str] = []
        self.links: list[str] = []
        self.section = ""
        self.first_mentions: dict[str, str] = {}  # the section that first refers to a table, by its number
        self._style: Style | None = None

    def line(self, nodes: list[Node]) -> str:
        return " ".join(self.lines(nodes))

    def lines(self, nodes: list[Node]) -> list[str]:
        return list(filter(None, map(_finished, self._printed(nodes).split("\n"))))

    def cell(self, nodes: list[Node], is_first: bool) -> tuple[str, Style]:
        """A citation that is all of a row's name gets its authors, whatever its command."""
        self._style = style = Style()
        text = self.line(nodes)
        if is_first and len(style.keys) == 1 and _ONLY_A_CITATION.fullmatch(text):
            text = _finished(self._cite(style.keys, True))
        self._style = None
        return text, style

    def _printed(self, nodes: list[Node]) -> str:
        self._print(Cursor(nodes), out := [""])
        return "".join(out)

    def _print(self, cursor: Cursor, out: list[str]) -> None:
        for node in cursor:
            if isinstance(node, Group):
                self._print_group(node, out)
            elif node in ("^", "_", "\\textsuperscript", "\\textsubscript", "\\tnote", "\\tabularnote", "\\TblrNote"):
                out.append(self._script(node, cursor, out))
            elif node in commands.SPACES or node == "&":
                out.append(" ")
            elif node[0] == "\\":
                if text := self._command(node, cursor):
                    out.append(text)
            elif node != "$":
                out.append(node)

    def _print_group(self, group: Group, out: list[str]) -> None:
        cursor = Cursor(group.nodes)
        if group.name in commands.TABULAR_ARGUMENTS:
            cursor.skip(commands.TABULAR_ARGUMENTS[group.name] + "m")
        elif group.name:
            cursor.skip(commands.ENVIRONMENT_ARGUMENTS.get(group.name, "o"))
        if group.name:
            out.append("\n")
        if not commands.NO_TEXT.fullmatch(group.name):
            self._print(cursor, out)
        if group.name:
            out.append("\n")

    def _script(self, command: str, cursor: Cursor, out: list[str]) -> str:
        nodes = cursor.argument()
        if len(nodes) == 1 and isinstance(nodes[0], str) and nodes[0].startswith(("\\text", "\\math")):
            nodes = cursor.argument() if isinstance(cursor.peek(), Group) else nodes  # as in $_\text{base}$
        part = " ".join(self._printed(nodes).replace(_SMALLER, "").split())
        if not part or CITATION in part:
            return part and f" {part}"
        before = "".join(piece[-30:] for piece in out[-12:]).replace(_SMALLER, "").lstrip()
        space = " " if before[-1:].isspace() else ""
        if command in ("_", "\\textsubscript"):
            return subscript_text(before.rstrip(), part, space)
        marks = self._style.marks if self._style else None
        if marks is not None and command not in ("^", "\\textsuperscript"):
            marks.append(part)
            return ""
        return superscript_text(before.rstrip(), part, space, marks, cursor.peek() in ("", "$"))

    def _command(self, name: str, cursor: Cursor) -> str:
        style = self._style or Style()
        if name in commands.UNPRINTED_ARGUMENTS:
            if name == "\\href":
                self.links.append(source_of(cursor.argument()))
                return ""
            cursor.skip(commands.UNPRINTED_ARGUMENTS[name])
            return "\n" if name == "\\item" else _SMALLER if name == "\\scalebox" else ""
        if name in commands.BOLD or name in commands.UNDERLINED:
            style.is_bold |= name in commands.BOLD
            style.is_underlined |= name in commands.UNDERLINED
            return ""
        if name in commands.SMALL:
            return _SMALLER
        if name in commands.LINE_BREAKS:
            if name in commands.ROW_ENDS:
                cursor.skip_after_line_break()
            return "\n"
        if name in commands.LENGTHS:
            cursor.skip_length()
            return " " if name == "\\hskip" else ""
        if name in commands.ACCENTS:
            letters = source_of(cursor.argument())
            return from_latex(f"{name}{{{letters}}}") if re.fullmatch(r"\\?[A-Za-z]", letters) else letters[:1]
        if commands.CITE.fullmatch(name):
            style.keys += (keys := cited_keys(name, cursor))
            text = self._cite(keys, bool(commands.CITE_WITH_AUTHORS.fullmatch(name)))
            return "" if name == "\\nocite" else text
        if (printed := self._with_arguments(name, cursor)) is not None:
            return printed
        if name not in commands.symbols():
            style.unknown = name[1:]
        return commands.symbols().get(name, "")

    def _with_arguments(self, name: str, cursor: Cursor) -> str | None:
        def printed(skipped: str = "") -> str:
            cursor.skip(skipped)
            return self._printed(cursor.argument())

        if name in commands.REFS or name in commands.NAMING_REFS:
            cursor.skip("s")
            return self._reference(name, source_of(cursor.argument()).split(","))
        if name in commands.HEADINGS:
            self.section = _finished(printed("so"))
            return f"\n{self.section}\n"
        match name[1:]:
            case "footnote" | "tablefootnote" | "footnotetext":
                style, self._style = self._style, None
                self.footnotes.append(_finished(printed("o")))
                self._style = style
                if style:
                    style.marks.append(str(len(self.footnotes)))
                return ""
            case "footnotemark":
                mark = source_of(cursor.optional() or []) or "*"
                if self._style:
                    self._style.marks.append(mark)
                return ""
            case "paragraph" | "caption" | "subcaption" | "captionof":
                return "\n" + printed("smo" if name == "\\captionof" else "so") + " "
            case "label" | "eqref" | "pageref" | "tableprefix" | "bibliography" | "addbibresource" | "setcounter":
                cursor.skip("mm" if name == "\\setcounter" else "om")
                return ""
            case "title" | "author" | "icmltitle" | "icmlauthor":
                cursor.skip("mm" if name == "\\icmlauthor" else "som")
                return ""
            case "hspace":
                cursor.skip("s")
                return "" if source_of(cursor.argument()).startswith("-") else " "
            case "showeprint":
                return "arXiv:" + printed("o")
            case "ding":
                return commands.DINGBATS.get(source_of(cursor.argument()), "•")
            case "texorpdfstring" | "replaced" | "diagbox" | "backslashbox":
                text = printed("o")
                cursor.argument()
                return text
            case "frac" | "nicefrac" | "sfrac" | "tfrac" | "dfrac":
                return f"{printed()}/{printed()}"
            case "SI" | "qty":
                return printed("o") + printed()
            case "multicolumn" | "multirow":  # within a cell's own tabular
                return printed("mm" if name == "\\multicolumn" else "omomo")
        return None

    def _reference(self, command: str, labels: Iterable[str]) -> str:
        numbers = [number for label in labels if (number := self._table_numbers.get(label.strip()))]
        for number in numbers:
            self.first_mentions.setdefault(number, self.section)
        if not numbers:
            return ""
        noun = "" if command in commands.REFS else "Tables " if numbers[1:] else "Table "
        return noun + ", ".join(numbers)


def cited_keys(command: str, cursor: Cursor) -> list[str]:
    """biblatex's commands that end in s take any number of lists."""
    is_multiple = command.endswith("cites")
    cursor.skip("sppoo" if is_multiple else "soo")
    keys: list[str] = []
    while isinstance(group := cursor.peek(), Group) and not group.name:
        keys += source_of(cursor.argument()).replace("\\_", "_").replace("\\par", "").split(",")
        if not is_multiple:
            break
        cursor.skip("oo")
    return [key for each in keys[:_MOST_KEYS] if (key := each.strip()) and key != "*"]


def _finished(text: str) -> str:
    text = " ".join(text.split())
    if _SMALLER in text:
        text = _SMALL_AMOUNT.sub(r" (\1)", text).replace(_SMALLER, "")
    text = _BRACKETED_NUMBERS.sub(r"(\1)", _TYPOGRAPHIC.sub(lambda found: _TYPOGRAPHY[found[0]], text))
    if CITATION in text:
        text = _TWICE.sub(r"\1", _IN_OWN_BRACKETS.sub(r" \1", " ".join(text.split())).replace("  ", " "))
        text = text.replace(CITATION, "[").replace(CITATION_END, "]")
    return unicodedata.normalize("NFC", " ".join(text.split()))
