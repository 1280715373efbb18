"""For each filter, the values that would find something, and how much."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace

from django.db.models import Count, Q, QuerySet

from catalog.models import LIVE, Benchmark, Claim, Decision, Method, Named, Paper, Status, Tag, Topic, Venue
from catalog.queries.filtersets import CatalogFilter, ClaimFilter, PaperFilter
from catalog.queries.topic_tree import TopicTree

_MAX_VALUES = 40
_SHOWN_AT_FIRST = 7


@dataclass(frozen=True, slots=True)
class FacetValue:
    value: str
    label: str
    count: int | None
    is_chosen: bool
    depth: int = 0


@dataclass(frozen=True, slots=True)
class Facet:
    name: str
    label: str
    values: list[FacetValue]

    @property
    def shown_at_first(self) -> int:
        """The rest are folded away: never a chosen value or what opens below it, and never just one."""
        opened = [place + 1 for place, value in enumerate(self.values) if value.is_chosen or value.depth]
        shown = max([_SHOWN_AT_FIRST, *opened])
        return shown if len(self.values) > shown + 1 else len(self.values)

    def without_counts(self) -> "Facet":
        return replace(self, values=[replace(value, count=None) for value in self.values])


def paper_facets(filterset: PaperFilter) -> list[Facet]:
    counter = _Counter(filterset)
    return _filled(
        counter.topics(filterset.without("topic")),
        counter.names("benchmark", Benchmark, "benchmark_links__benchmark", Q(benchmark_links__status__in=LIVE)),
        counter.names("tag", Tag, "tag_links__tag"),
        counter.names("venue", Venue, "venue"),
        counter.years("year"),
        counter.choices("decision", "decision", dict(Decision.choices)),
    )


def claim_facets(filterset: ClaimFilter) -> list[Facet]:
    counter = _Counter(filterset)
    of_any_status = filterset.narrow(Claim.objects.all(), filterset.chosen | {"status": Status.values})
    papers = Paper.objects.filter(pk__in=filterset.without("topic").values("paper_id"))
    return _filled(
        counter.choices("kind", "kind", dict(Claim.Kind.choices)),
        counter.numbers(),
        counter.names("benchmark", Benchmark, "benchmarks"),
        counter.baselines(),
        counter.choices("status", "status", dict(Status.choices), of_any_status),
        counter.topics(papers).without_counts(),
        counter.names("tag", Tag, "paper__tag_links__tag"),
        counter.names("venue", Venue, "paper__venue"),
        counter.years("paper__year"),
    )


def _filled(*facets: Facet) -> list[Facet]:
    return [facet for facet in facets if facet.values]


class _Counter:
    def __init__(self, filterset: CatalogFilter) -> None:
        self.filterset = filterset
        self.chosen = filterset.chosen

    def names(self, name: str, model: type[Named], path: str, condition: Q | None = None) -> Facet:
        rows = self.filterset.without(name).filter(Q(**{f"{path}__isnull": False}) & (condition or Q()))
        return self._of_names(name, model, _counts(rows, path))

    def baselines(self) -> Facet:
        claims = self.filterset.without("baseline").order_by()
        in_words = claims.filter(comparisons__isnull=False).values_list("pk", "comparisons__method")
        in_numbers = claims.filter(results__baselines__isnull=False).values_list("pk", "results__baselines")
        return self._of_names("baseline", Method, Counter(method for _, method in in_words.union(in_numbers)))

    def years(self, path: str) -> Facet:
        counts = dict.fromkeys(self.chosen.get("year", ()), 0) | _counts(self.filterset.without("year"), path)
        years = sorted(filter(None, counts), reverse=True)
        return self._facet("year", [self._value("year", year, str(year), counts[year]) for year in years])

    def choices(self, name: str, path: str, labels: dict, rows: QuerySet | None = None) -> Facet:
        counts = _counts(self.filterset.without(name) if rows is None else rows, path)
        values = (self._value(name, value, str(label), counts.get(value, 0)) for value, label in labels.items())
        return self._facet(name, [value for value in values if value.count or value.is_chosen])

    def numbers(self) -> Facet:
        rows = self.filterset.without("numbers")
        count = self.filterset.narrow(rows, {"numbers": ["yes"], "status": Status.values}).count()
        values = [self._value("numbers", "yes", "Yes", count), self._value("numbers", "no", "No", rows.count() - count)]
        return self._facet("numbers", [value for value in values if value.count or value.is_chosen])

    def topics(self, papers: QuerySet[Paper]) -> Facet:
        """Areas, and below an area its topics once it or one of them is chosen."""
        tree = TopicTree()
        counts = tree.paper_counts(papers if papers.query.has_filters() else None)
        opened = {above.pk for topic in self.chosen.get("topic", ()) for above in tree.topics[topic.pk].lineage}

        def values(topics: list[Topic], depth: int) -> Iterator[FacetValue]:
            for topic in sorted(topics, key=lambda topic: -counts.get(topic.pk, 0)):
                if topic.pk in counts or topic.pk in opened:
                    count = counts.get(topic.pk, 0)
                    yield FacetValue(topic.slug, topic.name, count, topic in self.chosen.get("topic", ()), depth)
                if topic.pk in opened:
                    yield from values(tree.children[topic.pk], depth + 1)

        return self._facet("topic", list(values(tree.children[None], 0)))

    def _of_names(self, name: str, model: type[Named], counts: dict[int, int]) -> Facet:
        chosen = self.chosen.get(name, [])
        most = sorted(counts, key=lambda pk: (-counts[pk], pk))[:_MAX_VALUES]
        rows = {*chosen, *model.objects.filter(pk__in=most)}
        ordered = sorted(rows, key=lambda row: (row not in chosen, -counts.get(row.pk, 0), row.key))
        return self._facet(name, [FacetValue(r.slug, r.name, counts.get(r.pk, 0), r in chosen) for r in ordered])

    def _value(self, name: str, value: object, label: str, count: int) -> FacetValue:
        return FacetValue(str(value), label, count, value in self.chosen.get(name, ()))

    def _facet(self, name: str, values: list[FacetValue]) -> Facet:
        return Facet(name, self.filterset.filters[name].label, values)


def _counts(rows: QuerySet, path: str) -> dict:
    return dict(rows.order_by().values_list(path).annotate(Count("pk")))
