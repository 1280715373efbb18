"""Editing a claim, its numbers and its comparisons."""

from collections.abc import Sequence
from typing import Any

from catalog.models import LIVE, Benchmark, Claim, Comparison, Result
from catalog.services.claims import claim_benchmarks
from catalog.services.claims.generated_quotes import refresh_quote
from catalog.services.editing.rules import Rules, SuggestionRules, Values
from catalog.services.history import Changes
from catalog.services.taxonomy import tagging
from catalog.text.amounts import SIGNS
from catalog.text.quotes import is_same_place


class ClaimRules(SuggestionRules[Claim]):
    def before_add(self, row: Claim) -> None:
        row.anchor()
        super().before_add(row)

    def consequences(self, row: Claim, former: Claim, edited: Values) -> Values:
        if not edited.keys() & {"quote", "source"}:
            return {}
        row.quote_is_generated &= "quote" not in edited
        if row.source and edited.keys() >= {"quote", "source"}:  # the new words are that page's or table's
            row.text = None
        row.anchor()
        return {name: getattr(row, name) for name in ("text", "start", "end", "quote", "quote_is_generated")}

    def is_replaced(self, row: Claim, former: Claim) -> bool:
        spans = (row.start or 0, row.end or 0), (former.start or 0, former.end or 0)
        return bool(former.text_id) and (row.text_id != former.text_id or not is_same_place(*spans))

    def after_set_related(self, row: Claim, field: str, before: list[Any], after: list[Any]) -> None:
        claim_benchmarks.follow_claim(self.changes, row, before, after)
        _tie_benchmarks(self.changes, row.pk, after)

    def before_delete(self, rows: Sequence[Claim]) -> Sequence[Claim]:
        """Its annotations stay, with its words."""
        doomed = super().before_delete(rows)
        for row in doomed:
            for annotation in row.annotations.all():
                self.changes.update(
                    annotation, claim=None, quote=annotation.quote or ("" if row.quote_is_generated else row.quote)
                )
        return doomed


class ResultRules(Rules[Result]):
    def consequences(self, row: Result, former: Result, edited: Values) -> Values:
        if row.type == Result.Type.LEVEL:
            return {"direction": ""}
        if "direction" in edited and not row.direction and row.written[:1] in SIGNS:  # the sign would stand in for it
            return {"written": row.written[1:], "offset": None if row.offset is None else row.offset + 1}
        return {}

    def after_set_related(self, row: Result, field: str, before: list[Any], after: list[Any]) -> None:
        if field == "benchmarks":
            claim_benchmarks.forget_untied(self.changes, row.claim.paper_id, [row])
            _tie_benchmarks(self.changes, row.claim_id, after)

    def update_owner(self, row: Result) -> None:
        self.changes.mark_edited(Claim.objects.get(pk=row.claim_id), "results")
        refresh_quote(self.changes, row.claim_id)


class ComparisonRules(Rules[Comparison]):
    def update_owner(self, row: Comparison) -> None:
        self.changes.mark_edited(Claim.objects.get(pk=row.claim_id), "comparisons")


def _tie_benchmarks(changes: Changes, claim_id: int, benchmarks: list[Benchmark]) -> None:
    """A number's benchmark is also its claim's, and a claim's is also its paper's."""
    claim = Claim.objects.get(pk=claim_id)
    if changes.set_related(claim, "benchmarks", [*claim.benchmarks.all(), *benchmarks]):
        changes.mark_edited(claim, "benchmarks")
    for benchmark in benchmarks:
        if not benchmark.paper_links.filter(paper_id=claim.paper_id, status__in=LIVE).exists():
            tagging.add_link(changes, [claim.paper_id], benchmark)
