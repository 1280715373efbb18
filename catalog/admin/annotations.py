from django.contrib import admin
from django.db.models import Q
from unfold.contrib.filters.admin import AutocompleteSelectFilter

from catalog.admin.base import CatalogAdmin
from catalog.admin.suggestions import paper_link
from catalog.models import Annotation
from catalog.queries import conditions


@admin.register(Annotation)
class AnnotationAdmin(CatalogAdmin):
    fields = ["paper", "claim", "quote", "kind", "body", "author"]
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

    def matching(self, query: str) -> Q:
        return conditions.annotations_matching(query)
