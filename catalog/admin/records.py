"""Imports and change sets, which can be read but never edited."""

from typing import Any

from django.contrib import admin
from django.http import HttpRequest
from django.urls import reverse
from django.utils.html import format_html, format_html_join
from unfold.admin import ModelAdmin

from catalog.models import Change, ChangeSet, Import
from catalog.queries.history import describe, differences

_MAX_SHOWN_CHANGES = 200


class _ReadOnlyAdmin(ModelAdmin):
    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False


@admin.register(Import)
class ImportAdmin(_ReadOnlyAdmin):
    fields = ["files", "started_at", "finished_at", "created", "updated", "unchanged", "refused", "causes", "history"]
    list_display = ["__str__", "started_at", "is_finished", "created", "updated", "unchanged", "refused"]
    list_select_related = ["change_set"]
    list_filter = ["started_at", ("finished_at", admin.EmptyFieldListFilter)]
    search_fields = ["change_set__summary", "sources"]

    @admin.display(description="finished", boolean=True)
    def is_finished(self, run: Import) -> bool:
        return run.finished_at is not None

    def files(self, run: Import) -> str:
        return format_html_join("", "<p>{}</p>", zip(run.sources))

    @admin.display(description="why refused")
    def causes(self, run: Import) -> str:
        return format_html_join("", "<p>{}</p>", zip(run.refusals)) or "-"

    def history(self, run: Import) -> str:
        address = reverse("admin:catalog_changeset_change", args=[run.change_set_id])
        return format_html('<a href="{}">What it changed</a>', address)


@admin.register(ChangeSet)
class ChangeSetAdmin(_ReadOnlyAdmin):
    fields = ["summary", "actor_name", "entrance", "created_at", "what_changed"]
    list_display = ["summary", "actor_name", "entrance", "created_at"]
    list_filter = ["entrance", "actor_name", "created_at"]
    search_fields = ["summary", "actor_name"]

    def what_changed(self, change_set: ChangeSet) -> str:
        lines = format_html_join(
            "", "{}", ((_described(change),) for change in change_set.changes.all()[:_MAX_SHOWN_CHANGES])
        )
        hidden = change_set.changes.count() - _MAX_SHOWN_CHANGES
        return format_html("{}<p>and {} more</p>", lines, f"{hidden:,}") if hidden > 0 else lines


def _described(change: Change) -> str:
    if not (words := describe(change)):
        return ""
    values = format_html_join("", '<p class="difference">{}: <del>{}</del> <ins>{}</ins></p>', differences(change))
    return format_html("<p>{}</p>{}", words, values)
