"""Keeping a paper's claims and numbers on the right benchmarks when people reject, correct or change one."""

from collections.abc import Collection, Iterable, Sequence

from catalog.index.ids import among
from catalog.models import Benchmark, Claim, PaperBenchmark, Result, TableResult
from catalog.models.ownership import name_of_model
from catalog.services.claims.generated_quotes import refresh_quote
from catalog.services.history import Changes

Tied = Claim | Result

_OF_A_TABLE = f"{name_of_model(TableResult)} "


def untie_benchmark(changes: Changes, link: PaperBenchmark) -> None:
    """A benchmark that the paper does not use is no benchmark of its claims or numbers either."""
    tied = [row for row in _rows_of(link.paper_id) if link.benchmark in row.benchmarks.all()]
    _replace(changes, tied, [link.benchmark], [])
    numbers = _numbers_of(link.paper_id, benchmark=link.benchmark_id)
    for number in numbers:
        changes.update(number, benchmark=None)
    if link.is_rejected:
        changes.update(link, untied=sorted({*link.untied, *map(_key, [*tied, *numbers])}))


def note_untied_numbers(changes: Changes, link: PaperBenchmark, ids: Iterable[int]) -> None:
    """Of tables that were read while it was rejected, the numbers that would be on it."""
    others = (key for key in link.untied if not key.startswith(_OF_A_TABLE))
    numbers = _numbers_of(link.paper_id, benchmark=None, pk__in=among([*ids, *_untied_ids(link)]))
    changes.update(link, untied=sorted({*others, *map(_key, numbers)}))


def tie_again(changes: Changes, link: PaperBenchmark) -> None:
    """Its rejection is taken back."""
    _replace(changes, [row for row in _rows_of(link.paper_id) if _key(row) in link.untied], [], [link.benchmark])
    for number in _untied_numbers(link):
        changes.update(number, benchmark=link.benchmark)
    changes.update(link, untied=[])


def move_to(changes: Changes, link: PaperBenchmark, right: Benchmark) -> None:
    """A person says that the paper's benchmark is another than the link names."""
    rows = _rows_of(link.paper_id)
    tied = [row for row in rows if link.benchmark in row.benchmarks.all() or _key(row) in link.untied]
    _replace(changes, tied, [link.benchmark], [right])
    _protect(changes, tied)
    for number in (*_numbers_of(link.paper_id, benchmark=link.benchmark_id), *_untied_numbers(link)):
        changes.update(number, benchmark=right, edited_fields=sorted({*number.edited_fields, "benchmark"}))


def take_over_untied(changes: Changes, link: PaperBenchmark, other: PaperBenchmark) -> None:
    """A merge keeps only the first of the two."""
    changes.update(link, untied=sorted({*link.untied, *other.untied}))
    if link.untied and not link.is_rejected:
        tie_again(changes, link)


def follow_claim(changes: Changes, claim: Claim, before: Collection[Benchmark], after: Collection[Benchmark]) -> None:
    """Its numbers leave the benchmarks that a person took off it, for the new one if there is just one.

    The first benchmark that it gets is also that of its numbers.
    """
    removed, added = set(before) - set(after), set(after) - set(before)
    heirs = added if len(added) == 1 else set()
    moving = [
        result
        for result in Result.objects.filter(claim=claim).prefetch_related("benchmarks")
        if removed & set(result.benchmarks.all()) or (heirs and not before and not result.benchmarks.all())
    ]
    _replace(changes, moving, removed, heirs)
    _protect(changes, moving)
    forget_untied(changes, claim.paper_id, [*moving, *[claim] * (not before)])


def forget_untied(changes: Changes, paper_id: int, rows: Sequence[Tied | TableResult]) -> None:
    """A person has said anew what these are on, so taking back a rejection must not add to that."""
    keys = set(map(_key, rows))
    for link in PaperBenchmark.objects.filter(paper=paper_id).exclude(untied=[]):
        changes.update(link, untied=[key for key in link.untied if key not in keys])


def _rows_of(paper_id: int) -> list[Tied]:
    claims, results = Claim.objects.filter(paper=paper_id), Result.objects.filter(claim__paper=paper_id)
    return [*claims.prefetch_related("benchmarks"), *results.prefetch_related("benchmarks")]


def _numbers_of(paper_id: int, **conditions: object) -> list[TableResult]:
    return list(TableResult.objects.filter(table__paper=paper_id, **conditions).prefetch_related("table"))


def _untied_ids(link: PaperBenchmark) -> list[int]:
    return [int(key.removeprefix(_OF_A_TABLE)) for key in link.untied if key.startswith(_OF_A_TABLE)]


def _untied_numbers(link: PaperBenchmark) -> list[TableResult]:
    """Not those that have been given another benchmark since."""
    return _numbers_of(link.paper_id, benchmark=None, pk__in=among(ids)) if (ids := _untied_ids(link)) else []


def _key(row: Tied | TableResult) -> str:
    return f"{name_of_model(type(row))} {row.pk}"


def _replace(changes: Changes, rows: Sequence[Tied], old: Iterable[Benchmark], new: Iterable[Benchmark]) -> None:
    for row in rows:
        changes.set_related(row, "benchmarks", {*row.benchmarks.all()}.difference(old).union(new))
    for claim_id in {row.claim_id for row in rows if isinstance(row, Result)}:
        refresh_quote(changes, claim_id)


def _protect(changes: Changes, rows: Sequence[Tied]) -> None:
    """From the next extraction, which would put back what it reads."""
    for row in rows:
        pk, field = (row.claim_id, "results") if isinstance(row, Result) else (row.pk, "benchmarks")
        changes.mark_edited(Claim.objects.get(pk=pk), field)
