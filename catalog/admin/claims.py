from typing import Any

from django.contrib import admin, messages
from django.db import models
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils.html import format_html
from unfold.contrib.filters.admin import AutocompleteSelectFilter
from unfold.widgets import UnfoldAdminTextInputWidget

from catalog.admin.base import CatalogInline, CatalogStackedInline
from catalog.admin.formsets import MergingInlineForm
from catalog.admin.searching import IndexedAdmin
from catalog.admin.suggestions import SuggestionAdmin, made_by, paper_link
from catalog.forms.claims import BaseClaimForm, BaseResultForm, NumberField
from catalog.forms.merging import MergingForm
from catalog.models import Claim, Comparison, Result, Status
from catalog.queries.filtering.selection import ClaimSelection
from catalog.services import editing
from catalog.services.history import Changes


class ResultAdminForm(MergingInlineForm, BaseResultForm):
    def store(self, changes: Changes) -> None:
        is_new = self.instance._state.adding
        super().store(changes)
        if is_new:
            editing.inherit_benchmark(changes, self.instance)


class ResultInline(CatalogStackedInline):
    model = Result
    form = ResultAdminForm
    formfield_overrides: Any = {models.FloatField: {"form_class": NumberField, "widget": UnfoldAdminTextInputWidget}}
    fields = [
        ("value", "high"),
        ("unit", "metric"),
        ("type", "direction", "bound"),
        ("benchmarks", "baselines"),
        ("system", "condition"),
    ]
    autocomplete_fields = ["benchmarks", "baselines"]


class ComparisonInline(CatalogInline):
    model = Comparison
    fields = ["outcome", "method"]
    autocomplete_fields = ["method"]


@admin.register(Claim)
class ClaimAdmin(SuggestionAdmin, IndexedAdmin):
    selection_class = ClaimSelection
    form = BaseClaimForm
    unfiltered = {"status": Status.values}
    fields = ["paper", "quote", "source", "kind", "status", "benchmarks"]
    autocomplete_fields = ["paper", "benchmarks"]
    inlines = [ResultInline, ComparisonInline]
    list_display = ["words", paper_link, "kind", "standing", made_by]
    list_filter = [
        "status",
        "kind",
        "origin",
        ("benchmarks", AutocompleteSelectFilter),
        ("paper", AutocompleteSelectFilter),
    ]
    search_fields = ["quote"]
    ordering = ["-paper_id", "start"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Claim]:
        return super().get_queryset(request).select_related("paper", "text")

    def save_related(self, request: HttpRequest, form: MergingForm, formsets: list[Any], change: bool) -> None:
        super().save_related(request, form, formsets, change)
        claim = Claim.objects.get(pk=form.instance.pk)
        if claim.benchmarks.exists() and (untied := claim.results.filter(benchmarks=None)):
            as_quoted = ", ".join(result.written or str(result) for result in untied)
            warning = f"On no benchmark, and so in no benchmark’s table: {as_quoted}."
            self.message_user(request, f"{warning} Give each its own under Results, if it has one.", messages.WARNING)

    @admin.display(description="quote")
    def words(self, claim: Claim) -> str:
        mark = "model-written" if claim.is_from_summary else "not a quote" if claim.quote_is_generated else ""
        return format_html('{} <span class="mark">{}</span>', claim.quote, mark) if mark else claim.quote
