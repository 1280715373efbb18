"""Reads from the database all that filters ask about papers, their claims and the claims' results."""

from collections import defaultdict
from collections.abc import Sequence
from functools import cache
from itertools import chain, repeat
from typing import Any

import numpy as np
from django.db.models import Model

from catalog.batching import batches
from catalog.index.columns import SOME_IDS, ColumnQuery
from catalog.index.facet_specs import FACETS, SOURCES, Choices, FacetSpec, MetricNames, NamesOf, Source, YesOrNo
from catalog.index.ids import Array, among
from catalog.index.metrics import Metrics
from catalog.index.name_table import Names
from catalog.index.resolutions import Resolutions, at_resolutions
from catalog.index.table import Rows
from catalog.models import (
    LIVE,
    Claim,
    Comparison,
    Paper,
    PaperBenchmark,
    PaperLink,
    PaperMethod,
    PaperTopic,
    Result,
    Status,
    Topic,
)
from catalog.models.ownership import keys_to_paper, path_to_paper
from catalog.models.tables import TABLE_EXTRACTOR

NO_OR_YES = YesOrNo().values
# As the first release had it, for programs that were written against that. FACETS has the choices of every facet.
CHOICES = {name: FACETS[name].choices for name in ("decision", "kind", "status", "type", "outcome", "numbers", "code")}
OUTCOMES = len(FACETS["outcome"].choices)
_BATCH_SIZE = 10_000
_NO_VALUE = -1
_LINKS = (PaperTopic, PaperBenchmark, PaperMethod)

Pairs = Array  # two rows: the ids of owners, and a value of each


def _owner_field(source: Source) -> str:
    if source.model is source.owner:
        return "id"
    keys = keys_to_paper(source.model) or []
    return "__".join(key.name for key in keys[: [key.related_model for key in keys].index(source.owner) + 1])


def _columns_to_read() -> dict[type[Model], list[Any]]:
    """Those that sorting and other queries need, and those of the facets."""
    columns: dict[type[Model], list[Any]] = defaultdict(list)
    columns[Paper] = ["id", "year", "awaits_extraction"]
    columns[Claim] = ["id", "paper", "status", "start", "confidence"]
    columns[Result] = ["id", "claim", "metric", "value", "high"]
    columns[Comparison] = ["claim", "method", "outcome"]
    columns |= {model: ["paper", "status"] for model in _LINKS}
    columns[PaperBenchmark].append("extractor")
    for source in SOURCES:
        columns[source.model] += [_owner_field(source), source.column]
    return {model: list(dict.fromkeys(wanted)) for model, wanted in columns.items()}


_COLUMNS = _columns_to_read()


@cache
def _query(model: type[Model]) -> ColumnQuery:
    rows = model._base_manager.filter(**{f"{path_to_paper(model)}__in": among(SOME_IDS)}).order_by()
    rows = rows.filter(status__in=LIVE) if issubclass(model, PaperLink) else rows
    return ColumnQuery(rows.values_list(*_COLUMNS[model]))


class _Batch:
    """Some papers with all that belongs to them, read by one query a table."""

    def __init__(self, paper_ids: Sequence[int]) -> None:
        self.columns: dict[type[Model], dict[Any, Sequence[Any]]] = {}
        for model, wanted in _COLUMNS.items():
            self.columns[model] = dict(zip(wanted, _query(model).read(paper_ids), strict=True))
        self._ints: dict[tuple[type[Model], str], Array] = {}
        self.claim_is_live = _places(Status.values, self.columns[Claim]["status"]) != Status.values.index("rejected")

    def ints(self, model: type[Model], column: str = "id") -> Array:
        if (model, column) not in self._ints:
            self._ints[model, column] = _ints(self.columns[model][column])
        return self._ints[model, column]

    def of_claims(self, of_results: Pairs) -> Pairs:
        return _of_parents(of_results, self.ints(Result), self.ints(Result, "claim"))

    def of_papers(self, of_claims: Pairs, with_rejected: bool) -> Pairs:
        counts = self.claim_is_live | with_rejected
        return _of_parents(of_claims, self.ints(Claim)[counts], self.ints(Claim, "paper")[counts])


