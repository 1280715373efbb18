"""Reads from the database all that filters ask about papers, their claims and the claims' results."""

from collections import Counter
from collections.abc import Sequence
from typing import Any

import numpy as np
from django.db.models import BooleanField, ExpressionWrapper, Q, QuerySet

from catalog.batching import batches
from catalog.index.ids import Array, among
from catalog.index.metrics import Metrics
from catalog.index.names import Names
from catalog.index.table import Rows
from catalog.models import (
    LIVE,
    Claim,
    Comparison,
    Decision,
    Paper,
    PaperBenchmark,
    PaperMethod,
    PaperTag,
    PaperTopic,
    Result,
    Status,
)

NO_OR_YES = ["no", "yes"]
# A choice stands in the arrays as its place in its list.
CHOICES: dict[str, list[str]] = {
    "decision": Decision.values,
    "kind": Claim.Kind.values,
    "status": Status.values,
    "type": Result.Type.values,
    "outcome": [*Comparison.Outcome.values, "unstated"],  # the last, of a method that is only a number's baseline
    "numbers": NO_OR_YES,
    "code": NO_OR_YES,
}
OUTCOMES = len(CHOICES["outcome"])
_BATCH_SIZE = 10_000


class Loader:
    def __init__(self, topics: Names, metrics: Metrics) -> None:
        self.papers, self.claims, self.results = Rows(), Rows(), Rows()
        self._lineages = {pk: topics.lineage(pk) for pk in topics.rows}
        self._metrics = metrics

    def load(self, paper_ids: Sequence[int]) -> None:
        for batch in list(batches(paper_ids, _BATCH_SIZE)) or [[]]:  # no papers still give every column
            self._load_papers(among(batch))
            self._load_claims(among(batch))

    def _load_papers(self, chosen: Any) -> None:
        papers = Paper.objects.filter(pk__in=chosen)
        papers = papers.annotate(has_code=ExpressionWrapper(~Q(code_links=[]), BooleanField()))
        fields = ("pk", "venue", "year", "decision", "has_code", "awaits_extraction")
        pks, venues, years, decisions, has_code, awaits = _columns(papers, *fields)
        ids, year = _ints(pks), _ints([each or 0 for each in years])
        self.papers.add(ids, parent=ids, year=year.astype(np.int16), awaits_extraction=np.array(awaits, bool))
        self.papers.relate("code", ids, _ints(has_code))
        for name, values, unknown in (
            ("venue", _ints([each or 0 for each in venues]), 0),
            ("year", year, 0),
            ("decision", _places("decision", decisions), -1),
        ):
            self.papers.relate(name, ids[values != unknown], values[values != unknown])

        links = zip(*self._load_links(PaperTopic, chosen).tolist(), strict=True)
        pairs = _ints([(paper, above) for paper, topic in links for above in self._lineages.get(topic, ())])
        self.papers.relate("topic", *pairs.reshape(-1, 2).T)
        self.papers.relate("benchmark", *self._load_links(PaperBenchmark, chosen))
        self.papers.relate("tag", *_int_columns(PaperTag.objects.filter(paper__in=chosen), "paper", "tag"))
        introduced = self._load_links(PaperMethod, chosen)
        self.papers.relate("method", *introduced)
        self.papers.relate("method or baseline", *introduced)

    def _load_links(self, model: Any, chosen: Any) -> Array:
        """Gives pairs of a paper and a name."""
        links = model.objects.filter(paper__in=chosen, status__in=LIVE)
        papers, names, statuses = _columns(links, "paper", model.target_field, "status")
        self._mark_undecided(_ints(papers), _places("status", statuses))
        return _ints([papers, names])

    def _mark_undecided(self, papers: Array, status: Array) -> None:
        undecided = papers[status == CHOICES["status"].index(Status.SUGGESTED)]
        self.papers.relate("undecided", undecided, np.ones_like(undecided))

    def _load_claims(self, chosen: Any) -> None:
        fields = ("pk", "paper", "kind", "status", "start", "confidence")
        pks, owners, kinds, statuses, starts, confidences = _columns(Claim.objects.filter(paper__in=chosen), *fields)
        ids, papers, kind, status = _ints(pks), _ints(owners), _places("kind", kinds), _places("status", statuses)
        start = np.array([2**20 - 1 if each is None else each for each in starts], np.int32)
        self.claims.add(ids, parent=papers, start=start, confidence=np.array(confidences, np.float32))
        self.claims.relate("kind", ids, kind)
        self.claims.relate("status", ids, status)

        of_claims = {"claim__paper__in": chosen}
        tied = _int_columns(Claim.benchmarks.through.objects.filter(**of_claims), "claim", "benchmark")
        self.claims.relate("benchmark", *tied)
        with_numbers, against = self._load_results(chosen)
        compared = self._load_comparisons(chosen, against)
        has_numbers = np.isin(ids, with_numbers)
        self.claims.relate("numbers", ids, has_numbers)

        # A paper has what any of its claims has, unless that claim was rejected.
        is_live = status != CHOICES["status"].index(Status.REJECTED)
        self.papers.relate("status", papers, status)
        self._mark_undecided(papers, status)
        self.papers.relate("kind", papers[is_live], kind[is_live])
        paper_ids = self.papers.ids[-1]
        live_counts = Counter(papers[is_live].tolist())
        self.papers.columns["claims"].append(np.array([live_counts[pk] for pk in paper_ids.tolist()], np.int32))
        self.papers.relate("numbers", paper_ids, np.isin(paper_ids, papers[is_live & has_numbers]))
        paper_of = dict(zip(ids[is_live].tolist(), papers[is_live].tolist(), strict=True))
        rivals = _ints([paper_of.get(claim, 0) for claim in compared[0].tolist()])
        for name in ("baseline", "method or baseline"):
            self.papers.relate(name, rivals[rivals > 0], compared[1][rivals > 0])

    def _load_comparisons(self, chosen: Any, against: Array) -> Array:
        """Gives pairs of a claim and a method. The relation "comparison" has method and outcome in one number."""
        stated = Comparison.objects.filter(claim__paper__in=chosen)
        claims, methods, outcomes = _columns(stated, "claim", "method", "outcome")
        said = dict.fromkeys(zip(*against.tolist(), strict=True), "unstated")
        said |= dict(zip(zip(claims, methods, strict=True), outcomes, strict=True))
        pairs = _ints(list(said)).reshape(-1, 2).T
        self.claims.relate("baseline", *pairs)
        self.claims.relate("comparison", pairs[0], pairs[1] * OUTCOMES + _places("outcome", list(said.values())))
        return pairs

    def _load_results(self, chosen: Any) -> tuple[Array, Array]:
        """The claims that have any, and pairs of a claim and a baseline."""
        results = Result.objects.filter(claim__paper__in=chosen)
        pks, owners, types, metrics, values, highs = _columns(results, "pk", "claim", "type", "metric", "value", "high")
        ids, claims, metric = _ints(pks), _ints(owners), _ints(list(map(self._metrics.number, metrics)))
        value, high = np.array(values, float), np.array(highs, float)
        self.results.add(ids, parent=claims, metric=metric, low=np.fmin(value, high), high=np.fmax(value, high))
        self.results.relate("type", ids, _places("type", types))
        self.results.relate("metric", ids[metric > 0], metric[metric > 0])
        self.claims.relate("metric", claims[metric > 0], metric[metric > 0])

        of_results = {"result__claim__paper__in": chosen}
        measured = Result.benchmarks.through.objects.filter(**of_results)
        result_ids, claim_ids, benchmarks = _int_columns(measured, "result", "result__claim", "benchmark")
        self.results.relate("benchmark", result_ids, benchmarks)
        self.claims.relate("benchmark", claim_ids, benchmarks)
        return claims, _int_columns(Result.baselines.through.objects.filter(**of_results), "result__claim", "method")


def _columns(rows: QuerySet, *fields: str) -> list[Sequence[Any]]:
    return list(zip(*rows.order_by().values_list(*fields), strict=True)) or [()] * len(fields)


def _int_columns(rows: QuerySet, *fields: str) -> Array:
    return _ints(_columns(rows, *fields))


def _ints(values: Sequence[Any]) -> Array:
    return np.array(values, np.int64)


def _places(name: str, values: Sequence[str]) -> Array:
    places = {choice: place for place, choice in enumerate(CHOICES[name])}
    return _ints([places.get(value, -1) for value in values])
