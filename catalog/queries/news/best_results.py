"""Results that beat the best on a benchmark: in the same metric, split and setting, and by a paper's own system."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from datetime import datetime
from typing import NamedTuple

import numpy as np
from django.db.models import OuterRef, Subquery
from django.urls import reverse
from django.utils.functional import cached_property

from catalog.index.facet_index import FacetIndex
from catalog.index.ids import Array, among
from catalog.models import Benchmark, Document, Paper, PaperTable
from catalog.queries.news.items import NewsItem
from catalog.queries.reports.leaderboard import cache
from catalog.queries.reports.leaderboard.building import Leaderboard
from catalog.queries.reports.leaderboard.grouping import grouped
from catalog.queries.reports.leaderboard.numbers import Number, SourceClaim, SourceTable
from catalog.queries.reports.usual_metrics import UsualMetric

VALUE_BITS = 32  # of a result's key. Those above them are its paper's id

_DECIMALS = 4


class NewBest(NamedTuple):
    key: int
    number: Number
    former: Number
    is_checked: bool
    added_at: datetime


class _Ranking(NamedTuple):
    """Scores of like with like, the best first."""

    scores: Array
    sign: int  # -1 where less is better
    to_beat: float  # times the sign


class BestResults:
    def __init__(self, benchmark: Benchmark, facet_index: FacetIndex) -> None:
        self.usual = UsualMetric.of(benchmark, facet_index.metrics)
        kept = cache.current(facet_index, self.usual)
        self.numbers = kept.numbers
        # A benchmark's page has no leaderboard without tables, but the numbers of claims rank in the same way.
        self.leaderboard = kept.leaderboard or (Leaderboard(kept.numbers, self.usual) if len(kept.numbers) else None)

    @cached_property
    def keys(self) -> Array:
        """Paper and value, which stay when a PDF is read again, or its table repeats the abstract."""
        values = np.fmod(np.round(self.numbers["value"] * 10**_DECIMALS), 2**VALUE_BITS).astype(np.int64)
        return self.numbers["paper"] << VALUE_BITS | values % 2**VALUE_BITS

    def new_ones(self, seen: Array) -> list[NewBest]:
        """Those that were the best when they came, in the order of the benchmark's page."""
        if not self.leaderboard:
            return []
        scores = self.leaderboard.scores
        # Other papers may have quoted a result before its own paper came.
        same = grouped(scores.of_numbers, self.numbers["value"])[1]
        is_new = self.numbers["is_own"] & ~np.isin(same, same[np.isin(self.keys, seen)])
        rankings = [each for each in self._rankings if is_new[scores.ranking[each.scores[0]]]]
        if not rankings:
            return []
        arrivals = self._arrivals(np.flatnonzero(is_new))
        return [best for ranking in rankings for best in reversed(list(self._new_in(ranking, arrivals)))]

    def _new_in(self, ranking: _Ranking, arrivals: dict[int, datetime]) -> Iterator[NewBest]:
        assert self.leaderboard
        scores, papers = self.leaderboard.scores, self.numbers["paper"]
        places: list[int] = scores.ranking[ranking.scores].tolist()
        ranks = {place: rank for rank, place in enumerate(places)}
        known = [place for place in places if place not in arrivals]
        # The best so far, and the best of any other paper: a paper that beats only its own baselines is no news.
        leaders: list[int] = []
        for place in [*known, *sorted(ranks.keys() - known, key=lambda p: (arrivals[p], papers[p], ranks[p]))]:
            former = next((each for each in leaders if papers[each] != papers[place]), None)
            if place in arrivals and former is not None:
                number, best = scores.number(place), scores.number(leaders[0])
                to_beat = max(ranking.sign * best.value, ranking.to_beat)
                if ranking.sign * number.value > to_beat and not number.agrees_with(best):
                    is_checked = scores.score(ranking.scores[ranks[place]]).is_checked
                    yield NewBest(int(self.keys[place]), number, scores.number(former), is_checked, arrivals[place])
            first, *rest = sorted([*leaders, place], key=ranks.__getitem__)
            leaders = [first, *[each for each in rest if papers[each] != papers[first]][:1]]

    @cached_property
    def _rankings(self) -> list[_Ranking]:
        assert self.leaderboard
        scores, values = self.leaderboard.scores, self.numbers["value"]
        competes = ~(scores.is_ablation | scores.is_for_reference)[scores.row_of]
        competes &= ~self.numbers["is_ablation"][scores.ranking]
        kinds = (scores.setting * 2 + scores.is_ensemble)[scores.row_of]
        found = []
        on_named_splits: dict[tuple[object, int], float] = defaultdict(lambda: -np.inf)
        for column in self.leaderboard.columns:
            if column.higher_is_better is None or column.split.endswith("train"):
                continue
            sign, own = 1 if column.higher_is_better else -1, column.scores[competes[column.scores]]
            own = own[np.lexsort([-sign * values[scores.ranking[own]], kinds[own]])]
            for alike in np.split(own, np.flatnonzero(np.diff(kinds[own])) + 1) if len(own) else ():
                like = column.measure, int(kinds[alike[0]])
                if column.split and not column.is_subset:
                    on_named_splits[like] = max(on_named_splits[like], sign * values[scores.ranking[alike[0]]])
                if len(alike) > 1:
                    found.append((alike, sign, None if column.split else like))
        # A number whose split we did not find may be on any of them.
        return [_Ranking(alike, sign, on_named_splits[like] if like else -np.inf) for alike, sign, like in found]

    def _arrivals(self, places: Array) -> dict[int, datetime]:
        """By place. A table came with its PDF, which may be long after its paper."""
        papers, tables = (self.numbers[name][places].tolist() for name in ("paper", "table"))
        of_papers = dict(Paper.objects.filter(pk__in=among(set(papers))).values_list("pk", "created_at"))
        pdfs = Document.objects.filter(paper=OuterRef("paper"), sha256=OuterRef("document")).values("created_at")
        dated = PaperTable.objects.filter(pk__in=among(set(tables))).annotate(added_at=Subquery(pdfs[:1]))
        of_tables = dict(dated.values_list("pk", "added_at"))
        return {
            place: of_tables.get(table) or of_papers[paper]
            for place, paper, table in zip(places.tolist(), papers, tables, strict=True)
            if paper in of_papers
        }


