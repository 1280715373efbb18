"""People confirm and reject what software suggests."""

from collections.abc import Iterable
from typing import Any

from django.db.models import QuerySet
from django.utils import timezone

from catalog.models import Claim, Paper, PaperBenchmark, PaperMethod, PaperTopic, Status, Suggestion
from catalog.services.claims.claim_benchmarks import tie_again, untie_benchmark
from catalog.services.extracting import extract_papers
from catalog.services.history import Changes
from catalog.services.tables.methods import relink_own_rows
from catalog.text.plurals import counted

# In the order in which to decide them, since rejecting a benchmark changes claims.
SUGGESTION_MODELS: list[Any] = [Claim, PaperTopic, PaperMethod, PaperBenchmark]


def decide(changes: Changes, suggestions: Iterable[Suggestion], status: str) -> int:
    """Returns how many had another status before."""
    count, reinstated = set_status(changes, suggestions, status)
    extract_papers(changes, sorted(reinstated))
    return count


def set_status(changes: Changes, suggestions: Iterable[Suggestion], status: str) -> tuple[int, set[int]]:
    """Also gives the papers to extract again, for the claims that were found while a benchmark was rejected."""
    count, reinstated = 0, set()
    for suggestion in suggestions:
        if suggestion.status == status:
            continue
        was_rejected = suggestion.is_rejected
        changes.update(suggestion, **decision(changes, status))
        if isinstance(suggestion, PaperBenchmark) and suggestion.is_rejected:
            untie_benchmark(changes, suggestion)
        elif isinstance(suggestion, PaperBenchmark) and was_rejected:
            tie_again(changes, suggestion)
            reinstated.add(suggestion.paper_id)
        elif isinstance(suggestion, PaperMethod) and (was_rejected or suggestion.is_rejected):
            relink_own_rows(changes, suggestion.paper_id)
        count += 1
    return count, reinstated


def waiting_in(papers: QuerySet[Paper]) -> list[QuerySet[Suggestion]]:
    return [model.objects.filter(paper__in=papers.values("pk"), status=Status.SUGGESTED) for model in SUGGESTION_MODELS]


def decision_summary(status: Status, count: int) -> str:
    return f"{'Reopened' if status == Status.SUGGESTED else status.label} {counted(count, 'suggestion')}"


def decision(changes: Changes, status: str) -> dict[str, Any]:
    """The field values of a suggestion that was just given this status."""
    is_open = status == Status.SUGGESTED
    return {
        "status": status,
        "decided_by": None if is_open else changes.actor,
        "decided_at": None if is_open else timezone.now(),
    }
