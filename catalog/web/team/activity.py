"""Who did what, and undoing it."""

from typing import Any

from django.contrib.auth.models import User
from django.core.exceptions import PermissionDenied, ValidationError
from django.core.paginator import Paginator
from django.db.models import Q, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_safe

from catalog.index.ids import among
from catalog.models import BackgroundJob, Change, ChangeSet, Paper, Role, has_role
from catalog.queries.review import history
from catalog.services import undoing
from catalog.services.background import large_undos
from catalog.text.storable import storable
from catalog.web.access import requires
from catalog.web.writing import page_change_set, page_changes

_ACTIONS_A_PAGE = 30
_LINES_IN_THE_FEED = 2
_LINES_A_PAGE = 100
_KEPT_SHOWN = 12
_JOBS_SHOWN = 10


@requires(Role.READER)
@require_safe
def feed(request: HttpRequest) -> HttpResponse:
    given = {name: storable(request.GET.get(name, "")) for name in ("who", "q", "paper", "of")}
    actions, paper = ChangeSet.seen_by(request.user).prefetch_related("undone_by"), None
    if given["who"]:
        actions = actions.filter(actor_name=given["who"])
    if given["q"]:
        actions = actions.filter(summary__icontains=given["q"])
    if given["paper"]:
        paper = get_object_or_404(Paper, public_id=given["paper"])
        origin = Q(pk=getattr(history.import_of(paper), "pk", 0))
        actions = actions.filter(origin | Q(pk__in=history.changes_to(paper, request.user).values("change_set")))
    model, _, pk = given["of"].partition("-")
    if pk.isdecimal() and len(pk) < 19:
        changes = Change.seen_by(request.user).filter(model=model, row_ids=[int(pk)])
        actions = actions.filter(pk__in=changes.values("change_set"))
    page = Paginator(actions, _ACTIONS_A_PAGE).get_page(request.GET.get("page"))
    context = {
        "page_obj": page,
        "paper": paper,
        "jobs": _unfinished_jobs() if has_role(request.user, Role.CURATOR) else (),
        "people": User.objects.order_by("username"),
        "events": [history.glimpse(action, request.user, _LINES_IN_THE_FEED) for action in page],
    }
    return render(request, "catalog/team/activity.html", context)


def _unfinished_jobs() -> QuerySet[BackgroundJob]:
    """Not those that failed and were then undone, nor a failed undo that another has finished."""
    is_settled = Q(undoes__isnull=False, change_set__extent__in=[ChangeSet.Extent.WHOLE, ChangeSet.Extent.PART])
    jobs = BackgroundJob.objects.filter(finished_at=None, change_set__undone_by=None).exclude(is_settled)
    return jobs.only("summary", "state")[:_JOBS_SHOWN]


@requires(Role.READER)
@require_safe
def action_page(request: HttpRequest, pk: int) -> HttpResponse:
    action = get_object_or_404(ChangeSet.seen_by(request.user), pk=pk)
    page = Paginator(history.changes_in(action, request.user), _LINES_A_PAGE).get_page(request.GET.get("page"))
    context = {
        "action": action,
        "page_obj": page,
        "lines": history.lines_of(page, with_papers=True),
        "totals": history.unnamed_in(action, request.user) if page.number == 1 else [],
        "may_undo": undoing.may_undo(request.user, action),
        "job": action.job_under_way or action.undo_under_way,
        "half_undone": next((each for each in (action, action.undoes) if each and each.unfinished_undo), None),
    }
    return render(request, "catalog/team/action.html", context)


@requires(Role.REVIEWER)
def undo_page(request: HttpRequest, pk: int) -> HttpResponse:
    """A GET says what a POST would do."""
    action = get_object_or_404(ChangeSet.seen_by(request.user), pk=pk)
    if not undoing.may_undo(request.user, action):
        raise PermissionDenied("This cannot be undone." if action.is_final else "Only a curator can undo this.")
    if job := action.undo_under_way:
        return redirect(job)
    changes = page_changes(request, undoing.summary_of(action))
    try:
        if request.method == "POST" and large_undos.is_large(action):
            with page_change_set(request, "") as handing_over:
                return redirect(large_undos.start_undo(handing_over, action))
        report = undoing.undo(changes, action) if request.method == "POST" else undoing.preview(action)
    except ValidationError as error:
        return render(request, "catalog/team/undo.html", {"action": action, "problem": error.messages[0]}, status=409)
    context = {"action": action, "is_done": request.method == "POST", "undo": changes.change_set}
    return render(request, "catalog/team/undo.html", context | report_context(report))


def report_context(report: undoing.UndoReport) -> dict[str, Any]:
    return {"report": report, "kept": Paper.objects.filter(pk__in=among(report.kept)).order_by("pk")[:_KEPT_SHOWN]}
