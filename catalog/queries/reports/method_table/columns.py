"""The columns that some papers can fill, each with what would stand in it."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from django.utils.functional import cached_property

from catalog.formats.writing.method_table.content import Entry, Header
from catalog.index.name_table import Name
from catalog.models import Claim, Column, Result, Status
from catalog.queries.filtering.selection import PaperSelection
from catalog.queries.reports.evidence import Group, evidence_on
from catalog.queries.reports.method_table.filterset import ColumnKey
from catalog.queries.reports.method_table.sources import Owner, Sources, owner_of
from catalog.text.names import name_key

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


@dataclass(frozen=True)
class TableColumn:
    key: ColumnKey
    header: Header
    facts: list[Fact] = field(default_factory=list)
    higher_is_better: bool | None = None  # known only for scores that compare
    is_change: bool = False

    @cached_property
    def filled(self) -> int:
        """In how many methods' rows."""
        return len({(fact.paper, name_key(fact.system)) for fact in self.facts})

    @cached_property
    def paper_count(self) -> int:
        return len({fact.paper for fact in self.facts})


class ColumnFinder:
    def __init__(self, sources: Sources, selection: PaperSelection, shows_others: bool) -> None:
        self.sources, self.selection, self.shows_others = sources, selection, shows_others
        self.names = selection.facet_index.names

    def available(self, wanted: Sequence[ColumnKey]) -> list[TableColumn]:
        """Within each kind, the fullest come first. The wanted benchmarks and baselines are there even if empty."""
        alone = ((r.claim.paper_id, r.benchmarks.all()) for r in self.sources.results.values())
        on_benchmarks = {(paper, benchmarks[0].pk) for paper, benchmarks in alone if len(benchmarks) == 1}
        against = {(fact.paper, pk) for pk, facts in self._against.items() for fact in facts}
        benchmarks = self._most_used("benchmark", on_benchmarks, [k.slug for k in wanted if k.kind == "benchmark"])
        baselines = self._most_used("method", against, [k.slug for k in wanted if k.kind == "baseline"])
        results = [column for benchmark in benchmarks for column in self._of_benchmark(benchmark)]
        return [
            *sorted(results, key=lambda each: (each.is_change, -each.paper_count, each.higher_is_better is None)),
            *(
                TableColumn(ColumnKey("baseline", each.slug), Header(f"vs. {each}"), self._against.get(each.pk, []))
                for each in baselines
            ),
            *(self._of_the_team(own) for own in Column.objects.all()),
            self._of_papers(ColumnKey("venue"), "Venue", lambda paper: paper.venue),
            self._of_papers(ColumnKey("year"), "Year", lambda paper: paper.year),
        ]

    def _most_used(self, kind: str, uses: set[tuple[int, int]], slugs: list[str]) -> list[Name]:
        names, counts = self.names[kind], Counter(pk for _, pk in uses)
        used = sorted(counts.keys() & names.rows.keys(), key=lambda pk: (-counts[pk], names.rows[pk].slug))
        return list(
            dict.fromkeys([*(names.rows[pk] for pk in used[:MAX_OFFERED]), *filter(None, map(names.named, slugs))])
        )

    def _of_benchmark(self, benchmark: Name) -> Iterator[TableColumn]:
        for group in evidence_on(benchmark.pk, self.selection).groups:
            # Neither a number over several benchmarks nor a share of another's score is a result on this one.
            if group.like.apart not in ("", "unnamed"):
                continue
            for kind in Result.Type.values:
                if facts := list(self._numbers(group, kind)):
                    is_change = kind == Result.Type.CHANGE
                    sense = None if is_change or group.like.apart else group.higher_is_better
                    key = ColumnKey("benchmark", benchmark.slug, f"unnamed_{kind}" if group.like.apart else group.key)
                    yield TableColumn(
                        key, Header(benchmark.name, _measure(group, is_change, sense)), facts, sense, is_change
                    )

    def _numbers(self, group: Group, kind: str) -> Iterator[Fact]:
        for row in group.unordered:
            result = self.sources.results.get(row.pk)
            if result and result.type == kind and (owner := self._owner(result)):
                baselines = ", ".join(each.name for each in result.baselines.all()) * (kind == Result.Type.CHANGE)
                entry = _entry(str(result), result.claim, baselines and f"against {baselines}")
                yield Fact(row.paper, entry, *owner, result.condition, result)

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
            if result.type == Result.Type.CHANGE and (owner := self._owner(result)):
                benchmarks = ", ".join(each.name for each in result.benchmarks.all())
                what = " ".join(filter(None, [result.measure, benchmarks and f"on {benchmarks}", result.condition]))
                for baseline in result.baselines.all():
                    facts[baseline.pk].append(
                        Fact(result.claim.paper_id, _entry(str(result), result.claim, what), *owner)
                    )
        return dict(facts)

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


def _measure(group: Group, is_change: bool, higher_is_better: bool | None) -> str:
    metric = group.like.metric or "metric not named"
    if is_change:
        return f"Δ {metric}"
    arrow = {True: " ↑", False: " ↓", None: ""}[higher_is_better]
    return (metric.capitalize() if metric.islower() else metric) + " (0–1)" * group.like.is_fraction + arrow
