"""A paper's topics, benchmarks and methods as lists of their own, for reviewing many at a time."""

from django.contrib import admin
from django.db.models import Q
from unfold.contrib.filters.admin import AutocompleteSelectFilter

from catalog.admin.suggestions import SuggestionAdmin, made_by, paper_link
from catalog.models import PaperBenchmark, PaperMethod, PaperTopic
from catalog.queries.searching import conditions


class LinkAdmin(SuggestionAdmin):
    search_fields = ["paper__plain_title"]
    ordering = ["-pk"]

    def matching(self, query: str) -> Q:
        kind = self.model.target_field
        return conditions.names_matching(kind, query, field=kind) | conditions.titles_matching(query)


@admin.register(PaperTopic)
class PaperTopicAdmin(LinkAdmin):
    fields = ["paper", "topic", "status"]
    autocomplete_fields = list_select_related = ["paper", "topic"]
    list_display = ["topic", paper_link, "standing", made_by]
    list_filter = ["status", "origin", ("topic", AutocompleteSelectFilter)]


@admin.register(PaperBenchmark)
class PaperBenchmarkAdmin(LinkAdmin):
    fields = ["paper", "benchmark", "role", "mention", "status"]
    autocomplete_fields = list_select_related = ["paper", "benchmark"]
    list_display = ["benchmark", "mention", "role", paper_link, "standing", made_by]
    list_filter = ["status", "role", "origin", ("benchmark", AutocompleteSelectFilter)]


@admin.register(PaperMethod)
class PaperMethodAdmin(LinkAdmin):
    fields = ["paper", "method", "status"]
    autocomplete_fields = list_select_related = ["paper", "method"]
    list_display = ["method", paper_link, "standing", made_by]
    list_filter = ["status", "origin", ("method", AutocompleteSelectFilter)]
