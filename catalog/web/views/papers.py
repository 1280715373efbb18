"""The pages of a paper and of a claim."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.utils.safestring import mark_safe
from django.views.decorators.http import require_safe

from catalog.index.facet_index import current_facet_index
from catalog.index.ids import mask_of
from catalog.models import Candidate, Claim, Paper, Role, Status, Tag, TextVersion, has_role
from catalog.queries.papers import prefetching
from catalog.queries.papers.citation_keys import keys_of
from catalog.queries.papers.citations import citations_of
from catalog.queries.papers.side_by_side import revisions
from catalog.queries.reports.abstract_check import check_abstract
from catalog.queries.review.history import paper_history
from catalog.web.forms import AnnotationForm, TagForm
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
    paper = get_object_or_404(prefetching.with_tagging(Paper.objects.select_related("text")), public_id=public_id)
    loaded: Any = paper
    annotations = notes_on(paper, request)
    loaded_claims = [
        *loaded.live_claims,
        *(rejected := prefetching.with_evidence(paper.claims.filter(status=Status.REJECTED))),
    ]
    prefetching.add_links(loaded_claims)
    facet_index = current_facet_index()
    context = {
        "section": "papers",
        "paper": paper,
        "appearances": paper.appearances.select_related("venue"),
        "versions": paper.texts.filter(kind=TextVersion.Kind.ABSTRACT).count(),
        "other_titles": list(
            dict.fromkeys(f.title for f in paper.merged.all() if f.title_key not in ("", paper.title_key))
        ),
        "rejected_claims": rejected,
        "abstract_check": check_abstract(paper),
        "similar": similar_rows(
            facet_index, request.user, mask_of([paper.pk], facet_index.papers.size), _SIMILAR_SHOWN
        ),
        "citations": citations_of(paper),
        "note_count": len(annotations),
        "threads": threads_of(annotations),
        "paper_tables": paper_tables(paper, annotations),
        "cells": CellsForm([paper]),
        "abstract": paper.text
        and mark_safe(abstract_html(paper.text, loaded.live_claims, loaded.live_benchmarks, annotations)),
        "citation_keys": keys_of({paper.pk: paper.public_id}).get(paper.pk),
    }
    context |= documents_context(request, paper)
    if request.user.is_authenticated:
        context |= {
            "history": paper_history(paper, request.user),
            "candidacies": paper.candidacies.exclude(outcome=Candidate.Outcome.DUPLICATE).select_related("survey"),
        }
    if has_role(request.user, Role.REVIEWER):
        context |= {
            "annotation_form": AnnotationForm(paper, initial={"claim": request.GET.get("claim")}),
            "tag_form": TagForm(),
            "offered_tags": Tag.objects.all()[:_MAX_OFFERED_TAGS],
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
