"""The tool for a benchmark's evidence. Its docstring is what an assistant reads."""

from dataclasses import replace
from typing import Annotated

from django.urls import reverse
from pydantic import Field

from catalog.index.facet_index import current_facet_index
from catalog.mcp import boards, finding
from catalog.mcp.answers import Answer, Limit, Offset, Refusal, Text, link, paging, shortened
from catalog.mcp.facts import Sources
from catalog.mcp.finding import Filters
from catalog.models import Benchmark
from catalog.queries.filtering.fields import AND
from catalog.queries.filtering.filtersets import PaperFilter
from catalog.queries.reports.benchmark_versions import other_versions
from catalog.queries.reports.evidence import Evidence, Group, evidence_on
from catalog.queries.reports.leaderboard.board import Board
from catalog.text.names import words

_ROWS_OF_A_FURTHER_GROUP = 3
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
    it gives the main groups and names the others. `own` says that the system's authors report the number, and
    `papers_report` gives the range where papers disagree."""
    facet_index, sources = current_facet_index(), Sources()
    name = finding.name_called(facet_index, "benchmark", benchmark)
    filterset = finding.filterset_of(PaperFilter, filters, facet_index=facet_index, within={AND + "benchmark": [name]})
    row, evidence = Benchmark.objects.get(pk=name.pk), evidence_on(name.pk, filterset.selection)
    main, others = _chosen(evidence, group)
    pages = [(offset, limit), *[(0, min(limit, _ROWS_OF_A_FURTHER_GROUP))] * (len(main) - 1) * (not offset)]
    shown = [_shown(each, *page, sources) for each, page in zip(main, pages, strict=False)]
    for each in shown:
        query = [
            *((key, value) for key, values in filterset.data.lists() for value in values),
            ("group", each["group"]),
        ]
        each["url"] = link(reverse("benchmark", args=[name.slug], query=query))
    remarks = finding.filter_remarks(filterset)
    remarks += [f"{count:,} scores are ranked on {other} instead." for other, count in evidence.elsewhere]
    remarks.append(
        "Ranks are among this catalog's papers only, and settings can differ."
        if shown
        else "We found no number on it in these papers, which does not show that they give none."
    )
    return {
        "benchmark": finding.described("benchmark", name),
        "same_name": finding.namesakes_of(facet_index, "benchmark", name),
        "introduced_by": finding.introducers(row, sources),
        "other_versions": [each.label for each in other_versions(row)[:_VERSIONS_OFFERED]],
        "paper_counts": {"all": len(filterset.selection), "with_number": evidence.with_number},
        "remarks": remarks,
        "groups": shown,
        "other_groups": [_offer(each) for each in others[:_GROUPS_OFFERED]],
        "more_groups": len(others[_GROUPS_OFFERED:]) or None,
        "papers": sources.papers,
    }


def _chosen(evidence: Evidence, wanted: str | None) -> tuple[list[Board | Group], list[Board | Group]]:
    """Those to show, and those to offer."""
    leaderboard = evidence.leaderboard
    all_boards = [board if len(board) else board.ablations for board in leaderboard.boards] if leaderboard else []
    of_claims = [group for group in (evidence.main, evidence.changes, *evidence.rest) if group]
    every: list[Board | Group] = [*all_boards, *of_claims]
    if not wanted:
        main: list[Board | Group] = [*leaderboard.main] if leaderboard and leaderboard.main else every[:1]
        return main, [each for each in every if not any(each is one for one in main)]
    if (board := evidence.board(wanted)) is not None:
        return [board if len(board) else board.ablations], []
    if group := evidence.group(wanted):
        return [group], []
    # A board can be ranked by each of its metrics.
    rankings = [replace(board, leading=column) for board in all_boards for column in board.columns]
    asked = set(words(wanted))
    fitting: list[Board | Group] = [
        *(each for each in rankings if asked <= set(words(f"{each.leading.measure} {each.split} on"))),
        *(each for each in of_claims if asked <= set(words(each.heading))),
    ]
    if not fitting:
        offered = "; ".join(f"{each.key} ({each.heading})" for each in every[:_GROUPS_OFFERED]) or "none"
        raise Refusal(f"No group of numbers fits “{shortened(wanted, 80)}”. Some that there are: {offered}.")
    return fitting[:1], fitting[1:]


def _offer(group: Board | Group) -> Answer:
    return {
        "group": group.key,
        "heading": group.heading,
        "rows": len(group if isinstance(group, Board) else group.entries),
    }


def _shown(group: Board | Group, offset: int, limit: int, sources: Sources) -> Answer:
    if isinstance(group, Group):
        return {
            "group": group.key,
            "heading": group.heading,
            "order": group.explanation,
            **paging(group.entries, offset, limit),
            "rows": boards.group_rows(group, group.entries[offset : offset + limit], sources),
        }
    whole = replace(group, setting="")
    settings = [(key, count) for key, (_, count) in list(whole.settings.items())[:_SETTINGS_OFFERED]]
    narrower = {f"{whole.key}~{key}": count for key, count in settings if whole.is_common(key)}
    return {
        **boards.board_heading(group),
        **paging(group, offset, limit),
        "rows": boards.board_rows(group, range(len(group))[offset : offset + limit], sources),
        "groups_by_setting": {} if group.setting else narrower | {whole.ablations.key: len(whole.ablations) or None},
    }
