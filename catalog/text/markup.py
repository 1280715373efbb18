"""The mix of Markdown and TeX found in abstracts, read into one plain text and the styles that lie over it."""

import html
import re
import unicodedata
from dataclasses import dataclass
from typing import Literal

from catalog.text import tex

StyleKind = Literal["strong", "em", "code", "u", "sup", "sub", "link", "math"]


@dataclass(frozen=True, slots=True)
class Style:
    start: int
    end: int
    kind: StyleKind
    value: str = ""  # a link's address or a formula's TeX


@dataclass(frozen=True, slots=True)
class StyledText:
    plain: str
    styles: tuple[Style, ...] = ()


_COMMAND_STYLES: dict[str, StyleKind | None] = {
    **dict.fromkeys(("textbf", "mathbf", "boldsymbol", "bm", "bf", "bfseries"), "strong"),
    **dict.fromkeys(("textit", "mathit", "emph", "textsl", "em", "it", "itshape", "sl"), "em"),
    **dict.fromkeys(("texttt", "mathtt", "tt"), "code"),
    **dict.fromkeys(("underline", "uline", "ul"), "u"),
    **dict.fromkeys(("text", "textrm", "textsc", "textsf", "textnormal", "mathrm", "mathsf", "mbox"), None),
    **dict.fromkeys(("rm", "sc", "sf", "small", "xspace", "noindent", "protect", "ensuremath", "item"), None),
    "textsuperscript": "sup",
    "textsubscript": "sub",
}
_COMMANDS_WITH_HIDDEN_ARGUMENT = frozenset(
    {"cite", "citep", "citet", "label", "color", "textcolor", "vspace", "hspace", "begin", "end"}
)
_TYPOGRAPHY = {"---": "—", "--": "–", "``": "“", "''": "”", "~": " "}
_MAX_FORMULA = 600

_URL = r"https?://(?:[^\s<>{}\[\]()\"`*$\\“”]|\\[_%#&~]|\([^\s()]{0,80}\))+"
_SIGNS_OF_MARKUP = (*"\\$*_`{}~&", "--", "''", "://")
_TOKEN = re.compile(
    rf"""
      \[(?P<label>[^\[\]]{{1,300}})\]\((?P<target>{_URL})\)
    | \\href\s*\{{(?P<href>[^{{}}]{{1,500}})\}}\s*\{{
    | \\url\s*\{{(?P<tex_url>[^{{}}]{{1,500}})\}}
    | <(?P<angle_url>https?://[^\s<>]{{1,500}})>
    | (?P<url>{_URL})
    | \$\$(?P<display>[^$]{{1,{_MAX_FORMULA}}})\$\$
    | \\\((?P<round>.{{1,{_MAX_FORMULA}}}?)\\\)
    | \\\[(?P<square>.{{1,{_MAX_FORMULA}}}?)\\\]
    | \$(?P<dollars>(?:[^$\\]|\\.){{1,{_MAX_FORMULA}}})\$
    | (?P<accent>\\['"`^~=.](?:\{{\\?[a-zA-Z]\}}|[a-zA-Z])|\\[cvuHkr]\{{[a-zA-Z]\}})
    | \\(?P<command>[a-zA-Z]+)
    | \\{{1,2}}(?P<escaped>[%&_\#$])
    | \\(?P<literal>[{{}}*~\[\]<>@])
    | (?P<tex_space>\\[\\,;:\ ])
    | (?P<typography>(?<!-)-{{2,3}}(?!-)|``|''|(?<=[a-zA-Z.,])~(?=[a-zA-Z\\(\[]))
    | `(?P<code>[^`']{{1,200}})`(?!`)
    | (?P<entity>&(?:[a-zA-Z]{{2,8}}|\#\d{{2,5}}|\#x[0-9a-fA-F]{{2,4}});)
    | (?P<emphasis>\*+|_+)
    | (?P<brace>[{{}}])
    """,
    re.VERBOSE,
)
_TOKEN_START = re.compile(r"[\[\\<$`'~&*_{}h-](?:(?<![h-])|(?<=h)(?=ttp)|(?<=-)(?=-))")
# What submission forms and their users do to well-formed markup.
_REPAIRS = (
    (re.compile(r"\\\$([\d.]{1,20}|[^$]{0,40}[\\_^][^$]{0,40})\\\$(?!\d)"), r"$\1$"),  # \$4\times\$
    (re.compile(r"\$(\\text[a-z]{2}\{[^{}$]{0,80}\$[^{}$]{1,40}\$[^{}$]{0,80}\})\$"), r"\1"),  # $\textbf{4$\times$}$
    (re.compile(r"\*\*\*\*(?<=\w....)(?=\w)"), ""),  # **C****old**
    (re.compile(r"\\(?=--|``)"), ""),
)
_WEB_ADDRESS = re.compile(r"https?://[^\s<>\"]+", re.IGNORECASE)
_BRACE = re.compile(r"\\.|[{}]")
_DOUBLED_BACKSLASH = re.compile(r"\\(?=\\(?:[%{}]|[a-zA-Z]{3}))")
_PROSE_WORD = re.compile(r"(?<![\\a-zA-Z{])[a-zA-Z]{2,}")
_TEX_SYNTAX = re.compile(r"[\\^_{=]")
_INVISIBLE = re.compile("[\x00-\x08\x0e-\x1b\x7f\u00ad\u200b\ufeff\ud800-\udfff]")


