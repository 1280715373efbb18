"""People confirm and reject what software suggests."""

from collections.abc import Iterable
from typing import Any

from django.utils import timezone

from catalog.models import Claim, PaperBenchmark, Result, Status, Suggestion
from catalog.services.extracting import extract_papers
from catalog.services.history import Changes


def decide(changes: Changes, suggestions: Iterable[Suggestion], status: str) -> int:
    """Returns how many had another status before."""
    count, reinstated = 0, set()
    for suggestion in suggestions:
        if suggestion.status == status:
            continue
        if isinstance(suggestion, PaperBenchmark) and suggestion.is_rejected:
            reinstated.add(suggestion.paper_id)
        changes.update(suggestion, **decision(changes, status))
        if isinstance(suggestion, PaperBenchmark) and suggestion.is_rejected:
            untie_benchmark(changes, suggestion)
        count += 1
    extract_papers(changes, sorted(reinstated))  # ties those benchmarks to their claims again
    return count


def decision(changes: Changes, status: str) -> dict[str, Any]:
    """The field values of a suggestion that was just given this status."""
    is_open = status == Status.SUGGESTED
    return {
        "status": status,
        "decided_by": None if is_open else changes.actor,
        "decided_at": None if is_open else timezone.now(),
    }


def untie_benchmark(changes: Changes, link: PaperBenchmark) -> None:
    """A benchmark that the paper does not use is no benchmark of its claims or numbers either."""
    tied: list[Claim | Result] = [
        *Claim.objects.filter(paper_id=link.paper_id, benchmarks=link.benchmark_id),
        *Result.objects.filter(claim__paper_id=link.paper_id, benchmarks=link.benchmark_id),
    ]
    for row in tied:
        changes.set_related(row, "benchmarks", row.benchmarks.exclude(pk=link.benchmark_id))
