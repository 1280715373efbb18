"""Records that were imported before under another digest: with fewer details, or when their reader was worse."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import islice, product
from typing import Any

from msgspec import structs

from catalog.formats.bibliographic import has_details
from catalog.formats.entries import FormerReading, ImportEntry, is_bare, numbered
from catalog.formats.record import AppearanceEntry, Author, Record
from catalog.formats.record_digests import core_of, record_digest
from catalog.models import Appearance, ImportedRecord
from catalog.services import bulk
from catalog.services.importing.known_papers import KnownPaper
from catalog.services.importing.matching import Matcher
from catalog.text.names import words

_MAX_PAPERS = 3
_MAX_GUESSES = 64
_NO_PART_OF_A_NAME = frozenset({"and", "et", "al", "others", "amp"})


def find_former_readings(entries: Sequence[ImportEntry]) -> None:
    """Sets each entry's `former`. Only a digest that the catalog holds counts as proof."""
    papers = dict(bulk.look_up(ImportedRecord, "digest", {entry.core_digest for entry in entries} - {""}))
    for entry in entries:
        is_known = entry.core_digest in papers
        entry.former = (
            FormerReading(core_of(entry.record), entry.core_digest, papers[entry.core_digest]) if is_known else None
        )
    others = [entry for entry in entries if not entry.former and any(map(has_details, entry.record.listings))]
    if others and Appearance.objects.filter(work_type="", container="").exists():
        _guess(others)


def _guess(entries: list[ImportEntry]) -> None:
    """A paper that has no details yet still shows how an earlier release read its record."""
    probes = [_probe(entry) for entry in entries]
    matcher = Matcher(probes, ())
    guesses: dict[str, tuple[ImportEntry, Record]] = {}
    for entry, probe in zip(entries, probes, strict=True):
        core = core_of(entry.record)
        for verdict in matcher.verdicts(probe)[:_MAX_PAPERS]:
            if not (verdict.known.appearances and all(map(has_details, verdict.known.appearances))):
                for record in islice(_worse_readings(core, verdict.known), _MAX_GUESSES):
                    digest = record_digest(record)
                    guesses[numbered(digest, 1) if is_bare(record) else digest] = entry, record
    for digest, paper_id in bulk.look_up(ImportedRecord, "digest", guesses):
        if paper_id:
            entry, record = guesses[digest]
            entry.former = FormerReading(record, digest, paper_id)


def _probe(entry: ImportEntry) -> ImportEntry:
    """Under the title that it had. That and its identifiers are enough, and far quicker to look up than its words."""
    if entry.record.former_title not in ("", entry.record.title):
        entry = ImportEntry(core_of(entry.record), entry.digest)
    entry.prepare()
    return replace(entry, blocking_keys=[])


def _worse_readings(core: Record, known: KnownPaper) -> Iterator[Record]:
    """The record with some of the paper's values, where those may be a misreading of the same text.

    A value that says something else is a correction of the file, and is imported as one.
    """
    paper = known.paper
    authors = [Author(each["name"], each["family"]) for each in paper.authors]
    stored_ids = {(row.scheme, row.value) for row in known.identifiers}
    has_same_id = not stored_ids.isdisjoint(core.identifiers)
    title = words(paper.own_title)
    worse: dict[str, list[Any]] = {
        "title": [paper.title] if title == words(core.title)[: len(title)] else [],
        "authors": [authors] if not authors or _letters(authors) == _letters(core.authors) else [],
        "listings": list(_worse_listings(core, known, has_same_id)),
        "identifiers": [[pair for pair in core.identifiers if pair in stored_ids]],
        "links": [paper.links] if core.identifiers and not stored_ids >= set(core.identifiers) else [],
        "keywords": [paper.keywords] if set(paper.keywords) >= set(core.keywords) else [[]],
        "abstract": [] if paper.abstract else [""],
    }
    choices = [[own := getattr(core, name), *(each for each in worse[name] if each != own)] for name in worse]
    for values in islice(product(*choices), 1, None):
        yield replace(core, **dict(zip(worse, values, strict=True)))


def _worse_listings(core: Record, known: KnownPaper, has_same_id: bool) -> Iterator[list[AppearanceEntry]]:
    if len(core.listings) != 1:
        return
    [listing] = core.listings
    if not known.appearances:
        yield []
    for at in known.appearances[:_MAX_PAPERS]:
        if at.year in (None, listing.year) and not has_details(at):
            names = [at.venue.name, at.venue.name.upper(), *at.venue.aliases[:_MAX_PAPERS]] if at.venue else [""]
            for name in dict.fromkeys(names):
                # Such as a slug or a database's number in place of the journal.
                if has_same_id or not name or re.search(r"\d{5}|&\w+;", name):
                    yield [structs.replace(listing, venue=name, year=at.year)]


def _letters(authors: list[Author]) -> list[str]:
    parts = (word for author in authors for word in words(author.name) if word not in _NO_PART_OF_A_NAME)
    return sorted(letter for word in parts for letter in word if letter.isalpha())
