"""A record, with what the importer derives from it."""

from dataclasses import dataclass
from functools import cached_property

import msgspec

from catalog.formats.record import Record
from catalog.models import TextVersion
from catalog.services import bulk
from catalog.services.clues import clues_of
from catalog.services.texts import text_version
from catalog.text import markup, names


@dataclass
class Entry:
    """Derives lazily, because a record that was imported before needs nothing but its digest."""

    record: Record
    digest: str

    def prepare(self) -> None:
        """Does the slow part now, so that it need not be done while others wait for the database."""
        _ = self.title_key, self.text, self.clues

    @cached_property
    def plain_title(self) -> str:
        return markup.plain_text(self.record.title)

    @cached_property
    def title_key(self) -> str:
        return names.title_key(self.plain_title)

    @cached_property
    def plain_abstract(self) -> str:
        return markup.plain_text(self.record.abstract)

    @cached_property
    def words(self) -> list[str]:
        return names.words(self.plain_abstract)

    @cached_property
    def clues(self) -> list[int]:
        return clues_of(self.words, self.record.links, is_untitled=not self.title_key)

    @cached_property
    def text(self) -> TextVersion | None:
        record = self.record
        if record.summary:
            return text_version(record.summary, TextVersion.Kind.SUMMARY, record.fingerprint)
        if not self.plain_abstract:
            return None
        fingerprint = names.fingerprint_of_words(self.words)
        kind = TextVersion.Kind.ABSTRACT
        return bulk.new_row(
            TextVersion, kind=kind, source=record.abstract, plain=self.plain_abstract, fingerprint=fingerprint
        )

    @property
    def fingerprint(self) -> str:
        return self.text.fingerprint if self.text else ""

    @property
    def public_id(self) -> str | None:
        return self.record.curation.id if self.record.curation else None

    @property
    def label(self) -> str:
        record = self.record
        if record.title or record.abstract:
            return record.title or f"{record.abstract[:60]}…"
        return next(iter([*record.links, *map(" ".join, record.identifiers)]), "")


class EntryMaker:
    """For the records of one file."""

    def __init__(self) -> None:
        self._bare_titles: dict[str, int] = {}

    def entry(self, record: Record) -> Entry:
        place, record.place = record.place, ""
        content = msgspec.json.encode(record).decode()
        record.place = place
        digest = names.digest(content)
        if not (record.abstract or record.summary or record.authors or record.identifiers or record.links):
            # Two "Preface"s in one file are two papers, however alike their records.
            self._bare_titles[digest] = occurrence = self._bare_titles.get(digest, 0) + 1
            digest = names.digest(f"{digest} {occurrence}")
        return Entry(record, digest)
