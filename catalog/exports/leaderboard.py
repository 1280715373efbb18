"""A leaderboard in a file: in a sheet one number a row, and in print one system a row."""

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from catalog.batching import batches
from catalog.exports.cited import HEADERS as PAPER_HEADERS
from catalog.exports.cited import CitedPaper, cited_papers
from catalog.formats.writing.tables import Cell, Cite, Heading, Piece, PrintedRow, PrintedTable, Unchecked, Value
from catalog.models import Result, Status
from catalog.queries.reports.leaderboard.board import Board
from catalog.queries.reports.leaderboard.numbers import Number
from catalog.queries.reports.leaderboard.rows import BoardRow, Score

HEADERS = (
    "split",
    "setting_is_assumed",
    "whose",
    "is_ranked_number",
    "spread",
    "is_ablation",
    "system_as_printed",
    "error",
    "cell",
)
_BATCH_SIZE = 200
_MOST_CITED = 6


class ListedNumber(NamedTuple):
    board: Board
    row: BoardRow
    number: Number


def listed_numbers(board: Board) -> Iterator[ListedNumber]:
    """Metric by metric, each in its own order."""
    for column in board.columns:
        alone = replace(board, columns=[column], leading=column)
        for row in alone:
            for numbers in row.leading.by_paper.values():
                yield from (ListedNumber(alone, row, number) for number in numbers)


def values_of(listed: ListedNumber, paper: CitedPaper) -> dict[str, Value]:
    """By header. A claim's number keeps what its claim says about it."""
    board, row, number = listed
    values: dict[str, Value] = dict(zip(PAPER_HEADERS, paper.values, strict=True))
    values |= {"group": board.heading, "rank": row.rank, "system": row.name, "setting": row.setting}
    values |= {
        "split": board.split,
        "setting_is_assumed": _yes_or_no(number.setting_is_assumed),
        "whose": "own" if number.naming.is_own else "another’s",
        "is_ranked_number": _yes_or_no(number is row.leading.ranking),
        "spread": row.leading.spread_in_words,
        "is_ablation": _yes_or_no(number.is_ablation),
    }
    if number.claim:
        return values
    return values | {
        "value": number.value,
        "figure": number.written,
        "unit": number.measure.unit,
        "type": Result.Type.LEVEL.value,
        "metric": number.measure.metric * (not number.metric_is_assumed),
        "assumed_metric": number.measure.metric * number.metric_is_assumed,
        "condition": number.setting.words,
        "status": (Status.CONFIRMED if number.source.is_checked else Status.SUGGESTED).value,
        "source": str(number.source),
        "system_is_assumed": "no",
        "system_as_printed": number.naming.label,
        "error": number.error,
        "cell": number.cell_url,
    }


def table(benchmark: str, board: Board) -> PrintedTable:
    headings = [Heading(["Rank"], 1.2), Heading(["System"], 5)]
    headings += [*(Heading([column.heading], 2.2) for column in board.columns), Heading(["Reported by"], 3.5)]
    ranking = f"Ranked by {board.leading.measure}, but settings can differ" if board.is_ranked else "Not ranked"
    caption = f"{benchmark}: {board.heading}. {ranking}. Where papers disagree, their range follows in brackets."
    return PrintedTable(caption, headings[not board.is_ranked :], _rows(board))


def _rows(board: Board) -> Iterator[PrintedRow]:
    for batch in batches(board, _BATCH_SIZE):
        reporting = [row.papers for row in batch]
        papers = cited_papers(paper for ids in reporting for paper in ids[:_MOST_CITED])
        for row, ids in zip(batch, reporting, strict=True):
            sources: list[Piece] = ["Own" if row.leading.ranking.naming.is_own else "Others"]
            sources += [Cite(papers[pk].key) for pk in ids[:_MOST_CITED] if pk in papers]
            sources += [f" and {len(ids) - _MOST_CITED} more"] * (len(ids) > _MOST_CITED)
            name = f"{row.name} ({row.setting})" if row.setting else row.name
            cells: list[Cell] = [[str(row.rank or "–")], [name], *map(_score, row.scores), sources]
            numbers = [score.ranking for score in row.scores if score]
            claims = list(dict.fromkeys(each.claim for each in numbers if each.claim))
            yield PrintedRow(cells[not board.is_ranked :], claims, [each.cell_url for each in numbers if each.cell_url])


def _score(score: Score | None) -> Cell:
    if not score:
        return ["–"]
    remarks = [score.spread_in_words and f" [{score.spread_in_words}]"]
    remarks.append(" (metric assumed)" * score.ranking.metric_is_assumed)
    remarks.append(" (setting assumed)" * score.setting_is_assumed)
    return [score.ranking.figure, *[Unchecked()] * (not score.is_checked), "".join(remarks)]


def _yes_or_no(holds: bool) -> str:
    return "yes" if holds else "no"
