"""How often people agreed with what extraction suggested."""

from dataclasses import dataclass
from typing import Any

from django.db.models import Count, Value

from catalog.models import Claim, Origin, PaperBenchmark, PaperMethod, PaperTopic, Status
from catalog.queries.statistics import wilson_interval

# By model: the field that tells its kinds apart, and their labels.
_KINDS: dict[Any, tuple[Any, dict[str, str]]] = {
    Claim: ("kind", {"contribution": "Contributions", "finding": "Findings", "theory": "Theory"}),
    PaperBenchmark: ("role", {"used": "Benchmarks used", "introduced": "Benchmarks introduced"}),
    PaperMethod: (Value(""), {"": "Methods introduced"}),
    PaperTopic: (Value(""), {"": "Topics"}),
}
_NO_CORRECTION = {"status", "links"}


@dataclass(slots=True)
class Score:
    as_suggested: int = 0
    corrected: int = 0
    rejected: int = 0
    missed: int = 0  # added by a person

    @property
    def decided(self) -> int:
        return self.as_suggested + self.corrected + self.rejected

    @property
    def percents(self) -> tuple[int, ...]:
        """The share that was confirmed, and the ends of its 95% interval."""
        confirmed = self.as_suggested + self.corrected
        return tuple(round(100 * s) for s in (confirmed / self.decided, *wilson_interval(confirmed, self.decided)))


def quality() -> dict[str, Score]:
    scores = {label: Score() for _, labels in _KINDS.values() for label in labels.values()}
    for model, (kind, labels) in _KINDS.items():
        decided = model.objects.filter(status__in=[Status.CONFIRMED, Status.REJECTED]).order_by()
        groups = decided.values_list(kind, "origin", "status", "edited_fields").annotate(Count("pk"))
        for value, origin, status, edited, count in groups:
            score = scores[labels[value]]
            if origin == Origin.PERSON:
                score.missed += count * (status == Status.CONFIRMED)
            elif origin != Origin.EXTRACTED:
                continue
            elif status == Status.REJECTED:
                score.rejected += count
            elif set(edited) - _NO_CORRECTION:
                score.corrected += count
            else:
                score.as_suggested += count
    return scores
