"""Renaming, moving, merging and splitting a name, such as a topic or a method. Each shows what it would do first."""

from typing import Any

from django import forms
from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_safe

from catalog.forms.lines import LabelsField
from catalog.forms.merging import MergingForm
from catalog.index.facet_index import current_facet_index
from catalog.models import Benchmark, Method, Named, Qualified, Role, Tag, Topic, Venue
from catalog.models.ownership import name_of_model
from catalog.models.taxonomy import MAX_NAME_LENGTH
from catalog.queries.taxonomy import previews
from catalog.services.taxonomy.name_merging import merge_long_forms, merge_names
from catalog.services.taxonomy.namesakes import split_off
from catalog.text.names import slug_key
from catalog.text.plurals import counted
from catalog.web.access import requires
from catalog.web.team.name_splitting import SplitForm
from catalog.web.team.venue_merging import LongFormsForm
from catalog.web.writing import page_change_set, tell_with_undo

_MODELS: dict[str, type[Named]] = {name_of_model(model): model for model in (Topic, Tag, Benchmark, Method, Venue)}
_OFFERED = 12


class NameForm(MergingForm):
    aliases = LabelsField("Other spellings, one a line. Addresses, imports and extraction know them too.")


class MergeForm(forms.Form):
    into = forms.CharField(label="Merge it into", max_length=MAX_NAME_LENGTH)

    def __init__(self, row: Named, data: Any) -> None:
        super().__init__(data, label_suffix="")
        self.row = row
        self.fields["into"].widget.attrs["data-names"] = row._meta.model_name

    def clean_into(self) -> Named:
        if not (kept := self.row.named(self.cleaned_data["into"])):
            raise forms.ValidationError(
                f"There is no such {self.row._meta.verbose_name}. To give this one a new name, rename it."
            )
        if kept == self.row:
            raise forms.ValidationError("That is this one itself.")
        return kept


@requires(Role.CURATOR)
def tidy(request: HttpRequest, kind: str, slug: str) -> HttpResponse:
    if request.method == "POST" and "confirm" in request.POST:
        with page_change_set(request, "") as changes:
            row, form, merge, alike = _forms(request, kind, slug)
            split = _split_form(request, row)
            if request.POST["confirm"] not in ("", _subject(row, merge, alike)):
                messages.warning(request, "These names have changed since your preview. Here is a new one.")
            elif merge.is_valid():
                kept = merge.cleaned_data["into"]
                changes.summary = f"Merged the {kind} “{row}” into “{kept}”"
                merge_names(changes, kept, row)
            elif alike.is_valid():
                kept = alike.kept
                changes.summary = f"Merged {counted(len(alike.chosen), 'venue')} into “{kept}”"
                merge_long_forms(changes, kept, alike.acronym, alike.chosen)
            elif split and split.is_valid():
                papers = split.cleaned_data["papers"]
                kept = split_off(changes, split.row, split.cleaned_data["apart"], papers)
                changes.summary = f"Split “{kept}”, with {counted(len(papers))}, from the {kind} “{row}”"
            elif form.is_valid():
                kept = form.instance
                form.store(changes)
                changes.summary = (
                    f"Renamed the {kind} “{row}” to “{kept}”"
                    if row.label != kept.label
                    else f"Changed the {kind} “{row}”"
                )
        if changes.summary:
            tell_with_undo(request, changes)
            return redirect(kept)
    row, form, merge, alike = _forms(request, kind, slug)
    context: dict[str, Any] = {"kind": kind, "row": row, "form": form, "merge": merge, "alike": alike}
    context["split"] = split = _split_form(request, row)
    context["subject"] = _subject(row, merge, alike)
    if merge.is_valid():
        context |= {"previewed": merge, "preview": previews.of_merge(merge.cleaned_data["into"], row)}
    elif alike.is_valid():
        context |= {"previewed": alike, "preview": previews.of_long_forms(alike.kept, alike.chosen)}
    elif split and split.is_valid():
        context |= {"previewed": split, "preview": previews.of_split(row, split.target, split.cleaned_data["papers"])}
    elif form.is_valid():
        context |= {"previewed": form, "preview": previews.of_edit(row, form.instance)}
    is_refused = form.errors or merge.errors or alike.errors or (split and split.errors)
    return render(request, "catalog/team/tidy.html", context, status=400 if is_refused else 200)


def _subject(row: Named, merge: MergeForm, alike: LongFormsForm) -> str:
    """The rows that a preview is about. Someone else's merge can make their names mean others."""
    if alike.is_valid():
        return " ".join(str(each.pk) for each in (alike.kept, *alike.chosen))
    return f"{row.pk} {merge.cleaned_data['into'].pk}" if merge.is_valid() else str(row.pk)


def _forms(request: HttpRequest, kind: str, slug: str) -> tuple[Named, MergingForm, MergeForm, LongFormsForm]:
    """The row as it is stored, and three forms, of which at most one was sent."""
    if not (row := _model(kind).named(slug)):
        raise Http404
    fields = ["name", *["qualifier"] * bool(getattr(row, "qualifier", "")), *["parent"] * (kind == "topic"), "aliases"]
    form_class: Any = forms.modelform_factory(type(row), NameForm, fields, labels={"parent": "Stands under"})
    sent = next((name for name in ("into", "usual", "apart") if name in request.POST), "name")
    data = {sent: request.POST} if request.method == "POST" else {}
    form = form_class(data.get("name"), instance=type(row).objects.get(pk=row.pk), label_suffix="")
    return row, form, MergeForm(row, data.get("into")), LongFormsForm(row, data.get("usual"))


def _split_form(request: HttpRequest, row: Named) -> SplitForm | None:
    return SplitForm(row, request.POST if "apart" in request.POST else None) if isinstance(row, Qualified) else None


@require_safe
def names_like(request: HttpRequest, kind: str) -> HttpResponse:
    """For the fields that complete a name."""
    _model(kind)
    names, typed = current_facet_index().names[kind], request.GET.get("q", "")[:MAX_NAME_LENGTH]
    found, key = (names.rows[pk] for pk in names.containing(typed)), slug_key(typed)
    best = sorted(found, key=lambda name: (not name.key.startswith(key), len(name.key), name.key))
    return JsonResponse({"names": [name.name for name in best[:_OFFERED]]})


def _model(kind: str) -> type[Named]:
    if kind not in _MODELS:
        raise Http404
    return _MODELS[kind]
