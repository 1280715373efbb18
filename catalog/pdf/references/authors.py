"""The list of names that an entry begins with."""

import re
from collections import Counter
from collections.abc import Sequence
from enum import Enum, auto

from catalog.pdf.person_names import INITIALS, PARTICLES, is_name, is_name_part


class Order(Enum):
    GIVEN_FIRST = auto()  # Ada Quill, B. Reed
    INVERTED = auto()  # Quill, Ada, Reed, B.
    FAMILY_FIRST = auto()  # Quill A, Reed B.
    FIRST_INVERTED = auto()  # Quill, Ada, and Bo Reed


DITTO = re.compile(r"[—–_-]{2,}[.,]? |, ")  # a rule stands for the names of the entry before
_FAMILY = r"(?:[a-z]{2,3} ){0,2}[^\W\d_][\w’'-]+"
_FAMILY_FIRST = re.compile(rf"{_FAMILY} (?:[A-Z]\.?){{1,3}}(?:[,;]| \(?\d| and )")
_INVERTED = re.compile(rf"{_FAMILY}, [A-Z]")
_SECOND_GIVEN_FIRST = re.compile(rf"{_FAMILY}, [^,.]+(?: [A-Z]\.)?,? and [A-Z][a-z]+ (?:[A-Z]\. )?[A-Z][\w-]+\.")
_AND = re.compile(r"[,;]? (?:and|&) |[,;] ?")
_OTHERS = re.compile(
    r",? (?:et\.? al\b\.?|and (?:\d+ )?others)|\((?:[Ee]ds?|[Ee]ditors?)\.?\)|, (?:editors?|eds?\.)|\. \. \.|…"
)
_SUFFIX = re.compile(r"[JS]r\.?|II|III|IV")
_FULL_STOP = re.compile(r"\.:? (?=(\S+))")
_ABBREVIATED = re.compile(r"St|Jr|Sr|Md|Mr|Dr|Wm|Ch|Th|Ph")
_INITIAL = re.compile(r"[^\W\d_a-z]\.")
_LATER_INITIAL = re.compile(r", (?:and )?[^\W\d_a-z]\.")
_LAST_NAME = re.compile(r"\band |et al\.")
_MORE_NAMES = re.compile(r"and |et\.? al|editors?\b|[Ee]ds?\.|[JS]r\b|II\b|III\b")


def order_of_names(entries: Sequence[str]) -> Order:
    """One style holds for a whole bibliography, and some entries alone would fit two."""
    orders = Counter(
        Order.FAMILY_FIRST
        if _FAMILY_FIRST.match(text)
        else Order.INVERTED
        if _INVERTED.match(text)
        else Order.GIVEN_FIRST
        for text in entries
    )
    order = orders.most_common(1)[0][0] if orders else Order.GIVEN_FIRST
    if order is Order.INVERTED and sum(bool(_SECOND_GIVEN_FIRST.match(text)) for text in entries) > 0.1 * len(entries):
        return Order.FIRST_INVERTED
    return order


def are_names(text: str) -> bool:
    """Nearly all of its words could be part of a name."""
    words = _AND.sub(" ", _OTHERS.sub("", text)).split()
    return sum(not is_name_part(word.rstrip(":")) for word in words) <= 0.15 * len(words)


def end_of_names(text: str, order: Order) -> int:
    """Where the title begins, if no year or quote shows it. 0 if there are no names."""
    if order is Order.GIVEN_FIRST and (end := _end_at_comma(text)):
        return end
    for stop in _FULL_STOP.finditer(text):
        last, following = text[max(stop.start() - 40, 0) : stop.start()].rpartition(" ")[2], stop[1]
        if ":" in stop[0]:
            goes_on = False
        elif following in ("and", "&", "et") or following.lower().startswith(("(ed.", "(eds.")):
            goes_on = True
        elif INITIALS.fullmatch(last) and (len(last) == 1 or "." in last or "-" in last):
            goes_on = order in (Order.GIVEN_FIRST, Order.FIRST_INVERTED) or bool(re.match(r"[^\W\d_]\.", following))
        else:
            goes_on = bool(_ABBREVIATED.fullmatch(last)) and following[-1] in ",."
        if not goes_on:
            return stop.end()
    return 0


def family_names(names: str, order: Order) -> tuple[str, ...]:
    pieces = [piece.strip(" .:") for piece in _AND.split(_OTHERS.sub("", names))]
    pieces = [piece for piece in pieces if piece and not _SUFFIX.fullmatch(piece)]
    if order is Order.INVERTED:
        families, is_given = [], False
        for piece in pieces:
            if not is_given and not all(map(INITIALS.fullmatch, piece.split())):
                families.append(piece)
                is_given = True
            else:
                is_given = False
    elif order is Order.FAMILY_FIRST:
        families = [" ".join(w for w in piece.split() if not INITIALS.fullmatch(w)) or piece for piece in pieces]
    elif order is Order.FIRST_INVERTED:
        families = [*pieces[:1], *map(_family, pieces[2:])]
    else:
        families = list(map(_family, pieces))
    return tuple(family for family in families if 0 < len(family) <= 100)


def _family(name: str) -> str:
    words = [word for word in name.split() if not _SUFFIX.fullmatch(word)]
    start = len(words) - 1
    while (
        start > 1 and words[start - 1].lower() in PARTICLES and len(words[start - 1]) > 1 and words[start - 1] != "Le"
    ):
        start -= 1
    return " ".join(words[start:])


def _end_at_comma(text: str) -> int:
    """Elsevier's and the mathematicians' style, and IEEE's for books: "A. Quill, B. Reed, The title, The journal"."""
    has_initials = bool(_INITIAL.match(text))
    end = 0
    for piece in text.split(", ")[:-1]:
        names = piece.removeprefix("and ").removesuffix("et al.").split(" and ")
        if not all(_is_listed_name(name.strip(), has_initials) for name in names if name):
            break
        end += len(piece) + 2
        if _LAST_NAME.search(piece):
            return 0 if _MORE_NAMES.match(text, end) else end
    is_among_names = _MORE_NAMES.match(text, end) or _LATER_INITIAL.search(text, max(end - 2, 0), end + 40)
    return end if has_initials and not is_among_names else 0


def _is_listed_name(text: str, has_initials: bool) -> bool:
    return is_name(text) and not re.search(r"\w\w\. ", text) and (not has_initials or bool(_INITIAL.match(text)))
