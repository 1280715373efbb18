"""Claims and their numbers in a few words."""

from collections.abc import Iterable
from datetime import datetime

from catalog.formats.curation import ClaimEntry, ComparisonEntry, ResultEntry
from catalog.formats.writing.tables import Piece, Unchecked
from catalog.index.facet_index import known_metrics
from catalog.models import Comparison, Result, Status
from catalog.text import amounts

_BOUNDS, _OUTCOMES = dict(Result.Bound.choices), dict(Comparison.Outcome.choices)
FROM_A_SUMMARY, NOT_A_QUOTE = "model-written summary", "not a quote"
_NOT_THE_PAPERS: dict[str | None, str] = {"summary": FROM_A_SUMMARY, "generated": NOT_A_QUOTE}


def listed(items: Iterable[str]) -> str:
    """With a comma in place of its own semicolon, a name is still the same name."""
    return "; ".join(item.replace(";", ",") for item in items)


def moment(time: datetime) -> str:
    return f"{time:%Y-%m-%dT%H:%M:%SZ}"


def number(result: ResultEntry) -> str:
    return f"{_BOUNDS.get(result.bound or '', '')} {amounts.figure(result)}".strip()


def measure(result: ResultEntry) -> str:
    return amounts.measure(result)


def result_in_words(result: ResultEntry, names_benchmarks: bool = True, claim: ClaimEntry | None = None) -> str:
    parts = [
        number(result),
        measure(result),
        amounts.direction(result) and (verdict := known_metrics().verdict(result, claim=claim)) and f"({verdict})",
        result.system and f"by {result.system}",
        f"on {', '.join(result.benchmarks)}" if result.benchmarks and names_benchmarks else "",
        f"against {', '.join(result.baselines)}" if result.baselines else "",
        result.condition and f"({result.condition})",
    ]
    return " ".join(filter(None, parts))


def results_in_words(claim: ClaimEntry) -> str:
    return listed(result_in_words(result, claim=claim) for result in claim.results)


def comparison_in_words(comparison: ComparisonEntry) -> str:
    return f"{_OUTCOMES[comparison.outcome].lower()} {comparison.method}"


def words(claim: ClaimEntry) -> str:
    return f"{claim.quote} ({NOT_A_QUOTE})" if claim.quoted_from == "generated" else claim.quote


def source(claim: ClaimEntry) -> str:
    return listed(filter(None, [_NOT_THE_PAPERS.get(claim.quoted_from, claim.quoted_from), claim.source]))


def caveats(claim: ClaimEntry) -> list[Piece]:
    """What follows a claim's words or numbers in print."""
    remarks = [claim.source, claim.quoted_from == "summary" and f"from a {FROM_A_SUMMARY}"]
    remarks.append(claim.status == Status.REJECTED and "rejected by a reviewer")
    told = listed(remark for remark in remarks if remark)
    return [*[Unchecked()] * (claim.status == Status.SUGGESTED), *[f" ({told})"] * bool(told)]
