"""The evidence tables of a benchmark, one number a row."""

from collections.abc import Iterator, Sequence
from itertools import chain
from typing import NamedTuple

from catalog.batching import batches
from catalog.exports import leaderboard, wording
from catalog.exports.cited import HEADERS, CitedPaper, cited_papers
from catalog.exports.wording import listed
from catalog.formats.curation import ClaimEntry, ResultEntry
from catalog.formats.writing.tables import Cell, Heading, PrintedRow, PrintedTable, Sheet, Value
from catalog.index.ids import among
from catalog.index.journal import read_snapshot
from catalog.models import Claim
from catalog.queries.filtering.fields import AND
from catalog.queries.filtering.filtersets import InvalidFilter, PaperFilter
from catalog.queries.papers.claim_entries import claim_entries
from catalog.queries.reports.claim_numbers import EvidenceRow, GroupKey
from catalog.queries.reports.evidence import Group, evidence_on
from catalog.queries.reports.evidence_entries import table_called
from catalog.queries.reports.leaderboard.board import Board
from catalog.queries.reports.leaderboard.numbers import SourceClaim
from catalog.queries.reports.systems import System, introduced_methods, system_of
from catalog.text import amounts

_BATCH_SIZE = 1000
_HEADERS = (
    *("claim_id", "benchmark", "group", "rank", "value", "high", "unit", "bound", "type", "metric", "condition"),
    *("system", "baselines", "status", "claim", "source", *HEADERS),
    *("figure", "direction", "verdict", "setting", "assumed_metric", "system_is_assumed"),
)


class ChosenEvidence(NamedTuple):
    benchmark: str
    groups: list[Group]
    boards: Sequence[Board] = ()  # these come first


class _Number(NamedTuple):
    rank: int | None
    result: ResultEntry
    system: System
    claim: ClaimEntry
    paper: CitedPaper
    entry: EvidenceRow


def chosen(filterset: PaperFilter) -> ChosenEvidence:
    """Of the benchmark in `and_benchmark`, the last if there are several, or else of the only one in `benchmark`."""
    named = filterset.chosen.get(f"{AND}benchmark", [])[-1:] or filterset.chosen.get("benchmark", [])
    if len(named) != 1:
        raise InvalidFilter('Evidence is on one benchmark. Name it, as in "benchmark=gsm8k".')
    found = evidence_on(named[0].pk, filterset.selection)
    every = found.leaderboard.boards if found.leaderboard else []
    if not (key := filterset.data.get("group")):
        boards = [each for board in every for each in (board, board.ablations) if len(each)]
        return ChosenEvidence(named[0].name, found.groups, sorted(boards, key=lambda each: each.is_of_ablations))
    table = table_called(found, key)
    if isinstance(table, Board):
        return ChosenEvidence(named[0].name, [], [table])
    return ChosenEvidence(named[0].name, [table])


def cited(evidence: ChosenEvidence) -> list[int]:
    papers = {entry.paper for group in evidence.groups for entry in group.unordered}
    return sorted(papers.union(*(board.papers for board in evidence.boards)))


def sheet(evidence: ChosenEvidence) -> Sheet:
    rows = (_values(evidence.benchmark, group, each) for group in evidence.groups for each in _numbers(group))
    if not evidence.boards:
        return Sheet("Evidence", _HEADERS, rows)
    headers = (*_HEADERS, *leaderboard.HEADERS)
    scores = (each for board in evidence.boards for each in _scores(evidence.benchmark, board))
    of_boards = ([values.get(name) for name in headers] for values in scores)
    return Sheet("Evidence", headers, chain(of_boards, ([*row, *[None] * len(leaderboard.HEADERS)] for row in rows)))


def _scores(benchmark: str, board: Board) -> Iterator[dict[str, Value]]:
    """A claim's number has the columns that it has in any other group, too."""
    for batch in batches(leaderboard.listed_numbers(board), _BATCH_SIZE):
        papers = cited_papers(each.number.paper for each in batch)
        sources = (each.number.source for each in batch)
        group = Group(GroupKey(), None, [source.entry for source in sources if isinstance(source, SourceClaim)])
        claims = {each.entry.pk: _values(benchmark, group, each) for each in _numbers(group)}
        for each in batch:
            if paper := papers.get(each.number.paper):
                of_claim = dict(
                    zip(_HEADERS, claims.get(each.number.pk, ()) if each.number.claim else (), strict=False)
                )
                yield of_claim | {"benchmark": benchmark} | leaderboard.values_of(each, paper)


def tables(evidence: ChosenEvidence) -> Iterator[PrintedTable]:
    yield from (leaderboard.table(evidence.benchmark, board) for board in evidence.boards)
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
            methods = introduced_methods(papers)
        results = {pk: (result, each.entry) for each in claims.values() for pk, result in each.results.items()}
        for entry in batch:
            if entry.pk in results and entry.paper in papers:
                result, claim = results[entry.pk]
                system = system_of(result, claim.quote, methods[entry.paper])
                yield _Number(group.ranks.get(entry.value), result, system, claim, papers[entry.paper], entry)


def _values(benchmark: str, group: Group, number: _Number) -> list[Value]:
    rank, result, system, claim, paper, entry = number
    return [
        *(claim.id, benchmark, group.heading, rank, result.value, result.high, result.unit, result.bound, result.type),
        *(result.metric, result.condition, system.name, listed(result.baselines), claim.status, claim.quote),
        *(wording.source(claim), *paper.values),
        *(wording.number(result), entry.direction, entry.verdict, entry.setting),
        *(entry.metric * entry.metric_is_assumed, "yes" if system.is_assumed else "no"),
    ]


def _row(group: Group, number: _Number) -> PrintedRow:
    rank, result, system, claim, paper, entry = number
    # Only a group of like numbers has their metric in its caption.
    words = [wording.number(result), "" if group.like.metric else amounts.measure(result, entry.metric)]
    remarks = listed(filter(None, [entry.verdict, entry.setting, "metric assumed" * entry.metric_is_assumed]))
    value = " ".join(filter(None, [*words, remarks and f"({remarks})"]))
    cells: list[Cell] = [
        [str(rank)],
        [value, *wording.caveats(claim)],
        [str(system)],
        [", ".join(result.baselines)],
        paper.cell,
    ]
    return PrintedRow(cells[not group.is_ranked :], [str(claim.id)])
