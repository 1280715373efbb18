"""What a cell says, with its superscripts and subscripts put into plain text."""

import re
from itertools import groupby

from catalog.pdf.pages import BROKEN, Word
from catalog.pdf.spelling import mended
from catalog.pdf.tables.phrases import Phrase, is_value

_MARKS = "*∗⋆★☆†‡§¶♠♣♡♥♢♦◇◆⋄♯♮♭•◦∘△▲▽▼⊛‖"
_TRAILING_MARKS = re.compile(rf"(?<=[\w%)\]]) ?([{_MARKS}]{{1,4}})(?=$| ?[±(\[/])")
_LEADING_MARKS = re.compile(r"^([*∗⋆†‡§¶]{1,3}) ?(?=\w)")
_ENDS_IN_NUMBER = re.compile(r"(?:^|[\s(/±+\-−])\d{0,12}[.,]?\d{1,12}%?$")
_AMOUNT = re.compile(r"[+\-−–↑↓▲▼]? ?\d{0,12}\.?\d{1,12}%?[↑↓]?")
_PLUS_MINUS = re.compile(r" ?(?:±|\+/[-−]) ?")
_BRACKET = re.compile(r"(?<=[\d%]) ?\( ?(?=[±+\-−↑↓\d])")
_CHANGE = re.compile(r"^(\d{1,9}\.\d{1,9}%?) ?([+↑↓] ?[\d.]{1,12}%?|[-−][\d.]{1,12}%)$")
_LONGEST_NAME = 100  # in prose, a star is no mark


def cell_text(lines: list[Phrase]) -> tuple[str, str]:
    """Its text and its marks."""
    marks: list[str] = []
    return without_marks(_joined([_line_text(line, marks) for line in lines]), marks)


def without_marks(text: str, marks: list[str]) -> tuple[str, str]:
    """The text, and the marks that stood in it after those that were found before."""
    for pattern in (_TRAILING_MARKS, _LEADING_MARKS) if len(text) < _LONGEST_NAME else ():
        marks += pattern.findall(text)
        text = pattern.sub("", text)
    text = _PLUS_MINUS.sub(" ± ", text).strip()
    if is_value(text):
        text = _CHANGE.sub(r"\1 (\2)", _BRACKET.sub(" (", text))
    text = text.replace("( ± ", "(± ")
    found = "".join(marks).replace("∗", "*")
    return (text, found) if text else (found, "")


def caption_text(lines: list[Phrase]) -> str:
    """Marks stay, since a caption explains them."""
    return _joined([_line_text(line, None) for line in lines])


def _joined(lines: list[str]) -> str:
    parts: list[str] = []
    for line in filter(None, lines):
        if parts and parts[-1].endswith((BROKEN, "-")) and parts[-1][-2:-1].isalnum():
            parts[-1] = parts[-1][:-1] + BROKEN
        elif parts:
            parts.append(" ")
        parts.append(line)
    return " ".join(mended("".join(parts)).split())


def _line_text(line: Phrase, marks: list[str] | None) -> str:
    if line.angle:
        return "".join(word.text if word.is_joined else " " + word.text for word in line.words).strip()
    text, right = "", line.left
    for place, group in groupby(line.words, key=lambda word: _place(word, line)):
        words = list(group)
        part = _spaced(words)
        space = " " if text and words[0].left - right > 0.12 * line.size else ""
        right = max(right, words[-1].right)
        if place == "above":
            text += superscript_text(text, part, space, marks, words[-1] is line.words[-1])
        elif place == "below":
            text += subscript_text(text, part, space)
        elif place == "small" and _ENDS_IN_NUMBER.search(text[-30:]) and _AMOUNT.fullmatch(part):
            text += f" ({part})"
        else:
            text += space + part
    return text.strip()


def _place(word: Word, line: Phrase) -> str:
    if word.size > 0.92 * line.size:
        return "on"
    shift = (word.baseline - line.baseline) / line.size
    return "above" if shift < -0.2 else "below" if shift > 0.07 else "small"


def _spaced(words: list[Word]) -> str:
    parts: list[str] = []
    right = words[0].left
    for word in words:
        # The hook of an f hangs over the space beside it.
        is_hidden = parts and not word.is_joined and "f" in (parts[-1][-1], word.text[0])
        parts.append(" " + word.text if is_hidden or word.left - right > 0.13 * word.size else word.text)
        right = word.right
    return "".join(parts)


def superscript_text(before: str, part: str, space: str, marks: list[str] | None, is_last: bool) -> str:
    after_number = bool(_ENDS_IN_NUMBER.search(before[-30:]))
    if "±" in part or part[0] in "([":
        return " " + part
    if re.search(r"(?<![\d.])(?:10|2)$", before[-4:]) and re.fullmatch(r"[-−]?\d{1,3}", part):
        return "^" + part
    if after_number and _AMOUNT.fullmatch(part) and not part.isdigit():
        return f" ({part})"
    if marks is None or part in ("st", "nd", "rd", "th", "′", "↑", "↓"):
        return space + part
    if before and not after_number:
        name = before[-12:].rpartition(" ")[2]
        is_power = part.isdigit() and name[-1:].isalpha() and (len(name) < 3 or not is_last)
        if is_power or part in ("+", "++", "-", "−"):
            return part
        if len(part) > 1 and part[:2].isalpha():
            return "-" + part
        if any(
            letter.isupper() or "α" <= letter <= "ω" for letter in part
        ):  # tells variants apart, unlike a note's letter
            return "^" + part
    marks.append(part.replace(" ", ""))
    return space if before else ""


def subscript_text(before: str, part: str, space: str) -> str:
    if part[0] in "±([" or not before:
        return " " + part
    if _ENDS_IN_NUMBER.search(before[-30:].removesuffix(")")):
        return f" ({part})"
    name = before[-12:].rpartition(" ")[2]
    if (
        space
        or not part[0].isalnum()
        or not name[-1:].isalnum()
        or (len(part) == 1 and (len(name) == 1 or part.isdigit()))
    ):
        return space + part
    return part if len(name) == 1 and part[0].isdigit() else "-" + part
