"""What the queue's keys do. Each gives the address to go on to."""

from django.contrib import messages
from django.core.exceptions import BadRequest
from django.http import HttpRequest

from catalog.models import ChangeSet, Claim, Status
from catalog.queries.review.checking import QueueItem
from catalog.services import editing, undoing
from catalog.services.claims.decisions import decide
from catalog.services.history import Changes
from catalog.text.plurals import counted
from catalog.web.team.checking.forms import ClaimForm, TaggingForm
from catalog.web.team.checking.position import QueuePosition
from catalog.web.views.reviewing import decide_as_posted
from catalog.web.writing import page_change_set, page_changes

_STEPS = "checked"  # in the session: each action's id, with the address at which it was taken
_STEPS_KEPT = 50


def act(place: QueuePosition) -> str | ClaimForm | TaggingForm:
    """Or the form, if it is refused."""
    request, done = place.request, None
    with page_change_set(request, "Checked a paper’s suggestions") as changes:
        place.reload()  # now that nobody else can write
        in_hand, before = place.item, place.items
        if form := place.form():
            _guard_rejection(place, form)
            if not form.is_valid():
                return form
            form.store(changes)
            done = form.item
            messages.success(request, "Saved and confirmed.")
        elif "selected" in request.POST:
            done = _claim_of_selection(place, changes)
        elif "all" in request.POST:
            seen = [each.row for each in place.items if each.waits and each.stamp in request.POST["all"].split()]
            messages.success(request, f"Confirmed {counted(decide(changes, seen, Status.CONFIRMED), 'suggestion')}.")
        elif not place.item:
            messages.warning(request, "That suggestion was deleted meanwhile.")
        elif decide_as_posted(request, changes, place.item.row):
            done = place.item
            messages.success(request, f"{done.row.get_status_display()} the {done.kind}.{_about_untied(done)}")
        else:
            return place.at(place.item)
    if changes.change_set:
        remember_step(request, changes.change_set, place.at(in_hand))
    if done and done not in before:  # just added, and there may be more to add
        return place.at(done)
    place.reload()
    following = place.waiting_after(done)
    return place.at(following) if following else place.following_paper() or place.address.current


def _about_untied(item: QueueItem) -> str:
    if not (numbers := sum(key.startswith("result") for key in getattr(item.row, "untied", ()))):
        return ""
    return f" It is taken off {counted(numbers, 'number')}, until you confirm it or correct its name."


def remember_step(request: HttpRequest, action: ChangeSet, address: str, steps: str = _STEPS) -> None:
    """Each queue keeps its own `steps`."""
    request.session[steps] = [*request.session.get(steps, []), [action.pk, address]][-_STEPS_KEPT:]


def can_undo(request: HttpRequest, steps: str = _STEPS) -> bool:
    return bool(request.session.get(steps))


def undo(request: HttpRequest, steps: str = _STEPS) -> str:
    *earlier, (pk, address) = request.session.get(steps) or [(0, request.get_full_path())]
    request.session[steps] = earlier
    if not (action := ChangeSet.objects.filter(pk=pk).first()):
        messages.info(request, "There is nothing to undo.")
    elif undoing.undo(page_changes(request, undoing.summary_of(action)), action).kept:
        messages.warning(request, "Not undone, because later work depends on it.")
    else:
        messages.success(request, "Undone.")
    return str(address)


def _guard_rejection(place: QueuePosition, form: ClaimForm | TaggingForm) -> None:
    row = place.item.row if place.item and place.request.GET["edit"] == "item" else None
    if row and row.is_rejected and place.request.POST.get("status_seen", row.status) != row.status:
        form.add_error(None, f"{row.decided_by} rejected this while you were editing. Save again to confirm yours.")


def _claim_of_selection(place: QueuePosition, changes: Changes) -> QueueItem | None:
    request, near = place.request, place.request.POST.get("near", "")
    claim = Claim(paper=place.paper, kind=request.POST.get("kind", ""), quote=request.POST["selected"])
    claim.start = int(near) if near.isdecimal() and len(near) < 9 else 0
    if claim.kind not in Claim.Kind.values:
        raise BadRequest(f"The kind must be one of {', '.join(Claim.Kind.values)}.")
    if not claim.anchor():
        messages.warning(request, "Those words are not in the abstract. It may have changed meanwhile.")
        return None
    if twin := claim.twin():
        twin.kind, twin.status = claim.kind, Status.CONFIRMED
        claim = twin
    editing.save(changes, claim)
    messages.success(request, "Added as a claim.")
    return QueueItem("claim", claim)
