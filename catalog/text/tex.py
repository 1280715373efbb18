"""TeX fragments as readable plain text and as MathML."""

import html
import logging
import re
import unicodedata
from collections.abc import Callable
from functools import cache, lru_cache, partial
from xml.etree.ElementTree import Element

_FONT_COMMAND = re.compile(
    r"\\(?:text(?:bf|it|rm|tt|sf|sc|normal)?|math(?:bf|it|rm|tt|sf)|emph|underline|boldsymbol|bm|mbox|bf|it|rm)"
    r"(?![a-zA-Z])\s*"
)
_SYMBOL_IN_PROSE = re.compile(r"\\(?:[%&#_,;:! ]|(?:times|sim|approx|pm|geq?|leq?|uparrow|downarrow)(?![a-zA-Z]))")
_NUMBER_IN_PROSE = re.compile(r"[\d\s.,%+\-−–~<>×/]*(?:(?<=\d)\s?[a-zA-Z]{1,2})?")
_COMMAND = re.compile(r"\\([a-zA-Z]+)")
_ONE_TOKEN = r"\s*(?:\{([^{}]{0,80})\}|(\\[a-zA-Z]+|[^\s{}\\]))"
_FRACTION = re.compile(rf"\\[dt]?frac(?![a-zA-Z]){_ONE_TOKEN}{_ONE_TOKEN}")
_UNBRACED_ARGUMENT = re.compile(
    r"(\\(?:(?:wide)?(?:tilde|hat)|bar|vec|sqrt|overline|math(?:cal|bb|scr|frak)))(?![a-zA-Z])\s*(\\[a-zA-Z]+|\w)"
)
_LONG_SCRIPT = re.compile(r"([_^])\{([^{}]{0,40}[-+/, ][^{}]{1,40})\}")
_SYNTAX = re.compile(r"[\\{}$%&~`\n]|''|--")  # without any, the library gives a text back as it is
_PLAIN_GROUP = re.compile(r"(?<=[_^])\{(?:-?[\w+*/(),.=])+\}(?!\s)")  # of which it only drops the braces
_LEFT_TO_US = {"sim": "~", "ge": "≥", "le": "≤", "to": "→", "ell": "ℓ", "dots": "…", "gt": ">", "lt": "<"}

_MATHML_TAGS = frozenset(
    {"math", "mrow", "mi", "mn", "mo", "mtext", "mspace", "mstyle", "mpadded", "mphantom", "mfrac", "msqrt", "mroot"}
    | {"msub", "msup", "msubsup", "munder", "mover", "munderover", "mtable", "mtr", "mtd", "menclose"}
)
_MATHML_ATTRIBUTES = frozenset({"mathvariant", "stretchy", "fence", "accent", "linethickness", "form", "displaystyle"})


def is_dressed_up_prose(tex: str) -> bool:
    """Whether a formula is only a word or a number, put in dollars for its font: `\\textbf{CARE}`, `4\\times`."""
    bare = _SYMBOL_IN_PROSE.sub("", _FONT_COMMAND.sub("", tex)).replace("{", "").replace("}", "")
    if any(character in bare for character in "\\^_"):
        return False
    if _NUMBER_IN_PROSE.fullmatch(bare):
        return True
    return bool(_FONT_COMMAND.match(tex.lstrip("{ ")))


@cache
def _converter() -> Callable[[str], str]:
    from pylatexenc.latex2text import LatexNodes2Text
    from pylatexenc.latexwalker import get_default_latex_context_db

    logging.getLogger("pylatexenc").setLevel(logging.ERROR)  # an author's faulty TeX is no news to an operator
    converter = LatexNodes2Text(math_mode="text", strict_latex_spaces="based-on-source")
    # Unless it is given its table of commands, the parser builds one for each formula.
    return partial(converter.latex_to_text, latex_context=get_default_latex_context_db())


@lru_cache(maxsize=4096)
def command_text(name: str) -> str:
    """What a command without arguments prints. An unknown one, such as `\\log` or a macro, prints its name."""
    if name in _LEFT_TO_US:
        return _LEFT_TO_US[name]
    return _convert(f"\\{name}") or name


@lru_cache(maxsize=4096)
def to_text(tex: str) -> str:
    """`O(M/\\epsilon^2)` becomes `O(M/ϵ^2)`."""

    def keep_what_the_library_drops(command: re.Match[str]) -> str:
        name = command[1]
        has_argument = command.string[command.end() : command.end() + 1] in ("{", "[")
        if name in ("left", "right", "big", "Big") or (has_argument and name not in _LEFT_TO_US):
            return command[0]
        return command_text(name).replace("~", "∼")

    prepared = _UNBRACED_ARGUMENT.sub(r"\1{\2}", _FONT_COMMAND.sub("", tex))
    prepared = _LONG_SCRIPT.sub(r"\1(\2)", _FRACTION.sub(r"\\frac{\1\2}{\3\4}", prepared))
    prepared = _COMMAND.sub(keep_what_the_library_drops, prepared)
    text = _convert(re.sub(r"(?<!\\)([%&])", r"\\\1", prepared)) or re.sub(r"[\\{}]", "", tex)
    return " ".join(unicodedata.normalize("NFC", text).split())


def _convert(tex: str) -> str:
    if not _SYNTAX.search(_PLAIN_GROUP.sub("x", tex)):
        return tex.replace("{", "").replace("}", "").strip()
    try:
        text = str(_converter()(tex)).strip()
    except Exception:  # malformed TeX makes the library raise anything from IndexError to RecursionError
        return ""
    return "" if "%s" in text and "%s" not in tex else text  # the library's template for a missing argument


@lru_cache(maxsize=4096)
def to_mathml(tex: str) -> str | None:
    """MathML that is safe to put in a page, or None if the formula cannot be read."""
    from latex2mathml.converter import convert_to_element

    try:
        return _serialize(convert_to_element(tex))
    except Exception:  # as above; the library's own errors share no base class either
        return None


def _serialize(element: Element) -> str:
    # The library passes \href, \style and the content of \text through, so its tree is not to be trusted.
    tag = element.tag if element.tag in _MATHML_TAGS else "mrow"
    attributes = "".join(
        f' {name}="{html.escape(value)}"' for name, value in element.attrib.items() if name in _MATHML_ATTRIBUTES
    )
    content = html.escape(html.unescape(element.text or "")) + "".join(map(_serialize, element))
    return f"<{tag}{attributes}>{content}</{tag}>"
