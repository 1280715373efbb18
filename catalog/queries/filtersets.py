"""One FilterSet a list, for its page and for commands. Values of one filter are alternatives; filters all apply."""

from collections import Counter, defaultdict
from typing import Any, ClassVar

import django_filters
from django.db.models import Case, Count, Exists, F, IntegerField, OuterRef, Q, QuerySet, Value, When
from django.http import QueryDict

from catalog.models import (
    LIVE,
    Benchmark,
    Claim,
    Comparison,
    Decision,
    Method,
    Paper,
    PaperBenchmark,
    PaperLink,
    PaperMethod,
    PaperTag,
    PaperTopic,
    Result,
    Status,
    Tag,
    Topic,
    Venue,
)
from catalog.queries import search
from catalog.queries.fields import ChoicesFilter, NamesFilter, YearsFilter
from catalog.queries.topic_tree import TopicTree


class InvalidFilter(Exception):
    pass


def _linked(model: type[PaperLink], targets: list[Any]) -> Q:
    links: QuerySet[Any] = model.objects.filter(**{f"{model.target_field}__in": targets, "status__in": LIVE})
    return Q(pk__in=links.values("paper_id"))


_PAPER_CONDITIONS = {
    "venue": lambda venues: Q(venue__in=venues),
    "year": lambda years: Q(year__in=years),
    "decision": lambda decisions: Q(decision__in=decisions),
    "topic": lambda topics: _linked(PaperTopic, TopicTree().with_descendants(topics)),
    "benchmark": lambda benchmarks: _linked(PaperBenchmark, benchmarks),
    "method": lambda methods: _linked(PaperMethod, methods),
    "tag": lambda tags: Q(pk__in=PaperTag.objects.filter(tag__in=tags).values("paper_id")),
}


class CatalogFilter(django_filters.FilterSet):
    """What every list takes: a search, an order, and conditions on the papers behind its rows."""

    orders: ClassVar[dict[str, tuple[str, list[Any]]]]  # label and ordering by value of `sort`, the default first

    q = django_filters.CharFilter(label="Search", max_length=search.MAX_QUERY_LENGTH)
    venue = NamesFilter(Venue, label="Venue")
    year = YearsFilter(label="Year")
    decision = ChoicesFilter(values=Decision.values, label="Decision")
    topic = NamesFilter(Topic, label="Topic")
    benchmark = NamesFilter(Benchmark, label="Benchmark")
    method = NamesFilter(Method, label="Introduces")
    tag = NamesFilter(Tag, label="Tag")

    def __init__(self, data: QueryDict | None = None, queryset: QuerySet | None = None, **options: Any) -> None:
        super().__init__(QueryDict() if data is None else data, queryset, **options)
        self.filters["sort"] = ChoicesFilter(values=list(self.orders), label="Sort")

    @classmethod
    def rows(cls, **chosen: list[Any]) -> QuerySet:
        """The list for values that need no parsing: `PaperFilter.rows(topic=[topic])`."""
        filterset = cls()
        return filterset.narrow(filterset.queryset, chosen).order_by(*filterset.orders[filterset.order][1])

    @property
    def chosen(self) -> dict[str, Any]:
        """The valid values of the filters in use."""
        self.form.is_valid()
        return {name: value for name, value in self.form.cleaned_data.items() if value not in (None, "", [])}

    @property
    def order(self) -> str:
        return str(self.chosen.get("sort", list(self.orders))[0])

    @property
    def problems(self) -> dict[str, str]:
        return {name: f"{self.filters[name].label}: {' '.join(errors)}" for name, errors in self.errors.items()}

    def filter_queryset(self, queryset: QuerySet) -> QuerySet:
        return self.narrow(queryset, self.chosen).order_by(*self.orders[self.order][1])

    def without(self, name: str) -> QuerySet:
        """The rows that the other filters leave, which is what a facet counts."""
        return self.narrow(self.queryset, {other: value for other, value in self.chosen.items() if other != name})

    def narrow(self, rows: QuerySet, chosen: dict[str, Any]) -> QuerySet:
        raise NotImplementedError

    @staticmethod
    def papers(chosen: dict[str, Any]) -> QuerySet[Paper] | None:
        """None if no filter is about papers."""
        conditions = [condition(chosen[name]) for name, condition in _PAPER_CONDITIONS.items() if name in chosen]
        return Paper.objects.filter(*conditions) if conditions else None


class PaperFilter(CatalogFilter):
    orders = {
        "newest": ("Newest first", [F("year").desc(nulls_last=True), "pk"]),
        "oldest": ("Oldest first", [F("year").asc(nulls_last=True), "pk"]),
        "title": ("Title", ["title_key", "pk"]),
        "added": ("Recently added", ["-pk"]),
    }

    class Meta:
        model = Paper
        fields: list[str] = []

    def narrow(self, rows: QuerySet, chosen: dict[str, Any]) -> QuerySet:
        rows = rows.filter(
            *(condition(chosen[name]) for name, condition in _PAPER_CONDITIONS.items() if name in chosen)
        )
        return rows.filter(search.papers_matching(chosen["q"])) if "q" in chosen else rows

    @classmethod
    def select(cls, query_string: str) -> QuerySet[Paper]:
        """The papers of a query string, or of a whole address, of /papers/. A mistyped name is an error."""
        address, mark, rest = query_string.partition("?")
        data = QueryDict(rest if mark and "=" not in address else query_string)
        filterset = cls(data)
        if unknown := sorted(data.keys() - filterset.filters.keys() - {"page"}):
            raise InvalidFilter(f'There is no filter "{unknown[0]}". The filters are {", ".join(cls.base_filters)}.')
        if filterset.problems:
            raise InvalidFilter(" ".join(filterset.problems.values()))
        return filterset.qs


