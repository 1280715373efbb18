from django.contrib import admin
from django.db.models import Q
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect
from django.urls import reverse
from unfold.widgets import UnfoldAdminExpandableTextareaWidget

from catalog.admin.base import CatalogAdmin
from catalog.forms.lines import LabelsField
from catalog.forms.merging import MergingForm
from catalog.models import Column


class ColumnForm(MergingForm):
    choices = LabelsField("For a choice: one a line.", widget=UnfoldAdminExpandableTextareaWidget)


@admin.register(Column)
class ColumnAdmin(CatalogAdmin):
    form = ColumnForm
    fields = ["name", "kind", "choices", "hint", "position"]
    fixed_once_saved = ("kind",)
    list_display = ["name", "kind", "position", "filled_in"]
    search_fields = ["name"]

    def matching(self, query: str) -> Q:
        return Q(name__icontains=query)

    def response_post_save_add(self, request: HttpRequest, obj: Column) -> HttpResponse:
        """The grid's link gives its query as `grid`, to come back to the same papers."""
        if "grid" in request.GET:
            return redirect(reverse("grid", query=QueryDict(request.GET["grid"])))
        return super().response_post_save_add(request, obj)

    def filled_in(self, column: Column) -> int:
        return column.cells.count()
