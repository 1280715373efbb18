"""Every facet that the arrays hold, declared once. Loading, triggers, filters, pages and the API follow from FACETS.

A value belongs to the paper, claim or result that its row belongs to, and from there it spreads:

- A claim has the values of its results.
- A paper has those of its claims that are not rejected, unless the facet has a source for papers. A "yes" of
  a claim is always its paper's.
- A claim has those of its paper, if the facet has no source for claims or results. An annotation always has.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

from django.core.exceptions import ImproperlyConfigured
from django.db.models import Case, F, Model, Q, Value, When
from django.utils.functional import cached_property

from catalog.index.journal import NAME_MODELS
from catalog.models import (
    LIVE,
    Benchmark,
    Claim,
    Comparison,
    Decision,
    Method,
    Named,
    Paper,
    PaperBenchmark,
    PaperMethod,
    PaperTable,
    PaperTag,
    PaperTopic,
    Result,
    Status,
    Tag,
    Topic,
    Venue,
)
from catalog.models.ownership import keys_to_paper, name_of_model
from catalog.text.amounts import SIGNS

PAPERS, CLAIMS, ANNOTATIONS = "papers", "claims", "annotations"  # the lists


@dataclass(frozen=True)
class Choices:
    """Each stands in the arrays as its place in the list."""

    values: list[str]


@dataclass(frozen=True)
class YesOrNo(Choices):
    """Whether the sources have any row."""

    values: list[str] = field(default_factory=lambda: ["no", "yes"])


@dataclass(frozen=True)
class NamesOf:
    """The source's field is a foreign key to this model. A topic brings those above it."""

    model: type[Named]


class MetricNames:
    """Free text, in which several spellings mean the same."""


class Years:
    pass


@dataclass(frozen=True)
class Source:
    """A field of those rows of a model that meet a condition. Rejected links of a paper never count."""

    model: type[Model]
    field: str = "id"
    where: Q | None = None
    implied: tuple[tuple[Q, str], ...] = ()  # where the field is empty, the value of the first condition that holds

    def __post_init__(self) -> None:
        name = self.model.__name__
        if keys_to_paper(self.model) is None:
            raise ImproperlyConfigured(f"A facet cannot read {name}, whose rows belong to no paper.")
        if self.model._base_manager.values_list(self.column).query.count_active_tables() > 1:
            raise ImproperlyConfigured(f"A source reads one table, since its triggers watch no other than {name}'s.")

    @cached_property
    def column(self) -> Any:
        """For `values_list`. It is null where the row gives no value."""
        whens = [When(Q(**{self.field: ""}) & condition, then=Value(value)) for condition, value in self.implied]
        given = Case(*whens, default=F(self.field)) if whens else self.field
        return Case(When(self.where, then=given)) if self.where else given

    @cached_property
    def owner(self) -> type[Model]:
        """Paper, Claim or Result."""
        above = [self.model, *(key.related_model for key in keys_to_paper(self.model) or ())]
        return next(model for model in above if model in (Paper, Claim, Result))


@dataclass(frozen=True)
class FacetSpec:
    name: str  # of its filter
    label: str
    values: Choices | NamesOf | MetricNames | Years
    sources: Sequence[Source]
    shown_on: tuple[str, ...] = (PAPERS, CLAIMS)  # it is a filter of the other lists too
    only_for_claims: bool = False  # no other list has the filter
    can_exclude: bool = True  # with `not_`
    can_require_each: bool = False  # with `and_`, which makes sense where a row has several values
    counts_rejected_claims: bool = False
    narrows_results: bool = False  # when a claim's results are filtered, it must hold for the same result

    @cached_property
    def owners(self) -> set[type[Model]]:
        return {source.owner for source in self.sources}

    @property
    def is_of_the_paper(self) -> bool:
        return self.owners == {Paper}

    @property
    def is_of_a_result(self) -> bool:
        """All such filters must hold for one and the same result."""
        return self.owners == {Result} and not isinstance(self.values, YesOrNo)

    @property
    def choices(self) -> list[str]:
        return self.values.values if isinstance(self.values, Choices) else []

    @property
    def names(self) -> str:
        """The key of its values in `FacetIndex.names`, if they are names."""
        if isinstance(self.values, NamesOf):
            return name_of_model(self.values.model)
        return "metric" if isinstance(self.values, MetricNames) else ""


