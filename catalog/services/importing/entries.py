"""A record, with what the importer derives from it."""

from dataclasses import dataclass
from functools import cached_property

import msgspec

from catalog.formats.record import Record
from catalog.models import TextVersion
from catalog.services.texts import text_version
from catalog.text import markup, names


@dataclass
class Entry:
    """Derives lazily, because a record that was imported before needs nothing but its digest."""

    record: Record
    digest: str

    @cached_property
    def plain_title(self) -> str:
        return markup.plain_text(self.record.title)

    @cached_property
    def title_key(self) -> str:
        return names.title_key(self.plain_title)

    @cached_property
    def text(self) -> TextVersion | None:
        if self.record.summary:
            return text_version(self.record.summary, TextVersion.Kind.SUMMARY, self.record.fingerprint)
        return text_version(self.record.abstract) if self.record.abstract else None

    @property
    def fingerprint(self) -> str:
        return self.text.fingerprint if self.text else ""

    @property
    def public_id(self) -> str | None:
        return self.record.curation.id if self.record.curation else None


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
