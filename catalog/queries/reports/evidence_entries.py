"""The rows of a benchmark's page as plain values, for programs. Each number says where it stands, and who checked."""

from collections.abc import Iterable, Sequence
from itertools import chain
from typing import Any, NamedTuple

from django.urls import reverse

from catalog.index.ids import among
from catalog.index.journal import read_snapshot
from catalog.models import Claim, Paper, Result
from catalog.queries.filtering.filtersets import InvalidFilter
from catalog.queries.papers.claim_entries import claim_entries
from catalog.queries.reports.claim_numbers import EvidenceRow
from catalog.queries.reports.evidence import Evidence, Group
from catalog.queries.reports.leaderboard.board import Board
from catalog.queries.reports.leaderboard.numbers import Number, SourceClaim
from catalog.queries.reports.leaderboard.rows import BoardRow, Score
from catalog.queries.reports.systems import introduced_methods, system_of
from catalog.text import amounts

MAX_OTHER_REPORTS = 20
Entry = dict[str, Any]


class EvidenceTable(NamedTuple):
    """A board or a group of claims' numbers, with the places of the rows that are wanted."""

    benchmark: str  # its slug
    table: Board | Group
    places: Sequence[int]

    @classmethod
    def whole(cls, benchmark: str, table: Board | Group) -> "EvidenceTable":
        return cls(benchmark, table, range(len(table) if isinstance(table, Board) else len(table.unordered)))


def tables_of(benchmark: str, found: Evidence) -> list[EvidenceTable]:
    """In the order of the page: the main boards, further ones, the groups, and last the ablations."""
    main, every = (found.leaderboard.main, found.leaderboard.boards) if found.leaderboard else ([], [])
    boards = [*main, *(board for board in every if board not in main)]
    tables: list[Board | Group] = [*boards, *found.groups, *(board.ablations for board in boards)]
    return [each for table in tables if (each := EvidenceTable.whole(benchmark, table)).places]


def table_called(found: Evidence, key: str) -> Board | Group:
    """By the `group` of the page's address."""
    if (table := found.board(key)) is not None:
        return table
    if group := found.group(key):
        return group
    boards = found.leaderboard.boards if found.leaderboard else []
    keys = ", ".join([*(each.key for each in boards), *(each.key for each in found.groups)])
    raise InvalidFilter(f'There is no group "{key[:60]}". The groups are {keys or "none"}.')


def table_entry(chosen: EvidenceTable) -> Entry:
    table = chosen.table
    if isinstance(table, Board):
        metric, higher_is_better = table.leading.measure.metric, table.leading.higher_is_better
    else:
        metric, higher_is_better = table.like.metric, table.higher_is_better
    return {
        "benchmark": chosen.benchmark,
        "group": table.key,
        "heading": table.heading,
        "ranked_by": metric if table.is_ranked else None,
        "higher_is_better": higher_is_better,
        "count": len(chosen.places),
        "url": reverse("benchmark", args=[chosen.benchmark], query={"group": table.key}),
    }


def row_entries(places: Iterable[tuple[EvidenceTable, int]]) -> list[Entry]:
    """In the same few queries however many they are. Addresses are paths."""
    rows: list[tuple[EvidenceTable, BoardRow | EvidenceRow]] = [
        (each, each.table[place] if isinstance(each.table, Board) else each.table.entries[place])
        for each, place in places
    ]
    scores = [score for _, row in rows if isinstance(row, BoardRow) for score in row.scores if score]
    numbers = [number for score in scores for number in (score.ranking, *_others(score))]
    of_claims = [row for _, row in rows if isinstance(row, EvidenceRow)]
    of_claims += [number.source.entry for number in numbers if isinstance(number.source, SourceClaim)]
    sources = _Sources({each.paper for each in numbers} | {each.paper for each in of_claims}, of_claims)
    entries = (
        sources.of_board(each, row) if isinstance(row, BoardRow) else sources.of_group(each, row) for each, row in rows
    )
    return [entry for entry in entries if entry]


def _others(score: Score) -> list[Number]:
    """Those that differ come first."""
    others = dict.fromkeys(
        each for each in chain(score.differing, score.further, score.numbers) if each is not score.ranking
    )
    return list(others)[:MAX_OTHER_REPORTS]


