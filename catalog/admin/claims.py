from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils.html import format_html
from unfold.contrib.filters.admin import AutocompleteSelectFilter

from catalog.admin.base import CatalogInline, CatalogStackedInline
from catalog.admin.searching import IndexedAdmin
from catalog.admin.suggestions import SuggestionAdmin, made_by, paper_link
from catalog.models import Claim, Comparison, Result, Status
from catalog.queries.selection import ClaimSelection


class ResultInline(CatalogStackedInline):
    model = Result
    fields = [
        ("value", "high"),
        ("unit", "metric"),
        ("type", "bound"),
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

    @admin.display(description="quote")
    def words(self, claim: Claim) -> str:
        return (
            format_html('{} <span class="mark">model-written</span>', claim.quote)
            if claim.is_from_summary
            else claim.quote
        )
