"""The overview of any filter, and the front page, which is that of the whole catalog."""

import math
from collections.abc import Sequence
from typing import Any, NamedTuple

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse

from catalog.index.facet_specs import FACETS
from catalog.index.name_table import Name
from catalog.models import Annotation, SavedSearch, Status
from catalog.queries.filtering import facets
from catalog.queries.filtering.filtersets import PaperFilter
from catalog.queries.filtering.selection import ClaimSelection
from catalog.queries.reports.overview import Years, overview_of
from catalog.web.addresses import Pair
from catalog.web.news.pages import news_context
from catalog.web.rendering import list_rows
from catalog.web.views.filtered import FilteredPage
from catalog.web.writing import actor_of

_SHADES = 5
_LEAST_WHOLE = 20  # so that a year with one paper does not outshine all others
_LATEST_SHOWN = 5


class HeatMapCell(NamedTuple):
    text: str
    address: str
    shade: str = "0"


class OverviewPage(FilteredPage):
    filterset: PaperFilter
    view = "overview"
    can_be_sorted = False
    template_name = "catalog/overview.html"

    def answer(self) -> dict[str, Any]:
        overview = overview_of(self.filterset.selection)
        years = [(_condition(column), str(column)) for column in overview.years]
        benchmarks = [(("benchmark", name.slug), name.name) for name in overview.benchmarks]
        return {
            "by_year": self._heat_map(overview.by_year, years, list(overview.years.values())),
            "by_benchmark": self._heat_map(overview.by_benchmark, benchmarks),
            "topics": self._bars("topic", overview.topics),
            "benchmarks": self._bars("benchmark", overview.benchmarks),
            "baselines": self._bars("baseline", overview.baselines),
        }

    def _list_of(self, *conditions: Pair) -> str:
        return self.address.on("papers", *conditions)

    def _bars(self, name: str, counts: dict[Name, int]) -> list[list_rows.Bar]:
        return list_rows.bars(counts, [self._list_of((name, row.slug)) for row in counts])

    def _heat_map(
        self, counts: dict[Name, list[int]], columns: list[tuple[Pair, str]], totals: Sequence[int] = ()
    ) -> dict[str, Any]:
        """With totals, a cell is shaded by its share of its column."""
        wholes = [max(total, _LEAST_WHOLE) for total in totals] or [1] * len(columns)
        most = max((n / whole for line in counts.values() for n, whole in zip(line, wholes, strict=True)), default=0)

        def cell(count: int, at: int, *conditions: Pair) -> HeatMapCell:
            # By the square root, or one large count would leave all others pale.
            shade = math.ceil(_SHADES * math.sqrt(count / wholes[at] / most)) if conditions and count else 0
            return HeatMapCell(f"{count:,}", self._list_of(*conditions, columns[at][0]) if count else "", str(shade))

        return {
            "columns": [HeatMapCell(label, self._list_of(condition)) for condition, label in columns],
            "rows": [
                (
                    HeatMapCell(topic.name, self._list_of(("topic", topic.slug))),
                    [cell(count, at, ("topic", topic.slug)) for at, count in enumerate(line)],
                )
                for topic, line in counts.items()
            ],
            "totals": [cell(count, at) for at, count in enumerate(totals)],
        }


class Home(OverviewPage):
    template_name = "catalog/home.html"

    def get(self, request: HttpRequest, *args: Any, **options: Any) -> HttpResponse:
        if self.filterset.chosen or self.filterset.problems:
            return redirect(reverse("overview", query=request.GET))
        return super().get(request)

    def get_context_data(self, **context: Any) -> dict[str, Any]:
        news = news_context(actor_of(self.request)) if self.request.user.is_authenticated else {}
        return super().get_context_data(**context) | news

    def shown_facets(self) -> list[facets.Facet]:
        return []

    def answer(self) -> dict[str, Any]:
        claims = ClaimSelection(self.facet_index, {})
        return super().answer() | {
            "section": "",
            "claim_count": len(claims),
            "checked_count": claims.tally("status")[FACETS["status"].choices.index(Status.CONFIRMED)],
            "benchmark_count": len(self.filterset.selection.tally("benchmark")),
            "notes": Annotation.seen_by(self.request.user)
            .select_related("author", "paper")
            .order_by("-created_at")[:_LATEST_SHOWN],
            "searches": SavedSearch.objects.all()[:_LATEST_SHOWN],
        }


def _condition(column: Years) -> Pair:
    return ("year" if column.since else "until", str(column.until))