def parse(source: str) -> StyledText:
    """Markup that is not closed, or not understood, stays in the text as it was typed."""
    if not source.isprintable():
        source = " ".join(_INVISIBLE.sub("", source).split())
    source = unicodedata.normalize("NFC", " ".join(source.split()) if "  " in source else source.strip())
    if not any(map(source.__contains__, _SIGNS_OF_MARKUP)):
        return StyledText(source)
    for fault, repair in _REPAIRS:
        source = fault.sub(repair, source)
    return _Parser(source).parse()


def parse_as(source: str, plain: str) -> StyledText:
    """For a stored text. If this release reads its markup differently, the plain text that the spans fit wins."""
    styled = parse(source)
    return styled if styled.plain == plain else StyledText(plain)


def plain_text(source: str) -> str:
    return parse(source).plain


def is_web_address(address: str) -> bool:
    return bool(_WEB_ADDRESS.fullmatch(address))


def _is_formula(content: str, following: str) -> bool:
    """Tell `$2n$` from the segment between two prices."""
    prose_words = len(_PROSE_WORD.findall(content))
    if content.lstrip()[:1].isdigit():
        between_prices = following.isdigit() and not re.search(r"\\[a-zA-Z]", content)
        is_prose = " " in content and prose_words > 0 and not _TEX_SYNTAX.search(content.replace("\\%", ""))
        return not (between_prices or is_prose or (content.endswith(" ") and prose_words > 2))
    return prose_words < 4 or bool(_TEX_SYNTAX.search(content))


def _brace_pairs(source: str) -> dict[int, int]:
    pairs, opened = {}, []
    for brace in _BRACE.finditer(source) if "{" in source else ():
        if brace[0] == "{":
            opened.append(brace.start())
        elif brace[0] == "}" and opened:
            pairs[opened.pop()] = brace.start()
    return pairs


@dataclass(slots=True)
class _Group:
    """An open pair of braces."""

    first_piece: int
    closes_at: int
    kind: StyleKind | None = None
    value: str = ""


