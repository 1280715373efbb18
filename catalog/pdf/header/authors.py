"""The authors' names, from the lines between the title and the abstract."""

import re
from collections.abc import Container, Iterable, Iterator, Sequence
from itertools import pairwise, takewhile

from msgspec.structs import replace

from catalog.pdf.header.marks import SYMBOLS
from catalog.pdf.lines import CAPTION, Line, in_ordinary_case, line_of
from catalog.pdf.pages import BROKEN, Word
from catalog.pdf.person_names import is_name
from catalog.pdf.spelling import mended
from catalog.text.names import fold

_AFFILIATION = re.compile(
    r"\b(?:univ\w*|institu\w+|istituto|dep(?:t|art\w+)|dipartimento|school|college|facult\w+|academy|labs?|laborato\w+"
    r"|cent(?:er|re|ro)|research|group|team|division|inc|ltd|llc|gmbh|corp\w*|company|foundation|fondazione|hospital"
    r"|sciences?|technolog\w+|tech|engineering|comput\w+|informati\w+|intelligen\w+|mathemati\w+|statistics|systems?"
    r"|languages?|linguistics|learning|robotics|national|ministry|polytech\w+|politecnico|ecole|campus|street|road"
    r"|avenue|google|deepmind|microsoft|facebook|meta|amazon|apple|nvidia|openai|ibm|intel|adobe|baidu|tencent|alibaba"
    r"|huawei|bytedance|samsung|salesforce|hugging|inria|cnrs|eth|epfl|mit|uc|kaist|usa|uk|united|republic|china|korea"
    r"|hong kong|new york|san (?:francisco|diego|jose)|los angeles|mountain view|palo alto|menlo park|tel aviv"
    r"|carnegie mellon|authors?|anonymous|correspond\w+|contribut\w+|submission|equal|paper|project|preprint"
    r"|supplementary|abstract|report|version)\b"
)
_END = re.compile(r"(?:action |academic )?editors?:|edited by|reviewed on|received|key ?words|a r t i c l e", re.I)
_TITLES = re.compile(
    r"\b(?:(?:Life |Senior |Student |Graduate ){0,2}(?:Member|Fellow),? IEEE|Ph\.?D\.?|Prof\.|Dr\.)|^[Bb]y "
)
_BRACKETED = re.compile(r" ?\([^()]{0,40}\)")
_SEPARATOR = re.compile(rf"[,;&·•|\d{SYMBOLS}]|\b(?:and|AND)\b")
_ACRONYM_FIRST = re.compile(r"[A-Z]{2,6} [A-Z][a-zà-ÿ]")  # as "TU Delft" has
_SUFFIX = re.compile(r"[JS]r\.?|II|III")
_MOST_LINES = 150
_MOST_PARTS = 400


def find_authors(lines: Sequence[Line], common: Container[str]) -> tuple[str, ...]:
    """`common` has the words that the paper writes in lower case, of which a subtitle or an address is made."""
    before_end = takewhile(lambda line: not _END.match(line.text) and not CAPTION.match(line.text), lines[:_MOST_LINES])
    parts = [(part, line) for line in _joined_at_breaks(before_end) for part in _parts(line) if _has_word(part)]
    addresses = [part for part, _ in parts[:_MOST_PARTS] if is_affiliation(part.text)]
    names: list[str] = []
    accepted: list[Line] = []
    others: list[Line] = []
    for part, line in parts[:_MOST_PARTS]:
        found = [name for name in _names_in(part) if not _is_phrase(name, common)]
        if found and accepted and not (accepted[0].is_bold and part.is_bold and _has_type_of(part, accepted[0])):
            is_note = line.is_raised(line.words[0]) and not accepted[0].is_raised(accepted[0].words[0])
            is_address = _is_below(part, others) or (_is_below(part, accepted) and _is_beside(part, addresses))
            is_address = is_address or (len(found) == 1 and bool(_ACRONYM_FIRST.match(found[0])))
            # A second row of names sometimes loses the bold type of the first.
            is_as_bold = part.is_bold == accepted[0].is_bold or (not others and len(found) > 1)
            if is_note or is_address or not is_as_bold or not _has_type_of(part, accepted[0]):
                found = []
        names += found
        (accepted if found else others).append(part)
    return tuple(names)


def is_affiliation(text: str) -> bool:
    return bool(_AFFILIATION.search(fold(text)) or re.search(r"\bAI\b|\bNLP\b", text))


def _has_word(part: Line) -> bool:
    return any(word.text[0].isalpha() and word.text != "and" for word in part.words) and len(part.text) > 2


