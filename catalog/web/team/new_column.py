"""Adding one of the team's columns from the grid or the table builder. Renaming and deleting are in the admin."""

from typing import Any

from django import forms
from django.contrib import messages
from django.db.models import Max
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.html import format_html

from catalog.forms.lines import LabelsField
from catalog.forms.merging import MergingForm
from catalog.models import Column, Role
from catalog.web.access import requires
from catalog.web.writing import page_change_set


class NewColumnForm(MergingForm):
    choices = LabelsField("One a line.")

    class Meta:
        model = Column
        fields = ["name", "kind", "choices", "hint"]
        labels = {"hint": "Hint (optional)"}
        widgets = {"name": forms.TextInput({"placeholder": "Model size"})}

    def __init__(self, data: QueryDict | None = None) -> None:
        super().__init__(data, auto_id="column-%s", label_suffix="")

    def clean_choices(self) -> list[str]:
        """The page hides them for other kinds, so what was typed there before must not stand in the way."""
        return list(self.cleaned_data["choices"]) if self.cleaned_data.get("kind") == Column.Kind.CHOICE else []


def column_offer(grid: str, table: str | None = None) -> dict[str, Any]:
    """The context of the link and its dialog, from the query of the grid and that of the table, if it is on one."""
    query = {"grid": grid} if table is None else {"grid": grid, "table": table}
    return {"column_form": NewColumnForm, "add_column": reverse("new-column", query=query)}


@requires(Role.REVIEWER)
def new_column(request: HttpRequest) -> HttpResponse:
    page = "table" if "table" in request.GET else "grid"
    query = QueryDict(request.GET.get(page, ""), mutable=True)
    form = NewColumnForm(request.POST if request.method == "POST" else None)
    if form.is_bound:
        with page_change_set(request, "") as changes:
            if form.is_valid():
                column = form.instance
                column.position = Column.objects.aggregate(last=Max("position"))["last"] or 0
                changes.summary = f"Added the column “{column}”"
                form.store(changes)
                if page == "table":
                    query.appendlist("column", f"ours:{column.slug}")
                grid = reverse("grid", query=QueryDict(request.GET.get("grid", "")))
                messages.success(request, format_html('Added the column. <a href="{}">Fill in {}</a>', grid, column))
                return redirect(reverse(page, query=query))
    context = {"column_form": form, "add_column": request.get_full_path(), "back": reverse(page, query=query)}
    return render(request, "catalog/team/new_column.html", context, status=400 if form.errors else 200)
