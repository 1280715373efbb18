"""The columns that some papers can fill, each with what would stand in it."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from django.utils.functional import cached_property

from catalog.formats.writing.method_table.content import Entry, Header
from catalog.index.ids import among
from catalog.index.name_table import Name
from catalog.models import Benchmark, Claim, Column, Method, Named, Result, Status
from catalog.queries.filtering.selection import PaperSelection
from catalog.queries.reports.claim_numbers import GroupKey
from catalog.queries.reports.evidence import Group, evidence_on
from catalog.queries.reports.leaderboard.board import Board
from catalog.queries.reports.leaderboard.main_results import benchmarks_in_tables
from catalog.queries.reports.method_table.board_rows import chosen_rows, entry_of, level_of
from catalog.queries.reports.method_table.filterset import ColumnKey
from catalog.queries.reports.method_table.sources import Owner, Sources, owner_of
from catalog.text.names import name_key, slug

MAX_OFFERED = 40  # benchmarks, and as many baselines: those that most of the papers have


class Fact(NamedTuple):
    """An entry, with what decides its row."""

    paper: int
    entry: Entry
    system: str = ""  # empty for the paper's own
    is_reported: bool = False  # the system is another's
    setting: str = ""
    score: Result | None = None  # if it can be the best of its column

    @property
    def setting_key(self) -> str:
        return name_key(self.setting)

    @property
    def setting_parts(self) -> frozenset[str]:
        """So that “1 step, with guidance” is also a case of “1 step”."""
        return frozenset(filter(None, map(name_key, self.setting.split(", "))))


@dataclass(frozen=True, eq=False)
class TableColumn:
    key: ColumnKey
    header: Header
    facts: list[Fact] = field(default_factory=list)
    higher_is_better: bool | None = None  # known only for scores that compare
    like: GroupKey = field(default_factory=GroupKey)  # of a benchmark's
    left_out: list[Result] = field(default_factory=list)  # its papers' numbers whose system gets no row

    @property
    def is_change(self) -> bool:
        return self.like.type == Result.Type.CHANGE

    @property
    def is_vague(self) -> bool:
        return self.key.kind == "benchmark" and not self.like.metric

    @cached_property
    def filled(self) -> int:
        """In how many methods' rows."""
        return len({(fact.paper, name_key(fact.system)) for fact in self.facts})

    @cached_property
    def papers(self) -> set[int]:
        return {fact.paper for fact in self.facts}


