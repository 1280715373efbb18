"""What a catalog knows about a paper beyond its bibliographic record. Field names are those of JSON Lines."""

from dataclasses import dataclass, field
from datetime import datetime
from typing import Annotated, Literal, TypeVar

from msgspec import UNSET, Meta, Struct, UnsetType

from catalog.text import citation_keys, identifiers

Name = Annotated[str, Meta(max_length=200, pattern=r"[^\W_]")]
ShortText = Annotated[str, Meta(max_length=200)]
Slug = Annotated[str, Meta(max_length=4000)]
Text = Annotated[str, Meta(max_length=100_000)]
Number = Annotated[float, Meta(ge=-1e300, le=1e300)]  # the bounds keep out NaN and infinity
PublicId = Annotated[str, Meta(pattern=r"\A[a-z0-9]{1,32}\Z")]
CitationKey = Annotated[str, Meta(pattern=citation_keys.PATTERN)]
OneToFive = Annotated[int, Meta(ge=1, le=5)]
UserName = Annotated[str, Meta(min_length=1, max_length=150)]
Digest = Annotated[str, Meta(pattern=r"\A[0-9a-f]{64}\Z")]
Count = Annotated[int, Meta(ge=0, le=30_000)]
FromOne = Annotated[int, Meta(ge=1, le=1_000_000)]
Box = tuple[Number, Number, Number, Number]


@dataclass(slots=True, kw_only=True)
class Judged:
    status: Literal["suggested", "confirmed", "rejected"] = "suggested"
    origin: Literal["extracted", "imported", "person"] = "extracted"
    confidence: Number | None = None
    decided_by: UserName | None = None
    decided_at: datetime | None = None
    edited_fields: list[ShortText] = field(default_factory=list)
    # Written only for what was not read from the abstract.
    extractor: Annotated[str, Meta(max_length=30)] | UnsetType = UNSET
    document: Annotated[str, Meta(max_length=64)] | UnsetType = UNSET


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
class DocumentEntry:
    sha256: Digest
    name: Text = ""
    pages: Annotated[int, Meta(ge=0, le=1_000_000)] | None = None
    size: Annotated[int, Meta(ge=0, le=2**50)] | None = None
    arxiv_version: Count | None = None
    is_current: bool = True
    failure: Text | None = None
    created_at: datetime | None = None
    is_supplement: bool = False
    filled_fields: list[ShortText] = field(default_factory=list)  # of the paper, which came from its first page
    edited_fields: list[ShortText] = field(default_factory=list)


class TableCellEntry(Struct, omit_defaults=True, gc=False):
    """As catalog.pdf.layout.TableCell."""

    row: Count
    column: Count
    text: Text
    box: Box
    row_span: FromOne = 1
    column_span: FromOne = 1
    marks: Text = ""
    is_bold: bool = False
    is_underlined: bool = False


class TableResultEntry(Struct, kw_only=True):
    value: Number
    written: Annotated[str, Meta(max_length=40)] | None = None
    system: ShortText | None = None
    own: bool = False
    benchmarks: list[Name] = []
    metric: ShortText | None = None
    condition: ShortText | None = None
    error: Annotated[str, Meta(max_length=40)] | None = None
    unit: Annotated[str, Meta(max_length=30)] | None = None
    is_ablation: bool = False
    row: Count | None = None
    column: Count | None = None
    part: Count = 0
    benchmark_slug: Slug | None = None
    method: Name | None = None
    method_slug: Slug | None = None
    reference: Count | None = None  # the place in the paper's list of the one that its system is cited with
    edited_fields: list[ShortText] = []
    # These two are written only under `rejected`.
    is_rejected: bool | UnsetType = UNSET
    table: PublicId | UnsetType = UNSET


@dataclass(slots=True, kw_only=True)
class TableEntry(Judged):
    id: PublicId | None = None
    number: Annotated[str, Meta(max_length=20)]
    page: FromOne
    caption: Text | None = None
    kind: Literal["results", "ablation", "other"] = "results"
    systems_are_columns: bool = False
    results: list[TableResultEntry] = field(default_factory=list)
    header_rows: Count = 0
    box: Box | None = None
    rules_above: list[Count] = field(default_factory=list)
    cells: list[TableCellEntry] = field(default_factory=list)

    def counts(self, result: TableResultEntry) -> bool:
        return self.kind != "other" and not result.is_rejected


@dataclass(slots=True, kw_only=True)
class CitedEntry:
    """Of a paper's references."""

    title: Text | None = None
    paper: ShortText | None = None  # the id of the catalog's paper. An import works that out anew
    text: Text | None = None
    first_author: ShortText | None = None
    year: Count | None = None
    arxiv: Annotated[str, Meta(max_length=identifiers.MAX_LENGTH)] | None = None
    doi: Annotated[str, Meta(max_length=identifiers.MAX_LENGTH)] | None = None


class PlaceEntry(Struct, omit_defaults=True):
    """Where in a PDF an annotation is."""

    document: Annotated[str, Meta(pattern=r"\A([0-9a-f]{64})?\Z")]
    page: FromOne
    boxes: list[Box] = []
    row: Count | None = None
    column: Count | None = None

    def __post_init__(self) -> None:
        if (self.row is None) != (self.column is None):
            raise ValueError("A cell needs both `row` and `column`")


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
