"""The words of a claim that a person typed as bare numbers. They follow those numbers."""

from catalog.models import Claim, Origin
from catalog.services.history import Changes
from catalog.text.amounts import result_in_words


def refresh_quote(changes: Changes, claim_id: int) -> None:
    """Not that of a leaderboard's row, which stays what the leaderboard said."""
    if claim := Claim.objects.filter(pk=claim_id, quote_is_generated=True, origin=Origin.PERSON).first():
        results = claim.results.prefetch_related("benchmarks")
        words = (result_in_words(result, [each.name for each in result.benchmarks.all()]) for result in results)
        changes.update(claim, quote="; ".join(words) or "No number")
