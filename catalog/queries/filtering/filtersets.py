"""One FilterSet a list, for its page and for commands. Values of one filter are alternatives; filters all apply."""

from collections.abc import Iterator
from typing import Any, ClassVar, Self

import django_filters
import numpy as np
from django import forms
from django.db.models import QuerySet
from django.http import QueryDict
from django.utils.functional import cached_property

from catalog.index.facet_index import FacetIndex, current_facet_index
from catalog.index.facet_specs import FACETS
from catalog.index.ids import among, mask_of
from catalog.index.relation import Tally
from catalog.models import Annotation, Benchmark, Claim, Method, Paper, Tag, Topic, Viewer
from catalog.queries.filtering import fields
from catalog.queries.filtering.fields import AND, NOT, Chosen, ParsedFilter, dimension_of, one_of, option_of, parser_of
from catalog.queries.filtering.selection import AnnotationSelection, ClaimSelection, Ordered, PaperSelection, Selection
from catalog.queries.filtering.team_index import TeamIndex, filters_of
from catalog.queries.searching import search
from catalog.text.query import parse

_WITHOUT_EXCLUSION = ("paper", "annotation_state", "rating")
_NO_FILTERS = {"page", "facet", "find", "group", "at", "item", "edit"}  # but parameters of pages


class InvalidFilter(Exception):
    pass


