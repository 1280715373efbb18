"""The type, details and key of a citation, from a row."""

import re
from functools import lru_cache

from catalog.formats import appearances, authors, work_types
from catalog.formats.capitals import in_title_case
from catalog.formats.record import AppearanceEntry
from catalog.formats.tables.cells import Cells
from catalog.formats.tables.known_exports import OPENALEX, PUBMED, WEB_OF_SCIENCE, WEB_OF_SCIENCE_TAGS, by_key
from catalog.formats.tagged import web_of_science
from catalog.text.names import name_key

_TYPES = {name_key(kind.label): name for name, kind in work_types.WORK_TYPES.items()} | by_key(
    {
        work_types.JOURNAL_ARTICLE: "article, journal, j, review, review article, letter, editorial, note, "
        "editorial material, short survey, data paper, academic journal, ieee journals, ieee magazines, "
        "ieee early access articles, iet journals",
        work_types.CONFERENCE_PAPER: "conference, c, conference proceedings, conference proceeding, "
        "proceedings paper, ieee conferences, iet conferences",
        work_types.BOOK: "book whole, book edited, books",
        work_types.CHAPTER: "book section, book chapter",
        work_types.THESIS: "dissertation thesis, doctoral dissertation",
        work_types.REPORT: "technical report",
        work_types.SOFTWARE: "computer program",
        work_types.MANUSCRIPT: "manuscript",
        work_types.OTHER: "document",
        "entry-encyclopedia": "encyclopedia article",
        "speech": "presentation",
        "motion_picture": "video recording, film",
        "post": "forum post",
    }
)
# In a sheet of one's own, these say what a paper contributes, and not how it is cited.
_AMBIGUOUS_TYPES = frozenset({"review", "dataset", "software", "other", "note", "j", "c", "performance", "standard"})
_PLAIN_DETAILS = ("publisher", "institution", "address", "series", "edition", "genre", "isbn", "issn", "note")
_PUBMED_CITATION = re.compile(
    r"\. \d{4}(?: (?P<month>[A-Z][a-z]{2})[^;.]{0,20})?;(?P<volume>[^(:.]{0,30})"
    r"(?:\((?P<issue>[^)]{1,30})\))?(?::(?P<pages>[^. ]{1,30}))?"
)
_IN_MIXED_CASE = ("ji", "ct", "journalisoabbreviation", "conferencetitle")  # in Web of Science
_KEY_IN_EXTRA = re.compile(r"\bCitation Key: *(\S+)", re.IGNORECASE)


def with_details(listing: AppearanceEntry, cells: Cells) -> AppearanceEntry:
    export = cells.header.export
    details = {name: cells.first(name) for name in _PLAIN_DETAILS}
    details |= {name: cells.first(name, _is_numbering) for name in ("volume", "issue")}
    details |= {"pages": _pages(cells), "month": cells.first("month"), "work_type": _work_type(cells)}
    if export is PUBMED and (cited := _PUBMED_CITATION.search(cells.first("citation", _PUBMED_CITATION.search))):
        details |= cited.groupdict("") | {"work_type": work_types.JOURNAL_ARTICLE}
    is_published = listing.venue != appearances.PREPRINT_SERVER
    if not export and not is_published and details["work_type"] == work_types.JOURNAL_ARTICLE:
        details["work_type"] = ""  # people call a preprint an article too
    if export:
        details["month"] = details["month"] or cells.first("date", _has_month)
    details["container"] = cells.first("container") or (cells.first("venue") if export and is_published else "")
    if details["work_type"] in (work_types.THESIS, work_types.REPORT) and not details["institution"]:
        details["institution"] = details.pop("publisher")
    if details["issn"].startswith('["'):  # Rayyan's list of several
        details["issn"] = details["issn"].strip("[]").replace('"', "")
    listing = appearances.detailed(listing, editors=authors.authors(cells.first("editors")), **details)
    is_in_capitals = export in (WEB_OF_SCIENCE, WEB_OF_SCIENCE_TAGS)
    return in_title_case(listing, cells.peek_at(*_IN_MIXED_CASE)) if is_in_capitals else listing


def citation_key(cells: Cells) -> str:
    """Zotero keeps it among the lines of its Extra field."""
    if key := cells.first("citation_key"):
        return key
    found = _KEY_IN_EXTRA.search(cells.first("extra", _KEY_IN_EXTRA.fullmatch) or cells.peek("extra"))
    return found[1] if found else ""


def _work_type(cells: Cells) -> str:
    is_export = bool(cells.header.export)
    cell = cells.first("type", lambda cell: _type_named(cell) and (is_export or name_key(cell) not in _AMBIGUOUS_TYPES))
    kind = _type_named(cell)
    if cells.header.export in (WEB_OF_SCIENCE, WEB_OF_SCIENCE_TAGS):
        letter = cells.by_header("pt") or cells.by_header("publicationtype")
        return web_of_science.work_type_of(letter, "".join(cells.peek_at("dt", "documenttype"))) or kind
    if cells.header.export is OPENALEX and kind == work_types.JOURNAL_ARTICLE:  # its "article" may be at a conference
        return _type_named(cells.first("source_type", _type_named))
    return kind


@lru_cache(maxsize=1000)
def _type_named(cell: str) -> str:
    """Some give several, as in "Article; Proceedings Paper"."""
    names = (name.strip() for name in cell[:200].split(";"))
    kinds = (_TYPES.get(name_key(name)) or work_types.from_bibtex(name) or work_types.from_csl(name) for name in names)
    return next(filter(None, kinds), "")


def _pages(cells: Cells) -> str:
    if pages := cells.first("pages", _is_numbering if cells.header.export else _is_range):
        return pages
    ends = (cells.first(name, _is_numbering) for name in ("first_page", "last_page"))
    return "-".join(dict.fromkeys(filter(None, ends)))


def _is_numbering(cell: str) -> bool:
    """And not prose, as under "Issue" in a sheet of what each paper is about."""
    return len(cell) <= 30 and cell != "0" and bool(re.search(r"\d|^[IVXLC]+$|^[ivxlc]+(?:-[ivxlc]+)?$", cell))


def _is_range(cell: str) -> bool:
    """In a sheet of one's own, one number may be how many pages there are."""
    return _is_numbering(cell) and not cell.isdecimal()


def _has_month(date: str) -> bool:
    return bool(re.match(r"\d{4}-\d\d|[A-Za-z]{3}", date))
