"""Text documents: a heading such as "ICLR 2026 Papers", then abstracts between blank lines, with or without titles."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import chain, islice, pairwise

from catalog.formats import appearances
from catalog.formats.authors import authors
from catalog.formats.other_texts import why_no_abstracts
from catalog.formats.record import AppearanceEntry, BadFile, Record, Refusal
from catalog.formats.source import Source

_RULE = re.compile(r"\s*(?:[-=*_~]\s*){3,}")
_LIST_MARKER = re.compile(r"\s*(?:(?:Paper |Abstract )?#?\d{1,5}[.):]|\[\d{1,5}\]|\(\d{1,5}\)|[-*•])(?:\s+|$)")
_LABEL = re.compile(r"\W{0,4}(title|authors?|abstract)\**(?:\s*[:.—]\**\s*|\s*$)", re.IGNORECASE)
_FILLER = r"(?:papers?|abstracts?|accepted|submissions?|orals?|posters?|spotlights?|proceedings|reading|list|selected)"
_HEADING = re.compile(
    rf"(?:(?:{_FILLER}|from|at|of|the)[ :]+)*(?P<venue>[^\W\d][\w&./+-]*?(?: [\w&./+-]+?){{0,7}}?)"
    rf"[ ,(-]*(?P<year>(?:19|20)\d\d)(?P<rest>(?:[ :,()–—-]+(?:{_FILLER}\b)?){{0,5}})",
    re.IGNORECASE,
)
_MAX_TITLE_WORDS = 35
_MAX_UNBROKEN_LINES = 100_000


@dataclass(frozen=True, slots=True)
class _Piece:
    line: int
    text: str
    role: str  # heading, title, authors or abstract


def recognises(source: Source) -> bool:
    """Prose, rather than code, data or markup that no other format took."""
    head = source.head[:5000]
    is_structured = re.match(r"<[a-zA-Z?!]|\{\s*[\"}]|\[\s*[{\[\"\]]|@\w+\s*[{(]|TY  -", head)
    has_fields = len(re.findall(r'"\w+": ?["\d\[{]|</\w+>\s*<|^[A-Z][A-Z0-9 ]{3}- ', head, re.MULTILINE)) > 5
    return not (is_structured or has_fields) and sum(map(str.isalpha, head)) > len(head.replace(" ", "")) / 2


def read(source: Source) -> Iterator[Record | Refusal]:
    if cause := why_no_abstracts(source.head):
        raise BadFile(cause)
    pieces = chain.from_iterable(_pieces(block) for block in _blocks(source))
    listing, title, names = AppearanceEntry(), None, ""
    for piece in _without_document_title(pieces):
        if title and piece.role in ("heading", "title"):
            yield _lone_title(title)
            title, names = None, ""
        if piece.role == "heading":
            listing = _listing(piece.text) or AppearanceEntry()
        elif piece.role == "title":
            title = piece
        elif piece.role == "authors":
            names = piece.text
        else:
            yield Record(
                f"line {(title or piece).line}",
                title=title.text if title else "",
                abstract=piece.text,
                authors=authors(names),
                listings=[listing] if listing else [],
            )
            title, names = None, ""
    if title:
        yield _lone_title(title)


def _lone_title(title: _Piece) -> Refusal:
    return Refusal(f"line {title.line}", f'"{title.text[:60]}" is too short for an abstract, and none follows it')


def _without_document_title(pieces: Iterator[_Piece]) -> Iterator[_Piece]:
    """A first line such as "My reading list" is no paper's title where the next paper has none, or has its own."""
    first = list(islice(pieces, 3))
    roles = [piece.role for piece in first]
    names_a_list = bool(first) and re.search(r"\b(?:papers|abstracts|reading list)$", first[0].text, re.IGNORECASE)
    heads_the_untitled = roles == ["title", "abstract", "abstract"] and first[1].line > first[0].line + 1
    if roles[:1] == ["title"] and (names_a_list or heads_the_untitled or roles[1:2] in (["title"], ["heading"])):
        first = first[1:]
    return chain(first, pieces)


