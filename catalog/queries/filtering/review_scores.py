"""Papers' mean review scores. The index does not watch appearances, so they are read for each request."""

from collections.abc import Sequence

from catalog.index.ids import among
from catalog.models import Appearance


def review_scores(paper_ids: Sequence[int]) -> dict[int, float]:
    """By id, at the venue and year that a paper is listed under."""
    scored = Appearance.objects.filter(paper__in=among(paper_ids)).exclude(review_scores=[], mean_score=None).order_by()
    rows = scored.values_list("paper", "review_scores", "mean_score", "venue", "year", "paper__venue", "paper__year")
    return {
        pk: sum(scores) / len(scores) if scores else mean or 0
        for pk, scores, mean, *places in rows
        if places[:2] == places[2:]
    }
