"""The limits on the fields of a curation's entries, and the fields of whatever people judge."""

from dataclasses import dataclass, field
from datetime import datetime
from typing import Annotated, Literal

from msgspec import UNSET, Meta, UnsetType

from catalog.text import citation_keys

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
