"""Filtering papers by what the team has added to them: annotations, screening, and its own columns."""

from collections import defaultdict
from typing import Any

from django.db.models import Q, QuerySet
from django.utils.functional import cached_property

from catalog.index.facet_index import FacetIndex
from catalog.index.ids import Mask, mask_of
from catalog.index.name_table import Name, Names
from catalog.index.relation import Relation
from catalog.models import Candidate, Cell, Column, Survey, Viewer
from catalog.queries.filtering import annotation_index
from catalog.queries.filtering.fields import NOT, Chosen, dimension_of
from catalog.queries.prepared import columns_of, instance, prepared
from catalog.text.names import fold, slug_key

COLUMN = "column."  # before a column's slug, in the name of its filter

_OUTCOMES = ["included", "excluded", "conflict", "waiting", ""]  # the last stands for all of a survey's papers
_OWN = {*annotation_index.DIMENSIONS, annotation_index.WORDS, "survey", "filled"}


def is_of_the_team(name: str) -> bool:
    return dimension_of(name) in _OWN or dimension_of(name).startswith(COLUMN)


def filters_of(column: Column) -> tuple[str, ...]:
    name = COLUMN + column.slug
    return (f"{name}.min", f"{name}.max") if column.kind == Column.Kind.NUMBER else (name,)


@prepared
def _columns() -> QuerySet:
    return Column.objects.values_list(*columns_of(Column))


@prepared
def _surveys() -> QuerySet:
    return Survey.objects.values_list("pk", "name", "slug")


class TeamIndex:
    """As one person may see them. Each part is read when it is first needed."""

    def __init__(self, size: int, viewer: Viewer = None) -> None:
        self.size = size  # of the arrays of papers
        self.notes = annotation_index.AnnotationIndex(viewer, size)
        self._relations: dict[tuple[str, frozenset[int]], Relation] = {}

    @classmethod
    def of(cls, facet_index: FacetIndex, viewer: Viewer = None) -> "TeamIndex":
        key = getattr(viewer, "pk", None)
        if key not in facet_index.by_viewer:
            facet_index.by_viewer[key] = cls(facet_index.papers.size, viewer)
        return facet_index.by_viewer[key]

    @cached_property
    def columns(self) -> dict[str, Column]:
        columns = (instance(Column, columns_of(Column), row) for row in _columns())
        return {COLUMN + column.slug: column for column in columns}

    def options(self, dimension: str) -> Names:
        if dimension in annotation_index.DIMENSIONS:
            return self.notes.options(dimension)
        if dimension == "survey":
            return self._outcomes
        if dimension == "filled":
            return Names({c.pk: Name(c.pk, c.name, c.slug, slug_key(c.name), "") for c in self.columns.values()})
        return annotation_index.options_of(dict(enumerate(self.columns[dimension].options)))

    def conditions(self, chosen: Chosen) -> dict[str, Mask]:
        """All that is asked of annotations must hold for one of them, and stands under "annotation"."""
        conditions, of_annotations = {}, chosen.keys() & {*annotation_index.DIMENSIONS, annotation_index.WORDS}
        if of_annotations:
            conditions["annotation"] = mask_of(self.notes.table.parent[self.fitting_notes(chosen)], self.size)
        for name in filter(is_of_the_team, chosen.keys() - of_annotations):
            dimension, values = dimension_of(name), chosen[name]
            if isinstance(values, list):
                relation = self.relation(dimension, {} if dimension in annotation_index.DIMENSIONS else chosen)
                having = relation.having([value.pk for value in values], self.size)
                conditions[name] = ~having if name.startswith(NOT) else having
            else:
                conditions[name] = mask_of(self._with_cells(name, values), self.size)
        return conditions

    def fitting_notes(self, chosen: Chosen, ignored: str = "") -> Mask:
        table = self.notes.table
        mask = (
            table.everything & self.notes.saying(chosen[annotation_index.WORDS])
            if annotation_index.WORDS in chosen
            else table.everything
        )
        for dimension in annotation_index.DIMENSIONS:
            if dimension in chosen and dimension != ignored:
                mask = mask & table.having(dimension, [value.pk for value in chosen[dimension]])
        return mask

    def relation(self, dimension: str, chosen: Chosen) -> Relation:
        """Between papers and the dimension's options."""
        if dimension in annotation_index.DIMENSIONS:
            table = self.notes.table
            return table.relations[dimension].of_parents(self.fitting_notes(chosen, dimension), table.parent)
        in_use = (*chosen.get("survey", ()), *chosen.get(f"{NOT}survey", ())) if dimension == "survey" else ()
        key = dimension, frozenset(option.pk // len(_OUTCOMES) for option in in_use)
        if key not in self._relations:
            self._relations[key] = self._read_relation(*key)
        return self._relations[key]

    def _read_relation(self, dimension: str, surveys: frozenset[int]) -> Relation:
        if dimension == "survey":
            pairs = self._screened(surveys)
        elif dimension == "filled":
            pairs = [(paper, column) for column, cells in self._cells.items() for paper, _, _ in cells]
        else:
            column = self.columns[dimension]
            places = {option: at for at, option in enumerate(column.options)}
            pairs = [(paper, places[value]) for paper, value, _ in self._cells[column.pk] if value in places]
        return Relation.of_pairs([pair for pair in pairs if pair[0] < self.size])

    def has_cells(self, column: Column) -> bool:
        return bool(self._cells[column.pk])

    @cached_property
    def _cells(self) -> dict[int, list[tuple[int, str, Any]]]:
        by_column = defaultdict(list)
        rows = Cell.objects.order_by().values_list("column", "paper", "value", "number") if self.columns else ()
        for column, paper, value, number in rows:
            by_column[column].append((paper, value, number))
        return by_column

    def _with_cells(self, name: str, wanted: Any) -> list[int]:
        if name in self.columns:
            return [paper for paper, value, _ in self._cells[self.columns[name].pk] if fold(wanted) in fold(value)]
        name, _, end = name.rpartition(".")
        cells = self._cells[self.columns[name].pk]
        return [paper for paper, _, number in cells if (number >= wanted if end == "min" else number <= wanted)]

    @cached_property
    def _outcomes(self) -> Names:
        options = {}
        for pk, name, slug in _surveys():
            for at, outcome in enumerate(_OUTCOMES):
                number, label = pk * len(_OUTCOMES) + at, f"{name}: {outcome}" if outcome else name
                options[number] = Name(number, label, f"{slug}:{outcome}" if outcome else slug, slug_key(label), "")
        return Names(options)

    def _screened(self, asked: frozenset[int]) -> list[tuple[int, int]]:
        """Papers that wait can be any number, so they are read only for a survey that is asked for."""
        if not self._outcomes.rows:
            return []
        rows = Candidate.objects.filter(Q(outcome__in=Candidate.DECIDED) | Q(survey__in=asked, outcome="waiting"))
        return [
            (paper, survey * len(_OUTCOMES) + _OUTCOMES.index(each))
            for paper, survey, outcome in rows.order_by().values_list("paper", "survey", "outcome")
            for each in ((outcome, "") if survey in asked else (outcome,))
        ]
