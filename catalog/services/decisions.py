"""People confirm and reject what software suggests."""

from collections.abc import Iterable
from typing import Any

from django.utils import timezone

from catalog.models import PaperBenchmark, Status, Suggestion
from catalog.services.claim_benchmarks import tie_again, untie_benchmark
from catalog.services.extracting import extract_papers
from catalog.services.history import Changes


def decide(changes: Changes, suggestions: Iterable[Suggestion], status: str) -> int:
    """Returns how many had another status before."""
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
        count += 1
    extract_papers(changes, sorted(reinstated))  # for the claims that were found while they were rejected
    return count


def decision(changes: Changes, status: str) -> dict[str, Any]:
    """The field values of a suggestion that was just given this status."""
    is_open = status == Status.SUGGESTED
    return {
        "status": status,
        "decided_by": None if is_open else changes.actor,
        "decided_at": None if is_open else timezone.now(),
    }
