"""Tags and decisions from the pages of a paper and of a claim."""

from django.contrib import messages
from django.core.exceptions import BadRequest
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect

from catalog.models import Claim, Paper, Status, Suggestion, Tag
from catalog.services.claims.decisions import decide
from catalog.services.history import Changes
from catalog.services.taxonomy import tagging
from catalog.web.forms import TagForm
from catalog.web.views.papers import render_paper
from catalog.web.writing import page_change_set, posted_from


@posted_from("paper")
def change_tags(request: HttpRequest, public_id: str) -> HttpResponse:
    form = TagForm(request.POST)
    if "remove" not in request.POST and not form.is_valid():
        return render_paper(request, public_id, tag_form=form)
    with page_change_set(request, "Changed a paper's tags") as changes:
        paper = get_object_or_404(Paper, public_id=public_id)
        if "remove" not in request.POST:
            tags = [tagging.name_called(changes, Tag, name) for name in form.cleaned_data["names"]]
            for tag in tags:
                tagging.add_tag(changes, [paper.pk], tag)
            messages.success(request, f"Tagged {', '.join(f'“{tag}”' for tag in dict.fromkeys(tags))}.")
        elif unwanted := Tag.named(request.POST["remove"]):
            tagging.remove_tag(changes, [paper.pk], unwanted)
            messages.success(request, f"Removed the tag “{unwanted}”.")
    return redirect(f"{paper.get_absolute_url()}#tags")


@posted_from("claim")
def decide_claim(request: HttpRequest, public_id: str) -> HttpResponse:
    with page_change_set(request, "Decided on a claim") as changes:
        claim = get_object_or_404(Claim, public_id=public_id)
        if decide_as_posted(request, changes, claim):
            messages.success(
                request, f"The claim is {'back in review' if claim.status == Status.SUGGESTED else claim.status}."
            )
    if request.POST.get("from") == "claim":
        return redirect(claim)
    return redirect(f"{claim.paper.get_absolute_url()}#{'claims' if claim.is_rejected else f'claim-{public_id}'}")


def decide_as_posted(request: HttpRequest, changes: Changes, row: Suggestion) -> bool:
    """Not if someone decided otherwise, or edited it, after the page was drawn."""
    status = request.POST.get("status", "")
    if status not in Status.values:
        raise BadRequest(f"The status must be one of {', '.join(Status.values)}.")
    if request.POST.get("version", str(row.version)) != str(row.version) and row.status != status:
        who = f"{row.decided_by} {row.status}" if row.decided_by else "Someone changed"
        messages.warning(
            request, f"{who} this a moment ago. Check their decision, and repeat yours if you still disagree."
        )
        return False
    decide(changes, [row], status)
    return True
