"""What can be done to many papers at once."""

from collections.abc import Callable
from typing import Any, cast

from django import forms
from django.contrib import admin, messages
from django.contrib.admin.helpers import ACTION_CHECKBOX_NAME
from django.contrib.admin.widgets import AutocompleteSelect
from django.contrib.auth.models import User
from django.core.exceptions import PermissionDenied
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.template.response import TemplateResponse
from unfold.widgets import UnfoldAdminTextInputWidget

from catalog.admin.base import CatalogAdmin, changes_of
from catalog.admin.suggestions import decide_all
from catalog.forms.lines import check_name
from catalog.forms.once import applied_once
from catalog.models import (
    DoubtfulPair,
    Paper,
    PaperTag,
    PaperTopic,
    Status,
    Tag,
    Topic,
)
from catalog.services.background import bulk_edits, pdf_jobs
from catalog.services.background.queueing import MAX_AT_ONCE
from catalog.services.background.reextraction import start_extracting
from catalog.services.claims.decisions import SUGGESTION_MODELS, waiting_in
from catalog.services.importing import jobs
from catalog.services.papers import duplicates
from catalog.services.taxonomy import tagging
from catalog.text.plurals import counted

Papers = QuerySet[Paper]

_MAX_AUTHOR_LOOKUPS = 500


class _AnyTagForm(forms.Form):
    tag = forms.CharField(
        validators=[check_name],
        help_text="One that exists, or a new one.",
        widget=UnfoldAdminTextInputWidget({"list": "known-tags", "autofocus": True, "autocomplete": "off"}),
    )


class _TagForm(forms.Form):
    tag = forms.ModelChoiceField(Tag.objects.all(), widget=AutocompleteSelect(PaperTag.tag.field, admin.site))


class _TopicForm(forms.Form):
    topic = forms.ModelChoiceField(Topic.objects.all(), widget=AutocompleteSelect(PaperTopic.topic.field, admin.site))


def _tagging(name: str, form_class: type[forms.Form]) -> Callable[..., Any]:
    """One of tagging.BULK_ACTIONS. It first shows its reach, and asks for the tag or topic."""
    description = name.replace(" ", " a ").capitalize()

    @admin.action(description=f"{description}…", permissions=["change"])
    def action(model_admin: CatalogAdmin, request: HttpRequest, papers: Papers) -> HttpResponse | None:
        form = form_class(request.POST if "apply" in request.POST else None)
        if not form.is_valid():
            return _question(model_admin, request, papers, form, description)
        changes, (chosen,) = changes_of(request), form.cleaned_data.values()
        row = tagging.name_called(changes, Tag, chosen) if isinstance(chosen, str) else chosen
        if len(paper_ids := list(papers.values_list("pk", flat=True))) > MAX_AT_ONCE:
            return redirect(bulk_edits.start_tagging(changes, name, paper_ids, row))
        tagging.in_bulk(changes, name, paper_ids, row)
        model_admin.message_user(request, f"{changes.summary}.")
        return None

    action.__name__ = name.replace(" ", "_")
    return action


def _question(
    model_admin: CatalogAdmin, request: HttpRequest, papers: Papers, form: forms.Form, title: str
) -> TemplateResponse:
    context = {
        **model_admin.admin_site.each_context(request),
        "opts": model_admin.opts,
        "title": title,
        "form": form,
        "paper_count": papers.count(),
        "first_papers": papers[:5],
        "known_tags": Tag.objects.all()[:500] if isinstance(form, _AnyTagForm) else (),
        "selection": [
            (name, value)
            for name in ("action", "select_across", ACTION_CHECKBOX_NAME)
            for value in request.POST.getlist(name)
        ],
    }
    return TemplateResponse(request, "admin/catalog/paper/action.html", context)


@admin.action(description="Confirm all their suggestions…", permissions=["change"])
def confirm_suggestions(model_admin: CatalogAdmin, request: HttpRequest, papers: Papers) -> HttpResponse | None:
    return _decide(model_admin, request, papers, "Confirm", Status.CONFIRMED)


