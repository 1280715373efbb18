"""What every citation format says of a paper."""

import re
from dataclasses import dataclass
from typing import Literal, NamedTuple

from catalog.formats import appearances
from catalog.formats.curation import Curation
from catalog.formats.record import AppearanceEntry, Author, Record
from catalog.formats.stamp import stamp
from catalog.text import identifiers

Kind = Literal["conference", "journal", "preprint", "submission", "unknown"]

_JOURNAL = re.compile(
    r"\b(?:journal|j\.|transactions|trans\.|letters|reviews?|surveys|magazine|annals|bulletin|quarterly|plos"
    r"|tmlr|jmlr|tacl|jair|tpami|ijcv|pnas)(?!\w)|^(?:nature|science|computational linguistics|neural computation)\b",
    re.IGNORECASE,
)
_MEETING = re.compile(r"\b(?:conference|conf\.|workshop|symposium|meeting)(?!\w)", re.IGNORECASE)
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


def citation_of(record: Record) -> Citation:
    curation, listing = record.curation or Curation(), appearances.leading_of(record)
    kind, first = _kind(listing), record.first_identifiers
    venue = listing.venue if kind in ("conference", "journal") else ""
    url = best_link(record)
    others = [pair for pair in record.identifiers if pair[0] not in ("doi", "arxiv") or first[pair[0]] != pair[1]]
    links = [*record.links, *(identifiers.url(*pair) for pair in others)]
    if "arxiv" in first and "arxiv.org" not in url:  # only BibTeX has a field for it
        links.append(identifiers.url("arxiv", first["arxiv"]))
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
        stamp=stamp(record, (link for link in links if link != url), listing, names_venue=bool(venue)),
    )


def best_link(record: Record) -> str:
    first = record.first_identifiers
    best = [(scheme, first[scheme]) for scheme in _BEST_LINKS_FIRST if scheme in first]
    if best or not record.links:
        return next((identifiers.url(*pair) for pair in (*best, *record.identifiers)), "")
    return record.links[0]


def _kind(listing: AppearanceEntry) -> Kind:
    """The catalog does not record which venues are journals, so their names decide."""
    if not listing.venue:
        return "unknown"
    if listing.venue == appearances.PREPRINT_SERVER:
        return "preprint"
    if listing.decision in ("rejected", "withdrawn"):
        return "submission"
    return "journal" if _JOURNAL.search(listing.venue) and not _MEETING.search(listing.venue) else "conference"


def name_parts(author: Author) -> NameParts:
    """An organisation, or a name of one word, is all family name."""
    before, family, after = f" {author.name.replace(',', '')} ".rpartition(f" {author.family} ")
    if not family:
        return NameParts(author.name, "", "")
    before, after = before.strip(), after.strip()
    return NameParts(author.family, before, after) if before else NameParts(author.family, after, "")
