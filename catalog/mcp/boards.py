"""A leaderboard's boards, and the groups of claims' numbers, as an answer shows them."""

from collections.abc import Iterable, Sequence

from django.urls import reverse

from catalog.mcp.answers import Answer, if_true, link
from catalog.mcp.facts import Sources
from catalog.models import Claim
from catalog.queries.papers import prefetching
from catalog.queries.reports.claim_numbers import EvidenceRow
from catalog.queries.reports.evidence import Group
from catalog.queries.reports.leaderboard.board import Board
from catalog.queries.reports.leaderboard.numbers import Number, SourceClaim
from catalog.queries.reports.leaderboard.rows import BoardRow, Score
from catalog.queries.reports.systems import introduced_methods, system_of

_OTHER_REPORTS = 2


def board_heading(board: Board) -> Answer:
    if board.is_of_ablations:
        order = "Not ranked: ablations compare only within a paper."
    elif board.is_ranked:
        order = f"By {board.leading.measure}; {'higher' if board.leading.higher_is_better else 'lower'} is better."
    else:
        order = "Not ranked: we do not know whether more or less is better."
    return {"group": board.key, "heading": board.heading, "split": board.split or "not found", "order": order}


def board_row(row: BoardRow, sources: Sources, only_leading: bool = False) -> Answer:
    others = [] if only_leading else [score for score in row.scores if score and score is not row.leading]
    return {
        "rank": row.rank,
        "system": row.name,
        "setting": row.setting,
        "for_reference": if_true(row.is_for_reference),
        "scores": [_score(score, sources) for score in (row.leading, *others)],
    }


def _score(score: Score, sources: Sources) -> Answer:
    number = score.ranking
    assumed = {
        "metric": number.metric_is_assumed,
        "setting": score.setting_is_assumed,
        "system": isinstance(number.source, SourceClaim) and number.source.system_is_assumed,
    }
    return {
        "metric": str(number.measure),
        **_number(number, sources),
        "own": number.naming.is_own,
        "checked": score.is_checked,
        "assumed": [what for what, holds in assumed.items() if holds],
        "papers_report": score.spread_in_words,
        "same_paper_also": [_number(each, sources) for each in score.further[:_OTHER_REPORTS]],
    }


def _number(number: Number, sources: Sources) -> Answer:
    shown = {"value": number.figure, "error": number.error, "paper": sources.paper_id(number.paper)}
    shown |= {"source": str(number.source)}
    if isinstance(number.source, SourceClaim):
        claim = Claim.objects.filter(public_id=number.claim).first()
        place = {"quote": claim and claim.marked_quote, "url": link(reverse("claim", args=[number.claim]))}
    else:
        place = sources.cell(number.source.pk, number.row, number.column)
    return shown | place | {"checked": number.source.is_checked}


def board_rows(board: Board, places: Iterable[int], sources: Sources, only_leading: bool = False) -> list[Answer]:
    return [board_row(board[place], sources, only_leading) for place in places]


def group_rows(group: Group, entries: Sequence[EvidenceRow], sources: Sources) -> list[Answer]:
    results = prefetching.results_by_id([entry.pk for entry in entries])
    methods = introduced_methods(entry.paper for entry in entries)
    claims = sources.claims([result.claim_id for result in results.values()])
    rows = []
    for entry in entries:
        if (result := results.get(entry.pk)) and (claim := claims.get(result.claim_id)):
            system = system_of(result, result.claim.quote, methods[entry.paper])
            assumed = {"metric": entry.metric_is_assumed, "system": system.is_assumed}
            rows.append(
                {
                    "rank": group.ranks.get(entry.value),
                    "system": system.name,
                    "setting": entry.setting,
                    "metric": entry.metric,
                    "value": str(result),
                    "change": entry.verdict or entry.direction,
                    "against": [method.label for method in result.baselines.all()],
                    "assumed": [what for what, holds in assumed.items() if holds],
                    **{name: claim[name] for name in ("paper", "quote", "source", "checked", "url")},
                }
            )
    return rows