class _Parser:
    """Collects pieces of text, and styles over ranges of pieces: a `*` turns out to be markup only once it closes."""

    def __init__(self, source: str) -> None:
        self.source = source
        self.position = 0
        self.closing_brace = _brace_pairs(source)
        self.pieces: list[str] = []
        self.styles: list[Style] = []
        self.groups: list[_Group] = []
        self.open_emphasis: dict[str, list[int]] = {"*": [], "_": []}

    def parse(self) -> StyledText:
        while token := self._next_token():
            self.pieces.append(self.source[self.position : token.start()])
            self.position = token.end()
            self._read(token)
        self.pieces.append(self.source[self.position :])
        return self._assemble()

    def _next_token(self) -> re.Match[str] | None:
        """Many times faster than to try every kind of token at every character."""
        for start in _TOKEN_START.finditer(self.source, self.position):
            if token := _TOKEN.match(self.source, start.start()):
                return token
        return None

    def _read(self, token: re.Match[str]) -> None:
        name = token.lastgroup or ""
        content = token[name]
        match name:
            case "target":
                self._add_link(_TOKEN.sub(self._without_markup, token["label"]), content)
            case "href":
                self._open_group(token.end() - 1, "link", content.replace("\\", "").strip())
            case "tex_url" | "angle_url":
                self._add_link(content.replace("\\", ""), content)
            case "url":
                address = content.rstrip(".,;:!?'’_")
                self.position = token.start() + len(address)
                self._add_link(address.replace("\\", ""), address)
            case "dollars" if not _is_formula(content, self.source[token.end() : token.end() + 1]):
                self.pieces.append("$")
                self.position = token.start() + 1
            case "dollars" | "display" | "round" | "square":
                self._add_formula(content)
            case "accent":
                self.pieces.append(tex.to_text(content))
            case "command":
                self._read_command(content)
            case "escaped" | "literal":
                self.pieces.append(content)
            case "tex_space":
                self.pieces.append(" ")
            case "typography":
                self.pieces.append(_TYPOGRAPHY[content])
            case "code":
                self._add(content, "code")
            case "entity":
                self.pieces.append(html.unescape(content))
            case "emphasis":
                self._read_emphasis(token)
            case "brace":
                self._read_brace(token)

    @staticmethod
    def _without_markup(token: re.Match[str]) -> str:
        if token["emphasis"] and token[0][0] == "*":
            return ""
        return token["escaped"] or token["code"] or token[0]

    def _add(self, text: str, kind: StyleKind, value: str = "") -> None:
        self.styles.append(Style(len(self.pieces), len(self.pieces) + 1, kind, value))
        self.pieces.append(text)

    def _add_link(self, label: str, address: str) -> None:
        self._add(label, "link", address.replace("\\", "").strip())

    def _add_formula(self, content: str) -> None:
        content = _DOUBLED_BACKSLASH.sub("", content).replace("\\*", "*").strip()
        if not tex.is_dressed_up_prose(content):
            self._add(tex.to_text(content), "math", content)
            return
        inner = _Parser(content.replace("\\!", "").replace("{,}", ",").replace("{.}", "."))
        inner.parse()
        offset = len(self.pieces)
        self.styles += [Style(s.start + offset, s.end + offset, s.kind, s.value) for s in inner.styles]
        self.pieces += inner.pieces

    def _read_command(self, name: str) -> None:
        brace = self.position + (self.source[self.position : self.position + 2] == " {" and name in _COMMAND_STYLES)
        has_argument = brace in self.closing_brace
        if name in _COMMANDS_WITH_HIDDEN_ARGUMENT and has_argument:
            self.position = self.closing_brace[brace] + 1
            if name == "textcolor" and self.position in self.closing_brace:
                self._open_group(self.position)
            elif self.source[self.position : self.position + 1] in ".,;)":
                self._drop_trailing_space()
        elif name == "footnote" and has_argument:
            self.pieces.append(" ")
            self._open_group(brace)
        elif name not in _COMMAND_STYLES:
            self.pieces.append(tex.command_text(name))
            if has_argument and self.closing_brace[brace] == brace + 1:
                self.position += 2
        elif has_argument:
            self._open_group(brace, _COMMAND_STYLES[name])
        elif name != "xspace":  # a switch, as in {\em words}
            self.position += self.source[self.position : self.position + 1] == " "
            if self.groups:
                self.groups[-1].kind = _COMMAND_STYLES[name]

    def _drop_trailing_space(self) -> None:
        for index in range(len(self.pieces) - 1, max(len(self.pieces) - 4, -1), -1):
            self.pieces[index] = self.pieces[index].rstrip()
            if self.pieces[index]:
                return

    def _open_group(self, brace: int, kind: StyleKind | None = None, value: str = "") -> None:
        self.position = brace + 1
        if brace in self.closing_brace:
            self.groups.append(_Group(len(self.pieces), self.closing_brace[brace], kind, value))

    def _read_brace(self, token: re.Match[str]) -> None:
        at = token.start()
        while self.groups and self.groups[-1].closes_at < at:  # its brace was inside a formula or an address
            self.groups.pop()
        if self.groups and self.groups[-1].closes_at == at:
            group = self.groups.pop()
            if group.kind:
                self.styles.append(Style(group.first_piece, len(self.pieces), group.kind, group.value))
        elif at in self.closing_brace and not self._is_set(at):
            self._open_group(at)
        else:
            self.pieces.append(token[0])

    def _is_set(self, brace: int) -> bool:
        """Braces group words in `{BERT}` and `{\\em a, b}`, but mean themselves in `{0, 1}`."""
        content = self.source[brace + 1 : min(self.closing_brace[brace], brace + 80)]
        return "," in content.strip(",") and not content.startswith("\\")

    def _read_emphasis(self, token: re.Match[str]) -> None:
        run = token[0]
        before = self.source[token.start() - 1 : token.start()] or " "
        after = self.source[token.end() : token.end() + 1] or " "
        inside_word = before.isalnum() and after.isalnum()
        # **C**onfidence is emphasis; snake_case, 2*3 and the star of RRT*-Connect are not.
        if len(run) > 3 or (inside_word and (run[0] == "_" or (before.isdigit() and after.isdigit()))):
            self.pieces.append(run)
            return
        opened = self.open_emphasis[run[0]]
        remaining = len(run)
        while remaining and opened and before != " ":
            opener = opened[-1]
            if len(self.pieces[opener]) + remaining == 3 and remaining == len(run) and after.isalnum():
                break  # the ** of *a**b**c* opens
            used = min(remaining, len(self.pieces[opener]), 2)
            self.styles.append(Style(opener + 1, len(self.pieces), "strong" if used == 2 else "em"))
            self.pieces[opener] = self.pieces[opener][used:]
            remaining -= used
            if not self.pieces[opener]:
                opened.pop()
        if remaining and after != " " and (after.isalnum() or not before.isalnum()):
            opened.append(len(self.pieces))
        self.pieces.append(run[:remaining])

    def _assemble(self) -> StyledText:
        offsets, kept, after_space = [0], [], True
        for piece in self.pieces:
            text = piece.lstrip(" ") if after_space else piece
            after_space = text.endswith(" ") if text else after_space
            kept.append(text)
            offsets.append(offsets[-1] + len(text))
        plain = "".join(kept).rstrip(" ")
        styles = (
            Style(offsets[style.start], min(offsets[style.end], len(plain)), style.kind, style.value)
            for style in self.styles
            if style.kind != "link" or is_web_address(style.value)
        )
        return StyledText(plain, tuple(style for style in styles if style.start < style.end))
