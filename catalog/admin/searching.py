"""The lists of papers and claims in the admin search as the pages do."""

from typing import Any, ClassVar

from django.contrib.admin.views.main import ORDER_VAR
from django.db.models import IntegerField, QuerySet
from django.db.models.expressions import RawSQL
from django.http import HttpRequest

from catalog.admin.base import CatalogAdmin
from catalog.index.facts import current_facts
from catalog.index.ids import among
from catalog.queries.selection import Selection

_RANKED = 500  # the matches after these stand in the list's usual order


class IndexedAdmin(CatalogAdmin):
    selection_class: ClassVar[type[Selection]]
    unfiltered: ClassVar[dict[str, Any]] = {}  # what it takes for the selection to leave nothing out

    def search(self, request: HttpRequest, queryset: QuerySet, query: str) -> QuerySet:
        is_typed_ahead = "term" in request.GET
        if is_typed_ahead and query[-1].isalnum():
            query += "*"
        selection = self.selection_class(current_facts(), {"q": query, **self.unfiltered})
        found = queryset.filter(pk__in=among(selection.ids))
        if ORDER_VAR in request.GET or not (best := selection.ordered("best")[:_RANKED]):
            return found
        column = f"{self.opts.db_table}.id"
        places = " ".join(f"WHEN {pk:d} THEN {place}" for place, pk in enumerate(best))
        listed = ", ".join(map(str, best))
        rank = f"CASE WHEN {column} IN ({listed}) THEN CASE {column} {places} END ELSE {_RANKED} END"
        return found.order_by(RawSQL(rank, [], IntegerField()), "-pk")
