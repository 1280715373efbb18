"""The pages of a paper and of a claim."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.utils.safestring import mark_safe
from django.views.decorators.http import require_safe

from catalog.index.facts import current_facts
from catalog.index.ids import mask_of
from catalog.models import Claim, Paper, Status, Tag, TextVersion
from catalog.queries import loading
from catalog.queries.comparing import revisions
from catalog.queries.history import paper_history
from catalog.text.quotes import locate
from catalog.web.forms import AnnotationForm, TagForm
from catalog.web.marks import abstract_html
from catalog.web.rows import similar_rows

_MAX_OFFERED_TAGS = 500
_SIMILAR_SHOWN = 4


@require_safe
def paper_page(request: HttpRequest, public_id: str) -> HttpResponse:
    return render_paper(request, public_id)


def render_paper(request: HttpRequest, public_id: str, **refused_forms: Any) -> HttpResponse:
    """A form that was refused is shown again with what was typed."""
    paper = get_object_or_404(loading.with_filing(Paper.objects.select_related("text")), public_id=public_id)
    loaded: Any = paper
    notes = list(paper.annotations.select_related("author", "claim"))
    plain = paper.text.plain if paper.text else ""
    facts = current_facts()
    context = {
        "section": "papers",
        "paper": paper,
        "appearances": paper.appearances.select_related("venue"),
        "versions": paper.texts.filter(kind=TextVersion.Kind.ABSTRACT).count(),
        "other_titles": list(
            dict.fromkeys(f.title for f in paper.merged.all() if f.title_key not in ("", paper.title_key))
        ),
        "rejected_claims": list(loading.with_evidence(paper.claims.filter(status=Status.REJECTED))),
        "similar": similar_rows(facts, mask_of([paper.pk], facts.papers.size), _SIMILAR_SHOWN),
        "notes": [(note, bool(note.quote) and not locate(note.quote, plain)) for note in notes],
        "abstract": paper.text
        and mark_safe(abstract_html(paper.text, loaded.live_claims, loaded.live_benchmarks, notes)),
    }
    if request.user.is_authenticated:
        context |= {
            "annotation_form": AnnotationForm(paper, initial={"claim": request.GET.get("claim")}),
            "tag_form": TagForm(),
            "offered_tags": Tag.objects.all()[:_MAX_OFFERED_TAGS],
            "history": paper_history(paper),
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
    claim = get_object_or_404(loading.with_papers(Claim.objects.select_related("decided_by")), public_id=public_id)
    context = {
        "section": "claims",
        "claim": claim,
        "paper": claim.paper,
        "notes": [(note, False) for note in claim.annotations.select_related("author")],
        "abstract": claim.text and mark_safe(abstract_html(claim.text, [claim], [], [])),
    }
    return render(request, "catalog/claim.html", context)
