"""The admin's front page: what waits for review."""

from dataclasses import dataclass
from typing import Any

from django.db.models import QuerySet
from django.http import HttpRequest
from django.urls import reverse

from catalog.admin.filters import papers_needing
from catalog.index.facet_index import current_facet_index
from catalog.index.ids import among
from catalog.models import (
    ArxivSubscription,
    ChangeSet,
    Claim,
    DoubtfulPair,
    Import,
    Paper,
    PaperBenchmark,
    PaperMethod,
    PaperTopic,
    Role,
    Status,
    Venue,
    has_role,
)
from catalog.queries.filtering.selection import ClaimSelection
from catalog.queries.taxonomy.venues import long_forms


@dataclass(frozen=True, slots=True)
class QueueLink:
    label: str
    count: int
    address: str


def add_review_queue(request: HttpRequest, context: dict[str, Any]) -> dict[str, Any]:
    def may_see(name: object) -> bool:
        return any(request.user.has_perm(f"catalog.{verb}_{name}") for verb in ("view", "change"))

    def queues(*described: tuple[str, QuerySet, str]) -> list[QueueLink]:
        return [
            QueueLink(label, rows.count(), f"{reverse(f'admin:catalog_{name}_changelist')}?{query}")
            for label, rows, query in described
            if may_see(name := rows.model._meta.model_name)
        ]

    suggested: dict[str, Any] = {
        "Claims": Claim,
        "Benchmarks": PaperBenchmark,
        "Methods": PaperMethod,
        "Topics": PaperTopic,
    }
    gaps = {
        "title": "With a provisional title",
        "abstract": "Without their abstract",
        "extraction": "Not extracted yet",
    }
    least_certain = ClaimSelection(current_facet_index(), {"status": [Status.SUGGESTED]}).ordered("doubtful")[:6]
    doubtful = Claim.objects.filter(pk__in=least_certain, confidence__isnull=False).order_by("confidence")
    return context | {
        "title": "To review",
        "suggestions": queues(
            *(
                (label, m.objects.filter(status=Status.SUGGESTED), "status__exact=suggested")
                for label, m in suggested.items()
            )
        ),
        "gaps": queues(
            *((label, Paper.objects.filter(papers_needing(gap)), f"needs={gap}") for gap, label in gaps.items())
        ),
        "unsettled": queues(
            ("Possible duplicates", DoubtfulPair.objects.filter(are_different=False), ""),
            ("Imports to confirm", Import.objects.filter(state=Import.State.PREVIEWED), "state__exact=previewed"),
            ("Venues to merge", Venue.objects.filter(pk__in=among(long_forms())), "needs=merging"),
        ),
        "doubtful_claims": doubtful.select_related("paper", "text") if may_see("claim") else (),
        "subscriptions": ArxivSubscription.objects.select_related("job")
        if has_role(request.user, Role.ADMINISTRATOR)
        else (),
        "change_sets": ChangeSet.seen_by(request.user)[:8],
    }