class CatalogFilter(django_filters.FilterSet):
    """What every list takes, with FACETS. `selection` holds the rows left, and `ordered` their ids in order."""

    orders: ClassVar[dict[str, str]]  # labels by the value of `sort`; the first that applies is the default
    selection_class: ClassVar[type[Selection]] = PaperSelection
    ranked_by: ClassVar[tuple[str, ...]] = ("q", "ask")  # the filters that have a best match

    q = ParsedFilter("Search", fields.search, is_single=True)
    ask = ParsedFilter("Closest to", fields.question, is_single=True)
    fulltext = ParsedFilter("Full text", fields.search, is_single=True)
    since = ParsedFilter("Since", fields.year, is_single=True)
    until = ParsedFilter("Until", fields.year, is_single=True)
    added_since = ParsedFilter("Added since", fields.day_or_moment, is_single=True)
    paper = ParsedFilter("Paper", fields.paper)
    cites = ParsedFilter("Cites", fields.paper)
    cited_by = ParsedFilter("Cited by", fields.paper)
    annotation = ParsedFilter("Annotation", option_of("annotation"))
    annotation_state = ParsedFilter("Annotation is", option_of("annotation_state"))
    annotated_by = ParsedFilter("Annotated by", option_of("annotated_by"))
    rating = ParsedFilter("Rating", option_of("rating"))
    note = ParsedFilter("Annotation says", fields.query, is_single=True)
    survey = ParsedFilter("Survey", option_of("survey"))
    filled = ParsedFilter("Filled in", option_of("filled"))

    def __init__(
        self,
        data: QueryDict | None = None,
        queryset: QuerySet | None = None,
        facet_index: FacetIndex | None = None,
        within: Chosen | None = None,
        viewer: Viewer = None,
        **options: Any,
    ) -> None:
        """`within` holds what a page is about, such as its benchmark, under names that begin with `and_`.

        Of private annotations, only the viewer's count.
        """
        super().__init__(QueryDict() if data is None else data, queryset, **options)
        self.within = within or {}
        self.viewer = viewer
        self.facet_index = facet_index or current_facet_index()
        self.team = TeamIndex.of(self.facet_index, viewer)
        for name, each in self._filters_of_columns():
            self.filters[name], each.parent = each, self

    def _filters_of_columns(self) -> Iterator[tuple[str, ParsedFilter]]:
        for name, column in self.team.columns.items():
            if column.options:
                yield name, ParsedFilter(column.name, option_of(name))
                yield NOT + name, ParsedFilter(f"{column.name}, not", option_of(name))
            elif column.kind == column.Kind.TEXT:
                yield name, ParsedFilter(f"{column.name}, contains", fields.query, is_single=True)
            else:
                for end, label in zip(filters_of(column), ("at least", "at most"), strict=True):
                    yield end, ParsedFilter(f"{column.name}, {label}", fields.number, is_single=True)

    @classmethod
    def get_filters(cls) -> dict[str, ParsedFilter]:
        own, of_claims = super().get_filters(), issubclass(cls.selection_class, ClaimSelection)
        specs = [spec for spec in FACETS.values() if of_claims or not spec.only_for_claims]
        of_facets = {spec.name: ParsedFilter(spec.label, parser_of(spec)) for spec in specs}
        filters = {"q": own["q"], "ask": own["ask"]} | of_facets | own
        for name, plain in list(filters.items()):
            spec = FACETS.get(name)
            if spec.can_exclude if spec else not plain.is_single and name not in _WITHOUT_EXCLUSION:
                filters[NOT + name] = ParsedFilter(f"{plain.label}, not", plain.parser)
            if spec and spec.can_require_each:
                filters[AND + name] = ParsedFilter(
                    f"{plain.label}, also", fields.name_of(spec.names) if spec.names else plain.parser
                )
        return filters | {"sort": ParsedFilter("Sort", one_of(list(getattr(cls, "orders", ()))), is_single=True)}

    @classmethod
    def of_query(cls, query_string: str, viewer: Viewer = None) -> Self:
        """Of a query string, or of a whole address. Raises InvalidFilter."""
        address, mark, rest = query_string.partition("?")
        is_address = "=" not in address and (mark or "/" in address)
        return cls(QueryDict(rest if is_address else query_string), viewer=viewer).checked()

    def checked(self) -> Self:
        """For a file or a program, where no remark on a page could say that a filter was ignored."""
        if unknown := self.unknown_names:
            known = ", ".join(name for name in self.filters if name == dimension_of(name))
            raise InvalidFilter(f'There is no filter "{unknown[0]}". The filters are {known}.')
        if self.problems:
            raise InvalidFilter(" ".join(self.problems.values()))
        return self

    def get_form_class(self) -> type[forms.Form]:
        in_use = {name: each.field for name, each in self.filters.items() if name in self.data}
        return type("FilterForm", (fields.FilterForm,), in_use)

    @cached_property
    def chosen(self) -> Chosen:
        """The valid values of the filters in use."""
        self.form.is_valid()
        return {name: value for name, value in self.form.cleaned_data.items() if value not in (None, [])}

    @cached_property
    def selection(self) -> Selection:
        return self.selection_class(self.facet_index, self._narrowed(self.chosen), self.team)

    @property
    def paper_ids(self) -> list[int]:
        """Those selected, or those that the selected rows belong to."""
        return np.unique(self.selection.table.parent[self.selection.ids]).tolist()

    @property
    def offered_orders(self) -> dict[str, str]:
        has_search = any(name in self.chosen for name in self.ranked_by)
        return {value: label for value, label in self.orders.items() if value != "best" or has_search}

    @property
    def order(self) -> str:
        return str(self.chosen.get("sort") or next(iter(self.offered_orders)))

    @property
    def problems(self) -> dict[str, str]:
        return {name: f"{self.filters[name].label}: {' '.join(errors)}" for name, errors in self.errors.items()}

    @property
    def unknown_names(self) -> list[str]:
        return sorted(self.data.keys() - self.filters.keys() - _NO_FILTERS)

    @cached_property
    def ordered(self) -> Ordered:
        return self.selection.ordered(self.order)

    def filter_queryset(self, queryset: QuerySet) -> QuerySet:
        """For django-filter's `qs`, which a script may expect: the same rows, unordered. No page or command uses it."""
        return queryset.filter(pk__in=among(self.selection.ids))

    def _narrowed(self, chosen: Chosen) -> Chosen:
        return chosen | {name: [*chosen.get(name, ()), *values] for name, values in self.within.items()}


