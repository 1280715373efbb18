"""The type of a BibTeX entry, and its volume, pages, publisher and the like."""

import re
from typing import Any

from catalog.formats import appearances, work_types
from catalog.formats.bibtex_syntax import BibtexEntry
from catalog.formats.details import date_parts, iso_date
from catalog.formats.latex import plain_from_latex
from catalog.formats.record import AppearanceEntry, Author, is_of_preprint

# The fields of each detail, of which the first that is filled counts.
_DETAILS = {
    "volume": ("volume",),
    "issue": ("number", "issue"),
    "pages": ("pages", "eid", "articleno"),
    "month": ("month",),
    "day": ("day",),
    "publisher": ("publisher",),
    "institution": ("school", "institution", "organization"),
    "address": ("address", "location"),
    "series": ("series",),
    "edition": ("edition", "version"),
    "genre": ("type",),
    "isbn": ("isbn",),
    "issn": ("issn",),
    "note": ("note",),
    "chapter": ("chapter",),
    "howpublished": ("howpublished",),
}
FIELDS = frozenset({"editor", "url", "urldate", "titleaddon", *(name for names in _DETAILS.values() for name in names)})
_OF_A_VOLUME = ("volume", "issue", "publisher", "institution", "address", "series", "edition", "isbn", "issn")
_GENRES = {
    **dict.fromkeys(("phdthesis", "phd"), work_types.PHD_THESIS),
    **dict.fromkeys(("mastersthesis", "mathesis"), work_types.MASTERS_THESIS),
}
_MAY_BE_PREPRINTS = (work_types.OTHER, work_types.JOURNAL_ARTICLE, work_types.WEB_PAGE, work_types.MANUSCRIPT, "")


def verbatim(value: str) -> str:
    return re.sub(r"\\(?=[_%&#~])|[{}]", "", value)


def inherit(entry: BibtexEntry, volume: BibtexEntry) -> None:
    """What the entry leaves to the proceedings or book that it is in."""
    for names in (("editor",), ("month", "date"), *(_DETAILS[detail] for detail in _OF_A_VOLUME)):
        if entry.fields.keys().isdisjoint(names):
            entry.fields |= {name: volume.fields[name] for name in names if name in volume.fields and name != "date"}


def detailed(listing: AppearanceEntry, entry: BibtexEntry, container: str, editors: list[Author]) -> AppearanceEntry:
    fields = entry.fields
    details: dict[str, Any] = {
        detail: plain_from_latex(fields[name])
        for detail, names in _DETAILS.items()
        for name in names[::-1]
        if name in fields
    }
    if len(date := date_parts(fields.get("date", ""))) > 1:
        details |= dict(zip(("month", "day"), date[1:], strict=False))
    elif day := re.fullmatch(r"[A-Za-z.]+ ?(\d\d?)", details.get("month", "")):  # jun # "~3"
        details.setdefault("day", day[1])
    genre = details.get("genre", entry.kind if entry.kind in _GENRES else "")
    details["genre"] = genre = _GENRES.get(genre.lower(), genre)
    work_type = work_types.from_bibtex(entry.kind)
    if work_type in _MAY_BE_PREPRINTS and _is_preprint(listing, fields, details.get("publisher", "")):
        work_type = work_types.PREPRINT
    # A preprint's is kept in any case, so that it is not cited with more than its entry said.
    is_usual = entry.kind == work_types.usual_in_bibtex(work_type, genre) and work_type != work_types.PREPRINT
    return appearances.detailed(
        listing,
        work_type=work_type or work_types.OTHER,
        bibtex_type="" if is_usual or not work_types.from_bibtex(entry.kind) else entry.kind,
        container=container or plain_from_latex(fields.get("titleaddon", "")),  # Zotero's field for a web site's name
        editors=editors,
        link=verbatim(fields.get("url", "").replace("\\url", "")),
        accessed=iso_date(date_parts(fields.get("urldate", ""))),
        **details,
    )


def _is_preprint(listing: AppearanceEntry, fields: dict[str, str], publisher: str) -> bool:
    has_its_doi = not listing.venue and is_of_preprint(("doi", fields.get("doi", "")))
    return has_its_doi or appearances.is_preprint(listing.venue, publisher=publisher)
