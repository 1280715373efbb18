"""What a list shows of each claim. Every search reads these, so they do without the ORM's prefetching."""

from collections.abc import Sequence

from django.db.models import QuerySet
from django.db.models.expressions import RawSQL

from catalog.index.ids import among
from catalog.models import Benchmark, Claim, Comparison, Method, Paper, Qualified, Result, TextVersion, Venue
from catalog.queries.prepared import columns_of, instance, prepared, set_related

CLAIM = (
    *("id", "public_id", "paper_id", "kind", "status", "quote", "quote_is_generated"),
    *("text_id", "start", "end", "source"),
)
TEXT = ("id", "kind", "source", "plain")
_PAPER = ("id", "public_id", "title", "title_is_provisional", "text_id", "venue_id", "year")
_RESULT = columns_of(Result)
_COMPARISON = ("id", "claim_id", "method_id", "outcome")
_NAME = ("id", "name", "slug")
_QUALIFIED = (*_NAME, "qualifier")


def claim_rows(ids: Sequence[int]) -> list[Claim]:
    """In the order of the ids, with their papers and evidence. One that was deleted meanwhile is left out."""
    loaded = {}
    for row in _claims(among(ids)):
        values = iter(row)
        own, of_text, of_paper, of_venue = ([next(values) for _ in part] for part in (CLAIM, TEXT, _PAPER, _NAME))
        paper = instance(Paper, _PAPER, of_paper, venue=of_venue[0] and instance(Venue, _NAME, of_venue))
        text = of_text[0] and instance(TextVersion, TEXT, of_text)
        loaded[row[0]] = instance(Claim, CLAIM, own, paper=paper, text=text)
    claims = [loaded[pk] for pk in ids if pk in loaded]
    add_evidence(claims)
    return claims


def add_evidence(claims: Sequence[Claim]) -> None:
    """Their results, benchmarks and comparisons."""
    ids = [claim.pk for claim in claims]
    results = results_of(ids)
    add_names(results)
    set_related(claims, "results", ((result.claim_id, result) for result in results))
    set_related(claims, "benchmarks", _named(Benchmark, "claims", ids))
    comparisons = (
        instance(Comparison, _COMPARISON, row, method=instance(Method, _QUALIFIED, row[len(_COMPARISON) :]))
        for row in _comparisons(among(ids))
    )
    set_related(claims, "comparisons", ((each.claim_id, each) for each in comparisons))


def results_of(claim_ids: Sequence[int]) -> list[Result]:
    return [instance(Result, _RESULT, row) for row in _results(among(claim_ids))]


def add_names(results: Sequence[Result]) -> None:
    """Their benchmarks and baselines."""
    ids = [result.pk for result in results]
    set_related(results, "benchmarks", _named(Benchmark, "results", ids))
    set_related(results, "baselines", _named(Method, "results", ids))


def _named(model: type[Qualified], owners: str, ids: list[int]) -> list[tuple[int, Qualified]]:
    rows = _names(among(ids), model=model, owners=owners) if ids else []
    return [(owner, instance(model, _QUALIFIED, values)) for owner, *values in rows]


@prepared
def _claims(ids: RawSQL) -> QuerySet:
    joined = {"text": TEXT, "paper": _PAPER, "paper__venue": _NAME}
    columns = (f"{path}__{column}" for path, columns in joined.items() for column in columns)
    return Claim.objects.filter(pk__in=ids).order_by().values_list(*CLAIM, *columns)


@prepared
def _results(claims: RawSQL) -> QuerySet:
    return Result.objects.filter(claim__in=claims).values_list(*_RESULT)


@prepared
def _comparisons(claims: RawSQL) -> QuerySet:
    of_method = (f"method__{column}" for column in _QUALIFIED)
    return Comparison.objects.filter(claim__in=claims).values_list(*_COMPARISON, *of_method)


@prepared
def _names(ids: RawSQL, model: type[Qualified], owners: str) -> QuerySet:
    return model._default_manager.filter(**{f"{owners}__in": ids}).values_list(owners, *_QUALIFIED)