def items_of_results(benchmark: Benchmark, results: Sequence[NewBest]) -> list[NewsItem]:
    wanted = {number.paper for each in results for number in (each.number, each.former)}
    papers = Paper.objects.only("public_id", "plain_title").in_bulk(wanted)
    return [
        _item(benchmark, each, papers) for each in results if {each.number.paper, each.former.paper} <= papers.keys()
    ]


def _item(benchmark: Benchmark, best: NewBest, papers: dict[int, Paper]) -> NewsItem:
    number, former, paper = best.number, best.former, papers[best.number.paper]
    setting = ", ".join(filter(None, [number.setting.words, "ensemble" * number.naming.is_ensemble]))
    system_is_assumed = isinstance(number.source, SourceClaim) and number.source.system_is_assumed
    doubts = {
        "Metric assumed.": number.metric_is_assumed or former.metric_is_assumed,
        "Split not found.": not number.setting.split,
        "Setting assumed.": number.setting_is_assumed or former.setting_is_assumed,
        "Assumed to be the paper’s own.": system_is_assumed,
    }
    where = f"{number.measure} on {benchmark}{f' ({setting})' * bool(setting)}"
    by = f" by {former.naming.label}" * bool(former.naming.label)
    return NewsItem(
        f"result/{paper.public_id}/{number.value!r}/{benchmark.pk}/{'/'.join(map(str, number.measure))}/{setting}",
        f"{where}: {number.figure}{f' by {number.naming.label}' * bool(number.naming.label)}",
        _source_of(number),
        best.added_at,
        detail=" ".join([f"The former best was {former.figure}{by}.", *(words for words in doubts if doubts[words])]),
        is_checked=best.is_checked,
        links=(
            (f"{paper}, {number.source}", _source_of(number)),
            (f"Former: {papers[former.paper]}, {former.source}", _source_of(former)),
        ),
    )


def _source_of(number: Number) -> str:
    return number.cell_url if isinstance(number.source, SourceTable) else reverse("claim", args=[number.claim])
