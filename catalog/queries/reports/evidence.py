"""The numbers that papers give on one benchmark, in groups of like with like."""

from collections import Counter, defaultdict
from dataclasses import dataclass

import numpy as np
from django.utils.functional import cached_property

from catalog.index.name_table import Name
from catalog.models import Benchmark, Result
from catalog.queries.filtering.selection import PaperSelection
from catalog.queries.prepared import exactly
from catalog.queries.reports.claim_numbers import EvidenceRow, GroupKey, claim_numbers, group_key, result_ids
from catalog.queries.reports.leaderboard.board import Board
from catalog.queries.reports.leaderboard.building import Leaderboard
from catalog.queries.reports.leaderboard.cache import leaderboard_of
from catalog.queries.reports.usual_metrics import UsualMetric
from catalog.queries.whole_rows import whole_rows
from catalog.text.names import slug
from catalog.text.result_settings import setting_of

PAPERS_FOR_A_PLOT = 3


_APART = {  # heading and explanation
    "pooled": ("Several benchmarks at once", "A number that covers other benchmarks too is not ranked."),
    "share": (
        "Shares of something else",
        "Percentages of another score, such as “96% of the full model’s accuracy”, are not ranked.",
    ),
    "unnamed": ("No metric found", "We did not find what was measured, so there is nothing to rank by."),
    "changes": ("Changes", "Gains first. Each is measured from a different baseline, so they are not ranked."),
}


@dataclass(frozen=True)
class Group:
    like: GroupKey
    higher_is_better: bool | None
    unordered: list[EvidenceRow]
    ranked_on: Name | None = None  # the benchmark of its resolution, which has these numbers and more

    @property
    def key(self) -> str:
        return group_key(self.like)

    @property
    def heading(self) -> str:
        metric, kind, unit, is_fraction, apart, resolution = self.like
        if apart:
            return _APART[apart][0]
        scale = "from 0 to 1" if is_fraction else {"": "no unit", "x": "as a factor"}.get(unit, f"in {unit}")
        name = metric.capitalize() if metric.islower() else metric
        if kind == Result.Type.CHANGE:
            return f"Change in {metric}, {scale}" if metric else f"Change, {scale}"
        return f"{name} at {resolution} px, {scale}" if resolution else f"{name}, {scale}"

    @cached_property
    def paper_count(self) -> int:
        return len({entry.paper for entry in self.unordered})

    @property
    def is_shared(self) -> bool:
        """Whether several papers measured this in the same way."""
        return bool(self.like.metric) and self.paper_count > 1 and not self.ranked_on

    @property
    def is_ranked(self) -> bool:
        return self.is_shared and self.like.type == Result.Type.LEVEL and self.higher_is_better is not None

    @property
    def explanation(self) -> str:
        if self.like.apart:
            return _APART[self.like.apart][1]
        if not self.like.metric:
            return _APART["unnamed"][1]
        if self.ranked_on:
            return f"These are listed with the other numbers on {self.ranked_on}."
        if not self.is_shared:
            return f"No other paper gives a {self.like.type} like this, as far as we found, so nothing is ranked."
        if self.like.type == Result.Type.CHANGE:
            return _APART["changes"][1]
        if self.higher_is_better is None:
            return "Not ranked: Claimbook does not know whether higher or lower is better."
        return f"{'Higher' if self.higher_is_better else 'Lower'} is better. Settings can differ, so read the quotes."

    @cached_property
    def entries(self) -> list[EvidenceRow]:
        if self.is_ranked:
            return sorted(self.unordered, key=lambda entry: entry.value, reverse=bool(self.higher_is_better))
        if self.like.apart == "changes":  # they come group by group, since sizes in different units do not compare
            return sorted(self.unordered, key=lambda entry: entry.standing)
        if self.like.type == Result.Type.CHANGE:
            return sorted(
                self.unordered, key=lambda e: (e.standing, abs(e.value) * (1 if e.verdict == "worse" else -1))
            )
        return sorted(self.unordered, key=lambda entry: (entry.standing, -entry.year))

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
    groups: list[Group]  # the main one, then the changes, then the rest with what compares best first
    with_number: int
    checked: int
    usual_metric: str = ""
    leaderboard: Leaderboard | None = None

    @property
    def main(self) -> Group | None:
        """The scores that answer "who is best here?", as far as any do and no leaderboard does."""
        if self.leaderboard:
            return None
        return next(
            (group for group in self.groups[:1] if group.like.type == Result.Type.LEVEL and not group.ranked_on), None
        )

    @property
    def changes(self) -> Group | None:
        """All in one."""
        groups = [group for group in self.groups if group.like.type == Result.Type.CHANGE]
        if len(groups) < 2:
            return next(iter(groups), None)
        entries = [entry for group in groups for entry in group.entries]
        return Group(GroupKey(type=Result.Type.CHANGE, apart="changes"), None, entries)

    @property
    def rest(self) -> list[Group]:
        here = (group for group in self.groups if group is not self.main and not group.ranked_on)
        return [group for group in here if group.like.type != Result.Type.CHANGE]

    @property
    def elsewhere(self) -> list[tuple[Name, int]]:
        """The benchmarks of single resolutions, with how many of these scores each has."""
        counts = Counter(group.ranked_on for group in self.groups if group.ranked_on for _ in group.unordered)
        return counts.most_common()

    @property
    def lacking_resolution(self) -> set[GroupKey]:
        """The groups for which none was found, though others of their metric have one."""
        return {group.like._replace(resolution=0) for group in self.groups if group.like.resolution}

    def board(self, key: str) -> Board | None:
        return self.leaderboard.board(key) if self.leaderboard and key not in {g.key for g in self.groups} else None

    def group(self, key: str) -> Group | None:
        """A key of an earlier release leads to the group that has most of its numbers now."""
        if key == "changes":
            return self.changes
        metric, _, scale = key.partition("_")
        without_setting = f"{slug(setting_of(metric.replace('-', ' '), '').metric)}_{scale}"
        by_key = {group.key: group for group in self.groups}
        heirs = Counter(group.key for group in self.groups for each in group.unordered if each.former_group == key)
        keys = [key, *(heir for heir, _ in heirs.most_common(1)), without_setting]
        return next((by_key[each] for each in keys if each in by_key), None)