class ColumnFinder:
    def __init__(
        self, sources: Sources, selection: PaperSelection, shows_others: bool, shows_every_row: bool = False
    ) -> None:
        self.shows_every_row = shows_every_row
        self.sources, self.selection, self.shows_others = sources, selection, shows_others
        self.names, self.metrics = selection.facet_index.names, selection.facet_index.metrics
        self._measured = selection.facet_index.results.relations["benchmark"]

    def available(self, wanted: Sequence[ColumnKey]) -> list[TableColumn]:
        """Within each kind, the fullest come first. The wanted benchmarks and baselines are there even if empty."""
        alone = ((r.claim.paper_id, r.benchmarks.all()) for r in self.sources.results.values())
        on_benchmarks = {(paper, benchmarks[0].pk) for paper, benchmarks in alone if len(benchmarks) == 1}
        for stem in self.names["benchmark"].resolutions.keys() & {pk for _, pk in on_benchmarks}:
            for version in self.names["benchmark"].resolutions[stem].values():
                loaded = map(self.sources.results.get, self._measured.owners_of(version).tolist())
                on_benchmarks |= {(result.claim.paper_id, version) for result in loaded if result}
        on_benchmarks |= benchmarks_in_tables(self.sources.papers)
        against = {(fact.paper, pk) for pk, facts in self._against.items() for fact in facts}
        benchmarks = self._most_used(Benchmark, on_benchmarks, [k.slug for k in wanted if k.kind == "benchmark"])
        baselines = self._most_used(Method, against, [k.slug for k in wanted if k.kind == "baseline"])
        results = [column for benchmark in benchmarks for column in self._of_benchmark(benchmark)]
        return [
            *sorted(
                results,
                key=lambda each: (each.is_vague, each.is_change, -len(each.papers), each.higher_is_better is None),
            ),
            *map(self._of_baseline, baselines),
            *(self._of_the_team(own) for own in Column.objects.all()),
            self._of_papers(ColumnKey("venue"), "Venue", lambda paper: paper.venue),
            self._of_papers(ColumnKey("year"), "Year", lambda paper: paper.year),
        ]

    def _most_used(self, model: type[Named], uses: set[tuple[int, int]], slugs: list[str]) -> list[Name]:
        """A namesake keeps its qualifier only beside another of its name."""
        names, counts = self.names[str(model._meta.model_name)], Counter(pk for _, pk in uses)
        used = sorted(counts.keys() & names.rows.keys(), key=lambda pk: (-counts[pk], names.rows[pk].slug))
        ids = dict.fromkeys([*used[:MAX_OFFERED], *(name.pk for name in map(names.named, slugs) if name)])
        plain = dict(model.objects.filter(pk__in=among(ids)).values_list("pk", "name"))
        bearers = Counter(plain.values())
        return [
            names.rows[pk]._replace(name=plain[pk]) if bearers[plain.get(pk, "")] == 1 else names.rows[pk] for pk in ids
        ]

    def _of_benchmark(self, benchmark: Name) -> Iterator[TableColumn]:
        changes: dict[str, list[Group]] = defaultdict(list)  # by metric. Not compared, so their units may differ
        evidence = evidence_on(benchmark.pk, self.selection)
        for board in evidence.leaderboard.boards if evidence.leaderboard else ():
            yield from self._of_board(benchmark, board)
        for group in evidence.groups:
            # Neither a number over several benchmarks nor a share of another's score is a result on this one.
            if group.like.apart not in ("", "unnamed") or group.ranked_on:
                continue
            if group.like.type == Result.Type.CHANGE:
                changes[group.like.metric].append(group)
            elif facts := list(self._numbers(group)):
                key, sense = ColumnKey("benchmark", benchmark.slug, group.key), group.higher_is_better
                header = Header(benchmark.name, _measure(group.like, sense))
                yield TableColumn(key, header, facts, sense, group.like, self._left_out([group]))
        for metric, groups in changes.items():
            if facts := [fact for group in groups for fact in self._numbers(group)]:
                like = GroupKey(metric, Result.Type.CHANGE)
                key = ColumnKey("benchmark", benchmark.slug, f"{slug(metric)}_change")
                header = Header(benchmark.name, _measure(like, self.metrics.sense(metric)))
                yield TableColumn(key, header, facts, None, like, self._left_out(groups))

    def _of_board(self, benchmark: Name, board: Board) -> Iterator[TableColumn]:
        rows = list(chosen_rows(board, self.sources, self.shows_others, self.shows_every_row))
        for at, column in enumerate(board.columns):
            facts = [
                Fact(
                    each.paper, entry_of(each, score, self.sources), each.system, each.is_reported, each.setting, level
                )
                for each in rows
                if (score := each.row.scores[at]) and (level := level_of(score, self.sources))
            ]
            if facts:
                metric, unit, is_fraction = column.measure
                like, sense = GroupKey(metric, Result.Type.LEVEL, unit, is_fraction), column.higher_is_better
                header = Header(benchmark.name, _measure(like, sense, column.split))
                yield TableColumn(ColumnKey("benchmark", benchmark.slug, column.key), header, facts, sense, like)

    def _left_out(self, groups: list[Group]) -> list[Result]:
        loaded = (self.sources.results.get(row.pk) for group in groups for row in group.unordered)
        return [result for result in loaded if result and not self._owner(result)]

    def _of_baseline(self, baseline: Name) -> TableColumn:
        left_out = [each for each in self._changes_without_row if baseline.pk in {b.pk for b in each.baselines.all()}]
        key, header = ColumnKey("baseline", baseline.slug), Header(f"vs. {baseline}")
        return TableColumn(key, header, self._against.get(baseline.pk, []), left_out=left_out)

    @cached_property
    def _changes_without_row(self) -> list[Result]:
        changes = (each for each in self.sources.results.values() if each.type == Result.Type.CHANGE)
        return [each for each in changes if each.baselines.all() and not self._owner(each)]

    def _numbers(self, group: Group) -> Iterator[Fact]:
        loaded = ((row, self.sources.results.get(row.pk)) for row in group.unordered)
        owned = [(row, result, owner) for row, result in loaded if result and (owner := self._owner(result))]
        counts = Counter((row.paper, owner.system, row.setting) for row, _, owner in owned)
        for row, result, owner in owned:
            # Of several scores in one cell, the baselines may be all that tells them apart.
            needs_baselines = result.type == Result.Type.CHANGE or counts[row.paper, owner.system, row.setting] > 1
            baselines = ", ".join(each.name for each in result.baselines.all()) * needs_baselines
            entry = _entry(str(result), result.claim, baselines and f"against {baselines}")
            entry = entry._replace(metric_is_assumed=row.metric_is_assumed, system_is_assumed=owner.is_assumed)
            setting = re.sub(r"^\d+ px(, |$)", "", row.setting)  # which the column's header says
            yield Fact(row.paper, entry, owner.system, owner.is_reported, setting, result)

    def _owner(self, result: Result) -> Owner | None:
        owner = owner_of(result, self.sources.papers[result.claim.paper_id])
        return owner if owner and (self.shows_others or not owner.is_reported) else None

    @cached_property
    def _against(self) -> dict[int, list[Fact]]:
        """By the baseline's id: the outcomes, and then the changes."""
        facts = defaultdict(list)
        for each in self.sources.comparisons:
            facts[each.method_id].append(Fact(each.claim.paper_id, _entry(each.outcome, each.claim)))
        for result in self.sources.results.values():
            if result.type == Result.Type.CHANGE and result.baselines.all() and (owner := self._owner(result)):
                entry = _entry(str(result), result.claim, self._what_changed(result))
                entry = entry._replace(system_is_assumed=owner.is_assumed)
                for baseline in result.baselines.all():
                    facts[baseline.pk].append(Fact(result.claim.paper_id, entry, owner.system, owner.is_reported))
        return dict(facts)

    def _what_changed(self, result: Result) -> str:
        names = [each.name for each in result.benchmarks.all()]
        place = f"across {len(names)} benchmarks" if len(names) > 2 else f"on {' and '.join(names)}" * bool(names)
        words = " ".join(filter(None, [result.measure, place, result.condition]))
        return f"{words} (worse)" if self.metrics.verdict(result) == "worse" else words

    def _of_the_team(self, own: Column) -> TableColumn:
        def value(paper: Any) -> str:
            return next((cell.value for cell in paper.cells.all() if cell.column_id == own.pk), "")

        return self._of_papers(ColumnKey("ours", own.slug), own.name, value)

    def _of_papers(self, key: ColumnKey, name: str, value_of: Callable[[Any], object]) -> TableColumn:
        values = ((pk, value_of(paper)) for pk, paper in self.sources.papers.items())
        return TableColumn(key, Header(name, is_text=True), [Fact(pk, Entry(str(each))) for pk, each in values if each])


def _entry(text: str, claim: Claim, note: str = "") -> Entry:
    remarks = [note, claim.source, "from a model-written summary" * claim.is_from_summary]
    return Entry(text, claim.public_id, "; ".join(filter(None, remarks)), claim.status != Status.CONFIRMED)


def _measure(like: GroupKey, higher_is_better: bool | None, split: str = "") -> str:
    arrow = {True: " ↑", False: " ↓", None: ""}[higher_is_better]
    if like.type == Result.Type.CHANGE:
        return f"Δ {like.metric or '(no metric found)'}{arrow}"
    name = like.metric.capitalize() if like.metric.islower() else like.metric or "No metric found"
    scale = "0–1" if like.is_fraction else {"x": "×"}.get(like.unit, like.unit)
    details = ", ".join(filter(None, [split, f"{like.resolution} px" * bool(like.resolution), scale]))
    return f"{name} ({details}){arrow}" if details else name + arrow
