"""What a record may change in a paper that is already there. A field that a person edited wins over any file."""

import re
from dataclasses import dataclass
from itertools import chain, zip_longest
from typing import Any

from django.utils import timezone

from catalog.formats.bibliographic import PAPER_FIELDS, model_values
from catalog.formats.entries import ImportEntry
from catalog.formats.record import AppearanceEntry, Record
from catalog.formats.work_types import WHOLE_WORKS
from catalog.models import Appearance, Identifier, Removal, TextVersion, Venue
from catalog.services.history import Changes
from catalog.services.importing.author_lists import author_values
from catalog.services.importing.creating import appearance_of, stored_authors, text_of
from catalog.services.importing.from_pdfs import better_fields, replace_venue, unmark
from catalog.services.importing.known_papers import KnownPaper
from catalog.services.importing.matching import Matcher
from catalog.services.importing.misread import correct_misread
from catalog.services.papers.appearances import absorb, counterpart, leading_appearance, leading_values, merged_details
from catalog.services.papers.texts import add_text, replace_text
from catalog.services.taxonomy.name_lookup import NameIndex
from catalog.text.names import slug_key, title_key
from catalog.text.venues import known_venue


@dataclass(slots=True)
class Updater:
    changes: Changes
    matcher: Matcher
    venues: NameIndex[Venue]

    def update(self, known: KnownPaper, entry: ImportEntry) -> None:
        paper = known.paper
        if entry.former:
            self._fill_gaps(known, entry, entry.former.record)
            return
        self._add_identifiers(known, entry)
        outdated = _outdated_fields(known, entry)
        listings = [] if "listings" in outdated else entry.record.listings
        if "listings" in outdated:
            self._fill_details(known, entry.record.listings, entry.record.listings)
        replace_venue(self.changes, known, entry, self.venues)
        given, misread = [appearance_of(listing, self.venues) for listing in listings], entry.record.misread_listing
        is_removed = given and misread and not correct_misread(self.changes, known, misread, given[0])
        listed = [None if is_removed and new is given[0] else self._merge_appearance(known, new) for new in given]
        # A starter paper, or an earlier submission that was turned down, only fills gaps.
        is_authoritative = not entry.record.summary and (not listed or leading_appearance(known.appearances) in listed)
        values = _values(known, entry, is_authoritative)
        better, text_before = better_fields(known, entry), paper.text_id
        if "title" in better and entry.record.title != paper.title:
            values["title"] = entry.record.title
        if "authors" not in outdated:
            values |= author_values(paper, entry.record, is_authoritative, is_guessed="authors" in better)
        values = {name: value for name, value in values.items() if name not in (*paper.edited_fields, *outdated)}
        if "title" in values:
            values |= {"title_is_provisional": False, "awaits_extraction": True}
        self.changes.update(paper, **values, **leading_values(known.appearances))
        if (text := text_of(entry, timezone.now())) and "abstract" not in outdated:
            self._take_text(known, text, is_authoritative or "abstract" in better)
        if known.filled_by_pdfs:
            unmark(self.changes, known, {*better, *values, *(["abstract"] if paper.text_id != text_before else [])})

    def _fill_gaps(self, known: KnownPaper, entry: ImportEntry, former: Record) -> None:
        """The record was imported before. Only what was not read of it then is news, and that replaces nothing."""
        paper, record = known.paper, entry.record
        if record.identifiers != former.identifiers:
            self._add_identifiers(known, entry)
        if record.listings and record.misread_listing:
            new = appearance_of(record.listings[0], self.venues)
            if correct_misread(self.changes, known, record.misread_listing, new):
                self._merge_appearance(known, new)
        else:
            self._fill_details(known, record.listings, former.listings)
        values = leading_values(known.appearances)
        if record.authors and not (former.authors or paper.authors):
            values["authors"] = stored_authors(record)
        if record.has_more_authors and "authors" not in paper.edited_fields:
            values["has_more_authors"] = paper.has_more_authors or len(paper.authors) <= len(former.authors)
        self.changes.update(paper, **{name: values[name] for name in values.keys() - set(paper.edited_fields)})
        if not (former.abstract or paper.text_id) and (text := text_of(entry, timezone.now())):
            self._take_text(known, text, is_authoritative=False)

    def _fill_details(self, known: KnownPaper, listings: list[AppearanceEntry], former: list[AppearanceEntry]) -> None:
        for listing, as_read in zip_longest(listings, former[: len(listings)], fillvalue=AppearanceEntry()):
            if not known.appearances and not as_read:
                self._merge_appearance(known, appearance_of(listing, self.venues))
            elif stored := _appearance_made_of(as_read, known.appearances):
                if listing.work_type in WHOLE_WORKS and _got_venue_elsewhere(stored, as_read):
                    continue
                new = appearance_of(listing, self.venues)
                values: dict[str, Any] = {}
                if as_read.venue:
                    new.venue = stored.venue
                elif new.venue_id and not stored.venue_id:
                    values["venue"] = new.venue
                if not (as_read.year or stored.year):
                    values["year"] = new.year
                values |= merged_details(stored, new)
                self.changes.update(
                    stored, **{name: values[name] for name in values.keys() - set(stored.edited_fields)}
                )

    def _add_identifiers(self, known: KnownPaper, entry: ImportEntry) -> None:
        for scheme, value in entry.record.identifiers:
            identifier = Identifier(paper=known.paper, scheme=scheme, value=value)
            if not self.matcher.is_taken((scheme, value)) and not _was_removed(identifier):
                known.identifiers.append(self.changes.create(identifier))

    def _merge_appearance(self, known: KnownPaper, new: Appearance) -> Appearance | None:
        new.paper = known.paper
        stored = counterpart(new, known.appearances)
        if (stored is None or (stored.venue_id, stored.year) != (new.venue_id, new.year)) and _was_removed(new):
            return None
        if stored is None:
            known.appearances.append(self.changes.create(new))
            return new
        absorb(self.changes, stored, new)
        return stored

    def _take_text(self, known: KnownPaper, text: TextVersion, is_authoritative: bool) -> None:
        """A wording that may not replace the paper's is kept beside it."""
        if "abstract" not in known.paper.edited_fields and _is_news(text, known, is_authoritative):
            replace_text(self.changes, known.paper, text)
        elif not text.is_summary and text.fingerprint not in ("", *(other.fingerprint for other in known.texts)):
            text.is_variant = True
            add_text(self.changes, known.paper, text)
        else:
            return
        known.texts.append(text)


