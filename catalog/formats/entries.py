"""A file's records in batches, each record with what the importer derives from it."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property

from msgspec.structs import replace

from catalog.formats import appearances, reading, work_types
from catalog.formats.pdf_files import PdfFile
from catalog.formats.record import AppearanceEntry, Notice, Record, Refusal
from catalog.formats.record_digests import core_of, is_own_core, record_digest
from catalog.formats.source import Source
from catalog.text import blocking, markup, names

_BATCH_SIZE = 500


@dataclass(frozen=True, slots=True)
class Overrides:
    """What the user says of the files, in place of what they say themselves."""

    venue: str = ""
    year: int | None = None
    columns: dict[str, str] = field(default_factory=dict)  # from catalog.formats.tables.columns.parse_map
    encoding: str = ""  # from catalog.formats.charsets.checked_encoding


@dataclass(frozen=True, slots=True)
class FormerReading:
    """How a record was read when it was imported before, with fewer details or by an earlier release."""

    record: Record
    digest: str
    paper_id: int | None  # None if the paper was deleted


@dataclass
class ImportEntry:
    """A record that was imported before needs nothing but its digest, so the rest is empty until `prepare`."""

    record: Record
    digest: str
    is_prepared: bool = False
    plain_title: str = ""
    title_key: str = ""
    plain_abstract: str = ""
    fingerprint: str = ""
    blocking_keys: list[int] = field(default_factory=list)
    pdf: PdfFile | None = None  # off whose first page the record was read
    is_listed_by_user: bool = False  # that PDF's venue or year
    core_digest: str = ""  # of the record without its details, unless it has none
    former: "FormerReading | None" = None

    @property
    def digests(self) -> list[str]:
        return [self.digest, self.core_digest] if self.core_digest else [self.digest]

    def prepare(self) -> None:
        if self.is_prepared:
            return
        record = self.record
        self.plain_title, self.plain_abstract = markup.plain_text(record.title), markup.plain_text(record.abstract)
        self.title_key = names.title_key(self.plain_title)
        words = names.words(self.plain_abstract)
        self.fingerprint = record.fingerprint or names.fingerprint_of_words(words)
        self.blocking_keys = blocking.blocking_keys_of(words, record.links, is_untitled=not self.title_key)
        self.is_prepared = True

    @cached_property
    def words(self) -> list[str]:
        return names.words(self.plain_abstract)

    @property
    def has_text(self) -> bool:
        return bool(self.plain_abstract or self.record.summary)

    @property
    def public_id(self) -> str | None:
        return self.record.curation.id if self.record.curation else None

    @property
    def label(self) -> str:
        record = self.record
        if record.title or record.abstract:
            return record.title or f"{record.abstract[:60]}…"
        return next(iter([*record.links, *map(" ".join, record.identifiers)]), self.pdf.name if self.pdf else "")


@dataclass(slots=True)
class ImportBatch:
    source: str
    starts_file: bool = False
    size: int = 0  # in usual records
    entries: list[ImportEntry] = field(default_factory=list)
    messages: list[Refusal | Notice] = field(default_factory=list)


def batches_of(source: Source, overrides: Overrides) -> Iterator[ImportBatch]:
    source = source.with_encoding(overrides.encoding)
    batch = ImportBatch(source.name, starts_file=True)
    if notice := reading.encoding_notice(source):
        batch.messages.append(notice)
    bare_titles: dict[str, int] = {}
    for item in reading.read(source, overrides.columns, with_omissions=True):
        batch.size += 1
        if isinstance(item, Record):
            _override(item, overrides)
            batch.entries.append(_entry(item, bare_titles))
            # What a record brings beyond the usual takes as long as further records would.
            batch.size += len(item.abstract) // 5000 + len(item.authors) // 100
            batch.size += len(item.curation.claims) // 2 if item.curation else 0
        else:
            batch.messages.append(item)
        if batch.size >= _BATCH_SIZE:
            yield batch
            batch = ImportBatch(source.name)
    if batch.size:
        yield batch


def entry_of(record: Record) -> ImportEntry:
    """For a tidy record that comes alone."""
    return _entry(record, {})


def pdf_entry(file: PdfFile, overrides: Overrides) -> ImportEntry:
    """Its digest is the file's, so that the same file is no news when a later release reads its header otherwise."""
    _override(record := file.record(), overrides)
    digest = names.digest(f"{file.sha256} {overrides.venue} {overrides.year}".encode())
    return ImportEntry(record, digest, pdf=file, is_listed_by_user=bool(overrides.venue or overrides.year))


def _override(record: Record, overrides: Overrides) -> None:
    if (overrides.venue or overrides.year) and not record.summary:
        given = appearances.listing(overrides.venue, overrides.year)
        listing, *others = record.listings or [AppearanceEntry()]
        if given.venue and listing.venue and not appearances.is_name_of(listing.container, given.venue):
            listing = replace(listing, container="")
        if listing.work_type == work_types.PREPRINT and given.venue not in ("", listing.venue):
            listing = replace(listing, work_type="")  # the user says where it was published
        changed = {name: value for name in ("venue", "year") if (value := getattr(given, name))}
        record.listings = [replace(listing, **changed), *others]
        if record.misread_listing:
            record.misread_listing = replace(record.misread_listing, **changed)


def _entry(record: Record, bare_titles: dict[str, int]) -> ImportEntry:
    core = record if is_own_core(record) else core_of(record)
    core_digest = record_digest(core)
    digest = core_digest if core is record or core == record else record_digest(record)
    if is_bare(record):
        # Two "Preface"s in one file are two papers, however alike their records.
        bare_titles[core_digest] = occurrence = bare_titles.get(core_digest, 0) + 1
        digest, core_digest = numbered(digest, occurrence), numbered(core_digest, occurrence)
    return ImportEntry(record, digest, core_digest="" if core_digest == digest else core_digest)


def is_bare(record: Record) -> bool:
    return not (record.abstract or record.summary or record.authors or record.identifiers or record.links)


def numbered(digest: str, occurrence: int) -> str:
    return names.digest(f"{digest} {occurrence}".encode())
