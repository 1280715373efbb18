"""The queue of papers that may be one, side by side."""

from collections.abc import Iterator
from typing import Any

from django.contrib import admin, messages
from django.core.exceptions import PermissionDenied
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.html import format_html_join

from catalog.admin.read_only import ReadOnlyAdmin
from catalog.forms.once import form_change_set
from catalog.models import ChangeSet, DoubtfulPair, Paper
from catalog.queries.papers.side_by_side import side_by_side
from catalog.services import editing
from catalog.services.papers import duplicates
from catalog.services.papers.merge_choices import choices_of, taken_by_default
from catalog.services.papers.merging import merge_papers

_NEEDED = ("catalog.change_doubtfulpair", "catalog.change_paper", "catalog.delete_paper")


class _WaitingFilter(admin.SimpleListFilter):
    """Without a choice, the pairs that wait."""

    title = "state"
    parameter_name = "state"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, str]]:
        return [("apart", "Kept apart")]

    def choices(self, changelist: Any) -> Iterator[Any]:
        waiting, *others = super().choices(changelist)
        return iter([{**waiting, "display": "Waiting"}, *others])

    def queryset(self, request: HttpRequest, queryset: QuerySet) -> QuerySet:
        return queryset.filter(are_different=self.value() == "apart")


@admin.register(DoubtfulPair)
class DoubtfulPairAdmin(ReadOnlyAdmin):
    list_display = ["papers", "reason", "created_at"]
    list_select_related = ["first__venue", "second__venue"]
    list_filter = [_WaitingFilter, "reason"]
    search_fields = ["first__plain_title", "second__plain_title"]
    list_per_page = 50

    def papers(self, pair: DoubtfulPair) -> str:
        lines = ((paper, paper.venue or "", paper.year or "") for paper in (pair.first, pair.second))
        return format_html_join("", '<div>{} <small class="edition">{} {}</small></div>', lines)

    def change_view(self, request: HttpRequest, object_id: str, *args: Any, **options: Any) -> HttpResponse:
        may_decide = request.user.has_perms(_NEEDED)
        if request.method == "POST":
            if not may_decide:
                raise PermissionDenied
            return self._decide(request, object_id)
        pair = self.visible_object(request, object_id)
        return self.page(
            request,
            "admin/catalog/doubtfulpair/page.html",
            title="One paper or two?",
            original=pair,
            pair=pair,
            sides=zip(
                side_by_side(pair.first, pair.second),
                (choices_of(pair.first, pair.second), choices_of(pair.second, pair.first)),
                strict=True,
            ),
            versions=_versions(pair),
            may_decide=may_decide,
            waiting=DoubtfulPair.objects.filter(are_different=False).count(),
            following=_following(pair.pk),
        )

    def _decide(self, request: HttpRequest, object_id: str) -> HttpResponse:
        with form_change_set(request, "", ChangeSet.Entrance.ADMIN) as changes:
            pair = self.get_object(request, object_id)
            if pair is None:
                self.message_user(request, "Someone else has settled that pair meanwhile.", messages.WARNING)
                return redirect("admin:catalog_doubtfulpair_changelist")
            if request.POST.get("versions", _versions(pair)) != _versions(pair):
                self.message_user(request, "One of these papers was changed meanwhile. Look again.", messages.WARNING)
                return redirect(request.path)
            papers: dict[str, Paper] = {str(paper.pk): paper for paper in (pair.first, pair.second)}
            if kept := papers.pop(request.POST.get("keep", ""), None):
                (absorbed,) = papers.values()
                changes.summary = f"Merged “{absorbed}” into “{kept}”"
                merge_papers(changes, kept, absorbed, _taken(request, kept, absorbed))
                editing.finish_editing(changes, kept)
            elif "apart" in request.POST:
                changes.summary = f"Kept “{pair.first}” and “{pair.second}” apart"
                duplicates.keep_apart(changes, pair)
        if changes.summary:
            self.message_user(request, f"{changes.summary}.")
        if following := _following(pair.pk):
            return redirect("admin:catalog_doubtfulpair_change", following)
        return redirect("admin:catalog_doubtfulpair_changelist")


def _versions(pair: DoubtfulPair) -> str:
    return f"{pair.first.version} {pair.second.version}"


def _taken(request: HttpRequest, kept: Paper, absorbed: Paper) -> set[str]:
    sides = {choice.name: request.POST.get(f"from-{choice.name}") for choice in choices_of(kept, absorbed)}
    taken = {name for name in taken_by_default(kept, absorbed) if sides.get(name) != "own"}
    return taken | {name for name, side in sides.items() if side == "other"}


def _following(pair_id: int) -> int | None:
    waiting = DoubtfulPair.objects.filter(are_different=False).exclude(pk=pair_id).values_list("pk", flat=True)
    return waiting.filter(pk__gt=pair_id).first() or waiting.first()
