"""For each filter, the values that would find something, and how much."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import chain
from typing import NamedTuple

from catalog.index.facet_specs import ANNOTATIONS, CLAIMS, FACETS, PAPERS, FacetSpec, Years, YesOrNo
from catalog.index.name_table import Name
from catalog.index.relation import Tally
from catalog.queries.filtering import annotation_index
from catalog.queries.filtering.fields import NOT, RANGES
from catalog.queries.filtering.filtersets import CatalogFilter
from catalog.queries.filtering.team_index import filters_of

COLUMNS = "columns"  # stands for a facet of each


def _shown_on(page: str, *first: str) -> tuple[str, ...]:
    """`first` gives the order, and places the team's own facets. Any other that is declared for the list follows."""
    specs = [spec for spec in FACETS.values() if page == CLAIMS or not spec.only_for_claims]
    declared = [spec.name for spec in specs if page in spec.shown_on]
    return tuple(dict.fromkeys([*(name for name in first if name in declared or name not in FACETS), *declared]))


OF_PAPERS = _shown_on(
    PAPERS,
    *("survey", "topic", COLUMNS, "numbers", "benchmark", "baseline", "year", "venue", "tag"),
    *("annotation", "annotated_by"),
)
OF_ANNOTATIONS = _shown_on(ANNOTATIONS, *annotation_index.DIMENSIONS)
OF_CLAIMS = _shown_on(
    CLAIMS,
    *("kind", "numbers", "benchmark", "baseline", "outcome", "metric", "type", "direction"),
    *("status", "topic", "year", "venue"),
)
_MAX_VALUES = 20  # the rest are found by searching the facet
_SHOWN_AT_FIRST = 6


class FacetValue(NamedTuple):
    value: str
    label: str
    rows: int | None
    is_chosen: bool
    is_excluded: bool
    depth: int = 0


@dataclass(frozen=True, slots=True)
class Facet:
    name: str
    label: str
    values: list[FacetValue]
    can_exclude: bool
    total: int = 0  # of its values, if they are too many to list
    find: str = ""
    inputs: tuple[str, ...] = ()  # the filters that are typed in below it

    @property
    def shown_at_first(self) -> int:
        """The rest are folded away: never a value in use or what opens below it, and never just one."""
        opened = [at + 1 for at, value in enumerate(self.values) if value.is_chosen or value.is_excluded or value.depth]
        shown = max([_SHOWN_AT_FIRST, *opened])
        return shown if len(self.values) > shown + 1 and not self.find else len(self.values)

    def without_counts(self) -> "Facet":
        return replace(self, values=[value._replace(rows=None) for value in self.values])


def facets(filterset: CatalogFilter, names: tuple[str, ...], finding: dict[str, str]) -> list[Facet]:
    """`finding` holds what was typed into a facet's own search box."""
    of_columns = (*filterset.team.columns, "filled")
    found = []
    for name in chain.from_iterable(of_columns if each == COLUMNS else [each] for each in names):
        column = filterset.team.columns.get(name)
        if column and not column.options:
            found += [Facet(name, column.name, [], False, inputs=filters_of(column))] * filterset.team.has_cells(column)
        elif (facet := _Builder(filterset, name).facet(finding.get(name, ""))).find or _narrows(facet, filterset):
            found.append(facet)
    return found


def _narrows(facet: Facet, filterset: CatalogFilter) -> bool:
    """Not so a single value that all rows have, unless it is in use, opens others or comes with a field to type in."""
    if len(facet.values) != 1:
        return bool(facet.values)
    (value,), rows = facet.values, len(filterset.selection)
    has_fields = any(facet.name != "year" or name in filterset.chosen for name in facet.inputs)
    leads_on = value.is_chosen or value.is_excluded or facet.name == "topic" or has_fields
    return leads_on or value.rows != rows or rows == 1  # of a single row, the facets are a description


class _Builder:
    def __init__(self, filterset: CatalogFilter, name: str) -> None:
        self.filterset = filterset
        self.name = name
        self.spec = FACETS.get(name)  # the team's own have none
        self.tally: Tally = filterset.selection.facet(name)
        # Not the selection's own default, which is the statuses that a list of claims shows unasked.
        self.chosen: list[int] = filterset.selection.numbers(name) if name in filterset.chosen else []
        self.excluded: list[int] = filterset.selection.numbers(NOT + name)
        self.in_use = [*self.chosen, *self.excluded]

    def facet(self, find: str) -> Facet:
        total = 0
        if self.spec and self.spec.choices:
            values = self._choices(self.spec)
        elif self.spec and isinstance(self.spec.values, Years):
            counts = dict.fromkeys(self.in_use, 0) | self.tally.as_dict()
            values = [self._value(year, str(year), str(year), counts[year]) for year in sorted(counts, reverse=True)]
        else:
            values = list(self._tree()) if self.name == "topic" and not find else self._names(find)
            total = len(self.tally) if len(self.tally) > len(values) or find else 0
        filters = self.filterset.filters
        inputs = (annotation_index.WORDS,) if self.name == "annotation" else RANGES.get(self.name, ())
        return Facet(self.name, filters[self.name].label, values, NOT + self.name in filters, total, find, inputs)

    def _choices(self, spec: FacetSpec) -> list[FacetValue]:
        counts, listed = self.tally.as_dict(), list(enumerate(spec.choices))
        return [
            self._value(number, value, value.capitalize(), counts.get(number, 0))
            for number, value in (reversed(listed) if isinstance(spec.values, YesOrNo) else listed)
            if number in counts or number in self.in_use
        ]

    def _names(self, find: str) -> list[FacetValue]:
        if not (len(self.tally) or self.in_use):
            return []
        names = (
            self.filterset.facet_index.names[self.spec.names] if self.spec else self.filterset.team.options(self.name)
        )
        tally = self.tally.only(names.containing(find)) if find else self.tally
        counts = {pk: self.tally[pk] for pk in self.in_use} | tally.most(_MAX_VALUES)
        rows = sorted((names.rows[pk] for pk in counts), key=lambda r: (r.pk not in self.in_use, -counts[r.pk], r.key))
        return [self._named(row, counts[row.pk]) for row in rows]

    def _tree(self) -> Iterator[FacetValue]:
        """Areas, and below an area its topics once it or one of them is in use."""
        topics, counts = self.filterset.facet_index.names["topic"], self.tally.as_dict()
        opened = {above for pk in self.chosen for above in topics.lineage(pk)}
        opened |= {above for pk in self.excluded for above in topics.lineage(pk)[1:]}
        on_top = {area for pk in self.in_use for area in topics.lineage(pk)[-1:]}

        def below(parent: int | None, depth: int) -> Iterator[FacetValue]:
            for pk in sorted(
                topics.children.get(parent, ()), key=lambda pk: (pk not in on_top, -counts.get(pk, 0), pk)
            ):
                if pk in counts or pk in opened or pk in self.excluded:
                    yield self._named(topics.rows[pk], counts.get(pk, 0), depth)
                if pk in opened:
                    yield from below(pk, depth + 1)

        return below(None, 0)

    def _named(self, row: Name, count: int, depth: int = 0) -> FacetValue:
        return self._value(row.pk, row.slug, row.name, count, depth)

    def _value(self, number: int, value: str, label: str, count: int, depth: int = 0) -> FacetValue:
        is_excluded = number in self.excluded
        return FacetValue(value, label, None if is_excluded else count, number in self.chosen, is_excluded, depth)
