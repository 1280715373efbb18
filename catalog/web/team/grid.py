"""The team's columns for a list of papers."""

import re
from typing import Any, NamedTuple

from django.contrib import messages
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect, render

from catalog.forms.merging import fields_as_drawn
from catalog.models import Change, Column, Paper, Row
from catalog.models.ownership import name_of_model
from catalog.queries.papers import prefetching
from catalog.text.plurals import counted
from catalog.web.team.cells import CellsForm
from catalog.web.team.new_column import column_offer
from catalog.web.views.filtered import FilteredPage
from catalog.web.writing import local_address, page_change_set, posted_from


class LeftOut(NamedTuple):
    """A typed value that has no cell any more."""

    paper: Paper | str
    column: Column | str
    value: str
    cause: str


class Grid(FilteredPage):
    view = "grid"
    facet_names = tuple(name for name in FilteredPage.facet_names if name != "kind")  # the grid shows no claims
    template_name = "catalog/team/grid.html"

    def answer(self) -> dict[str, Any]:
        context = self.paged(self.filterset.ordered)
        papers = prefetching.in_order(Paper.objects.select_related("text"), context["page_obj"].object_list)
        return context | {"cells": CellsForm(papers)} | column_offer(self.request.GET.urlencode())


@posted_from("grid")
def save_cells(request: HttpRequest) -> HttpResponse:
    back = local_address(request.POST.get("back", ""), "grid")
    with page_change_set(request, "") as changes:
        papers, data, left_out = _sorted_out(request.POST)
        form = CellsForm(papers, data)
        if not form.errors and not left_out:
            changes.summary = f"Changed {counted(form.store(changes), 'cell')}"
            messages.success(request, f"{changes.summary}.")
            return redirect(back)
    return render(request, "catalog/team/cells.html", {"cells": form, "back": back, "left_out": left_out}, status=400)


def _sorted_out(sent: QueryDict) -> tuple[list[Paper], QueryDict, list[LeftOut]]:
    """What was typed for a paper that has been merged since goes to the one that it was merged into."""
    data, papers, left_out = sent.copy(), {}, []
    changed = sent.keys() - fields_as_drawn(sent)
    columns = {str(column.pk): column for column in Column.objects.all()}
    for public_id in filter(str.isalnum, sent.getlist("paper")[: Grid.page_size]):
        if paper := Paper.with_public_id(public_id):
            papers[paper.pk] = paper
        for name in (name for name in sent if name in changed and re.fullmatch(rf"{public_id}-[0-9]{{1,18}}", name)):
            pk, value = name.rpartition("-")[2], sent.get(name, "")
            heir = f"{paper.public_id}-{pk}" if paper else ""
            if not paper or pk not in columns:
                cause = "The column was deleted." if paper else "The paper was deleted."
            elif heir != name and heir in changed:
                cause = "Two papers were merged, and you filled this in for both."
            else:
                for ending in ("", "-seen"):
                    if name + ending in sent:
                        data[heir + ending] = sent.get(name + ending, "")
                continue
            if value.strip():
                title = paper or _name_of_deleted(Paper, before__public_id=public_id)
                left_out.append(
                    LeftOut(title, columns.get(pk) or _name_of_deleted(Column, row_ids=[int(pk)]), value, cause)
                )
    return list(papers.values()), data, left_out


def _name_of_deleted(model: type[Row], **condition: Any) -> str:
    deletions = Change.objects.filter(model=name_of_model(model), action=Change.Action.DELETE, **condition)
    return deletions.values_list("label", flat=True).last() or ""
