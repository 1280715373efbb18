"""The evidence tables of a benchmark's page."""

from typing import Any, NamedTuple

from django.utils.safestring import mark_safe

from catalog.models import Result
from catalog.queries.papers import prefetching
from catalog.queries.prepared import related
from catalog.queries.reports.evidence import Evidence, EvidenceRow, Group
from catalog.queries.reports.systems import System, introduced_methods, system_of
from catalog.web.addresses import ListAddress
from catalog.web.rendering import marks
from catalog.web.rendering.plots import plot_over_time

Shown = list[tuple[Group, list[EvidenceRow]]]

_ROWS_OF_A_GROUP = 8
_ROWS_OF_A_PAGE = 40
_ROWS_IN_SIGHT = 15  # of the main table, and of the changes


class Row(NamedTuple):
    rank: int | None
    result: Result
    system: System
    quote: str
    entry: EvidenceRow


def overview(found: Evidence, address: ListAddress) -> dict[str, Any]:
    """The main table and the changes, and the rest to fold away."""
    leading = [(group, group.entries[:_ROWS_IN_SIGHT]) for group in (found.main, found.changes) if group]
    rest, others = first_rows(found.rest)
    shown = tables([*leading, *rest], address)
    return {
        "tables": shown[: len(leading)],
        "folded": shown[len(leading) :],
        "more": links(others, address),
        "folded_count": sum(len(group.entries) for group in found.rest),
    }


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
    methods = introduced_methods(entry.paper for _, entries in shown for entry in entries)

    def row(group: Group, entry: EvidenceRow) -> Row:
        result = results[entry.pk]
        system = system_of(result, result.claim.quote, methods[entry.paper])
        quote = mark_safe(marks.quote_html(result.claim, [result]))
        return Row(group.ranks.get(entry.value), result, system, quote, entry)

    def table(group: Group, rows: list[Row]) -> dict[str, Any]:
        return {
            "group": group,
            "address": _address_of(group, address),
            "plot": plot_over_time(group),
            "rows": rows,
            "has_baselines": any(related(each.result, "baselines") for each in rows),
            "has_assumptions": any(each.system.is_assumed or each.entry.metric_is_assumed for each in rows),
        }

    return [table(group, [row(group, each) for each in entries if each.pk in results]) for group, entries in shown]


def _address_of(group: Group, address: ListAddress) -> str:
    return address.changed(added=[("group", group.key)])
