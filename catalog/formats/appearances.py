"""Venue, year and decision, from the ways in which files write them."""

import re
from collections.abc import Sequence
from functools import lru_cache
from typing import Any

from msgspec.structs import replace

from catalog.formats import work_types
from catalog.formats.details import tidy_details
from catalog.formats.record import ACCEPTANCES, MAX_YEAR, MIN_YEAR, AppearanceEntry, BadRecord, Record
from catalog.text.names import words
from catalog.text.venues import known_venue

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
_SCORE = re.compile(r"\s*(-?\d{1,3}(?:\.\d{1,20})?)(?![\d,])")
_UNKNOWN = frozenset(
    {"", "n/a", "#n/a", "na", "n.d.", "nan", "none", "null", "unknown", "-", "–", "—", "?", "tbd", "tba", "0", "0000"}
    | {"in press", "to appear", "forthcoming", "submitted", "accepted", "in preparation", "under review", "preprint"}
    | {"n.d", "nd", "n. d.", "no date", "undated", "s.d.", "o.j.", "o. j.", "im druck", "sous presse", "en prensa"}
    | {"in print", "in review", "in revision", "in prep.", "in progress", "ongoing", "unpublished"}
)
PREPRINT_SERVER = "arXiv"
_PREPRINT_VENUE = re.compile(r"arxiv\b|corr$", re.IGNORECASE)
_PREPRINT_SERVERS = re.compile(r"(?:ar|bior|medr|chemr|psyar|techr)xiv\b|ssrn\b|research square$", re.IGNORECASE)
# The first spelling is the venue's name.
VENUE_SPELLINGS = (("NeurIPS", "NIPS"), ("CoRL",), ("AutoML",))
_VENUE_NAMES = {spelling.lower(): spellings[0] for spellings in VENUE_SPELLINGS for spelling in spellings}


@lru_cache(maxsize=1000)
def decision(text: str) -> str:
    """From "Accept (Oral)", "Desk Reject" and the like. Empty if the text names none."""
    return next((name for name, pattern in _DECISIONS.items() if pattern.search(text)), "")


def year(value: object) -> int | None:
    """From a number or from any date that holds a year."""
    text = "" if value is None else str(value).strip()
    if text.lower() in _UNKNOWN:
        return None
    text = re.sub(r"^([12])[,.'\s](\d{3})$", r"\1\2", text)  # a spreadsheet took it for an amount
    found = re.search(r"(?<![\d.])\d{4}(?=\D|$|[01]\d[0-3]\d$)", text) or re.search(r"(?<=\.)\d{4}(?!\d)", text)
    if not found or not MIN_YEAR <= int(found[0]) <= MAX_YEAR:
        raise BadRecord(f'"{text[:40]}" is no year')
    return int(found[0])


def year_in(date: object) -> int | None:
    """For a date that need not hold a year, such as "Jun" or "Spring"."""
    try:
        return year(date)
    except BadRecord:
        return None


def scores(text: str) -> tuple[float, ...]:
    """From "6;8;5", or from "6: Weak accept" for one reviewer."""
    return tuple(float(found[1]) for part in re.split("[;|]", text) if (found := _SCORE.match(part)))


@lru_cache(maxsize=1000)
def listing(venue: str = "", known_year: int | None = None, status: str = "") -> AppearanceEntry:
    """`venue` may hold all three, as "ICLR 2026 Poster" does."""
    venue = " ".join(venue.split())
    if venue.lower() in _UNKNOWN:
        venue = ""
    if _PREPRINT_VENUE.match(venue):
        return AppearanceEntry(PREPRINT_SERVER, known_year)
    found = _YEAR.search(venue)
    if found and (name := venue[: found.start()].strip(" ,-_(")):
        rest = venue[found.end() :].strip(" ,-_)")
        if not rest or (decision(rest) and len(rest.split()) <= 4):
            name = _VENUE_NAMES.get(name.lower(), name)
            return AppearanceEntry(name, known_year or int(found[0]), decision(status) or decision(rest))
    return AppearanceEntry(_VENUE_NAMES.get(venue.lower(), venue), known_year, decision(status))


def detailed(listing: AppearanceEntry, **details: Any) -> AppearanceEntry:
    """With the details of its citation, named as its fields and written as files write them. Empty ones are left out.

    `work_type` is one of work_types.py, `editors` are Authors, and `month` may be a name, a number or a whole date.
    """
    return replace(listing, **tidy_details(details))


def leading(listings: Sequence[AppearanceEntry]) -> AppearanceEntry | None:
    """The one that stands for the paper: where it was accepted, else the latest."""

    def rank(at: AppearanceEntry) -> tuple[bool, int, bool, bool]:
        return at.decision in ACCEPTANCES, at.year or 0, bool(at.venue), at.venue != PREPRINT_SERVER

    return max(listings, key=rank, default=None)


def is_name_of(container: str, venue: str) -> bool:
    """Whether the full name of a journal or of proceedings evidently means this venue."""
    known = known_venue(container)
    return bool(known and known == known_venue(venue)) or set(words(venue)) <= set(words(container))


def is_preprint(venue: str, work_type: str = "", publisher: str = "") -> bool:
    if venue:
        return bool(_PREPRINT_SERVERS.match(venue))
    return work_type == work_types.PREPRINT or bool(_PREPRINT_SERVERS.match(publisher))


def cited_of(record: Record) -> AppearanceEntry:
    """The leading one of those where it was published, even if a preprint or a rejection is later."""
    if len(record.listings) < 2:
        return leading_of(record)
    published = [
        at
        for at in record.listings
        if (at.venue or at.work_type in work_types.WHOLE_WORKS)
        and at.decision not in ("rejected", "withdrawn")
        and not is_preprint(at.venue)
    ]
    return leading([at for at in published if at.venue] or published) or leading_of(record)


def leading_of(record: Record) -> AppearanceEntry:
    """An empty one if the record has none."""
    return leading(record.listings) or AppearanceEntry()