class Loader:
    def __init__(self, topics: Names, metrics: Metrics, resolutions: Resolutions | None = None) -> None:
        self.papers, self.claims, self.results = Rows(), Rows(), Rows()
        self._lineages = {pk: topics.lineage(pk) for pk in topics.rows}
        self._metrics = metrics
        self._resolutions = resolutions or {}

    def load(self, paper_ids: Sequence[int]) -> None:
        for ids in list(batches(paper_ids, _BATCH_SIZE)) or [[]]:  # no papers still give every column
            batch = _Batch(ids)
            self._add_rows(batch)
            for spec in FACETS.values():
                self._relate(batch, spec)
            self._relate_resolutions(batch)
            self._relate_undecided(batch)
            self._relate_comparisons(batch)
            for name in ("method", "baseline"):
                self.papers.relate("method or baseline", *self.papers.pairs[name][-1])

    def _add_rows(self, batch: _Batch) -> None:
        papers, claims, results = (batch.columns[model] for model in (Paper, Claim, Result))
        ids, claimants = batch.ints(Paper), np.sort(batch.ints(Claim, "paper")[batch.claim_is_live])
        self.papers.add(
            ids,
            parent=ids,
            year=np.array([each or 0 for each in papers["year"]], np.int16),
            awaits_extraction=np.array(papers["awaits_extraction"], bool),
            claims=(claimants.searchsorted(ids, "right") - claimants.searchsorted(ids)).astype(np.int32),
        )
        self.claims.add(
            batch.ints(Claim),
            parent=batch.ints(Claim, "paper"),
            start=np.array([2**20 - 1 if each is None else each for each in claims["start"]], np.int32),
            confidence=np.array(claims["confidence"], np.float32),
        )
        value, high = np.array(results["value"], float), np.array(results["high"], float)
        self.results.add(
            batch.ints(Result),
            parent=batch.ints(Result, "claim"),
            metric=_ints(list(map(self._metrics.number, results["metric"]))),
            low=np.fmin(value, high),
            high=np.fmax(value, high),
        )

    def _relate(self, batch: _Batch, spec: FacetSpec) -> None:
        def own(owner: type[Model]) -> Pairs:
            found = [self._pairs(batch, spec, source) for source in spec.sources if source.owner is owner]
            return np.hstack([np.empty((2, 0), np.int64), *found])

        def relate(rows: Rows, pairs: Pairs) -> None:
            if isinstance(spec.values, YesOrNo):
                rows.relate(spec.name, rows.ids[-1], np.isin(rows.ids[-1], pairs[0]))
            else:
                rows.relate(spec.name, *pairs)

        of_papers = own(Paper)
        if spec.owners - {Paper}:
            of_results = own(Result)
            of_claims = np.hstack([own(Claim), batch.of_claims(of_results)])
            relate(self.claims, of_claims)
            if spec.is_of_a_result or spec.narrows_results:
                relate(self.results, of_results)
            if Paper not in spec.owners or isinstance(spec.values, YesOrNo):
                of_papers = np.hstack([of_papers, batch.of_papers(of_claims, spec.counts_rejected_claims)])
        if Paper in spec.owners or not spec.only_for_claims:
            relate(self.papers, of_papers)

    def _pairs(self, batch: _Batch, spec: FacetSpec, source: Source) -> Pairs:
        numbers = self._numbers(spec, batch.columns[source.model][source.column])
        pairs = np.stack([batch.ints(source.model, _owner_field(source)), numbers])[:, numbers != _NO_VALUE]
        if spec.values != NamesOf(Topic):
            return pairs
        lineages = [self._lineages.get(topic, ()) for topic in pairs[1].tolist()]
        return np.stack([pairs[0].repeat(_ints(list(map(len, lineages)))), _ints(list(chain.from_iterable(lineages)))])

    def _numbers(self, spec: FacetSpec, values: Sequence[Any]) -> Array:
        """As they stand in the arrays."""
        match spec.values:
            case YesOrNo():
                return _ints([_NO_VALUE if value is None else 1 for value in values])
            case Choices(choices):
                return _places(choices, values)
            case MetricNames():
                return _ints([self._metrics.number(value or "") or _NO_VALUE for value in values])
        return _ints([value or _NO_VALUE for value in values])

    def _relate_resolutions(self, batch: _Batch) -> None:
        of_results = at_resolutions(self.results.pairs["benchmark"][-1], self._resolutions)
        of_claims = batch.of_claims(of_results)
        self.results.relate("benchmark", *of_results)
        self.results.relate("by resolution", *of_results)
        self.claims.relate("benchmark", *of_claims)
        self.papers.relate("benchmark", *batch.of_papers(of_claims, with_rejected=False))

    def _relate_undecided(self, batch: _Batch) -> None:
        for model in (*_LINKS, Claim):
            waits = _places([Status.SUGGESTED.value], batch.columns[model]["status"]) == 0
            if "extractor" in batch.columns[model]:  # what only tables name is checked with them
                waits &= _places([TABLE_EXTRACTOR], batch.columns[model]["extractor"]) != 0
            papers = batch.ints(model, "paper")[waits]
            self.papers.relate("undecided", papers, np.ones_like(papers))

    def _relate_comparisons(self, batch: _Batch) -> None:
        """The relation "comparison" has method and outcome in one number."""
        stated, outcomes = batch.columns[Comparison], FACETS["outcome"].choices
        said = dict.fromkeys(zip(*self.claims.pairs["baseline"][-1].tolist(), strict=True), "unstated")
        said |= dict(zip(zip(stated["claim"], stated["method"], strict=True), stated["outcome"], strict=True))
        claims, methods = _ints(list(said)).reshape(-1, 2).T
        self.claims.relate("comparison", claims, methods * OUTCOMES + _places(outcomes, list(said.values())))


def _of_parents(pairs: Pairs, ids: Array, parents: Array) -> Pairs:
    """The values of those owners that are among `ids`, as those of their parents."""
    owners, values = pairs[:, np.isin(pairs[0], ids)]
    order = np.argsort(ids)
    return np.stack([parents[order][ids[order].searchsorted(owners)], values])


def _ints(values: Sequence[Any]) -> Array:
    return np.array(values, np.int64)


def _places(choices: list[str], values: Sequence[str]) -> Array:
    places = {choice: place for place, choice in enumerate(choices)}
    return np.fromiter(map(places.get, values, repeat(_NO_VALUE)), np.int64, len(values))
