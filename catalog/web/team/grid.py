"""The team's columns for a list of papers."""

from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.http import url_has_allowed_host_and_scheme

from catalog.models import Paper
from catalog.queries import loading
from catalog.text.plurals import counted
from catalog.web.filtered import FilteredPage
from catalog.web.team.cells import CellsForm
from catalog.web.writing import page_change_set, posted_from


class Grid(FilteredPage):
    view = "grid"
    template_name = "catalog/team/grid.html"

    def answer(self) -> dict[str, Any]:
        context = self.paged(self.filterset.ordered)
        papers = loading.in_order(Paper.objects.select_related("text"), context["page_obj"].object_list)
        return context | {"cells": CellsForm(papers)}


@posted_from("grid")
def save_cells(request: HttpRequest) -> HttpResponse:
    back = request.POST.get("back", "")
    back = back if back.startswith("/") and url_has_allowed_host_and_scheme(back, None) else reverse("grid")
    with page_change_set(request, "") as changes:
        form = CellsForm(*_papers_and_data(request))
        if not form.errors:
            changes.summary = f"Changed {counted(form.store(changes), 'cell')}"
            messages.success(request, f"{changes.summary}.")
            return redirect(back)
    return render(request, "catalog/team/cells.html", {"cells": form, "back": back}, status=400)


def _papers_and_data(request: HttpRequest) -> tuple[list[Paper], Any]:
    """What was typed for a paper that has been merged since goes to the one that it was merged into."""
    data, papers = request.POST.copy(), {}
    for public_id in request.POST.getlist("paper")[: Grid.page_size]:
        if not (paper := Paper.with_public_id(public_id)):
            messages.warning(request, "One of the papers was deleted meanwhile.")
            continue
        papers[paper.pk] = paper
        for name in _changed(request.POST, public_id) if paper.public_id != public_id else ():
            heir = name.replace(public_id, paper.public_id)
            if heir in _changed(request.POST, paper.public_id):
                messages.warning(request, f"Two of the papers are one by now, so “{request.POST[name]}” was left out.")
            else:
                data[heir], data[f"{heir}-seen"] = request.POST[name], request.POST[f"{name}-seen"]
    return list(papers.values()), data


def _changed(data: QueryDict, public_id: str) -> list[str]:
    cells = (name for name in data if name.startswith(f"{public_id}-") and f"{name}-seen" in data)
    return [name for name in cells if data[name] != data[f"{name}-seen"]]
