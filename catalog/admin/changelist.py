"""Paging through a large list in the admin."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from django.db.models import QuerySet
from django.http import HttpRequest
from unfold.views import ChangeList

from catalog.queries.papers.prefetching import in_order


@dataclass(frozen=True, slots=True)
class RowsById:
    """For a paginator. With the ids first, the database need not join and sort whole rows only to drop most."""

    ids: QuerySet | Sequence[int]
    rows: QuerySet

    def count(self) -> int:
        return self.ids.count() if isinstance(self.ids, QuerySet) else len(self.ids)

    def __getitem__(self, places: slice) -> list[Any]:
        return in_order(self.rows.order_by(), list(self.ids[places]))


class PagedChangeList(ChangeList):
    """Django passes the paginator by when all rows fit on one page, which would lose a search's ranking."""

    def get_results(self, request: HttpRequest) -> None:
        super().get_results(request)
        if not self.multi_page or (self.show_all and self.can_show_all):
            self.result_list = self.paginator.object_list[: self.result_count]
