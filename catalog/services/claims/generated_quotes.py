"""The words of a claim that a person typed as bare numbers. They follow those numbers."""

from catalog.models import Benchmark, Claim, Origin
from catalog.services.history import Changes
from catalog.text.amounts import result_in_words


def refresh_quote(changes: Changes, claim_id: int) -> None:
    """Not that of a leaderboard's row, which stays what the leaderboard said."""
    if claim := Claim.objects.filter(pk=claim_id, quote_is_generated=True, origin=Origin.PERSON).first():
        results = claim.results.prefetch_related("benchmarks")
        words = (result_in_words(result, [each.name for each in result.benchmarks.all()]) for result in results)
        changes.update(claim, quote="; ".join(words) or "No number")


def refresh_quotes_on(changes: Changes, benchmark: Benchmark, takes_it_off: bool = False) -> None:
    """It has another name now, or is about to be deleted."""
    for result in benchmark.results.filter(claim__quote_is_generated=True, claim__origin=Origin.PERSON):
        if takes_it_off:
            changes.set_related(result, "benchmarks", result.benchmarks.exclude(pk=benchmark.pk))
        refresh_quote(changes, result.claim_id)
