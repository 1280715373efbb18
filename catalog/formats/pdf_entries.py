"""What a catalog knows from a paper's PDFs. Field names are those of JSON Lines."""

from dataclasses import dataclass, field
from datetime import datetime
from typing import Annotated, Literal

from msgspec import UNSET, Meta, Struct, UnsetType

from catalog.formats.curation_fields import (
    Box,
    Count,
    Digest,
    FromOne,
    Judged,
    Name,
    Number,
    PublicId,
    ShortText,
    Slug,
    Text,
)
from catalog.text import identifiers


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
