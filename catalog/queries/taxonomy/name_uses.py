"""Which papers introduce or mention methods and benchmarks, and what tells their namesakes apart."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple, TypeVar

from django.db.models import QuerySet

from catalog.extraction.naming.identity import PaperFacts
from catalog.index.ids import among
from catalog.models import (
    LIVE,
    Comparison,
    Method,
    Origin,
    Paper,
    PaperBenchmark,
    PaperMethod,
    PaperTopic,
    Qualified,
    Result,
    Status,
)
from catalog.models.ownership import name_of_model
from catalog.queries.papers.tables import live_results

Q = TypeVar("Q", bound=Qualified)

_INTRODUCED = PaperBenchmark.Role.INTRODUCED


class Use(NamedTuple):
    row: int
    paper: int
    is_chosen: bool  # a person or a file picked this very row
    is_confirmed: bool


def introductions(model: type[Qualified], row_ids: Iterable[int]) -> list[Use]:
    if model is Method:
        return list(_uses(PaperMethod.objects.all(), "method", row_ids))
    return list(_uses(PaperBenchmark.objects.filter(role=_INTRODUCED), "benchmark", row_ids))


def mentions(model: type[Qualified], row_ids: Iterable[int], paper_ids: Iterable[int] | None = None) -> list[Use]:
    """As a baseline, or as a benchmark that is used. A paper may have several."""
    if model is not Method:
        return list(_uses(PaperBenchmark.objects.exclude(role=_INTRODUCED), "benchmark", row_ids, paper_ids))
    baselines = Result.baselines.through.objects.all()
    return [
        *_uses(Comparison.objects.all(), "method", row_ids, paper_ids, "claim__", "comparisons"),
        *_uses(baselines, "method", row_ids, paper_ids, "result__claim__", "results"),
    ]


def _uses(
    rows: QuerySet[Any],
    target: str,
    row_ids: Iterable[int],
    paper_ids: Iterable[int] | None = None,
    owner: str = "",
    edited_as: str = "",
) -> Iterator[Use]:
    if not (ids := list(row_ids)):
        return
    rows = rows.filter(**{f"{target}__in": among(ids), f"{owner}status__in": LIVE})
    if paper_ids is not None:
        rows = rows.filter(**{f"{owner}paper__in": among(paper_ids)})
    fields = (owner + name for name in ("paper", "origin", "status", "edited_fields"))
    for row, paper, origin, status, edited in rows.order_by().values_list(target, *fields):
        is_chosen = origin != Origin.EXTRACTED or (edited_as or target) in edited
        yield Use(row, paper, is_chosen, status == Status.CONFIRMED)


def papers_with_numbers_on(row: Qualified) -> set[int]:
    """In their tables. These are no `mentions`, which are told apart by their abstracts."""
    numbers = live_results().filter(**{name_of_model(type(row)): row})
    return set(numbers.order_by().values_list("table__paper", flat=True).distinct())


def baselines_of(paper_ids: list[int]) -> list[str]:
    """The names of the plain rows that no person has edited."""
    fields = ("method__name", "method__edited_fields", "method__plain_key")
    compared = Comparison.objects.filter(claim__paper__in=among(paper_ids)).order_by()
    beaten = Result.baselines.through.objects.filter(result__claim__paper__in=among(paper_ids))
    rows = [*compared.values_list(*fields), *beaten.values_list(*fields)]
    # Asked of SQLite, this has it start from every plain row and not from the papers.
    return sorted({name for name, edited_fields, plain_key in rows if not edited_fields and not plain_key})


def rows_of_paper(model: type[Q], paper_id: int) -> list[Q]:
    """Also those that it was rejected for."""
    of_claims = ("comparisons__claim", "results__claim") if model is Method else ()
    paths = ("paper_links", *of_claims, "table_results__table")
    return [row for path in paths for row in model.objects.filter(**{f"{path}__paper": paper_id}).distinct()]


def paper_facts(paper_ids: Iterable[int]) -> dict[int, PaperFacts]:
    if not (ids := list(paper_ids)):
        return {}
    topics = defaultdict(set)
    links = PaperTopic.objects.filter(paper__in=among(ids), status__in=LIVE).order_by()
    for paper, topic in links.values_list("paper", "topic"):
        topics[paper].add(topic)
    papers = Paper.objects.filter(pk__in=among(ids)).order_by().values_list("pk", "plain_title", "text__plain", "year")
    return {pk: PaperFacts(title, text or "", year, frozenset(topics[pk])) for pk, title, text, year in papers}
