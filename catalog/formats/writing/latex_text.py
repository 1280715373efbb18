"""Any text as LaTeX that prints it and does nothing else, in ASCII wherever LaTeX has a command for the character."""

import re
import unicodedata
from functools import cache, lru_cache

from catalog.formats.writing import latex_math
from catalog.text import markup, tex

# For a document that lacks a package, by the command that needs it. Where the package is loaded they do nothing.
STAND_INS = {
    r"\mathbb": r"\providecommand{\mathbb}{\mathbf}",
    r"\mathfrak": r"\providecommand{\mathfrak}{\mathbf}",
    r"\boldsymbol": r"\providecommand{\boldsymbol}{\mathbf}",
    r"\operatorname": r"\providecommand{\operatorname}{\mathrm}",
    r"\text{": r"\providecommand{\text}{\textrm}",
    # pdfLaTeX would stop at a character that it has no font for, so it gets the nearest one or a question mark.
    r"\nonlatin": r"\providecommand{\nonlatin}[2][?]{\ifdefined\Umathchar#2\else#1\fi}",
}

_COMMANDS = {
    **{"\\": "textbackslash", "{": "textbraceleft", "}": "textbraceright", "^": "textasciicircum"},
    **{"~": "textasciitilde", "<": "textless", ">": "textgreater", "|": "textbar", "`": "textasciigrave"},
    **{"ß": "ss", "ø": "o", "Ø": "O", "ł": "l", "Ł": "L", "æ": "ae", "Æ": "AE", "œ": "oe", "Œ": "OE", "ı": "i"},
    **{"đ": "dj", "Đ": "DJ", "ð": "dh", "Ð": "DH", "þ": "th", "Þ": "TH"},
    **{"‘": "textquoteleft", "’": "textquoteright", "…": "ldots", "†": "dag", "‡": "ddag", "§": "S", "¶": "P"},
    **{"°": "textdegree", "©": "textcopyright", "®": "textregistered", "™": "texttrademark", "€": "texteuro"},
    **{"£": "pounds", "·": "textperiodcentered", "•": "textbullet", "µ": "textmu", "´": "textasciiacute"},
    **{"²": "texttwosuperior", "³": "textthreesuperior", "¹": "textonesuperior", "½": "textonehalf"},
    **{"¼": "textonequarter", "¾": "textthreequarters", "¡": "textexclamdown", "¿": "textquestiondown"},
}
_SPELLINGS = {
    **{character: f"\\{character}" for character in "%&_#$"},
    **{character: f"{{\\{name}}}" for character, name in _COMMANDS.items()},
    **{"–": "--", "—": "---", "“": "``", "”": "''", "‐": "-", "―": "---", "−": "$-$", "⁄": "/"},
    **{"√": r"$\surd$", "∆": r"$\Delta$", "∼": r"$\sim$", "‖": r"$\|$"},
}
_ACCENTS = dict(
    zip("\u0300\u0301\u0302\u0303\u0304\u0305\u0306\u0307\u0308\u030a\u030b\u030c\u0323\u0326\u0327\u0328\u0331\u0332",
        "`'^~==u.\"rHvdcckbb", strict=True)
)  # fmt: skip
_MATH_ACCENTS = {"\u0302": r"\hat", "\u0303": r"\tilde", "\u0304": r"\bar", "\u0305": r"\bar", "\u0307": r"\dot"}
_MATH_FONTS = {"SCRIPT CAPITAL": "mathcal", "DOUBLE-STRUCK CAPITAL": "mathbb"}
# A character with the marks that combine with it. Two hyphens or apostrophes would be set as one sign.
_SPECIAL = re.compile(r"[^ -~][\u0300-\u036f]*|.[\u0300-\u036f]+|[\\{}^~<>|`%&_#$]|([-'])(?=\1)", re.DOTALL)
_MAY_BE_SPECIAL = re.compile(r"[^ !\"(-,.-;=?-\[\]a-z'-]|--|''")


def of_markup(source: str) -> str:
    """A title or abstract as its reader sees it, with its formulas but without bold and italics."""
    styled, pieces, position = markup.parse(source), [], 0
    for style in sorted(styled.styles, key=lambda style: style.start):
        if style.kind == "math" and style.start >= position and latex_math.is_safe(style.value):
            pieces += [escaped(styled.plain[position : style.start]), f"{{${style.value}$}}"]
            position = style.end
    return "".join([*pieces, escaped(styled.plain[position:])])


def escaped(text: str) -> str:
    return _SPECIAL.sub(lambda found: _spelled(found[0]), text) if _MAY_BE_SPECIAL.search(text) else text


@lru_cache(maxsize=4096)
def _spelled(cluster: str) -> str:
    if cluster in ("-", "'"):
        return f"{cluster}{{}}"
    if known := _SPELLINGS.get(cluster) or _math_symbols().get(cluster):
        return f"{{{known}}}" if known.startswith("$") else known
    base, *marks = list(unicodedata.normalize("NFD", cluster))
    if marks and all(map(unicodedata.combining, marks)):
        return _accented(cluster, base, marks)
    if cluster.isspace() or not cluster.isprintable():
        return " " * cluster.isspace()
    return _by_its_kind(cluster)


def _accented(cluster: str, base: str, marks: list[str]) -> str:
    spelled = escaped(base)
    if symbol := re.fullmatch(r"\{(?:\$(.+)\$|\\ensuremath\{(.+)\})\}", spelled):
        accent = _MATH_ACCENTS.get(marks[0], "")
        return f"{{${accent}{{{symbol[1] or symbol[2]}}}$}}" if accent else _nonlatin(cluster, spelled)
    if not (base.isascii() and base.isalpha()):
        return _nonlatin(cluster, spelled if base.isascii() else "")
    for accent in filter(None, map(_ACCENTS.get, marks[:2])):
        spelled = f"\\{accent}{{{spelled}}}"
    return f"{{{spelled}}}" if len(marks) <= 2 and set(marks) <= _ACCENTS.keys() else _nonlatin(cluster, spelled)


def _nonlatin(cluster: str, nearest: str = "") -> str:
    shown = "".join(character for character in cluster if not character.isascii() or character.isalnum())
    return f"{{\\nonlatin{f'[{{{nearest}}}]' if nearest else ''}{{{shown}}}}}"


def _by_its_kind(cluster: str) -> str:
    ordinary = unicodedata.normalize("NFKC", cluster)
    if ordinary == cluster:
        return _nonlatin(cluster)
    name, tag = unicodedata.name(cluster[0], ""), unicodedata.decomposition(cluster[0]).partition(" ")[0]
    if font := next((font for words, font in _MATH_FONTS.items() if words in name and ordinary.isascii()), None):
        return f"{{$\\{font}{{{ordinary}}}$}}"
    command = {"<super>": "\\textsuperscript", "<sub>": "\\textsubscript"}.get(tag)
    return f"{{{command}{{{escaped(ordinary)}}}}}" if command else escaped(ordinary)


@cache
def _math_symbols() -> dict[str, str]:
    return {tex.command_text(name): f"{{\\ensuremath{{\\{name}}}}}" for name in reversed(latex_math.SYMBOLS)}
