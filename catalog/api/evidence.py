"""What the pages of a benchmark and of a method show, with their filters."""

from collections.abc import Sequence
from typing import Any, ClassVar

from django.http import Http404
from django.shortcuts import get_object_or_404
from drf_spectacular.utils import extend_schema, extend_schema_serializer
from rest_framework import serializers as s
from rest_framework.request import Request
from rest_framework.response import Response

from catalog.api import evidence_serializers as shapes
from catalog.api.base import Pagination, filters_in
from catalog.api.claims import loaded_claims
from catalog.api.field_choice import ChoiceOfFields
from catalog.index.facet_index import current_facet_index
from catalog.index.name_table import Name
from catalog.models import Benchmark, Method, Status
from catalog.queries.filtering.fields import AND
from catalog.queries.filtering.filtersets import CatalogFilter, ClaimFilter, PaperFilter
from catalog.queries.papers.prefetching import in_order
from catalog.queries.reports.evidence import evidence_on
from catalog.queries.reports.evidence_entries import EvidenceTable, row_entries, table_called, table_entry, tables_of
from catalog.queries.reports.leaderboard.of_a_method import MethodScores

_PAGE: Any = extend_schema_serializer(many=False)(shapes.EvidencePageSerializer)


class GroupFilter(s.Serializer):
    group = s.CharField(required=False, help_text="The key of one table, as in `groups` or the page's address.")


class _OfName(ChoiceOfFields):
    kind: ClassVar[str]
    list_filter: ClassVar[type[CatalogFilter]] = PaperFilter
    lookup_field = "slug"
    pagination_class = Pagination

    def narrowed(self, dimension: str = "") -> tuple[Name, Any]:
        """The name in the address, and the filters. With `dimension`, they keep within that name."""
        facet_index = current_facet_index()
        if not (name := facet_index.names[self.kind].named(self.kwargs["slug"])):
            raise Http404
        within = {AND + dimension: [name]} if dimension else None
        filterset = self.list_filter(filters_in(self.request), None, facet_index, within, self.request.user)
        return name, filterset.checked()

    def rows_of(self, tables: Sequence[EvidenceTable]) -> Response:
        places: Any = [(table, place) for table in tables for place in table.places]
        rows = row_entries(self.paginate_queryset(places) or [])
        response = self.get_paginated_response(self.get_serializer(rows, many=True).data)
        groups: Any = list(map(table_entry, tables))
        context = self.get_serializer_context()
        response.data["groups"] = shapes.EvidenceGroupSerializer(groups, many=True, context=context).data
        return response


class BenchmarkEvidence(_OfName):
    kind = "benchmark"
    own_filters = GroupFilter
    serializer_class = shapes.EvidenceRowSerializer

    @extend_schema(
        summary="A benchmark's leaderboard",
        description="The rows of its page, table by table. The filters choose whose numbers count.",
        responses=_PAGE,
    )
    def list(self, request: Request, slug: str) -> Response:
        name, filterset = self.narrowed("benchmark")
        found = evidence_on(name.pk, filterset.selection)
        if key := request.query_params.get("group"):
            return self.rows_of([EvidenceTable.whole(name.slug, table_called(found, key))])
        return self.rows_of(tables_of(name.slug, found))


class MethodEvidence(_OfName):
    kind = "method"
    serializer_class = shapes.EvidenceRowSerializer

    @extend_schema(
        summary="A method's rows on the leaderboards",
        description="With their ranks there. `benchmark` chooses the leaderboards.",
        responses=_PAGE,
    )
    def list(self, request: Request, slug: str) -> Response:
        name, filterset = self.narrowed()
        scores = MethodScores(filterset.facet_index, get_object_or_404(Method, pk=name.pk), filterset.selection.mask)
        named = [each.pk for key in ("benchmark", f"{AND}benchmark") for each in filterset.chosen.get(key, ())]
        benchmarks = in_order(Benchmark.objects.all(), [pk for pk in scores.benchmarks() if pk in named or not named])
        return self.rows_of([EvidenceTable(each.slug, *on) for each in benchmarks for on in scores.on(each)])


class Comparisons(_OfName):
    kind = "method"
    list_filter = ClaimFilter
    serializer_class = shapes.ComparisonSerializer

    @extend_schema(summary="The claims that compare with a method", description="It takes the filters of claims.")
    def list(self, request: Request, slug: str) -> Response:
        name, filterset = self.narrowed("baseline")
        claims = loaded_claims(request, self.paginate_queryset(filterset.ordered) or [], with_evidence=True)
        for claim in claims:
            outcomes = (each["outcome"] for each in claim["compared_with"] if each["slug"] == name.slug)
            claim["outcome"] = next(outcomes, shapes.UNSTATED)
            claim["is_checked"] = claim["status"] == Status.CONFIRMED
        return self.get_paginated_response(self.get_serializer(claims, many=True).data)
