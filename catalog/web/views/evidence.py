"""The evidence tables of a benchmark's page."""

from typing import Any

from django.utils.safestring import mark_safe

from catalog.queries.papers import prefetching
from catalog.queries.reports.evidence import EvidenceRow, Group
from catalog.web.addresses import ListAddress
from catalog.web.rendering import marks
from catalog.web.rendering.plots import plot_over_time

Shown = list[tuple[Group, list[EvidenceRow]]]

_ROWS_OF_A_GROUP = 8
_ROWS_OF_A_PAGE = 40


def first_rows(groups: list[Group]) -> tuple[Shown, list[Group]]:
    """What fits on the page, and the groups that do not."""
    rows_of_a_group = _ROWS_OF_A_PAGE if sum(len(g.entries) for g in groups) <= _ROWS_OF_A_PAGE else _ROWS_OF_A_GROUP
    shown: Shown = []
    for group in groups:
        if sum(len(entries) for _, entries in shown) >= _ROWS_OF_A_PAGE:
            break
        shown.append((group, group.entries[:rows_of_a_group]))
    return shown, groups[len(shown) :]


def links(groups: list[Group], address: ListAddress) -> list[tuple[Group, str]]:
    return [(group, _address_of(group, address)) for group in groups]


def tables(shown: Shown, address: ListAddress) -> list[dict[str, Any]]:
    results = prefetching.results_by_id([entry.pk for _, entries in shown for entry in entries])
    methods = prefetching.sole_methods(entry.paper for _, entries in shown for entry in entries)
    return [
        {
            "group": group,
            "address": _address_of(group, address),
            "plot": plot_over_time(group),
            "rows": [
                (
                    group.ranks.get(entry.value),
                    result,
                    result.system or methods.get(entry.paper),
                    mark_safe(marks.quote_html(result.claim, [result])),
                )
                for entry in entries
                if (result := results.get(entry.pk))
            ],
        }
        for group, entries in shown
    ]


def _address_of(group: Group, address: ListAddress) -> str:
    return address.changed(added=[("group", group.key)])
