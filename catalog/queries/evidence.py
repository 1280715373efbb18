"""The numbers that papers give on one benchmark, in groups of like with like."""

from collections import defaultdict
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from catalog.index.facts import Facts
from catalog.index.ids import among
from catalog.models import LIVE, Result, Status
from catalog.queries.selection import PaperSelection
from catalog.text.names import slug

PAPERS_FOR_A_PLOT = 3


class Entry(NamedTuple):
    pk: int  # of the result
    value: float
    paper: int
    year: int
    claim: str  # its public id
    is_checked: bool


class Likeness(NamedTuple):
    """What the numbers of a group share."""

    metric: str
    type: str
    unit: str
    is_pooled: bool = False  # one number for several benchmarks
    is_fraction: bool = False  # where others give the same metric out of a hundred, also without a unit


@dataclass(frozen=True)
class Group:
    like: Likeness
    higher_is_better: bool | None
    unordered: list[Entry]

    @property
    def key(self) -> str:
        metric, kind, unit, is_pooled, is_fraction = self.like
        return "_".join([slug(metric), kind, unit, *["pooled"] * is_pooled, *["fraction"] * is_fraction])

    @property
    def heading(self) -> str:
        metric, kind, unit, is_pooled, is_fraction = self.like
        if is_pooled:
            return "Several benchmarks at once"
        if not metric:
            return "No metric named"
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
        if self.like.is_pooled:
            return "Each of these numbers covers other benchmarks too, so none is ranked."
        if not self.like.metric:
            return "The text does not say what was measured, so these are not ranked."
        if not self.is_shared:
            return f"No other paper gives a {self.like.type} of this metric in this unit, so there is nothing to rank."
        if self.like.type == Result.Type.CHANGE:
            return "Largest first. Each change is from its own baseline, so it says nothing of which system is best."
        if self.higher_is_better is None:
            return "Not ranked: Claimbook does not know whether more or less of this is better."
        return f"{'Higher' if self.higher_is_better else 'Lower'} is better. Settings can differ, so read the quotes."

    @cached_property
    def entries(self) -> list[Entry]:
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
    def over_time(self) -> list[Entry]:
        """Each paper's best, if enough papers from more than one year compare."""
        best = list({entry.paper: entry for entry in reversed(self.entries) if entry.year}.values())
        has_trend = self.is_ranked and len(best) >= PAPERS_FOR_A_PLOT and len({entry.year for entry in best}) > 1
        return best if has_trend else []


@dataclass(frozen=True, slots=True)
class Evidence:
    groups: list[Group]  # what compares best comes first
    papers: int
    with_number: int
    checked: int


def evidence_on(benchmark: int, papers: PaperSelection) -> Evidence:
    facts = papers.facts
    measured = facts.results.relations["benchmark"]
    ids = measured.owners_of(benchmark)
    ids = ids[papers.mask[facts.claims.parent[facts.results.parent[ids]]]]
    benchmark_counts = np.bincount(measured.owners)
    results = Result.objects.filter(pk__in=among(ids), claim__status__in=LIVE)
    fields = ("pk", "value", "type", "unit", "claim__public_id", "claim__status")

    grouped = defaultdict(list)
    for pk, value, kind, unit, claim, status in results.values_list(*fields):
        paper = int(facts.claims.parent[facts.results.parent[pk]])
        entry = Entry(pk, value, paper, int(facts.papers.columns["year"][paper]), claim, status == Status.CONFIRMED)
        grouped[Likeness("", "", "", True) if benchmark_counts[pk] > 1 else _likeness(facts, pk, kind, unit)].append(
            entry
        )

    groups = [
        part
        for like, entries in grouped.items()
        for part in _by_scale(Group(like, facts.metrics.higher_is_better(like.metric), entries))
    ]
    groups.sort(key=lambda g: (not g.is_ranked, not g.is_shared, not g.like.metric, -g.paper_count, g.key))
    entries = [entry for group in groups for entry in group.unordered]
    with_number, checked = {entry.paper for entry in entries}, {entry.paper for entry in entries if entry.is_checked}
    return Evidence(groups, len(papers), len(with_number), len(checked))


def _likeness(facts: Facts, result: int, kind: str, unit: str) -> Likeness:
    if not (metric := facts.names["metric"].rows.get(int(facts.results.columns["metric"][result]))):
        return Likeness("", "", "")
    spellings = {"fps": "FPS", "percent": "%", "point": "points", "pp": "points", "×": "x", "s": "seconds"}
    return Likeness(metric.name, kind, spellings.get(unit.lower(), unit))


def _by_scale(group: Group) -> list[Group]:
    """An accuracy of 0.91 is not below one of 75."""
    fractions = [entry for entry in group.unordered if 0 <= entry.value <= 1]
    others = [entry for entry in group.unordered if not 0 <= entry.value <= 1]
    is_score = group.higher_is_better and group.like.type == Result.Type.LEVEL and not group.like.unit
    if not (is_score and fractions and others):
        return [group]
    return [Group(group.like, True, others), Group(group.like._replace(is_fraction=True), True, fractions)]