def _appearance_made_of(listing: AppearanceEntry, appearances: list[Appearance]) -> Appearance | None:
    """None if a person has removed it, or moved it to another venue."""
    if listing.venue:
        appearances = [at for at in appearances if at.venue and _is_called(at.venue, listing.venue)]
    else:
        appearances = sorted(appearances, key=lambda at: bool(at.venue_id))
    in_that_year = (at for at in appearances if at.year == listing.year or not listing.year)
    return next(chain(in_that_year, (at for at in appearances if "year" in at.edited_fields)), None)


def _got_venue_elsewhere(stored: Appearance, listing: AppearanceEntry) -> bool:
    """From another file, as when a thesis and an article have one title."""
    return bool(stored.venue_id) and not listing.venue and "venue" not in stored.edited_fields


def _is_called(venue: Venue, spelling: str) -> bool:
    if slug_key(spelling) in (venue.key, *map(slug_key, (venue.name, *venue.aliases))):
        return True
    return bool((known := known_venue(spelling)) and known == known_venue(venue.name))


def _outdated_fields(known: KnownPaper, entry: ImportEntry) -> list[str]:
    """What an export only repeats may fill a gap, but replaces nothing."""
    if not entry.record.curation:
        return []
    paper = known.paper
    stored = {"title": paper.own_title, "listings": known.appearances, "abstract": paper.abstract}
    stored |= {"authors": paper.authors, "keywords": paper.keywords}
    return [name for name in entry.record.curation.copied_fields if stored.get(name)]


def _was_removed(row: Identifier | Appearance) -> bool:
    return Removal.objects.filter(model=row._meta.model_name, key__in=row.removal_keys).exists()


def _values(known: KnownPaper, entry: ImportEntry, is_authoritative: bool) -> dict[str, Any]:
    record, paper = entry.record, known.paper
    new = model_values(record)
    values = {field.name: field.merge(getattr(paper, field.name), new[field.name]) for field in PAPER_FIELDS}
    if record.title and (paper.title_is_provisional or (is_authoritative and _is_better_title(entry, known))):
        values["title"] = record.title
    return values


def _is_better_title(entry: ImportEntry, known: KnownPaper) -> bool:
    """Files differ in case and punctuation all the time, and add remarks or cut a title short. None of that counts."""
    paper = known.paper
    if entry.title_key == paper.title_key:
        return paper.plain_title.isupper() and not entry.plain_title.isupper()
    with_remark = title_key(re.sub(r"[(\[][^()\[\]]*[)\]]\W*$", "", entry.plain_title)) == paper.title_key
    is_cut_short = paper.title_key.startswith(entry.title_key)
    curation = entry.record.curation
    is_from_leaderboard = bool(curation and curation.benchmarks and not curation.id)  # where anyone types the titles
    return not (with_remark or is_cut_short or is_from_leaderboard or entry.title_key in known.title_keys)


def _is_news(text: TextVersion, known: KnownPaper, is_authoritative: bool) -> bool:
    current = known.paper.text
    if current is None:
        return True
    if text.is_summary:
        return current.is_summary and text.plain != current.plain
    if current.fingerprint and not text.fingerprint:
        return False  # "Abstract unavailable" replaces nothing
    if current.is_summary or (text.fingerprint and not current.fingerprint):
        return True
    return is_authoritative and all(text.plain != earlier.plain for earlier in known.texts if not earlier.is_variant)
