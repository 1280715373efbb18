"""Filters of the admin's lists."""

from typing import Any

from django.contrib import admin
from django.contrib.admin.options import IncorrectLookupParameters
from django.db.models import OuterRef, Q, QuerySet, Subquery
from django.db.models.functions import Coalesce
from django.db.models.lookups import IsNull
from django.http import HttpRequest
from unfold.contrib.filters.admin import AutocompleteSelectFilter

from catalog.index.facet_index import current_facet_index
from catalog.index.ids import among
from catalog.models import Claim, PaperBenchmark, PaperMethod, PaperTopic, Status, TextVersion
from catalog.queries.filtering.selection import PaperSelection


class FiledUnderFilter(AutocompleteSelectFilter):
    """Selects the same papers as /papers/ does: with the topics below, and without what was rejected."""

    def queryset(self, request: HttpRequest, queryset: QuerySet) -> QuerySet:
        if not self.value():
            return queryset
        try:
            rows = list(self.field.related_model.objects.filter(pk=self.value()))
        except ValueError as error:
            raise IncorrectLookupParameters(error) from error
        selection = PaperSelection(current_facet_index(), {self.field.name: rows})
        return queryset.filter(pk__in=among(selection.ids if rows else []))


class NeedsFilter(admin.SimpleListFilter):
    title = "what it needs"
    parameter_name = "needs"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, str]]:
        return [
            ("review", "Review of suggestions"),
            ("title", "A title"),
            ("abstract", "An abstract"),
            ("extraction", "Extraction"),
        ]

    def queryset(self, request: HttpRequest, queryset: QuerySet) -> QuerySet:
        return queryset.filter(papers_needing(self.value() or ""))


def papers_needing(what: str) -> Q:
    suggestions = (
        model.objects.filter(paper=OuterRef("pk"), status=Status.SUGGESTED).order_by().values("paper")[:1]
        for model in (Claim, PaperTopic, PaperBenchmark, PaperMethod)
    )
    conditions = {
        # This stops at a paper's first suggestion. For EXISTS with OR, PostgreSQL reads all four tables.
        "review": Q(IsNull(Coalesce(*map(Subquery, suggestions)), False)),
        "title": Q(title_is_provisional=True),
        "abstract": Q(text__isnull=True) | Q(text__in=TextVersion.objects.filter(kind=TextVersion.Kind.SUMMARY)),
        "extraction": Q(awaits_extraction=True),
    }
    return conditions.get(what, Q())
