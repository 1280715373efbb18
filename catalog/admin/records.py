"""Change sets, which can be read but never edited."""

from typing import Any

from django.contrib import admin
from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest
from django.template.response import TemplateResponse
from django.utils.html import format_html, format_html_join
from unfold.admin import ModelAdmin

from catalog.models import Change, ChangeSet
from catalog.queries.history import describe, differences

_MAX_SHOWN_CHANGES = 200


class ReadOnlyAdmin(ModelAdmin):
    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def visible_object(self, request: HttpRequest, object_id: str) -> Any:
        if not self.has_view_permission(request):
            raise PermissionDenied
        if (found := self.get_object(request, object_id)) is None:
            raise Http404
        return found

    def page(self, request: HttpRequest, template: str, **context: Any) -> TemplateResponse:
        """One of our own, in the admin's frame."""
        return TemplateResponse(
            request, template, {**self.admin_site.each_context(request), "opts": self.opts, **context}
        )


@admin.register(ChangeSet)
class ChangeSetAdmin(ReadOnlyAdmin):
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
