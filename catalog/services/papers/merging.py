"""Making one paper of two. Where they disagree, merge_choices.py says which wins."""

from collections.abc import Collection
from typing import Any

from django.utils import timezone

from catalog.formats.bibliographic import PAPER_FIELDS, BibliographicField
from catalog.models import (
    Claim,
    Document,
    MergedClaim,
    MergedPaper,
    Origin,
    Paper,
    PaperBenchmark,
    PaperLink,
    Status,
    TextVersion,
)
from catalog.models.tables import TABLE_EXTRACTOR
from catalog.queries.papers.citation_keys import keys_of_papers
from catalog.services.claims.claim_benchmarks import take_over_untied, untie_benchmark
from catalog.services.history import Changes
from catalog.services.papers import appearances
from catalog.services.papers.blocking_keys import store_blocking_keys
from catalog.services.papers.duplicates import hand_over_pairs
from catalog.services.papers.merge_choices import FIELDS, has_more_authors, taken_by_default
from catalog.services.removals import hand_over_removals
from catalog.services.tables.links import link_benchmarks
from catalog.services.tables.merging import hand_over_documents
from catalog.services.team import columns, screening
from catalog.text.blocking import blocking_keys_of
from catalog.text.names import words
from catalog.text.quotes import is_same_place, locate, locate_reworded


def merge_papers(changes: Changes, kept: Paper, absorbed: Paper, taken: Collection[str] | None = None) -> None:
    """`taken` names the fields that come from the absorbed paper. The kept one may await extraction afterwards."""
    kept, absorbed = (Paper.objects.select_related("text").get(pk=paper.pk) for paper in (kept, absorbed))
    taken = taken_by_default(kept, absorbed) if taken is None else taken
    values = _fields(kept, absorbed, taken)
    other = absorbed if values["title"] == kept.title else kept  # whose title gives way
    former = MergedPaper(
        paper=kept,
        former_pk=absorbed.pk,
        public_id=absorbed.public_id,
        title=other.own_title,
        title_key=other.title_key if other.own_title else "",
        authors=absorbed.authors if values["authors"] == kept.authors else kept.authors,
    )
    abstract = words(absorbed.text.plain) if absorbed.text else []
    store_blocking_keys([(kept.pk, blocking_keys_of(abstract, absorbed.links, values["title_is_provisional"]))])

    _unmark_replaced_fields(changes, kept, absorbed, taken)
    changes.update(absorbed, text=None)
    for part in ("texts", "identifiers", "claims", "annotations"):
        for row in getattr(absorbed, part).all():
            changes.update(row, paper=kept)
    for earlier in absorbed.merged.all():
        changes.update(earlier, paper=kept, joined_at=timezone.now())
    changes.update(kept, **values)
    _merge_appearances(changes, kept, absorbed)
    _merge_claims(changes, kept)
    has_tables = hand_over_documents(changes, kept, absorbed)
    _merge_tagging(changes, kept, absorbed)
    if has_tables:
        link_benchmarks(changes, kept.pk)
    screening.hand_over_candidates(changes, kept, absorbed)
    columns.hand_over_cells(changes, kept, absorbed, taken)
    hand_over_removals(changes, kept, absorbed)
    hand_over_pairs(changes, kept, absorbed)
    changes.move_records(absorbed, kept)
    changes.delete([absorbed])
    changes.create(former)


def _fields(kept: Paper, absorbed: Paper, taken: Collection[str]) -> dict[str, Any]:
    sources = {field: absorbed if field in taken else kept for field in FIELDS}
    titled, text = sources["title"], sources["abstract"].text
    edited = {
        field for paper in (kept, absorbed) for field in paper.edited_fields if sources.get(field, paper) is paper
    }
    chosen = taken_by_default(kept, absorbed).symmetric_difference(taken).intersection(FIELDS)
    return {
        "title": titled.title,
        "title_is_provisional": titled.title_is_provisional,
        "text": text,
        "authors": sources["authors"].authors,
        "has_more_authors": has_more_authors(sources["authors"], kept, absorbed),
        # The kept paper goes by the other's key only if it has none.
        "chosen_citation_key": (kept if keys_of_papers([kept.pk]) else absorbed).chosen_citation_key,
        **{field.name: _merged(field, kept, absorbed) for field in PAPER_FIELDS},
        "edited_fields": sorted(edited | chosen),
        "awaits_extraction": kept.awaits_extraction or text != kept.text or titled is not kept,
    }