class _Sources:
    """A paper or claim that was deleted since the tables were built takes its numbers along."""

    def __init__(self, paper_ids: set[int], of_claims: list[EvidenceRow]) -> None:
        names = ("id", "title", "title_is_provisional", "venue", "year")
        papers = Paper.objects.filter(pk__in=among(paper_ids)).values_list(
            "pk", "public_id", "title", "title_is_provisional", "venue__name", "year"
        )
        claims = Claim.objects.filter(results__in=among(each.pk for each in of_claims)).distinct()
        with read_snapshot():
            self.papers = {pk: dict(zip(names, values, strict=True), pk=pk) for pk, *values in papers}
            stored = list(claim_entries(claims).values()) if of_claims else []
            self.methods = introduced_methods(each.paper for each in of_claims)
        self.results = {pk: (result, each.entry) for each in stored for pk, result in each.results.items()}

    def of_board(self, chosen: EvidenceTable, row: BoardRow) -> Entry | None:
        board: Any = chosen.table
        source = row.leading.ranking.source
        numbers = [entry for score in row.scores if score and (entry := self._score(score))]
        entry = {
            "benchmark": chosen.benchmark,
            "group": board.key,
            "rank": row.rank,
            "system": row.name,
            "system_is_assumed": isinstance(source, SourceClaim) and source.system_is_assumed,
            "split": board.split or None,
            "setting": row.setting or None,
            "setting_is_assumed": row.leading.setting_is_assumed,
            "is_ablation": board.is_of_ablations,
            "is_for_reference": row.is_for_reference,
            "numbers": numbers,
        }
        return entry if numbers else None

    def of_group(self, chosen: EvidenceTable, row: EvidenceRow) -> Entry | None:
        group: Any = chosen.table
        if not (number := self._of_claim(row)):
            return None
        result, claim = self.results[row.pk]
        system = system_of(result, claim.quote, self.methods[row.paper])
        return {
            "benchmark": chosen.benchmark,
            "group": group.key,
            "rank": group.ranks.get(row.value),
            "system": system.name or None,
            "system_is_assumed": system.is_assumed,
            "split": None,
            "setting": row.setting or None,
            "setting_is_assumed": False,
            "is_ablation": False,
            "is_for_reference": False,
            "numbers": [number | {"spread": None, "report_count": 1, "other_reports": []}],
        }

    def _score(self, score: Score) -> Entry | None:
        if not (number := self._number(score.ranking)):
            return None
        differing = {id(each) for each in (*score.differing, *score.further)}
        others = ((self._number(each), id(each) in differing) for each in _others(score))
        return number | {
            "spread": score.spread and [each.value for each in score.spread],
            "report_count": len(score.numbers),
            "other_reports": [entry | {"differs": differs} for entry, differs in others if entry],
        }

    def _number(self, number: Number) -> Entry | None:
        on_board = {
            "metric": number.measure.metric or None,
            "metric_is_assumed": number.metric_is_assumed,
            "is_own": number.naming.is_own,
        }
        if isinstance(number.source, SourceClaim):
            return (entry := self._of_claim(number.source.entry)) and entry | on_board
        if number.paper not in self.papers:
            return None
        return on_board | {
            "value": number.value,
            "written": number.written,
            "unit": number.measure.unit or None,
            "type": Result.Type.LEVEL.value,
            **dict.fromkeys(("bound", "direction", "quote", "quoted_from")),
            "baselines": [],
            "source": str(number.source),
            "url": number.cell_url,
            "cell": (number.source.pk, number.row, number.column),
            "error": number.error or None,
            "is_checked": number.source.is_checked,
            "paper": self.papers[number.paper],
        }

    def _of_claim(self, row: EvidenceRow) -> Entry | None:
        if row.pk not in self.results or row.paper not in self.papers:
            return None
        result, claim = self.results[row.pk]
        return {
            "metric": row.metric or result.metric,
            "metric_is_assumed": row.metric_is_assumed,
            "is_own": None,
            "value": result.value,
            "written": amounts.figure(result),
            **{name: getattr(result, name) for name in ("unit", "type", "bound", "baselines")},
            "direction": row.direction or None,
            "quote": claim.quote,
            "quoted_from": claim.quoted_from,
            "source": claim.source or claim.quoted_from,
            "url": reverse("claim", args=[claim.id]),
            "is_checked": row.is_checked,
            "paper": self.papers[row.paper],
        }
