"""The page of a benchmark: its evidence, and then its papers."""

import re
from typing import Any

from django.core.paginator import Paginator

from catalog.models import PaperBenchmark
from catalog.queries.filtering.fields import AND
from catalog.queries.reports.benchmark_versions import other_versions
from catalog.queries.reports.evidence import Group, evidence_on
from catalog.queries.reports.leaderboard.board import Board
from catalog.queries.taxonomy.introducers import first_introducers
from catalog.web.addresses import address_of, with_query
from catalog.web.views import evidence
from catalog.web.views.exporting import DownloadLinks, offers
from catalog.web.views.leaderboard import BoardsOnPage
from catalog.web.views.lists import PaperList
from catalog.web.views.taxonomy import NamePage

_ROWS_OF_A_BOARD = 50


class BenchmarkPage(NamePage, PaperList):
    kind = dimension = "benchmark"
    own_view = "Evidence"
    template_name = "catalog/benchmark.html"

    def get_context_data(self, **context: Any) -> dict[str, Any]:
        user = self.request.user
        is_watched = user.is_authenticated and self.row.watches.filter(owner=user).exists()
        return super().get_context_data(**context) | {"is_watched": is_watched}

    def answer(self) -> dict[str, Any]:
        found = evidence_on(self.name.pk, self.filterset.selection)
        versions = other_versions(self.row)
        context: dict[str, Any] = {
            "evidence": found,
            "introduced_by": first_introducers(self.row.paper_links.filter(role=PaperBenchmark.Role.INTRODUCED)),
            "versions": versions,
            "elsewhere": [
                (name, count, with_query(address_of("benchmark", name.slug), self.address.pairs))
                for name, count in found.elsewhere
            ],
        }
        key = self.request.GET.get("group", "")
        group, board = found.group(key), found.board(key)
        chosen = group if board is None else board
        if found.groups or found.leaderboard:
            context["exports"] = self._evidence_exports(chosen) + (self.exports() if chosen is None else [])
        boards = found.leaderboard and BoardsOnPage(found.leaderboard, self.facet_index, self.address)
        if boards and board is not None:
            return context | self._one_board(boards, board) | {"one": True}
        if group:
            context |= self.paged(group.entries)
            return context | {
                "tables": evidence.tables([(group, list(context["page_obj"]))], self.address),
                "one": True,
            }
        context |= super().answer()
        if context["page_obj"].number == 1:
            context |= evidence.overview(found, self.address) | (boards.overview() if boards else {})
        return context

    def _one_board(self, boards: BoardsOnPage, board: Board) -> dict[str, Any]:
        if re.fullmatch("[0-9]{1,18}", item := self.request.GET.get("item", "")):
            return boards.with_all_sources(board, int(item))
        page = Paginator(board, _ROWS_OF_A_BOARD).get_page(self.request.GET.get("page"))
        return {"paginator": page.paginator, "page_obj": page} | boards.one(board, page)

    def _evidence_exports(self, group: Group | Board | None) -> list[DownloadLinks]:
        own = (AND + self.dimension, self.name.slug)  # last, which says whose evidence it is
        pairs = [*(pair for pair in self.address.others("sort") if pair != own), own]
        return offers("evidence", pairs if group is None else [*pairs, ("group", group.key)])
