"""Venue, year and decision, from the ways in which files write them."""

import re
from collections.abc import Sequence

from catalog.formats.record import ACCEPTANCES, MAX_YEAR, MIN_YEAR, BadRecord, Listing

_DECISION_WORDS = {
    "withdrawn": r"withdraw\w*",
    "rejected": r"reject\w*",
    "oral": r"orals?|talk",
    "spotlight": r"spotlights?|highlight",
    "poster": r"posters?",
    "accepted": r"accept\w*",
}
_DECISIONS = {decision: re.compile(rf"\b(?:{words})\b", re.IGNORECASE) for decision, words in _DECISION_WORDS.items()}
_YEAR = re.compile(r"(?<![\d.])(?:19|20)\d\d(?!\d)")
_UNKNOWN = frozenset(
    {"", "n/a", "na", "n.d.", "nan", "none", "null", "unknown", "-", "in press", "to appear", "forthcoming"}
)


def decision(text: str) -> str:
    """From "Accept (Oral)", "Desk Reject" and the like. Empty if the text names none."""
    return next((name for name, pattern in _DECISIONS.items() if pattern.search(text)), "")


def year(value: object) -> int | None:
    """From a number or from any date that holds a year."""
    text = "" if value is None else str(value).strip()
    if text.lower() in _UNKNOWN:
        return None
    found = re.search(r"(?<![\d.])\d{4}(?!\d)", text) or re.search(r"(?<=\d\.)\d{4}$", text)
    if not found or not MIN_YEAR <= int(found[0]) <= MAX_YEAR:
        raise BadRecord(f'"{text[:40]}" is no year')
    return int(found[0])


def listing(venue: str = "", known_year: int | None = None, status: str = "") -> Listing:
    """`venue` may hold all three, as "ICLR 2026 Poster" does."""
    venue = " ".join(venue.split())
    if venue.lower() in _UNKNOWN:
        venue = ""
    found = _YEAR.search(venue)
    if found and (name := venue[: found.start()].strip(" ,-_(")):
        rest = venue[found.end() :].strip(" ,-_)")
        if not rest or (decision(rest) and len(rest.split()) <= 4):
            return Listing(name, known_year or int(found[0]), decision(status) or decision(rest))
    return Listing(venue, known_year, decision(status))


def leading(listings: Sequence[Listing]) -> Listing | None:
    """The one that stands for the paper: where it was accepted, else the latest."""

    def rank(at: Listing) -> tuple[bool, int, bool]:
        return at.decision in ACCEPTANCES, at.year or 0, bool(at.venue)

    return max(listings, key=rank, default=None)
