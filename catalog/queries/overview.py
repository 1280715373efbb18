"""What a set of papers is about: its topics by year, what it measures on and compares with, and where the gaps are."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from catalog.index.ids import Array
from catalog.index.names import Name
from catalog.queries.selection import AND, PaperSelection

_TOPICS = 12
_YEARS = 10
_NAMES = 10


class Years(NamedTuple):
    since: int | None
    until: int

    def __str__(self) -> str:
        return str(self.until) if self.since else f"to {self.until}"


@dataclass(frozen=True, slots=True)
class TopicRow:
    topic: Name
    papers: int
    by_year: list[int]
    by_benchmark: list[int]


@dataclass(frozen=True, slots=True)
class Overview:
    years: dict[Years, int]
    benchmarks: dict[Name, int]
    baselines: dict[Name, int]
    topics: list[TopicRow]


def overview_of(papers: PaperSelection) -> Overview:
    table, names = papers.table, papers.facts.names
    benchmarks = papers.tally("benchmark").most(_NAMES)
    users = [table.having("benchmark", [pk]) for pk in benchmarks]
    years = _year_columns(sorted(papers.tally("year").as_dict()))

    def by_year(ids: Array) -> list[int]:
        counts = np.bincount(table.columns["year"][ids])
        return [int(counts[since or 1 : until + 1].sum()) for since, until in years]

    topics = []
    for pk in _topics_to_show(papers):
        ids = table.relations["topic"].owners_of(pk)
        ids = ids[papers.mask[ids]]
        by_benchmark = [int(np.count_nonzero(mask[ids])) for mask in users]
        topics.append(TopicRow(names["topic"].rows[pk], len(ids), by_year(ids), by_benchmark))
    return Overview(
        dict(zip(years, by_year(papers.ids), strict=True)),
        {names["benchmark"].rows[pk]: count for pk, count in benchmarks.items()},
        {names["method"].rows[pk]: count for pk, count in papers.tally("baseline").most(_NAMES).items()},
        topics,
    )


def _year_columns(years: list[int]) -> list[Years]:
    """The earliest share a column."""
    if len(years) <= _YEARS:
        return [Years(year, year) for year in years]
    return [Years(None, years[-_YEARS]), *(Years(year, year) for year in years[1 - _YEARS :])]


def _topics_to_show(papers: PaperSelection) -> list[int]:
    """The largest within the chosen areas. Otherwise the largest of all that are no areas themselves."""
    topics, tally = papers.facts.names["topic"], papers.tally("topic")
    chosen = [*papers.chosen.get("topic", ()), *papers.chosen.get(f"{AND}topic", ())]
    within = [pk for topic in chosen for pk in topics.children.get(topic.pk, ())]
    leaves = [pk for pk in topics.rows if pk not in topics.children]
    return list(tally.only(within).most(_TOPICS) or tally.only(leaves).most(_TOPICS) or tally.most(_TOPICS))
