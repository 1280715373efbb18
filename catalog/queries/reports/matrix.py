"""Some papers side by side: a column for each, and a row for each thing to compare."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import chain, repeat
from typing import Any

from django.db.models import Prefetch
from django.utils.functional import cached_property

from catalog.models import Annotation, Benchmark, Comparison, Paper, PaperBenchmark, Result, Viewer
from catalog.models import Column as OwnColumn
from catalog.queries.filtering.filtersets import CatalogFilter
from catalog.queries.papers import prefetching
from catalog.queries.reports.leaderboard.main_results import TableScores, table_scores

MAX_PAPERS = 12


@dataclass(frozen=True, slots=True)
class PaperColumn:
    paper: Any  # as loading.with_filing gives it
    other_results: list[Result]  # for which no benchmark was found
    comparisons: list[Comparison]
    pooled_results: list[Result] = field(default_factory=list)  # each on several benchmarks, as an average is


@dataclass(frozen=True, slots=True)
class BenchmarkRow:
    benchmark: Benchmark
    cells: list[tuple[PaperBenchmark | None, list[Result]]]
    from_tables: list[list[TableScores]] = field(default_factory=list)  # for each paper

    @property
    def whole_cells(self) -> list[tuple[PaperBenchmark | None, list[Result], list[TableScores]]]:
        return [(*cell, own) for cell, own in zip(self.cells, chain(self.from_tables, repeat([])), strict=False)]


@dataclass(frozen=True)
class Matrix:
    columns: list[PaperColumn]
    benchmarks: list[BenchmarkRow]  # those that most of the papers share come first
    links_in_tables: set[int] = field(default_factory=set)  # the ids of links to benchmarks that a table has numbers on

    @cached_property
    def pooled_links(self) -> set[int]:
        """The ids of the papers' links to those benchmarks that one of their pooled numbers covers."""
        return {
            link.pk
            for column in self.columns
            for link in column.paper.live_benchmarks
            if any(link.benchmark in result.benchmarks.all() for result in column.pooled_results)
        }

    @property
    def own_columns(self) -> list[tuple[OwnColumn, list[str]]]:
        values = [{cell.column_id: cell.value for cell in column.paper.cells.all()} for column in self.columns]
        return [(own, [each.get(own.pk, "") for each in values]) for own in OwnColumn.objects.all()]


def compared_papers(filterset: CatalogFilter) -> Sequence[int]:
    """Those that are named, in their order, or else all that a filter leaves."""
    if named := filterset.chosen.get("paper"):
        return [paper.pk for paper in named if paper.pk in filterset.selection.ids]
    return filterset.ordered if filterset.chosen.keys() - {"sort"} else []


def matrix_of(paper_ids: Sequence[int], viewer: Viewer) -> Matrix:
    annotations = Prefetch("annotations", Annotation.seen_by(viewer).select_related("author"))
    papers: list[Any] = prefetching.in_order(
        prefetching.with_tagging(Paper.objects.prefetch_related(annotations, "cells")), paper_ids
    )
    results = [[result for claim in paper.live_claims for result in claim.results.all()] for paper in papers]
    links = [{link.benchmark: link for link in paper.live_benchmarks} for paper in papers]
    users = Counter(
        benchmark
        for linked, own in zip(links, results, strict=True)
        for benchmark in {*linked, *(benchmark for result in own for benchmark in result.benchmarks.all())}
    )
    from_tables = table_scores(papers, users)
    return Matrix(
        [
            PaperColumn(
                paper,
                [result for result in own if not result.benchmarks.all()],
                _comparisons(paper),
                [result for result in own if len(result.benchmarks.all()) > 1],
            )
            for paper, own in zip(papers, results, strict=True)
        ],
        [
            BenchmarkRow(
                benchmark,
                [
                    (linked.get(benchmark), [result for result in own if list(result.benchmarks.all()) == [benchmark]])
                    for linked, own in zip(links, results, strict=True)
                ],
                [from_tables.get((paper.pk, benchmark.pk), []) for paper in papers],
            )
            for benchmark in sorted(users, key=lambda benchmark: (-users[benchmark], benchmark.key))
        ],
        {link.pk for own in links for link in own.values() if (link.paper_id, link.benchmark_id) in from_tables},
    )


def _comparisons(paper: Any) -> list[Comparison]:
    every = (comparison for claim in paper.live_claims for comparison in claim.comparisons.all())
    return list({(comparison.method_id, comparison.outcome): comparison for comparison in every}.values())
