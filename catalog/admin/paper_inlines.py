"""What is edited on a paper's form besides its own fields."""

from itertools import combinations
from typing import Any

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest
from django.urls import reverse
from django.utils.html import format_html

from catalog.admin.annotations import for_authors_only
from catalog.admin.appearance_form import AppearanceForm
from catalog.admin.base import CatalogInline, CatalogStackedInline
from catalog.admin.bibliographic_fields import BibliographicAdminMixin, editable
from catalog.admin.formsets import MergingFormSet, MergingInlineForm
from catalog.admin.suggestions import made_by
from catalog.formats.bibliographic import APPEARANCE_FIELDS
from catalog.forms.claims import BaseClaimForm
from catalog.models import Annotation, Appearance, Claim, Identifier, PaperBenchmark, PaperMethod, PaperTag, PaperTopic


class _Tab(CatalogInline):
    tab = True
    hide_title = True


class ClaimAdminForm(MergingInlineForm, BaseClaimForm):
    pass


class ClaimFormSet(MergingFormSet):
    def clean(self) -> None:
        """Each form compares its claim only with those that are stored."""
        super().clean()
        new = [form for form in self.extra_forms if form.has_changed() and form.is_valid() and not form["DELETE"].data]
        for earlier, later in combinations(new, 2):
            if later.instance.repeats(earlier.instance):
                later.add_error("quote", "This repeats another new claim.")


class ClaimInline(_Tab):
    model = Claim
    formset = ClaimFormSet
    form = ClaimAdminForm
    fields = ["quote", "kind", "status", "source", "details"]
    readonly_fields = ["details"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Claim]:
        return super().get_queryset(request).prefetch_related("results", "text")

    @admin.display(description="numbers")
    def details(self, claim: Claim) -> str:
        if not claim.pk:
            return "Save first"
        figures = ", ".join(result.figure for result in claim.results.all()) or "Add"
        link = format_html('<a href="{}">{}</a>', reverse("admin:catalog_claim_change", args=[claim.pk]), figures)
        return format_html('{} <span class="mark">model-written</span>', link) if claim.is_from_summary else link


class AnnotationInline(CatalogStackedInline):
    model = Annotation
    fields = ["body", ("kind", "claim"), "quote", "author"]
    readonly_fields = ["author"]
    tab = True

    def get_queryset(self, request: HttpRequest) -> QuerySet[Annotation]:
        return super().get_queryset(request) & Annotation.seen_by(None)

    def get_formset(self, request: HttpRequest, obj: Any = None, **options: Any) -> Any:
        formset = super().get_formset(request, obj, **options)
        formset.form = for_authors_only(formset.form, request)
        if field := formset.form.base_fields.get("claim"):  # the paper's own few need no autocomplete
            field.queryset = Claim.objects.filter(paper=obj)
            field.widget.can_add_related = field.widget.can_delete_related = False
        return formset


class _LinkInline(_Tab):
    readonly_fields = [made_by]


class TopicInline(_LinkInline):
    model = PaperTopic
    verbose_name, verbose_name_plural = "topic", "topics"
    fields = ["topic", "status", made_by]
    autocomplete_fields = ["topic"]


class BenchmarkInline(_LinkInline):
    model = PaperBenchmark
    verbose_name, verbose_name_plural = "benchmark", "benchmarks"
    fields = ["benchmark", "role", "status", made_by]
    autocomplete_fields = ["benchmark"]


class MethodInline(_LinkInline):
    model = PaperMethod
    verbose_name, verbose_name_plural = "method", "methods"
    fields = ["method", "status", made_by]
    autocomplete_fields = ["method"]


class TagInline(_Tab):
    model = PaperTag
    verbose_name, verbose_name_plural = "tag", "tags"
    fields = autocomplete_fields = ["tag"]


class AppearanceInline(BibliographicAdminMixin, CatalogStackedInline):
    model = Appearance
    form = AppearanceForm
    bibliographic_fields = APPEARANCE_FIELDS
    fields = ["venue", "year", "decision", *editable(APPEARANCE_FIELDS)]
    autocomplete_fields = ["venue"]
    hide_title = True

    def get_fieldsets(self, request: HttpRequest, obj: Any = None) -> list[Any]:
        """The form draws its details by itself, unless they are only to be read."""
        rest = ["citation"] if self.has_change_permission(request, obj) else editable(APPEARANCE_FIELDS)
        return [(None, {"fields": ["venue", "year", "decision", *rest, "seen"]})]

    def get_formset(self, request: HttpRequest, obj: Any = None, **options: Any) -> Any:
        return super().get_formset(request, obj, **{"fields": self.get_fields(request, obj), **options})


class IdentifierInline(CatalogInline):
    model = Identifier
    fields = ["scheme", "value"]
    hide_title = True
