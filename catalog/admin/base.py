"""The admin's way into catalog.services: a request that writes is one change set."""

from collections.abc import Callable, Sequence
from functools import wraps
from typing import Any

from django.contrib import admin, messages
from django.contrib.admin.actions import delete_selected
from django.contrib.admin.utils import model_ngettext
from django.core.exceptions import PermissionDenied
from django.db import models
from django.db.models import Q, QuerySet
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from unfold import admin as unfold
from unfold.widgets import UnfoldAdminExpandableTextareaWidget

from catalog.admin.changelist import PagedChangeList, RowsById
from catalog.admin.deleting import deleted_objects
from catalog.admin.formsets import MergingFormSet, MergingInlineForm
from catalog.admin.request import admin_request
from catalog.forms.merging import MergingForm
from catalog.forms.once import form_change_set
from catalog.forms.unsaved import UnsavedForm
from catalog.models import Annotation, Change, ChangeSet, Origin, Paper, Row, Suggestion
from catalog.queries.searching import conditions
from catalog.services import editing
from catalog.services.background.bulk_edits import KEPT_AS_REJECTED, start_deleting
from catalog.services.background.queueing import MAX_AT_ONCE
from catalog.services.history import Changes
from catalog.text.query import MAX_QUERY_LENGTH
from catalog.text.storable import storable


def changes_of(request: HttpRequest) -> Changes:
    return admin_request(request).changes


