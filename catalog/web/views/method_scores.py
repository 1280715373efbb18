"""The numbers from tables on a method's page."""

from typing import Any

from catalog.index.facet_index import FacetIndex
from catalog.models import Benchmark, Method
from catalog.queries.filtering.fields import dimension_of
from catalog.queries.filtering.filtersets import PaperFilter
from catalog.queries.filtering.selection import PaperSelection
from catalog.queries.filtering.team_index import is_of_the_team
from catalog.queries.papers.prefetching import in_order
from catalog.queries.reports.leaderboard.of_a_method import MethodScores, Standing
from catalog.web.addresses import ListAddress, address_of, with_query
from catalog.web.rendering.board_rows import SOURCES_SHOWN, shown_rows

_BENCHMARKS_SHOWN = 4
_BENCHMARKS_OFFERED = 60
_IN_SIGHT = (2, 6)  # boards of a benchmark, and rows of each
_OF_ONE_BENCHMARK = (12, 25)


def scores_of(method: Method, facet_index: FacetIndex, address: ListAddress, only: str) -> dict[str, Any]:
    """`only` is the slug of a benchmark, or empty. Filters that only claims can meet leave no numbers."""
    filterset = address.filterset
    chosen = {name: value for name, value in filterset.chosen.items() if name != "sort"}
    if any(name not in PaperFilter.base_filters and not is_of_the_team(name) for name in chosen):
        return {}
    scores = MethodScores(facet_index, method, PaperSelection(facet_index, chosen, filterset.team).mask)
    names = facet_index.names["benchmark"]
    named = [each.pk for name in ("benchmark", "and_benchmark") for each in chosen.get(name, ())]
    ids = [pk for pk in scores.benchmarks() if pk in names.rows and (pk in named or not named)]
    one = [name.pk] if (name := names.named(only)) and name.pk in ids else []
    most_boards, most_rows = _OF_ONE_BENCHMARK if one or len(ids) == 1 else _IN_SIGHT
    pairs = [pair for pair in address.others("sort") if dimension_of(pair[0]) != "benchmark"]

    def table(benchmark: Benchmark, standing: Standing) -> dict[str, Any]:
        board, places = standing
        link = with_query(address_of("benchmark", benchmark.slug), [*pairs, ("group", board.key)])
        rows = shown_rows([(board[place], link) for place in places[:most_rows]], facet_index, SOURCES_SHOWN)
        return {
            "benchmark": benchmark,
            "board": board,
            "address": link,
            "rows": rows,
            "headers": [(column, "") for column in board.columns],
            "has_spread": any(row.has_spread for row in rows),
            "left_out": len(places) - len(rows),
        }

    shown = in_order(Benchmark.objects.all(), one or ids[:_BENCHMARKS_SHOWN])
    standings = [(benchmark, scores.on(benchmark)) for benchmark in shown]
    empty = {benchmark.pk for benchmark, found in standings if not found}
    offered = [names.rows[pk] for pk in ids[:_BENCHMARKS_OFFERED] if pk not in empty]
    return {
        "boards": [table(benchmark, each) for benchmark, found in standings for each in found[:most_boards]],
        "scored_on": [
            (each.name, address.changed(added=[("group", each.slug)]), each.pk in one)
            for each in offered * (len(offered) > 1)
        ],
    }
