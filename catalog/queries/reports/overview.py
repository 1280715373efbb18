"""What a set of papers is about: its topics by year, what it measures on and compares with, and where the gaps are."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from catalog.index.ids import Array, Mask
from catalog.index.name_table import Name
from catalog.queries.filtering.fields import AND
from catalog.queries.filtering.selection import PaperSelection

_TOPICS = 12
_YEARS = 10
_NAMES = 10


class Years(NamedTuple):
    since: int | None
    until: int

    def __str__(self) -> str:
        return str(self.until) if self.since else f"to {self.until}"


@dataclass(frozen=True, slots=True)
class Overview:
    years: dict[Years, int]
    topics: dict[Name, int]
    benchmarks: dict[Name, int]
    baselines: dict[Name, int]
    by_year: dict[Name, list[int]]  # for each topic, its papers in each of `years`
    by_benchmark: dict[Name, list[int]]


def overview_of(papers: PaperSelection) -> Overview:
    table, names = papers.table, papers.facet_index.names
    benchmarks = papers.tally("benchmark").most(_NAMES)
    users = [table.having("benchmark", [pk]) for pk in benchmarks]
    years = _year_columns(sorted(papers.tally("year").as_dict()))

    def by_year(ids: Array) -> list[int]:
        counts = np.bincount(table.columns["year"][ids])
        return [int(counts[since or 1 : until + 1].sum()) for since, until in years]

    def by_benchmark(ids: Array) -> list[int]:
        return [int(np.count_nonzero(mask[ids])) for mask in users]

    def by_topic(shown: Mask) -> dict[Name, Array]:
        filed = {pk: table.relations["topic"].owners_of(pk) for pk in _largest_topics(papers, shown)}
        return {names["topic"].rows[pk]: ids[papers.mask[ids]] for pk, ids in filed.items()}

    largest = by_topic(papers.mask)
    # A topic that uses none of these benchmarks would be a row of zeros that are no gaps.
    measuring = by_topic(papers.mask & table.having("benchmark", list(benchmarks)))
    return Overview(
        dict(zip(years, by_year(papers.ids), strict=True)),
        {topic: len(ids) for topic, ids in largest.items()},
        {names["benchmark"].rows[pk]: count for pk, count in benchmarks.items()},
        {names["method"].rows[pk]: count for pk, count in papers.tally("baseline").most(_NAMES).items()},
        {topic: by_year(ids) for topic, ids in largest.items()},
        {topic: by_benchmark(ids) for topic, ids in measuring.items()},
    )


def _year_columns(years: list[int]) -> list[Years]:
    """The earliest share a column."""
    if len(years) <= _YEARS:
        return [Years(year, year) for year in years]
    return [Years(None, years[-_YEARS]), *(Years(year, year) for year in years[1 - _YEARS :])]


def _largest_topics(papers: PaperSelection, shown: Mask) -> list[int]:
    """The largest within the chosen areas. Otherwise the largest of all that are no areas themselves."""
    topics, tally = papers.facet_index.names["topic"], papers.table.relations["topic"].tally(shown)
    chosen = [*papers.chosen.get("topic", ()), *papers.chosen.get(f"{AND}topic", ())]
    within = [pk for topic in chosen for pk in topics.children.get(topic.pk, ())]
    leaves = [pk for pk in topics.rows if pk not in topics.children]
    return list(tally.only(within).most(_TOPICS) or tally.only(leaves).most(_TOPICS) or tally.most(_TOPICS))
