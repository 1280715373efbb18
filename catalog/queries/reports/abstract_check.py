"""Whether a paper's own tables bear out the numbers of its abstract."""

from collections import defaultdict
from typing import Any, NamedTuple

from catalog.index.facet_index import known_metrics
from catalog.index.ids import among
from catalog.models import LIVE, Benchmark, Paper, Result
from catalog.queries.papers.tables import live_results
from catalog.queries.reports.abstract_matching import Match, Matcher, TableNumber

_FIELDS = ("table", "row", "column", "part", "value", "written", "unit", "system", "is_own", "is_ablation")


class CheckedNumber(NamedTuple):
    result: Result
    matches: list[Match]  # one, or one for each end of a range. None if we did not find it


def check_abstract(paper: Paper) -> list[CheckedNumber]:
    """In the abstract's order. Nothing for a paper without numbers in tables."""
    described = paper.tables.values_list("pk", "public_id", "number", "systems_are_columns", "kind")
    if not paper.text or paper.text.is_summary or not (tables := {pk: rest for pk, *rest in described}):
        return []
    results = Result.objects.filter(claim__paper=paper, claim__text=paper.text, claim__status__in=LIVE)
    results = results.select_related("claim").prefetch_related("benchmarks", "baselines")
    results = results.order_by("claim__start", "offset", "pk")
    if not results or not (numbers := _table_numbers(tables)):
        return []
    matcher = Matcher(numbers, known_metrics())
    return [CheckedNumber(each, matcher.find(each)) for each in results]


def _table_numbers(tables: dict[int, list[Any]]) -> list[TableNumber]:
    stored = live_results().filter(table__in=among(tables)).order_by()
    rows: list[Any] = list(stored.values_list(*_FIELDS, "method", "metric", "condition", "cited_key", "benchmark"))
    benchmarks = defaultdict(lambda: None, Benchmark.objects.in_bulk({row[-1] for row in rows} - {None}))
    places = {pk: place for place, pk in enumerate(tables)}
    rows.sort(key=lambda row: (places[row[0]], *row[1:4]))
    return [TableNumber._make([*tables[row[0]], *row[1:-1], benchmarks[row[-1]]]) for row in rows]