class PaperFilter(CatalogFilter):
    selection: PaperSelection
    ranked_by = ("q", "ask", "fulltext")
    orders = {
        "best": "Best match",
        "newest": "Newest first",
        "oldest": "Oldest first",
        "title": "Title",
        "added": "Recently added",
        "score": "Review score",
    }

    class Meta:
        model = Paper
        fields: list[str] = []

    @classmethod
    def select(cls, query_string: str) -> list[int]:
        """Ids, in the order of their first import, or in that of the page if there is a question."""
        if not query_string:  # which needs no index
            return list(Paper.objects.order_by("pk").values_list("pk", flat=True))
        filterset = cls.of_query(query_string)
        return filterset.ordered[:] if "ask" in filterset.chosen else filterset.paper_ids


class ClaimFilter(CatalogFilter):
    selection: ClaimSelection
    selection_class = ClaimSelection
    orders = {
        "best": "Best match",
        "newest": "Newest first",
        "oldest": "Oldest first",
        "title": "Title of the paper",
        "doubtful": "Least certain first",
        "added": "Recently added",
    }

    min = ParsedFilter("At least", fields.number, is_single=True)
    max = ParsedFilter("At most", fields.number, is_single=True)

    class Meta:
        model = Claim
        fields: list[str] = []


class AnnotationFilter(CatalogFilter):
    selection: AnnotationSelection
    selection_class = AnnotationSelection
    orders = {"newest": "Newest first", "oldest": "Oldest first"}

    class Meta:
        model = Annotation
        fields: list[str] = []


class NameFilter(CatalogFilter):
    """A list of names. `q` searches those, and the other filters decide which papers count."""

    orders = {"papers": "Most papers", "name": "Name"}
    relation: ClassVar[str]  # between papers and these names

    q = ParsedFilter("Search", fields.query, is_single=True)

    @cached_property
    def selection(self) -> PaperSelection:
        return PaperSelection(
            self.facet_index,
            {name: value for name, value in self.chosen.items() if name not in ("q", "only")},
            self.team,
        )

    @cached_property
    def paper_counts(self) -> Tally:
        return self.selection.tally(self.relation)

    @cached_property
    def ordered(self) -> Ordered:
        names = self.facet_index.names[self._meta.model._meta.model_name]
        ids, size = names.alphabetical, names.size
        counts = np.zeros(size, np.int64)
        counts[self.paper_counts.values] = self.paper_counts.counts
        # A search alone also shows names that no paper has, so that a name which exists is never "not found".
        wanted = np.full(size, self.chosen.keys() - {"sort", "only"} == {"q"}) | (counts > 0)
        wanted[names.shared] &= counts[names.shared] > 0  # but not a bare name beside its namesakes
        if "only" in self.chosen:
            wanted &= mask_of(names.models, size) == (self.chosen["only"] == "models")
        if "q" in self.chosen:
            wanted &= search.names_matching(names, parse(self.chosen["q"]))
        return Ordered(ids[wanted[ids]], lambda ids, _: np.arange(len(ids)) if self.order == "name" else -counts[ids])

    def filter_queryset(self, queryset: QuerySet) -> QuerySet:
        return queryset.filter(pk__in=among(self.ordered.ids))


class BenchmarkFilter(NameFilter):
    relation = "benchmark"

    class Meta:
        model = Benchmark
        fields: list[str] = []


class TopicFilter(NameFilter):
    relation = "topic"

    class Meta:
        model = Topic
        fields: list[str] = []


class TagFilter(NameFilter):
    relation = "tag"

    class Meta:
        model = Tag
        fields: list[str] = []


class MethodFilter(NameFilter):
    relation = "method or baseline"

    only = ParsedFilter("Only", one_of(["methods", "models"]), is_single=True)

    class Meta:
        model = Method
        fields: list[str] = []
