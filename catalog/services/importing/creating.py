"""New papers from records."""

from collections.abc import Iterable, Sequence
from datetime import datetime
from typing import Any

from catalog.extraction.findings import Findings
from catalog.extraction.titles import UNTITLED, provisional_title
from catalog.formats.bibliographic import model_values
from catalog.formats.entries import ImportEntry
from catalog.formats.record import AppearanceEntry, Record
from catalog.models import Appearance, Identifier, Paper, TextVersion, Venue
from catalog.services import bulk
from catalog.services.history import Changes
from catalog.services.importing.known_papers import KnownPaper
from catalog.services.papers.appearances import leading_values, year_lost
from catalog.services.papers.texts import text_version
from catalog.services.taxonomy.name_lookup import NameIndex
from catalog.text import identifiers


def plan_paper(
    entry: ImportEntry, venues: NameIndex[Venue], free_identifiers: Iterable[identifiers.Identifier], now: datetime
) -> KnownPaper:
    record, text = entry.record, text_of(entry, now)
    appearances = [appearance_of(listing, venues) for listing in record.listings]
    paper = bulk.new_row(
        Paper,
        title=record.title or _title_for_now(entry, text),
        title_is_provisional=not record.title,
        created_at=now,
        authors=stored_authors(record),
        has_more_authors=record.has_more_authors,
        **model_values(record),
        **leading_values(appearances),
    )
    if entry.public_id:
        paper.public_id = entry.public_id
    paper.derive(entry.plain_title)
    found = [bulk.new_row(Identifier, scheme=scheme, value=value) for scheme, value in free_identifiers]
    return KnownPaper(paper, found, appearances, [text] if text else [])


def insert_papers(changes: Changes, planned: Sequence[KnownPaper]) -> None:
    # A paper and its text point at each other, so the texts get their ids first.
    texts = [text for known in planned for text in known.texts]
    bulk.reserve_ids(TextVersion, texts)
    for known in planned:
        known.paper.text_id = known.texts[0].pk if known.texts else None
    changes.create_many([known.paper for known in planned])
    for known in planned:
        for part in (*known.texts, *known.identifiers, *known.appearances):
            part.paper_id = known.paper.pk  # type: ignore[attr-defined]
    changes.create_many(texts)
    changes.create_many([identifier for known in planned for identifier in known.identifiers])
    changes.create_many([appearance for known in planned for appearance in known.appearances])


def text_of(entry: ImportEntry, now: datetime) -> TextVersion | None:
    record = entry.record
    if record.summary:
        return text_version(record.summary, TextVersion.Kind.SUMMARY, record.fingerprint)
    if not entry.plain_abstract:
        return None
    values = {"source": record.abstract, "plain": entry.plain_abstract, "fingerprint": entry.fingerprint}
    return bulk.new_row(TextVersion, kind="abstract", created_at=now, **values)


def appearance_of(listing: AppearanceEntry, venues: NameIndex[Venue]) -> Appearance:
    venue = venues.get(listing.venue)
    return bulk.new_row(
        Appearance,
        venue_id=venue.pk if venue else None,
        year=listing.year or (year_lost(listing.venue, venue) if venue else None),
        decision=listing.decision,
        **model_values(listing),
    )


def stored_authors(record: Record) -> list[dict[str, Any]]:
    return [{"name": author.name, "family": author.family} for author in record.authors]


def _title_for_now(entry: ImportEntry, text: TextVersion | None) -> str:
    """Until extraction finds a better one."""
    record = entry.record
    if record.curation and record.curation.provisional_title:
        return record.curation.provisional_title
    if text:
        return provisional_title(text.plain, Findings())
    links = [*(identifiers.url(*identifier) for identifier in record.identifiers), *record.links]
    return links[0].split("://", 1)[1][:200] if links else entry.pdf.name if entry.pdf else UNTITLED
