"""What an administrator does with a subscription. The history records it, and offers no undo: any curator may undo."""

from typing import Any

from django.core.exceptions import ValidationError

from catalog.models import ArxivSubscription
from catalog.services.history import Changes
from catalog.services.subscriptions.runs import start_run


def subscribe(changes: Changes, subscription: ArxivSubscription) -> None:
    """Its first run begins at once. Raises ValidationError."""
    if ArxivSubscription.objects.filter(query=subscription.query).exists():
        raise ValidationError("The catalog is subscribed to this already.")
    changes.is_final, changes.summary = True, f"Subscribed to {subscription} on arXiv"
    start_run(changes.create(subscription).pk)


def change(changes: Changes, subscription: ArxivSubscription, **values: Any) -> None:
    """Runs it at once if it is resumed, or if a higher limit may mend its failure."""
    was_paused, limit = subscription.is_paused, subscription.daily_limit
    changes.is_final = True
    changes.update(subscription, **values)
    if was_paused or (subscription.failure and subscription.daily_limit > limit):
        start_run(subscription.pk)


def unsubscribe(changes: Changes, subscription: ArxivSubscription) -> None:
    """Its papers stay."""
    changes.is_final = True
    subscription.papers.all().delete()  # bookkeeping, which would fill the history
    changes.delete([subscription])
