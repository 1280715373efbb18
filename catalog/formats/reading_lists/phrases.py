"""Telling a venue, a date and a list of authors from the words of a title."""

import re

from catalog.formats import appearances
from catalog.formats.record import AppearanceEntry

_MONTH = r"(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)(?:[a-z]{0,4}(?:ry|ch|il|e|y|st|ber)|t)?\.?"
_YEAR = r"(?:19[4-9]\d|20[0-4]\d)"
_DATE = re.compile(
    rf"(?:\d\d?[ ./-]){{0,2}}(?:{_MONTH} (?:\d\d?,? )?)?({_YEAR})(?:[ ./-]\d\d?){{0,2}}(?: {_MONTH})?", re.IGNORECASE
)
_VENUE_AND_YEAR = re.compile(
    r"(?:(?i:in|accepted (?:at|by|to|in)|published (?:at|in)|to appear (?:at|in)):? )?"
    r"(?P<venue>[^\W\d][\w&/+.: -]{1,120}?)(?P<joint>,? ?| ?[-_(@] ?)"
    rf"(?:(?P<year>{_YEAR})(?:[./-]\d\d?){{0,2}}|['’‘] ?(?P<short>\d\d)|(?<=[A-Z]{{2}})-?(?P<bare>[012]\d))\)?"
    r"(?P<rest>(?:[ ,(-]{1,3}(?i:oral|spotlight|poster|highlight|workshop|findings|main|long|short|demo|best"
    r"|paper|track|conference)\)?){0,3})"
)
_YEAR_AND_VENUE = re.compile(rf"(?P<year>{_YEAR})[ ,-]{{1,3}}(?P<venue>[A-Za-z]{{2,12}})")
_VENUE_WORD = re.compile(
    r"\b(?:arxiv|corr|journal|conference|transactions|proceedings|workshop|symposium|letters|nature|science"
    r"|interspeech|neurocomputing|bioinformatics|siggraph|neurips|nips|ic[lm][rl]|cvpr|[ie]ccv|aaai|ijcai|acl|emnlp"
    r"|naacl|coling|colm|kdd|sigir|tmlr|jmlr|t?pami|tacl)\b",
    re.IGNORECASE,
)
_ET_AL = re.compile(r",? (?:et\.? al\.?|and others)$")
_PARTICLES = frozenset({"van", "von", "der", "den", "de", "del", "di", "da", "dos", "du", "la", "le", "bin", "al"})
_OF_TITLES = re.compile(
    r"\b(?:The|For|Of|With|In|On|Is|Are|Learning|Models?|Networks?|Survey|Language|Neural|Deep|Data|Systems?|Methods?"
    r"|University|Institute|Research|Google|Microsoft|\w{3,}(?:tions?|ments?|ities|ity|ics|ness|ysis|ive))\b"
)
_EMOJI = re.compile(r"(?<!\w):[a-z_+][a-z0-9_+-]{1,40}:|[\U0001f000-\U0001faff☀-➿⬀-⯿⌚-⏿\ufe0f\u200d]")


def without_emoji(text: str) -> str:
    return _EMOJI.sub("", text)


def bare(text: str) -> str:
    return text.strip(" \t.,;:|*_/[]-–—")


def listing_in(phrase: str) -> AppearanceEntry | None:
    """If the phrase is all a venue, a date, or both."""
    phrase = bare(phrase).removeprefix("(")
    phrase = phrase if "(" in phrase else phrase.removesuffix(")")
    if len(phrase) > 160:
        return None
    if found := _DATE.fullmatch(phrase):
        return AppearanceEntry(year=int(found[1]))
    if re.fullmatch(r"(?i:arxiv|corr)(?: preprint)?(?: arXiv)?(?:[: ]{1,2}[\d.v]{9,13})?", phrase):
        return appearances.listing(phrase)
    if (found := _YEAR_AND_VENUE.fullmatch(phrase)) and _is_venue(found["venue"]):
        return appearances.listing(found["venue"], int(found["year"]))
    if not (found := _VENUE_AND_YEAR.fullmatch(phrase)):
        return appearances.listing(phrase) if _VENUE_WORD.fullmatch(phrase) else None
    venue = bare(found["venue"])
    if not _is_venue(venue) or _ET_AL.search(venue) or (found["bare"] and not _VENUE_WORD.search(venue)):
        return None
    year = int(found["year"] or found["short"] or found["bare"])
    year += 0 if year > 100 else 1900 if year > 60 else 2000
    part = re.search("workshop|findings", found["rest"], re.IGNORECASE)
    return appearances.listing(f"{venue} {part[0].title()}" if part else venue, year, found["rest"])


def _is_venue(name: str) -> bool:
    words = name.split()
    if ":" in name and not name.lower().startswith("arxiv"):
        return False
    has_acronym = any(sum(map(str.isupper, word)) > 1 and "." not in word for word in words)
    begins_with_acronym = has_acronym and len(words) <= 3 and not any(word.islower() for word in words)
    return begins_with_acronym or bool(_VENUE_WORD.search(" ".join(words[:4])) and not name.startswith(("A ", "The ")))


def are_names(phrase: str, is_expected: bool = False) -> bool:
    """Two capitalised words may as well be a title, so they count only where authors are expected."""
    phrase = bare(phrase)
    names = _ET_AL.sub("", phrase)
    parts = [part.split() for part in re.split(r"[,;，]| (?:and|&) ", names) if part.strip()]
    words = [word for part in parts for word in part if word not in _PARTICLES]
    if not words or _OF_TITLES.search(names) or max(map(len, parts)) > 5:
        return False
    if not all(word[0].isupper() and re.fullmatch(r"(?:[^\W\d_]|[.'’*†-])+", word) for word in words):
        return False
    if any(len(word) > 3 and word.isalpha() and word.isupper() for word in words):
        return False
    if names != phrase or any(re.fullmatch(r"(?:\w\.-?)+", word) for word in words):
        return True
    are_whole = all(1 < len(part) <= 4 for part in parts)
    return (are_whole and ("," in names or is_expected)) or (is_expected and len(parts) > 3)
