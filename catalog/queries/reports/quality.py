"""How often people agreed with what extraction suggested."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from django.db.models import Count, Value

from catalog.models import Change, Claim, Origin, PaperBenchmark, PaperMethod, PaperTopic, Status
from catalog.models.ownership import name_of_model
from catalog.queries.reports.statistics import wilson_interval

# By model: the field that tells its kinds apart, and their labels.
_KINDS: dict[Any, tuple[str, dict[str, str]]] = {
    Claim: ("kind", {"contribution": "Contributions", "finding": "Findings", "theory": "Theory"}),
    PaperBenchmark: ("role", {"used": "Benchmarks used", "introduced": "Benchmarks introduced"}),
    PaperMethod: ("", {"": "Methods introduced"}),
    PaperTopic: ("", {"": "Topics"}),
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
    for model, (field, labels) in _KINDS.items():
        for kind, origin, status, edited, count in _decided(model, field):
            score = scores[labels[kind]]
            if origin == Origin.PERSON:
                score.missed += count * (status == Status.CONFIRMED)
            elif status == Status.REJECTED:
                score.rejected += count
            elif set(edited) - _NO_CORRECTION:
                score.corrected += count
            else:
                score.as_suggested += count
    return scores


def _decided(model: Any, field: str) -> Iterator[tuple[str, str, str, list[str], int]]:
    """In groups. A suggestion whose kind was corrected counts for the kind that was suggested."""
    rows = (
        model.objects.filter(status__in=[Status.CONFIRMED, Status.REJECTED]).exclude(origin=Origin.IMPORTED).order_by()
    )
    fields = (field or Value(""), "origin", "status", "edited_fields")
    for kind, origin, status, edited, count in rows.values_list(*fields).annotate(Count("pk")):
        if field not in edited or origin == Origin.PERSON:
            yield kind, origin, status, edited, count
            continue
        group = rows.filter(**{field: kind}, origin=origin, status=status, edited_fields=edited)
        edits = Change.objects.filter(
            model=name_of_model(model), paper_id__in=group.values("paper"), after__has_keys=[field, "edited_fields"]
        )
        suggested = {edit.row_ids[0]: edit.before[field] for edit in edits.order_by("-pk") if field in edit.before}
        for pk in group.values_list("pk", flat=True):
            yield suggested.get(pk, kind), origin, status, edited, 1
