"""Which rows of a leaderboard go into a table, and what stands in their cells."""

from collections.abc import Iterator
from typing import NamedTuple

from django.utils.text import Truncator

from catalog.formats.writing.method_table.content import Entry
from catalog.models import Result
from catalog.queries.reports.leaderboard.board import Board
from catalog.queries.reports.leaderboard.main_results import main_results
from catalog.queries.reports.leaderboard.numbers import SourceClaim, origin_of
from catalog.queries.reports.leaderboard.rows import BoardRow, Score
from catalog.queries.reports.method_table.sources import Sources, label_of
from catalog.text.names import name_key


class ChosenRow(NamedTuple):
    paper: int
    row: BoardRow
    system: str = ""  # empty for the paper's main result
    is_reported: bool = False

    @property
    def setting(self) -> str:
        return self.row.setting


def chosen_rows(board: Board, sources: Sources, shows_others: bool, shows_every_row: bool) -> Iterator[ChosenRow]:
    """Each paper's main result, and whatever its claims single out."""
    origins = {origin_of(pk, paper.title_key): pk for pk, paper in sources.papers.items()}
    main = set()
    for paper, row in main_results(board, origins):
        main.add(row.leading.ranking)
        yield ChosenRow(paper, row)
    for place in range(len(board)) if shows_every_row else board.rows_with(board.scores.numbers["table"] == 0):
        row = board[place]
        number = row.leading.ranking
        is_claimed = any(each.claim for score in row.scores if score for each in score.numbers)
        if number in main or number.paper not in sources.papers or not (is_claimed or shows_every_row):
            continue
        if paper := origins.get(row.origin, 0):
            yield ChosenRow(paper, row, "" if _has_its_name(row, sources, paper) else row.name)
        elif shows_others and row.naming.label:
            yield ChosenRow(number.paper, row, row.name, is_reported=True)


def entry_of(chosen: ChosenRow, score: Score, sources: Sources) -> Entry:
    number, place = score.ranking, str(score.ranking.source)
    if number.paper != chosen.paper:
        other = sources.papers.get(number.paper)
        place += f" of “{Truncator(other.plain_title).chars(60)}”" if other else " of another paper"
    elif not number.claim:
        place = f"from its paper’s {place}"
    remarks = [
        "" if chosen.system or _has_its_name(chosen.row, sources, chosen.paper) else chosen.row.name,
        place * (place != "abstract"),
        f"{number.setting.words} assumed" * score.setting_is_assumed,
        score.spread_in_words and f"papers report {score.spread_in_words}",
    ]
    return Entry(
        number.figure,
        number.claim,
        "; ".join(filter(None, remarks)),
        is_unchecked=not score.is_checked,
        metric_is_assumed=number.metric_is_assumed,
        system_is_assumed=isinstance(number.source, SourceClaim) and number.source.system_is_assumed,
        cell_url=number.cell_url,
    )


def level_of(score: Score, sources: Sources) -> Result | None:
    """For finding the best of a column. A cell's is not stored."""
    number = score.ranking
    return sources.results.get(number.pk) if number.claim else Result(value=number.value)


def _has_its_name(row: BoardRow, sources: Sources, paper: int) -> bool:
    is_main = row.naming.key in ("", "ours", *map(name_key, label_of(sources.papers[paper]).split(" / ")))
    return is_main and not row.naming.is_ensemble
