"""A page's text with each paragraph, heading, caption and row of a table on a line of its own.

It is read from the characters alone, since their places would cost more than all else that is done with a page.
"""

import re
from itertools import pairwise

from catalog.pdf.hyphens import vocabulary
from catalog.pdf.lines import CAPTION, FEWEST_LINE_NUMBERS
from catalog.pdf.pages import BROKEN, Page
from catalog.pdf.spelling import mended

# PDFium often gives an accent some words after its letter, where it parts the next accented word or ends the line.
_STRAY_ACCENT = re.compile(r" [´¨ˇ˘˚˝˙](?= |$)| [`˜ˆ¯]$")
_PARTED_WORD = re.compile(r"(?<=[^\W\d]) [´¨ˇ˘˚˝˙] (?!(?:et|and|an|a|in|is|on|of|as|at|or|are|use)\b)(?=[a-zı´])")
_HEADING = re.compile(
    r"(?:\d{1,2}(?:\.\d{1,2}){0,3}\.?|[A-H](?:\.\d{1,2}){1,3}\.?|[IVX]{1,4}\.) [A-Z](?!.*(?:\. |[;=])).*[^.,\x02]$"
    r"|(?i:abstract|references|bibliography|acknowledge?ments?|limitations|appendix)$"
)
_ASIDE = re.compile(
    r"\d{1,5}$|arXiv:\S+ +\[|(?:\d{1,2}|[∗†‡])(?:[A-Z][A-Za-z]{1,20} |http)|•"
)  # page number, stamp, footnote
_NUMBER = re.compile(r"[-−+(]?\d[\d.,]*[%kKMB)*∗†‡]*(?:±[\d.]+)?|[-–±]")
_SENTENCE_END = re.compile(r"[.?!:][)”’\"]?\d?$")
_LINE_NUMBER = re.compile(r"^\d{1,4}(?: |$)|(?<= )\d{3,4}$")


def running_text(page: Page) -> str:
    text = page.text.replace(BROKEN, f"{BROKEN}\n").replace("\r\n", "\n")
    lines = [line for each in _without_line_numbers(text.split("\n")) if (line := _without_stray_accents(each))]
    if not lines:
        return ""
    lengths = sorted(len(line) for line in lines if len(line) > 25) or [60]
    full = lengths[len(lengths) // 2]
    pieces = [lines[0]]
    for (above, was_row), (line, is_row) in pairwise(zip(lines, map(_is_row, lines), strict=True)):
        if above.endswith("-") and above[-2:-1].isalpha():
            pieces[-1] = above = above[:-1] + BROKEN
        if was_row or is_row or _begins_anew(above, line, full):
            pieces[-1] = f"{above.replace(BROKEN, '-')}\n"
        elif line[0] not in ",.;:)":
            pieces[-1] += " "
        pieces.append(line)
    return mended("".join(pieces), vocabulary(page.text) if BROKEN in page.text else ()).strip()


def _begins_anew(above: str, line: str, full: int) -> bool:
    """`full` is the number of characters of a line that fills its column."""
    is_ended, is_short = _SENTENCE_END.search(above[-4:]), len(above) < 0.7 * full and not above.endswith(BROKEN)
    if caption := CAPTION.match(line):
        return bool(is_ended or is_short or not caption[0].endswith("."))  # a sentence may end with "Table 2."
    if _ASIDE.match(line) or (above.isdecimal() and len(above) > 2):
        return True
    if line[0].islower() or line[0] in ",.;:)=":
        return False
    if _HEADING.match(line) and (is_ended or is_short):
        return True
    if not is_ended and above[-2:-1] == " " and above[-1].isalpha():  # PDFium ends a line at a superscript
        return False
    if is_ended:
        return len(above) < 0.88 * full
    return is_short or bool(_HEADING.match(above) and len(above) < 0.9 * full)


def _is_row(line: str) -> bool:
    cells = line.split()
    if len(cells) < 2 or not _NUMBER.fullmatch(cells[-1]) or cells[-1][-1] in ".,":
        return False
    numbers = sum(bool(_NUMBER.fullmatch(cell)) and cell[-1] not in ".," for cell in cells)
    return numbers >= 0.4 * len(cells) or (numbers > 1 and bool(_NUMBER.fullmatch(cells[-2])) and "." in cells[-2][:-1])


def _without_stray_accents(line: str) -> str:
    line = line.strip()
    return line if line.isascii() and not line.endswith("`") else _STRAY_ACCENT.sub("", _PARTED_WORD.sub("", line))


def _without_line_numbers(lines: list[str]) -> list[str]:
    """Manuscripts under review have them before or after each line, or all in one place."""
    found = [(at, number) for at, line in enumerate(lines) if (number := _LINE_NUMBER.search(line))]
    counted = {
        at: number for pair in pairwise(found) if int(pair[1][1][0]) - int(pair[0][1][0]) == 1 for at, number in pair
    }
    if len(counted) < max(2 * FEWEST_LINE_NUMBERS, 0.3 * len(lines)):
        return lines
    return [
        line[: own.start()] + line[own.end() :] if (own := counted.get(at)) else line for at, line in enumerate(lines)
    ]
