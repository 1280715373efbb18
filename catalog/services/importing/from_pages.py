"""What would be added for a web page. Only its identifier is looked up, at the configured addresses."""

from dataclasses import dataclass, replace

from catalog.formats import appearances
from catalog.formats.record import Record
from catalog.services.importing.one_paper import Match, UnknownPaper, looked_up, match_of
from catalog.services.lookup.requests import LookupFailed
from catalog.text.identifiers import Identifier


@dataclass(frozen=True, slots=True)
class Preview:
    record: Record
    match: Match
    service: str = ""  # that has answered
    failure: str = ""  # why none has
    is_unknown: bool = False  # to the service that was asked


def preview_of(page: Record) -> Preview:
    """Changes nothing. Raises BadRecord."""
    match, wanted = match_of(page), _to_look_up(page)
    is_published = bool(page.title) and any(at.venue and not appearances.is_preprint(at.venue) for at in page.listings)
    if match.paper or not wanted or (is_published and page.abstract and page.authors and not page.has_more_authors):
        return Preview(page, match)
    try:
        found = looked_up(wanted)
    except LookupFailed as error:
        return Preview(page, match, failure=str(error))
    except UnknownPaper as error:
        is_guess = wanted not in page.identifiers
        return Preview(page, match, failure="" if is_guess else str(error), is_unknown=not is_guess)
    record = _filled(page, found) if is_published else _filled(found, page)
    return Preview(record, match_of(record), service="arXiv" if wanted[0] == "arxiv" else "OpenAlex")


def _to_look_up(page: Record) -> Identifier | None:
    known = page.first_identifiers
    if "acl" in known and not page.title:  # a PDF, which has no tags. Most of the Anthology's DOIs spell out its id
        known.setdefault("doi", f"10.18653/v1/{known['acl'].lower()}")
    return next(((scheme, known[scheme]) for scheme in ("arxiv", "doi") if scheme in known), None)


def _filled(record: Record, other: Record) -> Record:
    named = other if not record.authors or (record.has_more_authors and other.authors) else record
    return replace(
        record,
        title=record.title or other.title,
        abstract=record.abstract or other.abstract,
        authors=named.authors,
        has_more_authors=named.has_more_authors,
        listings=record.listings or other.listings,
        identifiers=list(dict.fromkeys([*record.identifiers, *other.identifiers])),
    )
