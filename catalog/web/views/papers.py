"""The pages of a paper and of a claim."""

from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.utils.safestring import mark_safe
from django.views.decorators.http import require_safe

from catalog.index.ids import mask_of
from catalog.index.upkeep import recent_indexes
from catalog.models import Candidate, Claim, Paper, Role, Tag, has_role
from catalog.queries.papers import prefetching
from catalog.queries.papers.citation_keys import keys_of
from catalog.queries.papers.citations import Citations, citations_of
from catalog.queries.papers.side_by_side import revisions
from catalog.queries.papers.whole_paper import whole_paper
from catalog.queries.reports.abstract_check import check_abstract
from catalog.queries.review.history import paper_history
from catalog.web.forms import TagForm
from catalog.web.rendering.blank_annotation_form import blank_annotation_fields
from catalog.web.rendering.list_rows import similar_rows
from catalog.web.rendering.marks import abstract_html
from catalog.web.team.cells import CellsForm
from catalog.web.team.documents import documents_context
from catalog.web.views.paper_tables import paper_tables
from catalog.web.views.threads import notes_on, threads_of

_MAX_OFFERED_TAGS = 500
_SIMILAR_SHOWN = 4


@require_safe
def paper_page(request: HttpRequest, public_id: str) -> HttpResponse:
    return render_paper(request, public_id)


def render_paper(request: HttpRequest, public_id: str, **refused_forms: Any) -> HttpResponse:
    """A form that was refused is shown again with what was typed."""
    if not (whole := whole_paper(public_id)):
        raise Http404
    paper, has = whole.paper, whole.has
    annotations = notes_on(paper, request) if has.annotations else []
    merged = paper.merged.all() if has.merged else []
    with recent_indexes(paper.pk) as facet_index:
        similar = similar_rows(facet_index, request.user, mask_of([paper.pk], facet_index.papers.size), _SIMILAR_SHOWN)
    context = {
        "section": "papers",
        "paper": paper,
        "appearances": whole.appearances,
        "versions": whole.abstract_count,
        "other_titles": list(dict.fromkeys(f.title for f in merged if f.title_key not in ("", paper.title_key))),
        "rejected_claims": [claim for claim in whole.claims if claim.is_rejected],
        "abstract_check": check_abstract(paper) if has.tables else [],
        "similar": similar,
        "citations": citations_of(paper) if has.citations else Citations([], 0, 0),
        "note_count": len(annotations),
        "threads": threads_of(annotations),
        "paper_tables": paper_tables(paper, annotations) if has.tables else None,
        "cells": CellsForm([paper]),
        "abstract": paper.text
        and mark_safe(abstract_html(paper.text, paper.live_claims, paper.live_benchmarks, annotations)),
        "citation_keys": keys_of({paper.pk: paper.public_id}).get(paper.pk) if has.citation_keys else None,
    }
    context |= documents_context(request, paper, has.documents)
    if request.user.is_authenticated:
        context["history"] = paper_history(paper, request.user, has.changes)
        if has.candidacies:
            candidacies = paper.candidacies.exclude(outcome=Candidate.Outcome.DUPLICATE)
            context["candidacies"] = candidacies.select_related("survey")
    if has_role(request.user, Role.REVIEWER):
        context |= {
            "annotation_fields": blank_annotation_fields(whole.claims, request.GET.get("claim", "")),
            "tag_form": TagForm(),
            "offered_tags": Tag.objects.values_list("name", flat=True)[:_MAX_OFFERED_TAGS],
        }
    return render(request, "catalog/paper.html", context | refused_forms, status=400 if refused_forms else 200)


@require_safe
def versions_page(request: HttpRequest, public_id: str) -> HttpResponse:
    paper = get_object_or_404(Paper, public_id=public_id)
    return render(
        request, "catalog/versions.html", {"section": "papers", "paper": paper, "revisions": revisions(paper)}
    )


@require_safe
def claim_page(request: HttpRequest, public_id: str) -> HttpResponse:
    claim = get_object_or_404(prefetching.with_papers(Claim.objects.select_related("decided_by")), public_id=public_id)
    prefetching.add_links([claim])
    context = {
        "section": "claims",
        "claim": claim,
        "paper": claim.paper,
        "threads": threads_of(notes_on(claim.paper, request), lambda note: note.claim == claim),
        "abstract": claim.text and mark_safe(abstract_html(claim.text, [claim], [], [])),
    }
    return render(request, "catalog/claim.html", context)
