"""The queue for checking suggestions, one paper at a time."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.safestring import mark_safe

from catalog.forms.once import applied_once
from catalog.models import Role
from catalog.queries.filtering.filtersets import ClaimFilter, PaperFilter
from catalog.queries.review.checking import KINDS, ReviewQueue
from catalog.queries.review.waiting_tables import waiting_tables
from catalog.web.access import requires
from catalog.web.rendering.marks import checking_html
from catalog.web.team.checking import actions
from catalog.web.team.checking.position import NEXT_PAPER, QueuePosition
from catalog.web.writing import gone


@requires(Role.REVIEWER)
def papers_queue(request: HttpRequest) -> HttpResponse:
    return _respond(QueuePosition(request, PaperFilter), "papers")


@requires(Role.REVIEWER)
def claims_queue(request: HttpRequest) -> HttpResponse:
    return _respond(QueuePosition(request, ClaimFilter), "claims")


def _respond(place: QueuePosition, list_name: str) -> HttpResponse:
    request, refused = place.request, None
    context: dict[str, Any] = {"filter": place.filterset, "address": place.address}
    if place.filterset.problems:
        return render(request, "catalog/team/check.html", context)
    if request.method == "POST":
        if "undo" in request.POST:
            with applied_once(request):
                return redirect(actions.undo(request))
        if not place.paper:
            return gone(request, "paper")
        if isinstance(refused := actions.act(place), str):
            return redirect(refused)
    elif (not place.paper or place.key == NEXT_PAPER) and (following := place.following_paper()):
        return redirect(following)
    context |= {
        "count": len(ReviewQueue(place.filterset)),
        "awaiting": place.filterset.facet_index.awaiting_extraction,
        "list_address": place.address.on(list_name),
        "can_undo": actions.can_undo(request),
        **(_about_paper(place) | {"form": refused or place.form()} if place.paper else {}),
    }
    return render(request, "catalog/team/check.html", context, status=400 if refused else 200)


def _about_paper(place: QueuePosition) -> dict[str, Any]:
    items, text = place.items, place.paper.text
    current = place.item or place.waiting_after(None) or next(iter(items), None)
    at = items.index(current) if current else 0
    return {
        "paper": place.paper,
        "abstract": text and mark_safe(checking_html(text, items, current)),
        "items": [(item, place.at(item)) for item in items],
        "current": current,
        "waiting_tables": list(waiting_tables().filter(paper=place.paper)),
        "is_editing": bool(place.item) and place.request.GET.get("edit") == "item",
        "waiting": " ".join(item.stamp for item in items if item.waits),
        "to": {
            "here": place.at(current),
            "edit": place.at(current, "item"),
            "skip": place.at(place.waiting_after(current) or NEXT_PAPER),
            "next_paper": place.at(NEXT_PAPER),
            "up": place.at(items[at - 1] if at else current),
            "down": place.at(items[at + 1] if items[at + 1 :] else current),
            **{f"add_{kind}": place.at(current, kind) for kind in KINDS},
        },
    }
