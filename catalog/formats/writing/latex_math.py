"""Which formulas go into LaTeX as they were typed. Any other could stop the run, or do more than print."""

import re
from itertools import accumulate

_LETTERS = """
    alpha beta gamma delta epsilon varepsilon zeta eta theta vartheta iota kappa lambda mu nu xi pi varpi rho varrho
    sigma varsigma tau upsilon phi varphi chi psi omega Gamma Delta Theta Lambda Xi Pi Sigma Upsilon Phi Psi Omega
    ell infty nabla partial forall exists emptyset top prime aleph
""".split()  # noqa: SIM905
_SIGNS = """
    times div pm mp cdot circ ast star bullet oplus otimes odot oslash cup cap wedge vee neg setminus dagger ddagger
    leq geq neq le ge ne ll gg approx sim simeq cong equiv propto asymp doteq prec succ preceq succeq mid parallel perp
    in notin ni subset supset subseteq supseteq
    rightarrow leftarrow leftrightarrow Rightarrow Leftarrow Leftrightarrow longrightarrow to gets mapsto uparrow
    downarrow sum prod int langle rangle lfloor rfloor lceil rceil lbrace rbrace cdots ldots dots
"""
SYMBOLS = (*_LETTERS, *_SIGNS.split())
_WORDS = "log ln exp min max sup inf lim arg det dim deg sin cos tan tanh Pr quad"
_WITH_ONE_ARGUMENT = "sqrt hat widehat tilde widetilde bar overline vec dot"
_FONTS = "mathcal mathbb mathfrak mathbf mathrm mathit mathsf mathtt boldsymbol operatorname"
_ARGUMENTS = {
    **dict.fromkeys((*SYMBOLS, *_WORDS.split(), *",;!|%#&_ {}"), 0),
    **dict.fromkeys((*_WITH_ONE_ARGUMENT.split(), *_FONTS.split()), 1),
    **dict.fromkeys(("text", "textrm", "textbf", "textit", "texttt", "textsc", "textsf"), 1),
    "frac": 2,
}
_TOKEN = re.compile(r"\\(?:[a-zA-Z]+|.)|\S")
_CHARACTER = re.compile(r"[a-zA-Z0-9+\-*/=<>()\[\]|.,;:!?]")
_MAX_DEPTH = 8


class _Unsafe(Exception):
    pass


def is_safe(formula: str) -> bool:
    depths = list(accumulate({"{": 1, "}": -1}.get(character, 0) for character in formula))
    if not formula.strip() or depths[-1] or min(depths) < 0:  # BibTeX counts escaped braces too
        return False
    tokens = ["}", *reversed(_TOKEN.findall(formula))]
    try:
        _read_group(tokens, 0)
    except (_Unsafe, IndexError):
        return False
    return not tokens


def _read_group(tokens: list[str], depth: int) -> None:
    """Up to and with its closing brace."""
    scripts: set[str] = set()
    while tokens[-1] != "}":
        if tokens[-1] not in "^_'":
            scripts.clear()
            _read_atom(tokens, depth)
            continue
        mark = tokens.pop()
        if mark.replace("'", "^") in scripts:  # a prime is a superscript too
            raise _Unsafe
        scripts.add(mark.replace("'", "^"))
        if mark != "'":
            _read_argument(tokens, depth)
    tokens.pop()


def _read_argument(tokens: list[str], depth: int) -> None:
    """Without braces it must be one character, which most commands are not."""
    if tokens[-1] == "[" or tokens[-1][1:] not in ("", *_LETTERS, "circ", "ast", "star", "dagger"):
        raise _Unsafe
    _read_atom(tokens, depth)


def _read_atom(tokens: list[str], depth: int) -> None:
    token = tokens.pop()
    if depth > _MAX_DEPTH:
        raise _Unsafe
    if token == "{":
        _read_group(tokens, depth + 1)
    elif token.startswith("\\text") and token[1:] in _ARGUMENTS:
        _read_words(tokens)
    elif token.startswith("\\") and token[1:] in _ARGUMENTS:
        for _ in range(_ARGUMENTS[token[1:]]):
            _read_argument(tokens, depth + 1)
    elif not _CHARACTER.fullmatch(token):
        raise _Unsafe


def _read_words(tokens: list[str]) -> None:
    if tokens.pop() != "{":
        raise _Unsafe
    while (token := tokens.pop()) != "}":
        if not _CHARACTER.fullmatch(token):
            raise _Unsafe
