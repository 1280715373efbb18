"""Which of the main venues a long spelling means. Every word must be accounted for, so a workshop is none of them."""

import re
import tomllib
from functools import cache, lru_cache
from pathlib import Path
from typing import NamedTuple

from catalog.text.names import fold, words

_ORDINAL = (
    r"\d+(?:st|nd|rd|th)?|[ivx]+|first|second|third|(?:four|fif|six|seven|eigh|nin|ten|eleven|twelf|\w+teen|\w+tie)th"
    r"|twenty|thirty|fou?rty|fifty|sixty"
)
_FILLER = re.compile(rf"{_ORDINAL}|the|of|on|in|and|for|proceedings|proc|annual|annu|ann")
_REMARK = re.compile(
    r"\b(?:conference track|main (?:conference|track|volume)|(?:long and short|long|short|technical) papers"
    r"|vol(?:ume)?s?|part [ivxlc]+|computer society|comput\. soc|poster|oral|spotlight|virtual event)\b"
)
_BESIDE_ANY = frozenset({"conference", "conf", "ieee", "cvf", "acm", "rsj", "rjs"})
_CLAUSE_END = re.compile(r"[,:;()\[\]]|\s[-–—]+\s")
_MONTH = r"(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\.?"
_DATE = re.compile(rf"\b{_MONTH} \d|\d(?:st|nd|rd|th)? {_MONTH}(?!\w)|^\W*{_MONTH}\W*$")
_OTHER_EVENT = re.compile(
    r"worksh|wksp|finding|demo|tutorial|student|industr|companion|adjunct|track|competition|challenge|task|doctoral"
    r"|abstract|poster|sympos|satellite|session|located|conjunction|paper|forum|dataset|\bsrw\b|\bws\b|@"
)
_YEAR = re.compile(r"(?<!\d)(?:19|20)\d\d(?!\d)")
_LONGEST_PLACE = 4  # in words
_CUT_SHORT_AT = 199  # characters, by the limit on a venue's name

Phrase = tuple[str, ...]


class KnownVenue(NamedTuple):
    acronym: str
    journal: str  # its full title, if it is one
    forms: frozenset[Phrase]
    phrases: list[Phrase]  # its forms and what may stand beside them, the longest first

    @property
    def name(self) -> str:
        return self.journal or self.acronym


@cache
def known_venues() -> list[KnownVenue]:
    found = []
    for acronym, entry in tomllib.loads(Path(__file__).with_suffix(".toml").read_text("utf-8")).items():
        journal = entry.get("journal", "")
        forms = frozenset(map(_phrase, filter(None, [acronym, journal, *entry.get("forms", ())])))
        phrases = sorted({*forms, *map(_phrase, entry.get("beside", ()))}, key=lambda each: (-len(each), each))
        found.append(KnownVenue(acronym, journal, forms, phrases))
    return found


@lru_cache(maxsize=20_000)
def known_venue(spelling: str) -> KnownVenue | None:
    text = fold(spelling)
    # IEEE once wrote "Computer Vision (ICCV), 2011 IEEE International Conference on".
    text = re.sub(r"^(.*),([^,]* on)$", r"\2 \1", text)
    clauses = _CLAUSE_END.split(_REMARK.sub(" ", text))
    placed = [(word, place) for place, clause in enumerate(clauses) for word in _phrase(clause)]
    is_cut_short = len(spelling) >= _CUT_SHORT_AT
    may_have_place = is_cut_short or any(map(_DATE.search, clauses))
    places = {place for place, clause in enumerate(clauses) if may_have_place and _is_place_or_date(clause)}
    is_meeting = re.search(r"\b(?:proc|conf)", text)
    initials = {word[0] for word, _ in placed}
    found = [
        venue
        for venue in known_venues()
        if not (venue.journal and is_meeting)
        and any(initials.issuperset(word[0] for word in form) for form in venue.forms)
        and _is_all_about(venue, placed, places, is_cut_short)
    ]
    return found[0] if len(found) == 1 else None


def year_in_name(spelling: str) -> int | None:
    years = set(_YEAR.findall(spelling))
    return int(years.pop()) if len(years) == 1 else None


def _phrase(text: str) -> Phrase:
    without_years = (re.sub(r"(?<=[a-z]{3})\d+$", "", word) for word in words(text))  # as in "CVPR2016"
    return tuple(word for word in without_years if not _FILLER.fullmatch(word))


def _is_place_or_date(clause: str) -> bool:
    has_other_number = re.search(r"\d", clause) and not _DATE.search(clause)  # as "WMT 2019" has
    return len(_phrase(clause)) <= _LONGEST_PLACE and not has_other_number and not _OTHER_EVENT.search(clause)


def _is_all_about(venue: KnownVenue, placed: list[tuple[str, int]], places: set[int], is_cut_short: bool) -> bool:
    """`placed` has each word with the number of its clause, and `places` the clauses that may follow a name unread."""
    spelled = [word for word, _ in placed]
    at, named_in = 0, None
    while at < len(placed):
        word, clause = placed[at]
        if phrase := next((each for each in venue.phrases if _spells(spelled[at : at + len(each)], each)), None):
            at += len(phrase)
            named_in = placed[at - 1][1] if phrase in venue.forms else named_in
        elif word in _BESIDE_ANY or (named_in is not None and clause > named_in and clause in places):
            at += 1
        else:
            is_begun = is_cut_short and any(" ".join(each).startswith(" ".join(spelled[at:])) for each in venue.phrases)
            return is_begun and named_in is not None
    return named_in is not None


def _spells(spelled: list[str], phrase: Phrase) -> bool:
    """The words of a longer phrase may be abbreviated, as in "Int. Conf. Mach. Learn."."""
    if len(phrase) < 3:
        return tuple(spelled) == phrase
    return len(spelled) == len(phrase) and all(map(str.startswith, phrase, spelled))
