"""The lists of papers and claims in the admin search as the pages do."""

from collections.abc import Sequence
from typing import Any, ClassVar

from django.contrib.admin.views.main import ORDER_VAR
from django.db.models import QuerySet
from django.http import HttpRequest

from catalog.admin.base import CatalogAdmin
from catalog.admin.request import admin_request
from catalog.index.facet_index import current_facet_index
from catalog.index.ids import among, mask_of
from catalog.queries.filtering.selection import Selection
from catalog.queries.searching import conditions


class IndexedAdmin(CatalogAdmin):
    selection_class: ClassVar[type[Selection]]
    unfiltered: ClassVar[dict[str, Any]] = {}  # what it takes for the selection to leave nothing out

    def search(self, request: HttpRequest, queryset: QuerySet, query: str) -> QuerySet:
        is_still_typing = "term" in request.GET and query[-1].isalnum()  # in an autocomplete field
        if is_still_typing and not conditions.refusal(f"{query}*"):
            query += "*"
        selection = self.selection_class(current_facet_index(), {"q": query, **self.unfiltered})
        ranking = selection.ordered("best")
        if queryset.query.has_filters():
            ranking = ranking.only(mask_of(queryset.order_by().values_list("pk", flat=True), selection.table.size))
        if ORDER_VAR not in request.GET:
            admin_request(request).ranking = ranking
        return queryset.filter(pk__in=among(ranking.ids))

    def ids_in_order(self, request: HttpRequest, queryset: QuerySet) -> QuerySet | Sequence[int]:
        return getattr(admin_request(request), "ranking", None) or super().ids_in_order(request, queryset)
