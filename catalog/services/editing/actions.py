"""Saving and deleting rows of any model, each by its rules."""

from collections.abc import Iterable, Sequence
from itertools import groupby
from typing import Any

from django.db import models

from catalog.models import (
    Annotation,
    Appearance,
    Benchmark,
    Claim,
    ClaimLink,
    Comparison,
    Method,
    Named,
    Paper,
    PaperBenchmark,
    PaperLink,
    PaperMethod,
    Result,
    Row,
)
from catalog.services.editing.annotation_rules import AnnotationRules, ClaimLinkRules
from catalog.services.editing.claim_rules import ClaimRules, ComparisonRules, ResultRules
from catalog.services.editing.name_rules import BenchmarkRules, NameRules, QualifiedRules
from catalog.services.editing.paper_rules import (
    AppearanceRules,
    PaperBenchmarkRules,
    PaperLinkRules,
    PaperMethodRules,
    PaperRules,
)
from catalog.services.editing.rules import Rules, Values
from catalog.services.extracting import extract_paper
from catalog.services.history import Changes, EditConflict
from catalog.services.papers.texts import replace_text, text_version
from catalog.services.removals import remember_removal

# A model that is not listed has the rules of its nearest base class.
_RULES: dict[type, type[Rules[Any]]] = {
    Row: Rules,
    Paper: PaperRules,
    Appearance: AppearanceRules,
    PaperLink: PaperLinkRules,
    PaperBenchmark: PaperBenchmarkRules,
    PaperMethod: PaperMethodRules,
    Claim: ClaimRules,
    Result: ResultRules,
    Comparison: ComparisonRules,
    Annotation: AnnotationRules,
    ClaimLink: ClaimLinkRules,
    Named: NameRules,
    Method: QualifiedRules,
    Benchmark: BenchmarkRules,
}


def save(changes: Changes, row: Row) -> None:
    """Stores a new or edited row, which the caller has validated. Raises EditConflict if it was read too long ago."""
    rules = _rules(changes, type(row))
    if row._state.adding:
        _add(rules, row)
    else:
        _edit(rules, row)
    rules.update_owner(row)
    row.refresh_from_db()


def set_related(changes: Changes, row: Row, field: str, related: Iterable[models.Model]) -> None:
    before, after = list(getattr(row, field).all()), list(related)
    if changes.set_related(row, field, after):
        changes.mark_edited(row, field)
        rules = _rules(changes, type(row))
        rules.update_owner(row)
        rules.after_set_related(row, field, before, after)


def inherit_benchmark(changes: Changes, result: Result) -> None:
    """A new number that names none is on its claim's, if that has just one."""
    if not result.benchmarks.exists() and len(benchmarks := Benchmark.objects.filter(claims=result.claim_id)) == 1:
        set_related(changes, result, "benchmarks", benchmarks)


def set_comparisons(changes: Changes, claim: Claim, outcomes: dict[Method, str]) -> None:
    stored = {comparison.method: comparison for comparison in Comparison.objects.filter(claim=claim)}
    delete(changes, [comparison for method, comparison in stored.items() if method not in outcomes])
    for method, outcome in outcomes.items():
        comparison = stored.get(method) or Comparison(claim=claim, method=method)
        comparison.outcome = outcome
        save(changes, comparison)


def set_abstract(changes: Changes, paper: Paper, abstract: str) -> None:
    abstract = abstract.replace("\r\n", "\n").strip()
    if abstract != paper.abstract.replace("\r\n", "\n"):
        replace_text(changes, paper, text_version(abstract) if abstract else None)
        changes.mark_edited(paper, "abstract")


def finish_editing(changes: Changes, paper: Paper) -> None:
    """Brings the suggestions up to date with a new title or abstract."""
    paper.refresh_from_db()
    if paper.awaits_extraction:
        extract_paper(changes, paper)


def delete(changes: Changes, rows: Sequence[Row]) -> None:
    """A suggestion that software made is rejected instead, or it would only be made again."""
    for model, of_one_model in groupby(rows, type):
        rules = _rules(changes, model)
        doomed = rules.before_delete(list(of_one_model))
        for row in doomed:
            remember_removal(changes, row, row.removal_keys)
        changes.delete(doomed)
        for row in doomed:
            rules.update_owner(row)


def _rules(changes: Changes, model: type[Row]) -> Rules[Any]:
    return next(_RULES[base] for base in model.__mro__ if base in _RULES)(changes)


def _add(rules: Rules[Any], row: Row) -> None:
    row.edited_fields = sorted(f.name for f in _editable_fields(row) if getattr(row, f.attname) not in (None, "", []))
    rules.before_add(row)
    rules.changes.create(row)


def _edit(rules: Rules[Any], row: Row) -> None:
    stored = type(row).objects.filter(pk=row.pk, version=row.version).first()
    if stored is None:
        raise EditConflict(row)
    fields = [f for f in _editable_fields(row) if _differs(getattr(row, f.attname), getattr(stored, f.attname))]
    edited: Values = {field.name: getattr(row, field.name) for field in fields}
    status = edited.pop("status", None)
    if edited:
        former = type(row).objects.get(pk=row.pk)
        edited["edited_fields"] = sorted({*stored.edited_fields, *edited})
        rules.changes.update(stored, **edited | rules.consequences(row, former, edited))
        remember_removal(rules.changes, stored, set(former.removal_keys) - set(stored.removal_keys))
        rules.after_edit(stored, former, edited)
    if status:
        rules.set_status(stored, status)


def _editable_fields(row: Row) -> list[models.Field]:
    return [field for field in row._meta.fields if field.editable and not field.primary_key]


def _differs(edited: object, stored: object) -> bool:
    if isinstance(edited, str) and isinstance(stored, str):
        return edited.replace("\r\n", "\n") != stored.replace("\r\n", "\n")  # browsers send every line end as CRLF
    return edited != stored
