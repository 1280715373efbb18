from django.contrib import admin
from django.db.models import Q, QuerySet
from django.http import HttpRequest
from unfold.contrib.filters.admin import AutocompleteSelectFilter

from catalog.admin.base import CatalogAdmin
from catalog.admin.suggestions import paper_link
from catalog.index.facts import current_facts
from catalog.index.ids import among
from catalog.models import Annotation
from catalog.queries.selection import NoteSelection


@admin.register(Annotation)
class AnnotationAdmin(CatalogAdmin):
    fields = ["paper", "claim", "quote", "kind", "body", "rating", "confidence", "author"]
    readonly_fields = ["author"]
    fixed_once_saved = ("paper",)
    autocomplete_fields = ["paper", "claim"]
    list_display = ["__str__", "kind", "author", paper_link, "created_at"]
    list_select_related = ["paper", "author"]
    list_filter = [
        "kind",
        ("author", admin.RelatedOnlyFieldListFilter),
        "created_at",
        ("paper", AutocompleteSelectFilter),
    ]
    search_fields = ["body"]
    ordering = ["-created_at"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Annotation]:
        """Private notes are for their author's pages alone."""
        return Annotation.seen_by(None)

    def matching(self, query: str) -> Q:
        return Q(pk__in=among(NoteSelection(current_facts(), {"q": query}).ids))
