"""What a table's address says: the filters of a list of papers, and what to show of them."""

from typing import NamedTuple

from django.core.exceptions import ValidationError
from django.utils.functional import cached_property
from django.utils.text import Truncator

from catalog.index.ids import mask_of
from catalog.models import Column
from catalog.queries.filtering import fields
from catalog.queries.filtering.fields import NOT, ParsedFilter, one_of
from catalog.queries.filtering.filtersets import CatalogFilter, ClaimFilter, InvalidFilter, PaperFilter
from catalog.queries.filtering.selection import Ordered
from catalog.text.storable import storable

MAX_PAPERS, MAX_ROWS, MAX_COLUMNS = 500, 60, 12
METHOD = "method"  # the column that every table has. Naming only this one asks for no others
LAYOUT = ("column", "rows", "systems", "without")  # what is no filter of a list


class ColumnKey(NamedTuple):
    kind: str  # benchmark, baseline, ours, venue or year
    slug: str = ""
    group: str = ""  # of a benchmark's evidence. Without one, the group that fills most rows

    def __str__(self) -> str:
        return ":".join(filter(None, self))


class ClaimList(NamedTuple):
    query: str
    filterset: ClaimFilter

    def __str__(self) -> str:
        return self.query


def _column(text: str, filterset: CatalogFilter) -> ColumnKey:
    kind, slug, group = [*storable(text).split(":", 2), "", ""][:3]
    if kind in (METHOD, "venue", "year") and not slug:
        return ColumnKey(kind)
    if kind == "benchmark":
        return ColumnKey(kind, fields.name_of(kind)(slug, filterset).slug, group)
    if kind == "baseline":
        return ColumnKey(kind, fields.name_of("method")(slug, filterset).slug)
    if kind == "ours" and Column.objects.filter(slug=slug).exists():
        return ColumnKey(kind, slug)
    raise ValidationError(
        f"“{Truncator(text).chars(60)}” is not a column. Write benchmark:NAME, baseline:NAME, ours:NAME, venue or year."
    )


def _claim_list(text: str, filterset: CatalogFilter) -> ClaimList:
    try:
        return ClaimList(text, ClaimFilter.of_query(text, filterset.viewer))
    except InvalidFilter as error:
        raise ValidationError(str(error)) from None


class TableFilter(PaperFilter):
    claims = ParsedFilter("With claims", _claim_list, is_single=True)
    column = ParsedFilter("Column", _column)
    rows = ParsedFilter("Rows", one_of(["all", "filled"]), is_single=True)
    systems = ParsedFilter("Systems", one_of(["all", "own", "tables"]), is_single=True)
    without = ParsedFilter("Without", fields.paper)

    @classmethod
    def get_filters(cls) -> dict[str, ParsedFilter]:
        negated = {NOT + name for name in LAYOUT}
        return {name: each for name, each in super().get_filters().items() if name not in negated}

    @cached_property
    def ordered(self) -> Ordered:
        size = self.selection.table.size
        kept = ~mask_of((paper.pk for paper in self.chosen.get("without", ())), size)
        if claims := self.chosen.get("claims"):
            kept &= mask_of(claims.filterset.paper_ids, size)
        return self.selection.ordered(self.order).only(kept)

    @property
    def paper_ids(self) -> list[int]:
        """Papers that are named one by one keep their order."""
        ids = self.ordered[:]
        if "paper" in self.chosen and "sort" not in self.chosen:
            return [paper.pk for paper in self.chosen["paper"] if paper.pk in ids]
        return list(ids)

    @property
    def subjects(self) -> list[ColumnKey]:
        """The benchmarks and baselines that the list is filtered by."""
        lists = [self, *([self.chosen["claims"].filterset] if "claims" in self.chosen else [])]
        names = [(kind, prefix + kind) for kind in ("benchmark", "baseline") for prefix in (fields.AND, "")]
        return [
            ColumnKey(kind, row.slug) for each in lists for kind, name in names for row in each.chosen.get(name, ())
        ]