_EVERYWHERE = (PAPERS, CLAIMS, ANNOTATIONS)
_BY_SIGN = ((Q(value__lt=0), "down"), *((Q(written__startswith=sign), way) for sign, way in SIGNS.items()))
_HAS_RESULTS = Q(status__in=LIVE) & ~Q(kind=PaperTable.Kind.OTHER)
_DECLARED = [
    FacetSpec("topic", "Topic", NamesOf(Topic), [Source(PaperTopic, "topic")], _EVERYWHERE, can_require_each=True),
    FacetSpec(
        "benchmark",
        "Benchmark",
        NamesOf(Benchmark),
        [Source(model, "benchmark") for model in (PaperBenchmark, Claim.benchmarks.through, Result.benchmarks.through)],
        _EVERYWHERE,
        can_require_each=True,
        narrows_results=True,
    ),
    FacetSpec("method", "Introduces", NamesOf(Method), [Source(PaperMethod, "method")], shown_on=()),
    FacetSpec(
        "baseline",
        "Compared with",
        NamesOf(Method),
        [Source(Comparison, "method"), Source(Result.baselines.through, "method")],
        can_require_each=True,
    ),
    FacetSpec("tag", "Tag", NamesOf(Tag), [Source(PaperTag, "tag")], _EVERYWHERE, can_require_each=True),
    FacetSpec("venue", "Venue", NamesOf(Venue), [Source(Paper, "venue")]),
    FacetSpec("year", "Year", Years(), [Source(Paper, "year")]),
    FacetSpec("decision", "Decision", Choices(Decision.values), [Source(Paper, "decision")]),
    FacetSpec("kind", "Claim kind", Choices(Claim.Kind.values), [Source(Claim, "kind")]),
    FacetSpec(
        "status", "Review status", Choices(Status.values), [Source(Claim, "status")], counts_rejected_claims=True
    ),
    FacetSpec(
        "numbers", "Has numbers", YesOrNo(), [Source(Result), Source(PaperTable, where=_HAS_RESULTS)], can_exclude=False
    ),
    FacetSpec("code", "Has code", YesOrNo(), [Source(Paper, where=~Q(code_links=[]))], can_exclude=False),
    # It depends on the chosen baselines, so ClaimSelection works it out. "unstated" is for a number's baseline.
    FacetSpec(
        "outcome",
        "Outcome",
        Choices([*Comparison.Outcome.values, "unstated"]),
        sources=[],
        only_for_claims=True,
        can_exclude=False,
    ),
    FacetSpec("metric", "Metric", MetricNames(), [Source(Result, "metric")], only_for_claims=True),
    FacetSpec(
        "type",
        "Number is a",
        Choices(Result.Type.values),
        [Source(Result, "type")],
        only_for_claims=True,
        can_exclude=False,
    ),
    FacetSpec(
        "direction",
        "Change goes",
        Choices(Result.Direction.values),
        [Source(Result, "direction", Q(type=Result.Type.CHANGE), _BY_SIGN)],
        only_for_claims=True,
        can_exclude=False,
    ),
]
FACETS = {spec.name: spec for spec in _DECLARED}

SOURCES = [source for spec in FACETS.values() for source in spec.sources]
# The models whose names are kept in memory, by their key in `FacetIndex.names`.
INDEXED_NAMES = NAME_MODELS | {
    spec.names: spec.values.model for spec in FACETS.values() if isinstance(spec.values, NamesOf)
}
