"""The small formulas that publishers put into titles as MathML, as plain text."""

import re

_START = re.compile(r"<(?:mml:)?math(?:\s[^<>]*)?>")
_END = re.compile(r"</(?:mml:)?math>")
_PIECE = re.compile(r"<(?P<closes>/?)(?:mml:)?(?P<name>[\w-]+)(?P<rest>(?:[\s/][^<>]*)?)>|(?P<text>[^<]+|<)")
_SIGNS = "0123456789+-−–=()"
_RAISED = str.maketrans(f"{_SIGNS}n", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻⁻⁼⁽⁾ⁿ")
_LOWERED = str.maketrans(_SIGNS, "₀₁₂₃₄₅₆₇₈₉₊₋₋₋₌₍₎")
_ORDINALS = ("st", "nd", "rd", "th", "e", "er", "o", "a")


def scripted(before: str, script: str, is_raised: bool) -> str:
    """In Unicode's small characters if it has them all, and else on the line."""
    table = _RAISED if is_raised else _LOWERED
    if all(ord(character) in table for character in script):
        return script.translate(table)
    is_power = is_raised and before[-1:].isdigit() and script not in _ORDINALS and script[-1].isalnum()
    return f"^{script}" if is_power else script


def without_mathml(text: str) -> str:
    pieces, position = [], 0
    while (start := _START.search(text, position)) and (end := _END.search(text, start.end())):
        pieces += [text[position : start.start()], _formula(text[start.end() : end.start()])]
        position = end.end()
    return "".join([*pieces, text[position:]])


def _formula(markup: str) -> str:
    opened: list[tuple[str, list[str]]] = [("math", [])]

    def close() -> None:
        name, children = opened.pop()
        opened[-1][1].append(_element(name, children))

    for piece in _PIECE.finditer(markup):
        if piece["text"]:
            opened[-1][1].extend([piece["text"].strip()] if piece["text"].strip() else [])
        elif piece["rest"].endswith("/"):
            opened[-1][1].append(" " * (piece["name"] == "mspace"))
        elif not piece["closes"]:
            opened.append((piece["name"], []))
        elif len(opened) > 1:
            close()
    while len(opened) > 1:
        close()
    return "".join(opened[0][1])


def _element(name: str, children: list[str]) -> str:
    match name, children:
        case (("annotation" | "annotation-xml" | "mphantom"), _):
            return ""
        case (("msub" | "msup"), [base, script]):
            return base + scripted(base, script, is_raised=name == "msup")
        case "msubsup", [base, low, high]:
            return base + scripted(base, low, is_raised=False) + scripted(base, high, is_raised=True)
        case "mfrac", [_, _]:
            return "/".join(map(_bracketed, children))
        case "msqrt", _:
            return f"√{_bracketed(''.join(children))}"
        case "mfenced", _:
            return f"({','.join(children)})"
    return "".join(children)


def _bracketed(term: str) -> str:
    return term if term.isalnum() else f"({term})"
