"""A reference's type, year and the details of its citation."""

import re
from typing import Any

from catalog.formats import appearances, authors, work_types
from catalog.formats.details import month
from catalog.formats.publisher_html import without_html
from catalog.formats.record import AppearanceEntry, Author
from catalog.formats.tagged.fields import Fields, lines_of
from catalog.formats.work_types import BOOK, CHAPTER, CONFERENCE_PAPER, JOURNAL_ARTICLE, REPORT, THESIS, WEB_PAGE

# As EndNote and RefWorks name them. Programs mix these up with RIS's codes, so all are understood in every format.
_TYPE_NAMES = {
    JOURNAL_ARTICLE: "journal|journal article|electronic article|journal, electronic|article",
    "article-magazine": "magazine article",
    "article-newspaper": "newspaper article",
    CONFERENCE_PAPER: "conference paper|conference proceedings|conference proceeding",
    CHAPTER: "book section|book, section|book chapter|book, chapter|electronic book section",
    BOOK: "edited book|electronic book|book, whole|book, edited|monograph",
    THESIS: "dissertation|dissertation/thesis|dissertation/thesis, unpublished|thesis, unpublished",
    REPORT: "government document",
    work_types.MANUSCRIPT: "unpublished work|unpublished material",
    WEB_PAGE: "web page",
    work_types.SOFTWARE: "computer program",
}
_TYPES = {name: work_type for work_type, names in _TYPE_NAMES.items() for name in names.split("|")}
_PLAIN = "volume issue publisher institution address series edition genre note chapter link"
# What programs put there is something else: an author's address, a date, a count of pages, a degree.
_NOT_OF_TYPE = {
    JOURNAL_ARTICLE: ("address", "edition", "genre", "editors"),
    CONFERENCE_PAPER: ("edition", "genre"),
    CHAPTER: ("genre",),
    BOOK: ("genre", "pages"),
    THESIS: ("volume", "pages", "editors"),
    WEB_PAGE: ("volume", "issue"),
    "": ("genre",),
}
_STANDARD_NUMBER = re.compile(r"\d[\d-]{6,15}[\dXx]")
_DAY_OR_MONTH_FIRST = re.compile(r"\d\d?[/-]\d\d?[/-]\d")
_WHOLE_DATE = re.compile(r"\d{4}[/-]\d\d?[/-](\d\d?)")
# For the others, databases fill in the first of the month.
DATED_BY_DAY = (WEB_PAGE, "post-weblog", "article-newspaper", "article-magazine")
_SHORT_RANGE = re.compile(r"(\d{2,9})-(\d{1,8})")


def work_type(name: str) -> str:
    """Empty for "Generic", and for a type that citations have no form for."""
    return _TYPES.get(name.lower()) or work_types.from_ris(name) or work_types.from_csl(name)


def person(name: str, is_own: bool = False) -> Author:
    """EndNote ends an organisation's name with a comma, and doubles the commas inside it."""
    if is_own:
        return authors.author_or_organisation(name)
    if name.endswith(",") and "," not in name[:-1].replace(",,", ""):
        return authors.author_or_organisation(name.replace(",,", ","))
    return authors.author(name)


def listing(fields: Fields, venue: str, work_type: str, is_own: bool) -> AppearanceEntry:
    year = _year(fields)
    entry = appearances.listing(venue, year)
    if entry.venue == appearances.PREPRINT_SERVER and not is_own:
        return entry
    if not is_own:
        fields.retag(**dict.fromkeys(_NOT_OF_TYPE.get(work_type, ()), ""))
    details: dict[str, Any] = {name: fields.first(name) for name in _PLAIN.split()}
    if work_type in (THESIS, REPORT) and not details["institution"]:
        details["institution"], details["publisher"] = details["publisher"], ""
    if work_type == BOOK and not is_own:
        details["series"] = details["series"] or venue
    elif is_own or work_type not in (THESIS, REPORT):
        details["container"] = fields.text("container") or (venue if entry.venue and not entry.decision else "")
    if not is_own:
        details = {name: without_html(value) for name, value in details.items()}
    details |= {
        name: value for name, value in _standard_numbers(fields, work_type, is_own).items() if not details.get(name)
    }
    editors = tuple(person(name, is_own) for name in fields.lines("editors"))
    details["month"], date = _month(fields, year)
    if (is_own or work_type in DATED_BY_DAY) and (found := _WHOLE_DATE.match(date)):
        details["day"] = found[1]
    details["accessed"] = fields.first("accessed").strip("/").replace("/", "-")[:10]
    return appearances.detailed(entry, work_type=work_type, pages=_pages(fields, is_own), editors=editors, **details)


def _year(fields: Fields) -> int | None:
    for tag in fields.filled("year"):
        if year := next(filter(None, map(appearances.year_in, lines_of(fields.of(tag)))), None):
            return year
    return appearances.year("".join(lines_of(fields.peek(fields.tags["year"][0]))).strip("/"))


def _month(fields: Fields, year: int | None) -> tuple[int | None, str]:
    """And the date that gave it. Not from a date of another year, such as that of an early version."""
    for tag in fields.filled("date"):
        date = fields.peek(tag)[0]
        if appearances.year_in(date) not in (None, year):
            continue
        # Of "4/3/2024" nobody knows which is the month.
        found = None if _DAY_OR_MONTH_FIRST.match(date) else month(date)
        if found or date.strip("/") == str(year):
            fields.use(tag)
        if found:
            return found, date
    return None, ""


def _pages(fields: Fields, is_own: bool) -> str:
    if not (first := fields.first("pages").replace("\u2010", "-")):
        return fields.first("article_number")
    last = fields.first("last_page")
    pages = f"{first}-{last}" if last not in ("", first, "+") and not re.search("[-–]", first) else first
    found = None if is_own else _SHORT_RANGE.fullmatch(pages)
    if found and len(found[2]) < len(found[1]):  # PubMed's "349-69"
        whole = found[1][: -len(found[2])] + found[2]
        return f"{found[1]}-{whole}" if whole > found[1] else pages
    return pages


def _standard_numbers(fields: Fields, work_type: str, is_own: bool) -> dict[str, str]:
    """One tag holds ISBN, ISSN and a report's number, so they are told apart by their length."""
    found: dict[str, list[str]] = {"isbn": [], "issn": [], "issue": []}
    for tag in fields.filled("standard_numbers"):
        for line in lines_of(fields.peek(tag)):
            numbers = [(number, len(number.replace("-", ""))) for number in _STANDARD_NUMBER.findall(line)]
            named = [("issn" if digits == 8 else "isbn", number) for number, digits in numbers if digits in (8, 10, 13)]
            if is_own:
                named = [(named[0][0] if named else "isbn", line)]
            for name, value in named or [("issue", line)] * (work_type == REPORT):
                found[name].append(value)
                fields.use(tag)
    return {name: ", ".join(list(dict.fromkeys(values))[:4]) for name, values in found.items()}
