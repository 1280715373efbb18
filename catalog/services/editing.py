"""A person's edits, from any entrance. What they set is marked as theirs, and what they delete is remembered."""

from collections.abc import Iterable, Sequence
from itertools import groupby
from typing import Any

from django.db import models

from catalog.extraction.titles import UNTITLED
from catalog.models import (
    LIVE,
    Annotation,
    Appearance,
    Benchmark,
    Claim,
    ClaimLink,
    ClaimPart,
    Comparison,
    Method,
    Named,
    Origin,
    Paper,
    PaperBenchmark,
    PaperLink,
    Result,
    Row,
    Status,
    Suggestion,
)
from catalog.services import annotating, claim_benchmarks, filing
from catalog.services.appearances import refresh_leading
from catalog.services.decisions import decide, decision
from catalog.services.extracting import extract_paper
from catalog.services.generated_quotes import refresh_quote
from catalog.services.history import Changes, EditConflict
from catalog.services.removals import remember_deleted_papers, remember_removal
from catalog.services.texts import replace_text, text_version
from catalog.services.vocabulary import benchmark_family
from catalog.text.names import slug_key
from catalog.text.quotes import is_same_place


def save(changes: Changes, row: Row) -> None:
    """Stores a new or edited row, which the caller has validated. Raises EditConflict if it was read too long ago."""
    if row._state.adding:
        _add(changes, row)
    else:
        _edit(changes, row)
    _tell_owner(changes, row)
    row.refresh_from_db()


def set_related(changes: Changes, row: Row, field: str, related: Iterable[models.Model]) -> None:
    before: list[Any] = list(getattr(row, field).all())
    after: list[Any] = list(related)
    if not changes.set_related(row, field, after):
        return
    changes.mark_edited(row, field)
    _tell_owner(changes, row)
    if field == "benchmarks" and isinstance(row, Claim):
        claim_benchmarks.follow_claim(changes, row, before, after)
        _tie_benchmarks(changes, row.pk, after)
    if field == "benchmarks" and isinstance(row, Result):
        claim_benchmarks.forget_untied(changes, row)
        _tie_benchmarks(changes, row.claim_id, after)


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


def protect_linked_claims(changes: Changes, link: ClaimLink) -> None:
    """From being dropped as suggestions that nobody has touched."""
    for claim in Claim.objects.filter(pk__in=[link.first_id, link.second_id]):
        changes.mark_edited(claim, "links")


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
    suggested = [row for row in rows if isinstance(row, Suggestion) and row.origin != Origin.PERSON]
    decide(changes, suggested, Status.REJECTED)
    spared = set(suggested)
    doomed = [row for row in rows if row not in spared]
    for row in doomed:
        remember_removal(changes, row, row.removal_keys)
        if isinstance(row, PaperBenchmark):
            claim_benchmarks.untie_benchmark(changes, row)
        if isinstance(row, Claim):
            for note in row.annotations.all():
                changes.update(note, claim=None, quote=note.quote or ("" if row.quote_is_generated else row.quote))
        if isinstance(row, Annotation):
            annotating.release_replies(changes, row)
    remember_deleted_papers(changes, [row.pk for row in doomed if isinstance(row, Paper)])
    for _, of_one_model in groupby(doomed, type):
        changes.delete(list(of_one_model))
    for row in doomed:
        _tell_owner(changes, row)


def _add(changes: Changes, row: Row) -> None:
    row.edited_fields = sorted(f.name for f in _editable_fields(row) if getattr(row, f.attname) not in (None, "", []))
    if isinstance(row, Paper) and not row.title.strip():
        row.title, row.title_is_provisional = UNTITLED, True
    if isinstance(row, Benchmark):
        row.family = row.family or benchmark_family(row.name)
    if isinstance(row, Annotation | ClaimLink) and changes.actor:
        row.author = changes.actor
    if isinstance(row, Annotation):
        row.surroundings = annotating.surroundings(row)
    if isinstance(row, Claim):
        row.anchor()
    if isinstance(row, Suggestion):
        for name, value in decision(changes, row.status).items():
            setattr(row, name, value)
    changes.create(row)


