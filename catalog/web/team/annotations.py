"""Writing annotations, answering them, and their list."""

from typing import Any

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render

from catalog.models import Annotation, Paper, Role
from catalog.queries.filtering import facets
from catalog.queries.filtering.filtersets import AnnotationFilter
from catalog.queries.papers import prefetching
from catalog.services import editing
from catalog.services.team import annotating
from catalog.web.access import requires
from catalog.web.forms import AnnotationForm
from catalog.web.views.filtered import FilteredPage
from catalog.web.views.papers import render_paper
from catalog.web.writing import gone, page_change_set, posted_from


class AnnotationList(FilteredPage):
    noun = "annotation"
    takes_questions = False
    filterset_class = AnnotationFilter
    facet_names = facets.OF_ANNOTATIONS
    template_name = "catalog/team/annotation_list.html"

    def answer(self) -> dict[str, Any]:
        context = self.paged(self.filterset.ordered)
        annotations = (
            Annotation.seen_by(self.request.user)
            .select_related("author", "claim", "resolved_by", "paper__text", "table")
            .defer("table__cells")
        )
        return context | {"notes": prefetching.in_order(annotations, context["page_obj"].object_list)}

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
        annotation = _own_note(request, pk)
        return _form_page(request, AnnotationForm(annotation.paper, instance=annotation), annotation)
    if "delete" not in request.POST and not Annotation.seen_by(request.user).filter(pk=pk).exists():
        return gone(request, "annotation")
    with page_change_set(
        request, "Deleted an annotation" if "delete" in request.POST else "Changed an annotation"
    ) as changes:
        annotation = _own_note(request, pk)
        if "delete" in request.POST:
            editing.delete(changes, [annotation])
            messages.success(request, "Your annotation is deleted.")
            return redirect(f"{annotation.paper.get_absolute_url()}#annotations")
        form = AnnotationForm(annotation.paper, request.POST, instance=annotation)
        if form.is_valid():
            form.store(changes)
            messages.success(request, "Your annotation is saved.")
            return redirect(annotation)
    return _form_page(request, form, annotation)


@posted_from("annotations")
def reply(request: HttpRequest, pk: int) -> HttpResponse:
    form = ReplyForm(request.POST, label_suffix="")
    with page_change_set(request, "Replied to an annotation") as changes:
        annotation = Annotation.seen_by(request.user).filter(pk=pk).first()
        if annotation and form.is_valid():
            return _back_to(request, annotating.reply(changes, annotation, form.cleaned_data["body"]))
    return _form_page(request, form, annotation) if annotation else gone(request, "annotation")


@posted_from("annotations")
def resolve(request: HttpRequest, pk: int) -> HttpResponse:
    is_resolved = "reopen" not in request.POST
    with page_change_set(request, f"{'Resolved' if is_resolved else 'Reopened'} an annotation") as changes:
        annotation = get_object_or_404(Annotation.seen_by(request.user), pk=pk, reply_to=None)
        annotating.set_resolved(changes, annotation, is_resolved)
    return _back_to(request, annotation)


def _back_to(request: HttpRequest, annotation: Annotation) -> HttpResponse:
    """On the page that the form stood on: the paper's, or that of its place in the PDF."""
    place = (annotation.reply_to or annotation).place_url if request.POST.get("back") == "place" else ""
    return redirect(f"{place.partition('#')[0]}#note-{annotation.pk}" if place else annotation)


def _own_note(request: HttpRequest, pk: int) -> Annotation:
    """Someone else's private annotation is not found, exactly as one that never was."""
    annotation = get_object_or_404(Annotation.seen_by(request.user), pk=pk)
    annotating.check_author(annotation, request.user)
    return annotation


def _form_page(request: HttpRequest, form: forms.ModelForm, annotation: Annotation) -> HttpResponse:
    context = {"section": "papers", "annotation_form": form, "note": annotation, "paper": annotation.paper}
    return render(request, "catalog/team/annotation.html", context, status=400 if form.errors else 200)