def _blocks(source: Source) -> Iterator[list[tuple[int, str]]]:
    block: list[tuple[int, str]] = []
    for number, line in chain(source.lines(), [(0, "")]):
        is_blank = not line.strip() or _RULE.fullmatch(line)
        if block and (is_blank or _starts_next_item(block[0][1], line)):
            yield block
            block = []
        if not is_blank:
            block.append((number, line.strip()))
        if len(block) > _MAX_UNBROKEN_LINES:
            raise BadFile(
                f"no blank line in the {_MAX_UNBROKEN_LINES:,} lines before line {number}, which is the limit"
            )


def _starts_next_item(first_line: str, line: str) -> bool:
    """In a numbered list without blank lines, "2." begins the next abstract."""
    this, following = _LIST_MARKER.match(first_line), _LIST_MARKER.match(line)
    if not this or not following or not line[following.end() :][:1].isupper():
        return False
    return following[0].strip() == re.sub(r"\d+", lambda number: str(int(number[0]) + 1), this[0].strip())


def _pieces(block: list[tuple[int, str]]) -> Iterator[_Piece]:
    number, first = block[0]
    if marker := _LIST_MARKER.match(first):
        block = [(number, first[marker.end() :])] * bool(first[marker.end() :]) + block[1:]
    while block:
        (number, first), rest = block[0], block[1:]
        bare = re.sub(r"^#{1,6}\s+|^\*\*([^*]+)\*\*$", r"\1", first)
        label = _LABEL.match(first)
        if label and label[1].lower() == "abstract":
            block = [(number, first[label.end() :])] * bool(first[label.end() :]) + rest
            break
        if label:
            yield _Piece(number, first[label.end() :], "title" if label[1].lower() == "title" else "authors")
        elif _listing(bare) and (not rest or _stands_apart(block)):
            yield _Piece(number, bare, "heading")
        elif _may_be_title(bare) and (not rest or bare != first or _stands_apart(block)):
            yield _Piece(number, bare, "title")
        else:
            break
        block = rest
    yield from _abstracts(block)


def _abstracts(block: list[tuple[int, str]]) -> Iterator[_Piece]:
    lengths = [len(line.split()) for _, line in block]
    is_one_a_line = len(block) > 1 and sum(length >= 100 for length in lengths) >= max(2, len(block) / 3)
    if is_one_a_line:
        for line in block:
            yield from _pieces([line])
    elif block:
        yield _Piece(block[0][0], _unwrapped([line for _, line in block]), "abstract")


def _listing(line: str) -> AppearanceEntry | None:
    found = _HEADING.fullmatch(line) if len(line) < 120 else None
    if not found:
        return None
    is_acronym = " " not in found["venue"] and sum(map(str.isupper, found["venue"])) > 1
    if not is_acronym and not re.search(rf"\b(?:{_FILLER}|conference|workshop|symposium)\b", line, re.IGNORECASE):
        return None  # a title that ends in a year
    return AppearanceEntry(found["venue"], int(found["year"]), appearances.decision(line))


def _may_be_title(line: str) -> bool:
    words = len(line.split())
    is_sentence = re.search(r"[.。][\"”')*]*$", line) and (words > 3 or len(line) > 30)
    return (
        words <= _MAX_TITLE_WORDS
        and len(line) <= 300
        and not is_sentence
        and not re.search(r"[a-z]{3}\. [A-Z].*\. ", line)
    )


def _stands_apart(block: list[tuple[int, str]]) -> bool:
    """Whether the first line was ended on purpose, and not because the text is wrapped there."""
    first, second = block[0][1], block[1][1]
    if _LABEL.match(second):
        return True
    if second[0].islower() or first[-1] in ",;-":
        return False
    width = max(len(line) for _, line in block[1:])
    long_words = [word for word in first.split() if len(word) > 3]
    is_title_case = len(long_words) > 2 and not any(word.islower() for word in long_words)
    return is_title_case or len(first) + 1 + len(second.split()[0]) <= width * 0.95


def _unwrapped(lines: list[str]) -> str:
    if max(map(len, lines)) > 200:  # not wrapped: the breaks are the author's
        return "\n".join(lines)
    joints = (
        "" if re.search(r"\w-{1,3}$", line) and following.split()[0] not in ("and", "or") else " "
        for line, following in pairwise(lines)
    )
    return "".join(line + joint for line, joint in zip(lines, [*joints, ""], strict=True))