def _is_phrase(name: str, common: Container[str]) -> bool:
    """Short words, such as "he", "long" and "park", are names too."""
    words = name.lower().split()
    return all(word in common for word in words) and max(map(len, words)) > 6


def _has_type_of(part: Line, other: Line) -> bool:
    return abs(part.size - other.size) < 0.3 and part.words[0].is_italic == other.words[0].is_italic


def _is_below(part: Line, others: list[Line]) -> bool:
    return any(part.is_next_after(other, 1.4) and abs(other.size - part.size) < 0.3 for other in others[-12:])


def _is_beside(part: Line, others: list[Line]) -> bool:
    return any(abs(part.baseline - other.baseline) < 1 for other in others)


def _joined_at_breaks(lines: Iterable[Line]) -> Iterator[Line]:
    """A list of names that is set as a paragraph may break within a name."""
    held: Line | None = None
    for line in lines:
        if held and line.baseline > held.baseline and line.size == held.size and _ends_within_name(held):
            across, down = held.right + 0.25 * held.size - line.left, held.baseline - line.baseline
            held = line_of(held.words + [_moved(word, across, down) for word in line.words], line.page)
            continue
        if held:
            yield held
        held = line
    if held:
        yield held


def _moved(word: Word, across: float, down: float) -> Word:
    return replace(word, left=word.left + across, right=word.right + across, baseline=word.baseline + down)


def _ends_within_name(line: Line) -> bool:
    *before, last = re.split(r",|\band\b", line.text)
    is_open = line.text.endswith(BROKEN) or (len(last.split()) == 1 and last[-1].isalpha()) or last.endswith(".")
    return len(before) > 1 and is_open and not line.is_raised(line.words[-1]) and not is_affiliation(line.text)


def _parts(line: Line) -> Iterator[Line]:
    """The stretches of a line that a wide gap or a change of type parts, without e-mail addresses."""
    words = line.words
    if any(word.is_joined and word.text.isupper() and word.size < before.size for before, word in pairwise(words)):
        words = in_ordinary_case(words, line.capital_size)
    part: list[Word] = []
    style = None
    for word in words:
        is_plain = word.text[0].isalpha() and word.text != "and" and not line.is_raised(word) and not word.is_joined
        own = (word.is_bold, word.is_italic, round(word.size)) if is_plain else None
        if part and (word.left - part[-1].right > 1.8 * line.size or (own and style and own != style)):
            yield line_of(part, line.page)
            part, style = [], None
        part.append(word)
        style = own or style
    yield line_of(part, line.page)


def _names_in(part: Line) -> list[str]:
    """Empty unless it is a list of names. They may be followed by an address, if they are in capitals."""
    text = _BRACKETED.sub("", _TITLES.sub("", mended(_with_commas(part))))
    text = " ".join(word for word in text.split() if "@" not in word) if "{" not in text else ""
    pieces = [piece for each in _SEPARATOR.split(text) if (piece := each.strip(" :")) and any(map(str.isalpha, piece))]
    if pieces and pieces[0].isupper() and is_name(pieces[0]) and not is_affiliation(pieces[0]):
        pieces = [piece.title() for piece in pieces if piece.isupper() and is_name(piece)]
    names: list[str] = []
    for piece in pieces:
        if names and _SUFFIX.fullmatch(piece):
            names[-1] += f" {piece}"
        elif not is_affiliation(piece) and len(piece) > 1:
            names.append(piece)
        elif len(piece) > 1 and len(names) < 2:
            return []
    whole = [name for name in names if is_name(name)]
    if len(whole) < 0.6 * len(pieces) - 0.5 or 2 * len(whole) <= len(names):
        return []
    return [name for name in names if is_name(name) or (name.isalpha() and name.istitle() and len(whole) > 1)]


def _with_commas(part: Line) -> str:
    """Marks of affiliation and wider spaces part names as commas do."""
    size, words = part.capital_size, part.words
    baseline = max(words, key=lambda word: (word.size, len(word.text))).baseline
    is_mark = [word.size < 0.9 * size and word.baseline < baseline - 0.1 * size for word in words]
    gaps = [b.left - a.right for a, b in pairwise(words) if not b.is_joined and a.size == b.size]
    widest_space = min(max(1.55 * min(gaps, default=0), 0.42 * size), 0.8 * size)
    pieces = []
    for at, word in enumerate(words):
        if is_mark[at] or not any(character.isalnum() or character in "-.’'()@{" + BROKEN for character in word.text):
            pieces.append(",")
        elif at and word.left - words[at - 1].right > widest_space:
            pieces.append(f", {word.text}")
        else:
            pieces.append(word.text if word.is_joined else f" {word.text}")
    return "".join(pieces)