@admin.action(description="Reject all their suggestions…", permissions=["change"])
def reject_suggestions(model_admin: CatalogAdmin, request: HttpRequest, papers: Papers) -> HttpResponse | None:
    return _decide(model_admin, request, papers, "Reject", Status.REJECTED)


def _decide(
    model_admin: CatalogAdmin, request: HttpRequest, papers: Papers, verb: str, status: Status
) -> HttpResponse | None:
    _check_may_change_suggestions(request)
    waiting = waiting_in(papers)
    if "apply" not in request.POST:
        count = sum(rows.count() for rows in waiting)
        return _question(model_admin, request, papers, forms.Form(), f"{verb} {counted(count, 'suggestion')}")
    if papers.count() > MAX_AT_ONCE:
        return redirect(bulk_edits.start_deciding(changes_of(request), papers, status))
    decide_all(model_admin, request, (row for rows in waiting for row in rows), status)
    return None


@admin.action(description="Extract again", permissions=["change"])
def extract_again(model_admin: CatalogAdmin, request: HttpRequest, papers: Papers) -> HttpResponse:
    _check_may_change_suggestions(request)
    return redirect(start_extracting(changes_of(request), list(papers.values_list("pk", flat=True))))


def _check_may_change_suggestions(request: HttpRequest) -> None:
    if not all(request.user.has_perm(f"catalog.change_{model._meta.model_name}") for model in SUGGESTION_MODELS):
        raise PermissionDenied(
            "This needs the right to change claims, and the topics, benchmarks and methods of papers."
        )


@admin.action(description="Fill in missing authors from arXiv or OpenAlex", permissions=["change"])
def fill_in_authors(model_admin: CatalogAdmin, request: HttpRequest, papers: Papers) -> HttpResponse | None:
    if not request.user.has_perm("catalog.add_import"):
        raise PermissionDenied("This needs the right to add imports.")
    paper_ids = list(papers.filter(authors=[]).order_by("pk").values_list("pk", flat=True))
    if 0 < len(paper_ids) <= _MAX_AUTHOR_LOOKUPS:
        with applied_once(request):
            return redirect(jobs.begin_filling_in_authors(cast(User, request.user), paper_ids))
    too_many = f"{counted(len(paper_ids))} lack authors. Choose up to {_MAX_AUTHOR_LOOKUPS}: arXiv answers every 3 s."
    model_admin.message_user(request, too_many if paper_ids else "They all have their authors.", messages.WARNING)
    return None


@admin.action(description="Fetch the PDFs from arXiv", permissions=["change"])
def fetch_pdfs(model_admin: CatalogAdmin, request: HttpRequest, papers: Papers) -> HttpResponse | None:
    paper_ids = pdf_jobs.fetchable(list(papers.values_list("pk", flat=True)))
    if cause := pdf_jobs.why_not_fetched(paper_ids):
        model_admin.message_user(request, cause, messages.WARNING)
        return None
    return redirect(pdf_jobs.start_fetching(changes_of(request), paper_ids))


@admin.action(description="Compare two, to merge them…", permissions=["change"])
def compare(model_admin: CatalogAdmin, request: HttpRequest, papers: Papers) -> HttpResponse | None:
    if len(chosen := list(papers[:3])) != 2:
        model_admin.message_user(request, "Select exactly two papers.", messages.WARNING)
        return None
    changes = changes_of(request)
    changes.summary = "Put two papers in the duplicates queue"
    duplicates.doubt(changes, chosen[0], chosen[1], DoubtfulPair.Reason.NAMED)
    return redirect("admin:catalog_doubtfulpair_change", cast(DoubtfulPair, duplicates.pair_of(*chosen)).pk)


ACTIONS = [
    _tagging("add tag", _AnyTagForm),
    _tagging("remove tag", _TagForm),
    _tagging("add topic", _TopicForm),
    _tagging("remove topic", _TopicForm),
    confirm_suggestions,
    reject_suggestions,
    extract_again,
    fill_in_authors,
    fetch_pdfs,
    compare,
]
