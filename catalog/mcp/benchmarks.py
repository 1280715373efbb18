"""The tool for a benchmark's evidence. Its docstring is what an assistant reads."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Annotated

from django.urls import reverse
from pydantic import Field

from catalog.index.facet_index import current_facet_index
from catalog.index.metrics import Metrics
from catalog.mcp import boards, lookups
from catalog.mcp.answers import Answer, Limit, Offset, Refusal, Text, link, paging, shortened
from catalog.mcp.facts import Sources
from catalog.mcp.lookups import Filters
from catalog.models import Benchmark
from catalog.queries.filtering.fields import AND
from catalog.queries.filtering.filtersets import PaperFilter
from catalog.queries.reports.benchmark_versions import other_versions
from catalog.queries.reports.evidence import Evidence, Group, evidence_on
from catalog.queries.reports.evidence_entries import EvidenceTable
from catalog.queries.reports.leaderboard.board import Board
from catalog.text.names import words

Tables = list[Board | Group]

_ROWS_OF_A_FURTHER_GROUP = 2
_SAME_SPLIT = {"validation": "dev", "valid": "dev", "val": "dev", "development": "dev"}
_FILLERS = {"on", "the", "set", "split"}
_GROUPS_OFFERED, _SETTINGS_OFFERED, _VERSIONS_OFFERED = 12, 8, 12


def benchmark_evidence(
    benchmark: Annotated[Text, Field(description="Its name or slug.")],
    group: Annotated[
        Text | None,
        Field(description='A `group` of an earlier answer, or words of a metric and split, such as "F1 test".'),
    ] = None,
    filters: Filters = None,
    limit: Limit = 8,
    offset: Offset = 0,
) -> Answer:
    """The leaderboard of a benchmark, from the tables and abstracts of the catalog's papers. Numbers come in groups
    of one metric and split: never compare across groups, and within one mind each row's `setting`. Without `group`
    it gives the main groups and names the others; to page, give the `group`. `own` says that the system's authors
    report the number, and `papers_report` gives the range where papers disagree."""
    facet_index, sources = current_facet_index(), Sources()
    name = lookups.name_called(facet_index, "benchmark", benchmark)
    filterset = lookups.filterset_of(PaperFilter, filters, facet_index=facet_index, within={AND + "benchmark": [name]})
    row, evidence = Benchmark.objects.get(pk=name.pk), evidence_on(name.pk, filterset.selection)
    main, others = _chosen(evidence, group, facet_index.metrics)
    pages = [(offset, limit), *[(0, min(limit, _ROWS_OF_A_FURTHER_GROUP))] * (len(main) - 1) * (not offset)]
    shown = [_shown(each, *page, sources) for each, page in zip(main, pages, strict=False)]
    for each in shown:
        query = dict(filterset.data.lists()) | {"group": each["group"]}
        each["url"] = link(reverse("benchmark", args=[name.slug], query=query))
    remarks = lookups.filter_remarks(filterset)
    remarks += [f"{count:,} scores are ranked on {other} instead." for other, count in evidence.elsewhere]
    remarks.append(
        boards.ONLY_THIS_CATALOG
        if shown
        else "We found no number on it in these papers, which does not show that they give none."
    )
    return {
        "benchmark": lookups.described("benchmark", name),
        "same_name": lookups.namesakes_of(facet_index, "benchmark", name),
        "introduced_by": lookups.introducers(row, sources),
        "other_versions": [each.label for each in other_versions(row)[:_VERSIONS_OFFERED]],
        "paper_counts": {"all": len(filterset.selection), "with_number": evidence.with_number},
        "remarks": remarks,
        "groups": shown,
        "other_groups": [_offer(each) for each in others[:_GROUPS_OFFERED]],
        "more_groups": len(others[_GROUPS_OFFERED:]) or None,
        "papers": sources.papers,
    }


def _chosen(evidence: Evidence, wanted: str | None, metrics: Metrics) -> tuple[Tables, Tables]:
    """Those to show, and those to offer."""
    leaderboard = evidence.leaderboard
    all_boards = [board if len(board) else board.ablations for board in leaderboard.boards] if leaderboard else []
    of_claims = [group for group in (evidence.main, evidence.changes, *evidence.rest) if group]
    every: Tables = [*all_boards, *of_claims]
    if not wanted:
        main: Tables = [*leaderboard.main] if leaderboard and leaderboard.main else every[:1]
        return main, [each for each in every if not any(each is one for one in main)]
    if (board := evidence.board(wanted)) is not None:
        return [board if len(board) else board.ablations], []
    if group := evidence.group(wanted):
        return [group], []
    # A board can be ranked by each of its metrics.
    rankings = [replace(board, leading=column) for board in all_boards for column in board.columns]
    asked = [_SAME_SPLIT.get(word, word) for word in words(wanted) if word not in _FILLERS]

    def unmet(table: Board | Group) -> int:
        own = set(words(table.heading if isinstance(table, Group) else f"{table.leading.measure} {table.split}"))
        return sum(word not in own and not own.issuperset(words(metrics.name(word)) or [word]) for word in asked)

    nearest: Tables = [*rankings, *of_claims]
    nearest.sort(key=unmet)
    if not (fitting := [each for each in nearest if asked and not unmet(each)]):
        offered = "; ".join(f"{each.key} ({each.heading})" for each in nearest[:_GROUPS_OFFERED]) or "none"
        raise Refusal(f"No group of numbers fits “{shortened(wanted, 80)}”. The nearest: {offered}.")
    return fitting[:1], fitting[1:]


def _places(table: Board | Group) -> Sequence[int]:
    return EvidenceTable.whole("", table).places


def _offer(table: Board | Group) -> Answer:
    return {"group": table.key, "heading": table.heading, "rows": len(_places(table))}


def _shown(table: Board | Group, offset: int, limit: int, sources: Sources) -> Answer:
    places = _places(table)
    shown = boards.heading(table) | paging(places, offset, limit)
    shown["rows"] = boards.rows(table, places[offset : offset + limit], sources)
    if isinstance(table, Board) and not table.setting:
        settings = list(table.settings.items())[:_SETTINGS_OFFERED]
        sizes = {replace(table, setting=key).key: count for key, (_, count) in settings if table.is_common(key)}
        shown["groups_by_setting"] = sizes | {table.ablations.key: len(table.ablations) or None}
    return shown
