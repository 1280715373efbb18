from typing import Any

from django.contrib import admin
from django.db.models import Q, QuerySet
from django.http import HttpRequest
from unfold.contrib.filters.admin import AutocompleteSelectFilter

from catalog.admin.base import CatalogAdmin
from catalog.admin.suggestions import paper_link
from catalog.index.facet_index import current_facet_index
from catalog.index.ids import among
from catalog.models import Annotation
from catalog.queries.filtering.selection import AnnotationSelection


def for_authors_only(form_class: Any, request: HttpRequest) -> Any:
    """A curator can delete anyone's annotation, but not put other words under their name."""

    class OwnAnnotationForm(form_class):
        def clean(self) -> Any:
            if self.instance.pk and self.instance.author != request.user and self.has_changed():
                self.add_error(None, "Only its author can change an annotation. Reply to it on the paper’s page.")
            return super().clean()

    return OwnAnnotationForm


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
        """Private annotations are for their author's pages alone."""
        return Annotation.seen_by(None)

    def get_form(self, request: HttpRequest, *args: Any, **options: Any) -> Any:
        return for_authors_only(super().get_form(request, *args, **options), request)

    def matching(self, query: str) -> Q:
        return Q(pk__in=among(AnnotationSelection(current_facet_index(), {"q": query}).ids))
