"""What a signed-in reviewer does from a paper's page."""

from collections.abc import Callable
from contextlib import AbstractContextManager
from functools import wraps
from typing import cast

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.contrib.auth.models import User
from django.core.exceptions import BadRequest, PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render

from catalog.models import Annotation, ChangeSet, Claim, Paper, Status, Tag
from catalog.services import editing, filing
from catalog.services.decisions import decide
from catalog.services.history import Changes, change_set
from catalog.web.forms import AnnotationForm, TagForm
from catalog.web.papers import render_paper

View = Callable[..., HttpResponse]


def _posted_from(page: str) -> Callable[[View], View]:
    """Signing in leads back here with a GET, which goes on to the page that has the form."""

    def decorate(view: View) -> View:
        @login_required
        @wraps(view)
        def checked(request: HttpRequest, public_id: str) -> HttpResponse:
            return view(request, public_id) if request.method == "POST" else redirect(page, public_id)

        return checked

    return decorate


def page_change_set(request: HttpRequest, summary: str) -> AbstractContextManager[Changes]:
    return change_set(summary, cast(User, request.user), ChangeSet.Entrance.PAGE)


@_posted_from("paper")
def change_tags(request: HttpRequest, public_id: str) -> HttpResponse:
    form = TagForm(request.POST)
    if "remove" not in request.POST and not form.is_valid():
        return render_paper(request, public_id, tag_form=form)
    with page_change_set(request, "Changed a paper's tags") as changes:
        paper = get_object_or_404(Paper, public_id=public_id)
        if "remove" not in request.POST:
            tags = [filing.tag_named(changes, name) for name in form.cleaned_data["names"]]
            for tag in tags:
                filing.add_tag(changes, [paper.pk], tag)
            messages.success(request, f"Tagged {', '.join(f'“{tag}”' for tag in dict.fromkeys(tags))}.")
        elif unwanted := Tag.named(request.POST["remove"]):
            filing.remove_tag(changes, [paper.pk], unwanted)
            messages.success(request, f"Removed the tag “{unwanted}”.")
    return redirect(f"{paper.get_absolute_url()}#tags")


@_posted_from("paper")
def annotate(request: HttpRequest, public_id: str) -> HttpResponse:
    with page_change_set(request, "Annotated a paper") as changes:
        form = AnnotationForm(get_object_or_404(Paper, public_id=public_id), request.POST)
        if form.is_valid():
            editing.save(changes, form.instance)
    if form.errors:
        return render_paper(request, public_id, annotation_form=form)
    messages.success(request, "Your annotation is saved.")
    return redirect(form.instance)


@login_required
def edit_annotation(request: HttpRequest, pk: int) -> HttpResponse:
    note = _own_annotation(request, pk)
    form = AnnotationForm(note.paper, instance=note)
    if request.method == "POST":
        with page_change_set(request, "Changed an annotation") as changes:
            note = _own_annotation(request, pk)
            form = AnnotationForm(note.paper, request.POST, instance=note)
            if "delete" in request.POST:
                editing.delete(changes, [note])
                messages.success(request, "Your annotation is deleted.")
                return redirect(f"{note.paper.get_absolute_url()}#annotations")
            if request.POST.get("version") != str(note.version):
                form.add_error(None, f"This was changed elsewhere, to “{note.body}”. Save again to replace that.")
            if form.is_valid():
                editing.save(changes, note)
                messages.success(request, "Your annotation is saved.")
                return redirect(note)
    context = {"section": "papers", "annotation_form": form, "note": note, "paper": note.paper}
    return render(request, "catalog/annotation.html", context, status=400 if form.errors else 200)


def _own_annotation(request: HttpRequest, pk: int) -> Annotation:
    note = get_object_or_404(Annotation, pk=pk)
    if note.author != request.user:
        raise PermissionDenied("Only its author can change an annotation.")
    return note


@_posted_from("claim")
def decide_claim(request: HttpRequest, public_id: str) -> HttpResponse:
    if not cast(User, request.user).has_perm("catalog.change_claim"):
        raise PermissionDenied("Your account may not confirm or reject claims.")
    status = request.POST.get("status", "")
    if status not in Status.values:
        raise BadRequest(f"The status must be one of {', '.join(Status.values)}.")
    with page_change_set(request, "Decided on a claim") as changes:
        claim = get_object_or_404(Claim, public_id=public_id)
        decide(changes, [claim], status)
    messages.success(request, f"The claim is {'back in review' if status == Status.SUGGESTED else status}.")
    if request.POST.get("from") == "claim":
        return redirect(claim)
    return redirect(f"{claim.paper.get_absolute_url()}#{'claims' if claim.is_rejected else f'claim-{public_id}'}")
