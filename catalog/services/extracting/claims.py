"""Bringing one paper's claims in line with what extraction found."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any, ClassVar

from catalog.extraction.findings import FoundClaim, FoundResult
from catalog.models import (
    FROM_THE_ABSTRACT,
    Benchmark,
    Claim,
    Comparison,
    Method,
    Origin,
    Paper,
    Provenance,
    Result,
    Status,
)
from catalog.models.taxonomy import MAX_NAME_LENGTH
from catalog.services import bulk
from catalog.services.extracting.found_names import NamesOfPaper
from catalog.services.history import Changes
from catalog.services.new_rows import NewRows
from catalog.text.quotes import is_same_place


@dataclass(frozen=True, slots=True)
class _Reading:
    """A result in a form that compares equal when it says the same."""

    values: dict[str, Any]
    benchmarks: list[Benchmark]
    baselines: list[Method]

    def matches(self, result: Result) -> bool:
        return (
            all(getattr(result, name) == value for name, value in self.values.items())
            and set(self.benchmarks) == set(result.benchmarks.all())
            and set(self.baselines) == set(result.baselines.all())
        )


@dataclass(slots=True)
class ClaimStore:
    PREFETCHED: ClassVar = (
        *("annotations", "benchmarks", "comparisons__method"),
        *("results__benchmarks", "results__baselines"),
    )

    changes: Changes
    new: NewRows
    names: NamesOfPaper
    paper: Paper
    text: str
    rejected_benchmark_ids: set[int]
    provenance: Provenance = FROM_THE_ABSTRACT

    def store(self, stored: Sequence[Claim], found_claims: Sequence[FoundClaim]) -> None:
        in_this_text = [claim for claim in stored if claim.text_id and claim.text_id == self.paper.text_id]
        disposable = {claim for claim in in_this_text if claim.is_disposable and claim.provenance == self.provenance}
        kept = [claim for claim in in_this_text if claim not in disposable]
        by_span = {(claim.start, claim.end): claim for claim in (*disposable, *kept)}
        for found in found_claims:
            span = (found.start, found.end)
            if claim := by_span.get(span):
                disposable.discard(claim)
                if claim.is_undecided_extraction and claim.provenance == self.provenance:
                    self._refresh(claim, found)
            elif not any(is_same_place(span, (other.start or 0, other.end or 0)) for other in kept):
                self._add(found)
        if self.provenance.document:  # a new abstract does not retire these
            earlier = (claim for claim in stored if claim not in in_this_text and claim.provenance == self.provenance)
            disposable.update(claim for claim in earlier if claim.is_disposable)
        self.changes.delete(sorted(disposable, key=lambda claim: claim.pk))

    def _add(self, found: FoundClaim) -> None:
        claim = bulk.new_row(
            Claim,
            paper_id=self.paper.pk,
            text_id=self.paper.text_id,
            start=found.start,
            end=found.end,
            quote=self.text[found.start : found.end],
            kind=found.kind,
            status=Status.SUGGESTED,
            origin=Origin.EXTRACTED,
            extractor=self.provenance.extractor,
            document=self.provenance.document,
            confidence=round(found.confidence, 3),
        )
        self.new.add(claim, benchmarks=self._benchmarks(found.benchmarks))
        self._add_results(claim, self._readings(found))
        self._add_comparisons(claim, self._outcomes(found))

    def _refresh(self, claim: Claim, found: FoundClaim) -> None:
        edited = claim.edited_fields
        if "kind" not in edited:
            self.changes.update(claim, kind=found.kind, confidence=round(found.confidence, 3))
        if "benchmarks" not in edited:
            self.changes.set_related(claim, "benchmarks", self._benchmarks(found.benchmarks))
        results, readings = list(claim.results.all()), self._readings(found)
        is_same = len(results) == len(readings) and all(map(_Reading.matches, readings, results))
        if "results" not in edited and not is_same:
            self.changes.delete(results)
            self._add_results(claim, readings)
        comparisons, outcomes = list(claim.comparisons.all()), self._outcomes(found)
        if "comparisons" not in edited and outcomes != {c.method_id: c.outcome for c in comparisons}:
            self.changes.delete(comparisons)
            self._add_comparisons(claim, outcomes)

    def _add_results(self, claim: Claim, readings: list[_Reading]) -> None:
        for reading in readings:
            result = Result(claim=claim, **reading.values)
            self.new.add(result, benchmarks=reading.benchmarks, baselines=reading.baselines)

    def _add_comparisons(self, claim: Claim, outcomes: dict[int, str]) -> None:
        for method_id, outcome in outcomes.items():
            self.new.add(Comparison(claim=claim, method_id=method_id, outcome=outcome))

    def _outcomes(self, found: FoundClaim) -> dict[int, str]:
        return {method.pk: c.outcome for c in found.comparisons if (method := self.names.methods.get(c.method))}

    def _readings(self, found: FoundClaim) -> list[_Reading]:
        return [self._reading(result, found.start) for result in found.results]

    def _reading(self, found: FoundResult, claim_start: int) -> _Reading:
        words = {"metric": found.metric, "system": found.system, "condition": found.condition}
        values = {
            "value": found.value,
            "high": found.high,
            "unit": found.unit,
            "type": found.type,
            "bound": found.bound or "",
            "direction": found.direction or "",
            **{name: (text or "")[:MAX_NAME_LENGTH] for name, text in words.items()},
            "written": self.text[found.start : found.end][:MAX_NAME_LENGTH],
            "offset": max(found.start - claim_start, 0),
        }
        return _Reading(values, self._benchmarks(found.benchmarks), self.names.methods.all_of(found.baselines))

    def _benchmarks(self, spellings: Iterable[str]) -> list[Benchmark]:
        return [row for row in self.names.benchmarks.all_of(spellings) if row.pk not in self.rejected_benchmark_ids]
