"""What the keys and buttons of a table's page do."""

from django.contrib import messages
from django.core.exceptions import BadRequest
from django.http import HttpRequest
from django.urls import reverse

from catalog.models import PaperTable, Status
from catalog.queries.review.table_regions import Region
from catalog.queries.review.waiting_tables import waiting_after
from catalog.services.history import Changes
from catalog.services.tables import correcting
from catalog.web.tables.forms import RegionForm
from catalog.web.tables.position import TablePosition
from catalog.web.team.checking.actions import remember_step
from catalog.web.writing import page_change_set

STEPS = "checked tables"  # in the session, for undoing


def act(request: HttpRequest, public_id: str) -> str | RegionForm | None:
    """The address to go on to, or the form if it is refused. None if the table is gone."""
    with page_change_set(request, "") as changes:
        if not (table := PaperTable.objects.select_related("paper").filter(public_id=public_id).first()):
            return None
        place = TablePosition(request, table)
        if place.edited and "_strike" not in request.POST:
            form = RegionForm(place, place.edited, request.POST)
            if not form.is_valid():
                return form
            form.store(changes)
        elif _is_outdated(place):
            who = f"{table.decided_by} {table.status}" if table.decided_by else "Someone changed"
            messages.warning(
                request, f"{who} this table a moment ago. Check their change, and repeat yours if it is still needed."
            )
            return place.here
        else:
            _apply_button(place, changes)
    if changes.change_set:
        remember_step(request, changes.change_set, place.here, STEPS)
        messages.success(request, f"{changes.summary}.")
    else:
        messages.info(request, "That changed nothing.")
    if request.POST.get("status") not in (Status.CONFIRMED, Status.REJECTED):
        return place.here
    return following.get_absolute_url() if (following := waiting_after(table)) else reverse("check-tables")


def _is_outdated(place: TablePosition) -> bool:
    sent = place.request.POST
    return sent.get("version", place.stamp) != place.stamp and sent.get("status") != place.table.status


def _apply_button(place: TablePosition, changes: Changes) -> None:
    sent, table = place.request.POST, place.table
    if sent.get("status") in Status.values:
        correcting.decide_table(changes, table, sent["status"])
    elif sent.get("_kind") in PaperTable.Kind.values:
        correcting.set_kind(changes, table, sent["_kind"])
    elif region := Region.with_key(sent.get("_strike", "")):
        correcting.strike(changes, table, region)
    else:
        for role in correcting.ROLES:
            if region := Region.with_key(sent.get(f"_{role}", "")):
                correcting.correct(changes, table, region, {"role": role})
                return
        raise BadRequest("The form names nothing that can be done to a table.")