def evidence_on(benchmark: int, papers: PaperSelection) -> Evidence:
    """If the papers have numbers in tables, all scores are on the leaderboard, and the groups hold the rest."""
    facet_index = papers.facet_index
    (row,) = whole_rows(Benchmark, "pk", exactly(benchmark)) or [Benchmark()]
    usual = UsualMetric.of(row, facet_index.metrics)
    leaderboard = leaderboard_of(facet_index, usual, papers.mask)
    ids = result_ids(facet_index, benchmark, papers.mask)
    grouped = claim_numbers(facet_index, usual, ids[~np.isin(ids, leaderboard.result_ids)] if leaderboard else ids)

    names = facet_index.names["benchmark"]
    versions = {pixels: names.rows[pk] for pixels, pk in names.resolutions.get(benchmark, {}).items()}
    groups = [
        Group(like, usual.higher_is_better(like.metric), each, versions.get(like.resolution))
        for like, each in _by_scale(grouped, usual).items()
    ]
    entries = [entry for group in groups for entry in group.unordered]
    with_number, checked = {entry.paper for entry in entries}, {entry.paper for entry in entries if entry.is_checked}
    if leaderboard:
        with_number, checked = with_number | leaderboard.papers, checked | leaderboard.checked_papers
    return Evidence(_in_order(groups, usual.name), len(with_number), len(checked), usual.name, leaderboard)


def _by_scale(grouped: dict[GroupKey, list[EvidenceRow]], usual: UsualMetric) -> dict[GroupKey, list[EvidenceRow]]:
    """An accuracy of 91.2 ranks with one of 75%, but one of 0.91 is not below either."""
    scaled = defaultdict(list)
    for like, entries in grouped.items():
        is_bare = like.type == Result.Type.LEVEL and like.unit in ("", "points")
        in_percent = like._replace(unit="%")
        has_percentages = is_bare and in_percent in grouped
        out_of_100 = {entry.claim for entry in entries if not 0 <= entry.value <= 1}  # 0.6 beside 15.5 is no fraction
        has_two_scales = has_percentages or (is_bare and out_of_100 and usual.higher_is_better(like.metric))
        for entry in entries:
            if has_two_scales and entry.claim not in out_of_100:
                scaled[like._replace(is_fraction=True)].append(entry)
            else:
                scaled[in_percent if has_percentages and 0 <= entry.value <= 100 else like].append(entry)
    return scaled


def _in_order(groups: list[Group], usual: str) -> list[Group]:
    def is_usual(group: Group) -> bool:
        return bool(usual) and group.like.metric == usual

    groups.sort(
        key=lambda g: (not g.is_ranked, not g.is_shared, not g.like.metric, -g.paper_count, not is_usual(g), g.key)
    )
    levels = [group for group in groups if group.like.type == Result.Type.LEVEL and not group.ranked_on]
    changes = sorted(
        (group for group in groups if group.like.type == Result.Type.CHANGE), key=lambda g: not is_usual(g)
    )
    # Without a ranking, some other metric of a single paper is no answer, unless there is nothing else.
    main = [each for each in levels if each.is_ranked] or list(filter(is_usual, levels)) or levels * (not usual)
    first = [*main[:1], *changes]
    return [*first, *(group for group in groups if not any(group is each for each in first))]
