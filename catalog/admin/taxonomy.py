"""Topics, benchmarks, methods, tags and venues."""

from typing import Any

from django.contrib import admin
from django.db.models import Count, OuterRef, Q, QuerySet, Subquery
from django.db.models.functions import Coalesce
from django.http import HttpRequest
from django.urls import reverse
from django.utils.html import format_html
from django.utils.text import Truncator
from unfold.contrib.filters.admin import AutocompleteSelectFilter
from unfold.widgets import UnfoldAdminExpandableTextareaWidget

from catalog.admin.base import CatalogAdmin
from catalog.forms.lines import LabelsField
from catalog.forms.merging import MergingForm
from catalog.index.ids import among
from catalog.models import LIVE, Benchmark, Method, Named, Paper, PaperTag, Tag, Topic, Venue
from catalog.queries.searching import conditions
from catalog.queries.taxonomy.venues import long_forms


class NameAdminForm(MergingForm):
    aliases = LabelsField(
        "Other spellings, one a line. Filters, imports and extraction know them too.",
        widget=UnfoldAdminExpandableTextareaWidget,
    )


class NameAdmin(CatalogAdmin):
    form = NameAdminForm
    fields = ["name", "aliases"]
    list_display = ["name", "also_called", "papers_with_it"]
    search_fields = ["name"]
    ordering = ["key"]

    def get_queryset(self, request: HttpRequest) -> QuerySet:
        rows = super().get_queryset(request)
        is_list = request.resolver_match and str(request.resolver_match.url_name).endswith("_changelist")
        kind = str(self.opts.model_name)
        uses = self.uses().filter(**{kind: OuterRef("pk")}).order_by().values(kind).annotate(count=Count("*"))
        return rows.annotate(paper_count=Coalesce(Subquery(uses.values("count")), 0)) if is_list else rows

    def uses(self) -> QuerySet:
        """A row for each time that a paper has one of these names."""
        return self.opts.get_field("paper_links").related_model.objects.filter(status__in=LIVE)

    def matching(self, query: str) -> Q:
        return conditions.names_matching(str(self.opts.model_name), query)

    def also_called(self, row: Named) -> str:
        return Truncator(", ".join(row.aliases)).chars(200)

    @admin.display(description="papers", ordering="paper_count")
    def papers_with_it(self, row: Named) -> str:
        address = f"{reverse('papers')}?{self.opts.model_name}={row.slug}"
        return format_html('<a href="{}">{}</a>', address, f"{vars(row)['paper_count']:,}")


class MergeableNameAdmin(NameAdmin):
    def get_list_display(self, request: HttpRequest) -> list[str]:
        return [*self.list_display, "tidy"]

    @admin.display(description="")
    def tidy(self, row: Named) -> str:
        return format_html('<a href="{}">Rename or merge</a>', reverse("tidy", args=[self.opts.model_name, row.slug]))


class QualifiedAdmin(MergeableNameAdmin):
    def get_deleted_objects(self, objs: Any, request: HttpRequest) -> Any:
        *rest, protected = super().get_deleted_objects(objs, request)
        return *rest, [*protected, *(f"Its namesake {row}" for row in self.model.namesakes_left_by(objs))]


@admin.register(Topic)
class TopicAdmin(MergeableNameAdmin):
    fields = ["name", "parent", "aliases"]
    autocomplete_fields = list_select_related = ["parent"]
    list_display = ["name", "parent", "also_called", "papers_with_it"]
    list_filter = [("parent", AutocompleteSelectFilter)]


@admin.register(Benchmark)
class BenchmarkAdmin(QualifiedAdmin):
    fields = ["name", "qualifier", "aliases", "family", "homepage", "usual_metric"]
    list_display = ["name", "qualifier", "family", "also_called", "papers_with_it"]
    list_filter = [("homepage", admin.EmptyFieldListFilter)]


@admin.register(Method)
class MethodAdmin(QualifiedAdmin):
    fields = ["name", "qualifier", "kind", "aliases"]
    list_display = ["name", "qualifier", "kind", "also_called", "papers_with_it"]
    list_filter = ["kind"]


@admin.register(Tag)
class TagAdmin(MergeableNameAdmin):
    def uses(self) -> QuerySet:
        return PaperTag.objects.all()


class LongFormFilter(admin.SimpleListFilter):
    title, parameter_name = "name", "needs"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, str]]:
        return [("merging", "Probably a long form of a main venue")]

    def queryset(self, request: HttpRequest, queryset: QuerySet) -> QuerySet:
        return queryset.filter(pk__in=among(long_forms())) if self.value() else queryset


@admin.register(Venue)
class VenueAdmin(MergeableNameAdmin):
    list_filter = [LongFormFilter]

    def get_list_display(self, request: HttpRequest) -> list[Any]:
        found = long_forms()

        def probably(row: Venue) -> str:
            return found[row.pk].name if row.pk in found else ""

        *columns, tidy = super().get_list_display(request)
        return [*columns, probably, tidy]

    def uses(self) -> QuerySet:
        return Paper.objects.all()
