"""How the arXiv subscriptions fare. A failure there is no fault of the catalog's."""

from collections.abc import Iterator
from datetime import timedelta

from django.utils import timezone

from catalog.models import ArxivSubscription
from catalog.text.plurals import counted

_OVERDUE = timedelta(hours=1)


def states() -> Iterator[tuple[bool, str]]:
    """Of each: whether it is well, and a line."""
    for row in ArxivSubscription.objects.select_related("job"):
        last = "not run yet."
        if row.last_run_at:
            last = f"last run {row.last_run_at:%Y-%m-%d %H:%M} UTC, {counted(row.last_found, 'new paper')}."
        remarks = [f"Failed: {fault}"] if (fault := row.fault) else []
        if row.is_paused:
            remarks.append("It is paused.")
        elif row.next_run_at < timezone.now() - _OVERDUE:
            remarks.append("Its next run is overdue.")
        yield not remarks, " ".join([f"The arXiv subscription to {row}: {last}", *remarks])
