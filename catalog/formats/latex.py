"""BibTeX's and arXiv's LaTeX as the text that a reader sees. Formulas and addresses stay as they are."""

import re
import unicodedata

from catalog.text import tex

_TOKEN = re.compile(
    r"""
      (?P<kept>\$[^$]{1,600}\$|\\\(.{1,600}?\\\)|https?://[^\s{}]+|\\[${}*])
    | \\url\s*\{(?P<url>[^{}]{1,500})\}
    | (?P<outer>\\['`^~du])\{(?P<inner>\\[du^]\{[a-zA-Z]\})\}
    | (?P<stand_in>\\nonlatin\[\{.{1,30}?\}\])
    | (?P<accent>\\['"`^~=.]\ ?(?:\{\\?[a-zA-Z]\}|\\[ij]\b\ ?|[a-zA-Z])
               | \\[cvuHkrdb](?:\ ?\{\\?[a-zA-Z]\}|\ [a-zA-Z]))
    | \\(?P<command>[a-zA-Z]+)(?P<after>\{\}|\ |(?=\{)(?P<argument>))?
    | \\(?P<escaped>[%&_\#])
    | (?P<other>---?|``|''|(?<=[\w.,}])~|\\[-/\\,;\ ]|[{}])
    """,
    re.VERBOSE,
)
_SPECIAL = re.compile(r"[\\{}~]|--|``|''")
_TYPOGRAPHY = {"---": "—", "--": "–", "``": "“", "''": "”", "{": "", "}": "", "\\-": "", "\\/": ""}
_STYLE = re.compile(
    r"text(?:bf|it|rm|tt|sf|sc|sl|up|normal|su(?:per|b)script)?|math(?:bf|it|rm|tt|sf)|emph|em|it|bf|rm|sc|tt|sl|sf"
    r"|mbox|relax|protect|underline|ensuremath|NoCaseChange|mkbib\w+|itshape|bfseries|scshape|small|upshape"
)
_SYMBOLS = {"textendash": "–", "textemdash": "—", "textquotesingle": "'", "LaTeX": "LaTeX", "TeX": "TeX"}
_SYMBOLS |= {"textgreater": ">", "textless": "<", "textbar": "|", "textunderscore": "_", "textquotedbl": '"'}
_SYMBOLS |= {"textbraceleft": "\\{", "textbraceright": "\\}", "textasciitilde": "~", "textasciicircum": "^"}
_SYMBOLS |= {"textasciigrave": "`", "textbackslash": "\\", "textmu": "µ", "textasciiacute": "´"}
_SYMBOLS |= {"textonesuperior": "¹", "texttwosuperior": "²", "textthreesuperior": "³", "textperiodcentered": "·"}


def from_latex(source: str) -> str:
    source = " ".join(source.split())
    if not _SPECIAL.search(source):
        return source
    return " ".join(unicodedata.normalize("NFC", _TOKEN.sub(_printed, source)).split())


def plain_from_latex(source: str) -> str:
    """For a field that is never read as markup, where a dollar or a brace needs no backslash."""
    return re.sub(r"\\([${}*])", r"\1", from_latex(source))


def _printed(token: re.Match[str]) -> str:
    if token["outer"]:  # two accents, as in Vietnamese
        return tex.to_text(token["inner"]) + unicodedata.normalize("NFD", tex.to_text(f"{token['outer']}{{a}}"))[1:]
    if token["stand_in"]:  # for the character that follows, in Claimbook's own export
        return ""
    if accent := token["accent"]:
        mark, letter = accent[:2], accent[2:].strip(" {}\\")  # without its backslash, \i is the i that takes the accent
        return tex.to_text(f"{mark}{{{letter}}}")
    if name := token["command"]:
        if _STYLE.fullmatch(name):
            return ""
        printed = _SYMBOLS.get(name) or tex.command_text(name)
        is_unknown = printed == name and name not in _SYMBOLS
        if is_unknown and token["argument"] is not None:
            return ""
        is_letter = len(name) <= 2 and not is_unknown  # as in "Stra\ss e", where the space only ends the command
        return printed + (" " if token["after"] == " " and not is_letter else "")
    if other := token["other"]:
        return _TYPOGRAPHY.get(other, " ")
    return token["kept"] or token["url"] or token["escaped"]