class ClaimFilter(CatalogFilter):
    orders = {
        "newest": ("Newest first", [F("paper__year").desc(nulls_last=True), "paper_id", "start", "pk"]),
        "oldest": ("Oldest first", [F("paper__year").asc(nulls_last=True), "paper_id", "start", "pk"]),
        "title": ("Title of the paper", ["paper__title_key", "paper_id", "start", "pk"]),
        "doubtful": ("Least certain first", [F("confidence").asc(nulls_last=True), "pk"]),
    }

    kind = ChoicesFilter(values=Claim.Kind.values, label="Kind")
    status = ChoicesFilter(values=Status.values, label="Status")
    baseline = NamesFilter(Method, label="Compared with")
    numbers = ChoicesFilter(values=["yes", "no"], label="Has numbers")

    class Meta:
        model = Claim
        fields: list[str] = []

    def narrow(self, rows: QuerySet, chosen: dict[str, Any]) -> QuerySet:
        rows = rows.filter(status__in=chosen.get("status", LIVE))
        papers = self.papers({name: value for name, value in chosen.items() if name != "benchmark"})
        if papers is not None:
            rows = rows.filter(paper__in=papers)
        if "benchmark" in chosen:  # the claim's own, not every claim of a paper that uses it
            tied = Claim.benchmarks.through.objects.filter(benchmark__in=chosen["benchmark"])
            rows = rows.filter(pk__in=tied.values("claim_id"))
        if "baseline" in chosen:
            rows = rows.filter(compared_with(chosen["baseline"]))
        if "kind" in chosen:
            rows = rows.filter(kind__in=chosen["kind"])
        if len(chosen.get("numbers", ())) == 1:
            has_numbers = Exists(Result.objects.filter(claim=OuterRef("pk")))
            rows = rows.filter(has_numbers if chosen["numbers"] == ["yes"] else ~has_numbers)
        return rows.filter(search.claims_matching(chosen["q"])) if "q" in chosen else rows


def compared_with(methods: list[Method]) -> Q:
    """Claims that set themselves against one of these methods, in words or with a number."""
    in_words = Comparison.objects.filter(method__in=methods).values("claim_id")
    return Q(pk__in=in_words) | Q(pk__in=Result.objects.filter(baselines__in=methods).values("claim_id"))


class NameFilter(CatalogFilter):
    """A list of names with their `paper_count`. Filters on papers decide which papers count."""

    orders = {"papers": ("Most papers", ["-paper_count", "key"]), "name": ("Name", ["key"])}

    def narrow(self, rows: QuerySet, chosen: dict[str, Any]) -> QuerySet:
        papers = self.papers(chosen)
        rows = self.counted(rows, papers)
        if "q" in chosen:
            rows = rows.filter(search.names_matching(chosen["q"]))
        # A search also shows names that no paper has, so that a name which exists is never "not found".
        return rows if "q" in chosen and papers is None else rows.filter(paper_count__gt=0)

    def counted(self, rows: QuerySet, papers: QuerySet[Paper] | None) -> QuerySet:
        raise NotImplementedError


class BenchmarkFilter(NameFilter):
    class Meta:
        model = Benchmark
        fields: list[str] = []

    def counted(self, rows: QuerySet, papers: QuerySet[Paper] | None) -> QuerySet:
        among = Q() if papers is None else Q(paper_links__paper__in=papers)
        return rows.annotate(paper_count=Count("paper_links", filter=Q(paper_links__status__in=LIVE) & among))


class TopicFilter(NameFilter):
    class Meta:
        model = Topic
        fields: list[str] = []

    def counted(self, rows: QuerySet, papers: QuerySet[Paper] | None) -> QuerySet:
        counts = [When(pk=pk, then=Value(count)) for pk, count in TopicTree().paper_counts(papers).items()]
        return rows.annotate(paper_count=Case(*counts, default=Value(0), output_field=IntegerField()))


class MethodFilter(NameFilter):
    """A method's papers are those that introduce it and those that compare with it."""

    class Meta:
        model = Method
        fields: list[str] = []

    def counted(self, rows: QuerySet, papers: QuerySet[Paper] | None) -> QuerySet:
        """Counted here: as a subquery, the filters on papers would be worked out anew for every method."""
        sources: list[tuple[QuerySet[Any], str]] = [
            (PaperMethod.objects.filter(status__in=LIVE), "paper"),
            (Comparison.objects.filter(claim__status__in=LIVE), "claim__paper"),
            (Result.baselines.through.objects.filter(result__claim__status__in=LIVE), "result__claim__paper"),
        ]
        pairs: set[tuple[int, int]] = set()
        has_papers = Q()
        for links, paper in sources:
            links = links.order_by() if papers is None else links.order_by().filter(**{f"{paper}__in": papers})
            pairs.update(links.values_list("method", paper))
            has_papers |= Q(pk__in=links.values("method"))
        by_count = defaultdict(list)
        for pk, count in Counter(method for method, _ in pairs).items():
            by_count[count].append(pk)
        # Most methods have one paper, and are too many to list in a query.
        several = [When(pk__in=pks, then=Value(count)) for count, pks in by_count.items() if count > 1]
        return rows.annotate(paper_count=Case(*several, When(has_papers, then=Value(1)), default=Value(0)))
