"""The scores on one benchmark, as records to show and as arrays to group."""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np
from django.utils.functional import cached_property

from catalog.index.ids import Array, Mask
from catalog.models.tables import cell_url
from catalog.queries.reports.claim_numbers import EvidenceRow
from catalog.queries.reports.leaderboard.grouping import grouped
from catalog.text.rounding import agree, decimals_of, significant_digits
from catalog.text.system_names import NameKind, is_for_reference
from catalog.text.table_settings import TableSetting

_TELLING_DIGITS = 3  # two systems share a shorter number by chance
_cell_url = lru_cache(maxsize=20_000)(cell_url)  # a page links to a thousand, and `reverse` is slow


class Measure(NamedTuple):
    """A column of a leaderboard."""

    metric: str = ""
    unit: str = ""  # none for percent and points
    is_fraction: bool = False

    def __str__(self) -> str:
        name = self.metric.capitalize() if self.metric.islower() else self.metric or "No metric found"
        scale = "0 to 1" if self.is_fraction else "×" if self.unit == "x" else self.unit
        return f"{name} ({scale})" if scale else name


class Naming(NamedTuple):
    """What one paper says about which system a number is of."""

    label: str
    key: str
    kind: NameKind
    is_ensemble: bool = False
    is_own: bool = False
    origin: str = ""  # the title's key of the paper that the system comes from
    method: int = 0
    is_the_method: bool = False  # and no variant of it
    is_in_title: bool = False  # of its origin
    cited_author: str = ""  # the first of its origin


def origin_of(paper_id: int, title_key: str) -> str:
    """What stands for a paper in Naming.origin."""
    return title_key or f"#{paper_id}"


class SourceTable(NamedTuple):
    pk: int
    public_id: str
    number: str
    is_checked: bool

    def __str__(self) -> str:
        return f"Table {self.number}".strip()


class SourceClaim(NamedTuple):
    entry: EvidenceRow
    figure: str  # with its bound and unit
    place: str  # "abstract", or what the claim names as its source
    system_is_assumed: bool

    @property
    def is_checked(self) -> bool:
        return self.entry.is_checked

    def __str__(self) -> str:
        return self.place


class Number(NamedTuple):
    pk: int  # of a TableResult, or of a claim's Result
    paper: int
    value: float
    written: str
    naming: Naming
    setting: TableSetting
    measure: Measure
    source: SourceTable | SourceClaim
    metric_is_assumed: bool = False
    is_ablation: bool = False
    row: int = 0
    column: int = 0
    error: str = ""
    setting_is_assumed: bool = False  # or its split, from equal numbers elsewhere

    @property
    def figure(self) -> str:
        return self.source.figure if isinstance(self.source, SourceClaim) else self.written

    @property
    def cell_url(self) -> str:
        return _cell_url(self.source.public_id, self.row, self.column) if isinstance(self.source, SourceTable) else ""

    @property
    def claim(self) -> str:
        """Its public id."""
        return self.source.entry.claim if isinstance(self.source, SourceClaim) else ""

    def agrees_with(self, other: "Number") -> bool:
        return agree(self.value, decimals_of(self.written), other.value, decimals_of(other.written))


_FIELDS = [
    *((name, np.int64) for name in ("pk", "paper", "table", "method")),
    ("value", np.float64),
    *((name, np.int32) for name in ("column", "decimals", "digits", "measure", "split", "setting")),
    *((name, np.int32) for name in ("name", "origin", "kind", "cited_author")),
    *((name, np.bool_) for name in ("is_own", "is_the_method", "is_ensemble", "is_ablation", "is_checked")),
    *((name, np.bool_) for name in ("has_capitals", "is_in_title", "is_for_reference")),
]


class Codes(dict[Hashable, int]):
    """Gives each value a number. That of the empty text is 0."""

    def __init__(self) -> None:
        super().__init__({"": 0})

    def __missing__(self, key: Hashable) -> int:
        return self.setdefault(key, len(self))


@dataclass(frozen=True)
class Numbers:
    """Each paper's stand together, in the order of its tables and then of its claims."""

    records: Array = field(default_factory=lambda: np.empty(0, object))
    columns: dict[str, Array] = field(default_factory=lambda: {name: np.empty(0, kind) for name, kind in _FIELDS})
    codes: Codes = field(default_factory=Codes)  # shared with those that are made from these, and only added to

    def __len__(self) -> int:
        return len(self.records)

    def __getitem__(self, name: str) -> Array:
        return self.columns[name]

    @cached_property
    def values(self) -> Array:
        """A code for each number, which equal ones in one metric share, of single models or of ensembles."""
        value = self["value"]
        return grouped(np.where(abs(value) > 1, value.round(1), value.round(3)), self["measure"], self["is_ensemble"])[
            1
        ]

    @cached_property
    def is_telling(self) -> Mask:
        return self["digits"] >= _TELLING_DIGITS

    def of_papers(self, papers: Mask) -> "Numbers":
        kept = (self["paper"] < len(papers)) & papers.take(self["paper"], mode="clip")
        if kept.all():
            return self
        return Numbers(self.records[kept], {name: each[kept] for name, each in self.columns.items()}, self.codes)

    def adding(self, numbers: Sequence[Number], kept: Mask | bool = True) -> "Numbers":
        """To those of these that are kept."""
        codes = self.codes
        settings: dict[TableSetting, tuple[int, int]] = {}
        digits: dict[str, tuple[int, int]] = {}

        def values(number: Number) -> tuple[Any, ...]:
            pk, paper, value, written, naming, setting, measure, source, _, is_ablation, _, column, _, _ = number
            if setting not in settings:
                settings[setting] = codes[setting.split], codes[setting.key]
            if written not in digits:
                digits[written] = decimals_of(written), significant_digits(written)
            label, key, kind, is_ensemble, is_own, origin, method, is_the_method, is_in_title, author = naming
            return (
                *(pk, paper, source.pk if isinstance(source, SourceTable) else 0, method, value, column),
                *(*digits[written], codes[measure], *settings[setting], codes[key], codes[origin], kind, codes[author]),
                *(is_own, is_the_method, is_ensemble, is_ablation, source.is_checked, not label.islower(), is_in_title),
                is_for_reference(label, setting.parts),
            )

        added = np.fromiter(map(values, numbers), _FIELDS, len(numbers))
        papers = np.concatenate([self["paper"], added["paper"]])
        places = np.flatnonzero(np.concatenate([kept & np.ones(len(self), bool), np.ones(len(added), bool)]))
        order = places[np.argsort(papers[places], kind="stable")]
        return Numbers(
            np.concatenate([self.records, np.fromiter(numbers, object, len(numbers))])[order],
            {name: np.concatenate([each, added[name]])[order] for name, each in self.columns.items()},
            codes,
        )
