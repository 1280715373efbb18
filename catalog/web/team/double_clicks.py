"""The second click of a double click, where the first has moved another paper's buttons under the pointer.

That is a fresh form, so no token can tell. Only its haste can.
"""

from datetime import timedelta

from django.core.exceptions import ValidationError
from django.http import HttpRequest
from django.utils import timezone

from catalog.models import Change, ChangeSet

SHORTEST_READING = timedelta(milliseconds=500)


def drawn_now() -> int:
    """For `drawn` in the address that a form is sent to, in microseconds."""
    return round(timezone.now().timestamp() * 1e6)


def refuse_double_click(request: HttpRequest) -> None:
    """Call it before waiting for the turn to write. A script says no `drawn`, and keys may be typed ahead."""
    drawn = request.GET.get("drawn", "")
    if not drawn.isdecimal() or len(drawn) > 20 or request.POST.get("by_key"):
        return
    last = ChangeSet.objects.filter(actor=request.user.pk).first()
    if not last or timezone.now() - last.created_at >= SHORTEST_READING:
        return
    decisions = last.changes.filter(model__in=("vote", "candidate"), action=Change.Action.UPDATE)
    if int(drawn) / 1e6 >= last.created_at.timestamp() and decisions.exists():
        raise ValidationError("That looked like a double click, so only its first click counted.")
