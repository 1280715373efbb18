"""Writing annotations, answering them, and their list."""

from typing import Any

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render

from catalog.models import Annotation, Paper, Role
from catalog.queries import facets, loading
from catalog.queries.filtersets import AnnotationFilter
from catalog.services import annotating, editing
from catalog.web.access import requires
from catalog.web.filtered import FilteredPage
from catalog.web.forms import AnnotationForm
from catalog.web.papers import render_paper
from catalog.web.writing import gone, page_change_set, posted_from


class AnnotationList(FilteredPage):
    noun = "annotation"
    filterset_class = AnnotationFilter
    facet_names = facets.OF_ANNOTATIONS
    template_name = "catalog/team/annotation_list.html"

    def answer(self) -> dict[str, Any]:
        context = self.paged(self.filterset.ordered)
        notes = Annotation.seen_by(self.request.user).select_related("author", "claim", "resolved_by", "paper__text")
        return context | {"notes": loading.in_order(notes, context["page_obj"].object_list)}

    def views(self) -> list[tuple[str, str, bool]]:
        return []


class ReplyForm(forms.ModelForm):
    class Meta:
        model = Annotation
        fields = ["body"]
        labels = {"body": "Reply"}
        error_messages = AnnotationForm.Meta.error_messages


@posted_from("paper")
def annotate(request: HttpRequest, public_id: str) -> HttpResponse:
    with page_change_set(request, "Annotated a paper") as changes:
        if not (paper := Paper.objects.filter(public_id=public_id).first()):
            return gone(request, "paper")
        form = AnnotationForm(paper, request.POST)
        if form.is_valid():
            form.store(changes)
    if form.errors:
        return render_paper(request, public_id, annotation_form=form)
    messages.success(request, "Your annotation is saved.")
    return redirect(form.instance)


@requires(Role.REVIEWER)
def edit_annotation(request: HttpRequest, pk: int) -> HttpResponse:
    if request.method != "POST":
        note = _own_note(request, pk)
        return _form_page(request, AnnotationForm(note.paper, instance=note), note)
    if "delete" not in request.POST and not Annotation.seen_by(request.user).filter(pk=pk).exists():
        return gone(request, "annotation")
    with page_change_set(
        request, "Deleted an annotation" if "delete" in request.POST else "Changed an annotation"
    ) as changes:
        note = _own_note(request, pk)
        if "delete" in request.POST:
            editing.delete(changes, [note])
            messages.success(request, "Your annotation is deleted.")
            return redirect(f"{note.paper.get_absolute_url()}#annotations")
        form = AnnotationForm(note.paper, request.POST, instance=note)
        if form.is_valid():
            form.store(changes)
            messages.success(request, "Your annotation is saved.")
            return redirect(note)
    return _form_page(request, form, note)


@posted_from("annotations")
def reply(request: HttpRequest, pk: int) -> HttpResponse:
    form = ReplyForm(request.POST, label_suffix="")
    with page_change_set(request, "Replied to an annotation") as changes:
        note = Annotation.seen_by(request.user).filter(pk=pk).first()
        if note and form.is_valid():
            return redirect(annotating.reply(changes, note, form.cleaned_data["body"]))
    return _form_page(request, form, note) if note else gone(request, "annotation")


@posted_from("annotations")
def resolve(request: HttpRequest, pk: int) -> HttpResponse:
    is_resolved = "reopen" not in request.POST
    with page_change_set(request, f"{'Resolved' if is_resolved else 'Reopened'} an annotation") as changes:
        note = get_object_or_404(Annotation.seen_by(request.user), pk=pk, reply_to=None)
        annotating.set_resolved(changes, note, is_resolved)
    return redirect(note)


def _own_note(request: HttpRequest, pk: int) -> Annotation:
    """Someone else's private note is not found, exactly as one that never was."""
    note = get_object_or_404(Annotation.seen_by(request.user), pk=pk)
    annotating.check_author(note, request.user)
    return note


def _form_page(request: HttpRequest, form: forms.ModelForm, note: Annotation) -> HttpResponse:
    context = {"section": "papers", "annotation_form": form, "note": note, "paper": note.paper}
    return render(request, "catalog/team/annotation.html", context, status=400 if form.errors else 200)
