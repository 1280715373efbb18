"""The numbers of all papers' tables, as one list."""

from collections.abc import Sequence
from typing import Any

from django.db.models import Q, QuerySet
from drf_spectacular.utils import extend_schema
from msgspec import to_builtins
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from catalog.api.base import Pagination, filters_in
from catalog.api.field_choice import ChoiceOfFields
from catalog.api.table_serializers import TableResultSerializer
from catalog.index.ids import among
from catalog.index.journal import read_snapshot
from catalog.models import LIVE, Benchmark, Method, PaperTable, TableResult
from catalog.models.tables import cell_url
from catalog.queries.filtering.filtersets import PaperFilter
from catalog.queries.papers.citation_keys import paper_known_as
from catalog.queries.papers.table_entries import result_entries
from catalog.queries.papers.tables import live_results
from catalog.text.names import name_key

_OF_THE_TABLE = {"id": "table__public_id", **{name: f"table__{name}" for name in ("number", "page", "kind", "status")}}
_OF_THE_PAPER = {
    "id": "table__paper__public_id",
    "venue": "table__paper__venue__name",
    **{name: f"table__paper__{name}" for name in ("title", "title_is_provisional", "year")},
}
_IS_ABLATION = Q(is_ablation=True) | Q(table__kind=PaperTable.Kind.ABLATION)


class _Values(serializers.ListField):
    """Its refusal gives the cause, and not the place in the list."""

    def run_child_validation(self, data: Any) -> list[Any]:
        return list(map(self.child.run_validation, data))


def _any_of(help_text: str) -> _Values:
    return _Values(child=serializers.CharField(), max_length=50, required=False, help_text=help_text)


class TableResultFilters(serializers.Serializer):
    paper = _any_of("An id or a citation key.")
    table = _any_of("An id.")
    benchmark = _any_of("That of the number, by its slug or name.")
    method = _any_of("That of the number's system, by its slug or name.")
    system = _any_of("As the table calls it, whatever the case and punctuation.")
    metric = _any_of("Whatever the case.")
    own = serializers.ChoiceField(["yes", "no"], required=False, help_text="Of the paper's own method.")
    ablation = serializers.ChoiceField(["yes", "no"], required=False)
    status = serializers.ChoiceField([status.value for status in LIVE], required=False, help_text="Of the table.")

    def validate_paper(self, keys: list[str]) -> list[Any]:
        return _found(paper_known_as, keys, "paper")

    def validate_benchmark(self, names: list[str]) -> list[Any]:
        return _found(Benchmark.named, names, "benchmark")

    def validate_method(self, names: list[str]) -> list[Any]:
        return _found(Method.named, names, "method")

    def applied_to(self, results: QuerySet[TableResult]) -> QuerySet[TableResult]:
        given = self.validated_data
        paths = {"paper": "table__paper", "table": "table__public_id", "benchmark": "benchmark", "method": "method"}
        conditions = [Q(**{f"{path}__in": given[name]}) for name, path in paths.items() if name in given]
        if "system" in given:
            conditions.append(Q(system_key__in=list(map(name_key, given["system"]))))
        if "metric" in given:
            conditions.append(Q(*(Q(metric__iexact=metric) for metric in given["metric"]), _connector=Q.OR))
        if "status" in given:
            conditions.append(Q(table__status=given["status"]))
        for name, condition in (("own", Q(is_own=True)), ("ablation", _IS_ABLATION)):
            if name in given:
                conditions.append(condition if given[name] == "yes" else ~condition)
        return results.filter(*conditions)


class TableResults(ChoiceOfFields):
    own_filters = TableResultFilters
    list_filter = PaperFilter  # for whatever else is asked
    serializer_class = TableResultSerializer
    pagination_class = Pagination

    @extend_schema(
        summary="Filter the numbers of papers' tables",
        description="Never rejected ones. The other filters are those of papers, and choose whose tables count.",
    )
    def list(self, request: Request) -> Response:
        filters = self.own_filters(data=request.query_params)
        filters.is_valid(raise_exception=True)
        results = filters.applied_to(live_results())
        if of_papers := filters_in(request, *filters.fields):
            papers = self.list_filter(of_papers, viewer=request.user).checked().paper_ids
            results = results.filter(table__paper__in=among(papers))
        with read_snapshot():
            ids = self.paginate_queryset(results.order_by("pk").values_list("pk", flat=True)) or []
            return self.get_paginated_response(self.get_serializer(self._load(ids), many=True).data)

    def _load(self, ids: Sequence[int]) -> Sequence[dict[str, Any]]:
        results, shown = TableResult.objects.filter(pk__in=among(ids)).order_by("pk"), []
        for entry, *values in result_entries(results, *_OF_THE_TABLE.values(), *_OF_THE_PAPER.values()):
            table = dict(zip(_OF_THE_TABLE, values, strict=False))
            paper = dict(zip(_OF_THE_PAPER, values[len(table) :], strict=True))
            url = self.request.build_absolute_uri(cell_url(table["id"], entry.row, entry.column))
            shown.append(to_builtins(entry) | {"url": url, "table": table, "paper": paper})
        return shown


def _found(find: Any, names: list[str], kind: str) -> list[Any]:
    rows = {name: find(name) for name in names}
    if unknown := [name for name, row in rows.items() if not row]:
        raise serializers.ValidationError(f"There is no {kind} “{unknown[0]}”.")
    return list(rows.values())
