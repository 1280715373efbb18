"""Papers' mean review scores. The index does not watch appearances, so they are read for each request."""

import json
from collections.abc import Sequence

from django.db.models import QuerySet, TextField
from django.db.models.expressions import RawSQL
from django.db.models.functions import Cast

from catalog.index.ids import among
from catalog.models import Appearance
from catalog.queries.prepared import prepared


def review_scores(paper_ids: Sequence[int]) -> dict[int, float]:
    """By id, at the venue and year that a paper is listed under."""
    rows = [row[:3] for row in _scored(among(paper_ids)) if row[3:5] == row[5:]]
    decoded = {text: json.loads(text) for text in {text for _, text, _ in rows}}  # most lists of scores recur
    means = {text: sum(scores) / len(scores) for text, scores in decoded.items() if scores}
    return {pk: means.get(text, mean or 0) for pk, text, mean in rows}


@prepared
def _scored(papers: RawSQL) -> QuerySet:
    appearances = Appearance.objects.filter(paper__in=papers).annotate(scores=Cast("review_scores", TextField()))
    scored = appearances.exclude(scores="[]", mean_score=None).order_by()
    return scored.values_list("paper", "scores", "mean_score", "venue", "year", "paper__venue", "paper__year")
