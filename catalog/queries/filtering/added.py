"""Papers by when they came into the catalog."""

from datetime import date, datetime, time

import numpy as np
from django.db.models import F, Min
from django.utils import timezone

from catalog.index.ids import Mask, mask_of
from catalog.models import Paper


def added_since(start: date, size: int) -> Mask:
    """Ids nearly follow the time, so only the first and the exceptions after it are read."""
    moment = start if isinstance(start, datetime) else timezone.make_aware(datetime.combine(start, time.min))
    # The sum keeps the database on the index of the time. By the id, it would read the papers whole.
    papers = Paper.objects.order_by().alias(number=F("pk") + 0)
    first = papers.filter(created_at__gte=moment).aggregate(first=Min(F("pk") + 0))["first"]
    if first is None:
        return np.zeros(size, bool)
    earlier = papers.filter(created_at__lt=moment, number__gt=first).values_list("pk", flat=True)
    return (np.arange(size) >= first) & ~mask_of(earlier, size)
