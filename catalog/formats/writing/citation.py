"""What every citation format says of a paper."""

import re
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from msgspec.structs import replace

from catalog.formats import appearances, work_types
from catalog.formats.bibliographic import has_details
from catalog.formats.curation import Curation
from catalog.formats.record import AppearanceEntry, Author, Record, is_of_preprint
from catalog.formats.stamp import stamp
from catalog.text import identifiers
from catalog.text.venues import known_venue

Kind = Literal["conference", "journal", "preprint", "submission", "unknown"]

_JOURNAL = re.compile(
    r"\b(?:journal|j\.|transactions|trans\.|letters|reviews?|surveys|magazine|annals|bulletin|quarterly|plos"
    r"|tmlr|jmlr|tacl|jair|tpami|ijcv|pnas)(?!\w)|^(?:nature|science|computational linguistics|neural computation)\b",
    re.IGNORECASE,
)
_MEETING = re.compile(r"\b(?:conference|conf\.|workshop|symposium|meeting)(?!\w)", re.IGNORECASE)
_PROCEEDINGS = re.compile(r"\b(?:proc|proceedings|congress|findings|lecture notes|(?:19|20)\d\d)\b", re.IGNORECASE)
_ASSUMED_TYPES = {
    "conference": work_types.CONFERENCE_PAPER,
    "journal": work_types.JOURNAL_ARTICLE,
    "preprint": work_types.PREPRINT,
}
_BEST_LINKS_FIRST = ("acl", "openreview", "arxiv", "doi")


class NameParts(NamedTuple):
    family: str
    given: str
    suffix: str

    @property
    def inverted(self) -> str:
        """With its comma, the name of an organisation is not taken for a person's."""
        return ", ".join(filter(None, self)) + "," * (not self.given and " " in self.family)


@dataclass(frozen=True, slots=True)
class Citation:
    record: Record
    keys: list[str]  # its own, and then its aliases
    kind: Kind
    venue: str  # empty unless it appeared there
    remark: str
    year: int | None
    doi: str
    arxiv: str
    url: str
    keywords: str
    stamp: str
    details: AppearanceEntry = field(default_factory=AppearanceEntry)  # with the type and container to be cited

    @property
    def has_more_authors(self) -> bool:
        return self.record.has_more_authors and bool(self.record.authors)


def citation_of(record: Record) -> Citation:
    curation, listing = record.curation or Curation(), appearances.cited_of(record)
    kind, first = _kind(listing), record.first_identifiers
    venue = listing.venue if kind in ("conference", "journal") else ""
    details = _details(listing, kind, venue)
    is_published = not appearances.is_preprint(venue) if venue else _is_whole_work_beside_others(record, details)
    if is_published and is_of_preprint(("doi", first.get("doi", ""))):
        del first["doi"]
    url = _link(record, listing, first.get("doi", "") if is_published else "")
    others = [pair for pair in record.identifiers if pair[0] not in ("doi", "arxiv") or first.get(pair[0]) != pair[1]]
    links = [*record.links, *(identifiers.url(*pair) for pair in others)]
    if "arxiv" in first and "arxiv.org" not in url:  # only BibTeX has a field for it
        links.append(identifiers.url("arxiv", first["arxiv"]))
    names_venue = bool(venue) and details.container == venue
    return Citation(
        record,
        keys=curation.citation_keys,
        kind=kind,
        venue=venue,
        remark=f"Submitted to {listing.venue}" if kind == "submission" else "",
        year=listing.year,
        doi=first.get("doi", ""),
        arxiv=first.get("arxiv", ""),
        url=url,
        keywords="; ".join(record.keywords),
        stamp=stamp(record, (link for link in links if link != url), listing, names_venue=names_venue),
        details=details,
    )


def _details(listing: AppearanceEntry, kind: Kind, venue: str) -> AppearanceEntry:
    if kind == "submission":  # whatever its file called it, it is not in those proceedings
        return AppearanceEntry(work_type=work_types.MANUSCRIPT)
    work_type = listing.work_type or _ASSUMED_TYPES.get(kind, "")
    is_own_venue = work_type in work_types.WHOLE_WORKS or venue in (listing.publisher, listing.howpublished)
    return replace(listing, work_type=work_type, container=listing.container or ("" if is_own_venue else venue))


def _is_whole_work_beside_others(record: Record, details: AppearanceEntry) -> bool:
    """A report that has no other appearance may well be the very thing that a preprint's DOI names."""
    return details.work_type in work_types.WHOLE_WORKS and len(record.listings) > 1


def _link(record: Record, listing: AppearanceEntry, publishers_doi: str) -> str:
    """That of the version which is cited."""
    # A link to a DOI or an id that was taken from the paper goes with it.
    if listing.link and set(identifiers.in_link(listing.link)) <= set(record.identifiers):
        return listing.link
    if listing.bibtex_type and not publishers_doi and identifiers.arxiv_in(listing.container):
        return ""  # "arXiv preprint arXiv:2403.99901" says it already
    url = best_link(record)
    if publishers_doi and "arxiv.org/" in url and has_details(listing):
        return identifiers.url("doi", publishers_doi)
    return url


def best_link(record: Record) -> str:
    first = record.first_identifiers
    best = [(scheme, first[scheme]) for scheme in _BEST_LINKS_FIRST if scheme in first]
    if best or not record.links:
        return next((identifiers.url(*pair) for pair in (*best, *record.identifiers)), "")
    return record.links[0]


def _kind(listing: AppearanceEntry) -> Kind:
    """For an appearance without a type. The catalog does not record which venues are journals, so names decide."""
    if not listing.venue:
        return "unknown"
    if listing.venue == appearances.PREPRINT_SERVER:
        return "preprint"
    if listing.decision in ("rejected", "withdrawn"):
        return "submission"
    is_journal = _JOURNAL.search(listing.venue) or _has_details_of_journal(listing)
    return "journal" if is_journal and not _MEETING.search(listing.venue) else "conference"


def _has_details_of_journal(listing: AppearanceEntry) -> bool:
    """Screening tools export no type, and most journals are not called one: "Scientific Reports"."""
    name = listing.container or listing.venue
    if listing.work_type or listing.decision or not (listing.container or listing.volume or listing.issue):
        return False
    if known := known_venue(name):
        return bool(known.journal)
    is_acronym = name.isupper() and " " not in name and not listing.volume
    return not _MEETING.search(name) and bool(listing.issue or not (is_acronym or _PROCEEDINGS.search(name)))


def name_parts(author: Author) -> NameParts:
    """An organisation, or a name of one word, is all family name."""
    before, family, after = f" {author.name.replace(',', '')} ".rpartition(f" {author.family} ")
    if not family:
        return NameParts(author.name, "", "")
    before, after = before.strip(), after.strip()
    return NameParts(author.family, before, after) if before else NameParts(author.family, after, "")
