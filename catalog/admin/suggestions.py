"""What the lists of claims, topics, benchmarks and methods of papers share."""

from collections.abc import Iterable

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.html import format_html
from django.utils.text import Truncator
from unfold.decorators import display

from catalog.admin.base import CatalogAdmin, changes_of
from catalog.models import Annotation, Claim, PaperBenchmark, PaperLink, Status, Suggestion
from catalog.services.background.bulk_edits import start_deciding
from catalog.services.background.queueing import MAX_AT_ONCE
from catalog.services.claims.decisions import decide, decision_summary

_MAX_EXTRACTED_AT_ONCE = 5  # papers. A request holds the write lock while it computes, and a job does not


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
    def confirm(self, request: HttpRequest, queryset: QuerySet) -> HttpResponse | None:
        return self._decide(request, queryset, Status.CONFIRMED)

    @admin.action(description="Reject", permissions=["change"])
    def reject(self, request: HttpRequest, queryset: QuerySet) -> HttpResponse | None:
        return self._decide(request, queryset, Status.REJECTED)

    @admin.action(description="Put back in review", permissions=["change"])
    def reopen(self, request: HttpRequest, queryset: QuerySet) -> HttpResponse | None:
        return self._decide(request, queryset, Status.SUGGESTED)

    def _decide(self, request: HttpRequest, rows: QuerySet, status: Status) -> HttpResponse | None:
        if rows.count() > MAX_AT_ONCE or _papers_to_extract(rows, status) > _MAX_EXTRACTED_AT_ONCE:
            return redirect(start_deciding(changes_of(request), rows, status))
        decide_all(self, request, rows, status)
        return None


def _papers_to_extract(rows: QuerySet, status: Status) -> int:
    if rows.model is not PaperBenchmark or status == Status.REJECTED:
        return 0
    return rows.filter(status=Status.REJECTED).order_by().values("paper").distinct().count()


def decide_all(model_admin: CatalogAdmin, request: HttpRequest, rows: Iterable[Suggestion], status: Status) -> None:
    changes = changes_of(request)
    count = decide(changes, rows, status)
    changes.summary = decision_summary(status, count)
    model_admin.message_user(request, f"{changes.summary}.")
