"""What the lists of claims, topics, benchmarks and methods of papers share."""

from collections.abc import Iterable

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils.html import format_html
from django.utils.text import Truncator
from unfold.decorators import display

from catalog.admin.base import CatalogAdmin, changes_of
from catalog.models import Annotation, Claim, PaperLink, Status, Suggestion
from catalog.services.decisions import decide
from catalog.text.plurals import counted


@admin.display(description="paper", ordering="paper__title_key")
def paper_link(row: Claim | PaperLink | Annotation) -> str:
    return format_html('<a href="{}">{}</a>', row.paper.get_absolute_url(), Truncator(row.paper.plain_title).chars(70))


@admin.display(description="made by", ordering="confidence")
def made_by(row: Suggestion) -> str:
    return row.get_origin_display() + ("" if row.confidence is None else f", {row.confidence:.0%}")


class SuggestionAdmin(CatalogAdmin):
    actions = ["confirm", "reject", "reopen"]
    fixed_once_saved = ("paper",)

    @display(
        description="status",
        ordering="status",
        label={"suggested": "warning", "confirmed": "success", "rejected": "danger"},
    )
    def standing(self, row: Suggestion) -> str:
        return row.status

    @admin.action(description="Confirm", permissions=["change"])
    def confirm(self, request: HttpRequest, queryset: QuerySet) -> None:
        decide_all(self, request, queryset, Status.CONFIRMED)

    @admin.action(description="Reject", permissions=["change"])
    def reject(self, request: HttpRequest, queryset: QuerySet) -> None:
        decide_all(self, request, queryset, Status.REJECTED)

    @admin.action(description="Put back in review", permissions=["change"])
    def reopen(self, request: HttpRequest, queryset: QuerySet) -> None:
        decide_all(self, request, queryset, Status.SUGGESTED)


def decide_all(model_admin: CatalogAdmin, request: HttpRequest, rows: Iterable[Suggestion], status: Status) -> None:
    changes = changes_of(request)
    count = decide(changes, rows, status)
    changes.summary = f"{'Reopened' if status == Status.SUGGESTED else status.label} {counted(count, 'suggestion')}"
    model_admin.message_user(request, f"{changes.summary}.")
