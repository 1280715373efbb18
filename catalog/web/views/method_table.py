"""The page on which a list becomes one table. All its choices are in its address, so a saved search keeps them."""

from typing import Any
from urllib.parse import urlencode

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from catalog.formats.writing.method_table.content import REPORTED, MethodRow
from catalog.models import Paper
from catalog.queries.filtering.filtersets import InvalidFilter
from catalog.queries.reports.method_table import filterset as table_filters
from catalog.queries.reports.method_table.building import BuiltTable, build
from catalog.queries.reports.method_table.filterset import LAYOUT, METHOD, TableFilter
from catalog.web.addresses import ListAddress, path_of, with_query
from catalog.web.team.new_column import column_offer
from catalog.web.views.exporting import offers

_KINDS = {
    "Benchmarks": ("benchmark",),
    "Baselines": ("baseline",),
    "Our columns": ("ours",),
    "Papers": ("venue", "year"),
}
_OFFERS_UNFOLDED = 6


def table_address(list_address: ListAddress, of_claims: bool) -> str:
    """The filters of a list of claims mean something else for papers, so they go along as one."""
    pairs = list_address.spelled_out()
    if of_claims:
        return with_query(path_of("table"), [("claims", with_query("", pairs).removeprefix("?"))] if pairs else [])
    return with_query(path_of("table"), [*pairs, *(pair for pair in list_address.pairs if pair[0] == "sort")])


@require_safe
def table_page(request: HttpRequest) -> HttpResponse:
    filterset = TableFilter(request.GET, viewer=request.user)
    address = ListAddress(request.path, filterset)
    context: dict[str, Any] = {"section": "papers", "filter": filterset, "address": address}
    if not filterset.problems:
        context |= {"the_list": _address_of_list(address), "unknown_filters": filterset.unknown_names}
        try:
            context |= _answer(build(filterset), address)
        except InvalidFilter as error:
            context["refusal"] = str(error)
    return render(request, "catalog/method_table.html", context)


def _address_of_list(address: ListAddress) -> str:
    if claims := address.filterset.chosen.get("claims"):
        return with_query(path_of("claims"), ListAddress("", claims.filterset).pairs)
    return with_query(path_of("papers"), address.others(*LAYOUT))


def _answer(built: BuiltTable, address: ListAddress) -> dict[str, Any]:
    papers, chosen = built.sources.papers, address.filterset.chosen
    # Every link names the columns, so that a table does not change them by itself once it is saved or edited.
    columns = [("column", str(column.key)) for column in built.columns]
    address.pairs = [*address.others("column"), *(columns or [("column", METHOD)])]
    shown, letters = {row.paper for row in built.table.rows}, built.table.note_letters
    grid = _filters_of_grid(built, address)
    return {
        "built": built,
        "table": built.table,
        "refusal": built.refusal,
        "paper_count": len(papers),
        "left_out": len(papers) - len(shown),
        "with_empty_rows": with_query(address.path, [*address.others("rows"), ("rows", "all")]),
        "filters": _filters(address),
        "removed": [(paper, address.changed([("without", paper.public_id)])) for paper in chosen.get("without", ())],
        "blocks": [
            (REPORTED * is_reported, [_row(row, papers[row.paper], letters, address) for row in rows])
            for is_reported, rows in built.table.blocks
        ],
        "offers": _offers(built),
        "carried": [*address.others("column", "rows", "systems"), ("column", METHOD)],
        "exports": offers("table", address.pairs),
        "limits": table_filters,
        "grid": with_query(path_of("grid"), grid),
        "has_own_columns": bool(address.filterset.team.columns),
        **column_offer(urlencode(grid), urlencode(address.pairs)),
    }


def _filters_of_grid(built: BuiltTable, address: ListAddress) -> list[tuple[str, str]]:
    """The grid cannot filter by claims, so then it is given the papers of the table's rows."""
    if not address.filterset.chosen.get("claims"):
        return address.others(*LAYOUT)
    shown = dict.fromkeys(row.paper for row in built.table.rows[: table_filters.MAX_ROWS])
    return [("paper", built.sources.papers[paper].public_id) for paper in shown]


def _filters(address: ListAddress) -> list[tuple[str, str]]:
    """In words. They are changed on the list's own page."""
    filterset = address.filterset
    if claims := filterset.chosen.get("claims"):
        filterset = claims.filterset
    chosen = {name: value for name, value in filterset.chosen.items() if name not in (*LAYOUT, "sort", "paper")}
    return [
        (filterset.filters[name].label, ", ".join(map(str, value)) if isinstance(value, list) else str(value))
        for name, value in chosen.items()
    ]


def _row(row: MethodRow, paper: Paper, letters: dict[str, str], address: ListAddress) -> dict[str, Any]:
    named = ("paper", paper.public_id)
    is_one_of_several = named in address.pairs and len(address.filterset.chosen["paper"]) > 1
    without = address.changed([named]) if is_one_of_several else address.changed(added=[("without", paper.public_id)])
    cells = [[(entry, letters.get(entry.note, "")) for entry in cell] for cell in row.cells]
    return {"row": row, "paper": paper, "cells": cells, "without": without}


def _offers(built: BuiltTable) -> list[tuple[str, list[Any], list[Any]]]:
    """By kind: those that show at once, and the folded ones."""
    kinds = ((label, [each for each in built.offered if each.key.kind in keys]) for label, keys in _KINDS.items())
    return [(label, found[:_OFFERS_UNFOLDED], found[_OFFERS_UNFOLDED:]) for label, found in kinds if found]