class CatalogAdmin(unfold.ModelAdmin):
    form = MergingForm
    formfield_overrides = {
        models.TextField: {"widget": UnfoldAdminExpandableTextareaWidget},
        models.URLField: {"assume_scheme": "https"},
    }
    fixed_once_saved: tuple[str, ...] = ()
    list_per_page = 50
    list_filter_submit = True
    show_facets = admin.ShowFacets.NEVER  # one count for each of thousands of benchmarks
    warn_unsaved_form = True

    def changeform_view(
        self, request: HttpRequest, object_id: str | None = None, *args: Any, **options: Any
    ) -> HttpResponse:
        summary = f"{'Edited' if object_id else 'Added'} {_with_article(self.opts.verbose_name)}"
        view = super().changeform_view

        def unless_gone(request: HttpRequest) -> HttpResponse:
            if request.method == "POST" and object_id and not self.get_object(request, object_id):
                return self._gone(request, object_id)
            return view(request, object_id, *args, **options)

        return self._recorded(summary, unless_gone, request)

    def _gone(self, request: HttpRequest, object_id: str) -> HttpResponse:
        """Django would lead to the front page, and drop what was typed."""
        if not self.has_change_permission(request):
            raise PermissionDenied
        pk = int(object_id) if object_id.isdecimal() and len(object_id) < 19 else 0
        deletions = Change.seen_by(request.user).filter(model=self.opts.model_name, action=Change.Action.DELETE)
        deletion = getattr(deletions.filter(row_ids=[pk]).last(), "change_set", None)
        context = {"noun": self.opts.verbose_name, "deletion": deletion, "unsaved": UnsavedForm.of(request)}
        return render(request, "catalog/team/gone.html", context, status=404)

    def changelist_view(self, request: HttpRequest, *args: Any, **options: Any) -> HttpResponse:
        if any(_is_unstorable(name, value) for name, values in request.GET.lists() for value in values):
            self.message_user(request, "That filter’s value cannot be used.", messages.ERROR)
            return redirect(request.path)
        return self._recorded(
            f"Changed {self.opts.verbose_name_plural}", super().changelist_view, request, *args, **options
        )

    def get_changelist(self, request: HttpRequest, **options: Any) -> type[PagedChangeList]:
        return PagedChangeList

    def get_paginator(self, request: HttpRequest, queryset: QuerySet, per_page: int, *args: Any, **options: Any) -> Any:
        rows = self.get_queryset(request)
        if self.list_select_related:
            rows = rows.select_related(*self.list_select_related)
        paged = RowsById(self.ids_in_order(request, queryset), rows)
        return super().get_paginator(request, paged, per_page, *args, **options)

    def ids_in_order(self, request: HttpRequest, queryset: QuerySet) -> QuerySet | Sequence[int]:
        return queryset.values_list("pk", flat=True)

    def delete_view(self, request: HttpRequest, *args: Any, **options: Any) -> HttpResponse:
        summary = f"Deleted {_with_article(self.opts.verbose_name)}"
        return self._recorded(summary, super().delete_view, request, *args, **options)

    @staticmethod
    def _recorded(
        summary: str, view: Callable[..., HttpResponse], request: HttpRequest, *args: Any, **options: Any
    ) -> HttpResponse:
        if request.method != "POST":
            return view(request, *args, **options)
        with form_change_set(request, summary, ChangeSet.Entrance.ADMIN) as changes:
            admin_request(request).changes = changes
            return view(request, *args, **options)

    def get_actions(self, request: HttpRequest, *args: Any, **options: Any) -> dict[str, Any]:
        actions: dict[str, Any] = super().get_actions(request, *args, **options)
        if "delete_selected" in actions:
            actions["delete_selected"] = (_delete_selected, *actions["delete_selected"][1:])
        return actions

    def get_deleted_objects(self, objs: Any, request: HttpRequest) -> Any:
        listed, counts, protected = deleted_objects(self.model, objs)
        return listed, counts, set(), protected

    def history_view(self, request: HttpRequest, object_id: str, *args: Any, **options: Any) -> HttpResponse:
        if not self.has_view_or_change_permission(request):
            raise PermissionDenied
        if (row := self.get_object(request, object_id)) is None:
            raise Http404
        paper = Paper.objects.filter(pk=row.history_paper_id).first()
        query = {"paper": paper.public_id} if paper else {"of": f"{self.opts.model_name}-{row.pk}"}
        return redirect(reverse("activity", query=query))

    def _unlogged(self, *args: Any, **options: Any) -> Any:
        """Django's own log would repeat the history, and keep the words of an annotation that turns private."""

    construct_change_message = log_addition = log_change = log_deletions = _unlogged

    def get_fieldsets(self, request: HttpRequest, obj: Row | None = None) -> list[Any]:
        return [*super().get_fieldsets(request, obj), (None, {"fields": ["seen"], "classes": ["hidden"]})]

    def get_readonly_fields(self, request: HttpRequest, obj: Row | None = None) -> Sequence[str]:
        return [*self.readonly_fields, *(self.fixed_once_saved if obj else ())]

    def get_search_results(self, request: HttpRequest, queryset: QuerySet, search_term: str) -> tuple[QuerySet, bool]:
        query = storable(search_term).strip()[:MAX_QUERY_LENGTH]
        if query and (cause := conditions.refusal(query)):
            if "term" not in request.GET:  # an autocomplete field has nowhere to show it
                self.message_user(request, cause, messages.ERROR)
            return queryset.none(), False
        return (self.search(request, queryset, query) if query else queryset), False

    def search(self, request: HttpRequest, queryset: QuerySet, query: str) -> QuerySet:
        return queryset.filter(self.matching(query))

    def matching(self, query: str) -> Q:
        """What the search box finds. `search_fields` only switches it on."""
        raise NotImplementedError

    def save_model(self, request: HttpRequest, obj: Row, form: MergingForm, change: bool) -> None:
        form.store(changes_of(request))

    def save_related(self, request: HttpRequest, form: MergingForm, formsets: list[Any], change: bool) -> None:
        # Annotations go first, so that one on a claim that is being deleted keeps the claim's words.
        for formset in sorted(formsets, key=lambda formset: formset.model is not Annotation):
            self.save_formset(request, form, formset, change)

    def save_formset(self, request: HttpRequest, form: MergingForm, formset: Any, change: bool) -> None:
        doomed = [each.instance for each in formset.deleted_forms if each.instance.pk]
        edited = [each for each in formset.forms if each.has_changed() and each not in formset.deleted_forms]
        self._delete(request, formset.model.objects.filter(pk__in=[row.pk for row in doomed]))
        for each in edited:
            setattr(each.instance, formset.fk.name, form.instance)
            each.store(changes_of(request))
            for warning in each.warnings:
                self.message_user(request, warning, messages.WARNING)

    def delete_model(self, request: HttpRequest, obj: Row) -> None:
        if not isinstance(obj, Annotation):  # a summary is seen by all, and an annotation's words may turn private
            changes_of(request).summary = f"Deleted the {self.opts.verbose_name} “{obj}”"
        self._delete(request, type(obj).objects.filter(pk=obj.pk))

    def delete_queryset(self, request: HttpRequest, queryset: QuerySet) -> None:
        changes_of(request).summary = f"Deleted {queryset.count():,} {model_ngettext(queryset)}"
        self._delete(request, queryset)

    def _delete(self, request: HttpRequest, queryset: QuerySet) -> None:
        rows = list(queryset)
        editing.delete(changes_of(request), rows)
        if any(isinstance(row, Suggestion) and row.origin != Origin.PERSON for row in rows):
            self.message_user(request, f"{KEPT_AS_REJECTED}.", messages.INFO)


class CatalogInline(unfold.TabularInline):
    form = MergingInlineForm
    formset = MergingFormSet
    formfield_overrides = CatalogAdmin.formfield_overrides
    extra = 0

    def get_fields(self, request: HttpRequest, obj: Row | None = None) -> list[Any]:
        return [*self.fields, "seen"]


class CatalogStackedInline(CatalogInline):
    template = "admin/edit_inline/stacked.html"


@wraps(delete_selected)
def _delete_selected(model_admin: CatalogAdmin, request: HttpRequest, queryset: QuerySet) -> HttpResponse | None:
    """Django's, unless there are many."""
    if request.POST.get("post") and queryset.count() > MAX_AT_ONCE:
        *_, protected = model_admin.get_deleted_objects(queryset, request)
        if not protected:
            return redirect(start_deleting(changes_of(request), queryset))
    return delete_selected(model_admin, request, queryset)


def _is_unstorable(parameter: str, value: str) -> bool:
    """Databases fail on these where they might have found nothing."""
    return "\x00" in value or (parameter.endswith("id__exact") and len(value) > 18)


def _with_article(noun: object) -> str:
    return f"{'an' if str(noun)[0] in 'aeiou' else 'a'} {noun}"
