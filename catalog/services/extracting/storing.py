"""Bringing papers in line with what extraction found. An extractor replaces only its own, if nobody has touched it."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import Any, TypeVar

from django.db.models import QuerySet

from catalog.extraction.findings import Findings
from catalog.extraction.naming.identity import PaperFacts
from catalog.extraction.parallel import ExtractionOutput
from catalog.index.ids import among
from catalog.models import (
    FROM_THE_ABSTRACT,
    Claim,
    Origin,
    Paper,
    PaperBenchmark,
    PaperLink,
    PaperMethod,
    PaperTopic,
    Provenance,
    Qualified,
    Status,
)
from catalog.models.tables import TABLE_EXTRACTOR
from catalog.queries.papers.tables import live_results
from catalog.queries.taxonomy.name_uses import baselines_of
from catalog.seed_vocabulary import listed_methods
from catalog.services import bulk
from catalog.services.extracting.claims import ClaimStore
from catalog.services.extracting.found_names import FoundNames, NamesOfPaper, delete_misread, without_borrowed_methods
from catalog.services.history import Changes
from catalog.services.new_rows import NewRows
from catalog.services.taxonomy.name_lookup import Aliases
from catalog.services.taxonomy.namesakes import tell_apart

Owned = TypeVar("Owned", bound=PaperLink | Claim)
Wanted = dict[int, dict[str, Any]]  # field values by the id of a link's target


def store(
    changes: Changes, outcomes: Sequence[ExtractionOutput], aliases: Aliases, provenance: Provenance = FROM_THE_ABSTRACT
) -> int:
    """Returns how many papers changed."""
    papers = _papers(outcomes)
    # A paper that was edited since it was read has been extracted again by that edit, or still waits.
    current = [
        (p, o) for o in outcomes if (p := papers.get(o.paper_id)) and (p.text_id, p.own_title) == (o.text_id, o.title)
    ]
    ids = [paper.pk for paper, _ in current]
    texts = dict(Paper.objects.filter(pk__in=among(ids)).order_by().values_list("pk", "text__plain"))
    facts = {paper.pk: PaperFacts(paper.plain_title, texts[paper.pk] or "", paper.year) for paper, _ in current}
    listed = listed_methods()
    findings = {paper.pk: without_borrowed_methods(o.findings, facts[paper.pk], listed) for paper, o in current}
    found_names = FoundNames(changes, list(findings.values()), aliases, baselines_of(ids))
    links = {model: _by_paper(model.objects.select_related(model.target_field), ids) for model in _LINK_MODELS}
    claims = _by_paper(Claim.objects.prefetch_related(*ClaimStore.PREFETCHED), ids)
    own = {pk: _rows_of([*links[PaperBenchmark][pk], *links[PaperMethod][pk]], claims[pk]) for pk in ids}

    new, changed = NewRows(), set()
    for paper, outcome in current:
        count_before = changes.count + len(new)
        names = found_names.of_paper(facts[paper.pk], findings[paper.pk], own[paper.pk])
        for model, wanted in zip(_LINK_MODELS, _wanted_links(findings[paper.pk], names), strict=True):
            _store_links(changes, new, paper, model, links[model][paper.pk], wanted, provenance)
        rejected = {link.target_id for link in links[PaperBenchmark][paper.pk] if link.is_rejected}
        claim_store = ClaimStore(changes, new, names, paper, texts[paper.pk] or "", rejected, provenance)
        claim_store.store(claims[paper.pk], outcome.findings.claims)
        _store_own_fields(changes, paper, outcome)
        if changes.count + len(new) > count_before:
            changed.add(paper.pk)
    new.save(changes)
    delete_misread(changes, dict.fromkeys(row for rows in own.values() for row in rows), listed)
    for index in (found_names.benchmarks, found_names.methods):
        before = [(pk, row) for pk in ids for row in own[pk] if isinstance(row, index.model)]
        keys = {row.name_key for row in (*index.rows, *(row for _, row in before))}
        changed |= tell_apart(changes, index.model, keys, set(ids), {(pk, row.pk) for pk, row in before}, aliases)
    if provenance == FROM_THE_ABSTRACT:
        Paper.objects.filter(pk__in=among(ids), awaits_extraction=True).update(awaits_extraction=False)
    return len(changed.intersection(ids))


def _papers(outcomes: Sequence[ExtractionOutput]) -> dict[int, Paper]:
    """Whole only if their own fields may change, as authors and links are slow to decode."""
    whole = {outcome.paper_id for outcome in outcomes if outcome.provisional_title or outcome.findings.code_links}
    rest = [outcome.paper_id for outcome in outcomes if outcome.paper_id not in whole]
    papers = Paper.objects.order_by()
    in_part = papers.only("text", "plain_title", "title_is_provisional", "year")
    return {paper.pk: paper for paper in (*papers.filter(pk__in=whole), *in_part.filter(pk__in=rest))}


def _rows_of(links: list[Any], claims: list[Claim]) -> list[Qualified]:
    """The benchmarks and methods that a paper has. What stands only in something rejected comes last."""
    rows = [(link.is_rejected, link.target) for link in links]
    for claim in claims:
        rows += [(claim.is_rejected, comparison.method) for comparison in claim.comparisons.all()]
        rows += [(claim.is_rejected, row) for result in claim.results.all() for row in result.baselines.all()]
    return [row for _, row in sorted(rows, key=lambda pair: pair[0])]


_LINK_MODELS: tuple[type[PaperLink], ...] = (PaperTopic, PaperBenchmark, PaperMethod)


def _by_paper(rows: QuerySet[Owned], paper_ids: list[int]) -> dict[int, list[Owned]]:
    grouped = defaultdict(list)
    for row in rows.filter(paper_id__in=among(paper_ids)):
        grouped[row.paper_id].append(row)
    return grouped


def _wanted_links(findings: Findings, names: NamesOfPaper) -> tuple[Wanted, Wanted, Wanted]:
    def wanted(pairs: Iterable[tuple[Any, Any]], *fields: str) -> Wanted:
        result: Wanted = {}
        for row, found in pairs:
            if row:
                values = {field: getattr(found, field) for field in fields}
                result.setdefault(row.pk, {"confidence": round(found.confidence, 3), **values})
        return result

    return (
        wanted((names.topics.get(found.name), found) for found in findings.topics),
        wanted(((names.benchmarks.get(found.name), found) for found in findings.benchmarks), "role", "mention"),
        wanted((names.methods.get(found.name), found) for found in findings.methods),
    )


def _store_links(
    changes: Changes,
    new: NewRows,
    paper: Paper,
    model: type[PaperLink],
    stored: list[PaperLink],
    wanted: Wanted,
    provenance: Provenance,
) -> None:
    if not (stored or wanted):
        return
    by_target = {link.target_id: link for link in stored}
    own = [link for link in stored if link.is_untouched and link.provenance == provenance]
    unwanted = [link for link in own if link.target_id not in wanted]
    changes.delete([link for link in unwanted if not _leave_to_tables(changes, link, wanted)])
    suggested = {"status": Status.SUGGESTED, "origin": Origin.EXTRACTED, **provenance._asdict()}
    for target_id, values in wanted.items():
        link = by_target.get(target_id)
        if link is None:
            owners = {"paper_id": paper.pk, f"{model.target_field}_id": target_id}
            new.add(bulk.new_row(model, **owners, **values, **suggested))
        elif link in own:
            changes.update(link, **values)
        elif provenance == FROM_THE_ABSTRACT and link.is_untouched and link.extractor == TABLE_EXTRACTOR:
            changes.update(link, **values, **provenance._asdict())  # which knows more, such as who introduces it
        elif provenance.document and link.is_untouched and not link.document:  # so that a new abstract leaves it
            changes.update(link, **provenance._asdict())


def _leave_to_tables(changes: Changes, link: PaperLink, wanted: Wanted) -> bool:
    """Whether the paper's tables need a link that the abstract no longer gives. Then it becomes theirs."""
    if isinstance(link, PaperTopic) or (isinstance(link, PaperMethod) and wanted):
        return False
    numbers = live_results().filter(table__paper=link.paper_id, **{link.target_field: link.target_id})
    numbers = numbers.filter(is_own=True) if isinstance(link, PaperMethod) else numbers
    if (document := numbers.values_list("table__document", flat=True).first()) is None:
        return False
    role = {"role": PaperBenchmark.Role.USED} if isinstance(link, PaperBenchmark) else {}
    changes.update(link, extractor=TABLE_EXTRACTOR, document=document, **role)
    return True


def _store_own_fields(changes: Changes, paper: Paper, outcome: ExtractionOutput) -> None:
    values: dict[str, Any] = {}
    if outcome.provisional_title:
        values["title"] = outcome.provisional_title
    if outcome.findings.code_links and "code_links" not in paper.edited_fields:
        values["code_links"] = list(dict.fromkeys([*paper.code_links, *outcome.findings.code_links]))
    if values:
        changes.update(paper, **values)