def _edit(changes: Changes, row: Row) -> None:
    stored = type(row).objects.filter(pk=row.pk, version=row.version).first()
    if stored is None:
        raise EditConflict(row)
    edited = [f for f in _editable_fields(row) if _differs(getattr(row, f.attname), getattr(stored, f.attname))]
    values: dict[str, Any] = {field.name: getattr(row, field.name) for field in edited if field.name != "status"}
    if values:
        former = type(row).objects.get(pk=row.pk)
        values["edited_fields"] = sorted({*stored.edited_fields, *values})
        changes.update(stored, **values | _consequences(changes, row, former, values))
        remember_removal(changes, stored, set(former.removal_keys) - set(stored.removal_keys))
        if isinstance(stored, Annotation) and "is_private" in values:
            annotating.spread_privacy(changes, stored)
        if isinstance(stored, PaperBenchmark) and isinstance(former, PaperBenchmark) and "benchmark" in values:
            claim_benchmarks.move_to(changes, former, stored.benchmark)
            changes.update(stored, untied=[])
        _reject_what_was_replaced(changes, stored, former)
    if isinstance(row, Suggestion) and isinstance(stored, Suggestion) and "status" in (f.name for f in edited):
        decide(changes, [stored], row.status)


def _consequences(changes: Changes, row: Row, former: Row, values: dict[str, Any]) -> dict[str, Any]:
    """The fields that change along with those that were edited."""
    if isinstance(row, Paper) and isinstance(former, Paper) and "title" in values:
        if row.title.strip():
            key = former.title_key if former.own_title else ""
            key = key if former.former_title_key is None else former.former_title_key
            return {"title_is_provisional": False, "awaits_extraction": True, "former_title_key": key}
        others = [name for name in values["edited_fields"] if name != "title"]
        return {"title": UNTITLED, "title_is_provisional": True, "awaits_extraction": True, "edited_fields": others}
    if isinstance(row, Named) and isinstance(former, Named) and "name" in values:
        # The old name goes on finding the row, in links and in imports.
        aliases = {slug_key(alias): alias for alias in (*row.aliases, former.name)}
        return {"aliases": [alias for key, alias in aliases.items() if key != slug_key(row.name)]}
    if isinstance(row, Claim) and values.keys() & {"quote", "source"}:
        row.quote_is_generated &= "quote" not in values
        row.anchor()
        return {name: getattr(row, name) for name in ("text", "start", "end", "quote", "quote_is_generated")}
    if isinstance(row, Annotation) and "quote" in values:
        return {"surroundings": annotating.surroundings(row)}
    if isinstance(row, PaperLink) and row.target_field in values:
        return {"origin": Origin.PERSON, "confidence": None, **decision(changes, Status.CONFIRMED)}
    return {}


def _reject_what_was_replaced(changes: Changes, row: Row, former: Row) -> None:
    """Pointing a suggestion at something else says that the first target was wrong."""
    if isinstance(row, PaperLink) and isinstance(former, PaperLink):
        is_replaced = row.target_id != former.target_id
    elif isinstance(row, Claim) and isinstance(former, Claim) and former.text_id:
        spans = (row.start or 0, row.end or 0), (former.start or 0, former.end or 0)
        is_replaced = row.text_id != former.text_id or not is_same_place(*spans)
    else:
        return
    if is_replaced and former.origin != Origin.PERSON:
        names = [field.attname for field in former._meta.fields if field.name not in ("id", "public_id", "version")]
        rejection = type(former)(**{name: getattr(former, name) for name in names})
        for name, value in decision(changes, Status.REJECTED).items():
            setattr(rejection, name, value)
        changes.create(rejection)


def _tell_owner(changes: Changes, row: Row) -> None:
    if isinstance(row, ClaimPart):
        part = "results" if isinstance(row, Result) else "comparisons"
        changes.mark_edited(Claim.objects.get(pk=row.claim_id), part)
        refresh_quote(changes, row.claim_id)
    if isinstance(row, ClaimLink):
        protect_linked_claims(changes, row)
    if isinstance(row, Appearance):
        refresh_leading(changes, Paper.objects.get(pk=row.paper_id))


def _tie_benchmarks(changes: Changes, claim_id: int, benchmarks: list[Benchmark]) -> None:
    """A number's benchmark is also its claim's, and a claim's is also its paper's."""
    claim = Claim.objects.get(pk=claim_id)
    if changes.set_related(claim, "benchmarks", [*claim.benchmarks.all(), *benchmarks]):
        changes.mark_edited(claim, "benchmarks")
    for benchmark in benchmarks:
        if not benchmark.paper_links.filter(paper_id=claim.paper_id, status__in=LIVE).exists():
            filing.add_link(changes, [claim.paper_id], benchmark)


def _editable_fields(row: Row) -> list[models.Field]:
    return [field for field in row._meta.fields if field.editable and not field.primary_key]


def _differs(edited: object, stored: object) -> bool:
    if isinstance(edited, str) and isinstance(stored, str):
        return edited.replace("\r\n", "\n") != stored.replace("\r\n", "\n")  # browsers send every line end as CRLF
    return edited != stored
