"""The numbers that papers give on one benchmark, in groups of like with like."""

from collections import defaultdict
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
from django.utils.functional import cached_property

from catalog.index.facet_index import FacetIndex
from catalog.index.ids import among
from catalog.models import LIVE, Result, Status
from catalog.queries.filtering.selection import PaperSelection
from catalog.text.names import slug

PAPERS_FOR_A_PLOT = 3
_UNITS = {"fps": "FPS", "percent": "%", "point": "points", "pp": "points", "×": "x", "db": "dB", "ms": "ms"}
_UNITS |= {"s": "seconds", "second": "seconds", "minute": "minutes", "hour": "hours"}


class EvidenceRow(NamedTuple):
    pk: int  # of the result
    value: float
    paper: int
    year: int
    claim: str  # its public id
    is_checked: bool


class GroupKey(NamedTuple):
    """What the numbers of a group share."""

    metric: str = ""
    type: str = ""
    unit: str = ""
    is_fraction: bool = False  # where others give the same metric out of a hundred, also without a unit
    apart: str = ""  # why they compare with nothing: a key of _APART


_APART = {  # heading and explanation
    "pooled": ("Several benchmarks at once", "A number that covers other benchmarks too is not ranked."),
    "share": ("Shares of something else", "A number such as “96% of the full model’s accuracy” is no score."),
    "unnamed": ("No metric named", "The text does not say what was measured, so there is nothing to rank by."),
}


@dataclass(frozen=True)
class Group:
    like: GroupKey
    higher_is_better: bool | None
    unordered: list[EvidenceRow]

    @property
    def key(self) -> str:
        metric, kind, unit, is_fraction, apart = self.like
        return apart or "_".join([slug(metric), kind, unit, *["fraction"] * is_fraction])

    @property
    def heading(self) -> str:
        metric, kind, unit, is_fraction, apart = self.like
        if apart:
            return _APART[apart][0]
        scale = "from 0 to 1" if is_fraction else {"": "no unit", "x": "as a factor"}.get(unit, f"in {unit}")
        name = metric.capitalize() if metric.islower() else metric
        return f"Change in {metric}, {scale}" if kind == Result.Type.CHANGE else f"{name}, {scale}"

    @cached_property
    def paper_count(self) -> int:
        return len({entry.paper for entry in self.unordered})

    @property
    def is_shared(self) -> bool:
        """Whether several papers measured this in the same way."""
        return bool(self.like.metric) and self.paper_count > 1

    @property
    def is_ranked(self) -> bool:
        return self.is_shared and self.like.type == Result.Type.LEVEL and self.higher_is_better is not None

    @property
    def explanation(self) -> str:
        if self.like.apart:
            return _APART[self.like.apart][1]
        if not self.is_shared:
            return f"No other paper gives a {self.like.type} of this metric in this unit, so there is nothing to rank."
        if self.like.type == Result.Type.CHANGE:
            return "Largest first, whether rise or fall. Each is from its own baseline, so none shows who is best."
        if self.higher_is_better is None:
            return "Not ranked: Claimbook does not know whether more or less of this is better."
        return f"{'Higher' if self.higher_is_better else 'Lower'} is better. Settings can differ, so read the quotes."

    @cached_property
    def entries(self) -> list[EvidenceRow]:
        if self.is_ranked:
            return sorted(self.unordered, key=lambda entry: entry.value, reverse=bool(self.higher_is_better))
        if self.like.metric and self.like.type == Result.Type.CHANGE:
            return sorted(self.unordered, key=lambda entry: -abs(entry.value))
        return sorted(self.unordered, key=lambda entry: -entry.year)

    @cached_property
    def ranks(self) -> dict[float, int]:
        """By value, since equal values share a rank."""
        places = reversed(list(enumerate(self.entries, 1))) if self.is_ranked else ()
        return {entry.value: place for place, entry in places}

    @property
    def over_time(self) -> list[EvidenceRow]:
        """Each paper's best, if enough papers from more than one year compare."""
        best = list({entry.paper: entry for entry in reversed(self.entries) if entry.year}.values())
        has_trend = self.is_ranked and len(best) >= PAPERS_FOR_A_PLOT and len({entry.year for entry in best}) > 1
        return best if has_trend else []


@dataclass(frozen=True, slots=True)
class Evidence:
    groups: list[Group]  # what compares best comes first
    with_number: int
    checked: int


def evidence_on(benchmark: int, papers: PaperSelection) -> Evidence:
    facet_index = papers.facet_index
    measured = facet_index.results.relations["benchmark"]
    ids = measured.owners_of(benchmark)
    ids = ids[papers.mask[facet_index.claims.parent[facet_index.results.parent[ids]]]]
    benchmark_counts = np.bincount(measured.owners)
    results = Result.objects.filter(pk__in=among(ids), claim__status__in=LIVE).values_list(
        *("pk", "value", "type", "unit", "metric", "written", "offset"),
        *("claim__public_id", "claim__status", "claim__quote"),
        named=True,
    )
    grouped = defaultdict(list)
    for row in results:
        paper = int(facet_index.claims.parent[facet_index.results.parent[row.pk]])
        year, is_checked = int(facet_index.papers.columns["year"][paper]), row.claim__status == Status.CONFIRMED
        like = GroupKey(apart="pooled") if benchmark_counts[row.pk] > 1 else _likeness(facet_index, row)
        grouped[like].append(EvidenceRow(row.pk, row.value, paper, year, row.claim__public_id, is_checked))

    groups = [
        part
        for like, entries in grouped.items()
        for part in _by_scale(Group(like, facet_index.metrics.higher_is_better(like.metric), entries))
    ]
    groups.sort(key=lambda g: (not g.is_ranked, not g.is_shared, not g.like.metric, -g.paper_count, g.key))
    entries = [entry for group in groups for entry in group.unordered]
    with_number, checked = {entry.paper for entry in entries}, {entry.paper for entry in entries if entry.is_checked}
    return Evidence(groups, len(with_number), len(checked))


def _likeness(facet_index: FacetIndex, result: Any) -> GroupKey:
    if not (metric := facet_index.names["metric"].rows.get(int(facet_index.results.columns["metric"][result.pk]))):
        return GroupKey(apart="unnamed")
    following = result.claim__quote[result.offset + len(result.written) :] if result.offset is not None else ""
    is_share = following.startswith(" of ") and not following[4:].lower().startswith(result.metric.lower())
    if is_share and result.type == Result.Type.LEVEL:
        return GroupKey(apart="share")
    return GroupKey(metric.name, result.type, _UNITS.get(result.unit.lower(), result.unit))


def _by_scale(group: Group) -> list[Group]:
    """An accuracy of 0.91 is not below one of 75."""
    fractions = [entry for entry in group.unordered if 0 <= entry.value <= 1]
    others = [entry for entry in group.unordered if not 0 <= entry.value <= 1]
    is_score = group.higher_is_better and group.like.type == Result.Type.LEVEL and not group.like.unit
    if not (is_score and fractions and others):
        return [group]
    return [Group(group.like, True, others), Group(group.like._replace(is_fraction=True), True, fractions)]