def _merged(field: BibliographicField, kept: Paper, absorbed: Paper) -> Any:
    """Where one value must give way, that which a person set stays."""
    edited = [paper for paper in (kept, absorbed) if field.name in paper.edited_fields]
    if edited and not field.is_set:
        return getattr(edited[0], field.name)
    return field.merge(getattr(kept, field.name), getattr(absorbed, field.name))


def _unmark_replaced_fields(changes: Changes, kept: Paper, absorbed: Paper, taken: Collection[str]) -> None:
    """Or what stays would pass for something that was only read off a PDF."""
    for document in Document.objects.filter(paper__in=[kept, absorbed]):
        is_absorbed = document.paper_id == absorbed.pk
        staying = {field for field in FIELDS if (field in taken) == is_absorbed}
        if not (kept if is_absorbed else absorbed).appearances.exists():
            staying.add("venue")
        changes.update(document, filled_fields=[field for field in document.filled_fields if field in staying])


def _merge_appearances(changes: Changes, kept: Paper, absorbed: Paper) -> None:
    own = list(kept.appearances.all())
    for appearance in absorbed.appearances.all():
        if same := appearances.counterpart(appearance, own):
            appearances.absorb(changes, same, appearance)
        else:
            changes.update(appearance, paper=kept)
    appearances.refresh_leading(changes, kept)


def _merge_tagging(changes: Changes, kept: Paper, absorbed: Paper) -> None:
    for tagging in absorbed.tag_links.exclude(tag__paper_links__paper=kept):
        changes.update(tagging, paper=kept)
    for kind in ("topic_links", "benchmark_links", "method_links"):
        own = {link.target_id: link for link in getattr(kept, kind).all()}
        for link in getattr(absorbed, kind).all():
            rival = own.get(link.target_id)
            is_rival_kept = rival and _rank(rival) >= _rank(link)
            winner, loser = (rival, link) if rival and is_rival_kept else (link, rival)
            if winner is link:
                changes.delete([rival] if rival else [])
                changes.update(link, paper=kept)
            if isinstance(loser, PaperBenchmark):
                take_over_untied(changes, winner, loser)
    for link in PaperBenchmark.objects.filter(paper=kept, status=Status.REJECTED):
        untie_benchmark(changes, link)


def _rank(link: PaperLink) -> tuple[object, ...]:
    """The tables' own link says least, and comes back by itself if the abstract's goes."""
    return link.weight, link.extractor != TABLE_EXTRACTOR, bool(link.document)


def _merge_claims(changes: Changes, paper: Paper) -> None:
    """A claim that both papers made is kept once, unless people judged or edited the two differently."""
    claims = list(Claim.objects.filter(paper=paper).select_related("text").order_by("pk"))
    were_current = {claim for claim in claims if claim.text_id == paper.text_id}
    for claim in (claim for claim in claims if not claim.document):
        is_movable = claim.text and paper.text and claim.text != paper.text and claim.text.kind == paper.text.kind
        if is_movable and paper.text and (span := locate(claim.quote, paper.text.plain, claim.start or 0)):
            changes.update(claim, text=paper.text, start=span[0], end=span[1])
    survivors: list[Claim] = []
    for claim in sorted(claims, key=lambda claim: (claim.weight, claim in were_current), reverse=True):
        if twin := next((other for other in survivors if _adds_nothing(claim, other, paper.text)), None):
            for row in (*claim.annotations.all(), *claim.merged.all()):
                changes.update(row, claim=twin)
            changes.create_many([MergedClaim(claim=twin, public_id=claim.public_id)])
            changes.delete([claim])
        elif claim.is_from_summary and paper.abstract and claim.is_disposable:
            changes.delete([claim])
        else:
            survivors.append(claim)


def _adds_nothing(claim: Claim, other: Claim, text: TextVersion | None) -> bool:
    if claim.document != other.document:
        return False
    if claim.is_untouched and text and other.text == text:
        span = (claim.start or 0, claim.end or 0) if claim.text == text else locate_reworded(claim.quote, text.plain)
        return bool(span and is_same_place(span, (other.start or 0, other.end or 0)))
    is_alike = all(getattr(claim, name) == getattr(other, name) for name in ("quote", "source", "kind", "status"))
    return is_alike and not claim.edited_fields and claim.origin != Origin.PERSON
