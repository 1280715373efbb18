"""What a catalog knows about a paper beyond its bibliographic record. Field names are those of JSON Lines."""

from dataclasses import dataclass, field
from datetime import datetime
from typing import Annotated, Literal, TypeVar

from msgspec import UNSET, Meta, UnsetType

from catalog.formats.curation_fields import (
    CitationKey,
    Judged,
    Name,
    Number,
    OneToFive,
    PublicId,
    ShortText,
    Slug,
    Text,
    UserName,
)
from catalog.formats.pdf_entries import CitedEntry, DocumentEntry, PlaceEntry, TableEntry

J = TypeVar("J", bound=Judged)


def live(entries: list[J]) -> list[J]:
    return [entry for entry in entries if entry.status != "rejected"]


@dataclass(slots=True, kw_only=True)
class NameEntry(Judged):
    name: Name
    aliases: list[Name] = field(default_factory=list)


@dataclass(slots=True, kw_only=True)
class MethodEntry(NameEntry):
    slug: Slug | None = None


@dataclass(slots=True, kw_only=True)
class NamesakeEntry:
    """Which method or benchmark a paper means by a name that several share."""

    of: Literal["method", "benchmark"]
    name: Name
    slug: Slug
    qualifier: ShortText | None = None
    is_arranged_by_hand: bool = False


@dataclass(slots=True, kw_only=True)
class TopicEntry(NameEntry):
    path: Annotated[list[Name], Meta(max_length=50)] = field(default_factory=list)


@dataclass(slots=True, kw_only=True)
class BenchmarkEntry(NameEntry):
    mention: ShortText | None = None
    role: Literal["used", "introduced"] = "used"
    slug: Slug | None = None


@dataclass(slots=True, kw_only=True)
class ComparisonEntry:
    method: Name
    outcome: Literal["better", "on par", "worse"]
    slug: Slug | None = None


@dataclass(slots=True, kw_only=True)
class ResultEntry:
    value: Number
    high: Number | None = None
    unit: Annotated[str, Meta(max_length=30)] | None = None
    type: Literal["level", "change"] = "level"
    bound: Literal["up to", "at least", "under", "about", "average"] | None = None
    metric: ShortText | None = None
    benchmarks: list[Name] = field(default_factory=list)
    baselines: list[Name] = field(default_factory=list)
    system: ShortText | None = None
    condition: ShortText | None = None
    written: ShortText | None = None
    offset: Annotated[int, Meta(ge=0, le=1_000_000)] | None = None
    direction: Literal["up", "down"] | None = None


@dataclass(slots=True, kw_only=True)
class ClaimEntry(Judged):
    id: PublicId | None = None
    kind: Literal["contribution", "finding", "theory"]
    quote: Annotated[str, Meta(pattern=r"\S", max_length=100_000)]
    quoted_from: Literal["abstract", "summary", "generated"] | None = None
    source: ShortText | None = None
    benchmarks: list[Name] = field(default_factory=list)
    compared_with: list[ComparisonEntry] = field(default_factory=list)
    results: list[ResultEntry] = field(default_factory=list)


@dataclass(slots=True, kw_only=True)
class Surroundings:
    before: ShortText
    after: ShortText
    occurrences: Annotated[int, Meta(ge=1, le=1_000_000)]


@dataclass(slots=True, kw_only=True)
class AnnotationEntry:
    author: UserName
    body: Text
    quote: Text | None = None
    kind: Literal["note", "question", "strength", "weakness", "reproduced", "failed to reproduce"] = "note"
    claim: PublicId | None = None
    created_at: datetime | None = None
    surroundings: Surroundings | None = None
    rating: OneToFive | None = None
    confidence: OneToFive | None = None
    resolved_by: UserName | None = None
    reply_to: int | None = None  # the place of an earlier one in the paper's list, from 0
    table: PublicId | UnsetType = UNSET
    place: PlaceEntry | UnsetType = UNSET


@dataclass(slots=True, kw_only=True)
class CellEntry:
    name: Annotated[str, Meta(max_length=100, pattern=r"[^\W_]")]
    kind: Literal["text", "number", "choice", "yes/no"] = "text"
    value: Annotated[str, Meta(pattern=r"\S", max_length=2000)]


@dataclass(slots=True, kw_only=True)
class EarlierText:
    """A summary or a former abstract that a claim still quotes."""

    kind: Literal["abstract", "summary"]
    text: Text


@dataclass(slots=True, kw_only=True)
class Curation:
    """Rejected entries stand among the others here, told apart by their status."""

    id: PublicId | None = None
    citation_key: CitationKey | None = None
    citation_aliases: list[CitationKey] = field(default_factory=list)
    provisional_title: str = ""
    # Of the record, those that are as a catalog once exported them. They may be outdated, or spelled less well.
    copied_fields: list[ShortText] = field(default_factory=list)
    edited_fields: list[ShortText] = field(default_factory=list)
    earlier_texts: list[EarlierText] = field(default_factory=list)
    methods: list[MethodEntry] = field(default_factory=list)
    topics: list[TopicEntry] = field(default_factory=list)
    benchmarks: list[BenchmarkEntry] = field(default_factory=list)
    claims: list[ClaimEntry] = field(default_factory=list)
    tags: list[Name] = field(default_factory=list)
    annotations: list[AnnotationEntry] = field(default_factory=list)
    columns: list[CellEntry] = field(default_factory=list)
    namesakes: list[NamesakeEntry] = field(default_factory=list)
    documents: list[DocumentEntry] = field(default_factory=list)
    tables: list[TableEntry] = field(default_factory=list)
    references: list[CitedEntry] = field(default_factory=list)

    @property
    def citation_keys(self) -> list[str]:
        return list(filter(None, [self.citation_key, *self.citation_aliases]))
