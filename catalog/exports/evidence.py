"""The evidence tables of a benchmark, one number a row."""

from collections.abc import Iterator
from typing import NamedTuple

from catalog.batching import batches
from catalog.exports import wording
from catalog.exports.cited import HEADERS, CitedPaper, cited_papers
from catalog.exports.wording import listed
from catalog.formats.curation import ClaimEntry, ResultEntry
from catalog.formats.writing.tables import Cell, Heading, PrintedRow, PrintedTable, Sheet, Value
from catalog.index.ids import among
from catalog.index.journal import read_snapshot
from catalog.models import Claim
from catalog.queries.filtering.fields import AND
from catalog.queries.filtering.filtersets import InvalidFilter, PaperFilter
from catalog.queries.papers import prefetching
from catalog.queries.papers.claim_entries import claim_entries
from catalog.queries.reports.evidence import Group, evidence_on

_BATCH_SIZE = 1000
_HEADERS = (
    *("claim_id", "benchmark", "group", "rank", "value", "high", "unit", "bound", "type", "metric", "condition"),
    *("system", "baselines", "status", "claim", "source", *HEADERS),
)


class ChosenEvidence(NamedTuple):
    benchmark: str
    groups: list[Group]


class _Number(NamedTuple):
    rank: int | None
    result: ResultEntry
    system: str
    claim: ClaimEntry
    paper: CitedPaper


def chosen(filterset: PaperFilter) -> ChosenEvidence:
    """Of the benchmark in `and_benchmark`, the last if there are several, or else of the only one in `benchmark`."""
    named = filterset.chosen.get(f"{AND}benchmark", [])[-1:] or filterset.chosen.get("benchmark", [])
    if len(named) != 1:
        raise InvalidFilter('Evidence is on one benchmark. Name it, as in "benchmark=gsm8k".')
    groups = evidence_on(named[0].pk, filterset.selection).groups
    if key := filterset.data.get("group"):
        if key not in (keys := [group.key for group in groups]):
            raise InvalidFilter(f'There is no group "{key[:60]}". The groups are {", ".join(keys) or "none"}.')
        groups = [groups[keys.index(key)]]
    return ChosenEvidence(named[0].name, groups)


def cited(evidence: ChosenEvidence) -> list[int]:
    return sorted({entry.paper for group in evidence.groups for entry in group.unordered})


def sheet(evidence: ChosenEvidence) -> Sheet:
    rows = (_values(evidence.benchmark, group, each) for group in evidence.groups for each in _numbers(group))
    return Sheet("Evidence", _HEADERS, rows)


def tables(evidence: ChosenEvidence) -> Iterator[PrintedTable]:
    shares = {"Rank": 1.2, "Value": 3, "System": 2.5, "Baseline": 2.5, "Paper": 6}
    for group in evidence.groups:
        headings = [Heading([name], share) for name, share in shares.items()][not group.is_ranked :]
        ranking = f"{'Higher' if group.higher_is_better else 'Lower'} is better, but settings can differ"
        caption = f"{evidence.benchmark}: {group.heading}. {ranking if group.is_ranked else 'Not ranked'}."
        yield PrintedTable(caption, headings, (_row(group, each) for each in _numbers(group)))


def _numbers(group: Group) -> Iterator[_Number]:
    for batch in batches(group.entries, _BATCH_SIZE):
        papers = cited_papers(entry.paper for entry in batch)
        with read_snapshot():
            claims = claim_entries(Claim.objects.filter(results__in=among(entry.pk for entry in batch)).distinct())
            methods = prefetching.sole_methods(papers)
        results = {pk: (result, each.entry) for each in claims.values() for pk, result in each.results.items()}
        for entry in batch:
            if entry.pk in results and entry.paper in papers:
                result, claim = results[entry.pk]
                system = result.system or methods.get(entry.paper, "the paper’s own")
                yield _Number(group.ranks.get(entry.value), result, system, claim, papers[entry.paper])


def _values(benchmark: str, group: Group, number: _Number) -> list[Value]:
    rank, result, system, claim, paper = number
    return [
        *(claim.id, benchmark, group.heading, rank, result.value, result.high, result.unit, result.bound, result.type),
        *(result.metric, result.condition, system, listed(result.baselines), claim.status, claim.quote),
        *(wording.source(claim), *paper.values),
    ]


def _row(group: Group, number: _Number) -> PrintedRow:
    rank, result, system, claim, paper = number
    # Only a group of like numbers has their metric in its caption.
    words = [wording.number(result), wording.measure(result) if group.like.apart else ""]
    value = " ".join(filter(None, [*words, result.condition and f"({result.condition})"]))
    cells: list[Cell] = [
        [str(rank)],
        [value, *wording.caveats(claim)],
        [system],
        [", ".join(result.baselines)],
        paper.cell,
    ]
    return PrintedRow(cells[not group.is_ranked :], [str(claim.id)])
